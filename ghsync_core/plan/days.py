"""Runs of days, and which lane each day belongs to."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from typing import TypeAlias

from ghsync_core.catalogue.timing import Axis
from ghsync_core.plan.spans import Spans

Days: TypeAlias = Spans[date]
ONE_DAY = timedelta(days=1)


def days_of(days: Iterable[date]) -> Days:
    return Spans((day, day + ONE_DAY) for day in days)


def each_day(days: Days) -> Iterator[date]:
    for first, end in days:
        yield from (first + n * ONE_DAY for n in range((end - first).days))


def count_days(days: Days) -> int:
    return sum((end - first).days for first, end in days)


@dataclass(frozen=True)
class Calendar:
    """The floor and the cutoff as they stand at one instant."""

    now: datetime
    floor: date
    recent_days: int

    @property
    def today(self) -> date:
        return self.now.astimezone(UTC).date()

    @property
    def cutoff(self) -> date:
        return self.today - timedelta(days=self.recent_days)

    @property
    def wanted(self) -> Days:
        return Spans.of(self.floor, self.today + ONE_DAY)

    @property
    def history(self) -> Days:
        """The cutoff is at least two days back, so each of these is over for every wearer."""
        return Spans.of(self.floor, self.cutoff)

    @property
    def outside_history(self) -> Days:
        return Spans([(date.min, self.floor), (self.cutoff, date.max)])

    def recent(self, axis: Axis) -> Days:
        """A wearer as far east as UTC+14 may be on tomorrow's date already."""
        ahead = timedelta(hours=0 if axis is Axis.PHYSICAL else 14)
        last = (self.now.astimezone(UTC) + ahead).date()
        return Spans.of(max(self.floor, self.cutoff), last + ONE_DAY)
