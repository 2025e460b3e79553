from datetime import timedelta

import pytest

from ghsync_core.progress import LaneName, Outcome
from ghsync_sim import Quirks, faults, points
from tests.recent.helpers import (
    EMPTY,
    TODAY,
    assert_all_is_true,
    at,
    blank,
    count,
    fast,
    first,
    full,
    march,
    steps,
    versions,
    walker,
)


def test_late_corrected_recut_and_deleted_records_end_equal_to_the_truth(rig):
    person = walker(rig, "steps_reconciled", "steps_daily")
    rig.sync()
    person.put("steps_raw", steps(at(14, 3)))
    person.correct("steps_raw", first(person, "steps_raw", 15), count="99")
    person.recut("steps_raw", first(person, "steps_raw", 16), 3)
    person.clear("steps_raw", march(17))

    assert full(rig).outcome is Outcome.DONE

    assert_all_is_true(rig)
    assert count(rig, "steps_raw") == 20 + 1 + 2 - 1


def test_an_unchanged_window_neither_writes_nor_locks_a_row(rig):
    streams = ("heart_rate_raw", "steps_reconciled", "steps_daily", "sleep_raw", "exercise_raw")
    rig.configure(*streams, history_floor=march(13))
    rig.join()
    rig.recent()
    before = [versions(rig, stream) for stream in streams]

    counts = full(rig).lanes[LaneName.FULL]

    assert all(before)
    assert [versions(rig, stream) for stream in streams] == before
    assert (counts.fetched_records, counts.stored_changes) == (sum(map(len, before)), 0)


def test_rows_outside_the_queried_bounds_are_untouched(rig):
    person = blank(rig, "steps_raw")
    edge = at(19, 18)  # 24 hours ago
    times = [at(12, 23, 59), edge - timedelta(microseconds=1), edge]
    made = person.put("steps_raw", *map(steps, times))
    rig.sync()
    person.delete("steps_raw", *made)

    fast(rig)
    assert rig.sql("SELECT start_time FROM steps_raw ORDER BY 1") == [(times[0],), (times[1],)]
    full(rig)
    assert rig.sql("SELECT start_time FROM steps_raw") == [(times[0],)]


@pytest.mark.parametrize("fault", [faults.Error(500), faults.CutBody(), faults.ErrorIn200()])
def test_a_window_whose_last_page_fails_changes_nothing(rig, fault):
    person = blank(rig, "steps_raw", "weight_raw", history_floor=TODAY)
    made = person.put("steps_raw", *(steps(at(20, 1, minute)) for minute in range(8)))
    rig.recent()
    before = versions(rig, "steps_raw")
    person.recut("steps_raw", made[-1])
    rig.sim.quirks = Quirks.none(page_cap=5)
    rig.sim.inject(fault, stream="steps_raw", from_page=2)

    assert fast(rig).outcome is Outcome.WORK_LEFT

    assert versions(rig, "steps_raw") == before
    assert rig.day_status("steps_raw")[TODAY][1] is not None
    rig.sim.heal()
    assert fast(rig).outcome is Outcome.DONE
    assert rig.day_status("steps_raw")[TODAY][:2] == ("RECENT", None)
    rig.assert_rows_are_true([TODAY])


def test_one_wrongly_empty_answer_deletes_nothing(rig):
    walker(rig, "steps_reconciled", "steps_daily")
    rig.sync()
    streams = rig.settings.streams
    before = [versions(rig, stream) for stream in streams]
    lies = [rig.sim.inject(EMPTY, stream=stream, times=1) for stream in streams]

    full(rig)

    assert [lie.hits for lie in lies] == [1, 1, 1]
    assert [versions(rig, stream) for stream in streams] == before


def test_a_wrongly_empty_last_page_deletes_nothing(rig):
    person = blank(rig, "steps_raw", history_floor=TODAY)
    person.put("steps_raw", *(steps(at(20, 1, minute)) for minute in range(8)))
    rig.recent()
    rig.sim.quirks = Quirks.none(page_cap=5)
    lie = rig.sim.inject(EMPTY, stream="steps_raw", from_page=2, times=1)

    fast(rig)

    assert (lie.hits, count(rig, "steps_raw")) == (1, 8)


def test_a_wrongly_empty_piece_of_a_dense_day_deletes_nothing(rig):
    rig.configure("heart_rate_raw", history_floor=march(19))
    rig.join(heart_rate_per_day=9000, worn_share=1, since=march(18))
    rig.recent()
    before = versions(rig, "heart_rate_raw")
    rig.sim.requests.clear()
    lie = rig.sim.inject(EMPTY, day=march(19), skip=1, times=1)

    full(rig)

    (piece,) = [request for request in rig.asked() if request.fault]
    assert (lie.hits, piece.end - piece.start < timedelta(1)) == (1, True)
    assert versions(rig, "heart_rate_raw") == before


def test_an_invalid_record_holds_back_its_own_day_only(rig):
    person = walker(rig)
    rig.sync()
    for day in (20, 19, 18):
        person.put("steps_raw", steps(at(day, 1), count="many"))
    person.recut("steps_raw", first(person, "steps_raw", 14))

    report = full(rig)

    assert "INVALID_RECORD" in report.reason
    assert count(rig, "steps_raw") == 21


def test_a_sleep_that_is_staged_later_stays_one_row(rig):
    person = blank(rig, "sleep_raw", "sleep_reconciled")
    # It began before the fast pass's lower bound, and ended after it.
    (night,) = person.put("sleep_raw", points.sleep(at(19, 13), at(19, 21), id="night"))
    fast(rig)
    before = rig.stored("sleep_raw", [march(19)])
    person.stage_sleep(night)

    fast(rig)

    assert (count(rig, "sleep_raw"), count(rig, "sleep_reconciled")) == (1, 1)
    assert before.total() == 1
    assert rig.stored("sleep_raw", [march(19)]) != before
    rig.assert_rows_are_true(rig.recent_days)


def test_an_open_ended_ecg_query_replaces_only_its_own_window(rig):
    stream = "electrocardiogram_raw"
    person = blank(rig, stream)
    made = person.put(
        stream,
        *(points.interval("electrocardiogram", at(day), id=f"e{day}") for day in (5, 14, 15, 20)),
    )
    rig.sync()
    person.delete(stream, made[0], made[1])

    fast(rig)
    assert count(rig, stream) == 4
    full(rig)
    assert count(rig, stream) == 3
    rig.assert_rows_are_true(rig.recent_days)
