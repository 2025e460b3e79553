"""Things that go wrong between a client and Google. Give one to `Simulator.inject`."""

import math
import threading
from collections import Counter, deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, timedelta
from email.utils import format_datetime
from functools import cache
from random import Random
from typing import Literal

import orjson

from ghsync_sim.messages import Reply, Request, detail, error_body, html_reply, json_reply
from ghsync_sim.shelf import Block, gzip_of
from ghsync_sim.wire import Listener, Wire, head

_JSON = {"Content-Type": "application/json"}


@dataclass(frozen=True)
class Scene:
    """What a fault has to work with."""

    request: Request
    answer: Callable[[], Reply]  # does what the server would have done, side effects included
    healed: threading.Event
    listener: Listener


class Fault:
    @property
    def name(self) -> str:
        return type(self).__name__

    def choose(self, request: Request) -> "Fault | None":
        """The fault that strikes this request, or None to let it pass."""
        return self

    def allowance(self, request: Request) -> dict[str, str]:
        """Headers to add to the reply, whether or not the fault struck."""
        return {}

    def respond(self, scene: Scene) -> Reply:
        raise NotImplementedError


@dataclass
class Canned(Fault):
    """Any reply. A body that is not bytes or text is sent as JSON."""

    status: int = 200
    body: object = b""
    headers: Mapping[str, str] = field(default_factory=dict)

    def respond(self, scene: Scene) -> Reply:
        body = self.body.encode() if isinstance(self.body, str) else self.body
        return Reply(
            self.status, body if isinstance(body, bytes) else orjson.dumps(body), self.headers
        )


@dataclass
class Error(Fault):
    """An error in Google's envelope, such as `Error(503)` or `Error(403, "SERVICE_DISABLED")`."""

    status: int = 500
    reason: str | None = None
    retry_after: int | None = None

    def respond(self, scene: Scene) -> Reply:
        headers = {} if self.retry_after is None else {"Retry-After": str(self.retry_after)}
        body = error_body(self.status, "The request failed.", self.reason)
        return Canned(self.status, body, headers).respond(scene)


@dataclass
class RateLimited(Fault):
    """A 429 that asks for a wait of `seconds`, in one of several forms."""

    seconds: float = 30
    form: Literal["seconds", "date", "retry_info", "none", "garbled"] = "seconds"

    def respond(self, scene: Scene) -> Reply:
        until = scene.request.at + timedelta(seconds=self.seconds, microseconds=999_999)
        header = {
            "seconds": str(math.ceil(self.seconds)),
            "date": format_datetime(until.astimezone(UTC), usegmt=True),
            "garbled": "in a little while",
        }.get(self.form)
        details = [detail("RetryInfo", retryDelay=f"{self.seconds}s")] * (self.form == "retry_info")
        body = error_body(429, "Too many requests.", "RATE_LIMIT_EXCEEDED", *details)
        return Canned(429, body, {"Retry-After": header} if header else {}).respond(scene)


class Reset(Fault):
    """The connection is reset before any reply."""

    def respond(self, scene: Scene) -> Reply:
        return Reply(None, transfer=Wire.reset)


@dataclass
class Refuse(Fault):
    """The server stops listening, for so many real seconds or else until `heal`."""

    seconds: float | None = None

    def respond(self, scene: Scene) -> Reply:
        def reopen() -> None:
            if not scene.healed.wait(self.seconds):
                scene.listener.open()

        def transfer(wire: Wire) -> None:
            scene.listener.pause()
            if scene.healed.is_set():
                scene.listener.open()
            elif self.seconds is not None:
                reopen()

        return Reply(None, transfer=transfer)


@dataclass
class CutBody(Fault):
    """The body ends early. With `honest_length`, only the JSON shows it."""

    honest_length: bool = False
    share: float = 0.5

    def respond(self, scene: Scene) -> Reply:
        reply = scene.answer()
        text = reply.text()
        part = text[: int(len(text) * self.share)]
        if self.honest_length:
            return Reply(reply.status, part)
        sent = head(reply.status or 200, {**_JSON, "Content-Length": len(text)}) + part
        return Reply(reply.status, transfer=lambda wire: wire.write(sent))


