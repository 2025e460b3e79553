"""What the lanes of one account share while this process owns it."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar

from ghsync_core.clock import Budget
from ghsync_core.environment import Environment
from ghsync_core.errors import Failure, Kind
from ghsync_core.fetch.client import Google
from ghsync_core.fetch.http import NotSent
from ghsync_core.plan.days import Days
from ghsync_core.plan.spans import Spans
from ghsync_core.progress import Counts, Observer
from ghsync_core.store import streams
from ghsync_core.store.accounts import Account
from ghsync_core.store.database import POOL_SIZE, Connection
from ghsync_core.store.ownership import Owner
from ghsync_core.store.streams import StreamState

R = TypeVar("R")

OUTAGE_AFTER = 3


@dataclass
class Session:
    env: Environment
    account: Account
    owner: Owner
    google: Google
    budget: Budget
    observer: Observer
    states: list[StreamState]
    # The days that each stream has in flight, in any lane.
    busy: dict[str, Days] = field(default_factory=dict)
    _failing: list[str] = field(default_factory=list)  # streams that failed since the last success
    # Some connections stay free, so that the limiter never queues behind page writes.
    _writers: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(POOL_SIZE - 3))

    def __post_init__(self) -> None:
        self.busy = {state.stream.name: Spans() for state in self.states}

    async def commit(self, counts: Counts, write: Callable[[Connection], R]) -> R:
        """Runs one guarded transaction in a thread, where no deadline can interrupt it."""

        def run() -> tuple[R, float]:
            with self.owner.guarded() as tx:
                began, result = time.perf_counter(), write(tx)
            return result, time.perf_counter() - began

        async with self._writers:
            result, seconds = await asyncio.to_thread(run)
        counts.commits += 1
        counts.transaction_seconds += seconds
        return result

    def succeeded(self) -> None:
        self._failing.clear()
        self.budget.note_progress()

    async def failed(self, counts: Counts, state: StreamState, failure: Failure) -> None:
        """Acts on what a failure says about more than its window."""
        name = state.stream.name
        if failure.kind is Kind.NOT_GRANTED:
            state.off_reason = str(failure)
            await self.save(counts, state, off_reason=state.off_reason)
        elif failure.kind is Kind.REFUSED:
            state.paused_until, state.pause_reason = None, str(failure)
            await self.save(counts, state, paused_until=None, pause_reason=state.pause_reason)
        elif isinstance(failure, NotSent):  # no stream is to blame, so one is proof enough
            await self._outage(failure)
        elif failure.kind is Kind.PASSING or failure.code == "TIMEOUT":
            self._failing.append(name)
            streams_on = sum(each.is_on for each in self.states)
            spread = len(set(self._failing)) >= min(OUTAGE_AFTER, streams_on)
            # With one stream, timeouts are as likely to mean that its windows are too large.
            telling = streams_on > 1 or failure.kind is Kind.PASSING
            if spread and telling and len(self._failing) >= OUTAGE_AFTER:
                await self._outage(failure)

    async def _outage(self, failure: Failure) -> None:
        self._failing.clear()
        await self.google.limiter.outage(f"OUTAGE: requests keep failing ({failure})")

    async def save(self, counts: Counts, state: StreamState, **values: object) -> None:
        await self.commit(
            counts, lambda tx: streams.update(tx, self.account.id, state.stream, **values)
        )

    async def read_days_again(self, state: StreamState) -> None:
        (stored,) = await self.env.query(streams.load, self.account.id, [state.stream.name])
        state.unmarked, state.held, state.reload = stored.unmarked, stored.held, stored.reload
