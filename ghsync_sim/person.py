"""A simulated account whose data can be changed while the server runs."""

from collections.abc import Callable
from copy import deepcopy
from datetime import date, datetime, timedelta
from itertools import pairwise
from random import Random
from typing import Any

from ghsync_sim import points as build
from ghsync_sim.account import Account, id_of
from ghsync_sim.datatypes import STREAMS, DataType, View, find_stream
from ghsync_sim.nights import staged
from ghsync_sim.records import MALFORMED, Record, as_reconciled, locate, name_of
from ghsync_sim.times import (
    DAY,
    FOREVER,
    HOUR,
    SECOND,
    Json,
    date_json,
    date_of,
    dates,
    micros,
    read_span,
    read_timestamp,
    sample_time,
    span,
    timestamp,
)

_AMOUNTS = ("count", "millimeters", "gainMillimeters", "strokeCount", "kcal")
_CORRECTABLE = {
    "steps": "count",
    "distance": "millimeters",
    "floors": "count",
    "active-energy-burned": "kcal",
    "heart-rate": "beatsPerMinute",
    "weight": "weightGrams",
    "body-fat": "percentage",
    "daily-resting-heart-rate": "beatsPerMinute",
    "daily-respiratory-rate": "breathsPerMinute",
}
_EARLIEST_ZONE = 14 * HOUR


def _shifted(value: Any, shift: int) -> Any:
    """A copy with every timestamp and civil date moved by whole days."""
    if isinstance(value, list):
        return [_shifted(item, shift) for item in value]
    if not isinstance(value, dict):
        return value
    if value.keys() == {"year", "month", "day"}:
        return date_json(date(**value) + timedelta(shift))
    return {
        key: timestamp(read_timestamp(item) + shift * DAY)
        if key in ("startTime", "endTime", "physicalTime", "eventTime")
        else _shifted(item, shift)
        for key, item in value.items()
    }


