"""Exit statuses, which scripts rely on."""

from collections.abc import Iterable
from enum import IntEnum

from ghsync_core import errors
from ghsync_core.progress import Outcome


class NoAccount(errors.GhsyncError):
    pass


class ExitStatus(IntEnum):
    DONE = 0
    FAILED = 1
    USAGE = 2
    WORK_LEFT = 75
    SIGN_IN_NEEDED = 77


_OF_OUTCOME = {
    Outcome.DONE: ExitStatus.DONE,
    Outcome.WORK_LEFT: ExitStatus.WORK_LEFT,
    Outcome.NEEDS_ATTENTION: ExitStatus.FAILED,
    Outcome.SIGN_IN_NEEDED: ExitStatus.SIGN_IN_NEEDED,
}


def of_outcomes(outcomes: Iterable[Outcome]) -> ExitStatus:
    return _OF_OUTCOME[max(outcomes)]


def of_error(error: errors.GhsyncError) -> ExitStatus:
    match error:
        case errors.UsageError():
            return ExitStatus.USAGE
        case errors.SignInNeeded() | NoAccount():
            return ExitStatus.SIGN_IN_NEEDED
        case errors.Failure(kind=errors.Kind.PASSING | errors.Kind.OVERSIZED):
            return ExitStatus.WORK_LEFT
        case errors.OutOfTime() | errors.DatabaseDown() | errors.Revoked():
            return ExitStatus.WORK_LEFT
    return ExitStatus.FAILED
