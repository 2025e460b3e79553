"""Reads Google's two credential files. No message repeats a value from them."""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path

from ghsync_core.errors import UsageError
from ghsync_core.settings import require_safe_url

GOOGLE_AUTH_URI = "https://accounts.google.com/o/oauth2/v2/auth"
GOOGLE_TOKEN_URI = "https://oauth2.googleapis.com/token"
MAX_FILE_BYTES = 64 * 1024

_GET_A_CLIENT = (
    'In the Google Cloud console, create an OAuth client of the type "Desktop app", download its '
    "JSON file and pass it to --client-secret."
)
_GET_A_GRANT = (
    "--credentials takes Google's authorized-user JSON, with client_id, client_secret and "
    "refresh_token. If you have none, sign in with --client-secret."
)


@dataclass(frozen=True, slots=True)
class Grant:
    client_id: str
    client_secret: str = field(repr=False)
    refresh_token: str = field(repr=False)
    token_uri: str = GOOGLE_TOKEN_URI


@dataclass(frozen=True, slots=True)
class OAuthClient:
    client_id: str
    client_secret: str = field(repr=False)
    auth_uri: str = GOOGLE_AUTH_URI
    token_uri: str = GOOGLE_TOKEN_URI


def read_authorized_user(path: Path) -> Grant:
    file = _CredentialFile(path, _GET_A_GRANT)
    fields = file.read()
    if "installed" in fields:
        raise UsageError(f"{path} is an OAuth client, not a sign-in. Pass it to --client-secret.")
    return Grant(
        client_id=file.text(fields, "client_id"),
        client_secret=file.text(fields, "client_secret"),
        refresh_token=file.text(fields, "refresh_token"),
        token_uri=file.address(fields, "token_uri", GOOGLE_TOKEN_URI),
    )


def read_client_secret(path: Path) -> OAuthClient:
    file = _CredentialFile(path, _GET_A_CLIENT)
    fields = file.read()
    if "refresh_token" in fields:
        raise UsageError(f"{path} is a sign-in, not an OAuth client. Pass it to --credentials.")
    client = fields.get("installed")
    if not isinstance(client, dict):
        raise file.refusal('has no "installed" section, so it is not a Desktop client')
    return OAuthClient(
        client_id=file.text(client, "client_id"),
        client_secret=file.text(client, "client_secret"),
        auth_uri=file.address(client, "auth_uri", GOOGLE_AUTH_URI),
        token_uri=file.address(client, "token_uri", GOOGLE_TOKEN_URI),
    )


@dataclass(frozen=True, slots=True)
class _CredentialFile:
    path: Path
    remedy: str

    def refusal(self, mistake: str) -> UsageError:
        return UsageError(f"{self.path} {mistake}. {self.remedy}")

    def read(self) -> dict[str, object]:
        """The file's object, unless it is of a kind that neither option takes."""
        try:
            fields = json.loads(self._content(), object_pairs_hook=self._tidy_keys)
        except json.JSONDecodeError as error:
            raise self.refusal(
                f"is not JSON at line {error.lineno}, column {error.colno} (look for a comment, "
                "a last comma or text around the braces)"
            ) from None
        except (ValueError, RecursionError):
            raise self.refusal("is not JSON text in UTF-8") from None
        if not isinstance(fields, dict):
            raise self.refusal("does not hold a JSON object")
        if "web" in fields:
            raise UsageError(f"{self.path} is a Web application client. {_GET_A_CLIENT}")
        if "private_key" in fields or fields.get("type") == "service_account":
            raise self.refusal("is a service account's key, which cannot read a person's data")
        return fields

    def text(self, fields: dict[str, object], name: str, default: str = "") -> str:
        value = fields.get(name)
        if not isinstance(value, str | None):
            raise self.refusal(f"has a {name} that is not text")
        text = (value or "").strip() or default
        if not text:
            raise self.refusal(f"has no {name}")
        if not re.fullmatch(r"[!-~]+", text):
            raise self.refusal(f"has a space or a stray character inside its {name}")
        return text

    def address(self, fields: dict[str, object], name: str, default: str) -> str:
        return require_safe_url(self.text(fields, name, default), f"{name} in {self.path}")

    def _content(self) -> bytes:
        try:
            with self.path.open("rb") as file:
                content = file.read(MAX_FILE_BYTES + 1)
        except OSError as error:
            raise self.refusal(f"cannot be read: {error.strerror}") from error
        if len(content) > MAX_FILE_BYTES:
            raise self.refusal("is too large to be a credential file")
        if not content.strip():
            raise self.refusal("is empty")
        return content

    def _tidy_keys(self, pairs: list[tuple[str, object]]) -> dict[str, object]:
        fields: dict[str, object] = {}
        for key, value in pairs:
            # clientId, Client-ID and "client id" all mean client_id.
            name = re.sub(r"(?<=[a-z])(?=[A-Z])|[\s-]+", "_", key.strip()).lower()
            if fields.setdefault(name, value) != value:
                raise self.refusal("gives one key two different values")
        return fields
