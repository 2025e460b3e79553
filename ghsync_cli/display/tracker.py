"""Notes a sync's progress. It is called for every page, so it only stores; others draw."""

import time
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from ghsync_core.plan.days import count_days
from ghsync_core.progress import Counts, LaneName, Observer, Outcome, SyncReport
from ghsync_core.status import AccountStatus


@dataclass
class AccountProgress:
    """The drawing thread copies each collection before it walks through it."""

    name: str
    days: dict[str, tuple[int, int]]  # for each stream: marked, and wanted
    untouched: dict[str, int]  # marked days that a reload leaves out of both figures
    advanced: set[str] = field(default_factory=set)
    lane: LaneName | None = None
    wait: tuple[str, datetime | None] | None = None
    # By identity: a lane keeps adding to its own object, and gets a new one after a takeover.
    lane_counts: dict[int, tuple[LaneName, Counts]] = field(default_factory=dict)

    @property
    def lanes(self) -> dict[LaneName, Counts]:
        totals: dict[LaneName, Counts] = {}
        for lane, counts in self.lane_counts.copy().values():
            totals[lane] = totals.get(lane, Counts()) + counts
        return totals

    @property
    def all_days(self) -> tuple[int, int]:
        days = self.days.copy().values()
        return sum(marked for marked, _ in days), sum(wanted for _, wanted in days)

    def unfinished_streams(self) -> list[tuple[str, int, int]]:
        """Those that this run has advanced, furthest behind first."""
        started = ((name, *self.days[name]) for name in self.advanced.copy())
        unfinished = (stream for stream in started if stream[1] < stream[2])
        return sorted(unfinished, key=lambda stream: (stream[1], stream[0]))


class Tracker(Observer):
    def __init__(
        self,
        statuses: list[AccountStatus],
        lanes: Collection[LaneName],
        streams: Collection[str] | None,
    ) -> None:
        self._began = time.monotonic()
        self.accounts = {each.account.name: _at_start(each, lanes, streams) for each in statuses}

    @property
    def elapsed(self) -> timedelta:
        return timedelta(seconds=time.monotonic() - self._began)

    def lane_started(self, account: str, lane: LaneName) -> None:
        self.accounts[account].lane = lane

    def stream_advanced(self, account: str, stream: str, marked_days: int, of_days: int) -> None:
        progress = self.accounts[account]
        if stream in progress.untouched:
            marked_days, of_days = (
                marked_days - progress.untouched[stream],
                progress.days[stream][1],
            )
        progress.days[stream] = marked_days, of_days
        progress.advanced.add(stream)

    def committed(self, account: str, lane: LaneName, counts: Counts) -> None:
        self.accounts[account].lane_counts[id(counts)] = lane, counts

    def waiting(self, account: str, reason: str | None, until: datetime | None = None) -> None:
        self.accounts[account].wait = (reason, until) if reason else None

    def interrupted(self) -> list[SyncReport]:
        return [
            SyncReport(name, Outcome.WORK_LEFT, "stopped on request", progress.lanes)
            for name, progress in self.accounts.items()
        ]


def _at_start(
    status: AccountStatus, lanes: Collection[LaneName], streams: Collection[str] | None
) -> AccountProgress:
    progress, history = AccountProgress(status.account.name, {}, {}), status.calendar.history
    for each in status.streams:
        if each.state.off_reason or (streams and each.name not in streams):
            continue
        if LaneName.HISTORY in lanes:
            progress.days[each.name] = each.completed_days, count_days(history)
        elif LaneName.RELOAD in lanes:
            progress.days[each.name] = 0, count_days(each.todo[LaneName.RELOAD] & history)
            progress.untouched[each.name] = each.completed_days
    return progress
