"""What a sync reports, while it runs and when it ends."""

from dataclasses import astuple, dataclass, field
from datetime import datetime
from enum import IntEnum, StrEnum
from operator import add


class LaneName(StrEnum):
    """In the order in which a cycle runs them."""

    FAST = "fast_pass"
    SETTLE = "settle"
    FULL = "full_pass"
    RELOAD = "reload"
    ROUTES = "routes"
    HISTORY = "history"


RECENT_LANES = (LaneName.FAST, LaneName.SETTLE, LaneName.FULL)
HISTORY_LANES = (LaneName.RELOAD, LaneName.HISTORY)


@dataclass
class Counts:
    """One lane's figures for one run. Records and changes count only once committed."""

    requests: int = 0
    pages: int = 0
    commits: int = 0
    days: int = 0
    fetched_records: int = 0
    stored_changes: int = 0
    failures: int = 0
    active_seconds: float = 0.0
    transaction_seconds: float = 0.0

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(*map(add, astuple(self), astuple(other)))


class Outcome(IntEnum):
    """From best to worst."""

    DONE = 0
    WORK_LEFT = 1
    NEEDS_ATTENTION = 2
    SIGN_IN_NEEDED = 3


@dataclass(frozen=True)
class SyncReport:
    account: str
    outcome: Outcome
    reason: str | None
    lanes: dict[LaneName, Counts] = field(default_factory=dict)


class Observer:
    """Told of progress as it happens. Override what you want to show."""

    def lane_started(self, account: str, lane: LaneName) -> None:
        pass

    def stream_advanced(self, account: str, stream: str, marked_days: int, of_days: int) -> None:
        pass

    def committed(self, account: str, lane: LaneName, counts: Counts) -> None:
        pass

    def waiting(self, account: str, reason: str | None, until: datetime | None = None) -> None:
        """`reason` is None once the wait is over."""
