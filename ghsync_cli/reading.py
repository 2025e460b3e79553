"""What the report and the export share: one snapshot to read from, and private files to write."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO

from ghsync_core.errors import UsageError
from ghsync_core.files import replacing
from ghsync_core.store.database import Connection, connect, our_errors


@contextmanager
def snapshot(url: str) -> Iterator[Connection]:
    """Sees the mirror as it stood at one moment, whatever a sync writes meanwhile."""
    with our_errors(), connect(url) as connection, connection.transaction():
        connection.execute(
            """SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY;
               SET LOCAL timezone = 'UTC'; SET LOCAL datestyle = 'ISO';
               SET LOCAL intervalstyle = 'postgres'; SET LOCAL extra_float_digits = 1;
               SET LOCAL jit = off; SET LOCAL statement_timeout = 0"""
        )
        yield connection


@contextmanager
def published(path: Path) -> Iterator[IO[bytes]]:
    """`replacing`, with a path that cannot be written reported as the person's mistake."""
    with ExitStack() as stack:
        try:
            if path.exists() and not path.is_file():
                raise UsageError(f"Cannot write {path}: it exists and is not an ordinary file.")
            file = stack.enter_context(replacing(path))
        except OSError as error:
            raise UsageError(f"Cannot write in {path.parent}: {error.strerror}.") from None
        yield file
