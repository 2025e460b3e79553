"""Reads what a server says about waiting. Anything unreadable counts as not said."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

LONGEST_WAIT = 48 * 3600.0

_NUMBER = re.compile(r"[0-9]{1,30}(\.[0-9]{1,9})?")


def asked_wait(headers: Mapping[str, str], retry_delay: object, now: datetime) -> float | None:
    """Seconds, from `Retry-After` or a `RetryInfo` delay, whichever is longer."""
    header = headers.get("retry-after", "")
    waits = [_number(header), _number(str(retry_delay).removesuffix("s"))]
    if until := _http_date(header):
        # Either clock may be off, so take the one that waits longer.
        earliest = min(now, _http_date(headers.get("date", "")) or now)
        waits.append((until - earliest).total_seconds())
    longest = max(wait or 0.0 for wait in waits)
    return min(longest, LONGEST_WAIT) if longest > 0 else None


def allowance(headers: Mapping[str, str], now: datetime) -> tuple[float, float] | None:
    """The requests that are left, and the seconds until there are more."""
    combined = dict(re.findall(r"(\w+)=([0-9]+)", headers.get("ratelimit", "")))

    def read(long: str, short: str) -> float | None:
        header = headers.get(f"ratelimit-{long}") or headers.get(f"x-ratelimit-{long}")
        return _number(header or combined.get(long) or combined.get(short) or "")

    remaining, reset = read("remaining", "r"), read("reset", "t")
    if remaining is None or reset is None:
        return None
    if reset > 1e9:  # a Unix time, not a duration
        reset -= now.timestamp()
    return (remaining, reset) if 0 < reset <= LONGEST_WAIT else None


def _number(text: str) -> float | None:
    return float(text) if _NUMBER.fullmatch(text.strip(" \t")) else None


def _http_date(text: str) -> datetime | None:
    try:
        moment = parsedate_to_datetime(text)
        return moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC)
    except (ValueError, OverflowError, IndexError):
        return None
