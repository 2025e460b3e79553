"""The lanes that replace whole days: settling the recent lane's old days, and a person's reload."""

from typing import ClassVar

from ghsync_core.lanes.day_lane import DayLane
from ghsync_core.lanes.replacement import fetch_replacement, hold_days
from ghsync_core.lanes.results import day_results
from ghsync_core.plan.days import Days
from ghsync_core.plan.spans import Spans
from ghsync_core.plan.window import Window
from ghsync_core.progress import LaneName
from ghsync_core.store import audit, streams, work
from ghsync_core.store.database import Connection
from ghsync_core.store.streams import StreamState


class ReplacingLane(DayLane):
    writes_marks: ClassVar[bool]

    async def advance(self, state: StreamState, window: Window) -> int:
        session, stream, days = self.session, state.stream, window.days
        account_id, began = session.account.id, session.env.calendar()
        final = days & began.history  # a day that is still recent may change during the fetch
        marked: Days = final if self.writes_marks else Spans()
        replacement = await fetch_replacement(session, self.pages(state), window)
        hold = replacement.days_to_hold(state) - final

        def write(tx: Connection) -> int:
            changes = replacement.apply(tx, account_id)
            work.close(tx, account_id, stream, days)
            if marked:
                results = day_results(marked, replacement.rows, changes)
                audit.mark(tx, account_id, stream, results, began.now, session.env.clock.now())
            # After the mark: history takes these locks in that order too.
            hold_days(tx, account_id, stream, hold)
            streams.change_spans(tx, account_id, stream, "held_days", "-", final)
            streams.change_spans(tx, account_id, stream, "reload_days", "-", days)
            return changes.total()

        await self.commit(state, window, write)
        state.hold(hold)
        state.held, state.reload = state.held - final, state.reload - days
        self.counts.fetched_records += len(replacement.rows)
        self.finished(state, days, marked=marked)
        return len(replacement.rows)


class Settle(ReplacingLane):
    """Releases a held day to history, once no stale row of the recent lane's can remain in it."""

    name = LaneName.SETTLE
    sizing_key = "recent"
    writes_marks = False


class Reload(ReplacingLane):
    """Replaces the days that a person asked for, and marks those that are history."""

    name = LaneName.RELOAD
    sizing_key = "reload"
    writes_marks = True
