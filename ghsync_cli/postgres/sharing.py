"""Shares one server among processes: the first to come starts it, the last to leave stops it."""

import logging
import os
import threading
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path

from ghsync_cli.postgres.address import socket_folder
from ghsync_cli.postgres.creation import create_cluster
from ghsync_cli.postgres.locks import is_held, locked
from ghsync_cli.postgres.server import Server
from ghsync_core.errors import GhsyncError, UsageError
from ghsync_core.settings import Settings

WATCH_SECONDS = 2

log = logging.getLogger(__name__)


def cluster_folder(settings: Settings) -> Path:
    return settings.home / "postgres"


@contextmanager
def database(settings: Settings) -> Iterator[Settings]:
    """Yield settings that have a `database_url`: the user's own, else the private cluster's."""
    if settings.database_url:
        yield settings
        return
    with private_cluster(cluster_folder(settings)) as url:
        yield settings.model_copy(update={"database_url": url})


@contextmanager
def private_cluster(folder: Path, options: Mapping[str, str] = {}) -> Iterator[str]:
    """Yield a superuser's URL for the cluster in `folder`, which is created on first use.

    `options` are server settings. They have no effect on a server that is running already.
    """
    folder = folder.resolve()
    _make_private(folder)
    turn, users = folder / "turn.lock", folder / "users.lock"

    def stop_if_unused() -> None:
        with locked(turn):
            if not is_held(users):
                server.stop()

    with ExitStack() as leaving:
        with locked(turn):
            if not (folder / "data").exists():
                create_cluster(folder, durable=options.get("fsync") != "off")
            server = Server(folder, options)
            leaving.callback(stop_if_unused)
            leaving.enter_context(locked(users, shared=True))
            server.start()
        leaving.enter_context(_kept_alive(server, folder, turn))
        yield server.url


@contextmanager
def _kept_alive(server: Server, folder: Path, turn: Path) -> Iterator[None]:
    """Bring back a server that is killed under a long run, as a NAS short of memory will do."""
    done = threading.Event()

    def watch() -> None:
        while not done.wait(WATCH_SECONDS):
            try:
                with locked(turn):
                    socket_folder(folder)  # Restores its link, should /tmp have been cleaned.
                    if not server.is_alive():
                        server.start()
            except (GhsyncError, OSError) as error:
                log.error("Cannot restart the private database: %s", error)

    watcher = threading.Thread(target=watch, name="postgres-watcher", daemon=True)
    watcher.start()
    try:
        yield
    finally:
        done.set()
        watcher.join()


def _make_private(folder: Path) -> None:
    try:
        folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        folder.mkdir(mode=0o700, exist_ok=True)
        if folder.stat().st_uid != os.geteuid():
            raise UsageError(f"{folder} belongs to another user. Run ghsync as that user.")
        folder.chmod(0o700)
    except OSError as error:
        raise UsageError(f"Cannot use {folder}: {error.strerror}. Check GHSYNC_HOME.") from error
    if (folder / "data").exists() and not (folder / "password").exists():
        raise UsageError(f"{folder / 'password'} is missing. Restore it from your backup.")
