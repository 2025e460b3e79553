"""The bounds of one query."""

from dataclasses import dataclass
from datetime import date

from ghsync_core.catalogue.timing import DAY, day_at, position
from ghsync_core.plan.days import Days
from ghsync_core.plan.spans import Spans


@dataclass(frozen=True, slots=True)
class Window:
    """`[start, end)`, in whole seconds on the stream's own axis."""

    start: int
    end: int

    @classmethod
    def of_days(cls, first: date, end: date) -> "Window":
        return cls(position(first), position(end))

    @classmethod
    def of_second(cls, moment: date) -> "Window":
        return cls(position(moment), position(moment) + 1)

    @property
    def seconds(self) -> int:
        return self.end - self.start

    @property
    def first_day(self) -> date:
        return day_at(self.start)

    @property
    def end_day(self) -> date:
        """The day after the last one that the window touches."""
        return day_at(self.end + DAY - 1)

    @property
    def days(self) -> Days:
        return Spans.of(self.first_day, self.end_day)

    @property
    def day_count(self) -> int:
        return (self.end_day - self.first_day).days

    @property
    def span(self) -> Spans[int]:
        return Spans.of(self.start, self.end)

    def __str__(self) -> str:
        last = day_at(self.end - 1)
        return str(last) if self.day_count == 1 else f"{self.first_day} to {last}"


def seconds_of(days: Days) -> Spans[int]:
    return Spans((position(first), position(end)) for first, end in days)
