"""Starts and stops the server of one cluster. Callers take turns."""

import os
import signal
import subprocess
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from psycopg import pq

from ghsync_cli.postgres.address import OWNER_ROLE, PORT, connection_url
from ghsync_cli.postgres.creation import hand_over
from ghsync_cli.postgres.locks import is_held, locked
from ghsync_cli.postgres.programs import SERVER_ID, find_programs, launch_options, reachable
from ghsync_core.errors import DatabaseDown

# Recovery from a power cut in the middle of an import takes minutes on a slow disk.
PATIENCE_SECONDS = 900


class Server:
    def __init__(self, folder: Path, options: Mapping[str, str]) -> None:
        self.url = connection_url(folder, OWNER_ROLE, (folder / "password").read_text().strip())
        self._options = options
        self._data = folder / "data"
        self._log = folder / "server.log"
        # Every server process inherits this lock. Unlike a pid file, it cannot outlive them.
        self._alive = folder / "server.lock"

    def is_alive(self) -> bool:
        return is_held(self._alive)

    def start(self) -> None:
        """Return once the server takes connections, whoever launched it."""
        launched = False
        for _ in self._polls("start"):
            answer = pq.PGconn.ping(f"{self.url}&connect_timeout=5".encode())
            if answer == pq.Ping.OK:
                return
            if answer == pq.Ping.REJECT or self.is_alive():
                continue
            if launched:
                ending = "\n".join(self._log.read_text(errors="replace").splitlines()[-5:])
                raise DatabaseDown(f"PostgreSQL did not start. {self._log} ends:\n{ending}")
            self._launch()
            launched = True

    def stop(self) -> None:
        """Ask for a fast shutdown, and return once the last server process is gone."""
        asked = False
        for _ in self._polls("stop"):
            if not self.is_alive():
                return
            if not asked:
                # A server that is just starting or ending has no pid file, or an empty one.
                with suppress(FileNotFoundError, IndexError, ProcessLookupError):
                    pid = (self._data / "postmaster.pid").read_bytes().split()[0]
                    os.kill(int(pid), signal.SIGINT)
                    asked = True

    def _launch(self) -> None:
        programs = find_programs(int((self._data / "PG_VERSION").read_text()))
        # No server is alive, but PostgreSQL would believe these if their pid has been reused.
        for stale in ("postmaster.pid", f".s.PGSQL.{PORT}.lock"):
            (self._data / stale).unlink(missing_ok=True)
        hand_over(self._data, SERVER_ID)
        with suppress(FileNotFoundError):
            self._log.replace(self._log.with_suffix(".previous.log"))
        options = [f"--{name}={value}" for name, value in self._options.items()]
        with (
            locked(self._alive) as alive,
            reachable(self._data) as (path, descriptor),
            self._log.open("ab") as log,
        ):
            child = subprocess.Popen(
                [programs / "postgres", "-D", path, *options],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                pass_fds=[alive, descriptor],
                **launch_options(),
            )
        # Another process may be the one to stop it; this leaves no zombie.
        threading.Thread(target=child.wait, daemon=True).start()

    def _polls(self, goal: str) -> Iterator[None]:
        began = time.monotonic()
        while (waited := time.monotonic() - began) < PATIENCE_SECONDS:
            yield
            time.sleep(min(0.003 + waited / 20, 1))
        raise DatabaseDown(f"PostgreSQL did not {goal} in {PATIENCE_SECONDS} s. See {self._log}.")
