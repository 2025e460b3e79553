"""Takes a grant into an account, and gives it up again."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime

import httpx

from ghsync_core.catalogue import SCOPES, STREAMS
from ghsync_core.clock import Budget
from ghsync_core.decode.documents import Identity, decode_identity
from ghsync_core.environment import Environment
from ghsync_core.errors import Failure, OutOfTime, SignInNeeded
from ghsync_core.fetch import oauth, requests
from ghsync_core.fetch.client import Google
from ghsync_core.fetch.http import new_client
from ghsync_core.fetch.limiter import Limiter
from ghsync_core.progress import Counts, Observer
from ghsync_core.signin.files import Grant
from ghsync_core.signin.identity import accept_identity
from ghsync_core.signin.successor import Successor
from ghsync_core.store import accounts, credentials, ownership, pacing, routes, streams
from ghsync_core.store.accounts import Account

LOGIN_SECONDS = 60

# Trades a refresh token or a consent code for tokens.
Exchange = Callable[[httpx.AsyncClient, datetime], Awaitable[oauth.Granted]]


@dataclass(frozen=True)
class SignedIn:
    account: str
    streams_off: list[str]  # enabled streams whose scope was not granted
    routes_off: bool
    expires_at: datetime | None  # set for a project in Testing, whose tokens last 7 days
    identity_checked: bool  # if not, the next sync checks it before it reads anything


class _NewToken:
    """Just issued, so a refusal is not cured by another one."""

    def __init__(self, granted: oauth.Granted) -> None:
        self._token = granted.secrets.access_token

    def usable(self) -> str | None:
        return self._token

    def reject(self, token: str) -> None:
        pass

    async def renew(self) -> None:
        pass


def from_grant(grant: Grant) -> Exchange:
    return lambda client, now: oauth.refresh(client, grant, now, oauth.TOKEN_SECONDS)


async def sign_in(env: Environment, name: str, exchange: Exchange, given: Grant | None) -> SignedIn:
    """`given` is the grant that the person still holds, if there is one."""
    env.vault.prepare()  # before Google issues a token that could not be stored
    successor = Successor(env, given) if given else None
    if successor and (newer := successor.load()):
        exchange = from_grant(newer)
    with _account_on_trial(env, name) as account:
        async with new_client(env.settings.api_url, env.transport) as client:
            granted = await exchange(client, env.clock.now())
            is_new_token = granted.secrets.grant != given
            if successor and is_new_token:
                successor.keep(granted.secrets)
            try:
                identity = await _identify(env, account, client, granted)
            except (Failure, OutOfTime):
                # A grant that may be a stranger's never takes the place of one that works.
                if not is_new_token or account.sign_in_problem is None:
                    raise
                identity = None
        signed_in = _save(env, account, granted, identity)
    if successor:
        successor.forget()
    return signed_in


@contextmanager
def _account_on_trial(env: Environment, name: str) -> Iterator[Account]:
    """The limiter needs an account, but a sign-in that fails must not leave a new one behind."""
    with env.database.transaction() as tx:
        is_new = accounts.find(tx, name) is None
        accounts.create(tx, name)
        account = accounts.get(tx, name)
    try:
        yield account
    except BaseException:
        if is_new:
            with env.database.connection() as connection:
                accounts.remove_if_never_signed_in(connection, account.id)
        raise


async def _identify(
    env: Environment, account: Account, client: httpx.AsyncClient, granted: oauth.Granted
) -> Identity:
    budget = Budget(env.clock, LOGIN_SECONDS)
    await env.query(pacing.end_outage, account.id)
    limiter = Limiter(env, account, budget, Observer())
    google = Google(env, client, limiter, _NewToken(granted), budget)
    return await google.call(requests.IDENTITY, decode_identity, Counts())


def _save(
    env: Environment, account: Account, granted: oauth.Granted, identity: Identity | None
) -> SignedIn:
    sealed, scopes = env.vault.seal(granted.secrets), granted.scopes or list(SCOPES)
    with env.database.transaction() as tx:
        ownership.revoke(tx, account.id)
        credentials.save_sign_in(
            tx, account.id, sealed, scopes, env.clock.now(), granted.expires_at
        )
        if identity:
            accept_identity(tx, account.name, identity)
        account = accounts.get(tx, account.name)
        streams.end_pauses(tx, account.id, STREAMS)
        streams.publish(tx, account, env.settings)
        routes.make_due(tx, account.id)
    off = [
        name
        for name in env.settings.streams
        if not streams.is_granted(account, STREAMS[name].type.scope)
    ]
    routes_off = not streams.is_granted(account, "location")
    return SignedIn(account.name, off, routes_off, granted.expires_at, identity is not None)


async def sign_out(env: Environment, name: str) -> bool:
    """Forgets the grant and keeps the data. False if Google could not be told to revoke it."""
    with env.database.transaction() as tx:
        account = accounts.get(tx, name)
        ownership.revoke(tx, account.id)
        stored = credentials.load(tx, account.id)
        credentials.forget(tx, account.id)
    if stored is None:
        return True
    try:
        grant = env.vault.open(stored.sealed).grant
    except SignInNeeded:
        return False
    async with new_client(env.settings.api_url, env.transport) as client:
        return await oauth.revoke(client, grant)
