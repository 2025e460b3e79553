"""How an import is cut up changes what it costs, and nothing else."""

import json
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ghsync_core.catalogue import STREAMS
from ghsync_core.plan.sizing import Sizing
from ghsync_core.progress import Outcome
from ghsync_sim import Person, Quirks

MIXED = (
    *("heart_rate_raw", "steps_raw", "steps_reconciled", "steps_daily", "sleep_raw"),
    *("hydration_log_raw", "daily_resting_heart_rate_raw"),
)


def expect_density(rig, per_day):
    """Sets the size of the first windows, as if an earlier run had learnt it."""
    for stream in MIXED:
        sizing = Sizing.load(STREAMS[stream])
        sizing.per_day = per_day
        sizing.rhythm.scale_to(per_day)
        saved = json.dumps({"history": sizing.saved()})
        rig.sql("UPDATE stream_state SET sizing = %s WHERE stream = %s", saved, stream)


def contents(rig):
    rows = [rig.sql(f"SELECT to_jsonb(t) - 'source_id' FROM {each} t ORDER BY 1") for each in MIXED]
    marks = """SELECT data_type, representation, day, outcome, fetched_records, stored_changes
                 FROM history_audit ORDER BY 1, 2, 3"""
    return rows, rig.sql(marks)


def fresh(rig):
    rig.configure(*MIXED, history_floor=date(2026, 3, 4))
    rig.join(since=date(2026, 3, 6), heart_rate_per_day=150)


@pytest.fixture(scope="module")
def reference(new_rig):
    with new_rig() as rig:
        fresh(rig)
        rig.history()
        rig.assert_history_is_whole()
        return contents(rig)


@settings(max_examples=12)
@given(
    quirks=st.builds(
        Quirks,
        page_cap=st.integers(20, 400),
        seam_skipping=st.booleans(),
        empty_page_rate=st.sampled_from([0, 0.2]),
        short_page_rate=st.sampled_from([0, 0.2]),
        oversized_page_rate=st.sampled_from([0, 0.2]),
        trailing_page_rate=st.sampled_from([0, 0.3]),
        seed=st.integers(0, 99),
        reconcile_order=st.sampled_from(["newest_first", "oldest_first"]),
        rollup_end=st.sampled_from(["next_midnight", "last_second", "date_only"]),
    ),
    per_day=st.sampled_from([1, 1500, 20_000]),
    in_flight=st.integers(1, 16),
)
def test_any_sizes_give_equal_rows_keys_and_marks(new_rig, reference, quirks, per_day, in_flight):
    with new_rig(quirks=quirks) as rig:
        fresh(rig)
        rig.configure(max_in_flight=in_flight)
        expect_density(rig, per_day)

        assert rig.history().outcome is Outcome.DONE

        assert contents(rig) == reference


def test_resizing_in_mid_import_reopens_nothing(rig, reference):
    fresh(rig)
    rig.sim.quirks.page_cap = 40
    rig.configure(requests_per_second=0.01)
    assert rig.history(max_seconds=3000).outcome is Outcome.WORK_LEFT
    marked = {stream: set(rig.marks(stream)) for stream in MIXED}
    assert any(marked.values())

    rig.sim.requests.clear()
    rig.sim.quirks.page_cap = 5000
    rig.configure(requests_per_second=10_000)
    expect_density(rig, 1)
    rig.history()

    assert all(marked[request.stream].isdisjoint(request.days) for request in rig.asked())
    assert contents(rig) == reference


def test_a_first_import_takes_few_more_requests_than_it_must(rig):
    rig.configure("heart_rate_raw", history_floor=date(2010, 1, 1), max_in_flight=2)
    person = rig.join(Person(seed=3, since=date(2026, 2, 25), types=["heart-rate"]))

    rig.history()

    records = sum(person.count("heart_rate_raw", day) for day in rig.history_days[-20:])
    assert rig.value("SELECT count(*) FROM heart_rate_raw") == records
    assert len(rig.asked()) <= 1.5 * (records / 5000 + len(rig.history_days) / 366)


def test_a_day_off_the_wrist_costs_about_one_request(rig):
    rig.configure("heart_rate_raw", history_floor=date(2025, 9, 1))
    rig.sim.quirks = Quirks.none(page_cap=100)
    rig.join(types=["heart-rate"], heart_rate_per_day=600, worn_share=0.1)

    rig.history()

    rig.assert_history_is_whole()
    empty_days = list(rig.marks("heart_rate_raw").values()).count("EMPTY")
    empty_answers = sum(not request.records for request in rig.asked())
    assert empty_answers < 1.5 * empty_days
