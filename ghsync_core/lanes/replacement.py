"""Makes a window's rows equal to Google's answer. The only code that deletes from the mirror."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date
from functools import partial

from ghsync_core.catalogue import Representation, Stream
from ghsync_core.decode.identity import Rows
from ghsync_core.decode.page import decode_point
from ghsync_core.decode.rows import SOURCE_JSON, TIME
from ghsync_core.errors import Failure, Kind
from ghsync_core.fetch import requests
from ghsync_core.fetch.pages import Pages, check_size, times_of
from ghsync_core.lanes.results import records_by_day
from ghsync_core.lanes.session import Session
from ghsync_core.plan.days import Days, days_of
from ghsync_core.plan.sizing import NO_HORIZON
from ghsync_core.plan.window import Window
from ghsync_core.progress import LaneName
from ghsync_core.store import mirror_rows, streams, work
from ghsync_core.store.database import Connection


@dataclass
class Replacement:
    stream: Stream
    window: Window
    rows: Rows = field(default_factory=dict)  # in the window
    moved: Rows = field(default_factory=dict)  # named records that now lie outside it

    def days_written(self) -> Days:
        return days_of(records_by_day(self.rows) | records_by_day(self.moved))

    def apply(self, tx: Connection, account_id: int, hold: Days) -> Counter[date]:
        """`hold` are the days that the recent lane must settle before history may mark them."""
        stream, kept = self.stream, self.rows | self.moved
        changes = mirror_rows.upsert(tx, account_id, stream, kept, repair=True)
        changes += mirror_rows.delete_absent(tx, account_id, stream, self.window, kept)
        if hold:
            work.close(tx, account_id, stream, hold, but=LaneName.RELOAD)
        return changes

    def hold(self, tx: Connection, account_id: int, days: Days) -> None:
        streams.change_spans(tx, account_id, self.stream, "held_days", "+", days)


async def fetch_replacement(
    session: Session, pages: Pages, window: Window, *, now: int = NO_HORIZON
) -> Replacement:
    """Everything is fetched before anything is written, so a failure deletes nothing."""
    replacement = Replacement(pages.stream, window)
    unread = window
    while unread.seconds:
        piece = unread
        if window.day_count == 1:
            whole_day = window.seconds == Window.of_days(window.first_day, window.end_day).seconds
            found = len(replacement.rows) if whole_day else None
            piece = pages.sizing.piece(unread, found=found, now=now)
        rows = await _trusted_answer(session, pages, piece)
        pages.sizing.learn(piece, times_of(rows), now=now)
        replacement.rows |= rows
        check_size(replacement.rows)
        session.budget.note_progress()
        unread = Window(window.start, piece.start)
    if pages.stream.type.gettable and not pages.stream.is_rollup:
        await _look_up_absent(session, pages, replacement)
    return replacement


async def _trusted_answer(session: Session, pages: Pages, window: Window) -> Rows:
    """An empty answer that would delete rows must be given twice."""
    rows = await pages.whole(window)
    if rows or not await session.env.query(
        mirror_rows.has_rows, session.account.id, pages.stream, window
    ):
        return rows
    return await pages.whole(window)


async def _look_up_absent(session: Session, pages: Pages, replacement: Replacement) -> None:
    """A named record that is missing from its window may only have been given another date."""
    stream, window = pages.stream, replacement.window
    start, end = map(stream.timing.axis.bound, (window.start, window.end))
    absent = await session.env.query(
        mirror_rows.absent_names, session.account.id, stream, window, replacement.rows
    )
    for name in absent:
        try:
            request, decode = requests.point(stream, name), partial(decode_point, stream, name)
            found = await pages.google.call(request, decode, pages.counts)
        except Failure as failure:
            if failure.kind is Kind.GONE:
                continue
            # Not the stream's own request, so its refusal must not park the stream.
            kind = Kind.REJECTED if failure.kind is Kind.REFUSED else failure.kind
            raise Failure(kind, failure.code, failure.detail) from None
        session.budget.note_progress()
        ((key, row),) = found.items()
        inside = start <= row[TIME] < end
        if stream.representation is Representation.RAW:
            (replacement.rows if inside else replacement.moved)[key] = row
        elif not inside:  # inside, it is absent because another source's record won
            replacement.moved[key] = (*row[:SOURCE_JSON], None, *row[SOURCE_JSON + 1 :])