def _share(amount: str | float, piece: int, pieces: int) -> str | float:
    if isinstance(amount, str):
        return str((int(amount) + piece) // pieces)
    return amount / pieces


class Person(Account):
    """Edits take a point as `truth` or a builder gave it, and return what replaced it."""

    def put(self, stream: str, *points: Any, at: date | None = None) -> list[Any]:
        """Add points, valid or not. `at` places those whose own time is missing or misleading.

        A raw point is also reconciled and rolled up. A reconciled point is served as given, by
        reconcile alone. Buckets put into a daily stream take the place of the computed one.
        """
        datatype, view = find_stream(stream)
        copies = [self._adopt(point, view) for point in points]
        with self.archive.lock:
            for point in copies:
                if view == "daily":
                    day = date_of(micros(at)) if at else date(**point["civilStartTime"]["date"])
                    self.archive.buckets.setdefault((datatype, day), []).append(point)
                else:
                    only_in = view if view == "reconciled" else None
                    self._add(datatype, self._place(datatype, point, at)._replace(only_in=only_in))
        return deepcopy(copies)

    def delete(self, stream: str, *points: Json) -> None:
        for point in points:
            self._rewrite(stream, point, lambda _: [])

    def clear(self, stream: str, day: date) -> None:
        """Delete everything on one native day, from every source."""
        datatype, view = find_stream(stream)
        with self.archive.lock:
            if view == "daily":
                self.archive.buckets[datatype, day] = []
                return
            civil = datatype.kind == "session"
            for shift in (-1, 0, 1) if civil else (0,):
                records = self.archive.edit(datatype, day + timedelta(shift))
                records[:] = [
                    record
                    for record in records
                    if date_of(record.at + record.offset * civil) != day
                    or record.ready > self.synced
                ]

    def correct(self, stream: str, point: Json, **values: Any) -> Json:
        """Set fields of the point's value, for example `count="40"`."""
        return self._rewrite(stream, point, lambda old: [old | values])[0]

    def recut(self, stream: str, point: Json, pieces: int = 2) -> list[Json]:
        """Upload an interval again as shorter ones that share its amount."""

        def cut(value: Json) -> list[Json]:
            start, end = read_span(value["interval"])
            offset = locate(datatype, {datatype.key: value}).offset
            edges = [start + (end - start) * piece // pieces for piece in range(pieces + 1)]
            return [
                value
                | {"interval": span(*bounds, offset, offset, civil=True)}
                | {
                    field: _share(value[field], piece, pieces)
                    for field in _AMOUNTS
                    if field in value
                }
                for piece, bounds in enumerate(pairwise(edges))
            ]

        datatype, _ = find_stream(stream)
        return self._rewrite(stream, point, cut)

    def move(self, stream: str, point: Json, to: date) -> Json:
        """Give a record another native day. It keeps its name and its time of day."""
        datatype, _ = find_stream(stream)
        record = locate(datatype, point)
        shift = (to - date_of(record.at + record.offset * (datatype.kind == "session"))).days
        return self._rewrite(stream, point, lambda value: [_shifted(value, shift)])[0]

    def unstage_sleep(self, point: Json) -> Json:
        """Turn a night back into the single block that is uploaded first."""
        bounds = point["sleep"]["interval"]
        start, end = read_span(bounds)
        block = {"interval": bounds, **build.unstaged(bounds, end - start)}
        return self._rewrite(self._sleep_stream(point), point, lambda _: [block])[0]

    def stage_sleep(self, point: Json) -> Json:
        stages = staged(
            self.life, point["sleep"]["interval"], self.life.random("stage", id_of(point))
        )
        updated = timestamp(micros(self.now()))
        return self.correct(self._sleep_stream(point), point, **stages, updateTime=updated)

    def hold(self, since: datetime | None = None) -> None:
        """Stop the band from syncing: data after `since` (by default, now) stays unseen."""
        self._held_since = micros(since or self.now())

    def sync(self) -> None:
        """Upload all that was held back."""
        self._held_since = FOREVER

    def replace_tcx(self, exercise: Json | str, document: bytes | str) -> None:
        self._routes[id_of(exercise)] = document.encode() if isinstance(document, str) else document

    def edit_randomly(self, rng: Random, first_day: date, last_day: date) -> str | None:
        """Make one edit within these native days, and name it. None if they hold no record."""
        days = dates(first_day, last_day)
        streams = [
            name
            for name, (datatype, view) in STREAMS.items()
            if view == ("raw" if datatype.listed else "reconciled")
        ]
        places = [(stream, day) for stream in streams for day in days]
        rng.shuffle(places)
        with self.archive.lock:
            for stream, day in places:
                if found := self.truth(stream, day):
                    edits = self._possible_edits(stream, rng.choice(found), day, rng.choice(days))
                    name = rng.choice(list(edits))
                    edits[name]()
                    return f"{name} {stream} {day}"
        return None

    def _possible_edits(
        self, stream: str, point: Json, day: date, other_day: date
    ) -> dict[str, Callable[[], object]]:
        datatype, _ = find_stream(stream)
        value, record = point[datatype.key], locate(datatype, point)
        edits: dict[str, Callable[[], object]] = {"delete": lambda: self.delete(stream, point)}
        if (field := _CORRECTABLE.get(datatype.id, "")) in value:
            raised = (
                str(int(value[field]) + 1) if isinstance(value[field], str) else value[field] + 1
            )
            edits["correct"] = lambda: self.correct(stream, point, **{field: raised})
        if datatype.kind == "interval" and record.end - record.start >= 2 * SECOND:
            edits["recut"] = lambda: self.recut(stream, point)
        if datatype.named and other_day != day:
            edits["move"] = lambda: self.move(stream, point, other_day)
        if datatype.kind == "sleep":
            edits["stage"] = lambda: self.stage_sleep(point)
        if datatype.kind == "sample" and not datatype.named:
            # Half a second off the generated points, which lie on whole seconds.
            late = value | {"sampleTime": sample_time(record.at + SECOND // 2, record.offset)}
            late_point = point | {datatype.key: late}
            if date_of(record.at + SECOND) == day and late_point not in self.truth(stream, day):
                edits["add"] = lambda: self.put(stream, late_point)
        return edits

    @staticmethod
    def _sleep_stream(point: Json) -> str:
        return "sleep_reconciled" if "dataPointName" in point else "sleep_raw"

    def _adopt(self, point: Any, view: View) -> Any:
        """A private copy, in which a builder's name and source are made to fit."""
        point = deepcopy(point)
        if not isinstance(point, dict):
            return point
        if name_of(point).startswith("users/me/"):
            name = name_of(point).replace("users/me/", f"users/{self.user_id}/", 1)
            point.pop("name", None)
            point = {"dataPointName" if view == "reconciled" else "name": name, **point}
        if view == "reconciled" and point.get("dataSource") == build.BAND:
            del point["dataSource"]
        return point

    def _place(self, datatype: DataType, point: Any, at: date | None) -> Record:
        if at is None:
            try:
                record = locate(datatype, point)
            except MALFORMED as error:
                raise ValueError("The point has no readable time. Place it with `at=`.") from error
        else:
            moment = micros(at)
            offset = micros(at.replace(tzinfo=None)) - moment if isinstance(at, datetime) else 0
            if datatype.kind == "daily":
                moment, offset = micros(date_of(moment + offset)), 0
            record = Record(moment, offset, moment, moment, moment, point)
        return record._replace(ready=record.at - _EARLIEST_ZONE * (datatype.kind == "daily"))

    def _add(self, datatype: DataType, record: Record) -> None:
        self.archive.edit(datatype, date_of(record.at)).append(record)

    def _take(self, datatype: DataType, view: View, point: Json) -> Record:
        """Remove the record that is served as `point`."""
        point = self._adopt(point, view)
        for day in self.archive.days_holding(datatype, point):
            for index, record in enumerate(self.archive.records(datatype, day)):
                served = record.point if view == "raw" else as_reconciled(record)
                same_name = datatype.named and name_of(point) and name_of(point) == name_of(served)
                if record.only_in in (None, view) and (served == point or same_name):
                    return self.archive.edit(datatype, day).pop(index)
        raise LookupError(f"The account holds no such {datatype.id} point.")

    def _rewrite(
        self, stream: str, point: Json, change: Callable[[Json], list[Json]]
    ) -> list[Json]:
        datatype, view = find_stream(stream)
        with self.archive.lock:
            if view == "daily":
                day = date(**point["civilStartTime"]["date"])
                buckets = self.truth(stream, day)
                buckets.remove(point)
                changed = [point | {datatype.key: value} for value in change(point[datatype.key])]
                self.archive.buckets[datatype, day] = buckets + deepcopy(changed)
                return changed
            old = self._take(datatype, view, point)
            served = []
            for value in change(old.point.get(datatype.key)):
                new = old._replace(point=old.point | {datatype.key: deepcopy(value)})
                try:
                    placed = self._place(datatype, new.point, None)
                    new = placed._replace(only_in=old.only_in, ready=min(placed.ready, old.ready))
                except ValueError:
                    pass  # An edit that breaks the time leaves the record where it was.
                self._add(datatype, new)
                served.append(deepcopy(new.point if view == "raw" else as_reconciled(new)))
            return served
