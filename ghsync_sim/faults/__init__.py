"""Things that go wrong between a client and Google. Give one to `Simulator.inject`."""

from ghsync_sim.faults.base import Fault, Scene
from ghsync_sim.faults.chaos import Chaos, passing_faults
from ghsync_sim.faults.quota import Quota
from ghsync_sim.faults.single import (
    ActThen,
    BadChunk,
    Canned,
    CutBody,
    Delay,
    Drip,
    EmptyBody,
    Error,
    ErrorIn200,
    GzipBomb,
    Html,
    InvalidPageToken,
    Meanwhile,
    RandomBytes,
    RateLimited,
    Refuse,
    RepeatingPageToken,
    Reset,
)

__all__ = [
    "ActThen",
    "BadChunk",
    "Canned",
    "Chaos",
    "CutBody",
    "Delay",
    "Drip",
    "EmptyBody",
    "Error",
    "ErrorIn200",
    "Fault",
    "GzipBomb",
    "Html",
    "InvalidPageToken",
    "Meanwhile",
    "Quota",
    "RandomBytes",
    "RateLimited",
    "Refuse",
    "RepeatingPageToken",
    "Reset",
    "Scene",
    "passing_faults",
]
