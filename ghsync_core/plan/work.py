"""The durable record of one unfinished day."""

from dataclasses import dataclass, replace
from datetime import date, datetime
from enum import StrEnum
from random import Random

from ghsync_core.catalogue.timing import DAY, position
from ghsync_core.errors import Failure, Kind
from ghsync_core.plan.backoff import retry_time, should_park
from ghsync_core.plan.window import Window


class State(StrEnum):
    PENDING = "PENDING"
    ACTIVE = "ACTIVE"
    WAITING = "WAITING"
    PARKED = "PARKED"


@dataclass(frozen=True, slots=True)
class Work:
    day: date
    lane: str
    state: str = State.PENDING
    max_days: int = 1  # the widest window that may hold this day
    attempts: int = 0
    reason: str | None = None
    retry_at: datetime | None = None
    failing_since: datetime | None = None
    started_at: datetime | None = None
    # The checkpoint. A day is read backwards: it is stored from `cursor` to its end, and
    # `page_token` continues the window from `window_start` to `cursor`.
    cursor: int | None = None
    window_start: int | None = None
    page_token: str | None = None
    tokens_seen: bytes = b""
    records_seen: bytes = b""
    seam: int | None = None
    window_records: int = 0
    records: int = 0  # in the windows that are finished
    changes: int = 0

    def is_due(self, now: datetime) -> bool:
        return self.state != State.PARKED and (self.retry_at is None or self.retry_at <= now)

    @property
    def unread(self) -> Window:
        start = position(self.day)
        return Window(start, start + DAY if self.cursor is None else self.cursor)

    def restarted(self) -> "Work":
        """Forgets the traversal in progress, but not the finished windows."""
        return replace(
            self,
            window_start=None,
            page_token=None,
            tokens_seen=b"",
            records_seen=b"",
            seam=None,
            window_records=0,
        )

    def failed(self, failure: Failure, now: datetime, rng: Random) -> "Work":
        attempts = self.attempts + 1
        parked = should_park(failure, attempts)
        can_resume = failure.kind in {Kind.PASSING, Kind.OVERSIZED}
        return replace(
            self if can_resume else self.restarted(),
            state=State.PARKED if parked else State.WAITING,
            max_days=1,
            attempts=attempts,
            reason=str(failure),
            retry_at=None if parked else retry_time(attempts, now, rng),
            failing_since=self.failing_since or now,
        )

    def split(self, failure: Failure, window: Window, now: datetime) -> "Work":
        """The day shared a failed window with others, so it uses no attempt."""
        half = (window.day_count + 1) // 2
        if failure.kind is Kind.CONTENT:
            return replace(self, state=State.PENDING, max_days=half, reason=str(failure))
        refused = failure.kind is Kind.REFUSED
        return replace(
            self,
            state=State.PARKED if refused else State.WAITING,
            max_days=window.day_count if refused else half,
            reason=str(failure),
            retry_at=None if refused else now,
            failing_since=self.failing_since or now,
        )
