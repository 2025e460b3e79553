"""The history lane: imports unmarked days, newest first. It adds and updates, and never deletes."""

import time
from dataclasses import replace
from datetime import timedelta

from ghsync_core.decode.page import Page
from ghsync_core.decode.rows import TIME
from ghsync_core.decode.traversal import note_records, note_token
from ghsync_core.fetch.pages import times_of
from ghsync_core.lanes.day_lane import DayLane
from ghsync_core.lanes.results import day_results
from ghsync_core.plan.sizing import Sizing
from ghsync_core.plan.window import Window
from ghsync_core.plan.work import State, Work
from ghsync_core.progress import LaneName
from ghsync_core.store import accounts, audit, mirror_rows, work
from ghsync_core.store.audit import DayResult
from ghsync_core.store.database import Connection
from ghsync_core.store.streams import StreamState

NOTE_TIME_SECONDS = 3


class History(DayLane):
    name = LaneName.HISTORY
    sizing_key = "history"
    _timed_until: float | None = None  # None outside this lane's turn

    async def begin_turn(self) -> None:
        await super().begin_turn()
        self._timed_until = time.monotonic()
        for state in self.session.states:
            if state.off_reason is None:
                self.report_progress(state)

    async def end_turn(self, *, idle: bool) -> None:
        if self.counts.commits:
            await self._note_time()
        self._timed_until = None

    async def _note_time(self) -> None:
        """Adds to the backfill's active time, and notes its end once no day is left."""
        session, calendar = self.session, self.session.env.calendar()
        if session.account.history_ended_at or self._timed_until is None:
            return
        seconds = time.monotonic() - self._timed_until
        self._timed_until += seconds
        left = any(self.has_work(each, calendar) for each in session.states if not each.off_reason)
        began, ended = calendar.now - timedelta(seconds=seconds), None if left else calendar.now
        await session.commit(
            self.counts,
            lambda tx: accounts.note_history(tx, session.account.id, began, seconds, ended),
        )

    async def advance(self, state: StreamState, window: Window) -> int:
        if self._timed_until and time.monotonic() > self._timed_until + NOTE_TIME_SECONDS:
            await self._note_time()  # so that a kill loses little of the figure
        if window.day_count > 1 or state.stream.timing.open_ended:
            return await self._import_whole(state, window)
        day = self.work_on(state, window.first_day)
        if day.unread.seconds:
            day = await self._import_page(state, day)
        if not day.unread.seconds:
            await self._finalize(state, window, day)
        return day.records + day.window_records

    async def _import_whole(self, state: StreamState, window: Window) -> int:
        """Several days: their records and each day's own mark commit together."""
        account_id, stream, clock = self.session.account.id, state.stream, self.session.env.clock
        began = clock.now()
        rows = await self.pages(state).whole(window)
        self.sizing(state).learn(window, times_of(rows))

        def write(tx: Connection) -> int:
            changes = mirror_rows.upsert(tx, account_id, stream, rows)
            work.close(tx, account_id, stream, window.days)
            results = day_results(window.days, rows, changes)
            audit.mark(tx, account_id, stream, results, began, clock.now())
            return changes.total()

        await self.commit(state, window, write)
        self.counts.fetched_records += len(rows)
        self.finished(state, window.days, marked=window.days)
        return len(rows)

    async def _import_page(self, state: StreamState, day: Work) -> Work:
        """One page of one day: its records and the next checkpoint commit together."""
        account_id, stream, sizing = self.session.account.id, state.stream, self.sizing(state)
        began = day.started_at or self.session.env.clock.now()
        if day.window_start is None:
            window = sizing.piece(day.unread)
        else:
            window = Window(day.window_start, day.unread.end)
        page = await self.pages(state).page(window, day.page_token)
        after, fetched = _after_page(state, replace(day, started_at=began), window, page)
        _learn(sizing, day, window, page)

        def write(tx: Connection) -> int:
            changes = mirror_rows.upsert(tx, account_id, stream, page.rows).total()
            work.save(tx, account_id, stream, [replace(after, changes=day.changes + changes)])
            return changes

        changes = await self.commit(state, window, write)
        self.counts.fetched_records += fetched
        after = self.queues[stream.name].work[day.day] = replace(
            after, changes=day.changes + changes
        )
        return after

    async def _finalize(self, state: StreamState, window: Window, day: Work) -> None:
        account_id, stream, now = (
            self.session.account.id,
            state.stream,
            self.session.env.clock.now(),
        )

        def write(tx: Connection) -> int:
            work.close(tx, account_id, stream, window.days)
            result = DayResult(day.day, day.records, day.changes)
            audit.mark(tx, account_id, stream, [result], day.started_at, now)
            return 0

        await self.commit(state, window, write)
        self.finished(state, window.days, marked=window.days)


def _after_page(state: StreamState, day: Work, window: Window, page: Page) -> tuple[Work, int]:
    """The checkpoint that follows the page, and how many records the page adds."""
    fetched, records_seen = len(page.rows), b""
    if day.page_token or page.next_token:
        records_seen, repeated = note_records(state.stream, day.records_seen, page.rows)
        if day.seam is not None:  # that second came whole with the page before
            start, end = map(state.stream.timing.axis.bound, (day.seam, day.seam + 1))
            repeated |= {key for key, row in page.rows.items() if start <= row[TIME] < end}
        fetched -= len(repeated)
    day = replace(
        day, state=State.ACTIVE, max_days=1, reason=None, retry_at=None, failing_since=None
    )
    if page.next_token is None:
        records = day.records + day.window_records + fetched
        return replace(day.restarted(), cursor=window.start, records=records, attempts=0), fetched
    after = replace(
        day,
        cursor=window.end,
        window_start=window.start,
        page_token=page.next_token,
        tokens_seen=note_token(day.tokens_seen, page.next_token),
        records_seen=records_seen,
        seam=day.seam if page.seam is None else page.seam,
        window_records=day.window_records + fetched,
    )
    return after, fetched


def _learn(sizing: Sizing, day: Work, window: Window, page: Page) -> None:
    """A page of a longer walk tells only of the stretch between its neighbours' seams."""
    start = window.start if page.next_token is None else page.seam
    end = window.end if day.page_token is None else day.seam
    if start is not None and end is not None and start < end:
        sizing.learn(Window(start, end), times_of(page.rows))
