"""A reload that is all or nothing to its caller: every day is replaced, or it raises."""

from collections.abc import Collection
from datetime import date

from ghsync_core.errors import GhsyncError, UsageError
from ghsync_core.mirror import Mirror
from ghsync_core.plan.days import ONE_DAY
from ghsync_core.plan.spans import Spans
from ghsync_core.progress import LaneName, Observer
from ghsync_core.status import describe_days
from ghsync_core.store import audit
from ghsync_core.store.audit import Mark


def reload_now(
    mirror: Mirror,
    account: str,
    first: date,
    last: date,
    names: Collection[str],
    observer: Observer,
) -> dict[str, list[Mark]]:
    """Gives each stream's new marks. Recent days are replaced too, but get no mark."""
    before, end = mirror.status(account), last + ONE_DAY
    for each in before.streams:
        if each.name in names and each.state.off_reason:
            raise UsageError(f"Nothing was changed: {each.name} is off ({each.state.off_reason}).")
    mirror.request_reload(account, first, last, names)
    (report,) = mirror.sync([account], lanes=[LaneName.RELOAD], streams=names, observer=observer)
    after = mirror.status(account)
    if after.account.epoch != before.account.epoch:
        raise GhsyncError("The account was reset during the reload.")
    streams = [each for each in after.streams if each.name in names]
    for each in streams:
        if left := each.todo[LaneName.RELOAD] & Spans.of(first, end):
            raise GhsyncError(
                f"{each.name} {describe_days(left)} could not be replaced yet ({report.reason}). "
                "The old rows stay, and cycles continue the reload."
            )
    with mirror.env.database.connection() as connection:
        return {
            each.name: audit.marks_between(
                connection, after.account.id, each.state.stream, first, end
            )
            for each in streams
        }
