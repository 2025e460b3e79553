"""Grants and tokens: the token endpoint and revocation."""

import base64
import hashlib
import secrets
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from ghsync_sim.messages import Refusal, Reply, json_reply
from ghsync_sim.person import Person
from ghsync_sim.quirks import Quirks

CLIENT_ID = "100000000001-simulated.apps.googleusercontent.com"
CLIENT_SECRET = "sim-client-secret"
_CODE_LIFETIME = timedelta(minutes=10)
_TESTING_LIFETIME = timedelta(days=7)


@dataclass
class Grant:
    person: Person
    scopes: list[str]
    given: datetime
    refresh_token: str = ""
    revoked: bool = False


class Code(NamedTuple):
    grant: Grant
    challenge: str
    redirect_uri: str
    offline: bool


def _refused(error: str, description: str, status: int = 400) -> Refusal:
    return Refusal(json_reply({"error": error, "error_description": description}, status))


class OAuth:
    def __init__(self, now: Callable[[], datetime], quirks: Callable[[], Quirks]) -> None:
        self._now, self._quirks = now, quirks
        self._lock = threading.RLock()
        self._codes: dict[str, Code] = {}
        self._owners: dict[str, Grant] = {}
        self._access_expiry: dict[str, datetime] = {}
        self.grants: list[Grant] = []
        self.replays = 0

    @property
    def secrets(self) -> list[str]:
        """All that must never show in a client's logs."""
        return [CLIENT_SECRET, *self._owners]

    def grant(self, person: Person, scopes: list[str]) -> Grant:
        grant = Grant(person, scopes, self._now())
        grant.refresh_token = self._mint("refresh", grant)
        self.grants.append(grant)
        return grant

    def code_for(self, code: Code) -> str:
        text = self._mint("code", code.grant)
        self._codes[text] = code
        return text

    def access_token(self, grant: Grant) -> str:
        token = self._mint("access", grant)
        self._access_expiry[token] = self._now() + self._quirks().access_token_lifetime
        return token

    def expire_access_tokens(self) -> None:
        self._access_expiry.clear()

    def owner(self, token: str) -> Grant | None:
        """The grant that a token or code came from, valid or not."""
        return self._owners.get(token)

    def authenticate(self, token: str) -> Grant | None:
        expiry = self._access_expiry.get(token)
        if expiry is None or expiry <= self._now() or self._owners[token].revoked:
            return None
        return self._owners[token]

    def exchange(self, form: Mapping[str, str]) -> Reply:
        if (form.get("client_id"), form.get("client_secret")) != (CLIENT_ID, CLIENT_SECRET):
            raise _refused("invalid_client", "The client is unknown, or its secret is wrong.", 401)
        with self._lock:
            if form.get("grant_type") == "authorization_code":
                grant, with_refresh_token = self._redeem(form)
            elif form.get("grant_type") == "refresh_token":
                grant, with_refresh_token = self._refresh(form.get("refresh_token", ""))
            else:
                raise _refused("unsupported_grant_type", "The grant type is unknown.")
            body = {
                "access_token": self.access_token(grant),
                "expires_in": int(self._quirks().access_token_lifetime.total_seconds()),
                "scope": " ".join(grant.scopes),
                "token_type": "Bearer",
            }
            if with_refresh_token:
                body["refresh_token"] = grant.refresh_token
        if self._quirks().seven_day_tokens:
            left = grant.given + _TESTING_LIFETIME - self._now()
            body["refresh_token_expires_in"] = int(left.total_seconds()) - 1
        return json_reply(body)

    def revoke(self, token: str) -> Reply:
        grant = self.owner(token)
        if grant is None or grant.revoked:
            raise _refused("invalid_token", "The token has expired or was revoked.")
        grant.revoked = True
        return json_reply({})

    def _mint(self, kind: str, grant: Grant) -> str:
        token = f"sim-{kind}-{secrets.token_hex(16)}"
        self._owners[token] = grant
        return token

    def _redeem(self, form: Mapping[str, str]) -> tuple[Grant, bool]:
        code = self._codes.pop(form.get("code", ""), None)
        if code is None or self._now() - code.grant.given > _CODE_LIFETIME:
            raise _refused("invalid_grant", "The code is unknown, used or too old.")
        if form.get("redirect_uri") != code.redirect_uri:
            raise _refused("redirect_uri_mismatch", "The code was given for another address.")
        digest = hashlib.sha256(form.get("code_verifier", "").encode()).digest()
        if base64.urlsafe_b64encode(digest).rstrip(b"=").decode() != code.challenge:
            raise _refused("invalid_grant", "The code verifier does not match.")
        return code.grant, code.offline

    def _refresh(self, token: str) -> tuple[Grant, bool]:
        grant, quirks = self.owner(token), self._quirks()
        if grant and token != grant.refresh_token and token.startswith("sim-refresh-"):
            self.replays += 1
            grant.revoked = True
        if (
            grant is None
            or grant.revoked
            or token != grant.refresh_token
            or (quirks.seven_day_tokens and self._now() - grant.given >= _TESTING_LIFETIME)
        ):
            raise _refused("invalid_grant", "The token has expired or was revoked.")
        if quirks.rotate_refresh_tokens:
            grant.refresh_token = self._mint("refresh", grant)
        return grant, quirks.rotate_refresh_tokens
