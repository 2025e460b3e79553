"""`ghsync reset`."""

import sys
from contextlib import suppress
from typing import Annotated

import typer

from ghsync_cli.context import AccountOption, one_account, opened_mirror, out
from ghsync_core.errors import GhsyncError, UsageError


def reset(
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask for confirmation.")] = False,
    account: AccountOption = None,
) -> None:
    """Erase one account's data, progress and sign-in.

    Route files are moved aside. Other accounts, and the data at Google, stay as they are. To read
    days again without erasing anything, use `ghsync reload`.
    """
    from ghsync_core.store.accounts import account_option

    with opened_mirror() as mirror:
        name = one_account(mirror, account)
        if not yes:
            _confirm(name)
        routes = mirror.reset(name)
    out.print(f"Erased the data, the progress and the sign-in of the account {name!r}.")
    if routes:
        out.print(f"Its route files are now in {routes}", soft_wrap=True)
    out.print(f"Next: `ghsync login{account_option(name)} --client-secret FILE` starts afresh.")


def _confirm(name: str) -> None:
    if not sys.stdin.isatty():
        raise UsageError(
            f"Nothing was erased: there is no terminal to ask. To erase {name!r}, add --yes."
        )
    out.print(
        f"This erases all records, progress and the sign-in of the account {name!r}, for good.",
        style="yellow",
    )
    with suppress(EOFError):
        if out.input("To go on, type the account's name: ").strip() == name:
            return
    raise GhsyncError("Nothing was erased.")
