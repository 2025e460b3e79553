"""Finds PostgreSQL's server programs, and runs them as a user that they accept."""

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ghsync_core.errors import UsageError

OLDEST_MAJOR = 14

# PostgreSQL refuses to run as root. This id belongs to no account, and neither Debian nor systemd
# hands it out, so no other service can read the server's files or memory, as `nobody` could.
SERVER_ID = 65_527

# The first is where `./run` installs for root; packages keep the others off the PATH.
_USUAL_PLACES = (
    "opt/ghsync/postgresql/bin",
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "usr/lib/postgresql*/bin",
    "usr/libexec/postgresql*",
    "usr/local/pgsql/bin",
    "usr/local/opt/postgresql*/bin",
    "opt/homebrew/opt/postgresql*/bin",
)


def is_root() -> bool:
    return os.geteuid() == 0


def launch_options(user_id: int = SERVER_ID) -> dict[str, Any]:
    """`subprocess` keywords: none of our secrets, no Ctrl-C from the terminal, and never root."""
    inherited = {name: os.environ[name] for name in {"PATH", "LD_LIBRARY_PATH"} & set(os.environ)}
    identity = {"user": user_id, "group": user_id, "extra_groups": []} if is_root() else {}
    return {"env": inherited | {"LC_ALL": "C"}, "cwd": "/", "start_new_session": True, **identity}


@contextmanager
def reachable(folder: Path) -> Iterator[tuple[str, int]]:
    """A path to `folder` for a child process, and the descriptor that the child must inherit.

    The server's user may not walk through root's private folders. An open descriptor leads
    straight to this one, so that no permission above it has to change.
    """
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        shortcut = f"/proc/self/fd/{descriptor}"
        yield shortcut if is_root() and Path(shortcut).exists() else str(folder), descriptor
    finally:
        os.close(descriptor)


def find_programs(major: int | None = None) -> Path:
    """The folder with `postgres` and `initdb` of that major version, else of the newest one."""
    found: dict[int, Path] = {}
    for version, folder in _installations():
        if version == major:
            return folder
        found.setdefault(version, folder)
    if major is None and max(found, default=0) >= OLDEST_MAJOR:
        return found[max(found)]
    need = (
        f"The private database was made by PostgreSQL {major} and needs that version"
        if major
        else f"ghsync needs the server programs of PostgreSQL {OLDEST_MAJOR} or newer"
    )
    place = " in a folder that every user may read" if is_root() else ""
    raise UsageError(
        f"{need} (found: {', '.join(map(str, sorted(found))) or 'none'}). Install it{place} and "
        "put its bin folder on the PATH, or set GHSYNC_DATABASE_URL to a server of your own."
    )


def _installations() -> Iterator[tuple[int, Path]]:
    places = [Path(sys.prefix, "postgresql/bin"), *map(Path, os.get_exec_path())]
    places += [place for pattern in _USUAL_PLACES for place in sorted(Path("/").glob(pattern))]
    for place in filter(Path.is_absolute, places):
        try:
            server = (place / "postgres").resolve(strict=True)
            answer = subprocess.check_output(
                [server, "--version"], text=True, stderr=subprocess.DEVNULL, **launch_options()
            )
        except (OSError, subprocess.CalledProcessError):
            continue  # Absent, broken, or out of the reach of the server's user.
        version = re.search(r"\(PostgreSQL\) (\d+)", answer)
        if version and server.with_name("initdb").exists():
            yield int(version[1]), server.parent
