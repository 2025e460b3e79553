"""What the makers of sparse types are given: one date's plan, and a way to write points."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random
from typing import Any

from ghsync_sim import points
from ghsync_sim.datatypes import DataType
from ghsync_sim.life import Life, Plan
from ghsync_sim.times import Json


@dataclass(frozen=True)
class Diary:
    life: Life
    plan: Plan
    datatype: DataType
    rng: Random
    width: int  # minutes between the points of a minute-level type

    def every(self, days: int) -> bool:
        """True on the account's first day, and then once in so many."""
        return (self.plan.day - self.life.since).days % days == 0

    def noisy(self, mean: float, spread: float, digits: int = 1) -> float:
        return round(self.rng.gauss(mean, spread), digits)

    def sample(self, at: int, **values: Any) -> Json:
        return self._named(points.sample(self.datatype.id, self.life.clock(at), **values))

    def interval(self, start: int, end: int, **values: Any) -> Json:
        clock = self.life.clock
        return self._named(points.interval(self.datatype.id, clock(start), clock(end), **values))

    def daily(self, **values: Any) -> Json:
        return points.daily(self.datatype.id, self.plan.day, **values)

    def _named(self, point: Json) -> Json:
        if not self.datatype.named:
            return point
        # The id starts with the date, so that `get` knows which day to generate.
        point_id = f"{self.plan.day.toordinal()}{self.rng.randrange(10**13):013}"
        return {"name": points.point_name(self.datatype, point_id, self.life.user_id), **point}


Maker = Callable[[Diary], Iterator[Json]]
