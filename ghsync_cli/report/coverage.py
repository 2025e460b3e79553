"""The coverage calendar: each day takes the worst state among the streams that are on."""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from itertools import groupby

from ghsync_core.plan.days import ONE_DAY, Days, days_of, each_day
from ghsync_core.plan.spans import Spans
from ghsync_core.plan.work import State
from ghsync_core.status import AccountStatus, StreamStatus, describe_days
from ghsync_core.store.database import Connection

LEGEND = {
    "data": "complete, with data",
    "empty": "complete, nothing recorded",
    "recent": "recent, still changing",
    "pending": "pending",
    "parked": "parked",
}


@dataclass(frozen=True)
class Cell:
    day: date
    state: str

    @property
    def week(self) -> int:
        return int(f"{self.day:%W}")


@dataclass(frozen=True)
class Years:
    """One year's cells, or a run of years in which every day is empty, or every day pending."""

    label: str
    cells: list[Cell]
    uniform_state: str | None


@dataclass(frozen=True)
class Coverage:
    years: list[Years]  # newest first
    counts: Counter[str]
    streams_on: int
    streams_off: list[str]
    parked: list[tuple[str, str, str]]  # stream, days and reason


def coverage(db: Connection, status: AccountStatus, first: date, last: date) -> Coverage:
    calendar = status.calendar
    shown = calendar.wanted & Spans.of(first, min(last, calendar.today) + ONE_DAY)
    on = [each for each in status.streams if each.state.off_reason is None]
    parked = [
        (each.name, days & shown, reason)
        for each in on
        for days, reason in _parked(each)
        if days & shown
    ]
    gaps = Spans(run for each in on for run in each.gaps) if on else shown
    by_priority = {
        "parked": Spans(run for _, days, _ in parked for run in days),
        "pending": gaps,
        "recent": shown - calendar.history,
        "data": _days_with_data(db, status.account.id, on),
        "empty": shown,
    }
    cells = [
        Cell(day, next(state for state, days in by_priority.items() if day in days))
        for day in each_day(shown)
    ]
    return Coverage(
        _years(cells),
        Counter(cell.state for cell in cells),
        len(on),
        [each.name for each in status.streams if each.state.off_reason],
        [(name, describe_days(days), reason or "") for name, days, reason in parked],
    )


def _parked(stream: StreamStatus) -> list[tuple[Days, str | None]]:
    if stream.state.is_parked:
        return [(stream.state.unmarked, stream.state.pause_reason)]
    return [(each.days, each.reason) for each in stream.work if each.state == State.PARKED]


def _days_with_data(db: Connection, account_id: int, streams: list[StreamStatus]) -> Days:
    """The one thing that the coverage cache does not say. The server reduces it to a row a day."""
    rows = db.execute(
        """SELECT DISTINCT day
             FROM google_health.history_audit JOIN google_health.stream_state
                  USING (connection_id, data_type, representation, calendar_policy, key_policy)
            WHERE connection_id = %s AND outcome = 'DATA' AND stream = ANY(%s)""",
        [account_id, [each.name for each in streams]],
    )
    return days_of(row.day for row in rows)


def _years(cells: list[Cell]) -> list[Years]:
    def uniform_state(year: list[Cell]) -> str | None:
        states = {cell.state for cell in year}
        return states.pop() if states in ({"empty"}, {"pending"}) else None

    years = [list(days) for _, days in groupby(cells, lambda cell: cell.day.year)]
    found = []
    for state, group in groupby(years, uniform_state):
        alike = list(group)
        if state is None:
            found += [Years(str(year[0].day.year), year, None) for year in alike]
        else:
            ends = dict.fromkeys(str(year[0].day.year) for year in (alike[0], alike[-1]))
            found.append(Years(" to ".join(ends), [], state))
    return found[::-1]
