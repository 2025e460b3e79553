"""Tells a run's page what is going on, since a lane can take a quarter of an hour."""

import time
from datetime import UTC, datetime

import dagster as dg

from ghsync_core.progress import Counts, LaneName, Observer
from ghsync_core.schedule import clock_time

QUIET_SECONDS = 60
LONG_WAIT_SECONDS = 10


class Narrator(Observer):
    """Says at most one thing a minute, so that a long import leaves a short log."""

    def __init__(self, instance: dg.DagsterInstance, run: dg.DagsterRun) -> None:
        self._instance, self._run = instance, run
        self._quiet_until = time.monotonic() + LONG_WAIT_SECONDS

    def committed(self, account: str, lane: LaneName, counts: Counts) -> None:
        self._say(
            f"{lane}: {counts.days:,} stream-days and {counts.fetched_records:,} records so far, "
            f"in {counts.requests:,} requests."
        )

    def waiting(self, account: str, reason: str | None, until: datetime | None = None) -> None:
        now = datetime.now(UTC)
        if reason and until is None:
            self._say(f"Waiting: {reason}.")
        elif reason and until and (until - now).total_seconds() > LONG_WAIT_SECONDS:
            self._say(f"Waiting until {clock_time(until, now)}: {reason}.")

    def _say(self, message: str) -> None:
        if time.monotonic() >= self._quiet_until:
            self._quiet_until = time.monotonic() + QUIET_SECONDS
            # Not a log line, which the level that keeps the log file short would drop.
            self._instance.report_engine_event(message, self._run)
