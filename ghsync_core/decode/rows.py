"""Maps validated points to rows, a column at a time."""

import re
from functools import lru_cache, partial
from typing import Any, TypeAlias

import orjson

from ghsync_core.catalogue import Stream
from ghsync_core.catalogue.fields import SOURCE, Field, Shape, Value, column_name, leaves
from ghsync_core.decode.schema import point_shape
from ghsync_core.decode.times import Json, time_columns, to_date

# The values of `Stream.row_columns`. The source is canonical JSON until the store gives it an id.
Row: TypeAlias = tuple[Any, ...]
TIME, NAME, SOURCE_JSON = 0, 1, 2

BATCH = 128

_EMPTY: Json = {}


def canonical_json(value: Any) -> str:
    return orjson.dumps(value, option=orjson.OPT_SORT_KEYS | orjson.OPT_UTC_Z).decode()


class RowCollector:
    """Maps points as they are validated.

    A whole page of nested dicts outgrows the processor's cache, which doubles the time for each.
    """

    def __init__(self, stream: Stream, *, has_unknown: bool) -> None:
        self._map = partial(_to_rows, stream, has_unknown=has_unknown)
        self._points: list[Json] = []
        self._rows: list[Row] = []

    def add(self, point: Json) -> None:
        self._points.append(point)
        if len(self._points) == BATCH:
            self.rows()

    def rows(self) -> list[Row]:
        self._rows += self._map(self._points)
        self._points.clear()
        return self._rows


def _to_rows(stream: Stream, points: list[Json], *, has_unknown: bool) -> list[Row]:
    key = stream.type.json_key
    if stream.is_rollup:
        points = [point for point in points if _has_value(stream, point.get(key))]
    payloads = [point[key] for point in points]

    if stream.is_rollup:
        head = [[to_date(point["civilStartTime"]["date"], "civilStartTime") for point in points]]
    else:
        day_column, *other_times = time_columns(stream.timing, payloads)
        sources = [_source(orjson.dumps(point.get("dataSource"))) for point in points]
        head = [day_column, _names(stream, points), sources, *other_times]

    extras: list[str | None] = [None] * len(points)
    if has_unknown:
        # A source's unknown fields go with the source.
        shape = {**point_shape(stream), "dataSource": Field(Value.TEXT)}
        found = (_unknown(point, shape) for point in points)
        extras = [canonical_json(extra) if extra else None for extra in found]
    return list(zip(*head, *_value_columns(stream.fields, payloads), extras, strict=True))


def _has_value(stream: Stream, payload: Json | None) -> bool:
    if payload is None:
        return False
    return bool(payload) or any(field.true_zero for _, field in stream.values)


def _value_columns(shape: Shape, holders: list[Json]) -> list[list[Any]]:
    columns = []
    for key, member in shape.items():
        values = [holder.get(key) for holder in holders]
        if not isinstance(member, Field):
            if any(values):
                columns += _value_columns(member, [value or _EMPTY for value in values])
            else:
                columns += [[None] * len(holders) for _ in leaves(member)]
        elif member.value is Value.LIST:
            columns.append([canonical_json(value) if value else None for value in values])
        elif member.true_zero and member.value is Value.DOUBLE:  # here None was a NaN
            columns.append([holder.get(key, 0.0) for holder in holders])
        elif member.true_zero:
            columns.append([value or 0 for value in values])
        else:
            columns.append(values)
    return columns


def _names(stream: Stream, points: list[Json]) -> list[str | None]:
    """Only a whole name of the right type counts: some types give every point the same stub."""
    names = [point.get("name") or point.get("dataPointName") for point in points]
    if not any(names):
        return [None] * len(points)
    whole = re.compile(rf"users/[^/]+/dataTypes/{stream.type.id}/dataPoints/[^/]+").fullmatch
    return [name if name and whole(name) else None for name in names]


@lru_cache(maxsize=1024)
def _source(spelled: bytes) -> str | None:
    """The source as a row of the sources table, in canonical JSON."""
    source = orjson.loads(spelled) or _EMPTY
    columns = _value_columns(SOURCE, [source])
    row = {
        column_name(path): value
        for (path, _), (value,) in zip(leaves(SOURCE), columns, strict=True)
    }
    row["extra"] = _unknown(source, SOURCE)
    present = {name: value for name, value in row.items() if value}
    return canonical_json(present) if present else None


def _unknown(value: Json, shape: Shape) -> Json:
    """The members that the shape does not declare, under their own paths."""
    found = {}
    for key, member in value.items():
        declared = shape.get(key)
        if declared is None:
            found[key] = member
        elif member and not isinstance(declared, Field) and (deeper := _unknown(member, declared)):
            found[key] = deeper
    return found
