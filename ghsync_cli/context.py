"""What every command needs: the settings, the mirror, the accounts and the two consoles."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

import typer
from rich.console import Console

from ghsync_cli.exits import NoAccount
from ghsync_core.errors import UsageError

if TYPE_CHECKING:
    from ghsync_core.mirror import Mirror
    from ghsync_core.settings import Settings

HOW_TO_SIGN_IN = (
    "No account is signed in yet. Run `ghsync login --client-secret FILE`, "
    "or look around first with `ghsync demo` and `ghsync --demo status`."
)
OUR_LOGGERS = ("ghsync_core", "ghsync_cli")

# Lines are wrapped for people only: in a pipe or a log, one message stays one line.
out = Console(markup=False, highlight=False, emoji=False, soft_wrap=not sys.stdout.isatty())
err = Console(
    stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=not sys.stderr.isatty()
)

AccountOption = Annotated[
    str | None, typer.Option("--account", metavar="NAME", help="Act on this account alone.")
]


@dataclass
class GlobalOptions:
    demo: bool = False


global_options = GlobalOptions()


def current_settings() -> "Settings":
    from ghsync_core.settings import load_settings

    if global_options.demo:
        from ghsync_cli.demo_home import demo_settings

        settings = demo_settings()
    else:
        settings = load_settings()
    for name in OUR_LOGGERS:
        logging.getLogger(name).setLevel(settings.log_level)
    return settings


@contextmanager
def opened_mirror() -> Iterator["Mirror"]:
    """Starts the private database if it is needed, and releases it afterwards."""
    from ghsync_cli.postgres import database
    from ghsync_core.mirror import Mirror

    with database(current_settings()) as settings, Mirror.open(settings) as mirror:
        yield mirror


def chosen_accounts(mirror: "Mirror", name: str | None) -> list[str]:
    """The names of all accounts, or of the one asked for, as they were spelt at sign-in."""
    from ghsync_core.store import accounts

    with mirror.env.database.connection() as connection:
        found = accounts.every(connection) if name is None else [accounts.get(connection, name)]
    return [account.name for account in found]


def existing_accounts(mirror: "Mirror", name: str | None) -> list[str]:
    """For a command that can do nothing before the first sign-in."""
    if not mirror.accounts():
        raise NoAccount(HOW_TO_SIGN_IN)
    return chosen_accounts(mirror, name)


def one_account(mirror: "Mirror", name: str | None) -> str:
    """For a command that must never act on an account by guesswork."""
    from ghsync_core.store.accounts import FIRST_ACCOUNT

    names = existing_accounts(mirror, name)
    if len(names) == 1:
        return names[0]
    for each in names:
        if each.lower() == FIRST_ACCOUNT:
            return each
    raise UsageError(f"Say which account with --account: {', '.join(names)}.")
