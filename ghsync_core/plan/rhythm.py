"""How a stream's records spread over the hours of a day, and where none were found."""

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from statistics import median

from ghsync_core.catalogue.timing import DAY, HOUR, Axis
from ghsync_core.plan.spans import Spans
from ghsync_core.plan.window import Window

NEXT_TO_NONE = 1e-6  # a density that can still be divided by
SILENT_AFTER = 5  # days in a row; fewer hours off the wrist say little about the next day
FAR_OFF = 3  # hours that agree on such a factor speak for the whole day
GAP_STRIDE = 6  # times the records that a gap has been short of so far
REMEMBERED = 32 * DAY  # gaps further than this from the window just read are dropped


@dataclass
class Rhythm:
    hourly: list[float]  # records in each hour of the day, when it has any
    silent_days: list[int] = field(default_factory=lambda: [0] * 24)  # for each hour
    gaps: Spans[int] = field(default_factory=Spans)  # they only steer sizes: all time is asked for

    def saved(self) -> dict[str, object]:
        return {"hourly": list(self.hourly), "silent_days": list(self.silent_days)}

    @property
    def per_day(self) -> float:
        return max(self._expected(Window(0, DAY)), NEXT_TO_NONE)

    def piece_start(self, unread: Window, target: float) -> int:
        """Where the newest piece begins, if `unread` is cut evenly into pieces of `target`."""
        gap = Window(*self.gaps.around(unread.end) or (unread.end, unread.end))
        if gap.start < unread.end:  # its far side has been seen
            unread = Window(unread.start, max(gap.start, unread.start))
        else:
            missed = self._expected(Window(gap.start, min(gap.end, gap.start + DAY)))
            target = max(target, GAP_STRIDE * missed)
        expected = self._expected(unread)
        pieces = math.ceil(expected / target - 0.1)
        if pieces <= 1:
            return unread.start
        wanted = expected / pieces
        for hour, part in reversed(list(_hours(unread))):
            if (held := self._expected_in(hour, part)) >= wanted:
                start = min(part.end - int(part.seconds * wanted / held), unread.end - 60)
                return max(start, unread.start)
            wanted -= held
        return unread.start

    def learn(self, window: Window, times: Sequence[date], axis: Axis) -> None:
        """`times` are the window's records, in order."""
        parts, worn = list(_hours(window)), []
        for hour, part in parts:
            first, end = (bisect_left(times, axis.bound(edge)) for edge in (part.start, part.end))
            if end > first:
                worn.append((hour, part.seconds / HOUR, end - first))
                self.silent_days[hour] = 0
            elif part.seconds > HOUR / 2:
                self.silent_days[hour] += 1
        ratios = [count / (self.hourly[hour] * share) for hour, share, count in worn]
        ratio = median(ratios or [1])
        # A short piece that is too full may be a workout, but one that is thin all over is not.
        is_telling = len(worn) >= 3 or (len(worn) == len(parts) and ratio < 1)
        if is_telling and not 1 / FAR_OFF < ratio < FAR_OFF:
            self.scale_to(ratio * sum(self.hourly))  # another device, or a wrong first guess
        for hour, share, count in worn:
            self.hourly[hour] += 0.3 * (count - self.hourly[hour] * share)

    def note_gap(self, gap: Window) -> None:
        near = Spans.of(gap.start - REMEMBERED, gap.end + REMEMBERED)
        self.gaps = (self.gaps & near) | gap.span

    def scale_to(self, per_day: float) -> None:
        scale = per_day / sum(self.hourly)
        self.hourly = [max(rate * scale, NEXT_TO_NONE) for rate in self.hourly]

    def _expected(self, window: Window) -> float:
        return sum(self._expected_in(hour, part) for hour, part in _hours(window))

    def _expected_in(self, hour: int, part: Window) -> float:
        return self.hourly[hour] * part.seconds / HOUR * (self.silent_days[hour] < SILENT_AFTER)


def _hours(window: Window) -> Iterator[tuple[int, Window]]:
    """The window cut at each full hour, each part with its hour of the day."""
    for hour in range(window.start // HOUR, -(-window.end // HOUR)):
        part = Window(max(window.start, hour * HOUR), min(window.end, (hour + 1) * HOUR))
        if part.seconds > 0:
            yield hour % 24, part
