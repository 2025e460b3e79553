"""Decodes one response body. It gives a whole valid page or raises `Failure`, nothing else."""

import re
from dataclasses import dataclass
from datetime import UTC, date, datetime
from typing import Any

from pydantic_core import ErrorDetails, ValidationError, from_json, to_json

from ghsync_core.catalogue import Stream
from ghsync_core.decode.identity import Rows, identify
from ghsync_core.decode.rows import TIME, Row, RowCollector
from ghsync_core.decode.schema import page_validator, points_key
from ghsync_core.decode.times import InvalidTime, Json
from ghsync_core.errors import Failure, Kind
from ghsync_core.plan.window import Window

_NUL = re.compile(rb"(?<!\\)((?:\\\\)*)\\u0000")


@dataclass(frozen=True, slots=True)
class Page:
    rows: Rows
    next_token: str | None
    size: int  # records as served, duplicates included
    last: date | None  # where the last record served lies on the stream's axis
    seam: int | None = None  # the second that was read again and merged in


def decode_page(stream: Stream, window: Window, body: bytes) -> Page:
    axis = stream.timing.axis
    start, end = axis.bound(window.start), axis.bound(window.end)
    if stream.timing.open_ended:
        body = _without_newer(stream, body, end)
    rows, token = _decode(stream, body)
    if stream.is_rollup:  # sources disagree on whether the range's end is exclusive
        rows = [row for row in rows if row[TIME] != end]
    times = [row[TIME] for row in rows]
    if times and (min(times) < start or max(times) >= end):
        member = stream.timing.member
        raise Failure(
            Kind.CONTENT, "OUTSIDE_WINDOW", f"field {member}: not in the bounds asked for"
        )
    return Page(identify(stream, rows), token, len(rows), times[-1] if times else None)


def decode_point(stream: Stream, name: str, body: bytes) -> Rows:
    """Decodes the answer to a `get`: one row, under the name that was asked for."""
    point = decode_document(body)
    if stream.type.json_key not in point:
        raise broken("the reply holds no record")
    rows, _ = _decode(stream, to_json({"dataPoints": [{**point, "name": name}]}))
    return identify(stream, rows)


def decode_document(body: bytes) -> Json:
    """Any JSON object that is not an error."""
    try:
        document = from_json(_without_nul(body), allow_inf_nan=False)
    except ValueError:
        raise broken("the reply is not JSON") from None
    if not isinstance(document, dict) or "error" in document:
        raise broken("the reply is an error, or not an object")
    return document


def broken(detail: str) -> Failure:
    return Failure(Kind.PASSING, "BROKEN_REPLY", detail)


def _without_nul(body: bytes) -> bytes:
    """PostgreSQL cannot store U+0000 in text or jsonb."""
    return _NUL.sub(rb"\1\\ufffd", body) if b"\\u0000" in body else body


def _decode(stream: Stream, body: bytes) -> tuple[list[Row], str | None]:
    try:
        page, rows = _validate(stream, _without_nul(body))
        known = page.keys() & {points_key(stream), "nextPageToken"}
        # Only `{}` is an empty page: a proxy's own JSON must not mark a day as empty.
        if "error" in page or (page and not known):
            raise broken("the reply is an error, or not a page")
    except ValidationError as error:
        # Not chained: pydantic's text quotes the health value.
        raise _invalid(error) from None
    except InvalidTime as error:
        raise Failure(Kind.CONTENT, "INVALID_RECORD", f"field {error}: not a valid time") from None
    except OverflowError:
        detail = f"field {stream.timing.member}: a time is out of range"
        raise Failure(Kind.CONTENT, "INVALID_RECORD", detail) from None
    return rows, page.get("nextPageToken") or None


def _validate(stream: Stream, body: bytes) -> tuple[Json, list[Row]]:
    def attempt(*, unknown: bool) -> tuple[Json, list[Row]]:
        collector = RowCollector(stream, has_unknown=unknown)
        validator = page_validator(stream, keep_unknown=unknown)
        return validator.validate_json(body, context=collector.add), collector.rows()

    try:
        return attempt(unknown=False)
    except ValidationError as error:
        if any(fault["type"] != "extra_forbidden" for fault in _faults(error)):
            raise
    return attempt(unknown=True)


def _faults(error: ValidationError) -> list[ErrorDetails]:
    return error.errors(include_url=False, include_input=False, include_context=False)


def _invalid(error: ValidationError) -> Failure:
    faults = [fault for fault in _faults(error) if fault["type"] != "extra_forbidden"]
    if not faults[0]["loc"]:
        return broken("the reply is cut short, or not a JSON object")
    return Failure(Kind.CONTENT, "INVALID_RECORD", "; ".join(map(_describe, faults[:5])))


def _describe(fault: ErrorDetails) -> str:
    path = [part for part in fault["loc"] if isinstance(part, str)]
    wrong = {"missing": "missing", "number": "not a number of its type"}
    return f"field {'.'.join(path[1:] or path)}: {wrong.get(fault['type'], 'not valid')}"


def _without_newer(stream: Stream, body: bytes, end: date) -> bytes:
    """Drops what an open-ended query returns beyond its window, valid or not."""

    def is_newer(point: Any) -> bool:
        try:
            start = point[stream.type.json_key]["interval"]["startTime"]
            return datetime.fromisoformat(start).astimezone(UTC) >= end
        except (LookupError, TypeError, ValueError, OverflowError):
            return False  # validation will name the fault

    page = decode_document(body)
    if isinstance(points := page.get("dataPoints"), list):
        page["dataPoints"] = [point for point in points if not is_newer(point)]
    return to_json(page)
