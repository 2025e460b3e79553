from datetime import UTC, date, datetime

import pytest

from ghsync_sim import Person, Quirks, points

DAY = date(2026, 3, 5)


def sizes(pages):
    return [len(page.get("dataPoints", [])) for page in pages]


@pytest.fixture
def drinks(blank):
    """Seven drinks at one instant, and an older one."""
    times = [datetime(2026, 3, 5, tzinfo=UTC)] * 7 + [datetime(2026, 3, 4, tzinfo=UTC)]
    made = [points.interval("hydration-log", at, id=str(n)) for n, at in enumerate(times)]
    return blank.person.put("hydration_log_raw", *made)


def test_ties_at_a_seam_are_skipped_unless_that_is_turned_off(sim, blank, drinks):
    assert blank.walk("hydration_log_raw", pageSize=3) == [*drinks[:3], drinks[-1]]
    sim.quirks.seam_skipping = False
    assert blank.walk("hydration_log_raw", pageSize=3) == drinks


def test_a_dense_day_comes_whole_in_capped_pages_with_or_without_gzip(sim, call_as):
    api = call_as(Person(2, DAY, DAY, zone="UTC", heart_rate_per_day=12_000))
    pages = api.pages("heart_rate_raw", pageSize=10_000)
    assert sizes(pages)[:2] == [5000, 5000]
    served = [point for page in pages for point in page["dataPoints"]]
    assert served == api.person.truth("heart_rate_raw", DAY)
    assert api.page("heart_rate_raw").headers["Content-Encoding"] == "gzip"
    api.headers["Accept-Encoding"] = "identity"
    plain = api.page("heart_rate_raw")
    assert "Content-Encoding" not in plain.headers
    assert plain.json()["dataPoints"] == served[:50]


def test_each_odd_page_does_what_it_says_and_loses_nothing(sim, api):
    def pages_with(**quirk):
        sim.quirks = Quirks.none(**quirk)
        return sizes(api.pages("daily_vo2_max_raw", pageSize=5))

    assert pages_with() == [5, 5, 2]
    assert pages_with(page_cap=4) == [4, 4, 4]
    assert pages_with(empty_page_rate=1) == [0, 5, 0, 5, 0, 2]
    assert pages_with(trailing_page_rate=1) == [5, 5, 2, 0]
    assert pages_with(oversized_page_rate=1) == [6, 6]
    short = pages_with(short_page_rate=1)
    assert (max(short) < 5, sum(short)) == (True, 12)


def test_chance_is_the_same_for_the_same_request(sim, api):
    sim.quirks = Quirks(empty_page_rate=0.3, short_page_rate=0.3)
    first = api.pages("steps_reconciled", pageSize=20)
    assert api.pages("steps_reconciled", pageSize=20) == first
    sim.quirks.seed = 1
    assert sizes(api.pages("steps_reconciled", pageSize=20)) != sizes(first)


def test_reconcile_can_run_oldest_first(sim, api):
    newest_first = api.walk("steps_reconciled", pageSize=30)
    sim.quirks.reconcile_order = "oldest_first"
    assert api.walk("steps_reconciled", pageSize=30) == newest_first[::-1]


@pytest.mark.parametrize(
    ("spelling", "day", "rest"),
    [
        ("next_midnight", 6, {"time": {}}),
        ("date_only", 6, {}),
        ("last_second", 5, {"time": {"hours": 23, "minutes": 59, "seconds": 59}}),
    ],
)
def test_a_rollups_end_has_three_spellings(sim, api, spelling, day, rest):
    sim.quirks.rollup_end = spelling
    [bucket] = api.rollup("steps", DAY, date(2026, 3, 6)).json()["rollupDataPoints"]
    assert bucket["civilEndTime"] == {"date": {"year": 2026, "month": 3, "day": day}, **rest}


def test_a_page_generates_only_the_days_it_needs(call_as):
    api = call_as(Person(3, date(2024, 1, 1)))
    member = "heart_rate.sample_time.physical_time"
    assert api.page("heart_rate_raw", filter=f'{member} < "2023-06-01T00:00:00Z"').json() == {}
    assert api.person.archive.shelves_built == 0
    api.page("heart_rate_raw", pageSize=5000, filter=f'{member} >= "2025-03-01T00:00:00Z"')
    assert api.person.archive.shelves_built <= 2
