"""Dagster's folder in ghsync's home, and what its processes are told."""

import fcntl
import os
import shutil
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.resources import files
from pathlib import Path
from typing import Any

import yaml
from pydantic import SecretStr

from ghsync_cli.postgres import socket_folder
from ghsync_cli.postgres.locks import is_held, locked
from ghsync_core.errors import UsageError
from ghsync_core.files import write_whole
from ghsync_core.settings import PREFIX, Settings

LOCATION = "ghsync"
INSTANCE_FILE = "dagster.yaml"
UI_FILE = "ui.url"
LARGEST_LOG = 5_000_000  # bytes
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


def dagster_folder(home: Path) -> Path:
    return home / "dagster"


def code_socket(folder: Path) -> Path:
    """Not a port, which any local user could run code through."""
    (folder / "data").mkdir(exist_ok=True)
    return socket_folder(folder) / "code.sock"


@contextmanager
def sole_stack(home: Path) -> Iterator[None]:
    """Refuses a second stack in this home. A stop signal unwinds the block, and is no error."""
    folder = dagster_folder(home)
    try:
        for each in (*reversed(home.parents), home, folder):
            each.mkdir(mode=0o700, exist_ok=True)
        lock = (folder / "up.lock").open("a")
    except OSError as error:
        raise UsageError(f"Cannot use {folder}: {error.strerror}. Check GHSYNC_HOME.") from error
    with lock, _stopped_by_signals():
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise UsageError(f"ghsync is already up in {home}. Stop that one first.") from None
        with locked(children_lock(folder)):
            pass  # The children of a killed ghsync have now ended, and their port is free.
        yield


def log_file(folder: Path) -> Path:
    return folder / "dagster.log"


def trim_log(folder: Path) -> None:
    """The children append to it, so they go on from its new end."""
    path = log_file(folder)
    if path.exists() and path.stat().st_size > LARGEST_LOG:
        shutil.copyfile(path, path.with_suffix(".previous.log"))
        os.truncate(path, 0)


def children_lock(folder: Path) -> Path:
    return folder / "children.lock"


@contextmanager
def serving(folder: Path, ui_url: str) -> Iterator[int]:
    """Holds the lock that the children inherit, and tells other commands where the UI is."""
    write_whole(folder / UI_FILE, ui_url.encode())
    with locked(children_lock(folder)) as lock:
        yield lock


def served_at(folder: Path) -> str | None:
    """The UI's address, if a stack is running in this folder."""
    note = folder / UI_FILE
    return note.read_text() if note.exists() and is_held(children_lock(folder)) else None


@contextmanager
def _stopped_by_signals() -> Iterator[None]:
    def stop(*_: object) -> None:
        for number in STOP_SIGNALS:  # a second Ctrl-C must not cut the clean-up short
            signal.signal(number, lambda *_: None)
        with suppress(OSError):  # the terminal may be gone
            os.write(2, b"Stopping. The next start goes on from here.\n")
        raise KeyboardInterrupt

    for number in STOP_SIGNALS:
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # nohup
            signal.signal(number, stop)
    with suppress(KeyboardInterrupt):
        yield


def write_configuration(home: Path) -> None:
    """Sections in the person's own dagster.yaml take the place of ours."""
    folder = dagster_folder(home)
    ours = yaml.safe_load((files("ghsync_dagster_home") / INSTANCE_FILE).read_bytes())
    server = {"socket": str(code_socket(folder)), "location_name": LOCATION}
    for name, content in (
        (INSTANCE_FILE, ours | _own_sections(home / INSTANCE_FILE)),
        ("workspace.yaml", {"load_from": [{"grpc_server": server}]}),
    ):
        (folder / name).write_text(f"# Written anew at each start.\n{yaml.safe_dump(content)}")


def _own_sections(path: Path) -> dict[str, Any]:
    try:
        sections = yaml.safe_load(path.read_bytes()) if path.exists() else None
    except (OSError, yaml.YAMLError) as error:
        raise UsageError(f"Cannot read {path}: {error}") from None
    if not isinstance(sections, dict | None):
        raise UsageError(f"{path} must hold sections of Dagster's instance file, as `name: ...`.")
    return sections or {}


def child_environment(settings: Settings, storage_url: str) -> dict[str, str]:
    """Secrets travel here: never in arguments, files or anything that the UI shows."""
    inherited = {k: v for k, v in os.environ.items() if not k.upper().startswith(PREFIX)}
    ours = {PREFIX + name.upper(): _spelled(value) for name, value in settings if value is not None}
    return {
        **inherited,
        **ours,
        "DAGSTER_HOME": str(dagster_folder(settings.home)),
        "DAGSTER_STORAGE_URL": storage_url,
        "DAGSTER_DISABLE_TELEMETRY": "1",
        # Else a range run writes an event for each asset and day before it starts, and a
        # refused one paints marked days red.
        "DAGSTER_EMIT_PARTITION_SUBSET_IN_PLANNED_EVENTS": "1",
        "DAGSTER_EVENT_BATCH_SIZE": "500",
        "DAGSTER_SENSOR_GRPC_TIMEOUT_SECONDS": "300",  # a tick that is cut off loses its cursor
        "MALLOC_ARENA_MAX": "2",  # glibc would keep a heap for each of many idle threads
    }


def _spelled(value: object) -> str:
    if isinstance(value, SecretStr):
        return value.get_secret_value()
    return ",".join(value) if isinstance(value, tuple) else str(value)
