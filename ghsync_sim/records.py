"""A point with its place in time, and the rule by which overlapping sources are reconciled."""

from collections.abc import Iterable
from datetime import date
from typing import Any, NamedTuple

from ghsync_sim.datatypes import DataType, View
from ghsync_sim.points import BAND
from ghsync_sim.times import Json, micros, read_duration, read_timestamp

# What reading a deliberately broken point can raise.
MALFORMED = (LookupError, TypeError, ValueError, AttributeError, OverflowError)


class Record(NamedTuple):
    at: int  # the time that filters look at: a sleep's end, anything else's start
    offset: int
    start: int
    end: int
    ready: int  # the earliest sync that can have uploaded it
    point: Any
    only_in: View | None = None


def locate(datatype: DataType, point: Json) -> Record:
    """Place a point by the times written in it."""
    value = point[datatype.key]
    if datatype.kind == "daily":
        at = micros(date(**value["date"]))
        return Record(at, 0, at, at, at, point)
    if datatype.kind == "sample":
        at = read_timestamp(value["sampleTime"]["physicalTime"])
        return Record(
            at, read_duration(value["sampleTime"].get("utcOffset", "0s")), at, at, at, point
        )
    bounds = value["interval"]
    start = read_timestamp(bounds["startTime"])
    end = read_timestamp(bounds.get("endTime", bounds["startTime"]))
    at, side = (end, "end") if datatype.kind == "sleep" else (start, "start")
    return Record(at, read_duration(bounds.get(f"{side}UtcOffset", "0s")), start, end, end, point)


def _source(record: Record) -> object:
    return record.point.get("dataSource") if isinstance(record.point, dict) else None


def name_of(point: Any) -> str:
    return (
        str(point.get("name") or point.get("dataPointName") or "")
        if isinstance(point, dict)
        else ""
    )


def as_reconciled(record: Record) -> Any:
    point = record.point
    if record.only_in == "reconciled" or not isinstance(point, dict):
        return point
    return {
        "dataPointName" if key == "name" else key: value
        for key, value in point.items()
        if key != "dataSource"
    }


def winners(datatype: DataType, records: Iterable[Record]) -> list[Record]:
    """One record for each overlap. The band beats other sources, and the first of a tie wins."""
    kept: list[Record] = []
    taken: set[object] = set()
    band_starts: set[int] = set()
    for record in sorted(records, key=lambda record: _source(record) != BAND):
        if record.only_in == "reconciled":
            kept.append(record)
            continue
        identity = (datatype.named and name_of(record.point)) or record.at
        if _source(record) == BAND:
            band_starts.add(record.start)
        elif datatype.kind in ("interval", "sleep") and (
            record.start in band_starts
            or any(
                rival.start < record.end and record.start < rival.end and _source(rival) == BAND
                for rival in kept
            )
        ):
            continue
        if identity not in taken:
            taken.add(identity)
            kept.append(record)
    return kept
