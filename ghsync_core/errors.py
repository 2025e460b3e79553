"""Errors, shaped by what the caller does next.

    GhsyncError
      UsageError        wrong settings, arguments or input file
      DatabaseError     PostgreSQL refused a statement
        DatabaseDown    PostgreSQL cannot be reached; try again
      Revoked           the account has a new owner; stop writing
      NotOwned          the days passed to another lane; plan again
      OutOfTime         the budget admits no further request
      AccountStopped    nothing works until a person acts
        SignInNeeded
      Failure           one window failed; `kind` says what to do about it

No message holds a health value, a token or one of Google's ids.
"""

from enum import Enum, auto
from typing import Self

from ghsync_core.plan.window import Window


class GhsyncError(Exception):
    """The message is written for a person, and is safe to log."""


class UsageError(GhsyncError):
    pass


class DatabaseError(GhsyncError):
    pass


class DatabaseDown(DatabaseError):
    pass


class Revoked(GhsyncError):
    pass


class NotOwned(GhsyncError):
    pass


class OutOfTime(GhsyncError):
    pass


class CodedError(GhsyncError):
    """Reads `CODE: detail`, the form in which reasons are stored and shown."""

    def __init__(self, code: str, detail: str) -> None:
        super().__init__(f"{code}: {detail}")
        self.code = code
        self.detail = detail

    @classmethod
    def from_reason(cls, reason: str) -> Self:
        return cls(*reason.split(": ", 1))


class AccountStopped(CodedError):
    pass


class SignInNeeded(AccountStopped):
    pass


class Kind(Enum):
    PASSING = auto()  # an outage or a broken reply: wait, then ask again
    OVERSIZED = auto()  # too slow or too large: ask for less
    STALE_TOKEN = auto()  # the page token was refused: restart the window
    CONTENT = auto()  # an invalid answer: confine it to its day, then park that
    REJECTED = auto()  # a 4xx that we do not know: park after a few attempts
    REFUSED = auto()  # the stream can never be asked for this way: park it now
    NOT_GRANTED = auto()  # the scope is missing: turn the stream off
    GONE = auto()  # Google says that the resource does not exist


class Failure(CodedError):
    def __init__(self, kind: Kind, code: str, detail: str, *, max_days: int | None = None) -> None:
        super().__init__(code, detail)
        self.kind = kind
        self.max_days = max_days  # the range that Google says it would accept
        self.window: Window | None = None  # the query that failed, where it was for records
