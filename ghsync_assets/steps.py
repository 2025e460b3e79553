"""Runs the core inside a Dagster step."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import dagster as dg

from ghsync_core.errors import GhsyncError


@contextmanager
def calling_core() -> Iterator[None]:
    """Our errors become failures that read as one message, and Terminate is obeyed at once."""
    # Dagster's handler raises wherever the event loop happens to be, and the loop may swallow
    # that. Under Python's own handler, asyncio cancels its tasks in good order.
    on_main_thread = threading.current_thread() is threading.main_thread()
    dagsters = signal.signal(signal.SIGINT, signal.default_int_handler) if on_main_thread else None
    try:
        yield
    except KeyboardInterrupt:
        raise dg.DagsterExecutionInterruptedError from None
    except GhsyncError as error:
        raise dg.Failure(str(error), allow_retries=False) from None
    except Exception as error:  # its text may quote a record, so only its class and place show
        bug = dg.Failure(f"{type(error).__name__}: this is a bug in ghsync. Please report it.")
        raise bug.with_traceback(error.__traceback__) from None
    finally:
        if on_main_thread:
            signal.signal(signal.SIGINT, dagsters)
