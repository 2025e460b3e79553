"""`ghsync export`."""

from collections.abc import Collection
from datetime import date
from difflib import get_close_matches
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ghsync_cli.context import (
    HOW_TO_SIGN_IN,
    AccountOption,
    chosen_accounts,
    err,
    opened_mirror,
    out,
)
from ghsync_cli.day_options import FromOption, ToOption, check_order
from ghsync_cli.display.text import counted, printable
from ghsync_core.errors import UsageError


class Format(StrEnum):
    CSV = "csv"
    PARQUET = "parquet"


def export(
    kind: Annotated[Format, typer.Option("--format", case_sensitive=False, help="The file type.")],
    folder: Annotated[Path, typer.Option("--out", metavar="DIR", help="The folder to write in.")],
    first: FromOption = None,
    last: ToOption = None,
    stream: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="This stream; may be repeated.")
    ] = None,
    view: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="This view, such as daily_summary; may be repeated."),
    ] = None,
    account: AccountOption = None,
) -> None:
    """Write streams and views as CSV or Parquet, a file for each.

    With no --stream or --view, it writes every enabled stream. Days are the wearer's local dates.
    """
    from ghsync_cli.export.run import export_files
    from ghsync_cli.export.selections import VIEWS, Scope
    from ghsync_core.catalogue import STREAMS

    check_order(first, last)
    asked = [*_known(stream or (), STREAMS, "stream"), *_known(view or (), VIEWS, "view")]
    with opened_mirror() as mirror:
        accounts = chosen_accounts(mirror, account)
        if not accounts:
            raise UsageError(HOW_TO_SIGN_IN)
        scope = Scope(accounts, first or date.min, last or date.max)
        names = asked or mirror.env.settings.streams
        url = mirror.env.database.url
        for path, rows in export_files(url, names, scope, folder.expanduser(), kind, err):
            out.print(printable(f"{path}: {counted(rows, 'row')}"))


def _known(asked: Collection[str], known: Collection[str], noun: str) -> list[str]:
    names = list(dict.fromkeys(each.strip().lower() for each in asked))
    for name in names:
        if name not in known:
            closest = ", ".join(get_close_matches(name, known, cutoff=0))
            raise UsageError(f"No {noun} is called {name!r}. The closest: {closest}.")
    return names
