"""What a sync did, and what to do next."""

from datetime import timedelta

from rich.table import Table
from rich.text import Text

from ghsync_cli.context import out
from ghsync_cli.display.progress import LANE_TITLES
from ghsync_cli.display.text import duration
from ghsync_core.progress import Counts, Outcome, SyncReport

_VERDICTS = {
    Outcome.DONE: ("all done", "green"),
    Outcome.WORK_LEFT: ("work is left", "yellow"),
    Outcome.NEEDS_ATTENTION: ("needs attention", "red"),
    Outcome.SIGN_IN_NEEDED: ("sign-in needed", "red"),
}
_NEXT_STEPS = {
    Outcome.DONE: "`ghsync report` shows your data, and `ghsync up` keeps it current.",
    Outcome.WORK_LEFT: "run `ghsync sync` again, or leave `ghsync up` running. Nothing is lost.",
    Outcome.NEEDS_ATTENTION: "`ghsync status` lists the causes. Mend them, then `ghsync retry`.",
    Outcome.SIGN_IN_NEEDED: "sign in with `ghsync login`. Your data and progress are kept.",
}


def print_summary(reports: list[SyncReport], elapsed: timedelta) -> None:
    for report in reports:
        verdict, colour = _VERDICTS[report.outcome]
        reason = f" ({report.reason})" if report.reason else ""
        out.print(Text.assemble((f"{report.account}: ", "bold"), (verdict, colour), reason))
        busy = {LANE_TITLES[lane]: each for lane, each in report.lanes.items() if each.requests}
        if busy:
            out.print(_table(busy))
        out.print()
    out.print(f"Took {duration(elapsed)}.")
    out.print(f"Next: {_NEXT_STEPS[max(report.outcome for report in reports)]}")


def _table(lanes: dict[str, Counts]) -> Table:
    table = Table("Lane", box=None, padding=(0, 0, 0, 2))
    for heading in ("Requests", "Failures", "Days", "Fetched records", "Stored changes"):
        table.add_column(heading, justify="right")
    total = {"total": sum(lanes.values(), Counts())} if len(lanes) > 1 else {}
    for title, each in (lanes | total).items():
        figures = each.requests, each.failures, each.days, each.fetched_records, each.stored_changes
        table.add_row(title, *(f"{figure:,}" for figure in figures))
    return table
