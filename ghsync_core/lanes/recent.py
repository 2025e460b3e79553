"""The recent lane's passes. They replace what Google may still change, and write no marks."""

import logging
from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import timedelta

from ghsync_core.catalogue.timing import DAY, Axis, position
from ghsync_core.errors import Failure, Kind
from ghsync_core.lanes.details import detail_jobs
from ghsync_core.lanes.lane import Job, StreamLane
from ghsync_core.lanes.replacement import fetch_replacement
from ghsync_core.lanes.session import Session
from ghsync_core.plan.backoff import PARK_AFTER
from ghsync_core.plan.days import Calendar
from ghsync_core.plan.sizing import HOUR
from ghsync_core.plan.spans import Spans
from ghsync_core.plan.window import Window, seconds_of
from ghsync_core.progress import LaneName
from ghsync_core.store import accounts, streams
from ghsync_core.store.database import Connection
from ghsync_core.store.streams import StreamState

log = logging.getLogger(__name__)

GIVE_UP_AFTER = 3  # failed windows in a row, for one stream in one run


@dataclass
class Position:
    """One stream's place in a pass."""

    unread: Spans[int] = field(default_factory=Spans)
    failed: Spans[int] = field(default_factory=Spans)  # left for a later cycle
    failures: int = 0
    day_by_day: bool = False


