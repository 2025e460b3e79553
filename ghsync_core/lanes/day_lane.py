"""The lanes that work through a set of days: history, settling and reloads.

They share how days are picked and what a failure does to them, but not how they write.
"""

import logging
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime

from ghsync_core.errors import Failure, Kind, NotOwned
from ghsync_core.fetch.http import NotSent
from ghsync_core.fetch.pages import TooDense
from ghsync_core.lanes.lane import StreamLane
from ghsync_core.lanes.session import Session
from ghsync_core.plan.backoff import PARK_AFTER, retry_time
from ghsync_core.plan.days import Calendar, Days, count_days, each_day
from ghsync_core.plan.frontier import Frontier
from ghsync_core.plan.picking import pick_days
from ghsync_core.plan.spans import Spans
from ghsync_core.plan.window import Window
from ghsync_core.plan.work import State, Work
from ghsync_core.progress import LaneName
from ghsync_core.store import audit, work
from ghsync_core.store.database import Connection
from ghsync_core.store.streams import StreamState

log = logging.getLogger(__name__)

PAUSE_AFTER = 4  # failures in a row
PAUSE_AFTER_INVALID_DAYS = 10


@dataclass
class DayQueue:
    work: dict[date, Work]
    frontier: Frontier = field(default_factory=Frontier)
    in_flight: int = 0
    width: int = 2  # windows in flight; it opens up again after a failure
    failures: int = 0  # since a day was last finished
    advanced: bool = False


