"""Single small requests to Google, described in terms that are safe to publish.

Nothing is stored and nothing is retried. A word from a reply gets into an `Answer` only if it has
the form of a code, a field's name or a rate limit.
"""

import asyncio
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime

import httpx
from pydantic_core import from_json

from ghsync_core.catalogue import Stream
from ghsync_core.catalogue.fields import Field, Shape, text
from ghsync_core.clock import Budget
from ghsync_core.decode.documents import decode_identity
from ghsync_core.decode.page import decode_document, decode_page
from ghsync_core.decode.schema import point_shape, points_key
from ghsync_core.environment import Environment
from ghsync_core.errors import CodedError, Failure, Kind, OutOfTime
from ghsync_core.fetch import requests
from ghsync_core.fetch.client import send
from ghsync_core.fetch.http import Reply, new_client
from ghsync_core.fetch.limiter import Limiter
from ghsync_core.fetch.refusals import Refusal
from ghsync_core.fetch.retry_after import allowance, asked_wait
from ghsync_core.fetch.tokens import RefreshUnknown, StoredTokens
from ghsync_core.plan.window import Window
from ghsync_core.progress import Observer
from ghsync_core.store.accounts import Account

DAYS_ASKED = 7
PAGE_SIZE = 5
LONGEST_WAIT = timedelta(seconds=30)
HIDDEN = "(hidden)"

_CODE = re.compile(r"[A-Z]+(_[A-Z]+)*")
_DETAIL_TYPE = re.compile(r"type\.googleapis\.com/(google\.rpc\.[A-Za-z]{1,40})")
_FIELD_NAME = re.compile(r"[a-z][A-Za-z]{0,30}[0-9]{0,2}[A-Za-z]{0,30}")
_LIMIT_HEADER = re.compile(r"retry-after|[a-z-]{0,20}(rate-?limit|quota)[a-z-]{0,30}")
_LIMIT_VALUE = re.compile(
    r'(("[a-z-]{1,16}"|([a-z]{1,9}=)?[0-9]{1,10}(\.[0-9]{1,9})?s?)([,;] ?|$)){1,12}'
    r"|[A-Z][a-z]{2}, [0-9]{2} [A-Z][a-z]{2} [0-9]{4} [0-9:]{8} GMT"
)


@dataclass(frozen=True)
class Answer:
    status: int | None  # None if no reply came
    seconds: float
    error: CodedError | None = None
    reasons: list[str] = field(default_factory=list)
    detail_types: list[str] = field(default_factory=list)
    limits: dict[str, str] = field(default_factory=dict)
    unknown_fields: list[str] = field(default_factory=list)
    clock_ahead: timedelta | None = None  # of the reply's Date header


@contextmanager
def open_probe(env: Environment, account: Account) -> Iterator["Probe"]:
    with asyncio.Runner() as runner:
        client = new_client(env.settings.api_url, env.transport)
        try:
            yield Probe(env, account, client, runner)
        finally:
            runner.run(client.aclose())


