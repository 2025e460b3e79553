"""Streams results as PostgreSQL spells them.

This uses libpq directly: a psycopg cursor either holds a whole result in memory, or streams a
single statement that must return rows.
"""

import select
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import chain, takewhile

from psycopg import OperationalError, pq
from psycopg.pq.abc import PGconn, PGresult

from ghsync_cli.context import err
from ghsync_cli.display.text import printable
from ghsync_core.errors import GhsyncError, UsageError
from ghsync_core.store.database import connect, our_errors

SESSION = {"search_path": "health,google_health", "timezone": "UTC", "datestyle": "ISO"}

Row = list[str | None]


@dataclass(frozen=True)
class Result:
    names: list[str]
    types: list[int]  # OIDs
    rows: Iterator[Row]


def run_query(url: str, query: str, write: Callable[[Result], None]) -> None:
    with our_errors(), closing(connect(url)) as connection:
        for name, value in SESSION.items():
            connection.execute("SELECT set_config(%s, %s, false)", [name, value])
        connection.add_notice_handler(lambda notice: _tell(notice.message_primary or ""))
        try:
            replies = _replies(connection.pgconn, query)
            for reply in replies:
                if reply.status in {pq.ExecStatus.SINGLE_TUPLE, pq.ExecStatus.TUPLES_OK}:
                    write(_result(reply, replies))
                elif reply.command_status:
                    _tell(reply.command_status.decode())
            if connection.info.transaction_status == pq.TransactionStatus.INTRANS:
                raise GhsyncError("The transaction has no COMMIT, so it was rolled back.")
        except BaseException:
            with suppress(OperationalError):
                connection.cancel_safe()  # or the server would go on with nobody listening
            raise


def _tell(message: str) -> None:
    err.print(printable(message))


def _replies(connection: PGconn, query: str) -> Iterator[PGresult]:
    """One for each row, and one at the end of each statement."""
    if "\0" in query:
        raise UsageError("The query is not UTF-8 text: it holds a NUL character.")
    connection.nonblocking = 0
    connection.send_query(query.encode(errors="surrogateescape"))
    connection.set_single_row_mode()
    while True:
        while connection.is_busy():  # waiting here, not in libpq, lets Ctrl-C through
            select.select([connection.socket], [], [])
            connection.consume_input()
        if (reply := connection.get_result()) is None:
            return
        if reply.status == pq.ExecStatus.FATAL_ERROR:
            raise GhsyncError(reply.error_message.decode(errors="replace").rstrip())
        if reply.status in {pq.ExecStatus.COPY_IN, pq.ExecStatus.COPY_OUT}:
            raise UsageError("COPY works in psql only. For CSV, give the SELECT and --csv.")
        yield reply


def _result(first: PGresult, later: Iterator[PGresult]) -> Result:
    columns = range(first.nfields)

    def row(reply: PGresult) -> Row:
        values = (reply.get_value(0, column) for column in columns)
        return [None if value is None else value.decode() for value in values]

    with_rows = takewhile(lambda reply: reply.ntuples, chain([first], later))
    return Result(
        [(first.fname(column) or b"").decode() for column in columns],
        [first.ftype(column) for column in columns],
        map(row, with_rows),
    )
