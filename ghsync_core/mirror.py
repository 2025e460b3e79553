"""The core's front door. The command line and Dagster call nothing deeper to change data."""

import asyncio
from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from datetime import date, timedelta
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from ghsync_core import maintenance, schedule
from ghsync_core.clock import Clock
from ghsync_core.environment import Environment
from ghsync_core.errors import UsageError
from ghsync_core.progress import LaneName, Observer, SyncReport
from ghsync_core.settings import Settings
from ghsync_core.signin.files import Grant
from ghsync_core.status import AccountStatus, read_status
from ghsync_core.store import accounts, audit
from ghsync_core.store.accounts import Account
from ghsync_core.store.database import Database
from ghsync_core.store.migrate import migrate

# The HTTP side is imported where it is used, so that `status` starts quickly on a NAS.
if TYPE_CHECKING:
    from httpx import AsyncBaseTransport

    from ghsync_core.running import SteppedCycle
    from ghsync_core.signin.consent import Consent
    from ghsync_core.signin.login import SignedIn


class Mirror:
    def __init__(self, env: Environment) -> None:
        self.env = env

    @classmethod
    @contextmanager
    def open(
        cls,
        settings: Settings,
        *,
        clock: Clock | None = None,
        rng: Random | None = None,
        transport: "AsyncBaseTransport | None" = None,
    ) -> Iterator["Mirror"]:
        """Migrates the database if it is behind."""
        if settings.database_url is None:
            raise UsageError("Set GHSYNC_DATABASE_URL, or start this through `ghsync up`.")
        migrate(settings.database_url)
        with closing(Database(settings.database_url)) as database:
            yield cls(Environment(settings, database, clock or Clock(), rng or Random(), transport))

    def accounts(self) -> list[Account]:
        with self.env.database.connection() as connection:
            return accounts.every(connection)

    def login(self, account: str, grant: Grant) -> "SignedIn":
        from ghsync_core.signin import login

        return asyncio.run(login.sign_in(self.env, account, login.from_grant(grant), grant))

    def login_by_consent(self, account: str, consent: "Consent", redirect: str) -> "SignedIn":
        """`redirect` is the address to which Google sent the person's browser."""
        from ghsync_core.signin import login

        return asyncio.run(login.sign_in(self.env, account, consent.exchange(redirect), None))

    def logout(self, account: str) -> bool:
        """Keeps the data. False if Google could not be told to revoke the grant."""
        from ghsync_core.signin import login

        return asyncio.run(login.sign_out(self.env, account))

    def sync(
        self,
        account_names: Collection[str],
        *,
        lanes: Collection[LaneName] = tuple(LaneName),
        streams: Collection[str] | None = None,
        max_seconds: float | None = None,
        observer: Observer | None = None,
    ) -> list[SyncReport]:
        """One fast pass, then whatever is due, for these accounts side by side."""
        from ghsync_core import running

        names = streams or self.env.settings.streams
        return running.sync(
            self.env, account_names, lanes, names, max_seconds, observer or Observer()
        )

    def cycle(
        self, account: str, observer: Observer | None = None
    ) -> AbstractContextManager["SteppedCycle"]:
        from ghsync_core import running

        return running.scheduled_cycle(self.env, account, observer or Observer())

    def cycle_verdict(self, account: str) -> schedule.Verdict:
        period = timedelta(minutes=self.env.settings.cycle_minutes)
        return schedule.verdict(self.status(account), period)

    def status(self, account: str) -> AccountStatus:
        return read_status(self.env, account, self.env.settings.streams)

    def marks_after(self, account: Account, after_id: int, limit: int) -> list[audit.Mark]:
        """The account's next marks in commit order, for a projection to follow."""
        with self.env.database.connection() as connection:
            return audit.marks_after(connection, account.id, after_id, limit)

    def request_reload(
        self, account: str, first: date, last: date, streams: Collection[str] | None = None
    ) -> None:
        """Both days are included. A sync of the reload lane, or any cycle, carries it out."""
        names = streams or self.env.settings.streams
        maintenance.request_reload(self.env, account, names, first, last)

    def retry(self, account: str, streams: Collection[str] | None = None) -> int:
        return maintenance.retry(self.env, account, streams or self.env.settings.streams)

    def reset(self, account: str) -> Path | None:
        return maintenance.reset(self.env, account)
