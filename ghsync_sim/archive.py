"""All that one account holds: generated days, with edited days laid over them."""

import threading
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date, timedelta
from typing import Any

import orjson

from ghsync_sim.datatypes import DataType, View
from ghsync_sim.generator import Generator
from ghsync_sim.points import rollup
from ghsync_sim.records import MALFORMED, Record, as_reconciled, locate, name_of, winners
from ghsync_sim.rollups import roll_up, spread
from ghsync_sim.shelf import EMPTY, Shelf, Window
from ghsync_sim.times import DAY, HOUR, SECOND, Json, date_of, micros

_WIDEST_OFFSET = 18 * HOUR
_SHELF_OVERHEAD = 10  # in points, so that empty days count toward the cache's bound

Selection = tuple[Shelf, Sequence[int]]


def day_window(day: date, *, civil: bool) -> Window:
    return Window(micros(day), micros(day) + DAY, civil)


class Archive:
    def __init__(self, generator: Generator, cache_points: int) -> None:
        self.generator, self.cache_points = generator, cache_points
        self.lock = threading.RLock()
        self.shelves_built = 0
        self.buckets: dict[tuple[DataType, date], list[Any]] = {}
        self._edited: dict[DataType, dict[date, list[Record]]] = {}
        self._shelves: OrderedDict[tuple[DataType, View, date], Shelf] = OrderedDict()
        self._cached_points = 0
        self._settled: dict[DataType, dict[Window, Json | None]] = {}

    def records(self, datatype: DataType, utc_day: date) -> list[Record]:
        edited = self._edited.get(datatype, {}).get(utc_day)
        return self.generator.records(datatype, utc_day) if edited is None else edited

    def edit(self, datatype: DataType, utc_day: date) -> list[Record]:
        """The day's records, to be changed in place while the lock is held."""
        records = self.records(datatype, utc_day)
        self._edited.setdefault(datatype, {})[utc_day] = records
        self._settled.pop(datatype, None)
        for view in ("raw", "reconciled"):
            for shift in (-1, 0, 1):
                self._evict((datatype, view, utc_day + timedelta(shift)))
        return records

    def days(self, datatype: DataType, window: Window, synced: int) -> list[date]:
        """The UTC days that can hold points in the window, oldest first."""
        slack = _WIDEST_OFFSET if window.civil else 0
        first, last = (window.start - slack) // DAY, (window.end + slack - 1) // DAY
        numbers = {micros(day) // DAY for day in list(self._edited.get(datatype, ()))}
        if datatype in self.generator.types:
            life = self.generator.life
            newest = min(last, micros(life.until) // DAY + 1, synced // DAY + 1)
            numbers.update(range(max(first, micros(life.since) // DAY - 1), newest + 1))
        return [date_of(number * DAY) for number in sorted(numbers) if first <= number <= last]

    def select(
        self,
        datatype: DataType,
        view: View,
        window: Window,
        synced: int,
        *,
        within: Window | None = None,
        newest_first: bool = True,
    ) -> Iterator[Selection]:
        """Lazily, so that a page generates only its own days. Days outside `within` are skipped."""
        days = self.days(datatype, window, synced)
        for day in reversed(days) if newest_first else days:
            if within is None or within.start - DAY < micros(day) < within.end:
                shelf = self.shelf(datatype, view, day)
                if indexes := shelf.select(window, synced):
                    yield shelf, indexes if newest_first else indexes[::-1]

    def points(self, datatype: DataType, view: View, window: Window, synced: int) -> list[Any]:
        chosen = self.select(datatype, view, window, synced)
        return [point for shelf, indexes in chosen for point in shelf.points(indexes)]

    def days_holding(self, datatype: DataType, point: Json) -> list[date]:
        """Where to look for a point: on its own day, and wherever an edit may have put it."""
        days = list(self._edited.get(datatype, ()))
        with suppress(*MALFORMED):
            days.insert(0, date_of(locate(datatype, point).at))
        return days

    def find(self, datatype: DataType, point_id: str) -> Record | None:
        days = list(self._edited.get(datatype, ()))
        if point_id[:6].isdecimal() and int(point_id[:6]) > 2:
            days += [date.fromordinal(int(point_id[:6]) + shift) for shift in (-1, 0, 1)]
        records = (record for day in days for record in self.records(datatype, day))
        return next((r for r in records if name_of(r.point).endswith(f"/{point_id}")), None)

    def total(self, datatype: DataType, window: Window, synced: int) -> Json | None:
        """The rollup of the reconciled points in a window, or None if there are none."""
        with self.lock:
            settled = (
                self._settled.setdefault(datatype, {}) if window.end + 2 * DAY < synced else {}
            )
            if window not in settled:
                settled[window] = self._add_up(datatype, window, synced)
            return settled[window]

    def daily(self, datatype: DataType, day: date, synced: int) -> list[Any]:
        if (datatype, day) in self.buckets:
            return self.buckets[datatype, day]
        total = self.total(datatype, day_window(day, civil=True), synced)
        return [] if total is None else [rollup(datatype.id, day, **total)]

    def shelf(self, datatype: DataType, view: View, utc_day: date) -> Shelf:
        key = (datatype, view, utc_day)
        with self.lock:
            if key in self._shelves:
                self._shelves.move_to_end(key)
                return self._shelves[key]
            shelf = self._shelves[key] = self._build(*key)
            self.shelves_built += 1
            self._cached_points += len(shelf) + _SHELF_OVERHEAD
            while self._cached_points > self.cache_points:
                self._evict(next(iter(self._shelves)))
            return shelf

    def _evict(self, key: Any) -> None:
        if key in self._shelves:
            self._cached_points -= len(self._shelves.pop(key)) + _SHELF_OVERHEAD

    def _add_up(self, datatype: DataType, window: Window, synced: int) -> Json | None:
        chosen = list(self.select(datatype, "reconciled", window, synced))
        if not chosen:
            return None
        if all(shelf.numbers for shelf, _ in chosen):
            rates = [
                shelf.numbers[i] for shelf, indexes in chosen if shelf.numbers for i in indexes
            ]
            return spread("beatsPerMinute", rates)
        return roll_up(
            datatype.id, datatype.key, self.points(datatype, "reconciled", window, synced)
        )

    def _build(self, datatype: DataType, view: View, day: date) -> Shelf:
        untouched = datatype in self.generator.types and day not in self._edited.get(datatype, ())
        if datatype.id == "heart-rate" and untouched:
            return self.generator.heart_rate(day, raw=view == "raw")
        # Two sources' versions of one night can end on either side of midnight.
        shifts = (-1, 0, 1) if datatype.kind == "sleep" else (0,)
        records = [
            record
            for shift in shifts
            for record in self.records(datatype, day + timedelta(shift))
            if record.only_in in (None, view)
        ]
        if view == "reconciled":
            records = winners(datatype, records)
        own = day_window(day, civil=False)
        rows = [
            (
                r.at,
                r.offset // SECOND,
                r.ready,
                orjson.dumps(r.point if view == "raw" else as_reconciled(r)),
            )
            for r in sorted(records, key=lambda record: -record.at)
            if own.start <= r.at < own.end
        ]
        return Shelf.of(rows) if rows else EMPTY
