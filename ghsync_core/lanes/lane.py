"""What every lane is to the cycle, and the rotation that the stream lanes share."""

import logging
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Coroutine
from contextlib import suppress
from datetime import datetime
from typing import Any, ClassVar, Literal, TypeAlias

from ghsync_core.errors import Failure, NotOwned
from ghsync_core.fetch.pages import Pages, TooDense
from ghsync_core.lanes.session import Session
from ghsync_core.plan.days import Calendar
from ghsync_core.plan.sizing import Sizing
from ghsync_core.plan.window import Window
from ghsync_core.progress import Counts, LaneName
from ghsync_core.store import audit, streams
from ghsync_core.store.database import Connection
from ghsync_core.store.streams import StreamState

log = logging.getLogger(__name__)

Job: TypeAlias = Coroutine[Any, Any, None]


class Lane(ABC):
    name: ClassVar[LaneName]

    def __init__(self, session: Session) -> None:
        self.session = session
        self.counts = Counts()

    async def begin_turn(self) -> None:  # noqa: B027
        pass

    @abstractmethod
    def next_job(self) -> Job | None:
        """Claims the next piece of work, if any can start now."""

    async def end_turn(self, *, idle: bool) -> None:  # noqa: B027
        """`idle` is true if none of the lane's jobs is still in flight."""

    def resumes_at(self) -> datetime | None:
        """When work that is worth waiting for becomes due."""
        return None


class StreamLane(Lane):
    """Serves the streams in turn, one window at a time."""

    turn: ClassVar[Literal["history_turn", "recent_turn"]]
    sizing_key: ClassVar[str]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._order = deque(sorted(session.states, key=lambda state: getattr(state, self.turn)))
        self._finished: list[StreamState] = []

    @abstractmethod
    def has_work(self, state: StreamState, calendar: Calendar) -> bool: ...

    @abstractmethod
    def pick(self, state: StreamState, calendar: Calendar) -> Window | None: ...

    @abstractmethod
    async def fetch_and_store(self, state: StreamState, window: Window) -> None: ...

    @abstractmethod
    async def on_failure(self, state: StreamState, window: Window, failure: Failure) -> None: ...

    async def begin_turn(self) -> None:
        self._order.extendleft(reversed(self._finished))
        self._finished.clear()

    def next_job(self) -> Job | None:
        calendar = self.session.env.calendar()
        for state in list(self._order):
            if not state.is_on or not self.has_work(state, calendar):
                self._order.remove(state)
                self._finished.append(state)
            elif window := self.pick(state, calendar):
                self._order.remove(state)
                self._order.append(state)
                self.session.busy[state.stream.name] |= window.days  # keeps other jobs off them
                return self._run(state, window)
        return None

    async def _run(self, state: StreamState, window: Window) -> None:
        session = self.session
        try:
            await self.fetch_and_store(state, window)
        except TooDense:
            pass  # the next window is shorter
        except NotOwned as error:
            log.debug("%s: %s", session.account.name, error)
            await session.read_days_again(state)
        except Failure as failure:
            log.info("%s: %s %s failed: %s", session.account.name, state.stream, window, failure)
            self.counts.failures += 1
            with suppress(NotOwned):
                await self.on_failure(state, window, failure)
        else:
            log.debug(
                "%s: %s %s %s committed", session.account.name, self.name, state.stream, window
            )
            session.observer.committed(session.account.name, self.name, self.counts)
        finally:
            session.busy[state.stream.name] -= window.days

    def sizing(self, state: StreamState) -> Sizing:
        return state.sizing(self.sizing_key)

    def pages(self, state: StreamState) -> Pages:
        return Pages(self.session.google, self.counts, state.stream, self.sizing(state))

    async def commit(
        self, state: StreamState, window: Window, write: Callable[[Connection], int]
    ) -> int:
        """Proves that the days are the lane's, writes, and moves the rotation on, all or nothing.

        `write` gives the number of rows that it changed.
        """
        session, stream = self.session, state.stream
        learnt = {self.sizing_key: self.sizing(state).saved()}

        def transaction(tx: Connection) -> int:
            if stream.type.gettable:  # a record that moves is written by other days' windows too
                streams.queue_up(tx, session.account.id, stream)
            calendar = session.env.calendar()
            audit.require_owned(tx, session.account.id, stream, window, self.name, calendar)
            changes = write(tx)
            streams.take_turn(tx, session.account.id, stream, self.turn, learnt)
            return changes

        changes = await session.commit(self.counts, transaction)
        self.counts.stored_changes += changes
        return changes
