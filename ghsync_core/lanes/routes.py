"""The routes lane: exports each GPS workout's TCX. It has no part in a day's completion."""

import logging
from collections import deque

from ghsync_core import route_files
from ghsync_core.decode.tcx import Route, decode_route
from ghsync_core.errors import Failure, Kind
from ghsync_core.fetch import requests
from ghsync_core.lanes.lane import Job, Lane
from ghsync_core.lanes.session import Session
from ghsync_core.plan.backoff import PARK_AFTER, retry_time
from ghsync_core.progress import LaneName
from ghsync_core.store import routes
from ghsync_core.store.database import Connection
from ghsync_core.store.routes import Export
from ghsync_core.store.streams import is_granted

log = logging.getLogger(__name__)

GIVE_UP_AFTER = 5  # failures in a row that are not about one route

_LASTING = {Kind.CONTENT, Kind.REJECTED, Kind.REFUSED}


class Routes(Lane):
    name = LaneName.ROUTES

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._folder = route_files.route_folder(session.env.settings.home, session.account.name)
        self._due: deque[Export] = deque()
        self._in_flight: set[int] = set()
        self._failures = 0
        self._unpublished: list[int] | None = None

    async def begin_turn(self) -> None:
        session = self.session
        if self._unpublished is None:
            self._unpublished = await session.env.query(self._find_unpublished)
        if is_granted(session.account, "location"):
            due = await session.env.query(routes.due, session.account.id, session.env.clock.now())
            self._due = deque(each for each in due if each.exercise_key not in self._in_flight)

    def next_job(self) -> Job | None:
        if self._unpublished:
            return self._publish(self._unpublished.pop())
        if not self._due or self._failures >= GIVE_UP_AFTER:
            return None
        export = self._due.popleft()
        self._in_flight.add(export.exercise_key)
        return self._export(export)

    async def _export(self, export: Export) -> None:
        session = self.session
        try:
            request = requests.tcx(export.exercise_name)
            route = await session.google.call(request, decode_route, self.counts)
            await self._store(export, route)
        except Failure as failure:
            await self._fail(export, failure)
        finally:
            self._in_flight.discard(export.exercise_key)

    async def _store(self, export: Export, route: Route) -> None:
        def write(tx: Connection) -> bool:
            # An export with no track must not replace a route that was published.
            wanted = routes.set_state(tx, export, "DONE") and bool(route.track)
            if wanted:
                routes.save(tx, export, route)
            return wanted

        if await self.session.commit(self.counts, write):
            await self._publish(export.exercise_key)
            self.counts.stored_changes += 1
        self.counts.fetched_records += 1
        self._failures = 0
        self.session.succeeded()
        self.session.observer.committed(self.session.account.name, self.name, self.counts)

    async def _fail(self, export: Export, failure: Failure) -> None:
        now, attempts = self.session.env.clock.now(), export.attempts + 1
        if failure.kind is Kind.GONE:  # the workout was deleted first
            await self.session.commit(self.counts, lambda tx: routes.set_state(tx, export, "DONE"))
            return
        passing = failure.kind not in _LASTING and failure.code != "REPLY_TOO_LARGE"
        self._failures += passing
        self.counts.failures += 1
        parked = not passing and attempts >= PARK_AFTER
        state = "PARKED" if parked else "WAITING"
        retry_at = None if parked else retry_time(attempts, now, self.session.env.rng)
        log.warning("%s: a route failed: %s", self.session.account.name, failure)
        await self.session.commit(
            self.counts, lambda tx: routes.set_state(tx, export, state, str(failure), retry_at, now)
        )

    def _find_unpublished(self, connection: Connection) -> list[int]:
        """The database holds the routes; the files follow it, on any machine."""
        return [
            key
            for key, name, size, published in routes.files(connection, self.session.account.id)
            if not (published and route_files.has_file(self._folder, name, size))
        ]

    async def _publish(self, exercise_key: int) -> None:
        def write(tx: Connection) -> None:
            # Inside the guard, so that a worker from before a reset cannot leave a file behind.
            name, tcx = routes.take_for_publishing(tx, self.session.account.id, exercise_key)
            route_files.publish(self._folder, name, tcx)

        try:
            await self.session.commit(self.counts, write)
        except OSError as error:
            self._unpublished = []  # the others would fail alike
            log.warning(
                "Cannot write to %s: %s. The route is in the database.",
                self._folder,
                error.strerror,
            )
