"""Turns a life into the records of one type and one UTC day, on demand."""

from collections.abc import Mapping
from datetime import date
from functools import lru_cache, partial

from ghsync_sim import body, nights, workouts
from ghsync_sim.activity import MINUTE_TYPES, minute_records
from ghsync_sim.datatypes import DataType
from ghsync_sim.diary import Diary
from ghsync_sim.heart import heart_rate_shelf
from ghsync_sim.life import Life, Plan
from ghsync_sim.minutes import MINUTES_A_DAY, live_through
from ghsync_sim.records import Record, locate
from ghsync_sim.shelf import Shelf
from ghsync_sim.times import date_of

_MAKERS = body.MAKERS | nights.MAKERS | workouts.MAKERS


class Generator:
    def __init__(
        self, life: Life, types: set[DataType], heart_rate_from: Mapping[date, int], scale: float
    ) -> None:
        self.life, self.types = life, types
        self.width = round(1 / max(min(scale, 1), 1 / MINUTES_A_DAY))
        self._heart_rate_from = heart_rate_from
        self._minutes = lru_cache(maxsize=2048)(partial(live_through, life))
        # Three UTC days in a row ask for the same local date.
        self._written = lru_cache(maxsize=128)(self._write)

    def heart_rate(self, utc_day: date, *, raw: bool) -> Shelf:
        per_day = self._heart_rate_from[max(day for day in self._heart_rate_from if day <= utc_day)]
        rng = self.life.random("heart", utc_day)
        return heart_rate_shelf(self._minutes(utc_day), per_day, rng, raw=raw)

    def records(self, datatype: DataType, utc_day: date) -> list[Record]:
        if datatype not in self.types or not (plans := self.life.plans_around(utc_day)):
            return []
        if datatype.id == "heart-rate":
            shelf = self.heart_rate(utc_day, raw=True)
            return [locate(datatype, point) for point in shelf.points(range(len(shelf)))]
        if datatype.id in MINUTE_TYPES:
            return minute_records(self.life, datatype, self._minutes(utc_day), self.width)
        written = (record for plan in plans for record in self._written(datatype, plan))
        return [record for record in written if date_of(record.at) == utc_day]

    def _write(self, datatype: DataType, plan: Plan) -> list[Record]:
        diary = Diary(
            self.life, plan, datatype, self.life.random(datatype.id, plan.day), self.width
        )
        records = [locate(datatype, point) for point in _MAKERS[datatype.id](diary)]
        if datatype.kind == "daily":
            return [record._replace(ready=plan.wake) for record in records]
        return records
