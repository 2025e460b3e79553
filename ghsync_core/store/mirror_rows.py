"""Writes decoded rows into a stream's table. One path serves every stream."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from functools import cache
from typing import Any

import orjson

from ghsync_core.catalogue import Representation, Stream
from ghsync_core.decode.identity import Rows, fingerprints
from ghsync_core.decode.rows import NAME, SOURCE_JSON, TIME
from ghsync_core.plan.window import Window
from ghsync_core.store.database import Connection, one

Changes = Counter[date]  # rows written or deleted, by day

_ESCAPED_TYPES = {"text", "jsonb"}


def upsert(
    tx: Connection, account_id: int, stream: Stream, rows: Rows, *, repair: bool = False
) -> Changes:
    """Inserts new records and updates changed ones. An unchanged row is not even locked.

    A nameless raw record's key covers its content, so it is compared only for a `repair`.
    """
    named = {} if stream.is_rollup else {k: row for k, row in rows.items() if row[NAME] is not None}
    nameless = {k: row for k, row in rows.items() if k not in named} if named else rows
    compare = repair or stream.representation is not Representation.RAW
    changes = Changes()
    for group, statement in (
        (named, _upsert_sql(stream, named=True, compare=True)),
        (nameless, _upsert_sql(stream, named=False, compare=compare)),
    ):
        if group:
            arrays = _arrays(tx, account_id, stream, group)
            changes.update(dict(tx.execute(statement, [account_id, *arrays]).fetchall()))
    return changes


def delete_absent(
    tx: Connection, account_id: int, stream: Stream, window: Window, keep: Rows
) -> Changes:
    time = stream.row_columns[TIME]
    # The inner SELECTs hide the arrays' size: the planner would not hash large ones.
    deleted = tx.execute(
        f"""WITH gone AS (
                DELETE FROM {_within(stream)} AND (identity_key, {time.name}) NOT IN (
                    SELECT * FROM unnest((SELECT %s::bigint[]), (SELECT %s::{time.sql_type}[])))
                RETURNING {time.name}::date AS day)
            SELECT day, count(*) FROM gone GROUP BY day""",
        [
            *_bounds(account_id, stream, window),
            _array_literal(list(keep)),
            _array_literal([row[TIME] for row in keep.values()]),
        ],
    )
    return Changes(dict(deleted.fetchall()))


def absent_names(
    connection: Connection, account_id: int, stream: Stream, window: Window, keep: Rows
) -> list[str]:
    query = f"SELECT identity_key, name FROM {_within(stream)} AND name IS NOT NULL"
    stored = connection.execute(query, _bounds(account_id, stream, window))
    return [name for key, name in stored if key not in keep]


def has_rows(connection: Connection, account_id: int, stream: Stream, window: Window) -> bool:
    query = f"SELECT 1 FROM {_within(stream)} LIMIT 1"
    return one(connection, query, *_bounds(account_id, stream, window)) is not None


def _within(stream: Stream) -> str:
    time = stream.row_columns[TIME].name
    return f"{stream.name} WHERE connection_id = %s AND {time} >= %s AND {time} < %s"


def _bounds(account_id: int, stream: Stream, window: Window) -> list[object]:
    return [account_id, *map(stream.timing.axis.bound, (window.start, window.end))]


@cache
def _upsert_sql(stream: Stream, *, named: bool, compare: bool) -> str:
    time = stream.row_columns[TIME].name
    names = [column.name for column in stream.row_columns]
    columns = ", ".join(names)
    # In the select list, unnest streams its rows; in FROM it would store them first.
    arrays = ", ".join(f"unnest(%s::{column.sql_type}[])" for column in stream.row_columns)

    def row_of(table: str) -> str:
        return f"ROW({', '.join(f'{table}.{name}' for name in names)})"

    # OFFSET 0 keeps this an index probe for each row, whatever the planner thinks of the table.
    changed = f"""WHERE NOT EXISTS (
        SELECT FROM {stream.name} stored
         WHERE (stored.connection_id, stored.{time}, stored.identity_key)
               = (account.id, fetched.{time}, fetched.identity_key)
           AND {row_of("stored")} IS NOT DISTINCT FROM {row_of("fetched")} OFFSET 0)"""
    key = "identity_key) WHERE name IS NOT NULL" if named else f"{time}, identity_key)"
    action = f"UPDATE SET ({columns}) = {row_of('excluded')}" if compare else "NOTHING"
    return f"""
        WITH written AS (
            INSERT INTO {stream.name} (connection_id, identity_key, {columns})
            SELECT account.id, fetched.*
              FROM (SELECT %s::integer) account (id),
                   (SELECT unnest(%s::bigint[]), {arrays}) fetched (identity_key, {columns})
            {changed if compare else ""}
                ON CONFLICT (connection_id, {key} DO {action}
            RETURNING {time}::date AS day)
        SELECT day, count(*) FROM written GROUP BY day"""


def _arrays(tx: Connection, account_id: int, stream: Stream, rows: Rows) -> list[Any]:
    keys, ordered = zip(*_in_write_order(rows), strict=True)
    columns: list[Sequence[Any]] = list(zip(*ordered, strict=True))
    if not stream.is_rollup:
        ids = {each: _source_id(tx, account_id, each) for each in set(columns[SOURCE_JSON])}
        columns[SOURCE_JSON] = [ids[each] for each in columns[SOURCE_JSON]]
    arrays: list[Any] = [_array_literal(keys)]
    for column, values in zip(stream.row_columns, columns, strict=True):
        if values.count(None) == len(values):
            arrays.append(None)  # unnest pads a missing array with NULLs
        elif column.sql_type in _ESCAPED_TYPES:
            arrays.append(list(values))
        else:
            arrays.append(_array_literal(values))
    return arrays


def _in_write_order(rows: Rows) -> list[tuple[int, Any]]:
    """Orders rows so that they pack the time index.

    History runs backwards, so each batch lands in the middle of the index, where ascending keys
    leave every page that they split half empty. Five rows in nine go first and make those pages;
    the other four then fill them to nine tenths.
    """
    ascending = sorted(rows.items(), key=lambda item: item[1][TIME])
    first = [item for index, item in enumerate(ascending) if index % 9 % 2 == 0]
    return first + [item for index, item in enumerate(ascending) if index % 9 % 2]


def _array_literal(values: Sequence[Any]) -> str:
    """For numbers, booleans and times, JSON's array is PostgreSQL's but for the brackets."""
    return f"{{{orjson.dumps(values)[1:-1].decode()}}}"


def _source_id(tx: Connection, account_id: int, source: str | None) -> int | None:
    """Looked up for each page: a cache would save little and could outlive a rollback."""
    if source is None:
        return None
    (key,) = fingerprints([source])
    find = "SELECT id FROM sources WHERE connection_id = %s AND identity_key = %s"
    if (found := one(tx, find, account_id, key)) is None:
        # One writer at a time: two pages that add the same sources in turn would deadlock.
        tx.execute("SELECT FROM connections WHERE id = %s FOR NO KEY UPDATE", [account_id])
        tx.execute(
            """INSERT INTO sources OVERRIDING USER VALUE
               SELECT * FROM jsonb_populate_record(NULL::sources, %s::jsonb
                   || jsonb_build_object('connection_id', %s::integer, 'identity_key', %s::bigint))
                   ON CONFLICT DO NOTHING""",
            [source, account_id, key],
        )
        found = one(tx, find, account_id, key)
    return int(found.id)
