"""Child processes, each in a process group of its own with whatever it starts."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path

from ghsync_cli.stack.home import log_file

TETHER = Path(__file__).with_name("tether.py")
GRACE_SECONDS = 10


class Child:
    def __init__(
        self, name: str, command: list[str], folder: Path, environment: Mapping[str, str], lock: int
    ) -> None:
        """`command` is a main function and its arguments. The child holds `lock` until it ends."""
        self.name = name
        with log_file(folder).open("ab") as log:
            self._process = subprocess.Popen(
                [sys.executable, "-P", TETHER, *command],
                cwd=folder,
                env=environment,
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=log,
                pass_fds=[lock],
                start_new_session=True,
            )

    @property
    def exit_status(self) -> int | None:
        return self._process.poll()

    def ask_to_end(self) -> None:
        """A code server lets its runs finish first."""
        self._process.send_signal(signal.SIGINT)

    def signal_group(self, number: int) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, number)

    def kill(self) -> None:
        self.signal_group(signal.SIGKILL)
        self._process.communicate()


def stop(children: Collection[Child]) -> None:
    """Asks, then interrupts their runs, then kills."""
    for child in children:
        child.ask_to_end()
    if not _end_in_time(children):
        for child in children:
            child.signal_group(signal.SIGINT)
        _end_in_time(children)
    for child in children:
        child.kill()


def _end_in_time(children: Collection[Child]) -> bool:
    deadline = time.monotonic() + GRACE_SECONDS
    while any(child.exit_status is None for child in children):
        if time.monotonic() > deadline:
            return False
        time.sleep(0.05)
    return True
