"""One owner at a time for each account, and the guard that every write passes.

An owner is a generation number. It is alive while its connection holds an advisory lock on that
number and its lease is renewed. Giving the account a new generation revokes the old one for good.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

import psycopg

from ghsync_core.errors import Revoked
from ghsync_core.store.database import (
    LOCK_CLASS,
    Connection,
    Database,
    configure,
    connect,
    one,
    our_errors,
)

LEASE = "2 minutes"
_REVOKED = "Another ghsync took this account over."


class Owner:
    def __init__(self, database: Database, session: Connection, account_id: int, generation: int):
        self._database, self._session = database, session
        self._key = (account_id, generation)

    @classmethod
    def claim(cls, database: Database, account_id: int) -> "Owner | None":
        """None while another owner is alive, or is being replaced."""
        session = connect(database.url)
        try:
            with our_errors():
                configure(session)
                with session.transaction():
                    if _is_first_in_line(session, account_id) and not is_owned(session, account_id):
                        generation = revoke(session, account_id)
                        session.execute("SELECT pg_advisory_lock(%s, %s)", [LOCK_CLASS, generation])
                        owner = cls(database, session, account_id, generation)
                        owner.renew()
                        return owner
        except BaseException:
            session.close()
            raise
        session.close()
        return None

    def renew(self) -> None:
        with our_errors():
            renewed = self._session.execute(
                f"""UPDATE owners SET lease_until = statement_timestamp() + interval '{LEASE}'
                     WHERE connection_id = %s AND generation = %s""",
                self._key,
            )
        if renewed.rowcount == 0:
            raise Revoked(_REVOKED)

    def release(self) -> None:
        # Unlocked in so many words: the server notices a closed connection a moment later.
        with suppress(psycopg.Error):
            self._session.execute("SELECT pg_advisory_unlock_all()")
        self._session.close()

    @contextmanager
    def guarded(self) -> Iterator[Connection]:
        """A transaction that commits only if this owner is still the account's."""
        with self._database.transaction() as tx:
            proof = """SELECT set_config('application_name', 'ghsync ' || generation, true)
                         FROM owners WHERE connection_id = %s AND generation = %s FOR KEY SHARE"""
            if one(tx, proof, *self._key) is None:
                raise Revoked(_REVOKED)
            yield tx


def is_owned(connection: Connection, account_id: int) -> bool:
    return bool(one(connection, "SELECT is_owned(%s)", account_id)[0])


def revoke(tx: Connection, account_id: int) -> int:
    """Starts a new generation. A live owner's open transactions finish first."""
    _queue_up(tx, account_id)
    replace = """UPDATE owners SET generation = DEFAULT, lease_until = DEFAULT
                  WHERE connection_id = %s RETURNING generation"""
    patience = "5s" if is_owned(tx, account_id) else "100ms"
    while True:
        try:
            with tx.transaction():
                tx.execute("SELECT set_config('lock_timeout', %s, true)", [patience])
                generation: int = one(tx, replace, account_id).generation
                tx.execute("SET LOCAL lock_timeout = 0")
                return generation
        except psycopg.errors.LockNotAvailable:
            # The owner froze inside a transaction, perhaps in mid-statement where no timeout runs.
            tx.execute(
                """SELECT pg_terminate_backend(pid) FROM pg_stat_activity, owners
                    WHERE connection_id = %s AND datname = current_database()
                      AND application_name = 'ghsync ' || generation""",
                [account_id],
            )
            tx.execute("SELECT pg_stat_clear_snapshot()")


def _is_first_in_line(tx: Connection, account_id: int) -> bool:
    """Does not wait: the process ahead may be frozen."""
    return bool(one(tx, "SELECT pg_try_advisory_xact_lock(%s, %s)", LOCK_CLASS + 1, account_id)[0])


def _queue_up(tx: Connection, account_id: int) -> None:
    """Changes of owner happen one at a time."""
    tx.execute("SELECT pg_advisory_xact_lock(%s, %s)", [LOCK_CLASS + 1, account_id])
