"""`ghsync status`."""

import json
from typing import Annotated

import typer

from ghsync_cli.context import HOW_TO_SIGN_IN, AccountOption, chosen_accounts, opened_mirror, out


def status(
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")] = False,
    account: AccountOption = None,
) -> None:
    """Show what is imported, what is left, and why anything waits."""
    from ghsync_cli.display.status_document import status_document
    from ghsync_cli.display.status_text import print_status

    with opened_mirror() as mirror:
        statuses = [mirror.status(name) for name in chosen_accounts(mirror, account)]
    if as_json:
        print(json.dumps(status_document(statuses), indent=2))
    elif not statuses:
        out.print(HOW_TO_SIGN_IN)
    else:
        print_status(statuses)
