"""Which checks a person has been told are failing."""

from ghsync_core.store.database import Connection


def note(tx: Connection, account_id: int, check: str, *, failing: bool) -> bool:
    """True if this is news."""
    statement = (
        "INSERT INTO ghsync_private.alerts VALUES (%s, %s) ON CONFLICT DO NOTHING"
        if failing
        else "DELETE FROM ghsync_private.alerts WHERE connection_id = %s AND check_name = %s"
    )
    return tx.execute(statement, [account_id, check]).rowcount == 1
