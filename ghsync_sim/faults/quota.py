"""A ceiling on requests."""

import math
from collections import deque
from dataclasses import dataclass, field
from typing import Literal

from ghsync_sim.faults.base import Fault
from ghsync_sim.faults.single import (
    RateLimited,
)
from ghsync_sim.messages import Request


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