class Probe:
    def __init__(
        self, env: Environment, account: Account, client: httpx.AsyncClient, runner: asyncio.Runner
    ) -> None:
        self._env, self._client, self._runner = env, client, runner
        self._budget = Budget(env.clock, None)
        self._limiter = Limiter(env, account, self._budget, Observer())
        self._tokens = StoredTokens(env, account, client, self._budget, Observer())
        self._token = ""

    def identity(self) -> Answer:
        def read(body: bytes) -> list[str]:
            decode_identity(body)
            return []

        answer = self._runner.run(self._ask(requests.IDENTITY, read))
        if answer.status == 401:  # the stored access token may merely be stale
            self._tokens.reject(self._token)
            answer = self._runner.run(self._ask(requests.IDENTITY, read))
        return answer

    def stream(self, stream: Stream) -> Answer:
        today = self._env.calendar().today
        window = Window.of_days(today - timedelta(days=DAYS_ASKED), today)
        request = requests.page(stream, window)
        if not stream.is_rollup:
            request = replace(request, params={**request.params, "pageSize": str(PAGE_SIZE)})
        shape: Shape = {points_key(stream): point_shape(stream), "nextPageToken": text()}

        def read(body: bytes) -> list[str]:
            decode_page(stream, window, body)
            return sorted(set(_unknown_fields(decode_document(body), shape, "")))

        return self._runner.run(self._ask(request, read))

    async def _ask(self, request: requests.Request, read: Callable[[bytes], list[str]]) -> Answer:
        """`read` validates a body, and gives the names of its unknown fields."""
        settings, ticket = self._env.settings, await self._admit()
        began = time.monotonic()
        try:
            reply = await send(
                self._client, settings.api_url, request, self._token, settings.request_timeout
            )
        except Failure as failure:
            return Answer(None, time.monotonic() - began, failure)
        now = self._env.clock.now()
        answer = Answer(
            reply.status,
            time.monotonic() - began,
            limits=_limits(reply),
            clock_ahead=_clock_ahead(reply, now),
        )
        if reply.status != 200:
            return await self._refused(answer, reply, ticket)
        await self._limiter.succeeded(ticket, allowance(reply.headers, now))
        try:
            return replace(answer, unknown_fields=read(reply.body()))
        except Failure as failure:
            return replace(answer, error=failure)

    async def _admit(self) -> int:
        self._budget.note_progress()
        if (wait := self._limiter.seconds_until_ready()) > LONGEST_WAIT.total_seconds():
            raise OutOfTime(f"requests are paused for {wait:,.0f} s more; check again after that")
        while not (token := self._tokens.usable()):
            await self._limiter.wait()
            try:
                await self._tokens.renew()
            except RefreshUnknown as unknown:
                raise OutOfTime(str(unknown)) from None
        self._token = token
        return await self._limiter.take_slot()

    async def _refused(self, answer: Answer, reply: Reply, ticket: int) -> Answer:
        refusal = Refusal.read(reply)
        error = refusal.error(account_wide=True)
        wait = asked_wait(reply.headers, refusal.retry_delay, self._env.clock.now())
        if reply.status == 429:
            error = Failure(Kind.PASSING, "RATE_LIMITED", "Google answered 429; check again later")
            await self._limiter.throttled(ticket, wait)
        elif wait and reply.status >= 500:
            await self._limiter.asked_to_wait(wait, str(error))
        delay = {"retryDelay": _shown(str(refusal.retry_delay))} if refusal.retry_delay else {}
        return replace(
            answer,
            error=error,
            reasons=[code for code in (refusal.status, *refusal.reasons) if _CODE.fullmatch(code)],
            detail_types=_detail_types(reply),
            limits=answer.limits | delay,
        )


def _limits(reply: Reply) -> dict[str, str]:
    headers = reply.headers.items()
    return {name: _shown(value) for name, value in headers if _LIMIT_HEADER.fullmatch(name)}


def _shown(limit: str) -> str:
    return limit if _LIMIT_VALUE.fullmatch(limit) else HIDDEN


def _clock_ahead(reply: Reply, now: datetime) -> timedelta | None:
    with suppress(ValueError, OverflowError):
        stamp = parsedate_to_datetime(reply.headers.get("date", ""))
        return now - stamp.replace(tzinfo=stamp.tzinfo or UTC)
    return None


def _detail_types(reply: Reply) -> list[str]:
    with suppress(Failure, ValueError, LookupError, TypeError):
        details = from_json(reply.body())["error"]["details"]
        found = (_DETAIL_TYPE.fullmatch(detail["@type"]) for detail in details)
        return [each[1] if each else HIDDEN for each in found]
    return []


def _unknown_fields(value: object, declared: Field | Shape | None, path: str) -> Iterator[str]:
    """It does not look inside an unknown field, whose keys could be data."""
    shape = declared.item if isinstance(declared, Field) else declared
    if isinstance(value, list):
        for item in value:
            yield from _unknown_fields(item, shape, path)
    elif isinstance(value, dict) and shape and not isinstance(shape, Field):
        aliases = {each.alias for each in shape.values() if isinstance(each, Field)}
        for key, member in value.items():
            if key in shape:
                yield from _unknown_fields(member, shape[key], f"{path}{key}.")
            elif key not in aliases:
                yield path + (key if _FIELD_NAME.fullmatch(key) else HIDDEN)
