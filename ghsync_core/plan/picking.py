"""Picks the days that a lane takes next."""

from collections.abc import Mapping
from datetime import date, datetime

from ghsync_core.plan.days import ONE_DAY, Days, days_of
from ghsync_core.plan.frontier import Frontier
from ghsync_core.plan.sizing import Sizing
from ghsync_core.plan.window import Window
from ghsync_core.plan.work import State, Work


def pick_days(
    free: Days, work: Mapping[date, Work], sizing: Sizing, frontier: Frontier, now: datetime
) -> Window | None:
    """Saved work that is due, else the newest untouched days."""
    due = {day: each for day, each in work.items() if day in free and each.is_due(now)}
    if due:
        head = max(due.values(), key=_urgency)
        alike = days_of(day for day, each in due.items() if _can_share(each, head))
        first, end = alike.around(head.day) or (head.day, head.day + ONE_DAY)
        limit = head.max_days
    elif frontier.has_room and (untouched := free - days_of(work)):
        first, end = untouched.last()
        limit = (end - first).days
    else:
        return None
    days = frontier.days(end, sizing)
    return Window.of_days(end - ONE_DAY * min(days, limit, (end - first).days), end)


def _urgency(work: Work) -> tuple[bool, bool, int, date]:
    """A fault in the content is chased straight down to its day.

    Other faults are split widest first, so that a success falls between two failures unless the
    whole stream is failing.
    """
    waiting = work.state == State.WAITING
    return work.cursor is not None, not waiting, work.max_days if waiting else 0, work.day


def _can_share(work: Work, head: Work) -> bool:
    alike = (work.state, work.max_days) == (head.state, head.max_days)
    return alike and work.cursor is None and head.cursor is None
