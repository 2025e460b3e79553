"""Splits a window's figures by day."""

from collections import Counter
from datetime import date, datetime

from ghsync_core.decode.identity import Rows
from ghsync_core.fetch.pages import times_of
from ghsync_core.plan.days import Days, each_day
from ghsync_core.store.audit import DayResult


def records_by_day(rows: Rows) -> Counter[date]:
    times = times_of(rows)
    if times and isinstance(times[0], datetime):
        return Counter(map(datetime.date, times))  # type: ignore[arg-type]
    return Counter(times)


def day_results(days: Days, rows: Rows, changes: Counter[date]) -> list[DayResult]:
    fetched = records_by_day(rows)
    return [DayResult(day, fetched[day], changes[day]) for day in each_day(days)]
