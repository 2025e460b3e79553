"""The access token of a stored grant: one refresh at a time, across processes."""

import asyncio
import time
from datetime import timedelta
from typing import Protocol

import httpx

from ghsync_core.clock import Budget
from ghsync_core.environment import Environment
from ghsync_core.errors import AccountStopped, DatabaseDown, Failure, SignInNeeded
from ghsync_core.fetch import oauth
from ghsync_core.fetch.http import NotSent
from ghsync_core.fetch.refusals import LOGIN
from ghsync_core.fetch.shielding import uninterrupted
from ghsync_core.progress import Observer
from ghsync_core.signin.vault import Secrets
from ghsync_core.store import credentials
from ghsync_core.store.accounts import Account
from ghsync_core.store.credentials import Stored

# Set before a refresh is sent, so that neither a lost reply nor a crash leads to a quick replay.
HOLD = timedelta(seconds=2 * oauth.TOKEN_SECONDS)
SAVE_SECONDS = 120  # how long a rotated token waits for the database to come back
_UNKNOWN = "TOKEN_REFRESH: a refresh got no clear answer, and is not repeated at once"


class Tokens(Protocol):
    def usable(self) -> str | None: ...

    async def renew(self) -> None: ...

    def reject(self, token: str) -> None: ...


class RefreshUnknown(Exception):
    """Google may have acted, so the account pauses until the hold ends."""


class StoredTokens:
    def __init__(
        self,
        env: Environment,
        account: Account,
        client: httpx.AsyncClient,
        budget: Budget,
        observer: Observer,
    ) -> None:
        self._env, self._account, self._client = env, account, client
        self._budget, self._observer = budget, observer
        self._rejected: str | None = None
        with env.database.connection() as connection:
            self._secrets = self._open(credentials.load(connection, account.id))

    def usable(self) -> str | None:
        token = self._secrets.access_token
        fresh = self._env.clock.now().timestamp() < self._secrets.renew_at
        return token if fresh and token != self._rejected else None

    def reject(self, token: str) -> None:
        if token == self._secrets.access_token:
            self._rejected = token

    async def renew(self) -> None:
        """Takes another process's new token if there is one, else refreshes."""
        while True:
            stored = await self._env.query(credentials.load, self._account.id)
            self._secrets = self._open(stored)
            if stored is None or self.usable():
                return
            if await uninterrupted(self._refresh(stored)):  # the reply may hold a new grant
                return
            await self._wait_for_hold(stored)

    async def _wait_for_hold(self, stored: Stored) -> None:
        if stored.refresh_failed and stored.refresh_held_until:
            self._budget.admit(stored.refresh_held_until, _UNKNOWN)
            self._observer.waiting(self._account.name, _UNKNOWN, stored.refresh_held_until)
            await self._env.clock.sleep_until(stored.refresh_held_until)
            self._observer.waiting(self._account.name, None)
        else:
            again = self._env.clock.now() + timedelta(seconds=0.25)
            self._budget.admit(again, "another process is refreshing the token")
            await self._env.clock.poll(again)

    async def _refresh(self, stored: Stored) -> bool:
        """False if another refresh is under way, or has just failed."""
        env, now = self._env, self._env.clock.now()
        if not await env.query(credentials.hold_refresh, stored, now, now + HOLD):
            return False
        seconds = min(oauth.TOKEN_SECONDS, env.settings.request_timeout)
        seconds = min(seconds, max(self._budget.seconds_left(), 0) + 3)
        try:
            granted = await oauth.refresh(self._client, self._secrets.grant, now, seconds)
        except (NotSent, AccountStopped):
            await env.query(credentials.release_refresh, stored)
            raise
        except Failure:
            await env.query(credentials.note_unknown_refresh, stored, env.clock.now() + HOLD)
            raise RefreshUnknown(_UNKNOWN) from None
        await self._save(stored, granted)
        self._secrets, self._rejected = granted.secrets, None
        return True

    async def _save(self, stored: Stored, granted: oauth.Granted) -> None:
        """A rotated refresh token exists nowhere else, so this outlasts a database restart."""
        sealed = self._env.vault.seal(granted.secrets)
        rotated = granted.secrets.grant != self._secrets.grant
        deadline = time.monotonic() + SAVE_SECONDS * rotated
        while True:
            try:
                await self._env.query(
                    credentials.save_refresh, stored, sealed, granted.scopes, granted.expires_at
                )
                return
            except DatabaseDown:
                if time.monotonic() >= deadline:
                    raise
                await asyncio.sleep(0.2)

    def _open(self, stored: Stored | None) -> Secrets:
        if stored is None:
            raise SignInNeeded("NOT_SIGNED_IN", LOGIN)
        return self._env.vault.open(stored.sealed)
