"""Requests as they are logged, replies as they are sent, and Google's error envelope."""

import gzip
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import TYPE_CHECKING

import orjson

from ghsync_sim.times import Json, dates

if TYPE_CHECKING:
    from ghsync_sim.wire import Wire

SIGN_IN_ENDPOINTS = ("token", "revoke", "auth")
_STATUS_NAMES = {
    400: "INVALID_ARGUMENT",
    401: "UNAUTHENTICATED",
    403: "PERMISSION_DENIED",
    404: "NOT_FOUND",
    409: "ABORTED",
    429: "RESOURCE_EXHAUSTED",
    500: "INTERNAL",
    503: "UNAVAILABLE",
    504: "DEADLINE_EXCEEDED",
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Request:
    """One line of the request log. `status` is None while unanswered, and after a reset."""

    at: datetime
    endpoint: str
    method: str = "GET"
    path: str = ""
    query: Mapping[str, str] = field(default_factory=dict)
    headers: Mapping[str, str] = field(default_factory=dict)  # names in lower case
    body: bytes = b""
    user: str | None = None
    stream: str | None = None
    start: date | None = None  # an aware datetime, a naive one or a date, as the filter had it
    end: date | None = None
    first_day: date | None = None
    last_day: date | None = None
    page_token: str | None = None
    page: int = 1  # 0 for a token that the server never gave out
    status: int | None = None
    records: int = 0
    next_token: str | None = None
    fault: str | None = None

    @property
    def days(self) -> list[date]:
        """The days that the bounds touch. An open end reaches to the day of the request."""
        return dates(self.first_day, self.last_day) if self.first_day and self.last_day else []

    def touches(self, day: date) -> bool:
        return bool(self.first_day and self.last_day and self.first_day <= day <= self.last_day)


@dataclass(frozen=True, slots=True)
class Reply:
    status: int | None = 200
    body: bytes = b""
    headers: Mapping[str, str] = field(default_factory=dict)
    content_type: str = "application/json; charset=UTF-8"
    gzipped: bool = False
    records: int = 0
    next_token: str | None = None
    transfer: "Callable[[Wire], None] | None" = None  # takes the place of sending it properly

    def text(self) -> bytes:
        return gzip.decompress(self.body) if self.gzipped else self.body


def json_reply(body: object, status: int = 200) -> Reply:
    return Reply(status, orjson.dumps(body))


def html_reply(page: str, status: int = 200) -> Reply:
    return Reply(status, page.encode(), content_type="text/html; charset=UTF-8")


def error_body(
    status: int, message: str, reason: str | None = None, *details: Json, **metadata: str
) -> Json:
    name = (
        "FAILED_PRECONDITION"
        if reason == "ACCOUNT_NOT_LINKED"
        else _STATUS_NAMES.get(status, "UNKNOWN")
    )
    error: Json = {"code": status, "message": message, "status": name}
    if reason:
        info = detail("ErrorInfo", reason=reason, domain="health.googleapis.com")
        error["details"] = [info | ({"metadata": metadata} if metadata else {}), *details]
    return {"error": error}


def detail(kind: str, **fields: object) -> Json:
    return {"@type": f"type.googleapis.com/google.rpc.{kind}", **fields}


class Refusal(Exception):
    """Ends a request with an error reply."""

    def __init__(self, reply: Reply) -> None:
        self.reply = reply


def refuse(
    status: int, message: str, reason: str | None = None, *details: Json, **metadata: str
) -> Refusal:
    return Refusal(json_reply(error_body(status, message, reason, *details, **metadata), status))
