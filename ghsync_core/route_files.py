"""The published TCX files, in `routes/<account>/` in the home folder."""

import tempfile
from datetime import datetime
from pathlib import Path

from ghsync_core.files import write_whole


def route_folder(home: Path, account: str) -> Path:
    return home / "routes" / account


def publish(folder: Path, name: str, tcx: bytes) -> None:
    folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    write_whole(folder / name, tcx)


def has_file(folder: Path, name: str, size: int) -> bool:
    try:
        return (folder / name).stat().st_size == size
    except OSError:
        return False


def move_aside(folder: Path, now: datetime) -> Path | None:
    if not folder.exists():
        return None
    # A dot cannot be part of an account's name, so this is never another account's folder.
    aside = tempfile.mkdtemp(dir=folder.parent, prefix=f"{folder.name}.reset-{now:%Y-%m-%d}-")
    return folder.replace(aside)
