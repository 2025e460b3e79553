"""Where clients find a private cluster."""

import hashlib
import os
import re
import stat
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from ghsync_core.errors import UsageError

OWNER_ROLE = "ghsync"
DATABASE = "ghsync"
PORT = 5432  # Only a part of the socket's name: nothing listens on the network.

# Short enough for a socket, and free of what libpq or SQLAlchemy would split on or unescape.
_PLAIN_PATH = re.compile(r"[A-Za-z0-9_./-]{1,85}")


def connection_url(folder: Path, role: str, password: str) -> str:
    """The URL by which any role with a password connects to the cluster in `folder`."""
    login = f"{quote(role, safe='')}:{quote(password, safe='')}"
    return f"postgresql://{login}@/{DATABASE}?host={socket_folder(folder)}&port={PORT}"


def socket_folder(folder: Path) -> Path:
    """The `host` for clients: the data folder, or a link to it. It is the same on every start."""
    data = folder.resolve() / "data"
    if _PLAIN_PATH.fullmatch(str(data)):
        return data
    # Not TMPDIR, which can be long itself and differs between a shell and a service.
    links = Path(f"/tmp/ghsync-{os.geteuid()}")
    links.mkdir(mode=0o700, exist_ok=True)
    status = links.lstat()
    if status.st_uid != os.geteuid() or not stat.S_ISDIR(status.st_mode) or status.st_mode & 0o077:
        raise UsageError(
            f"{links} is not a private folder of yours. Remove it, or choose a short GHSYNC_HOME "
            "with no spaces."
        )
    link = links / hashlib.sha256(bytes(data)).hexdigest()[:16]
    with suppress(FileExistsError):
        link.symlink_to(data)
    return link
