"""Runs a main function, and ends its whole process group if the parent dies, even by SIGKILL.

    python tether.py MODULE:FUNCTION [ARGUMENT...]

The parent holds the other end of standard input, and never writes to it.
"""

import os
import signal
import sys
import threading
import time
from pkgutil import resolve_name

GRACE_SECONDS = 10


def _end_with_parent() -> None:
    os.read(0, 1)
    os.killpg(0, signal.SIGINT)
    time.sleep(GRACE_SECONDS)
    os.killpg(0, signal.SIGKILL)


if __name__ == "__main__":
    # A shell starts a background job with SIGINT ignored, and children inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    del sys.argv[0]
    resolve_name(sys.argv[0])()
