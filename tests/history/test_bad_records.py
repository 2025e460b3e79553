"""A bad record leaves its own day as a visible gap, and nothing more."""

import json
from datetime import UTC, date, datetime, timedelta

import pytest

from ghsync_core.progress import Outcome
from ghsync_sim import Person, faults, points
from tests.rig import CUTOFF

BAD_DAY = date(2026, 3, 6)
NOON = datetime(2026, 3, 6, 12, tzinfo=UTC)


def assert_only_gap_is_the_bad_day(rig, stream, *words):
    others = [day for day in rig.history_days if day != BAD_DAY]
    assert sorted(rig.marks(stream)) == others
    rig.assert_rows_are_true(others)
    state, reason, _ = rig.day_status(stream)[BAD_DAY]
    assert state in {"WAITING", "PARKED"}
    assert all(word in reason for word in words), reason
    assert rig.status().streams[0].watermark == BAD_DAY + timedelta(1)


@pytest.mark.parametrize(
    ("stream", "point", "field"),
    [
        ("heart_rate_raw", points.sample("heart-rate", NOON, beatsPerMinute="x"), "beatsPerMinute"),
        ("weight_raw", points.sample("weight", NOON, id="1", weightGrams=True), "weightGrams"),
        ("steps_reconciled", {"steps": {"count": "1", "interval": {}}}, "startTime"),
        ("steps_daily", points.rollup("steps", BAD_DAY, countSum="1.5"), "countSum"),
        (
            "electrocardiogram_raw",
            points.interval("electrocardiogram", NOON, NOON, id="1", waveformSamples=[1, "x"]),
            "waveformSamples",
        ),
    ],
)
def test_an_invalid_record_leaves_only_its_day_incomplete(rig, stream, point, field):
    rig.configure(stream, history_floor=date(2025, 12, 1))
    rig.join(since=date(2026, 2, 20)).put(stream, point, at=BAD_DAY)

    report = rig.history()

    assert report.outcome is Outcome.WORK_LEFT
    assert_only_gap_is_the_bad_day(rig, stream, "INVALID_RECORD", stream, str(BAD_DAY), field)


def test_a_day_that_stays_invalid_is_parked_until_a_retry(rig):
    rig.configure("weight_raw")
    person = rig.join()
    (bad,) = person.put("weight_raw", points.sample("weight", NOON, id="1", weightGrams="heavy"))
    for _ in range(3):
        report = rig.history()
        rig.clock.advance(minutes=10)
    assert (report.outcome, rig.states("weight_raw")[BAD_DAY]) == (
        Outcome.NEEDS_ATTENTION,
        "PARKED",
    )

    person.correct("weight_raw", bad, weightGrams=70_000)
    rig.sim.requests.clear()
    rig.history()
    assert rig.asked() == []

    rig.retry()
    assert rig.history().outcome is Outcome.DONE
    rig.assert_history_is_whole()
    assert rig.status().streams[0].watermark == date(2026, 3, 1)


def test_a_record_outside_its_window_fails_the_page(rig):
    rig.configure("weight_raw")
    rig.join()
    stray = points.sample("weight", NOON + timedelta(400), id="1", weightGrams=70_000)
    rig.sim.inject(faults.Canned(200, json.dumps({"dataPoints": [stray]}).encode()), day=BAD_DAY)

    rig.history()

    assert_only_gap_is_the_bad_day(rig, "weight_raw", "OUTSIDE_WINDOW")
    assert rig.value("SELECT max(sample_time)::date FROM weight_raw") < CUTOFF


def weights(rig, apart, second_grams):
    """Thirty weighings on the bad day, and the first one again, `apart` places later."""
    rig.configure("weight_raw")
    rig.sim.quirks.page_cap = 10
    person = rig.join(Person.blank())
    for n in range(30):
        twin = n == apart
        at, grams = NOON - timedelta(minutes=n), second_grams if twin else 70_000
        person.put(
            "weight_raw", points.sample("weight", at, id=str(0 if twin else n), weightGrams=grams)
        )
    person.put("weight_raw", points.sample("weight", NOON - timedelta(3), id="99", weightGrams=1))


@pytest.mark.parametrize("apart", [1, 25], ids=["one page", "across pages"])
def test_a_conflicting_duplicate_leaves_only_its_day_incomplete(rig, apart):
    weights(rig, apart, 71_000)

    rig.history()

    assert_only_gap_is_the_bad_day(rig, "weight_raw", "CONFLICTING_DUPLICATE")


def test_a_conflicting_duplicate_is_caught_across_a_restart(rig):
    weights(rig, 25, 71_000)
    rig.sim.inject(faults.Error(500), when=lambda asked: asked.page == 3 and len(asked.days) == 1)
    rig.history()
    assert rig.value("SELECT window_records FROM work WHERE day = %s", BAD_DAY) == 20

    rig.sim.heal()
    rig.retry()
    rig.sim.requests.clear()
    rig.history()

    assert next(each for each in rig.asked() if each.days == [BAD_DAY]).page == 3
    assert_only_gap_is_the_bad_day(rig, "weight_raw", "CONFLICTING_DUPLICATE")
    assert rig.value("SELECT records_seen FROM work WHERE day = %s", BAD_DAY) == b""


def test_identical_duplicates_collapse(rig):
    rig.configure("weight_raw", "heart_rate_raw")
    person = rig.join(Person.blank())
    person.put("weight_raw", *[points.sample("weight", NOON, id="1", weightGrams=70_000)] * 2)
    person.put("heart_rate_raw", *[points.sample("heart-rate", NOON, beatsPerMinute="60")] * 2)

    assert rig.history().outcome is Outcome.DONE

    assert (
        rig.sql("SELECT fetched_records FROM history_audit WHERE day = %s", BAD_DAY) == [(1,)] * 2
    )
    assert rig.value("SELECT count(*) FROM weight_raw") == 1
    assert rig.value("SELECT count(*) FROM heart_rate_raw") == 1