class Pass(StreamLane):
    turn = "recent_turn"
    sizing_key = "recent"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.positions = {state.stream.name: Position() for state in session.states}
        self.is_open = False

    @abstractmethod
    def save_position(self, tx: Connection, state: StreamState, done: Spans[int]) -> None: ...

    def unread(self, state: StreamState, calendar: Calendar) -> Spans[int]:
        unread = self.positions[state.stream.name].unread
        return unread and unread & seconds_of(state.days_of(self.name, calendar))

    def has_work(self, state: StreamState, calendar: Calendar) -> bool:
        return bool(self.unread(state, calendar) - self.positions[state.stream.name].failed)

    def pick(self, state: StreamState, calendar: Calendar) -> Window | None:
        place, sizing = self.positions[state.stream.name], self.sizing(state)
        free = self.unread(state, calendar) - place.failed
        free -= seconds_of(self.session.busy[state.stream.name])
        if not free or (self.session.busy[state.stream.name] and sizing.days > 1):
            return None
        start, end = free.last()
        days = 1 if place.day_by_day else sizing.days
        window = Window(max(start, -(-end // DAY) * DAY - days * DAY), end)
        return sizing.piece(window, now=_horizon(state, calendar)) if days == 1 else window

    async def fetch_and_store(self, state: StreamState, window: Window) -> None:
        session, place = self.session, self.positions[state.stream.name]
        now = _horizon(state, session.env.calendar())
        replacement = await fetch_replacement(session, self.pages(state), window, now=now)
        hold = (replacement.days_written() & state.unmarked) - state.held

        def write(tx: Connection) -> int:
            changes = replacement.apply(tx, session.account.id, hold)
            replacement.hold(tx, session.account.id, hold)
            self.save_position(tx, state, window.span)
            return changes.total()

        await self.commit(state, window, write)
        session.succeeded()
        state.held |= hold
        place.unread, place.failures = place.unread - window.span, 0
        self.counts.fetched_records += len(replacement.rows)

    async def on_failure(self, state: StreamState, window: Window, failure: Failure) -> None:
        place, sizing = self.positions[state.stream.name], self.sizing(state)
        too_much = failure.kind in {Kind.OVERSIZED, Kind.STALE_TOKEN}
        if too_much and sizing.shrink(failure.window or window, failure.max_days):
            await self.commit(state, window, lambda tx: 0)  # keeps the smaller size
        elif window.day_count > 1:
            place.day_by_day = True  # so that one bad day does not hold the others back
        else:
            place.failures += 1
            given_up = place.failures >= GIVE_UP_AFTER
            await self.leave(state, place.unread if given_up else window.span)
            log.warning("%s: %s %s: %s", self.session.account.name, state.stream, window, failure)
        state.recent_error = str(failure)
        await self.session.save(self.counts, state, recent_error=state.recent_error)
        await self.session.failed(self.counts, state, failure)

    async def leave(self, state: StreamState, spans: Spans[int]) -> None:
        self.positions[state.stream.name].failed |= spans

    async def clear_errors(self) -> int:
        """Forgets the errors of the streams that were read, and counts the others."""
        failed = [
            state for state in self.session.states if self.positions[state.stream.name].failed
        ]
        for state in self.session.states:
            if state.recent_error and state not in failed and self.may_clear(state):
                state.recent_error = None
                await self.session.save(self.counts, state, recent_error=None)
        return len(failed)

    def may_clear(self, state: StreamState) -> bool:
        return True


class FastPass(Pass):
    name = LaneName.FAST

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        calendar = session.env.calendar()
        since = position(calendar.now - timedelta(hours=session.env.settings.fast_hours))
        for state in session.states:
            axis = state.stream.timing.axis
            # A wearer as far west as UTC-12 may still be on an earlier date.
            start = (
                since // HOUR * HOUR if axis is Axis.PHYSICAL else (since - 12 * HOUR) // DAY * DAY
            )
            later = seconds_of(calendar.recent(axis)) - Spans.of(-(2**62), start)
            self.positions[state.stream.name].unread = later
        self._details: list[Callable[[], Job]] = detail_jobs(session, self.counts)
        self.is_open = True

    def next_job(self) -> Job | None:
        return super().next_job() or (self._details.pop()() if self._details else None)

    def save_position(self, tx: Connection, state: StreamState, done: Spans[int]) -> None:
        """A fast pass starts afresh in each cycle."""

    def may_clear(self, state: StreamState) -> bool:
        """The error may be about an older day, which only the full pass reads."""
        return not state.full_pass_attempts

    async def end_turn(self, seconds: float, *, idle: bool) -> None:
        session, calendar = self.session, self.session.env.calendar()
        unfinished = any(state.is_on and self.has_work(state, calendar) for state in session.states)
        if self.is_open and idle and not unfinished and not self._details:
            self.is_open = False
            ended = {
                "fast_pass_ended_at": calendar.now,
                "fast_pass_errors": await self.clear_errors(),
            }
            await session.commit(
                self.counts, lambda tx: accounts.update(tx, session.account.id, **ended)
            )


class FullPass(Pass):
    name = LaneName.FULL

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.is_open = session.account.full_pass_started_at is not None
        self._ended_at = session.account.full_pass_ended_at
        for state in session.states:
            self.positions[state.stream.name].unread = state.full_pass

    async def begin_turn(self) -> None:
        calendar, settings = self.session.env.calendar(), self.session.env.settings
        rest = timedelta(hours=settings.full_pass_hours)
        if not self.is_open and (self._ended_at is None or calendar.now >= self._ended_at + rest):
            await self._open(calendar)
        await super().begin_turn()

    async def _open(self, calendar: Calendar) -> None:
        """Freezes the bounds, so that the pass ends however many cycles it takes."""
        session = self.session
        for state in session.states:
            state.full_pass, state.full_pass_attempts = (
                seconds_of(state.days_of(self.name, calendar)),
                0,
            )
            self.positions[state.stream.name] = Position(state.full_pass)

        def write(tx: Connection) -> None:
            accounts.update(tx, session.account.id, full_pass_started_at=calendar.now)
            for state in session.states:
                frozen = {"full_pass": state.full_pass, "full_pass_attempts": 0}
                streams.update(tx, session.account.id, state.stream, **frozen)

        await session.commit(self.counts, write)
        self.is_open = True

    def save_position(self, tx: Connection, state: StreamState, done: Spans[int]) -> None:
        streams.change_spans(tx, self.session.account.id, state.stream, "full_pass", "-", done)

    async def leave(self, state: StreamState, spans: Spans[int]) -> None:
        """A window that has failed in several cycles is stepped over."""
        place = self.positions[state.stream.name]
        state.full_pass_attempts += not place.failed
        await super().leave(state, spans)
        step_over = state.full_pass_attempts >= PARK_AFTER

        def write(tx: Connection) -> None:
            attempts = state.full_pass_attempts
            streams.update(tx, self.session.account.id, state.stream, full_pass_attempts=attempts)
            self.save_position(tx, state, spans if step_over else Spans())

        await self.session.commit(self.counts, write)
        if step_over:
            place.unread -= spans

    def may_clear(self, state: StreamState) -> bool:
        return state.full_pass_attempts < PARK_AFTER

    async def end_turn(self, seconds: float, *, idle: bool) -> None:
        session, calendar = self.session, self.session.env.calendar()
        unfinished = any(state.is_on and self.unread(state, calendar) for state in session.states)
        if not self.is_open or not idle or unfinished:
            return
        self.is_open, self._ended_at = False, calendar.now
        await self.clear_errors()
        mended = [
            state for state in session.states if state.full_pass_attempts and self.may_clear(state)
        ]
        errors = sum(not self.may_clear(state) for state in session.states)

        def write(tx: Connection) -> None:
            ended = {"full_pass_ended_at": calendar.now, "full_pass_errors": errors}
            accounts.update(tx, session.account.id, full_pass_started_at=None, **ended)
            for state in mended:
                streams.update(tx, session.account.id, state.stream, full_pass_attempts=0)

        await session.commit(self.counts, write)


def _horizon(state: StreamState, calendar: Calendar) -> int:
    """The position after which no record can lie yet."""
    ahead = 0 if state.stream.timing.axis is Axis.PHYSICAL else 14 * HOUR
    return position(calendar.now) + ahead
