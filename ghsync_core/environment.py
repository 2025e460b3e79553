"""The outside world, as the core sees it."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, Concatenate, ParamSpec, TypeVar

from ghsync_core.clock import Clock
from ghsync_core.plan.days import Calendar
from ghsync_core.settings import Settings
from ghsync_core.signin.vault import Vault
from ghsync_core.store.database import Connection, Database

if TYPE_CHECKING:
    from httpx import AsyncBaseTransport

P = ParamSpec("P")
R = TypeVar("R")


@dataclass(frozen=True)
class Environment:
    settings: Settings
    database: Database
    clock: Clock = field(default_factory=Clock)
    rng: Random = field(default_factory=Random)
    transport: "AsyncBaseTransport | None" = None

    @cached_property
    def vault(self) -> Vault:
        return Vault(self.settings)

    def calendar(self) -> Calendar:
        return Calendar(self.clock.now(), self.settings.history_floor, self.settings.recent_days)

    async def query(
        self, function: Callable[Concatenate[Connection, P], R], *args: P.args, **kwargs: P.kwargs
    ) -> R:
        """Runs a store function off the event loop."""

        def run() -> R:
            with self.database.connection() as connection:
                return function(connection, *args, **kwargs)

        return await asyncio.to_thread(run)
