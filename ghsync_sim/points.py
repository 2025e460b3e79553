"""Builders of points in Google's JSON. A time's own zone gives the point its UTC offset."""

from datetime import date, datetime, timedelta
from typing import Any

from ghsync_sim.datatypes import DataType, find_type
from ghsync_sim.times import (
    MINUTE,
    Json,
    civil_json,
    date_json,
    duration,
    micros,
    sample_time,
    span,
)

BAND: Json = {
    "recordingMethod": "PASSIVELY_MEASURED",
    "device": {"displayName": "Example Band"},
    "platform": "FITBIT",
}
PHONE: Json = {
    "recordingMethod": "PASSIVELY_MEASURED",
    "device": {"formFactor": "PHONE"},
    "application": {"packageName": "com.example.phone"},
    "platform": "HEALTH_CONNECT",
}
CHEST_STRAP: Json = {
    "recordingMethod": "ACTIVELY_MEASURED",
    "device": {"formFactor": "CHEST_STRAP"},
    "application": {"packageName": "com.example.strap"},
    "platform": "HEALTH_CONNECT",
}
SCALE: Json = {
    "recordingMethod": "UNKNOWN",
    "device": {},
    "application": {"packageName": "com.example.scale"},
    "platform": "HEALTH_CONNECT",
}
MANUAL: Json = {"recordingMethod": "MANUAL", "platform": "FITBIT"}


def point_name(datatype: DataType, point_id: str, user_id: str = "me") -> str:
    return f"users/{user_id}/dataTypes/{datatype.id}/dataPoints/{point_id}"


def _offset(moment: datetime) -> int:
    offset = moment.utcoffset()
    if offset is None:
        raise ValueError("A point's time needs a zone.")
    return offset // timedelta(microseconds=1)


def _point(datatype: DataType, point_id: str | None, source: Json, value: Json) -> Json:
    name = {} if point_id is None else {"name": point_name(datatype, point_id)}
    return {**name, "dataSource": source, datatype.key: value}


def sample(
    type_id: str, at: datetime, *, id: str | None = None, source: Json = BAND, **values: Any
) -> Json:
    """For example `sample("heart-rate", at, beatsPerMinute="61")`."""
    time = sample_time(micros(at), _offset(at))
    return _point(find_type(type_id), id, source, {"sampleTime": time, **values})


def interval(
    type_id: str,
    start: datetime,
    end: datetime | None = None,
    *,
    id: str | None = None,
    source: Json = BAND,
    **values: Any,
) -> Json:
    """For example `interval("steps", start, count="17")`. It lasts a minute unless told."""
    datatype = find_type(type_id)
    bounds = span(
        micros(start),
        micros(end) if end else micros(start) + MINUTE,
        _offset(start),
        _offset(end or start),
        civil=datatype.id not in ("sleep", "exercise"),
    )
    return _point(datatype, id, source, {"interval": bounds, **values})


def daily(type_id: str, day: date, *, source: Json = BAND, **values: Any) -> Json:
    """For example `daily("daily-resting-heart-rate", day, beatsPerMinute="58")`."""
    return _point(find_type(type_id), None, source, {"date": date_json(day), **values})


def rollup(type_id: str, day: date, **values: Any) -> Json:
    """A bucket of a daily rollup, for example `rollup("steps", day, countSum="9000")`."""
    return {
        "civilStartTime": civil_json(micros(day)),
        "civilEndTime": civil_json(micros(day + timedelta(1))),
        find_type(type_id).key: values,
    }


def sleep(start: datetime, end: datetime, *, id: str, source: Json = BAND, **values: Any) -> Json:
    """A night as it is first uploaded: one block, with no stages yet."""
    point = interval("sleep", start, end, id=id, source=source)
    point["sleep"] |= unstaged(point["sleep"]["interval"], micros(end) - micros(start)) | values
    return point


def unstaged(bounds: Json, length: int) -> Json:
    minutes = str(length // MINUTE)
    return {
        "type": "CLASSIC",
        "stages": [{**bounds, "type": "ASLEEP"}],
        "metadata": {"mainSleep": True},
        "summary": {
            "minutesInSleepPeriod": minutes,
            "minutesAsleep": minutes,
            "minutesAwake": "0",
            "stagesSummary": [{"type": "ASLEEP", "minutes": minutes, "count": "1"}],
        },
    }


def exercise(
    start: datetime,
    end: datetime,
    *,
    id: str,
    gps: bool = False,
    source: Json = BAND,
    **values: Any,
) -> Json:
    """A run. With `gps`, the server exports a route for it."""
    usual = {
        "exerciseType": "RUNNING",
        "displayName": "Run",
        "activeDuration": duration(micros(end) - micros(start)),
        "exerciseMetadata": {"hasGps": True} if gps else {},
    }
    return interval("exercise", start, end, id=id, source=source, **(usual | values))
