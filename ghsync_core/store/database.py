"""Connections to PostgreSQL, and the one place where its errors become ours."""

import logging
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeAlias

import psycopg
from psycopg.rows import namedtuple_row
from psycopg.types.multirange import Multirange
from psycopg.types.range import Range
from psycopg_pool import ConnectionPool, PoolTimeout

from ghsync_core.errors import DatabaseDown, DatabaseError, UsageError
from ghsync_core.plan.spans import Spans, T

Connection: TypeAlias = psycopg.Connection[Any]

POOL_SIZE = 6
LOCK_CLASS = 1734898553  # "ghsy": the first key of each of our advisory locks

_WRONG_LOGIN = re.compile("authentication failed|does not exist|no pg_hba|no password")
_SESSION = """
    SET search_path = google_health; SET timezone = 'UTC'; SET datestyle = 'ISO';
    SET statement_timeout = '5min'; SET idle_in_transaction_session_timeout = '1min';
    SET default_transaction_isolation = 'read committed';
    -- A table that was empty when a statement was planned may hold millions of rows by now.
    SET enable_seqscan = off; SET jit = off;
"""
_OPTIONS: dict[str, Any] = {
    "autocommit": True,
    "row_factory": namedtuple_row,
    "client_encoding": "utf8",
    "connect_timeout": 10,
    "keepalives_idle": 30,
    "tcp_user_timeout": 60_000,
    "application_name": "ghsync",
}


@contextmanager
def our_errors() -> Iterator[None]:
    """PostgreSQL's messages can quote a row, so only their class and code are passed on."""
    try:
        yield
    except psycopg.Error as error:
        what = f"{type(error).__name__}, SQLSTATE {error.sqlstate or 'none'}"
        passing = (
            psycopg.OperationalError,
            psycopg.InterfaceError,
            psycopg.errors.IdleInTransactionSessionTimeout,
        )
        if isinstance(error, passing) and not isinstance(error, psycopg.errors.DiskFull):
            raise DatabaseDown(f"PostgreSQL is not answering ({what}).") from None
        raise DatabaseError(f"PostgreSQL refused a statement ({what}).") from None


def connect(url: str) -> Connection:
    """A connection in autocommit mode, with PostgreSQL's default planner and timeouts."""
    try:
        return psycopg.connect(url, **_OPTIONS)
    except psycopg.OperationalError as error:
        cause = str(error).splitlines()[0]
        if _WRONG_LOGIN.search(cause):  # waiting would not help; libpq gives no SQLSTATE here
            raise UsageError(f"PostgreSQL refuses GHSYNC_DATABASE_URL: {cause}") from None
        raise DatabaseDown(f"Cannot reach PostgreSQL: {cause}") from None
    except psycopg.ProgrammingError:
        raise UsageError("GHSYNC_DATABASE_URL is not a PostgreSQL URL.") from None


def configure(connection: Connection) -> None:
    connection.execute(_SESSION)


class Database:
    def __init__(self, url: str) -> None:
        self.url = url
        logging.getLogger("psycopg.pool").setLevel(logging.ERROR)  # we report an outage ourselves
        self._pool: ConnectionPool[Connection] = ConnectionPool(
            url,
            kwargs=_OPTIONS,
            configure=configure,
            min_size=1,
            max_size=POOL_SIZE,
            reconnect_timeout=0.5,  # else it would back off for minutes after an outage
            open=True,
        )

    @contextmanager
    def connection(self) -> Iterator[Connection]:
        """Each statement commits by itself."""
        with our_errors():
            connection = self._borrow()
            try:
                yield connection
            finally:
                self._pool.putconn(connection)

    def _borrow(self) -> Connection:
        """Waits while the pool is busy, but not while the server is down."""
        while True:
            with suppress(PoolTimeout):
                return self._pool.getconn(timeout=0.5)
            connect(self.url).close()

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        with self.connection() as connection, connection.transaction():
            yield connection

    def drop_dead_connections(self) -> None:
        self._pool.check()

    def close(self) -> None:
        self._pool.close()


def one(connection: Connection, query: str, *parameters: Any) -> Any:
    """The first row, or None."""
    return connection.execute(query, parameters).fetchone()


def to_multirange(spans: Iterable[tuple[object, object]]) -> str:
    return "{" + ",".join(f"[{start},{end})" for start, end in spans) + "}"


def to_spans(ranges: Multirange[T] | None) -> Spans[T]:
    return Spans(map(_bounds, ranges or ()))


def _bounds(each: Range[T]) -> tuple[T, T]:
    assert each.lower is not None
    assert each.upper is not None
    return each.lower, each.upper
