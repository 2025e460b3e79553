"""How boldly a lane goes on into a stream's untouched days.

A dense stream takes several requests for each day that it opens, even an empty one. So after an
empty answer one long window looks for the next data, while the days already opened go on.
"""

from dataclasses import dataclass
from datetime import date

from ghsync_core.catalogue.timing import DAY, position
from ghsync_core.plan.sizing import Sizing
from ghsync_core.plan.window import Window

STRIDE_GROWTH = 4


@dataclass
class Frontier:
    in_flight: int = 0  # windows on untouched days
    width: int = 2  # the most of them
    stride: int = 1  # the fewest days in the next one
    fitting: Window | None = None  # days that an abandoned window showed to fit one page
    days_beyond: int = 1  # the size that it suggested for the window after those

    @property
    def has_room(self) -> bool:
        return self.in_flight < self.width

    def days(self, end: date, sizing: Sizing) -> int:
        """How many days the window that ends at `end` may hold."""
        if self.fitting and position(end) == self.fitting.start:
            days = self.days_beyond
        elif self.fitting and position(end) == self.fitting.end:
            days = self.fitting.day_count
        else:
            return max(sizing.days, min(self.stride, sizing.max_days))
        return max(1, min(days, sizing.max_days))

    def answered(self, window: Window, records: int, sizing: Sizing) -> None:
        in_gap = not records and window != self.fitting
        self.stride = STRIDE_GROWTH * window.day_count if in_gap else 1
        is_growing = self.days(window.first_day, sizing) >= 2 * window.day_count
        self.width = 1 if is_growing else self.width + 2

    def overflowed(self, window: Window, fitting_days: int, sizing: Sizing) -> None:
        if window == self.fitting:  # else it could shrink by only a day each time
            fitting_days = 0
        self.fitting = Window(window.end - fitting_days * DAY, window.end)
        self.stride, self.days_beyond = 1, sizing.days
        self.width = 2  # both windows are known, so neither waits for the other
