"""Makes a window's rows equal to Google's answer. The only code that deletes from the mirror."""

from dataclasses import dataclass, field
from functools import partial

from ghsync_core.catalogue import Representation, Stream
from ghsync_core.catalogue.timing import DAY, HOUR, Axis, position
from ghsync_core.decode.identity import Rows
from ghsync_core.decode.page import decode_point
from ghsync_core.decode.rows import SOURCE_JSON, TIME
from ghsync_core.errors import Failure, Kind, NotOwned
from ghsync_core.fetch import requests
from ghsync_core.fetch.pages import Pages, check_size, times_of
from ghsync_core.lanes.results import records_by_day
from ghsync_core.lanes.session import Session
from ghsync_core.plan.days import Calendar, Days, days_of
from ghsync_core.plan.window import Window
from ghsync_core.progress import LaneName
from ghsync_core.store import mirror_rows, streams, work
from ghsync_core.store.database import Connection
from ghsync_core.store.mirror_rows import Changes
from ghsync_core.store.streams import StreamState

# Neither the stream's own request nor its window is at fault: park no stream, shrink no window.
_LOOKUP_KINDS = {Kind.REFUSED: Kind.REJECTED, Kind.OVERSIZED: Kind.PASSING}


@dataclass
class Replacement:
    stream: Stream
    window: Window
    rows: Rows = field(default_factory=dict)  # in the window
    moved: Rows = field(default_factory=dict)  # named records that now lie outside it
    looked_up: set[str] = field(default_factory=set)

    def days_to_hold(self, state: StreamState) -> Days:
        """The days written to, which must now be settled before history may mark them."""
        written = days_of(records_by_day(self.rows) | records_by_day(self.moved))
        return (written & state.unmarked) - state.held

    def apply(self, tx: Connection, account_id: int) -> Changes:
        stream, window, kept = self.stream, self.window, self.rows | self.moved
        if stream.type.gettable and not stream.is_rollup:
            absent = mirror_rows.absent_names(tx, account_id, stream, window, kept)
            if not self.looked_up.issuperset(absent):
                raise NotOwned(f"a record moved into {stream.name} {window} while it was read")
        changes = mirror_rows.upsert(tx, account_id, stream, kept, repair=True)
        return changes + mirror_rows.delete_absent(tx, account_id, stream, window, kept)


def hold_days(tx: Connection, account_id: int, stream: Stream, days: Days) -> None:
    """Takes the days from history, whose checkpoints no longer describe their rows."""
    if days:
        work.close(tx, account_id, stream, days, but=LaneName.RELOAD)
        streams.change_spans(tx, account_id, stream, "held_days", "+", days)


def horizon(stream: Stream, calendar: Calendar) -> int:
    """The position after which no record can lie yet, even for a wearer at UTC+14."""
    return position(calendar.now) + (0 if stream.timing.axis is Axis.PHYSICAL else 14 * HOUR)


async def fetch_replacement(session: Session, pages: Pages, window: Window) -> Replacement:
    """Everything is fetched before anything is written, so a failure deletes nothing."""
    stream, sizing = pages.stream, pages.sizing
    replacement, unread = Replacement(stream, window), window
    now = horizon(stream, session.env.calendar())
    is_day = (window.day_count, window.seconds) == (1, DAY)  # any other window comes sized
    while unread.seconds:
        piece = sizing.piece(unread, now=now) if is_day else unread
        rows = await _trusted_answer(session, pages, piece)
        sizing.learn(piece, times_of(rows), now=now)
        replacement.rows |= rows
        try:
            check_size(replacement.rows)
        except Failure as failure:  # smaller pieces would only add up to the same day
            raise Failure(Kind.CONTENT, failure.code, failure.detail) from None
        session.budget.note_progress()
        unread = Window(window.start, piece.start)
    if stream.type.gettable and not stream.is_rollup:
        await _look_up_absent(session, pages, replacement)
    return replacement


async def _trusted_answer(session: Session, pages: Pages, window: Window) -> Rows:
    """Asks again if the answer is empty, or stops short, where rows are stored.

    A wrongly empty page looks like that, be it the only one or the last of several.
    """
    stream, rows = pages.stream, await pages.whole(window)
    silent = window.span
    if times := times_of(rows):
        step = DAY if stream.timing.axis is Axis.DATE else 1
        silent -= Window(position(min(times)), position(max(times)) + step).span

    def would_empty(connection: Connection) -> bool:
        parts = (Window(*part) for part in silent)
        return any(mirror_rows.has_rows(connection, session.account.id, stream, p) for p in parts)

    if await session.env.query(would_empty):
        return max(await pages.whole(window), rows, key=len)
    return rows


async def _look_up_absent(session: Session, pages: Pages, replacement: Replacement) -> None:
    """A named record that is missing from its window may only have been given another date."""
    stream, window = pages.stream, replacement.window
    start, end = map(stream.timing.axis.bound, (window.start, window.end))
    absent = await session.env.query(
        mirror_rows.absent_names, session.account.id, stream, window, replacement.rows
    )
    for name in absent:
        for key, row in (await _look_up(pages, name)).items():
            inside = start <= row[TIME] < end
            if stream.representation is Representation.RAW:
                (replacement.rows if inside else replacement.moved)[key] = row
            elif not inside:  # inside, it is absent because another source's record won
                replacement.moved[key] = (*row[:SOURCE_JSON], None, *row[SOURCE_JSON + 1 :])
        replacement.looked_up.add(name)
        session.budget.note_progress()


async def _look_up(pages: Pages, name: str) -> Rows:
    """The record, or nothing if Google says that it is gone."""
    request, decode = requests.point(pages.stream, name), partial(decode_point, pages.stream, name)
    try:
        return await pages.google.call(request, decode, pages.counts)
    except Failure as failure:
        if failure.kind is Kind.GONE:
            return {}
        failure.kind = _LOOKUP_KINDS.get(failure.kind, failure.kind)
        raise
