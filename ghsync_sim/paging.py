"""Pages of list and reconcile: tokens, sizes, seams and the odd pages that Google sends."""

import hashlib
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from random import Random
from typing import NamedTuple

from ghsync_sim.account import Account
from ghsync_sim.archive import Selection
from ghsync_sim.datatypes import DataType, View
from ghsync_sim.messages import Reply, refuse
from ghsync_sim.quirks import Quirks
from ghsync_sim.shelf import Block, Shelf, Window, gzip_of
from ghsync_sim.times import FOREVER

_OPENING = Block.of(b'{"dataPoints":[')


class Cursor(NamedTuple):
    """Where a walk stands. A walk is no snapshot: it resumes by time, and sees later edits."""

    page: int = 1
    last_time: int | None = None
    ties_served: int = 0
    after_empty_page: bool = False


class PageTokens:
    def __init__(self, now: Callable[[], datetime]) -> None:
        self._now = now
        self._issued: dict[str, tuple[str, Cursor, datetime]] = {}

    def issue(self, request: str, cursor: Cursor) -> str:
        token = "page-" + hashlib.sha256(f"{request}{cursor}".encode()).hexdigest()[:32]
        self._issued[token] = (request, cursor, self._now())
        return token

    def page_of(self, token: str | None) -> int:
        if not token:
            return 1
        return self._issued[token][1].page if token in self._issued else 0

    def redeem(self, token: str | None, request: str, quirks: Quirks) -> Cursor:
        if not token:
            return Cursor()
        if token in self._issued:
            bound_to, cursor, issued = self._issued[token]
            lifetime = quirks.page_token_lifetime
            if bound_to == request and (lifetime is None or self._now() - issued < lifetime):
                return cursor
        raise refuse(400, "The page token is not valid for this request.", "INVALID_PAGE_TOKEN")

    def forget(self) -> None:
        """Make every token given out so far invalid."""
        self._issued.clear()


def _ties(shelf: Shelf, indexes: Sequence[int], time: int, sign: int) -> tuple[int, int]:
    """Where the points at `time` start and stop. `sign` is -1 if the newest come first."""

    def key(index: int) -> int:
        return sign * shelf.times[index]

    return bisect_left(indexes, sign * time, key=key), bisect_right(indexes, sign * time, key=key)


class Walk(NamedTuple):
    account: Account
    datatype: DataType
    view: View
    window: Window
    quirks: Quirks

    def rest(self, cursor: Cursor) -> Iterator[Selection]:
        """The points that come after the cursor."""
        newest_first = self.view == "raw" or self.quirks.reconcile_order == "newest_first"
        last, within = cursor.last_time, None
        if last is not None:
            within = Window(-FOREVER, last + 1) if newest_first else Window(last, FOREVER)
        sign = -1 if newest_first else 1
        for shelf, indexes in self.account.archive.select(
            self.datatype,
            self.view,
            self.window,
            self.account.synced,
            within=within,
            newest_first=newest_first,
        ):
            if last is not None:
                first_tie, past_ties = _ties(shelf, indexes, last, sign)
                unserved = min(past_ties, first_tie + cursor.ties_served)
                indexes = indexes[past_ties if self.quirks.seam_skipping else unserved :]
            if indexes:
                yield shelf, indexes


def _take(selections: Iterator[Selection], size: int) -> tuple[list[Selection], bool]:
    """Up to `size` points, and whether any are left."""
    taken: list[Selection] = []
    for shelf, indexes in selections:
        if size:
            taken.append((shelf, indexes[:size]))
        if len(indexes) > size:
            return taken, True
        size -= len(indexes)
    return taken, False


def _count(page: list[Selection]) -> int:
    return sum(len(indexes) for _, indexes in page)


def _advance(cursor: Cursor, page: list[Selection]) -> Cursor:
    shelf, indexes = page[-1]
    last = shelf.times[indexes[-1]]
    ties = sum(index in indexes for index in shelf.between(last, last + 1))
    return Cursor(cursor.page + 1, last, ties + cursor.ties_served * (last == cursor.last_time))


def _render(page: list[Selection], token: str | None) -> Reply:
    token_member = b'"nextPageToken":"%s"' % token.encode() if token else b""
    if not page:
        return Reply(body=b"{%s}" % token_member, next_token=token)
    *whole, (last_shelf, last_indexes) = page
    blocks = [_OPENING]
    for shelf, indexes in (*whole, (last_shelf, last_indexes[:-1])):
        blocks += shelf.blocks(indexes)
    closing = b"],%s}" % token_member if token else b"]}"
    blocks.append(Block.of(last_shelf.texts(last_indexes[-1:])[0] + closing))
    return Reply(body=gzip_of(blocks), gzipped=True, records=_count(page), next_token=token)


def serve_page(walk: Walk, tokens: PageTokens, request: str, token: str | None, size: int) -> Reply:
    """`request` spells out all that a token is bound to."""
    quirks = walk.quirks
    cursor = tokens.redeem(token, request, quirks)
    rng = Random(f"{quirks.seed}{request}{cursor.page}")
    empty, short, oversized, trailing = (rng.random() for _ in range(4))
    if empty < quirks.empty_page_rate and not cursor.after_empty_page:
        unmoved = cursor._replace(page=cursor.page + 1, after_empty_page=True)
        return _render([], tokens.issue(request, unmoved))
    size = min(size, quirks.page_cap)
    if oversized < quirks.oversized_page_rate:
        size += rng.randint(1, 1 + size // 10)
    page, more = _take(walk.rest(cursor), size)
    if short < quirks.short_page_rate and _count(page) > 1:
        page, more = _take(iter(page), rng.randint(_count(page) // 2, _count(page) - 1))
    if page and (more or trailing < quirks.trailing_page_rate):
        return _render(page, tokens.issue(request, _advance(cursor, page)))
    return _render(page, None)
