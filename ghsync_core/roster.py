"""The accounts' names, in a file, for definitions that must load with no database."""

import tempfile
from collections.abc import Iterable
from pathlib import Path

from ghsync_core.store.accounts import FIRST_ACCOUNT, Account

ROSTER_FILE = "accounts.txt"


def read(home: Path) -> list[str]:
    path = home / ROSTER_FILE
    return (path.read_text().split() if path.exists() else []) or [FIRST_ACCOUNT]


def write(home: Path, accounts: Iterable[Account]) -> list[str]:
    """Gives the names as `read` now does."""
    names = [account.name for account in accounts] or [FIRST_ACCOUNT]
    if names != read(home):
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile("w", dir=home, delete=False) as draft:
            draft.writelines(f"{name}\n" for name in names)
        Path(draft.name).replace(home / ROSTER_FILE)
    return names
