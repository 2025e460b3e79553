"""The accounts' names, in a file, for definitions that must load with no database."""

from collections.abc import Iterable
from pathlib import Path

from ghsync_core.files import write_whole
from ghsync_core.store.accounts import FIRST_ACCOUNT, Account

ROSTER_FILE = "accounts.txt"


def read(home: Path) -> list[str]:
    path = home / ROSTER_FILE
    return (path.read_text().split() if path.exists() else []) or [FIRST_ACCOUNT]


def write(home: Path, accounts: Iterable[Account]) -> list[str]:
    """Gives the names as `read` now does."""
    names = [account.name for account in accounts] or [FIRST_ACCOUNT]
    if names != read(home):
        write_whole(home / ROSTER_FILE, "".join(f"{name}\n" for name in names).encode())
    return names
