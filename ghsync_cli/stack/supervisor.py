"""Starts one code server, the webserver and the daemon, and keeps them running."""

import logging
import time
from collections import deque
from collections.abc import Callable
from contextlib import closing
from importlib.metadata import distribution
from itertools import count

from ghsync_cli.stack import children, home
from ghsync_cli.stack.children import Child
from ghsync_cli.stack.storage import Storage
from ghsync_cli.stack.ui import Ui
from ghsync_core import roster
from ghsync_core.errors import GhsyncError
from ghsync_core.mirror import Mirror
from ghsync_core.settings import Settings

CODE, WEBSERVER, DAEMON = "code server", "webserver", "daemon"
_SCRIPTS = distribution("dagster").entry_points
DAGSTER, DAGSTER_DAEMON = _SCRIPTS["dagster"].value, _SCRIPTS["dagster-daemon"].value
START_SECONDS = 600  # a NAS that is busy can be this slow
MOST_DEATHS, DEATH_WINDOW_SECONDS = 5, 600

log = logging.getLogger(__name__)


def run_stack(
    settings: Settings, ui: Ui, announce: Callable[[], None], *, wipe: bool = False
) -> None:
    """Ends only by an exception, a stop signal's included, and then leaves no process behind."""
    with Mirror.open(settings) as mirror:
        roster.write(settings.home, mirror.accounts())
    assert settings.database_url
    home.write_configuration(settings.home)
    folder = home.dagster_folder(settings.home)
    with closing(Storage(settings.database_url)) as storage, home.serving(folder, ui.url) as lock:
        if wipe:
            storage.wipe()
        while True:
            with closing(Stack(settings, ui, storage, lock)) as stack:
                stack.start()
                announce()
                while not storage.has_vanished():
                    stack.tend()
                    time.sleep(1)
            log.warning("Dagster's storage is gone. Building it again.")


class Stack:
    def __init__(self, settings: Settings, ui: Ui, storage: Storage, lock: int) -> None:
        self._home, self._ui, self._storage, self._lock = settings.home, ui, storage, lock
        self._folder = home.dagster_folder(settings.home)
        self._log = home.log_file(self._folder)
        self._environment = home.child_environment(settings, storage.url)
        self._serving: dict[str, Child] = {}
        self._ending: list[Child] = []
        self._deaths: deque[float] = deque(maxlen=MOST_DEATHS)
        self._generations = count(1)
        self._accounts: list[str] = []

    def start(self) -> None:
        if not self._storage.is_current():
            self._migrate()
        for stale in home.code_socket(self._folder).parent.glob("*.sock"):
            stale.unlink()
        for name in (CODE, WEBSERVER, DAEMON):
            self._launch(name)
        self._await(self._ui.shows_definitions, self._serving[WEBSERVER])

    def tend(self) -> None:
        home.code_socket(self._folder)  # restores its link, should /tmp have been cleaned
        home.trim_log(self._folder)
        for child in [each for each in self._ending if each.exit_status is not None]:
            child.kill()
            self._ending.remove(child)
        for child in [each for each in self._serving.values() if each.exit_status is not None]:
            self._revive(child)
        if roster.read(self._home) != self._accounts:
            # The old server takes no more runs, and ends when those that it has are done.
            self._ending.append(old := self._serving[CODE])
            self._launch(CODE)
            old.ask_to_end()

    def close(self) -> None:
        if daemon := self._serving.pop(DAEMON, None):  # first, so that it launches nothing more
            children.stop([daemon])
            self._ui.cancel_runs()
        children.stop([*self._serving.values(), *self._ending])

    def _migrate(self) -> None:
        self._storage.create()
        child = self._child("migration", DAGSTER, "instance", "migrate")
        self._ending.append(child)
        self._await(lambda: child.exit_status == 0, child)
        self._storage.note_current()

    def _revive(self, child: Child) -> None:
        child.kill()
        del self._serving[child.name]
        self._deaths.append(now := time.monotonic())
        if len(self._deaths) == MOST_DEATHS and now - self._deaths[0] < DEATH_WINDOW_SECONDS:
            raise GhsyncError(f"Dagster's {child.name} keeps ending. See {self._log}.")
        log.warning("Dagster's %s ended (status %s). Restarting it.", child.name, child.exit_status)
        self._launch(child.name)

    def _launch(self, name: str) -> None:
        if name == CODE:
            self._launch_code_server()
            return
        address = (f"--host={self._ui.host}", f"--port={self._ui.port}")
        command = {
            DAEMON: (DAGSTER_DAEMON, "run", "--log-level=warning"),
            WEBSERVER: ("ghsync_cli.stack.webserver:main", *address, "--dagster-log-level=warning"),
        }[name]
        self._serving[name] = self._child(name, *command, "--workspace=workspace.yaml")

    def _launch_code_server(self) -> None:
        """Each has a socket of its own, and a link names the current one: a reload has no gap."""
        link = home.code_socket(self._folder)
        socket = link.with_stem(f"code{next(self._generations)}")
        self._accounts = roster.read(self._home)
        self._serving[CODE] = self._child(
            CODE,
            *(DAGSTER, "api", "grpc", "--module-name=ghsync_assets.definitions"),
            *(f"--socket={socket}", f"--location-name={home.LOCATION}", "--log-level=warning"),
        )
        self._await(socket.exists, self._serving[CODE])
        draft = link.with_stem("next")
        draft.symlink_to(socket.name)
        draft.replace(link)

    def _child(self, name: str, *command: str) -> Child:
        return Child(name, list(command), self._folder, self._environment, self._lock)

    def _await(self, is_ready: Callable[[], bool], child: Child) -> None:
        deadline = time.monotonic() + START_SECONDS
        while True:
            has_ended = child.exit_status is not None
            if is_ready():
                return
            if has_ended or time.monotonic() > deadline:
                raise GhsyncError(f"Dagster's {child.name} did not start. See {self._log}.")
            time.sleep(0.2)
