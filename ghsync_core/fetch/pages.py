"""Walks a window's pages, and closes the seams at which Google can skip records."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from itertools import count

from ghsync_core.catalogue import Stream
from ghsync_core.catalogue.timing import DAY, HOUR, day_at, position
from ghsync_core.decode.identity import Rows, merge
from ghsync_core.decode.page import Page, decode_page
from ghsync_core.decode.rows import TIME
from ghsync_core.decode.traversal import note_token
from ghsync_core.errors import Failure, Kind
from ghsync_core.fetch import requests
from ghsync_core.fetch.client import Google
from ghsync_core.plan.sizing import Sizing
from ghsync_core.plan.window import Window
from ghsync_core.progress import Counts

FEW_PAGES = 6  # the most for a window over several days
SEAM_READINGS, AGREEING = 16, 5
MAX_RECORDS = 400_000  # in one window that is held in memory


class TooDense(Exception):
    """A window over several days needs too many pages. Nothing of it is stored."""

    def __init__(self, fitting_days: int = 0) -> None:
        self.fitting_days = fitting_days  # so many of its newest days were seen to fit one page


def times_of(rows: Rows) -> list[date]:
    return [row[TIME] for row in rows.values()]


@dataclass(frozen=True)
class Pages:
    google: Google
    counts: Counts
    stream: Stream
    sizing: Sizing

    async def page(self, window: Window, token: str | None) -> Page:
        with _failing_as(self.stream, window):
            return await self._with_seam(await self._sized(window, token))

    async def whole(self, window: Window) -> Rows:
        with _failing_as(self.stream, window):
            return await self._walk(window)

    async def _walk(self, window: Window) -> Rows:
        rows: Rows = {}
        token, tokens_seen = None, b""
        for number in count(1):
            page = await self._sized(window, token)
            if page.next_token and window.day_count > 1 and not self.stream.timing.open_ended:
                self._refuse_if_too_dense(window, page, rows, number)
            merge(self.stream, rows, (await self._with_seam(page)).rows)
            check_size(rows)
            if (token := page.next_token) is None:
                break
            tokens_seen = note_token(tokens_seen, token)
        return rows

    async def _sized(self, window: Window, token: str | None) -> Page:
        page = await self._one(window, token)
        self.sizing.learn_page(page.size, cut=page.next_token is not None)
        return page

    async def _one(self, window: Window, token: str | None) -> Page:
        request = requests.page(self.stream, window, token)
        page = await self.google.call(
            request, partial(decode_page, self.stream, window), self.counts
        )
        self.counts.pages += 1
        return page

    async def _with_seam(self, page: Page) -> Page:
        """Reads the second in which a page ended again: its ties may be on no page at all."""
        if page.next_token is None or page.last is None or not self.stream.timing.narrows:
            return page
        second, rows = Window.of_second(page.last), dict(page.rows)
        start, end = map(self.stream.timing.axis.bound, (second.start, second.end))
        # A reading that is itself cut can skip ties too, so another follows, with other bounds.
        counts: list[int] = []
        for extra in range(SEAM_READINGS):
            found, sizes = await self._read_ties(Window(second.start, second.end + extra))
            tied = {key: row for key, row in found.items() if start <= row[TIME] < end}
            merge(self.stream, rows, tied)
            counts.append(len(tied))
            if len(sizes) > 1 and sum(sizes) == max(sizes) >= max(self.sizing.capacity, 25):
                break  # one full page and then nothing is just what skipping would look like
            # Some answers always end in a token and an empty page; then agreement must do.
            if not any(sizes[:-1]) or counts[-AGREEING:] == [max(counts)] * AGREEING:
                return replace(page, rows=rows, seam=second.start)
        detail = f"field {self.stream.timing.member}: records that share a time do not fit a page"
        raise Failure(Kind.CONTENT, "TIE_EXCEEDS_PAGE", detail)

    async def _read_ties(self, window: Window) -> tuple[Rows, list[int]]:
        """The records, and the size of each page."""
        rows: Rows = {}
        token, tokens_seen, sizes = None, b"", []
        while True:
            tied = await self._one(window, token)
            merge(self.stream, rows, tied.rows)
            check_size(rows)
            sizes.append(tied.size)
            if (token := tied.next_token) is None:
                return rows, sizes
            tokens_seen = note_token(tokens_seen, token)

    def _refuse_if_too_dense(self, window: Window, page: Page, earlier: Rows, number: int) -> None:
        times = times_of(earlier) + times_of(page.rows)
        if not times:
            if number >= FEW_PAGES:
                self.sizing.learn_too_dense(window, 0)
                raise TooDense
            return
        oldest, newest = position(min(times)), position(max(times))
        per_second = len(times) / max(newest - oldest, HOUR)
        newest_first = page.last is None or position(page.last) == oldest
        unread = oldest - window.start if newest_first else window.end - newest
        full = page.size >= self.sizing.capacity / 2
        seam_is_blind = page.size and not (self.stream.timing.narrows or self.stream.is_rollup)
        if (
            number >= FEW_PAGES
            or seam_is_blind
            or (full and per_second * unread > 1.5 * self.sizing.capacity)
        ):
            self.sizing.learn_too_dense(window, per_second * DAY if full else 0)
            if not newest_first:
                raise TooDense
            self.sizing.rhythm.note_gap(Window(newest + 1, window.end))
            cut_day = day_at(oldest if full and number == 1 else newest)
            raise TooDense((window.end_day - cut_day).days - 1)


@contextmanager
def _failing_as(stream: Stream, window: Window) -> Iterator[None]:
    try:
        yield
    except Failure as failure:
        if failure.kind is Kind.CONTENT:
            failure = Failure(failure.kind, failure.code, f"{stream} {window}, {failure.detail}")
        failure.window = window
        raise failure from None


def check_size(rows: Rows) -> None:
    if len(rows) > MAX_RECORDS:
        raise Failure(Kind.OVERSIZED, "TOO_MANY_RECORDS", f"over {MAX_RECORDS} in one window")