class BadChunk(Fault):
    """One good chunk, then a chunk size that is not a number."""

    def respond(self, scene: Scene) -> Reply:
        text = scene.answer().text()
        part = text[: len(text) // 2 + 1]
        chunks = b"%x\r\n%s\r\nnonsense\r\n" % (len(part), part)
        sent = head(200, {**_JSON, "Transfer-Encoding": "chunked"}) + chunks
        return Reply(transfer=lambda wire: wire.write(sent))


class EmptyBody(Fault):
    def respond(self, scene: Scene) -> Reply:
        return Reply()


@dataclass
class RandomBytes(Fault):
    size: int = 2048
    seed: int = 0

    def respond(self, scene: Scene) -> Reply:
        return Reply(body=Random(self.seed).randbytes(self.size))


@dataclass
class Html(Fault):
    """What a captive portal or a proxy sends."""

    status: int = 200

    def respond(self, scene: Scene) -> Reply:
        return html_reply(
            "<!DOCTYPE html><title>Wi-Fi</title><p>Sign in to go on.</p>", self.status
        )


class ErrorIn200(Fault):
    def respond(self, scene: Scene) -> Reply:
        return json_reply(error_body(500, "Something failed on the server."))


@cache
def _bomb(megabytes: int) -> bytes:
    return gzip_of([Block.of(b"{"), *[Block.of(b" " * 2**20)] * megabytes, Block.of(b"}")])


@dataclass
class GzipBomb(Fault):
    """A small body that unpacks to an empty page padded with this much white space."""

    megabytes: int = 512

    def respond(self, scene: Scene) -> Reply:
        return Reply(body=_bomb(self.megabytes), headers={"Content-Encoding": "gzip"})


@dataclass
class Delay(Fault):
    """The right reply, after so many real seconds or at `heal`. None waits for `heal` alone."""

    seconds: float | None = None

    def respond(self, scene: Scene) -> Reply:
        scene.healed.wait(self.seconds)
        return scene.answer()


@dataclass
class Drip(Fault):
    """A byte every `interval` real seconds, until `heal` or shutdown cuts the connection."""

    part: Literal["body", "headers"] = "body"
    interval: float = 0.05

    def respond(self, scene: Scene) -> Reply:
        def transfer(wire: Wire) -> None:
            in_body = head(200, {**_JSON, "Content-Length": 2**20}) + b"{"
            wire.write(in_body if self.part == "body" else b"HTTP/1.1 200 OK\r\nX-Padding: x")
            while not scene.healed.wait(self.interval):
                wire.write(b" ")

        return Reply(transfer=transfer)


class InvalidPageToken(Fault):
    """Refuses any request that carries a page token."""

    def choose(self, request: Request) -> Fault | None:
        return self if request.page_token else None

    def respond(self, scene: Scene) -> Reply:
        return Error(400, "INVALID_PAGE_TOKEN").respond(scene)


class RepeatingPageToken(InvalidPageToken):
    """Serves the page, but hands back the token that asked for it."""

    def respond(self, scene: Scene) -> Reply:
        reply, token = scene.answer(), scene.request.page_token
        if reply.status != 200:
            return reply
        body = orjson.dumps(orjson.loads(reply.text()) | {"nextPageToken": token})
        return replace(reply, body=body, gzipped=False, next_token=token)


@dataclass
class ActThen(Fault):
    """The server does the work and then fails: `ActThen(Error(500))`, or `ActThen(Reset())`."""

    fault: Fault

    def respond(self, scene: Scene) -> Reply:
        reply = scene.answer()
        return self.fault.respond(replace(scene, answer=lambda: reply))


def passing_faults() -> list[Fault]:
    """One of each fault that ends by itself within about a second."""
    return [
        RateLimited(1),
        RateLimited(1, "date"),
        RateLimited(1, "retry_info"),
        RateLimited(form="none"),
        RateLimited(form="garbled"),
        Error(500),
        Error(503),
        Error(503, retry_after=1),
        Error(504),
        Reset(),
        Refuse(0.02),
        CutBody(),
        CutBody(honest_length=True),
        BadChunk(),
        EmptyBody(),
        RandomBytes(),
        Html(),
        Html(502),
        ErrorIn200(),
        Delay(0.02),
        InvalidPageToken(),
        RepeatingPageToken(),
    ]


@dataclass
class Chaos(Fault):
    """Strikes a share of requests, each with one of `faults`."""

    seed: int = 0
    rate: float = 0.1
    faults: Sequence[Fault] = field(default_factory=passing_faults)
    counts: Counter[str] = field(default_factory=Counter, init=False)

    def __post_init__(self) -> None:
        self._rng = Random(self.seed)

    @property
    def injected(self) -> int:
        return self.counts.total()

    def choose(self, request: Request) -> Fault | None:
        if self._rng.random() >= self.rate:
            return None
        if fault := self._rng.choice(self.faults).choose(request):
            self.counts[fault.name] += 1
        return fault


@dataclass
class _OverQuota(RateLimited):
    @property
    def name(self) -> str:
        return "Quota"


@dataclass
class Quota(Fault):
    """At most `limit` requests in `seconds` of the simulator's clock. Refused ones do not count."""

    limit: int
    seconds: float
    sliding: bool = False
    per: Literal["user", "project"] = "user"
    retry_after: bool = False
    allowance_headers: bool = False
    refused: int = field(default=0, init=False)

    def __post_init__(self) -> None:
        self._releases: dict[str | None, deque[float]] = {}

    def choose(self, request: Request) -> Fault | None:
        now, held = request.at.timestamp(), self._held(request)
        if len(held) < self.limit:
            held.append(self._release_time(now))
            return None
        self.refused += 1
        return _OverQuota(self._wait(request), "seconds" if self.retry_after else "none")

    def allowance(self, request: Request) -> dict[str, str]:
        if not self.allowance_headers:
            return {}
        return {
            "RateLimit-Limit": str(self.limit),
            "RateLimit-Remaining": str(self.limit - len(self._held(request))),
            "RateLimit-Reset": str(math.ceil(self._wait(request))),
        }

    def _release_time(self, now: float) -> float:
        return now + self.seconds if self.sliding else (now // self.seconds + 1) * self.seconds

    def _held(self, request: Request) -> deque[float]:
        """When each request that still counts will stop counting."""
        held = self._releases.setdefault(request.user if self.per == "user" else None, deque())
        while held and held[0] <= request.at.timestamp():
            held.popleft()
        return held

    def _wait(self, request: Request) -> float:
        now, held = request.at.timestamp(), self._held(request)
        return (held[0] if held else self._release_time(now)) - now
