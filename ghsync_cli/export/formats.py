"""Writes a selection as CSV or Parquet. PostgreSQL formats the rows; Python only moves blocks."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import IO, TypeAlias

from psycopg.postgres import types
from psycopg.sql import SQL, Composable, Identifier

from ghsync_cli.export.selections import Selection
from ghsync_cli.spreadsheet import FORMULA_STARTS
from ghsync_core.store.database import Connection

BLOCK_BYTES = 8 * 2**20
ROWS_AT_ONCE = 200  # few, since one ECG is 50 kB

Advance: TypeAlias = Callable[[int], None]  # told of the rows in each block

_FOR_CSV = {
    "text": "CASE WHEN ascii({0}) = ANY({formulas}) THEN '''' || {0} ELSE {0} END",
    "bool": "{0}::text",
}
_FOR_PARQUET = {"interval": "(extract(epoch FROM {0}) * 1000000)::bigint", "bool": "{0}::text"}


def write_csv(db: Connection, selection: Selection, file: IO[bytes], advance: Advance) -> None:
    columns = _columns(db, selection)
    file.write(f"{','.join(columns)}\n".encode())
    file.writelines(_blocks(db, selection, columns, _FOR_CSV, advance))


def write_parquet(db: Connection, selection: Selection, file: IO[bytes], advance: Advance) -> None:
    import pyarrow as pa
    from pyarrow import csv, parquet

    arrow_types = {
        "bool": pa.bool_(),
        "int4": pa.int32(),
        "int8": pa.int64(),
        "float8": pa.float64(),
        "text": pa.string(),
        "jsonb": pa.string(),
        "date": pa.date32(),
        "timestamp": pa.timestamp("us"),
        "timestamptz": pa.timestamp("us", "UTC"),
        "interval": pa.duration("us"),
    }
    columns = _columns(db, selection)
    schema = pa.schema({name: arrow_types[kind] for name, kind in columns.items()})
    parse = csv.ParseOptions(newlines_in_values=True)
    convert = csv.ConvertOptions(
        column_types=schema,
        null_values=[""],
        strings_can_be_null=True,
        quoted_strings_can_be_null=False,
    )
    with parquet.ParquetWriter(file, schema, compression="zstd") as writer:
        for block in _blocks(db, selection, columns, _FOR_PARQUET, advance):
            read = csv.ReadOptions(
                column_names=schema.names, block_size=len(block), use_threads=False
            )
            writer.write_table(csv.read_csv(pa.BufferReader(block), read, parse, convert))


WRITERS = {"csv": write_csv, "parquet": write_parquet}


def _columns(db: Connection, selection: Selection) -> dict[str, str]:
    """Each column's name and PostgreSQL type."""
    found = db.execute(SQL("SELECT * FROM ({}) q LIMIT 0").format(selection.queries[0]))
    return {column.name: types[column.type_code].name for column in found.description or ()}


def _blocks(
    db: Connection,
    selection: Selection,
    columns: dict[str, str],
    conversions: dict[str, str],
    advance: Advance,
) -> Iterator[bytes]:
    """Whole CSV rows, in which NULL is an empty field and all text is quoted."""
    formulas = [ord(each) for each in FORMULA_STARTS]
    converted = SQL(", ").join(
        SQL(conversions.get(kind, "{0}") + " AS {0}").format(Identifier(name), formulas=formulas)
        for name, kind in columns.items()
    )
    texts = SQL(", ").join(Identifier(name) for name, kind in columns.items() if kind == "text")
    statement = SQL("COPY (SELECT {} FROM ({}) q) TO STDOUT (FORMAT csv, FORCE_QUOTE ({}))")
    for query in selection.queries:
        for block, rows in _copied(db, statement.format(converted, query, texts)):
            yield block
            advance(rows)


def _copied(db: Connection, statement: Composable) -> Iterator[tuple[bytes, int]]:
    with db.cursor().copy(statement.as_bytes(db)) as copy:
        messages, block, rows = iter(copy), bytearray(), 0  # one message is one row
        while some := list(islice(messages, ROWS_AT_ONCE)):
            block += b"".join(some)
            rows += len(some)
            if len(block) >= BLOCK_BYTES:
                yield bytes(block), rows
                block, rows = bytearray(), 0
        if rows:
            yield bytes(block), rows
