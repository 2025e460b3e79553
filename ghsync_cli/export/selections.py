"""Which rows and columns go into each file."""

from dataclasses import dataclass
from datetime import date

from psycopg.sql import SQL, Composable, Identifier, Literal

from ghsync_core.catalogue import Stream
from ghsync_core.catalogue.timing import SLEEP, Axis
from ghsync_core.store.database import Connection

# Each view with the order of its rows. The dense ones come date by date as they are read, and
# sorting years of them again would fill the server's disk.
VIEWS = {
    "daily_summary": "date",
    "heart_rate": None,
    "steps": None,
    "sleep": "end_time",
    "sleep_stages": "start_time",
    "workouts": "start_time",
    "route_points": "date, workout_id, point_number",
    "body": "time",
    "nutrition": "date",
}


@dataclass(frozen=True)
class Scope:
    """Both days are included, and are the wearer's local dates."""

    accounts: list[str]
    first: date
    last: date


@dataclass(frozen=True)
class Selection:
    name: str
    queries: list[Composable]  # one for each account, all with the same columns
    counts: list[Composable]  # about as many rows as those give; none if counting is costly


def of_view(name: str, scope: Scope) -> Selection:
    order = SQL(f"ORDER BY {VIEWS[name]}" if VIEWS[name] else "")
    query = SQL("SELECT * FROM {} WHERE account = {} AND date BETWEEN {} AND {} {}")
    view = Identifier("health", name)
    return Selection(
        name,
        [query.format(view, each, scope.first, scope.last, order) for each in scope.accounts],
        [],
    )


def of_stream(connection: Connection, stream: Stream, scope: Scope) -> Selection:
    """The table's columns, after the account's name, the local date and the source's name."""
    day_column = Identifier(stream.timing.columns[0].name)
    local_date, near = _dating(stream, day_column, scope)
    kept = [
        Identifier(each.name)
        for each in stream.columns
        if each.name not in ("connection_id", "date")
    ]
    selection = Selection(stream.name, [], [])
    for name in scope.accounts:
        (account,) = connection.execute(
            "SELECT id, source_names::text FROM ghsync_views.accounts() WHERE name = %s", [name]
        )
        # A lookup in a constant and not a join, so that the rows keep the index's order.
        source = SQL("{}::jsonb ->> source_id::text AS source").format(account.source_names)
        columns = [
            SQL("{}::text AS account").format(name),
            SQL("{} AS date").format(local_date),
            *([] if stream.is_rollup else [source]),
            *kept,
        ]
        rows = SQL("FROM {} WHERE connection_id = {} AND {}").format(
            Identifier("google_health", stream.name), account.id, near
        )
        selection.counts.append(SQL("SELECT count(*) {}").format(rows))
        selection.queries.append(
            SQL("SELECT {} {} AND {} BETWEEN {} AND {} ORDER BY {}, identity_key").format(
                SQL(", ").join(columns), rows, local_date, scope.first, scope.last, day_column
            )
        )
    return selection


def _dating(stream: Stream, day_column: Identifier, scope: Scope) -> tuple[Composable, Composable]:
    """A record's local date, and a condition for the index that takes in every wanted record."""
    local_date, slack = SQL("{}::date").format(day_column), 0
    if stream.timing.axis is Axis.PHYSICAL:
        offset = next(each.name for each in stream.timing.columns if "offset" in each.name)
        if stream.timing is SLEEP:
            offset = "coalesce(end_utc_offset_seconds, start_utc_offset_seconds)"
        local_date = SQL("ghsync_views.local_time({}, {})::date").format(day_column, SQL(offset))
        slack = 1
    near = SQL("{column} >= {first} - {slack} AND {column} < {last} + 1 + {slack}").format(
        column=day_column, first=Literal(scope.first), last=Literal(scope.last), slack=slack
    )
    return local_date, near
