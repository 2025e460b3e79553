"""The ways to print a result. Each streams, and none shortens a value."""

import csv
import json
import shutil
import sys
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from psycopg.postgres import types
from rich.cells import cell_len

from ghsync_cli.display.text import CONTROL, counted, printable
from ghsync_cli.query.results import Result, Row
from ghsync_cli.spreadsheet import as_text
from ghsync_core.errors import UsageError

ROWS_MEASURED = 1000

_NUMBERS = {types[name].oid for name in ("int2", "int4", "int8", "float4", "float8", "numeric")}
_DOCUMENTS = {types["json"].oid, types["jsonb"].oid}


def write_tabbed(result: Result) -> None:
    """One line a row, so a backslash, a tab or a line break in a value is escaped."""
    for row in _with_header(result):
        print("\t".join(printable((value or "").replace("\\", "\\\\")) for value in row))


def write_csv(result: Result) -> None:
    writer, on_terminal = csv.writer(sys.stdout), sys.stdout.isatty()
    rows = (
        [
            value if kind in _NUMBERS else as_text(value)
            for value, kind in zip(row, result.types, strict=True)
        ]
        for row in result.rows
    )
    for row in chain([list(map(as_text, result.names))], rows):
        writer.writerow(_cells(row) if on_terminal else row)


def write_json(result: Result) -> None:
    if len(set(result.names)) < len(result.names):
        raise UsageError("Two columns have the same name. For JSON, rename one with AS.")
    keys, before = [json.dumps(name) for name in result.names], ""
    print("[", end="")
    for row in result.rows:
        members = zip(keys, map(_json_value, row, result.types), strict=True)
        print(f"{before}\n{{{', '.join(f'{key}: {value}' for key, value in members)}}}", end="")
        before = ","
    print("\n]")


def _json_value(value: str | None, kind: int) -> str:
    """Numbers and documents pass as they are spelt, so that no digit is lost."""
    if value is None:
        return "null"
    if kind == types["bool"].oid:
        return json.dumps(value == "t")
    if kind in _NUMBERS and value[-1].isdigit():  # JSON has no NaN or Infinity
        return value
    if kind in _DOCUMENTS:
        # Tabs and line breaks can only be white space there; the others are inside strings.
        return CONTROL.sub(lambda c: " " if c[0] in "\t\r\n" else json.dumps(c[0])[1:-1], value)
    return json.dumps(value)


def write_table(result: Result) -> None:
    """Columns side by side if they fit the terminal, else one record after another."""
    names, rows = _cells(result.names), map(_cells, result.rows)
    measured = list(islice(rows, ROWS_MEASURED))
    widths = [max(map(cell_len, column)) for column in zip(names, *measured, strict=True)]
    fits = (
        len(widths) < 2 or sum(widths) + 2 * len(widths) - 2 <= shutil.get_terminal_size().columns
    )
    total = 0
    if fits:
        print(_aligned(names, widths, result.types))
        print("  ".join("-" * min(width, shutil.get_terminal_size().columns) for width in widths))
    for total, row in enumerate(chain(measured, rows), 1):
        print(_aligned(row, widths, result.types) if fits else _record(total, names, row))
    print(f"({counted(total, 'row')})")


def _aligned(cells: list[str], widths: list[int], kinds: list[int]) -> str:
    padded = []
    for cell, width, kind in zip(cells, widths, kinds, strict=True):
        gap = " " * (width - cell_len(cell))
        padded.append(gap + cell if kind in _NUMBERS else cell + gap)
    return "  ".join(padded).rstrip()


def _record(number: int, names: list[str], cells: list[str]) -> str:
    width = max(map(len, names))
    lines = (f"{name:{width}}  {cell}".rstrip() for name, cell in zip(names, cells, strict=True))
    return "\n".join([f"-- row {number}", *lines])


def _with_header(result: Result) -> Iterator[Row]:
    yield list(result.names)
    yield from result.rows


def _cells(values: Iterable[str | None]) -> list[str]:
    return [printable(value or "") for value in values]
