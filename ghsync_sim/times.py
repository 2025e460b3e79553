"""Times as the simulator keeps them (microseconds since 1970) and as Google spells them."""

from datetime import UTC, date, datetime, timedelta
from typing import Any

Json = dict[str, Any]

SECOND = 1_000_000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR
FOREVER = 2**62

_EPOCH = datetime(1970, 1, 1)


def system_now() -> datetime:
    return datetime.now(UTC)


def micros(moment: date) -> int:
    """An instant, a wall-clock reading or a date's midnight, counted from 1970."""
    if not isinstance(moment, datetime):
        return (moment - _EPOCH.date()).days * DAY
    elapsed = moment.replace(tzinfo=None) - _EPOCH - (moment.utcoffset() or timedelta())
    return elapsed // timedelta(microseconds=1)


def wall_clock(at: int) -> datetime:
    return _EPOCH + timedelta(microseconds=at)


def instant(at: int) -> datetime:
    return wall_clock(at).replace(tzinfo=UTC)


def date_of(at: int) -> date:
    return wall_clock(at).date()


def dates(first: date, last: date) -> list[date]:
    """Every date from `first` to `last`, both included."""
    return [first + timedelta(n) for n in range((last - first).days + 1)]


def timestamp(at: int) -> str:
    return wall_clock(at).isoformat() + "Z"


def read_timestamp(text: str) -> int:
    return micros(datetime.fromisoformat(text))


def duration(length: int) -> str:
    return f"{length / SECOND:.3f}s" if length % SECOND else f"{length // SECOND}s"


def read_duration(text: str) -> int:
    return round(float(text.removesuffix("s")) * SECOND)


def date_json(day: date) -> Json:
    return {"year": day.year, "month": day.month, "day": day.day}


def civil_json(reading: int) -> Json:
    """Like any protobuf JSON, this leaves out the parts that are zero."""
    clock = wall_clock(reading)
    parts = (
        ("hours", clock.hour),
        ("minutes", clock.minute),
        ("seconds", clock.second),
        ("nanos", clock.microsecond * 1000),
    )
    return {"date": date_json(clock), "time": {name: part for name, part in parts if part}}


def sample_time(at: int, offset: int) -> Json:
    return {
        "physicalTime": timestamp(at),
        "utcOffset": duration(offset),
        "civilTime": civil_json(at + offset),
    }


def span(start: int, end: int, start_offset: int, end_offset: int, *, civil: bool) -> Json:
    bounds: Json = {
        "startTime": timestamp(start),
        "startUtcOffset": duration(start_offset),
        "endTime": timestamp(end),
        "endUtcOffset": duration(end_offset),
    }
    if civil:
        bounds["civilStartTime"] = civil_json(start + start_offset)
        bounds["civilEndTime"] = civil_json(end + end_offset)
    return bounds


def read_span(bounds: Json) -> tuple[int, int]:
    return read_timestamp(bounds["startTime"]), read_timestamp(bounds["endTime"])
