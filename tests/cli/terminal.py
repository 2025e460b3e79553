"""A ghsync process on a pseudo-terminal."""

import os
import pty
import select
from contextlib import contextmanager, suppress


class Terminal:
    def __init__(self, process, descriptor):
        self.process, self._descriptor, self._shown = process, descriptor, b""

    @property
    def shown(self):
        return self._shown.decode(errors="replace")

    def type(self, text):
        os.write(self._descriptor, text.encode())

    def wait_for(self, text):
        while text not in self.shown:
            assert self._read(), f"{text!r} never showed in {self.shown!r}"

    def finish(self):
        while self._read():
            pass
        return self.process.wait(30)

    def _read(self):
        assert select.select([self._descriptor], [], [], 60)[0], f"stuck after {self.shown!r}"
        with suppress(OSError):  # how Linux says that the other side has closed
            self._shown += (chunk := os.read(self._descriptor, 65536))
            return bool(chunk)
        return False


@contextmanager
def on_terminal(rig, *arguments):
    ours, theirs = pty.openpty()
    screen = {"TERM": "xterm", "COLUMNS": "80", "LINES": "24", "PSQL_HISTORY": os.devnull}
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    with rig.start(*arguments, env=rig.environment() | screen, **streams) as process:
        os.close(theirs)
        try:
            yield Terminal(process, ours)
        finally:
            process.kill()
            os.close(ours)
