"""What the recent lane's two passes share. They replace what may still change, and mark nothing."""

import logging
from collections import defaultdict
from dataclasses import dataclass, field

from ghsync_core.catalogue.timing import DAY
from ghsync_core.errors import Failure, Kind
from ghsync_core.fetch.http import NotSent
from ghsync_core.lanes.lane import StreamLane
from ghsync_core.lanes.replacement import fetch_replacement, hold_days, horizon
from ghsync_core.lanes.session import Session
from ghsync_core.plan.days import Calendar
from ghsync_core.plan.spans import Spans
from ghsync_core.plan.window import Window, seconds_of
from ghsync_core.store import streams
from ghsync_core.store.database import Connection
from ghsync_core.store.streams import StreamState

log = logging.getLogger(__name__)

GIVE_UP_AFTER = 3  # failed windows in a row, for one stream in one run


@dataclass
class Position:
    """One stream's place in a pass."""

    unread: Spans[int] = field(default_factory=Spans)
    failed: Spans[int] = field(default_factory=Spans)  # left for a later run
    failures_in_a_row: int = 0
    day_by_day: bool = False
    stride: int = 0  # the shortest next piece of a day, after one that was nearly empty

    @property
    def given_up(self) -> bool:
        return self.failures_in_a_row >= GIVE_UP_AFTER


class Pass(StreamLane):
    turn = "recent_turn"
    sizing_key = "recent"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.positions: dict[StreamState, Position] = defaultdict(Position)

    def save_position(self, tx: Connection, state: StreamState, done: Spans[int]) -> None:
        """For a pass that outlives its run."""

    async def note_failed(self, state: StreamState, spans: Spans[int]) -> None:
        self.positions[state].failed |= spans

    def unread(self, state: StreamState, calendar: Calendar) -> Spans[int]:
        """Without any day that has since fallen below the cutoff."""
        unread = self.positions[state].unread
        return unread and unread & seconds_of(state.days_of(self.name, calendar))

    def has_work(self, state: StreamState, calendar: Calendar) -> bool:
        place = self.positions[state]
        return not place.given_up and bool(self.unread(state, calendar) - place.failed)

    def pick(self, state: StreamState, calendar: Calendar) -> Window | None:
        place, sizing = self.positions[state], self.sizing(state)
        wanted = self.unread(state, calendar) - place.failed
        free = wanted - seconds_of(self.session.busy[state.stream.name])
        # A window of several days waits, so that it is neither cut up nor sized on a stale guess.
        if not free or (free != wanted and sizing.days > 1):
            return None
        start, end = free.last()
        days = 1 if place.day_by_day else sizing.days
        window = Window(max(start, -(-end // DAY) * DAY - days * DAY), end)
        if days > 1:
            return window
        piece = sizing.piece(window, now=horizon(state.stream, calendar))
        stride = min(place.stride, sizing.ceiling or DAY, window.seconds)
        return Window(min(piece.start, end - stride), end)

    async def fetch_and_store(self, state: StreamState, window: Window) -> None:
        session, place = self.session, self.positions[state]
        replacement = await fetch_replacement(session, self.pages(state), window)
        hold = replacement.days_to_hold(state)

        def write(tx: Connection) -> int:
            changes = replacement.apply(tx, session.account.id)
            hold_days(tx, session.account.id, state.stream, hold)
            self.save_position(tx, state, window.span)
            return changes.total()

        await self.commit(state, window, write)
        session.succeeded()
        state.hold(hold)
        place.unread, place.failures_in_a_row = place.unread - window.span, 0
        self.counts.fetched_records += len(replacement.rows)
        # A gap, or a density that was guessed too high, is crossed in growing strides.
        is_thin = len(replacement.rows) <= max(1, self.sizing(state).target / 8)
        past = min(window.end, horizon(state.stream, session.env.calendar())) - window.start
        place.stride = 2 * past if is_thin else 0

    async def on_failure(self, state: StreamState, window: Window, failure: Failure) -> None:
        session, place = self.session, self.positions[state]
        await session.failed(self.counts, state, failure)
        if isinstance(failure, NotSent) or not state.is_on:  # not the window's fault
            return
        if not self._ask_for_less(state, window, failure):
            log.warning("%s: %s %s: %s", session.account.name, state.stream, window, failure)
            # An invalid record says nothing about the other windows.
            place.failures_in_a_row += failure.kind is not Kind.CONTENT
            spans = seconds_of(window.days) if place.given_up else window.span
            await self.note_failed(state, spans)

        def write(tx: Connection) -> int:
            streams.update(tx, session.account.id, state.stream, recent_error=str(failure))
            return 0

        await self.commit(state, window, write)  # with the smaller size and the rotation
        state.recent_error = str(failure)

    def _ask_for_less(self, state: StreamState, window: Window, failure: Failure) -> bool:
        too_much = failure.kind in {Kind.OVERSIZED, Kind.STALE_TOKEN}
        if too_much and self.sizing(state).shrink(failure.window or window, failure.max_days):
            return True
        self.positions[state].day_by_day = True  # so that one bad day holds no other back
        return window.day_count > 1

    async def forget_mended_errors(self) -> None:
        """An error stays while the full pass has one, as it may be about an older day."""
        for state in self.session.states:
            if state.recent_error and not (
                self.positions[state].failed or state.full_pass_attempts
            ):
                state.recent_error = None
                await self.session.save(self.counts, state, recent_error=None)
