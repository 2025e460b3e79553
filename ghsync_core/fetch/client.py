"""Sends a request through the limiter, with a token, and retries it in this one place."""

import asyncio
import logging
import time
from collections.abc import Callable
from typing import TypeVar

import httpx

from ghsync_core.clock import Budget
from ghsync_core.environment import Environment
from ghsync_core.errors import CodedError, Failure, Kind, OutOfTime, SignInNeeded
from ghsync_core.fetch.http import Reply, exchange
from ghsync_core.fetch.limiter import Limiter
from ghsync_core.fetch.oauth import TokenThrottled
from ghsync_core.fetch.refusals import Refusal
from ghsync_core.fetch.requests import Request
from ghsync_core.fetch.retry_after import allowance, asked_wait
from ghsync_core.fetch.tokens import RefreshUnknown, Tokens
from ghsync_core.plan.backoff import backoff
from ghsync_core.progress import Counts

log = logging.getLogger(__name__)

T = TypeVar("T")

TRIES = 3
GRACE_SECONDS = 2.0  # for a reply that is on its way when the budget ends
SLOW_SECONDS = 5.0  # a request that the budget cuts off sooner says nothing about its window


class Google:
    def __init__(
        self,
        env: Environment,
        client: httpx.AsyncClient,
        limiter: Limiter,
        tokens: Tokens,
        budget: Budget,
    ) -> None:
        self._env, self._client, self._tokens, self._budget = env, client, tokens, budget
        self.limiter = limiter
        self.queued = 0  # requests that wait for a slot
        self.admitted = asyncio.Event()
        self._door = asyncio.Lock()
        self._proven_token: str | None = None
        self._stop: Exception | None = None

    async def call(self, request: Request, parse: Callable[[bytes], T], counts: Counts) -> T:
        """A 429 uses none of the tries: only the budget ends a storm."""
        failures = 0
        while True:
            try:
                reply, ticket = await self._authorized(request, counts)
                parsed = parse(reply.body())
            except Failure as failure:
                # Its traceback and its cause hold the whole body, for each request in flight.
                failure.__traceback__ = failure.__context__ = None
                failures += 1
                log.debug("try %d of %d failed: %s", failures, TRIES, failure)
                wait = backoff(failures, self._env.rng, first=0.3, longest=5)
                again = self._env.clock.now() + wait
                if (
                    failure.kind is not Kind.PASSING
                    or failures == TRIES
                    or not self._budget.fits(again)
                ):
                    raise
                await self._env.clock.sleep_until(again)
            else:
                await self.limiter.succeeded(
                    ticket, allowance(reply.headers, self._env.clock.now())
                )
                return parsed

    async def _authorized(self, request: Request, counts: Counts) -> tuple[Reply, int]:
        renewals = 0
        while True:
            token, ticket = await self._admit()
            counts.requests += 1
            reply = await self._send(request, token)
            if reply.status == 200:
                self._proven_token = token
                return reply, ticket
            refusal = Refusal.read(reply)
            wait = asked_wait(reply.headers, refusal.retry_delay, self._env.clock.now())
            if reply.status == 429:
                await self.limiter.throttled(ticket, wait)
                continue
            error = refusal.error(account_wide=request.account_wide)
            if wait and reply.status >= 500:
                await self.limiter.asked_to_wait(wait, str(error))
            # A token that has worked and is now refused has merely expired.
            expired = reply.status == 401 and token == self._proven_token and renewals < TRIES
            if not (_may_be_the_token(error) and (renewals == 0 or expired)):
                raise error
            renewals += 1
            self._tokens.reject(token)

    async def _admit(self) -> tuple[str, int]:
        self.queued += 1
        try:
            async with self._door:
                while True:
                    if self._stop:  # so that those behind do not repeat a refused refresh
                        raise self._stop
                    await self.limiter.wait()
                    if token := self._tokens.usable():
                        return token, await self.limiter.take_slot()
                    await self._renew()
        finally:
            self.queued -= 1
            self.admitted.set()

    async def _renew(self) -> None:
        try:
            await self._tokens.renew()
        except TokenThrottled as throttled:
            await self.limiter.throttled(self.limiter.next_ticket, throttled.seconds)
        except RefreshUnknown as unknown:
            await self.limiter.outage(str(unknown))
        except CodedError as error:
            if not isinstance(error, Failure):
                self._stop = error
            raise

    async def _send(self, request: Request, token: str) -> Reply:
        settings, started = self._env.settings, time.monotonic()
        seconds = min(settings.request_timeout, max(self._budget.seconds_left(), 0) + GRACE_SECONDS)
        try:
            reply = await send(self._client, settings.api_url, request, token, seconds)
        except Failure as failure:
            if failure.code == "TIMEOUT" and seconds < min(settings.request_timeout, SLOW_SECONDS):
                raise OutOfTime("the time is up") from None
            raise
        elapsed = time.monotonic() - started
        log.debug("HTTP %d, %d bytes in %.3f s", reply.status, len(reply.raw), elapsed)
        return reply


async def send(
    client: httpx.AsyncClient, api_url: str, request: Request, token: str, seconds: float
) -> Reply:
    return await exchange(
        client,
        "GET" if request.body is None else "POST",
        f"{api_url}/v4/users/me/{request.path}",
        seconds,
        params=request.params,
        json=request.body,
        headers={"Authorization": f"Bearer {token}"},
    )


def _may_be_the_token(error: CodedError) -> bool:
    """Google has been seen to answer 403 for a token that had just expired."""
    if isinstance(error, Failure):
        return error.kind is Kind.NOT_GRANTED
    return isinstance(error, SignInNeeded)
