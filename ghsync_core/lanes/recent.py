"""The recent lane: a fast pass over the last hours, and a full pass over all of its days."""

from datetime import timedelta

from ghsync_core.catalogue import STREAMS
from ghsync_core.catalogue.timing import DAY, HOUR, Axis, position
from ghsync_core.lanes.details import detail_jobs
from ghsync_core.lanes.lane import Job
from ghsync_core.lanes.passes import Pass, Position
from ghsync_core.lanes.session import Session
from ghsync_core.plan.backoff import PARK_AFTER
from ghsync_core.plan.days import Calendar
from ghsync_core.plan.spans import Spans
from ghsync_core.plan.window import seconds_of
from ghsync_core.progress import LaneName
from ghsync_core.store import accounts, streams
from ghsync_core.store.database import Connection
from ghsync_core.store.streams import StreamState


class FastPass(Pass):
    """Starts afresh in each cycle."""

    name = LaneName.FAST

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        calendar = session.env.calendar()
        since = position(calendar.now - timedelta(hours=session.env.settings.fast_hours))
        for state in session.states:
            axis = state.stream.timing.axis
            if axis is Axis.PHYSICAL:
                start = since // HOUR * HOUR
            else:  # a wearer as far west as UTC-12 may still have been on an earlier date
                start = (since - 12 * HOUR) // DAY * DAY
            self.positions[state].unread = seconds_of(calendar.recent(axis)) - Spans.of(0, start)
        self._details = detail_jobs(session, self.counts)
        self._has_ended = False

    def next_job(self) -> Job | None:
        return super().next_job() or (self._details.pop()() if self._details else None)

    async def end_turn(self, *, idle: bool) -> None:
        session, calendar = self.session, self.session.env.calendar()
        unfinished = any(state.is_on and self.has_work(state, calendar) for state in session.states)
        if self._has_ended or not idle or unfinished or self._details:
            return
        self._has_ended = True
        errors = sum(bool(self.positions[state].failed) for state in session.states if state.is_on)
        ended = {"fast_pass_ended_at": calendar.now, "fast_pass_errors": errors}
        await session.commit(
            self.counts, lambda tx: accounts.update(tx, session.account.id, **ended)
        )
        await self.forget_mended_errors()


class FullPass(Pass):
    """Continues across runs. A window that has failed in several of them is stepped over."""

    name = LaneName.FULL

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._is_open = session.account.full_pass_started_at is not None
        self._ended_at = session.account.full_pass_ended_at
        for state in session.states:
            self.positions[state].unread = state.full_pass

    def _is_unfinished(self, calendar: Calendar) -> bool:
        return any(state.is_on and self.unread(state, calendar) for state in self.session.states)

    async def begin_turn(self) -> None:
        calendar = self.session.env.calendar()
        rest = timedelta(hours=self.session.env.settings.full_pass_hours)
        rested = self._ended_at is None or calendar.now >= self._ended_at + rest
        # A stream that was off during the last pass does not wait a day for its first one.
        if not self._is_open and (rested or self._is_unfinished(calendar)):
            await self._open(calendar)
        await super().begin_turn()

    async def _open(self, calendar: Calendar) -> None:
        """Freezes the bounds, so that the pass ends however many cycles it takes."""
        session = self.session

        def write(tx: Connection) -> None:
            accounts.update(tx, session.account.id, full_pass_started_at=calendar.now)
            streams.restart_full_pass(tx, session.account.id, STREAMS.values(), calendar)

        await session.commit(self.counts, write)
        self._is_open = True
        for state in session.states:
            state.full_pass_attempts = 0
            self.positions[state] = Position(seconds_of(calendar.recent(state.stream.timing.axis)))

    def save_position(self, tx: Connection, state: StreamState, done: Spans[int]) -> None:
        streams.change_spans(tx, self.session.account.id, state.stream, "full_pass", "-", done)

    async def note_failed(self, state: StreamState, spans: Spans[int]) -> None:
        place = self.positions[state]
        state.full_pass_attempts += not place.failed  # one attempt a run
        attempts = state.full_pass_attempts
        stepped_over = spans if attempts >= PARK_AFTER else Spans()
        place.failed, place.unread = place.failed | spans, place.unread - stepped_over

        def write(tx: Connection) -> None:
            streams.update(tx, self.session.account.id, state.stream, full_pass_attempts=attempts)
            self.save_position(tx, state, stepped_over)

        await self.session.commit(self.counts, write)

    async def end_turn(self, *, idle: bool) -> None:
        session, calendar = self.session, self.session.env.calendar()
        if not self._is_open or not idle or self._is_unfinished(calendar):
            return
        self._is_open, self._ended_at = False, calendar.now
        for state in session.states:
            if 0 < state.full_pass_attempts < PARK_AFTER:  # it failed, and then came through
                state.full_pass_attempts = 0
                await session.save(self.counts, state, full_pass_attempts=0)
        ended = {
            "full_pass_started_at": None,
            "full_pass_ended_at": calendar.now,
            "full_pass_errors": sum(bool(state.full_pass_attempts) for state in session.states),
        }
        await session.commit(
            self.counts, lambda tx: accounts.update(tx, session.account.id, **ended)
        )
        await self.forget_mended_errors()
