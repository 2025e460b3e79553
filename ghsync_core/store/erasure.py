"""Everything that is stored of a person: whether there is any, and removing it."""

from ghsync_core.catalogue import STREAMS
from ghsync_core.store import credentials
from ghsync_core.store.database import Connection, one

_DATA = (*STREAMS, "history_audit", "work", "routes")


def holds_data(connection: Connection, account_id: int) -> bool:
    tests = " OR ".join(f"EXISTS (SELECT FROM {t} WHERE connection_id = c.id)" for t in _DATA)
    return bool(one(connection, f"SELECT {tests} FROM connections c WHERE id = %s", account_id)[0])


def erase(tx: Connection, account_id: int) -> None:
    """Leaves the account's name, and any cooldown that Google asked for."""
    tx.execute("SET LOCAL statement_timeout = 0")  # years of heart rate take minutes on a NAS
    _delete(tx, account_id, (*_DATA, "route_points", "stream_state", "ghsync_private.alerts"))
    credentials.forget(tx, account_id)
    erase_leftovers(tx, account_id)


def erase_leftovers(tx: Connection, account_id: int) -> None:
    """What may remain of a person who has no record, mark, work or route."""
    _delete(tx, account_id, ("sources", "coverage", "late_syncs", "profiles", "devices"))
    forgotten = (
        *("epoch", "health_user_id", "legacy_user_id", "cycle_started_at"),
        *("fast_pass_ended_at", "fast_pass_errors"),
        *("full_pass_started_at", "full_pass_ended_at", "full_pass_errors"),
        *("history_started_at", "history_ended_at", "history_active_seconds"),
    )
    defaults = ", ".join(f"{column} = DEFAULT" for column in forgotten)
    tx.execute(f"UPDATE connections SET {defaults} WHERE id = %s", [account_id])
    tx.execute(
        """UPDATE pacing SET version = version + 1, outage_until = NULL, limiter = '{}',
                             reason = CASE WHEN cooldown_until IS NOT NULL THEN reason END
            WHERE connection_id = %s""",
        [account_id],
    )


def _delete(tx: Connection, account_id: int, tables: tuple[str, ...]) -> None:
    for table in tables:
        tx.execute(f"DELETE FROM {table} WHERE connection_id = %s", [account_id])
