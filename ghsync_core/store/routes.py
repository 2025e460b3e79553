"""The queue of workouts whose route is to be exported, and the routes themselves."""

from dataclasses import dataclass
from datetime import datetime

from psycopg.rows import class_row

from ghsync_core.decode.tcx import Route, TrackPoint
from ghsync_core.store.database import Connection, one

_ONE = "connection_id = %s AND exercise_key = %s"


@dataclass(frozen=True, repr=False)
class Export:
    connection_id: int
    exercise_key: int
    exercise_name: str
    civil_start_time: datetime
    revision: int
    attempts: int

    @property
    def file_name(self) -> str:
        """Made of a time and our own hash, so no text of Google's reaches the file system."""
        return f"{self.civil_start_time:%Y-%m-%d_%H%M}_{self.exercise_key % 2**64:016x}.tcx"


@dataclass(frozen=True)
class RouteGroup:
    state: str
    reason: str | None
    routes: int
    failing_since: datetime | None


def due(connection: Connection, account_id: int, now: datetime) -> list[Export]:
    query = f"""SELECT {", ".join(Export.__dataclass_fields__)} FROM routes
                 WHERE connection_id = %s AND state <> 'DONE' AND state <> 'PARKED'
                   AND coalesce(retry_at <= %s, true)
                 ORDER BY attempts, civil_start_time DESC"""
    cursor = connection.cursor(row_factory=class_row(Export))
    return cursor.execute(query, [account_id, now]).fetchall()


def unfinished(connection: Connection, account_id: int) -> list[RouteGroup]:
    query = """SELECT state, reason, count(*), min(failing_since) FROM routes
                WHERE connection_id = %s AND state <> 'DONE' GROUP BY state, reason"""
    return [RouteGroup(*row) for row in connection.execute(query, [account_id])]


def set_state(
    tx: Connection,
    export: Export,
    state: str,
    reason: str | None = None,
    retry_at: datetime | None = None,
    failed_at: datetime | None = None,
) -> bool:
    """False if the workout has changed since the export began: it stays in the queue."""
    changed = tx.execute(
        f"""UPDATE routes SET state = %s, reason = %s, retry_at = %s, attempts = attempts + 1,
                              failing_since = coalesce(failing_since, %s)
             WHERE {_ONE} AND revision = %s""",
        [
            state,
            reason,
            retry_at,
            failed_at,
            export.connection_id,
            export.exercise_key,
            export.revision,
        ],
    )
    return changed.rowcount == 1


def save(tx: Connection, export: Export, route: Route) -> None:
    key = [export.connection_id, export.exercise_key]
    tx.execute(
        f"""UPDATE routes SET tcx = %b, point_count = %s, published = false,
                              file_name = coalesce(file_name, %s) WHERE {_ONE}""",
        [route.tcx, len(route.track), export.file_name, *key],
    )
    tx.execute(f"DELETE FROM route_points WHERE {_ONE}", key)
    columns = ", ".join(("connection_id", "exercise_key", "point_number", *TrackPoint._fields))
    with tx.cursor().copy(f"COPY route_points ({columns}) FROM STDIN") as copy:
        for number, point in enumerate(route.track, 1):
            copy.write_row((*key, number, *point))


def files(connection: Connection, account_id: int) -> list[tuple[int, str, int, bool]]:
    """Each stored route's key, file name and size, and whether that file was written."""
    query = """SELECT exercise_key, file_name, octet_length(tcx), published FROM routes
                WHERE connection_id = %s AND file_name IS NOT NULL"""
    return connection.execute(query, [account_id]).fetchall()


def take_for_publishing(tx: Connection, account_id: int, exercise_key: int) -> tuple[str, bytes]:
    query = f"UPDATE routes SET published = true WHERE {_ONE} RETURNING file_name, tcx"
    name, tcx = one(tx, query, account_id, exercise_key)
    return name, tcx


def make_due(tx: Connection, account_id: int) -> int:
    return tx.execute(
        """UPDATE routes SET state = 'WAITING', retry_at = NULL
            WHERE connection_id = %s AND state <> 'DONE' AND state <> 'PENDING'""",
        [account_id],
    ).rowcount
