"""A simulated Google Health server. See docs/simulator.md."""

from ghsync_sim import faults, points
from ghsync_sim.datatypes import SCOPES, STREAMS, TYPES
from ghsync_sim.faults import Chaos, Quota
from ghsync_sim.life import Trip
from ghsync_sim.messages import Request
from ghsync_sim.person import Person
from ghsync_sim.quirks import Quirks
from ghsync_sim.simulator import Simulator

__all__ = [
    "SCOPES",
    "STREAMS",
    "TYPES",
    "Chaos",
    "Person",
    "Quirks",
    "Quota",
    "Request",
    "Simulator",
    "Trip",
    "faults",
    "points",
]
