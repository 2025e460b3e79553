"""Reads a page's time columns, in the order that the stream's timing declares."""

from datetime import date, datetime, timedelta
from typing import Any

from ghsync_core.catalogue.timing import DAILY, SAMPLE, SECOND, SESSION, SLEEP, Timing

Json = dict[str, Any]


class InvalidTime(Exception):
    """Its text is the field's path."""


def time_columns(timing: Timing, payloads: list[Json]) -> list[list[Any]]:
    if timing is DAILY:
        return [[to_date(payload["date"], "date") for payload in payloads]]
    if timing is SAMPLE:
        samples = [payload["sampleTime"] for payload in payloads]
        instants = [sample["physicalTime"] for sample in samples]
        return [instants, _offsets(samples, instants, "utcOffset", "civilTime")]

    intervals = [payload["interval"] for payload in payloads]
    starts = [interval["startTime"] for interval in intervals]
    ends = [interval.get("endTime") for interval in intervals]
    if any(end is not None and end < start for start, end in zip(starts, ends, strict=True)):
        raise InvalidTime("interval.endTime")
    offsets = [
        _offsets(intervals, starts, "startUtcOffset", "civilStartTime"),
        _offsets(intervals, ends, "endUtcOffset", "civilEndTime"),
    ]
    if timing is SLEEP:
        return [ends, starts, *offsets]
    if timing is SESSION:
        return [list(map(_civil_start, intervals)), starts, ends, *offsets]
    return [starts, ends, *offsets]


def to_date(parts: Json, field: str) -> date:
    try:
        return date(parts["year"], parts["month"], parts["day"])
    except ValueError:
        raise InvalidTime(field) from None


def _to_civil(civil: Json, field: str) -> datetime:
    day = to_date(civil["date"], field)
    clock = civil.get("time") or {}
    hour, minute, second, nanos = (
        clock.get(part) or 0 for part in ("hours", "minutes", "seconds", "nanos")
    )
    try:
        return datetime(day.year, day.month, day.day, hour, minute, second, nanos // 1000)
    except ValueError:
        raise InvalidTime(field) from None


def _civil_start(interval: Json) -> datetime:
    if civil := interval.get("civilStartTime"):
        return _to_civil(civil, "interval.civilStartTime")
    start: datetime = interval["startTime"]
    return start.replace(tzinfo=None) + timedelta(seconds=interval.get("startUtcOffset") or 0)


def _offsets(
    holders: list[Json], instants: list[Any], offset_key: str, civil_key: str
) -> list[int | None]:
    """A civil time is kept as its offset from the instant, which says the same in less space."""
    offsets = [holder.get(offset_key) for holder in holders]
    if None in offsets:
        for index, (holder, instant) in enumerate(zip(holders, instants, strict=True)):
            if offsets[index] is None and instant and (civil := holder.get(civil_key)):
                ahead = _to_civil(civil, civil_key) - instant.replace(tzinfo=None)
                if abs(ahead) > timedelta(days=1):
                    raise InvalidTime(civil_key)
                offsets[index] = round(ahead / SECOND)
    return offsets
