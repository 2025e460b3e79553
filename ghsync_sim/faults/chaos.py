"""A seeded mix of faults."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random

from ghsync_sim.faults.base import Fault
from ghsync_sim.faults.single import (
    BadChunk,
    CutBody,
    Delay,
    EmptyBody,
    Error,
    ErrorIn200,
    Html,
    InvalidPageToken,
    RandomBytes,
    RateLimited,
    Refuse,
    RepeatingPageToken,
    Reset,
)
from ghsync_sim.messages import Request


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
