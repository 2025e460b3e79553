"""Google's consent flow for a Desktop client, with PKCE and a state."""

import hashlib
import secrets
from base64 import urlsafe_b64encode
from dataclasses import dataclass, field
from datetime import datetime
from urllib.parse import parse_qsl, urlencode

import httpx

from ghsync_core.catalogue import SCOPES
from ghsync_core.errors import SignInNeeded, UsageError
from ghsync_core.fetch import oauth
from ghsync_core.signin.files import Grant, OAuthClient
from ghsync_core.signin.login import Exchange


@dataclass(frozen=True, repr=False)
class Consent:
    client: OAuthClient
    redirect_uri: str
    state: str = field(default_factory=secrets.token_urlsafe)
    verifier: str = field(default_factory=lambda: secrets.token_urlsafe(64))

    @property
    def url(self) -> str:
        """No include_granted_scopes: Google refuses a token that has another API's scopes."""
        challenge = urlsafe_b64encode(hashlib.sha256(self.verifier.encode()).digest()).rstrip(b"=")
        query = {
            "client_id": self.client.client_id,
            "redirect_uri": self.redirect_uri,
            "response_type": "code",
            "scope": " ".join(SCOPES),
            "access_type": "offline",
            "prompt": "consent",
            "state": self.state,
            "code_challenge": challenge.decode(),
            "code_challenge_method": "S256",
        }
        return f"{self.client.auth_uri}?{urlencode(query)}"

    def check(self, redirect: str) -> None:
        """Refuses an address that is not Google's answer to this very request."""
        answer = _query(redirect)
        if not answer.keys() & {"code", "error"}:
            raise UsageError(
                "That is not the address that Google sent you to. Copy the whole address of the "
                f"last page; it starts with {self.redirect_uri}"
            )
        if not secrets.compare_digest(ascii(answer.get("state")), ascii(self.state)):
            raise UsageError("That address belongs to another sign-in. Use the link shown last.")

    def exchange(self, redirect: str) -> Exchange:
        self.check(redirect)
        answer = _query(redirect)
        if "code" not in answer:
            raise SignInNeeded(
                "CONSENT_DENIED",
                "Google reports no consent. If you did not cancel, add yourself as a test user "
                "under Audience in the Cloud console, or publish the app",
            )
        form = {
            "grant_type": "authorization_code",
            "code": answer["code"],
            "code_verifier": self.verifier,
            "redirect_uri": self.redirect_uri,
        }
        blank = Grant(self.client.client_id, self.client.client_secret, "", self.client.token_uri)

        async def trade(client: httpx.AsyncClient, now: datetime) -> oauth.Granted:
            granted = await oauth.request_tokens(client, blank, form, now, oauth.TOKEN_SECONDS)
            if not granted.secrets.grant.refresh_token:
                raise SignInNeeded(
                    "NO_REFRESH_TOKEN",
                    "Google gave no lasting token. Remove the app at "
                    "https://myaccount.google.com/connections and sign in again",
                )
            return granted

        return trade


def _query(address: str) -> dict[str, str]:
    return dict(parse_qsl(address.strip(" \t\r\n\"'<>").partition("?")[2].partition("#")[0]))
