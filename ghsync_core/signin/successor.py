"""Keeps a rotated refresh token while a sign-in may still fail.

Once Google has replaced the token in a credentials file, the file is dead, and to present it again
can revoke the whole grant. So the next sign-in with that file uses its successor.
"""

import hashlib
from contextlib import suppress

from ghsync_core.environment import Environment
from ghsync_core.errors import SignInNeeded
from ghsync_core.files import write_whole
from ghsync_core.signin.files import Grant
from ghsync_core.signin.vault import Secrets


class Successor:
    def __init__(self, env: Environment, given: Grant) -> None:
        self._vault = env.vault
        digest = hashlib.sha256(given.refresh_token.encode()).hexdigest()[:16]
        self._path = env.settings.home / f"unfinished-login-{digest}"

    def load(self) -> Grant | None:
        with suppress(FileNotFoundError, SignInNeeded):  # there is none, or its key is gone
            return self._vault.open(self._path.read_text()).grant
        return None

    def keep(self, secrets: Secrets) -> None:
        write_whole(self._path, self._vault.seal(secrets).encode())

    def forget(self) -> None:
        self._path.unlink(missing_ok=True)
