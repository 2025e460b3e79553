"""The limiter's row. It changes by compare-and-swap, so that no frozen process can hold it."""

from dataclasses import asdict

from psycopg.types.json import Jsonb

from ghsync_core.plan.pacing import Pacing
from ghsync_core.store.database import Connection, one


def load(connection: Connection, account_id: int) -> tuple[int, Pacing]:
    version, cooldown, outage, reason, limiter = one(
        connection,
        """SELECT version, extract(epoch FROM cooldown_until)::float8 AS cooldown,
                  extract(epoch FROM outage_until)::float8 AS outage, reason, limiter
             FROM pacing WHERE connection_id = %s""",
        account_id,
    )
    return version, Pacing(cooldown, outage, reason, **limiter)


def swap(connection: Connection, account_id: int, version: int, new: Pacing, durable: bool) -> bool:
    """False if another process got there first. A mere slot need not wait for the disk."""
    limiter = asdict(new)
    columns = [limiter.pop(name) for name in ("cooldown_until", "outage_until", "reason")]
    swapped = connection.execute(
        """UPDATE pacing SET version = version + 1, cooldown_until = to_timestamp(%s),
                             outage_until = to_timestamp(%s), reason = %s, limiter = %s
            WHERE connection_id = %s AND version = %s
           RETURNING set_config('synchronous_commit', %s, true)""",
        [*columns, Jsonb(limiter), account_id, version, "on" if durable else "off"],
    )
    return swapped.rowcount == 1


def end_outage(tx: Connection, account_id: int) -> None:
    tx.execute(
        """UPDATE pacing SET version = version + 1, outage_until = NULL,
                             limiter = limiter - 'outages' - 'stopped'
            WHERE connection_id = %s""",
        [account_id],
    )


def place_in_line(connection: Connection, account_id: int) -> tuple[int, int]:
    """The account's rank among all accounts, and their number."""
    query = "SELECT count(*) FILTER (WHERE id < %s) AS rank, count(*) AS total FROM connections"
    rank, total = one(connection, query, account_id)
    return rank, total
