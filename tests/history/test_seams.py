"""Records that share an instant, at page seams and elsewhere."""

from datetime import UTC, datetime, timedelta, timezone

import pytest

from ghsync_core.progress import Outcome
from ghsync_sim import Person, points
from tests.rig import CUTOFF

LAST = CUTOFF - timedelta(1)
LATE = datetime(2026, 3, 12, 23, 50, tzinfo=UTC)
LOCAL_NOON = datetime(2026, 3, 12, 12, tzinfo=timezone(timedelta(hours=-7)))


def test_different_records_at_one_instant_all_survive(rig):
    rig.configure("heart_rate_raw", "weight_raw")
    person = rig.join(Person.blank())
    beat = points.sample("heart-rate", LATE, beatsPerMinute="60")
    person.put(
        "heart_rate_raw",
        beat,
        points.sample("heart-rate", LATE, beatsPerMinute="61"),
        points.sample("heart-rate", LATE, beatsPerMinute="60", source={"platform": "HEALTH_KIT"}),
        {"heartRate": beat["heartRate"]},
        {"heartRate": {**beat["heartRate"], "beatsPerMinute": "62"}},
        points.sample("heart-rate", LATE, id="1", beatsPerMinute="60"),
        points.sample("heart-rate", LATE, id="2", beatsPerMinute="60"),
    )
    person.put("weight_raw", *(points.sample("weight", LATE, id=n, weightGrams=7) for n in "12"))

    rig.history()

    assert rig.value("SELECT count(*) FROM heart_rate_raw") == 7
    assert rig.value("SELECT count(*) FROM weight_raw") == 2
    rig.assert_history_is_whole()


TIED = {
    "heart_rate_raw": lambda at, n: points.sample("heart-rate", at, beatsPerMinute=str(60 + n)),
    "steps_raw": lambda at, n: points.interval("steps", at, count=str(n + 1)),
    "hydration_log_raw": lambda at, n: points.interval(
        "hydration-log", at, id=f"{at:%d%M}{n}", amountConsumed={"milliliters": 250}
    ),
    "exercise_raw": lambda at, n: points.exercise(at, at + timedelta(hours=1), id=f"{at:%d%M}{n}"),
}


@pytest.mark.parametrize("stream", TIED)
@pytest.mark.parametrize("floor", [LAST, LAST - timedelta(5)], ids=["one day", "several"])
def test_records_tied_at_a_page_seam_survive(rig, stream, floor):
    rig.configure(stream, history_floor=floor)
    rig.sim.quirks.page_cap = 7
    times = [LOCAL_NOON + timedelta(minutes=minute) for minute in range(5)]
    rig.join(Person.blank()).put(stream, *(TIED[stream](at, n) for at in times for n in range(3)))

    rig.history()

    assert any(request.page_token for request in rig.asked())
    rig.assert_history_is_whole()
    assert rig.value("SELECT sum(fetched_records) FROM history_audit") == 15


def test_sleep_splits_its_window_since_it_cannot_read_a_seam_again(rig):
    rig.configure("sleep_raw")
    rig.sim.quirks.page_cap = 5
    person = rig.join(Person.blank())
    for n in range(10):
        start = LOCAL_NOON - timedelta(n, hours=13)
        ends = [start + timedelta(hours=hours) for hours in (7, 8)]
        person.put("sleep_raw", *(points.sleep(start, end, id=f"{end:%d%H}") for end in ends))

    rig.history()

    assert any(request.next_token for request in rig.asked())
    rig.assert_history_is_whole()


def test_more_ties_than_fit_a_page_are_a_gap_and_not_a_silent_loss(rig):
    rig.configure("exercise_raw")
    tied = (TIED["exercise_raw"](LOCAL_NOON, n) for n in range(30))
    rig.join(Person.blank()).put("exercise_raw", *tied)

    assert rig.history().outcome is Outcome.WORK_LEFT

    assert "TIE_EXCEEDS_PAGE" in rig.day_status("exercise_raw")[LAST][1]
    assert len(rig.marks("exercise_raw")) == len(rig.history_days) - 1