class DayLane(StreamLane):
    turn = "history_turn"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        with session.env.database.connection() as connection:
            saved = work.load(connection, session.account.id, self.name)
        self.queues = {
            state.stream.name: DayQueue(saved[state.stream.name]) for state in session.states
        }

    @abstractmethod
    async def advance(self, state: StreamState, window: Window) -> int:
        """Does the window's days, or takes its one day a page further. Gives the records found."""

    def has_work(self, state: StreamState, calendar: Calendar) -> bool:
        return bool(state.days_of(self.name, calendar))

    def pick(self, state: StreamState, calendar: Calendar) -> Window | None:
        queue = self.queues[state.stream.name]
        if self.name is LaneName.HISTORY and state.work_dropped:
            self._forget(state, state.work_dropped)
            state.work_dropped = Spans()
        if state.is_paused(calendar.now) or queue.in_flight >= queue.width:
            return None
        free = state.days_of(self.name, calendar) - self.session.busy[state.stream.name]
        return pick_days(free, queue.work, self.sizing(state), queue.frontier, calendar.now)

    def resumes_at(self) -> datetime | None:
        """A stream that advanced in this run and then paused has met a blip: wait for it."""
        calendar = self.session.env.calendar()
        times = [
            state.paused_until
            for state in self.session.states
            if state.paused_until
            and state.is_paused(calendar.now)
            and self.queues[state.stream.name].advanced
            and self.has_work(state, calendar)
        ]
        return min(times, default=None)

    async def fetch_and_store(self, state: StreamState, window: Window) -> None:
        queue, sizing = self.queues[state.stream.name], self.sizing(state)
        is_untouched = window.first_day not in queue.work
        queue.in_flight += 1
        queue.frontier.in_flight += is_untouched
        try:
            records = await self.advance(state, window)
        except TooDense as dense:
            queue.frontier.overflowed(window, dense.fitting_days, sizing)
            raise
        except NotOwned:
            self._forget(state, window.days)
            raise
        finally:
            queue.in_flight -= 1
            queue.frontier.in_flight -= is_untouched
        if is_untouched:
            queue.frontier.answered(window, records, sizing)
        self.session.succeeded()
        queue.advanced = True
        queue.width = min(queue.width + 2, self.session.env.settings.max_in_flight)
        finished = window.first_day not in queue.work
        if finished and state.paused_until and not state.is_paused(self._now()):
            await self._set_pause(state, None, None, 0)

    def work_on(self, state: StreamState, day: date) -> Work:
        return self.queues[state.stream.name].work.get(day) or Work(day, self.name.value)

    def finished(self, state: StreamState, days: Days, *, marked: Days) -> None:
        self._forget(state, days)
        self.queues[state.stream.name].failures = 0
        state.unmarked -= marked
        self.counts.days += count_days(days)
        if marked:
            self.report_progress(state)

    def report_progress(self, state: StreamState) -> None:
        wanted = self.session.env.calendar().history
        done = count_days(wanted - state.unmarked)
        account = self.session.account.name
        self.session.observer.stream_advanced(account, state.stream.name, done, count_days(wanted))

    def _forget(self, state: StreamState, days: Days) -> None:
        queue = self.queues[state.stream.name]
        queue.work = {day: each for day, each in queue.work.items() if day not in days}

    async def on_failure(self, state: StreamState, window: Window, failure: Failure) -> None:
        queue = self.queues[state.stream.name]
        queue.width = 1
        if failure.kind is Kind.NOT_GRANTED or isinstance(failure, NotSent):  # not the days' fault
            await self.session.failed(self.counts, state, failure)
            return
        if self._ask_for_less(state, window, failure):
            works = [
                replace(self._shrunk(state, day), max_days=window.day_count, reason=str(failure))
                for day in each_day(window.days)
            ]
            await self._record(state, window, works, None)
            await self.session.failed(self.counts, state, failure)
            return

        now, rng = self._now(), self.session.env.rng
        works = [self.work_on(state, day) for day in each_day(window.days)]
        is_news = works[0].attempts == 0  # a day that is known to fail says nothing of the rest
        if len(works) == 1:
            works = [works[0].failed(failure, now, rng)]
            log.warning("%s: %s %s: %s", self.session.account.name, state.stream, window, failure)
        else:
            works = [each.split(failure, window, now) for each in works]
            if failure.kind is Kind.CONTENT:
                await self._record(state, window, works, None)
                self.session.succeeded()
                return
        await self._record(state, window, works, failure)
        if is_news or failure.kind is Kind.REFUSED or self.session.google.limiter.in_outage:
            await self.session.failed(self.counts, state, failure)
        if is_news and state.is_on and not state.is_paused(now):
            await self._pause_if_failing(state, failure)

    def _ask_for_less(self, state: StreamState, window: Window, failure: Failure) -> bool:
        if failure.kind not in {Kind.OVERSIZED, Kind.STALE_TOKEN}:
            return False
        if failure.code == "REPEATED_PAGE_TOKEN" and window.day_count == 1:
            return False
        asked = failure.window or window
        # Starting again would ask for committed pages, and this page is no heavier than those.
        if failure.kind is Kind.OVERSIZED and self.work_on(state, window.first_day).page_token:
            return False
        return self.sizing(state).shrink(asked, failure.max_days)

    def _shrunk(self, state: StreamState, day: date) -> Work:
        return replace(self.work_on(state, day).restarted(), state=State.PENDING, retry_at=None)

    async def _record(
        self, state: StreamState, window: Window, works: Sequence[Work], failure: Failure | None
    ) -> None:
        account_id, stream, now = self.session.account.id, state.stream, self._now()

        def write(tx: Connection) -> int:
            work.save(tx, account_id, stream, works)
            if failure:
                audit.note(tx, account_id, stream, window, "FAILED", str(failure), now)
            return 0

        await self.commit(state, window, write)
        self.queues[stream.name].work.update((each.day, each) for each in works)

    async def _pause_if_failing(self, state: StreamState, failure: Failure) -> None:
        queue, now = self.queues[state.stream.name], self._now()
        queue.failures += 1
        limit = PAUSE_AFTER_INVALID_DAYS if failure.kind is Kind.CONTENT else PAUSE_AFTER
        if queue.failures < limit:
            return
        queue.failures, count = 0, state.pause_count + 1
        for_good = count >= PARK_AFTER and failure.kind in {Kind.CONTENT, Kind.REJECTED, Kind.GONE}
        until = None if for_good else retry_time(count, now, self.session.env.rng)
        log.warning("%s: %s is paused: %s", self.session.account.name, state.stream, failure)
        await self._set_pause(state, until, str(failure), count)

    async def _set_pause(
        self, state: StreamState, until: datetime | None, reason: str | None, count: int
    ) -> None:
        state.paused_until, state.pause_reason, state.pause_count = until, reason, count
        await self.session.save(
            self.counts, state, paused_until=until, pause_reason=reason, pause_count=count
        )

    def _now(self) -> datetime:
        return self.session.env.clock.now()
