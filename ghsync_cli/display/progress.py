"""Draws a sync's progress on stderr: bars on a terminal, occasional lines elsewhere."""

import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from datetime import UTC, datetime

from rich.console import Group, RenderableType
from rich.live import Live
from rich.padding import Padding
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from ghsync_cli.context import err
from ghsync_cli.display.text import counted, duration
from ghsync_cli.display.tracker import AccountProgress, Tracker
from ghsync_core.catalogue import STREAMS
from ghsync_core.progress import Counts, LaneName

MOST_STREAM_BARS = 12
LINES_PER_ACCOUNT = 6  # besides its streams' bars
SECONDS_BETWEEN_LINES = 30
LANE_TITLES = {
    LaneName.FAST: "fast pass",
    LaneName.SETTLE: "settling",
    LaneName.FULL: "full pass",
    LaneName.RELOAD: "reload",
    LaneName.ROUTES: "routes",
    LaneName.HISTORY: "history",
}
_NAME_WIDTH = max(map(len, STREAMS)) + 2


def showing(tracker: Tracker) -> AbstractContextManager[object]:
    if not err.is_interactive:
        return _plain_lines(tracker)
    return Live(
        console=err,
        get_renderable=lambda: screen(tracker, err.height),
        refresh_per_second=2,
        transient=True,
        redirect_stdout=False,
    )


def screen(tracker: Tracker, height: int) -> Group:
    room = (height - 2) // len(tracker.accounts) - LINES_PER_ACCOUNT
    parts: list[RenderableType] = []
    for progress in tracker.accounts.values():
        if room < 0:
            line = f"{progress.name}: {_wait(progress) or _line(progress)}"
            parts.append(Text(line, no_wrap=True, overflow="ellipsis"))
        else:
            parts += _account(progress, min(room, MOST_STREAM_BARS))
    footer = f"{duration(tracker.elapsed)} so far. Ctrl-C stops; the next sync goes on from here."
    return Group(*parts, Text(footer, "dim"))


def _account(progress: AccountProgress, room: int) -> Iterator[RenderableType]:
    yield Text.assemble((f"{progress.name}: ", "bold"), _activity(progress))
    bars = Table.grid(padding=(0, 1), expand=True)
    bars.add_column(width=_NAME_WIDTH, no_wrap=True)
    bars.add_column(ratio=1)
    bars.add_column(justify="right", no_wrap=True)
    marked, wanted = progress.all_days
    if wanted:
        days = progress.days.copy().values()
        title = f"  {sum(done >= of for done, of in days)} of {len(days)} streams complete"
        bars.add_row(title, ProgressBar(wanted, marked), f"{100 * marked // wanted}%", style="bold")
    streams = progress.unfinished_streams()
    for name, done, of in streams[:room]:
        bars.add_row(f"  {name}", ProgressBar(of, done), f"{done:,}/{of:,} days")
    if len(streams) > room:
        bars.add_row(f"  {len(streams) - room} more in progress", style="dim")
    yield bars
    if wait := _wait(progress):
        yield Padding.indent(Text(wait, "yellow"), 2)
    yield ""


def _activity(progress: AccountProgress) -> str:
    total = sum(progress.lanes.values(), Counts())
    lane = LANE_TITLES[progress.lane] if progress.lane else "starting"
    requests, records = counted(total.requests, "request"), counted(total.fetched_records, "record")
    return f"{lane}, {requests}, {records} fetched"


def _line(progress: AccountProgress) -> str:
    marked, wanted = progress.all_days
    return _activity(progress) + (f", {100 * marked // wanted}% of days done" if wanted else "")


def _wait(progress: AccountProgress) -> str | None:
    if not (wait := progress.wait):
        return None
    reason, until = wait
    if until is None:
        return f"waiting: {reason}"
    left = duration(until - datetime.now(UTC))
    return f"waiting until {until.astimezone():%H:%M:%S} ({left}): {reason}"


@contextmanager
def _plain_lines(tracker: Tracker) -> Iterator[None]:
    done = threading.Event()

    def tell() -> None:
        next_lines, told = time.monotonic() + SECONDS_BETWEEN_LINES, set[tuple[str, str]]()
        while not done.wait(0.2):
            if time.monotonic() >= next_lines:
                next_lines, told = time.monotonic() + SECONDS_BETWEEN_LINES, set()
                for name, progress in tracker.accounts.items():
                    err.print(f"{name}: {_line(progress)}")
            for name, progress in tracker.accounts.items():
                wait, words = progress.wait, _wait(progress)
                if wait and words and (name, wait[0]) not in told:
                    told.add((name, wait[0]))
                    err.print(f"{name}: {words}")

    teller = threading.Thread(target=tell, name="progress", daemon=True)
    teller.start()
    try:
        yield
    finally:
        done.set()
        teller.join()
