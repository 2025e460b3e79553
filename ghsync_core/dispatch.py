"""Runs a lane's jobs side by side, as fast as the limiter admits them."""

import asyncio
import time
from datetime import datetime

from ghsync_core.errors import OutOfTime
from ghsync_core.lanes.lane import Lane
from ghsync_core.lanes.session import Session

RENEW_SECONDS = 5  # far within the lease, so that a revoked worker also stops soon
STRAGGLER_SECONDS = 1  # how long a lane with nothing to start holds up the next one
TICK_SECONDS = 0.2
LEAD_SECONDS = 0.05


class Dispatcher:
    """Jobs stay in flight from one lane's turn into the next, so a slow reply holds up nobody."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._jobs: dict[asyncio.Task[None], Lane] = {}
        # Lanes that left their turn to wait for a reply. They go first until their slice ends.
        self._owed: dict[Lane, datetime] = {}
        self._renewed = time.monotonic()
        self.out_of_time: OutOfTime | None = None
        self.started = 0

    async def run_turn(self, lane: Lane, until: datetime) -> None:
        """Starts the lane's jobs until it has none or its slice ends. It may always start one."""
        session, clock, began = self._session, self._session.env.clock, time.monotonic()
        has_started, last_start = False, began
        self._owed.pop(lane, None)
        await lane.begin_turn()
        while self._may_go_on() and (not has_started or clock.now() < until):
            await self._renew_lease()
            if self._has_room():
                if await self._start_owed():
                    continue
                if await self._start(lane):
                    if not has_started:
                        session.observer.lane_started(session.account.name, lane.name)
                    has_started, last_start = True, time.monotonic()
                    continue
                if not self._is_busy(lane):
                    break
                if time.monotonic() > last_start + STRAGGLER_SECONDS:
                    self._owed[lane] = until
                    break
            await self.wait()
        if self.out_of_time:
            await self.drain()
        lane.counts.active_seconds += time.monotonic() - began
        await lane.end_turn(idle=not self._is_busy(lane))

    async def _start(self, lane: Lane) -> bool:
        if job := lane.next_job():
            self._jobs[asyncio.create_task(job)] = lane
            self.started += 1
            await asyncio.sleep(0)  # lets it queue at the limiter
        return job is not None

    async def _start_owed(self) -> bool:
        now = self._session.env.clock.now()
        for lane, until in self._owed.items():
            if now < until and await self._start(lane):
                return True
        return False

    def _may_go_on(self) -> bool:
        if self.out_of_time is None:
            try:
                self._session.budget.admit(self._session.env.clock.now())
            except OutOfTime as error:
                self.out_of_time = error
        return self.out_of_time is None

    def _has_room(self) -> bool:
        """A job starts only when its slot is near, so it is planned on the latest knowledge."""
        google = self._session.google
        if not self._jobs:
            return True
        near = not google.queued and google.limiter.seconds_until_ready() <= LEAD_SECONDS
        return near and len(self._jobs) < self._session.env.settings.max_in_flight

    def _is_busy(self, lane: Lane) -> bool:
        return lane in self._jobs.values()

    @property
    def in_flight(self) -> bool:
        return bool(self._jobs)

    async def wait(self) -> None:
        """Until something changes. Raises what a job raised, unless it only ran out of time."""
        google = self._session.google
        until_near = google.limiter.seconds_until_ready() - LEAD_SECONDS
        timeout = min(until_near, TICK_SECONDS) if until_near > 0 else TICK_SECONDS
        google.admitted.clear()
        admitted = asyncio.create_task(google.admitted.wait())
        try:
            await asyncio.wait(
                [admitted, *self._jobs], timeout=timeout, return_when="FIRST_COMPLETED"
            )
        finally:
            admitted.cancel()
        for task in [task for task in self._jobs if task.done()]:
            del self._jobs[task]
            try:
                task.result()
            except OutOfTime as error:
                self.out_of_time = self.out_of_time or error
        await self._renew_lease()

    async def sleep_until(self, moment: datetime) -> None:
        sleeping = asyncio.create_task(self._session.env.clock.sleep_until(moment))
        try:
            while not (await asyncio.wait([sleeping], timeout=1))[0]:
                await self._renew_lease()
        finally:
            sleeping.cancel()

    async def _renew_lease(self) -> None:
        if time.monotonic() > self._renewed + RENEW_SECONDS:
            self._renewed = time.monotonic()
            await asyncio.to_thread(self._session.owner.renew)

    async def drain(self) -> None:
        while self._jobs:
            await self.wait()

    async def cancel(self) -> None:
        for task in self._jobs:
            task.cancel()
        await asyncio.gather(*self._jobs, return_exceptions=True)
        self._jobs.clear()
