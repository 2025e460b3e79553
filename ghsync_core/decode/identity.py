"""What makes two records the same one.

Keys are stored, so any change to them is a new key policy.
"""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

import orjson
from xxhash import xxh3_64_intdigest

from ghsync_core.catalogue import Representation, Stream
from ghsync_core.decode.rows import NAME, SOURCE_JSON, TIME, Row
from ghsync_core.errors import Failure, Kind

Rows: TypeAlias = dict[int, Row]  # by identity key

_BIGINT_SHIFT = 2**63


def fingerprints(values: Iterable[Any]) -> list[int]:
    return [digest - _BIGINT_SHIFT for digest in map(xxh3_64_intdigest, map(orjson.dumps, values))]


def point_id(name: str) -> str:
    return name.rpartition("/")[2]


def is_keyed_by_content(stream: Stream, row: Row) -> bool:
    return stream.representation is Representation.RAW and row[NAME] is None


def identify(stream: Stream, rows: list[Row]) -> Rows:
    """Identical duplicates collapse; one identity with two contents is a failure."""
    keys = fingerprints(_identities(stream, rows))
    by_key = dict(zip(keys, rows, strict=True))
    if len(by_key) < len(rows) and any(by_key[k] != row for k, row in zip(keys, rows, strict=True)):
        raise conflict(stream)
    return by_key


def merge(stream: Stream, into: Rows, more: Mapping[int, Row]) -> None:
    """Adds another page of the same query, under the rule of `identify`."""
    if any(into[key] != more[key] for key in into.keys() & more.keys()):
        raise conflict(stream)
    into.update(more)


def conflict(stream: Stream) -> Failure:
    return Failure(
        Kind.CONTENT,
        "CONFLICTING_DUPLICATE",
        f"field {stream.type.json_key}: one record came twice with different contents",
    )


def _identities(stream: Stream, rows: list[Row]) -> list[Any]:
    if stream.is_rollup:
        return [row[TIME] for row in rows]
    if stream.representation is Representation.RAW:
        return [row if row[NAME] is None else point_id(row[NAME]) for row in rows]
    return [_slot(stream, row) if row[NAME] is None else point_id(row[NAME]) for row in rows]


def _slot(stream: Stream, row: Row) -> list[Any]:
    """A nameless reconciled record's interval or date, and its zone where the type has one."""
    first_value = len(row) - 1 - len(stream.values)
    slot = [row[TIME], *row[SOURCE_JSON + 1 : max(first_value - 2, 0)]]  # without the two offsets
    if stream.type.zone:
        field, *member = stream.type.zone
        zone = row[first_value + list(stream.fields).index(field)]
        if member and zone:
            zone = sorted(item.get(member[0]) or "" for item in orjson.loads(zone))
        slot.append(zone)
    return slot
