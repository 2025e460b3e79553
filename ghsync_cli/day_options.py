"""The `--from` and `--to` options."""

from datetime import date
from typing import Annotated

import typer

from ghsync_core.errors import UsageError


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise typer.BadParameter("give a real date as YYYY-MM-DD, such as 2026-03-31") from None


FromOption = Annotated[
    date | None, typer.Option("--from", metavar="DAY", parser=_day, help="The first day.")
]
ToOption = Annotated[
    date | None, typer.Option("--to", metavar="DAY", parser=_day, help="The last day, included.")
]


def check_order(first: date | None, last: date | None) -> None:
    if first and last and first > last:
        raise UsageError(f"--from {first} is after --to {last}.")
