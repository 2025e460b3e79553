"""Prints a stream's table, to be frozen into a migration. Nothing runs it against a database.

python -m ghsync_core.catalogue.ddl STREAM...
"""

import sys
from collections.abc import Sequence

from ghsync_core.catalogue import STREAMS, Stream
from ghsync_core.catalogue.timing import Column


def table_ddl(stream: Stream) -> str:
    table, day_column = f"google_health.{stream.name}", stream.row_columns[0].name
    required = {"connection_id", "identity_key", day_column}
    columns = ",\n".join(
        f"    {column.name} {column.sql_type}{' NOT NULL' * (column.name in required)}"
        for column in stream.columns
    )
    statements = [
        f"CREATE TABLE {table} (\n{columns}\n);",
        f"CREATE UNIQUE INDEX {stream.name}_time ON {table}"
        f" (connection_id, {day_column}, identity_key);",
    ]
    if not stream.is_rollup:
        statements.append(
            f"CREATE UNIQUE INDEX {stream.name}_name ON {table}"
            " (connection_id, identity_key) WHERE name IS NOT NULL;"
        )
    return "\n".join([*statements, comments(table, stream.doc, stream.columns)])


def comments(table: str, doc: str, columns: Sequence[Column]) -> str:
    subjects = [(f"TABLE {table}", doc)]
    subjects += [(f"COLUMN {table}.{column.name}", column.doc) for column in columns]
    quoted = ((subject, text.replace("'", "''")) for subject, text in subjects)
    return "".join(f"COMMENT ON {subject} IS '{text}';\n" for subject, text in quoted)


if __name__ == "__main__":
    print("\n".join(table_ddl(STREAMS[name]) for name in sys.argv[1:]))
