"""`ghsync sync`."""

from collections.abc import Collection
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from ghsync_cli import exits
from ghsync_cli.context import AccountOption, existing_accounts, opened_mirror
from ghsync_core.progress import HISTORY_LANES, RECENT_LANES, LaneName

if TYPE_CHECKING:
    from ghsync_core.mirror import Mirror

LONGEST_SECONDS = 10**9


class Lane(StrEnum):
    RECENT = "recent"
    HISTORY = "history"


_LANES = {None: tuple(LaneName), Lane.RECENT: RECENT_LANES, Lane.HISTORY: HISTORY_LANES}


def _positive(seconds: float | None) -> float | None:
    if seconds is not None and not 0 < seconds <= LONGEST_SECONDS:
        raise typer.BadParameter(f"give a number above 0, up to {LONGEST_SECONDS:,}")
    return seconds


MaxSecondsOption = Annotated[
    float | None,
    typer.Option(
        metavar="N", callback=_positive, help="Stop after N seconds; a later run goes on."
    ),
]


def sync(
    lane: Annotated[
        Lane | None, typer.Option(help="Read only the last few days, or only the older ones.")
    ] = None,
    max_seconds: MaxSecondsOption = None,
    account: AccountOption = None,
) -> None:
    """Import what is due, for every account.

    Reads the last 24 hours first, then history, newest day first. You can stop it at any time:
    the next run goes on where this one ended.
    """
    with opened_mirror() as mirror:
        sync_and_exit(mirror, existing_accounts(mirror, account), _LANES[lane], None, max_seconds)


def sync_and_exit(
    mirror: "Mirror",
    names: list[str],
    lanes: Collection[LaneName],
    streams: Collection[str] | None,
    max_seconds: float | None,
) -> None:
    from ghsync_cli.display.progress import showing
    from ghsync_cli.display.summary import print_summary
    from ghsync_cli.display.tracker import Tracker

    tracker = Tracker([mirror.status(name) for name in names], lanes, streams)
    try:
        with showing(tracker):
            reports = mirror.sync(
                names, lanes=lanes, streams=streams, max_seconds=max_seconds, observer=tracker
            )
    except KeyboardInterrupt:
        reports = tracker.interrupted()
    print_summary(reports, tracker.elapsed)
    raise typer.Exit(exits.of_outcomes(report.outcome for report in reports))
