"""Faults that spoil one request."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, timedelta
from email.utils import format_datetime
from functools import cache
from random import Random
from typing import Literal

import orjson

from ghsync_sim.faults.base import Fault, Scene
from ghsync_sim.messages import Reply, Request, detail, error_body, html_reply, json_reply
from ghsync_sim.shelf import Block, gzip_of
from ghsync_sim.wire import Wire, head

_JSON = {"Content-Type": "application/json"}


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
class Meanwhile(Fault):
    """Something happens while the request is in flight, which is then answered as usual."""

    event: Callable[[], object]

    @property
    def name(self) -> str:
        return self.event.__name__

    def respond(self, scene: Scene) -> Reply:
        self.event()
        return scene.answer()


@dataclass
class ActThen(Fault):
    """The server does the work and then fails: `ActThen(Error(500))`, or `ActThen(Reset())`."""

    fault: Fault

    def respond(self, scene: Scene) -> Reply:
        reply = scene.answer()
        return self.fault.respond(replace(scene, answer=lambda: reply))
