"""A named record may be given another date. It keeps its one row, and is never lost."""

from datetime import date

import pytest

from ghsync_core.progress import LaneName, Outcome
from ghsync_sim import faults, points
from tests.recent.helpers import (
    After,
    Meanwhile,
    assert_all_is_true,
    at,
    blank,
    calls,
    count,
    days_asked,
    fast,
    full,
    march,
    reload,
    run,
)
from tests.rig import wait_for

WORKOUTS = ("exercise_raw", "exercise_reconciled")


def dates(rig, stream="exercise_raw"):
    return [day for (day,) in rig.sql(f"SELECT civil_start_time::date FROM {stream} ORDER BY 1")]


def test_a_workout_whose_date_is_edited_to_last_month_is_not_lost(rig):
    person = blank(rig, *WORKOUTS, history_floor=date(2026, 2, 1))
    (workout,) = person.put("exercise_raw", run(at(20)))
    rig.sync()
    marks = rig.sql("SELECT * FROM history_audit ORDER BY id")
    person.move("exercise_raw", workout, date(2026, 2, 10))

    assert rig.sync().outcome is Outcome.DONE

    assert [dates(rig, stream) for stream in WORKOUTS] == [[date(2026, 2, 10)]] * 2
    rig.assert_rows_are_true(rig.history_days)
    assert rig.sql("SELECT * FROM history_audit ORDER BY id") == marks


def test_a_workout_moves_out_of_a_marked_day_and_back(rig):
    person = blank(rig, *WORKOUTS)
    (workout,) = person.put("exercise_raw", run(at(5)))
    rig.sync()

    for day in (20, 5):
        workout = person.move("exercise_raw", workout, march(day))
        rig.sync()
        assert [dates(rig, stream) for stream in WORKOUTS] == [[march(day)]] * 2
    assert_all_is_true(rig)


def test_an_unmarked_day_that_a_record_lands_in_is_settled_before_it_is_marked(rig):
    person = blank(rig, "exercise_raw")
    (workout,) = person.put("exercise_raw", run(at(20)))
    fast(rig)
    workout = person.move("exercise_raw", workout, march(5))
    fast(rig)
    person.delete("exercise_raw", workout)

    rig.history()
    assert march(5) not in rig.marks("exercise_raw")
    rig.sync()
    assert_all_is_true(rig)


def test_a_day_with_waiting_history_starts_afresh_once_a_record_lands_in_it(rig):
    person = blank(rig, "exercise_raw", history_floor=march(12))
    (workout,) = person.put("exercise_raw", run(at(20)))
    rig.sim.inject(faults.Error(400, "UNSUPPORTED"), day=march(12))
    rig.sync()
    rig.sim.heal()
    assert rig.states("exercise_raw")[march(12)] == "WAITING"
    person.move("exercise_raw", workout, march(12))

    assert rig.sync().outcome is Outcome.DONE

    assert_all_is_true(rig)


def test_a_deleted_workout_goes_once_google_says_that_it_does_not_exist(rig):
    person = blank(rig, "exercise_raw")
    gone, _ = person.put("exercise_raw", run(at(20, 1), "gone"), run(at(20, 2), "kept"))
    fast(rig)
    person.delete("exercise_raw", gone)

    fast(rig)

    assert [request.status for request in calls(rig, "get")] == [404]
    assert count(rig, "exercise_raw") == 1


def test_a_record_that_the_list_leaves_out_but_get_finds_is_kept(rig):
    person = blank(rig, "exercise_raw")
    person.put("exercise_raw", run(at(20)))
    fast(rig)
    rig.sim.inject(faults.Canned(200, {}), endpoint="list")

    assert fast(rig).outcome is Outcome.DONE

    assert dates(rig) == [march(20)]


def test_a_reconciled_night_that_loses_to_another_source_is_deleted(rig):
    person = blank(rig, "sleep_raw", "sleep_reconciled")
    person.put("sleep_raw", points.sleep(at(20, 1), at(20, 8), id="phone", source=points.PHONE))
    fast(rig)
    person.put("sleep_raw", points.sleep(at(20, 1), at(20, 7), id="band"))

    fast(rig)

    assert (count(rig, "sleep_raw"), count(rig, "sleep_reconciled")) == (2, 1)
    rig.assert_rows_are_true(rig.recent_days)


@pytest.mark.parametrize(
    "fault",
    [
        faults.Error(500),
        faults.Error(504),
        faults.Html(404),
        faults.Error(403, "RESOURCE_PERMISSION_DENIED"),
        faults.Error(403, "DATA_ACCESS_DENIED"),
        faults.Canned(200, {}),
    ],
    ids=repr,
)
def test_a_failed_look_up_deletes_nothing_and_stops_nothing_else(rig, fault):
    person = blank(rig, "exercise_raw", "weight_raw")
    (workout,) = person.put("exercise_raw", run(at(20)))
    fast(rig)
    person.delete("exercise_raw", workout)
    rig.sim.inject(fault, endpoint="get")

    assert fast(rig).outcome is Outcome.WORK_LEFT

    assert count(rig, "exercise_raw") == 1
    assert len(calls(rig, "get")) <= 6
    rig.sim.heal()
    assert fast(rig).outcome is Outcome.DONE
    assert count(rig, "exercise_raw") == 0


def test_a_record_that_moves_between_two_windows_in_flight_is_not_lost(rig):
    person = blank(rig, "exercise_raw")
    workout, other = person.put("exercise_raw", run(at(20)), run(at(5), "other"))
    rig.sync()
    reload(rig, 5, 5)
    person.delete("exercise_raw", other)

    def move_into_the_reloading_day():
        person.move("exercise_raw", workout, march(5))
        moved.append(True)
        wait_for(lambda: march(20) not in dates(rig))

    # The reload has found what is absent from its day when the workout lands there.
    moved = []
    rig.sim.inject(Meanwhile(move_into_the_reloading_day), endpoint="get", times=1)
    rig.sim.inject(After(lambda: wait_for(lambda: moved)), day=march(20), times=1)
    rig.sync(lanes=[LaneName.FAST, LaneName.RELOAD])

    assert dates(rig) == [march(5)]
    assert rig.marks("exercise_raw")[march(5)] == "DATA"


def test_a_record_that_moves_into_a_piece_already_read_is_not_lost(rig):
    person = blank(rig, "weight_raw")
    (weight,) = person.put("weight_raw", points.sample("weight", at(5, 3), id="w", weightGrams=7e4))
    rig.sync()
    reload(rig, 5, 5)
    later = points.sample("weight", at(5, 21))["weight"]
    rig.sim.inject(faults.Error(504), times=1)  # so that the day is read in two halves
    rig.sim.inject(Meanwhile(lambda: person.correct("weight_raw", weight, **later)), times=1)

    assert rig.history().outcome is Outcome.DONE

    assert rig.sql("SELECT sample_time FROM weight_raw") == [(at(5, 21),)]
    assert len(calls(rig, "get")) == 1


def test_a_move_within_the_recent_days_asks_for_no_marked_day(rig):
    person = blank(rig, *WORKOUTS)
    (workout,) = person.put("exercise_raw", run(at(14)))
    rig.sync()
    rig.sim.requests.clear()
    person.move("exercise_raw", workout, march(17))

    full(rig)

    assert [dates(rig, stream) for stream in WORKOUTS] == [[march(17)]] * 2
    assert min(days_asked(rig)) == march(13)
