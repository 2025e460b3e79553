"""Google's token endpoint. Nothing here repeats a request: a replay can revoke a grant."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

import httpx
from pydantic import BaseModel, Field, ValidationError

from ghsync_core.errors import AccountStopped, Failure, Kind, SignInNeeded
from ghsync_core.fetch.http import NotSent, Reply, exchange
from ghsync_core.fetch.refusals import LOGIN
from ghsync_core.fetch.retry_after import asked_wait
from ghsync_core.signin.files import Grant
from ghsync_core.signin.vault import Secrets

TOKEN_SECONDS = 20.0
SHORTEST_USE = 30.0  # seconds; a token that is said to expire at once must not start a loop
_YEARS = 10**9


class TokenThrottled(NotSent):
    def __init__(self, seconds: float | None) -> None:
        super().__init__(Kind.PASSING, "RATE_LIMITED", "Google's token endpoint answered 429")
        self.seconds = seconds


class _Answer(BaseModel):
    access_token: str = Field(pattern=r"^[!-~]+$")  # it goes into a header
    expires_in: float = Field(3599, gt=0, lt=_YEARS)
    refresh_token: str | None = None
    refresh_token_expires_in: float | None = Field(None, ge=0, lt=_YEARS)
    scope: str | None = None


class _Denial(BaseModel):
    error: str = Field(pattern=r"^[a-z_]{3,40}$")


@dataclass(frozen=True)
class Granted:
    secrets: Secrets
    scopes: list[str] | None  # None if Google did not say
    expires_at: datetime | None  # of the refresh token


async def refresh(
    client: httpx.AsyncClient, grant: Grant, now: datetime, seconds: float
) -> Granted:
    form = {"grant_type": "refresh_token", "refresh_token": grant.refresh_token}
    return await request_tokens(client, grant, form, now, seconds)


async def request_tokens(
    client: httpx.AsyncClient, grant: Grant, form: dict[str, str], now: datetime, seconds: float
) -> Granted:
    """Any `Failure` but `NotSent` leaves it unknown whether Google acted."""
    form = {**form, "client_id": grant.client_id, "client_secret": grant.client_secret}
    reply = await exchange(client, "POST", grant.token_uri, seconds, data=form)
    if reply.status == 429:
        raise TokenThrottled(asked_wait(reply.headers, None, now))
    try:
        if reply.status in {400, 401, 403}:
            raise _denial(reply)
        answer = _Answer.model_validate_json(reply.body() if reply.status == 200 else b"")
    except ValidationError:
        detail = f"Google's token endpoint answered {reply.status} with no token"
        raise Failure(Kind.PASSING, "TOKEN_ENDPOINT", detail) from None
    renew_at = now.timestamp() + max(answer.expires_in - 120, answer.expires_in / 2, SHORTEST_USE)
    grant = replace(grant, refresh_token=answer.refresh_token or grant.refresh_token)
    lifetime = answer.refresh_token_expires_in
    return Granted(
        Secrets(grant, answer.access_token, renew_at),
        answer.scope.split() if answer.scope else None,
        None if lifetime is None else now + timedelta(seconds=lifetime),
    )


def _denial(reply: Reply) -> AccountStopped:
    error = _Denial.model_validate_json(reply.body()).error
    if error == "invalid_grant":
        return SignInNeeded("INVALID_GRANT", f"the sign-in has expired or was revoked; {LOGIN}")
    remedy = "check in the Cloud console that the OAuth client exists and has this secret"
    return AccountStopped("CLIENT_REFUSED", f"Google's token endpoint says {error}; {remedy}")


async def revoke(client: httpx.AsyncClient, grant: Grant) -> bool:
    """Whether the grant is now void. Google answers 400 for one that already was."""
    url = str(httpx.URL(grant.token_uri).join("revoke"))
    try:
        reply = await exchange(
            client, "POST", url, TOKEN_SECONDS, data={"token": grant.refresh_token}
        )
    except Failure:
        return False
    return reply.status in {200, 400}
