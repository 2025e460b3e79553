"""`ghsync sql`."""

import sys
from typing import Annotated

import typer

from ghsync_cli.context import opened_mirror
from ghsync_core.errors import UsageError


def sql(
    query: Annotated[
        str | None, typer.Argument(help="The SQL. Without it: standard input, or psql.")
    ] = None,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print a JSON array of rows.")] = False,
) -> None:
    """Query the mirror.

    Names are looked up in the schema `health`, then in `google_health`. Try:

    ghsync sql "SELECT date, steps FROM daily_summary ORDER BY date DESC LIMIT 7"
    """
    from ghsync_cli.query import formats
    from ghsync_cli.query.psql import run_psql
    from ghsync_cli.query.results import run_query

    if as_csv and as_json:
        raise UsageError("Give --csv or --json, not both.")
    if query is None and not sys.stdin.isatty():
        query = sys.stdin.buffer.read().decode("utf-8-sig", "surrogateescape")
    if query is not None and not query.strip():
        raise UsageError("Give a query, as an argument or on standard input.")
    plain = formats.write_table if sys.stdout.isatty() else formats.write_tabbed
    write = formats.write_csv if as_csv else formats.write_json if as_json else plain
    with opened_mirror() as mirror:
        if query is None:
            run_psql(mirror.env.database.url)
        else:
            run_query(mirror.env.database.url, query, write)
