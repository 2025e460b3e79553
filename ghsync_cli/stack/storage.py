"""Dagster's tables: a schema of their own in ghsync's database, which can be dropped at will."""

from importlib.metadata import version
from itertools import count
from urllib.parse import urlencode

from psycopg.conninfo import conninfo_to_dict
from psycopg.sql import SQL, Identifier

from ghsync_core.errors import DatabaseDown, GhsyncError
from ghsync_core.store.database import LOCK_CLASS, connect, one, our_errors

SCHEMA = "ghsync_dagster"
SEAT_LOCKS = LOCK_CLASS + 20


class Storage:
    """Two daemons cannot share tables, so each stack on a database takes the first free seat."""

    def __init__(self, database_url: str) -> None:
        self._database_url = database_url
        self._connection = connect(database_url)
        self._seat = next(seat for seat in count(1) if self._take(seat))
        self.schema = SCHEMA if self._seat == 1 else f"{SCHEMA}_{self._seat}"
        self._stamp = f"Tables of Dagster {version('dagster')}. ghsync can rebuild them."

    @property
    def url(self) -> str:
        """Dagster needs psycopg2, and finds its tables only in the default schema."""
        parts = conninfo_to_dict(self._database_url)
        parts["options"] = f"{parts.get('options', '')} -c search_path={self.schema}".strip()
        return f"postgresql+psycopg2:///?{urlencode(parts)}"

    def is_current(self) -> bool:
        query = "SELECT obj_description(to_regnamespace(%s), 'pg_namespace')"
        with our_errors():
            return bool(one(self._connection, query, self.schema)[0] == self._stamp)

    def create(self) -> None:
        self._change("CREATE SCHEMA IF NOT EXISTS {schema}")

    def note_current(self) -> None:
        self._change("COMMENT ON SCHEMA {schema} IS {stamp}")

    def wipe(self) -> None:
        self._change("DROP SCHEMA IF EXISTS {schema} CASCADE")

    def has_vanished(self) -> bool:
        """Also takes the seat again after a restart of the database."""
        try:
            if self._connection.closed:
                self._connection = connect(self._database_url)
                if not self._take(self._seat):
                    raise GhsyncError(
                        f"Another ghsync now uses {self.schema}. Start this one again."
                    )
            return not self.is_current()
        except DatabaseDown:
            return False

    def close(self) -> None:
        self._connection.close()

    def _take(self, seat: int) -> bool:
        with our_errors():
            query = "SELECT pg_try_advisory_lock(%s, %s)"
            return bool(one(self._connection, query, SEAT_LOCKS, seat)[0])

    def _change(self, statement: str) -> None:
        with our_errors():
            self._connection.execute(
                SQL(statement).format(schema=Identifier(self.schema), stamp=self._stamp)
            )
