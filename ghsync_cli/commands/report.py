"""`ghsync report`."""

from pathlib import Path
from typing import Annotated

import typer

from ghsync_cli.context import AccountOption, one_account, opened_mirror, out
from ghsync_cli.day_options import FromOption, ToOption, check_order
from ghsync_cli.display.text import printable


def report(
    path: Annotated[Path, typer.Option("--out", metavar="FILE", help="The file to write.")] = Path(
        "ghsync-report.html"
    ),
    first: FromOption = None,
    last: ToOption = None,
    account: AccountOption = None,
) -> None:
    """Write a page of your trends, sleep, workouts and coverage.

    It is one HTML file that loads nothing from the network.
    """
    from ghsync_cli.report.page import write_report

    check_order(first, last)
    path = path.expanduser().absolute()
    with opened_mirror() as mirror:
        write_report(mirror, one_account(mirror, account), path, first, last)
    out.print(printable(f"Wrote {path}"), soft_wrap=True)
    out.print(f"Open it in a browser: {path.as_uri()}", soft_wrap=True)
