"""What every fault is."""

import threading
from collections.abc import Callable
from dataclasses import dataclass

from ghsync_sim.messages import Reply, Request
from ghsync_sim.wire import Listener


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
