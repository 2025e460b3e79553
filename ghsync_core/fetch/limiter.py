"""The one gate that all of an account's requests pass, from every lane and process."""

import asyncio
import logging
from collections.abc import Callable
from datetime import UTC, datetime, timedelta

from ghsync_core.clock import Budget
from ghsync_core.environment import Environment
from ghsync_core.fetch.shielding import uninterrupted
from ghsync_core.plan.backoff import backoff, stagger
from ghsync_core.plan.pacing import Pacing
from ghsync_core.progress import Observer
from ghsync_core.store import pacing
from ghsync_core.store.accounts import Account

log = logging.getLogger(__name__)

Change = Callable[[Pacing], Pacing]


class Limiter:
    def __init__(self, env: Environment, account: Account, budget: Budget, observer: Observer):
        self._env, self._account, self._budget, self._observer = env, account, budget, observer
        self._limit = env.settings.requests_per_second
        with env.database.connection() as connection:
            self._version, self._state = pacing.load(connection, account.id)
            self._place = pacing.place_in_line(connection, account.id)
        self._writing = asyncio.Lock()
        # A cooldown counts from the moment that its reply arrives, before it is stored.
        self._hold_until, self._hold_reason = 0.0, ""

    def seconds_until_ready(self) -> float:
        now = self._now()
        return max(self._state.slot(self._limit, now), self._paused_until()) - now

    async def take_slot(self) -> int:
        """Waits for the pace and for any pause, and gives the request's ticket."""
        while True:
            await self.wait()
            async with self._writing:
                if self.seconds_until_ready() > 0:
                    continue
                taken = self._state.after_request(self._limit, self._now())
                if await self._swap(taken, durable=False) and self._paused_until() <= self._now():
                    return taken.requests

    @property
    def next_ticket(self) -> int:
        return self._state.requests + 1

    @property
    def in_outage(self) -> bool:
        """True from an outage's first pause until a request succeeds."""
        return self._state.outages > 0

    async def wait(self) -> None:
        clock = self._env.clock
        while self._paused_until() > self._now():
            until, reason = _moment(self._paused_until()), self._state.reason or self._hold_reason
            self._budget.admit(until, reason)
            self._observer.waiting(self._account.name, reason, until)
            await clock.sleep_until(until)
            self._observer.waiting(self._account.name, None)
        now = self._now()
        slot = _moment(max(self._state.slot(self._limit, now), now))
        self._budget.excuse(slot - _moment(now))
        self._budget.admit(slot)
        await clock.sleep_until(slot)

    async def succeeded(self, ticket: int, allowance: tuple[float, float] | None) -> None:
        def change(state: Pacing) -> Pacing:
            state = state.after_success(ticket, self._limit, self._now())
            return state.allowed(*allowance, self._now()) if allowance else state

        if allowance or self._state.reason:
            await self._change(change)

    async def throttled(self, ticket: int, asked_seconds: float | None) -> None:
        # Even a wait that Google names grows in the end, so that a tiny one makes no busy loop.
        strikes = max(self._state.after_429(ticket).strikes, 1)
        first = 0.1 if asked_seconds else max(1, 1 / self._state.pace(self._limit, self._now()))
        own = backoff(strikes, self._env.rng, first=first, longest=900)
        wait = max(own, timedelta(seconds=asked_seconds or 0))
        reason = "RATE_LIMITED: Google answered 429; ghsync waits, then goes on more slowly"
        await self._cool(wait, reason, lambda state: state.after_429(ticket))

    async def asked_to_wait(self, seconds: float, reason: str) -> None:
        await self._cool(timedelta(seconds=seconds), reason, lambda state: state)

    async def _cool(self, wait: timedelta, reason: str, change: Change) -> None:
        now, until = self._now(), self._resume_time(wait)
        self._hold_until, self._hold_reason = max(self._hold_until, until), reason
        log.info("%s: cooling down for %.1f s (%s)", self._account.name, until - now, reason)
        await self._change(lambda state: change(state).cooled(until, reason))

    async def outage(self, reason: str) -> None:
        if self._paused_until() > self._now():
            return
        wait = backoff(self._state.outages + 1, self._env.rng, first=20, longest=900)
        until = self._resume_time(wait)
        log.warning("%s: pausing for %.0f s (%s)", self._account.name, until - self._now(), reason)
        await self._change(lambda state: state.in_outage(until, reason))

    async def stopped(self, reason: str) -> None:
        await self._change(lambda state: state.stopped_by(reason))

    def _resume_time(self, wait: timedelta) -> float:
        return self._now() + stagger(wait, *self._place, self._env.rng).total_seconds()

    async def _change(self, change: Change) -> None:
        async def until_swapped() -> None:
            async with self._writing:
                while not await self._swap(change(self._state), durable=True):
                    pass

        await uninterrupted(until_swapped())  # a cooldown must outlast a run that is ending

    async def _swap(self, new: Pacing, *, durable: bool) -> bool:
        if await self._env.query(pacing.swap, self._account.id, self._version, new, durable):
            self._version, self._state = self._version + 1, new
            return True
        self._version, self._state = await self._env.query(pacing.load, self._account.id)
        return False

    def _paused_until(self) -> float:
        return max(self._state.paused_until, self._hold_until)

    def _now(self) -> float:
        return self._env.clock.now().timestamp()


def _moment(seconds: float) -> datetime:
    # Rounded up, or a wait could end a fraction of a microsecond early and repeat for ever.
    return datetime.fromtimestamp(min(seconds, 2**37), UTC) + timedelta(microseconds=1)
