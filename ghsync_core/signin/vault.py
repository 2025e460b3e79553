"""Encrypts grants with a key that never enters the database."""

import json
import os
import tempfile
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from cryptography.fernet import Fernet, InvalidToken

from ghsync_core.errors import SignInNeeded
from ghsync_core.settings import Settings
from ghsync_core.signin.files import Grant

KEY_FILE = "secret.key"


@dataclass(frozen=True)
class Secrets:
    grant: Grant
    access_token: str = field(repr=False)
    renew_at: float  # seconds since 1970


class Vault:
    def __init__(self, settings: Settings) -> None:
        self._given_key = settings.secret_key
        self._path = settings.home / KEY_FILE

    def prepare(self) -> None:
        """Makes the key if there is none yet."""
        if self._given_key is None and not self._path.exists():
            _create_key(self._path)
        self.check_key()

    def check_key(self) -> None:
        self._cipher()

    def seal(self, secrets: Secrets) -> str:
        self.prepare()
        return self._cipher().encrypt(json.dumps(asdict(secrets)).encode()).decode()

    def open(self, sealed: str) -> Secrets:
        try:
            parts = json.loads(self._cipher().decrypt(sealed))
        except InvalidToken:
            raise self._wrong_key("does not open the stored sign-in") from None
        return Secrets(Grant(**parts.pop("grant")), **parts)

    def _cipher(self) -> Fernet:
        try:
            given = self._given_key
            return Fernet(given.get_secret_value() if given else self._path.read_bytes().strip())
        except (OSError, ValueError):
            raise self._wrong_key("is missing or damaged") from None

    def _wrong_key(self, fault: str) -> SignInNeeded:
        key = "GHSYNC_SECRET_KEY" if self._given_key else self._path
        remedy = "use the key of the machine that signed in, or remove it and run `ghsync login`"
        return SignInNeeded("WRONG_KEY", f"the key in {key} {fault}; {remedy}")


def _create_key(path: Path) -> None:
    """Appears whole or not at all, for its owner alone. Of two processes, the first wins."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=path.parent) as draft:
        draft.write(Fernet.generate_key())
        draft.flush()
        os.fsync(draft.fileno())
        with suppress(FileExistsError):
            os.link(draft.name, path)
