"""Whatever arrives, a reader gives a valid result or our own error."""

import json
import math
from datetime import date
from pathlib import Path

import httpx
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from ghsync_core.catalogue import STREAMS
from ghsync_core.decode.page import decode_page
from ghsync_core.decode.rows import TIME
from ghsync_core.errors import CodedError, Failure
from ghsync_core.fetch.http import Reply
from ghsync_core.fetch.refusals import Refusal
from ghsync_core.fetch.retry_after import LONGEST_WAIT, allowance, asked_wait
from ghsync_core.plan.window import Window
from tests.rig import NOW

CASES = Path(__file__).parents[1] / "cases"
WINDOW = Window.of_days(date(2026, 3, 1), date(2026, 3, 13))
KINDS = {"list": "raw", "reconcile": "reconciled", "dailyRollUp": "daily"}


def stream_of(path):
    data_type, method, *_ = path.name.split(".")
    return STREAMS.get(f"{data_type.replace('-', '_')}_{KINDS.get(method)}")


PAGES = [(stream_of(p), p.read_bytes()) for p in sorted(CASES.glob("*.json")) if stream_of(p)]
ERRORS = [path.read_bytes() for path in sorted(CASES.glob("*.error.*.json"))]
AWKWARD = st.sampled_from(
    [
        *(None, True, [], {}, [None], [[]], "", "NaN", "Infinity", "\0", "\ud800", "1e999", "-0s"),
        *(-1, 0, 1.5, 2**31, 2**63, 10**400, 1e308, "9" * 30, "9" * 30 + "s", "86400s", "-86401s"),
        *("0001-01-01T00:00:00Z", "9999-12-31T23:59:59-23:59", "2026-03-08T10:00:00", "2026-02-30"),
    ]
)


def places(value):
    members = value.items() if isinstance(value, dict) else enumerate(value)
    for key, member in members:
        yield value, key
        if isinstance(member, dict | list):
            yield from places(member)


@st.composite
def damaged(draw, body):
    if draw(st.integers(0, 3)) == 0:
        start = draw(st.integers(0, len(body)))
        return body[:start] + draw(st.binary(max_size=4)) + body[start + draw(st.integers(0, 40)) :]
    document, rng = json.loads(body), draw(st.randoms(use_true_random=True))
    for _ in range(draw(st.integers(1, 2))):
        holder, key = rng.choice(list(places(document)) or [(document, "dataPoints")])
        holder[key] = json.loads(json.dumps(draw(AWKWARD)))
        if rng.random() < 0.2:
            del holder[key]
    return json.dumps(document).encode()


@settings(max_examples=600)
@given(st.data())
def test_a_damaged_page_gives_rows_in_its_window_or_our_error(data):
    stream, whole = data.draw(st.sampled_from(PAGES))
    try:
        page = decode_page(stream, WINDOW, data.draw(damaged(whole)))
    except Failure:
        return
    start, end = map(stream.timing.axis.bound, (WINDOW.start, WINDOW.end))
    assert all(start <= row[TIME] < end for row in page.rows.values())
    assert page.next_token is None or (isinstance(page.next_token, str) and page.next_token)


@given(st.data())
def test_a_page_that_is_cut_anywhere_is_never_accepted(data):
    stream, whole = data.draw(st.sampled_from(PAGES))
    with pytest.raises(Failure, match="BROKEN_REPLY"):
        decode_page(stream, WINDOW, whole[: data.draw(st.integers(0, len(whole.rstrip()) - 1))])


@given(st.data(), st.sampled_from([400, 401, 403, 404, 500]))
def test_a_damaged_error_body_still_gives_our_error(data, status):
    body = data.draw(st.sampled_from(ERRORS).flatmap(damaged))
    error = Refusal.read(Reply(status, httpx.Headers(), body)).error(account_wide=True)
    assert isinstance(error, CodedError)
    assert str(error).isprintable()


WAITS = st.one_of(
    st.text(max_size=12),
    st.from_regex(r"[-+ ]?[0-9]{1,40}(\.[0-9]{0,12})?(e[0-9]{1,3})?s?", fullmatch=True),
    st.sampled_from([b"Fri, 20 Mar 2026 18:05:00 GMT", b"Fri, 31 Dec 9999 23:59:59 -2359"])
    .flatmap(lambda text: st.tuples(st.just(text), st.integers(0, 31), st.integers(0, 10**20)))
    .map(lambda parts: f"{parts[0][: parts[1]].decode()}{parts[2]}{parts[0][parts[1] :].decode()}"),
)


@settings(max_examples=400)
@given(WAITS, WAITS, WAITS | AWKWARD)
@example("Fri, 31 Dec 9999 23:59:59 GMT", "Mon, 01 Jan 0001 00:00:00 +2359", None)
@example("nan", "inf", "infs")
def test_any_retry_after_gives_a_sane_wait_or_none(first, second, delay):
    wait = asked_wait({"retry-after": first, "date": second}, delay, NOW)
    assert wait is None or 0 < wait <= LONGEST_WAIT

    allowed = allowance({"ratelimit-remaining": first, "ratelimit-reset": second}, NOW)
    assert allowed is None or (math.isfinite(allowed[0]) and 0 < allowed[1] <= LONGEST_WAIT)
