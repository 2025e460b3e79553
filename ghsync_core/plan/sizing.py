"""Sizes windows so that each comes back as one well-filled page.

An overflowing page costs two more requests (its seam and the rest), and a thin one wastes most of
its own, so a stream's density is learnt as it is read: by the day, and by the hour.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from ghsync_core.catalogue import Stream
from ghsync_core.catalogue.timing import DAY, Axis, position
from ghsync_core.plan.rhythm import Rhythm
from ghsync_core.plan.window import Window

LIVE_PAGE_CAP = 5000  # where Google's pages stop, whatever is asked for
FILL = 0.9
SHORTEST_WINDOW = 900
EMPTY_DAY_FACTOR = 8
NO_HORIZON = 2**62


def _usual_capacity(stream: Stream) -> int:
    return min(stream.type.page_size, LIVE_PAGE_CAP)


@dataclass
class Sizing:
    stream: Stream
    per_day: float
    rhythm: Rhythm
    capacity: int  # records in a full page
    ceiling: int | None = None  # the longest window, after one was too slow or too large
    probe_after: int = 1  # successes at the ceiling before it is raised
    successes: int = 0
    probing: bool = False
    last_cut_page: int = 0
    uncut_pages: int = 0
    largest_page: float = 0  # it fades, in case Google's pages do get smaller

    @classmethod
    def load(cls, stream: Stream, saved: dict[str, Any] | None = None) -> "Sizing":
        if saved:
            saved = saved | {"rhythm": Rhythm(**saved["rhythm"])}
            return cls(stream, **saved)
        per_day = 1 if stream.is_rollup else stream.type.typical_per_day
        return cls(stream, per_day, Rhythm([per_day / 24] * 24), _usual_capacity(stream))

    def saved(self) -> dict[str, Any]:
        learnt = {key: value for key, value in vars(self).items() if key != "stream"}
        return learnt | {"rhythm": self.rhythm.saved()}

    @property
    def target(self) -> float:
        """The records to aim for. Chance moves a small count by a larger part of itself."""
        return max(min(FILL * self.capacity, self.capacity - math.sqrt(self.capacity)), 1)

    @property
    def days(self) -> int:
        """How many whole days the next window may hold."""
        if self.stream.timing.open_ended:  # a shorter window would only repeat the same walk
            return 100 * 366 if self.ceiling is None else max(1, self.ceiling // DAY)
        return max(1, min(int(self.target / self.per_day), self.max_days))

    @property
    def max_days(self) -> int:
        return min(self.stream.max_days, (self.ceiling or NO_HORIZON) // DAY)

    @property
    def shortest(self) -> int:
        whole_days = self.stream.timing.axis is Axis.DATE or self.stream.timing.open_ended
        return DAY if whole_days else SHORTEST_WINDOW

    def piece(self, unread: Window, *, now: int = NO_HORIZON) -> Window:
        """The newest part of `unread`, which lies within one day. Nothing comes after `now`."""
        if self.shortest == DAY or not self.stream.timing.narrows:
            start = unread.start
        else:
            start = self.rhythm.piece_start(Window(unread.start, min(unread.end, now)), self.target)
        if self.ceiling is not None and self.shortest < DAY:
            start = max(start, unread.end - self.ceiling)
        return Window(start, unread.end)

    def learn(self, window: Window, times: Sequence[date], *, now: int = NO_HORIZON) -> None:
        """`times` are all the records of a window that succeeded."""
        self._raise_ceiling(window)
        window = Window(window.start, min(window.end, now))
        if window.seconds <= 0:
            return
        times = sorted(times)
        self.rhythm.note_gap(Window(window.start, position(times[0]) if times else window.end))
        if not times:
            self.per_day /= EMPTY_DAY_FACTOR ** min(1, window.seconds / DAY)
            self.per_day = max(self.per_day, self.target / (2 * self.stream.max_days))
            return
        if window.day_count == 1 and self.shortest < DAY:
            self.rhythm.learn(window, times, self.stream.timing.axis)
        if window.seconds < DAY:
            self.per_day = self.rhythm.per_day
        else:
            seen = len(times) * DAY / window.seconds
            near = self.per_day / 2 < seen < self.per_day * 2
            self._set_density((seen + 2 * self.per_day) / 3 if near else seen)

    def _set_density(self, per_day: float) -> None:
        self.per_day = per_day
        if self.rhythm.per_day <= self.target:  # else a day's own pieces have told it better
            self.rhythm.scale_to(per_day)

    def learn_page(self, size: int, *, cut: bool) -> None:
        """A page may be short by chance, so it takes two of one size to lower the capacity.

        Two can agree by chance too, and small windows would then only confirm it. So it stays at
        what was served lately, and is tried higher after a while.
        """
        self.largest_page = max(size, 0.99 * self.largest_page)
        self.uncut_pages += 1
        if cut and size:
            if abs(size - self.last_cut_page) <= size // 50:
                self.capacity = max(size, self.capacity // 8)
            self.last_cut_page, self.uncut_pages = size, 0
        elif self.uncut_pages % 16 == 0:
            self.capacity *= 2
        self.capacity = min(
            max(self.capacity, int(self.largest_page)), _usual_capacity(self.stream)
        )

    def learn_too_dense(self, window: Window, per_day: float) -> None:
        """The next window is shorter by a quarter at least, and by half without an estimate."""
        at_least = (4 / 3 if per_day else 2) * self.target / window.day_count
        self._set_density(max(per_day, at_least))

    def shrink(self, window: Window, max_days: int | None = None) -> bool:
        """Lowers the ceiling after a window was too slow or too large. False if it cannot."""
        if window.seconds <= self.shortest:
            return False
        half = window.seconds // 2
        if max_days and max_days < window.day_count:
            half = max_days * DAY
        self.ceiling = max(self.shortest, min(half, self.ceiling or half))
        if self.probing:
            self.probe_after = min(2 * self.probe_after, 64)
        self.probing, self.successes = False, 0
        return True

    def _raise_ceiling(self, window: Window) -> None:
        if self.ceiling is None or window.seconds <= self.ceiling // 2:
            return
        if self.probing:
            self.probe_after, self.probing = 1, False
        self.successes += 1
        if self.successes >= self.probe_after:
            self.ceiling = 2 * self.ceiling if self.ceiling < 366 * DAY else None
            self.probing, self.successes = True, 0
