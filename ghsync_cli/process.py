"""How the process logs and how it ends. Nothing here prints text that ghsync did not write."""

import io
import logging
import signal
import sys
import threading
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType, TracebackType

import typer

from ghsync_cli import exits
from ghsync_cli.context import OUR_LOGGERS, err
from ghsync_cli.display.text import printable
from ghsync_core.errors import GhsyncError


def take_over_process() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    _log_to_stderr()
    sys.excepthook = _report_crash
    threading.excepthook = lambda crash: _report_crash(crash.exc_type, None, crash.exc_traceback)
    # A shell's `&` leaves SIGINT ignored, here and in children, which Dagster stops by it.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, _interrupt)
    if signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:  # as under nohup
        signal.signal(signal.SIGHUP, _interrupt)


@contextmanager
def errors_as_messages() -> Iterator[None]:
    try:
        try:
            yield
        finally:
            sys.stdout.flush()  # a closed pipe must show here, where Typer ends quietly
    except GhsyncError as error:
        for line in str(error).splitlines():
            err.print(printable(line), style="red")
        raise typer.Exit(exits.of_error(error)) from None
    except KeyboardInterrupt:
        err.print("\nStopped.")
        raise typer.Exit(exits.ExitStatus.FAILED) from None


def _interrupt(_number: int, frame: FrameType | None) -> None:
    """Ends the command as Ctrl-C does. asyncio has a handler of its own while it runs."""
    handler = signal.getsignal(signal.SIGINT)
    (handler if callable(handler) else signal.default_int_handler)(signal.SIGINT, frame)


def _report_crash(
    kind: type[BaseException], error: BaseException | None, frames: TracebackType | None
) -> None:
    """An exception's own text is left out, since it may quote a record or a token."""
    if isinstance(error, OSError) and error.strerror:
        place = f": {error.filename}" if error.filename else ""
        print(printable(f"{error.strerror}{place}"), file=sys.stderr)
    elif kind is not KeyboardInterrupt:
        traceback.print_tb(frames)
        print(f"{kind.__name__}: this is a bug in ghsync. Please report it.", file=sys.stderr)


class _ConsoleHandler(logging.Handler):
    """Prints above a live display, and never prints a record's exception."""

    def emit(self, record: logging.LogRecord) -> None:
        moment = time.strftime("%H:%M:%S", time.localtime(record.created))
        err.print(printable(f"{moment} {record.levelname} {record.getMessage()}"), style="dim")


def _log_to_stderr() -> None:
    # Libraries log addresses, statements and exception texts, even as warnings.
    logging.getLogger().addHandler(logging.NullHandler())
    handler = _ConsoleHandler()
    for name in OUR_LOGGERS:
        logging.getLogger(name).addHandler(handler)
