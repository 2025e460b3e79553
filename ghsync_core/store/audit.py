"""The audit: the only place that says a day is complete."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import NamedTuple

from ghsync_core.catalogue import STREAMS, Stream
from ghsync_core.catalogue.model import CALENDAR_POLICY, KEY_POLICY
from ghsync_core.errors import NotOwned
from ghsync_core.plan.days import ONE_DAY, Calendar
from ghsync_core.plan.window import Window
from ghsync_core.progress import LaneName
from ghsync_core.store.database import LOCK_CLASS, Connection, one

SCOPE = "connection_id, data_type, representation, calendar_policy, key_policy"
IS_MARK = "outcome IN ('DATA', 'EMPTY')"
_MARKS_BETWEEN = f"({SCOPE}) = (%s, %s, %s, %s, %s) AND {IS_MARK} AND day >= %s AND day < %s"
_BY_SCOPE = {(stream.type.id, stream.representation.value): stream for stream in STREAMS.values()}


class DayResult(NamedTuple):
    day: date
    fetched_records: int
    stored_changes: int


@dataclass(frozen=True, slots=True)
class Mark:
    id: int
    stream: str
    day: date
    outcome: str
    fetched_records: int | None
    stored_changes: int | None


def _scope(account_id: int, stream: Stream) -> tuple[object, ...]:
    return account_id, stream.type.id, stream.representation.value, CALENDAR_POLICY, KEY_POLICY


def require_owned(
    tx: Connection,
    account_id: int,
    stream: Stream,
    window: Window,
    lane: LaneName,
    calendar: Calendar,
) -> None:
    """Raises unless each of the window's days is unmarked and, as of now, the lane's own."""
    bounds = (window.first_day, window.end_day)
    days = one(
        tx,
        f"""SELECT EXISTS (SELECT FROM history_audit WHERE {_MARKS_BETWEEN}) AS marked,
                   held_days && days AS some_held, held_days @> days AS held,
                   reload_days && days AS some_reloading, reload_days @> days AS reloading
              FROM stream_state, daterange(%s, %s) days WHERE connection_id = %s AND stream = %s""",
        *_scope(account_id, stream),
        *bounds,
        *bounds,
        account_id,
        stream.name,
    )
    is_history = not window.days - calendar.history and not days.some_reloading
    owned = {
        LaneName.HISTORY: is_history and not days.some_held,
        LaneName.SETTLE: is_history and days.held,
        LaneName.RELOAD: days.reloading,
    }.get(lane, window.first_day >= calendar.cutoff)
    if days.marked or not owned:
        raise NotOwned(f"{stream.name} {window} no longer belongs to the {lane} lane")


def mark(
    tx: Connection,
    account_id: int,
    stream: Stream,
    results: Sequence[DayResult],
    started_at: datetime | None,
    now: datetime,
) -> None:
    # Held until the commit, so that an account's marks take their ids in commit order.
    tx.execute("SELECT pg_advisory_xact_lock(%s, %s)", [LOCK_CLASS + 2, account_id])
    tx.execute(
        f"""INSERT INTO history_audit ({SCOPE}, started_at, recorded_at, day, fetched_records,
                                       stored_changes, outcome)
            SELECT %s, %s, %s, %s, %s, %s, %s, day, fetched, changes,
                   CASE WHEN fetched > 0 THEN 'DATA' ELSE 'EMPTY' END
              FROM unnest(%s::date[], %s::integer[], %s::integer[])
                   result (day, fetched, changes)""",
        [*_scope(account_id, stream), started_at, now, *map(list, zip(*results, strict=True))],
    )


def note(
    tx: Connection,
    account_id: int,
    stream: Stream,
    window: Window,
    outcome: str,
    reason: str | None,
    now: datetime,
) -> None:
    """Records something that is not a mark: a failure or a request."""
    tx.execute(
        f"""INSERT INTO history_audit ({SCOPE}, day, through_day, outcome, reason, recorded_at)
            VALUES (%s, %s, %s, %s, %s, %s, %s, %s, %s, %s)""",
        [
            *_scope(account_id, stream),
            window.first_day,
            window.end_day - ONE_DAY,
            outcome,
            reason,
            now,
        ],
    )


def supersede(tx: Connection, account_id: int, stream: Stream, window: Window) -> None:
    tx.execute(
        f"UPDATE history_audit SET outcome = 'SUPERSEDED_BY_RELOAD' WHERE {_MARKS_BETWEEN}",
        [*_scope(account_id, stream), window.first_day, window.end_day],
    )


def marks_after(connection: Connection, account_id: int, after_id: int, limit: int) -> list[Mark]:
    """The next active marks in commit order."""
    rows = connection.execute(
        f"""SELECT id, data_type, representation, day, outcome, fetched_records, stored_changes
              FROM history_audit WHERE connection_id = %s AND id > %s AND {IS_MARK}
               AND (calendar_policy, key_policy) = (%s, %s) ORDER BY id LIMIT %s""",
        [account_id, after_id, CALENDAR_POLICY, KEY_POLICY, limit],
    )
    return [Mark(id, _BY_SCOPE[type_id, kind].name, *rest) for id, type_id, kind, *rest in rows]


def marks_between(
    connection: Connection, account_id: int, stream: Stream, first: date, end: date
) -> list[Mark]:
    rows = connection.execute(
        f"""SELECT id, day, outcome, fetched_records, stored_changes
              FROM history_audit WHERE {_MARKS_BETWEEN}""",
        [*_scope(account_id, stream), first, end],
    )
    return [Mark(id, stream.name, *rest) for id, *rest in rows]
