"""Runs accounts to the end of their work or their time, and says how each one stands."""

import asyncio
import gc
import logging
from collections.abc import Collection, Iterator
from contextlib import AsyncExitStack, contextmanager
from datetime import timedelta

from ghsync_core import schedule
from ghsync_core.clock import Budget
from ghsync_core.cycle import Cycle, open_cycle
from ghsync_core.environment import Environment
from ghsync_core.errors import AccountStopped, DatabaseDown, OutOfTime, Revoked, SignInNeeded
from ghsync_core.progress import Counts, LaneName, Observer, Outcome, SyncReport
from ghsync_core.status import read_status
from ghsync_core.store import accounts
from ghsync_core.store.ownership import Owner

log = logging.getLogger(__name__)

ACCOUNTS_AT_ONCE = 32  # each holds one database connection
OWNED_ELSEWHERE = "another ghsync is syncing this account"

_ENDINGS = (AccountStopped, DatabaseDown, OutOfTime, Revoked)


class Run:
    """One account's work within one budget, under as many ownerships as it takes."""

    def __init__(
        self,
        env: Environment,
        name: str,
        lanes: Collection[LaneName],
        names: Collection[str],
        budget: Budget,
        observer: Observer,
    ) -> None:
        self._env, self._name, self._lanes, self._names = env, name, lanes, names
        self._budget, self._observer = budget, observer
        self.since = env.clock.now()  # a fast pass that ended before this does not count
        self._cycle: Cycle | None = None
        self._stack = AsyncExitStack()
        self._counts: dict[LaneName, Counts] = {}
        self.ending: Exception | None = None

    async def open(self) -> None:
        with self._ending():
            self.ending = None
            account = await self._env.query(accounts.get, self._name)
            self._name = account.name
            owner = await asyncio.to_thread(Owner.claim, self._env.database, account.id)
            if owner is None:
                raise Revoked(OWNED_ELSEWHERE)
            self._stack.callback(owner.release)
            account = await self._env.query(accounts.get, self._name)
            ended = account.fast_pass_ended_at
            fast_done = ended is not None and ended > self.since
            lanes = [each for each in self._lanes if not (each is LaneName.FAST and fast_done)]
            self._cycle = await self._stack.enter_async_context(
                open_cycle(
                    self._env, account, owner, lanes, self._names, self._budget, self._observer
                )
            )

    async def lane(self, name: LaneName) -> Counts:
        with self._ending():
            if self._cycle and not self.ending:
                await self._cycle.run_lane(name)
        return self.counts.get(name, Counts())

    async def rest(self) -> None:
        with self._ending():
            if self._cycle and not self.ending:
                await self._cycle.run_rest()
                self.ending = self._cycle.out_of_time

    async def close(self) -> None:
        await self._stack.aclose()
        self._counts, self._cycle = self.counts, None

    @property
    def counts(self) -> dict[LaneName, Counts]:
        current = self._cycle.counts if self._cycle else {}
        lanes = [lane for lane in LaneName if lane in current or lane in self._counts]
        return {
            lane: self._counts.get(lane, Counts()) + current.get(lane, Counts()) for lane in lanes
        }

    @contextmanager
    def _ending(self) -> Iterator[None]:
        try:
            yield
        except _ENDINGS as error:
            self.ending = error

    async def to_the_end(self) -> SyncReport:
        """Waits for another owner, or for the database, as long as the budget allows."""
        clock = self._env.clock
        while True:
            try:
                await self.open()
                await self.rest()
            finally:
                await self.close()
            again = clock.now() + timedelta(seconds=1)
            if not isinstance(self.ending, Revoked | DatabaseDown) or not self._budget.fits(again):
                return await asyncio.to_thread(self.report)
            log.info("%s: waiting: %s", self._name, self.ending)
            self._observer.waiting(self._name, str(self.ending))
            await clock.poll(again)
            await asyncio.to_thread(self._env.database.drop_dead_connections)
            self._observer.waiting(self._name, None)

    def report(self) -> SyncReport:
        name, ending = self._name, self.ending
        if isinstance(ending, AccountStopped):
            needed = isinstance(ending, SignInNeeded)
            outcome = Outcome.SIGN_IN_NEEDED if needed else Outcome.NEEDS_ATTENTION
            return SyncReport(name, outcome, str(ending), self.counts)
        try:
            self._env.database.drop_dead_connections()
            status = read_status(self._env, name, self._names)
        except DatabaseDown as down:
            return SyncReport(name, Outcome.WORK_LEFT, str(down), self.counts)
        outcome, reason = status.outcome(self._lanes, self.since)
        if outcome is Outcome.WORK_LEFT and ending:
            reason = f"{status.pacing.reason or ending}; {reason}"
        return SyncReport(name, outcome, reason, self.counts)


def sync(
    env: Environment,
    account_names: Collection[str],
    lanes: Collection[LaneName],
    names: Collection[str],
    max_seconds: float | None,
    observer: Observer,
) -> list[SyncReport]:
    room = asyncio.Semaphore(ACCOUNTS_AT_ONCE)

    async def run_one(name: str, budget: Budget) -> SyncReport:
        async with room:
            budget.note_progress()  # the wait for room is no sign of trouble
            return await Run(env, name, lanes, names, budget, observer).to_the_end()

    async def run_all() -> list[SyncReport]:
        for name in account_names:
            runs.append(asyncio.create_task(run_one(name, Budget(env.clock, max_seconds))))
        return await asyncio.gather(*runs)

    async def wind_down() -> None:
        """The runner would cancel every task at once, even a token refresh that must finish."""
        for run in runs:
            if not run.cancelling():
                run.cancel()
        await asyncio.gather(*runs, return_exceptions=True)

    runs: list[asyncio.Task[SyncReport]] = []
    with _rare_collections(), asyncio.Runner() as runner:
        try:
            return runner.run(run_all())
        finally:
            runner.run(wind_down())


class SteppedCycle:
    """One scheduled cycle, taken a lane at a time by an orchestrator's steps."""

    def __init__(self, run: Run, runner: asyncio.Runner) -> None:
        self._run, self._runner = run, runner

    def run_lane(self, lane: LaneName) -> Counts:
        return self._runner.run(self._run.lane(lane))

    def finish(self) -> SyncReport:
        """Hands the time that is left to the lanes that still have work."""
        self._runner.run(self._run.rest())
        self._runner.run(self._run.close())
        return self._run.report()


@contextmanager
def scheduled_cycle(env: Environment, name: str, observer: Observer) -> Iterator[SteppedCycle]:
    """Ends when the next cycle is due. A second run in one cycle repeats no fast pass."""
    now, period = env.clock.now(), timedelta(minutes=env.settings.cycle_minutes)
    with env.database.connection() as connection:
        account = accounts.get(connection, name)
    start = schedule.cycle_start(account, now, period)
    budget = Budget(env.clock, (start + period - now).total_seconds())
    run = Run(env, name, tuple(LaneName), env.settings.streams, budget, observer)
    run.since = start
    with _rare_collections(), asyncio.Runner() as runner:
        try:
            runner.run(run.open())
            if not isinstance(run.ending, Revoked | DatabaseDown):
                with env.database.connection() as connection:
                    accounts.update(connection, account.id, cycle_started_at=start)
            yield SteppedCycle(run, runner)
        finally:
            runner.run(run.close())


@contextmanager
def _rare_collections() -> Iterator[None]:
    """A page is tens of thousands of objects with no cycles, which the collector would rescan."""
    thresholds = gc.get_threshold()
    gc.set_threshold(100_000, *thresholds[1:])
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
