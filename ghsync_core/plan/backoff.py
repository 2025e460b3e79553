"""How long to wait. Every wait grows, is capped and is jittered."""

from datetime import datetime, timedelta
from random import Random

from ghsync_core.errors import Failure, Kind

PARK_AFTER = 3


def backoff(failures: int, rng: Random, *, first: float, longest: float) -> timedelta:
    """Doubles from `first` seconds up to `longest`, jitter included."""
    seconds = min(first * 2.0 ** min(failures - 1, 30), longest / 1.5)
    return timedelta(seconds=seconds * rng.uniform(1, 1.5))


def retry_time(failures: int, now: datetime, rng: Random) -> datetime:
    return now + backoff(failures, rng, first=60, longest=6 * 3600)


def should_park(failure: Failure, attempts: int) -> bool:
    if failure.kind is Kind.REFUSED:
        return True
    return failure.kind in {Kind.CONTENT, Kind.REJECTED, Kind.GONE} and attempts >= PARK_AFTER


def stagger(wait: timedelta, rank: int, accounts: int, rng: Random) -> timedelta:
    """Lengthens a pause, so that accounts that were stopped together do not resume together.

    Each account draws from a slice of its own, which spreads them more evenly than chance would.
    """
    spread = min(max(0.5 * accounts, 0.1 * wait.total_seconds()), 60)
    return wait + timedelta(seconds=spread * (rank + rng.random()) / accounts)
