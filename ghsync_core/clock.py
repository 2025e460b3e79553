"""Time, passed in so that tests can move it."""

import asyncio
from datetime import UTC, datetime, timedelta

from ghsync_core.errors import OutOfTime

PATIENCE = timedelta(minutes=5)


class Clock:
    def now(self) -> datetime:
        return datetime.now(UTC)

    async def sleep_until(self, moment: datetime) -> None:
        await asyncio.sleep((moment - self.now()).total_seconds())

    async def poll(self, moment: datetime) -> None:
        """A wait for another process, which needs some real time however the clock is moved."""
        await asyncio.gather(self.sleep_until(moment), asyncio.sleep(0.05))


class Budget:
    """Decides whether something may start. It never interrupts a commit."""

    def __init__(self, clock: Clock, seconds: float | None) -> None:
        self._clock = clock
        self._deadline = None if seconds is None else clock.now() + timedelta(seconds=seconds)
        self._patience_ends = clock.now() + PATIENCE

    def seconds_left(self) -> float:
        if self._deadline is None:
            return float("inf")
        return (self._deadline - self._clock.now()).total_seconds()

    def note_progress(self) -> None:
        self._patience_ends = self._clock.now() + PATIENCE

    def excuse(self, wait: timedelta) -> None:
        """A wait for our own pace is no sign of trouble."""
        self._patience_ends += wait

    def fits(self, moment: datetime) -> bool:
        return moment < min(self._patience_ends, self._deadline or self._patience_ends)

    def admit(self, moment: datetime, reason: str | None = None) -> None:
        if self.fits(moment):
            return
        timed_out = self._deadline is not None and moment >= self._deadline
        raise OutOfTime(reason or ("the time is up" if timed_out else "no progress for 5 minutes"))
