"""The lanes that replace whole days: a person's reload, and settling the recent lane's old days."""

from ghsync_core.lanes.day_lane import DayLane
from ghsync_core.lanes.replacement import fetch_replacement
from ghsync_core.lanes.results import day_results
from ghsync_core.plan.days import Days
from ghsync_core.plan.spans import Spans
from ghsync_core.plan.window import Window
from ghsync_core.progress import LaneName
from ghsync_core.store import audit, streams, work
from ghsync_core.store.database import Connection
from ghsync_core.store.streams import StreamState


class Settle(DayLane):
    """Releases a held day to history, once no stale row of the recent lane's can remain in it."""

    name = LaneName.SETTLE
    sizing_key = "recent"

    async def advance(self, state: StreamState, window: Window) -> None:
        session, stream, days = self.session, state.stream, window.days
        account_id = session.account.id
        # A day that was still recent when the fetch began may have changed since.
        final = days & session.env.calendar().history
        began = session.env.clock.now()
        replacement = await fetch_replacement(session, self.pages(state), window)
        hold = (replacement.days_written() - final) & state.unmarked
        marked: Days = final if self.name is LaneName.RELOAD else Spans()

        def write(tx: Connection) -> int:
            changes = replacement.apply(tx, account_id, hold)
            work.close(tx, account_id, stream, days)
            if marked:
                results = day_results(marked, replacement.rows, changes)
                audit.mark(tx, account_id, stream, results, began, session.env.clock.now())
            replacement.hold(tx, account_id, hold)
            streams.change_spans(tx, account_id, stream, "held_days", "-", final)
            streams.change_spans(tx, account_id, stream, "reload_days", "-", days)
            return changes.total()

        await self.commit(state, window, write)
        state.held, state.reload = (state.held | hold) - final, state.reload - days
        self.counts.fetched_records += len(replacement.rows)
        self.finished(state, days, marked=marked)


class Reload(Settle):
    """Replaces the days that a person asked for, and marks those that are history."""

    name = LaneName.RELOAD
    sizing_key = "reload"
