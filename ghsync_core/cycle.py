"""One owner's run for one account: the lanes take turns, each with its share of the time."""

from collections.abc import AsyncIterator, Callable, Collection
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from datetime import timedelta

from ghsync_core.clock import Budget
from ghsync_core.decode.documents import decode_identity
from ghsync_core.dispatch import Dispatcher
from ghsync_core.environment import Environment
from ghsync_core.errors import AccountStopped, Failure, OutOfTime, Revoked, SignInNeeded
from ghsync_core.fetch import requests
from ghsync_core.fetch.client import Google
from ghsync_core.fetch.http import new_client
from ghsync_core.fetch.limiter import Limiter
from ghsync_core.fetch.tokens import StoredTokens
from ghsync_core.lanes.history import History
from ghsync_core.lanes.lane import Lane
from ghsync_core.lanes.recent import FastPass, FullPass
from ghsync_core.lanes.reload import Reload, Settle
from ghsync_core.lanes.routes import Routes
from ghsync_core.lanes.session import Session
from ghsync_core.progress import Counts, LaneName, Observer
from ghsync_core.signin.identity import accept_identity
from ghsync_core.store import accounts, streams
from ghsync_core.store.accounts import Account
from ghsync_core.store.ownership import Owner

# Each lane with the part of a cycle that is reserved for it. Unused time passes on.
LANES: dict[LaneName, tuple[Callable[[Session], Lane], float]] = {
    LaneName.FAST: (FastPass, 0.25),
    LaneName.SETTLE: (Settle, 0.05),
    LaneName.FULL: (FullPass, 0.08),
    LaneName.RELOAD: (Reload, 0.07),
    LaneName.ROUTES: (Routes, 0.05),
    LaneName.HISTORY: (History, 0.5),
}


class Cycle:
    def __init__(self, session: Session, lanes: Collection[LaneName]) -> None:
        self._session = session
        self._dispatcher = Dispatcher(session)
        self._lanes = {name: make(session) for name, (make, _) in LANES.items() if name in lanes}
        self._begin_round()

    @property
    def counts(self) -> dict[LaneName, Counts]:
        return {name: lane.counts for name, lane in self._lanes.items()}

    @property
    def out_of_time(self) -> OutOfTime | None:
        return self._dispatcher.out_of_time

    def _begin_round(self) -> None:
        session = self._session
        seconds = min(session.env.settings.cycle_minutes * 60, session.budget.seconds_left())
        self._round_began, self._round = session.env.clock.now(), timedelta(seconds=max(seconds, 0))

    async def run_lane(self, name: LaneName) -> None:
        """One turn. A lane gets its own share however late it starts, and what others left."""
        if name not in self._lanes:
            return
        clock, share = self._session.env.clock, self._round * LANES[name][1]
        before = sum(share for _, share in list(LANES.values())[: list(LANES).index(name)])
        starts = self._round_began + self._round * before
        async with self._stopping():
            # Nothing comes after history, so the fast pass has first call on what is unused.
            fast = self._lanes.get(LaneName.FAST)
            if fast and name is LaneName.HISTORY and clock.now() < starts:
                await self._dispatcher.run_turn(fast, starts)
            until = max(starts, clock.now()) + share
            await self._dispatcher.run_turn(self._lanes[name], until)

    async def run_rest(self) -> None:
        """Further rounds, until nothing is due or the budget is spent."""
        dispatcher = self._dispatcher
        while True:
            self._begin_round()
            started, was_busy = dispatcher.started, dispatcher.in_flight
            for name in self._lanes:
                await self.run_lane(name)
            if dispatcher.out_of_time:
                return
            if dispatcher.started > started:
                continue
            async with self._stopping():
                if dispatcher.in_flight:
                    await dispatcher.wait()
                elif not was_busy and not await self._wait_for_paused_streams():
                    return

    async def _wait_for_paused_streams(self) -> bool:
        session = self._session
        until = min(
            filter(None, (lane.resumes_at() for lane in self._lanes.values())), default=None
        )
        if until is None or not session.budget.fits(until):
            return False
        session.observer.waiting(session.account.name, "a stream is paused after failures", until)
        await self._dispatcher.sleep_until(until)
        session.observer.waiting(session.account.name, None)
        return True

    async def check_identity(self) -> None:
        """For a grant that was saved before Google could say whose it is."""
        session, counts = self._session, Counts()
        async with self._stopping():
            try:
                identity = await session.google.call(requests.IDENTITY, decode_identity, counts)
            except Failure as failure:
                await session.google.limiter.outage(
                    f"OUTAGE: cannot check the identity ({failure})"
                )
                raise OutOfTime(str(failure)) from None
            await session.commit(
                counts, lambda tx: accept_identity(tx, session.account.name, identity)
            )

    async def close(self) -> None:
        await self._dispatcher.cancel()

    @asynccontextmanager
    async def _stopping(self) -> AsyncIterator[None]:
        """Stores the reason when the whole account must stop, so that status can show it."""
        session = self._session
        try:
            yield
        except AccountStopped as error:
            await self._dispatcher.cancel()
            detail = error.detail.replace("ghsync login", session.account.login_command)
            stop = type(error)(error.code, detail)
            with suppress(Revoked):
                if isinstance(stop, SignInNeeded):
                    problem = str(stop)
                    await session.commit(
                        Counts(), lambda tx: accounts.set_problem(tx, session.account.id, problem)
                    )
                else:
                    await session.google.limiter.stopped(str(stop))
            raise stop from None


@asynccontextmanager
async def open_cycle(
    env: Environment,
    account: Account,
    owner: Owner,
    lanes: Collection[LaneName],
    names: Collection[str],
    budget: Budget,
    observer: Observer,
) -> AsyncIterator[Cycle]:
    """`names` are the streams to work on."""
    async with AsyncExitStack() as stack:
        with owner.guarded() as tx:
            account = accounts.get(tx, account.name)  # as it stands, now that it is ours
            streams.publish(tx, account, env.settings)
            states = streams.load(tx, account.id, names)
        if problem := account.sign_in_problem:
            raise SignInNeeded.from_reason(problem)
        client = await stack.enter_async_context(new_client(env.settings.api_url, env.transport))
        limiter = Limiter(env, account, budget, observer)
        tokens = StoredTokens(env, account, client, budget, observer)
        google = Google(env, client, limiter, tokens, budget)
        cycle = Cycle(Session(env, account, owner, google, budget, observer, states), lanes)
        stack.push_async_callback(cycle.close)
        if not account.identity_checked:
            await cycle.check_identity()
        yield cycle
