import pytest

from ghsync_sim import points
from tests.views.helpers import at, by_date, case, march, mirror


@pytest.mark.parametrize(
    "streams",
    [["sleep_raw"], ["sleep_reconciled"], ["sleep_raw", "sleep_reconciled"]],
    ids="+".join,
)
def test_a_night_from_two_sources_counts_once_and_the_nap_is_apart(rig, streams):
    sessions = case("sleep.list.two-sources-and-nap")
    mirror(rig, **{stream: sessions if stream == streams[0] else [] for stream in streams})

    assert rig.value(f"SELECT count(*) FROM {streams[0]}") == 3
    assert by_date(rig, "sleep_minutes, nap_minutes") == {9: (435, 38)}
    stages = "SELECT is_nap, sum(minutes) FROM health.sleep_stages GROUP BY 1 ORDER BY 1"
    assert rig.sql(stages) == [(False, 460), (True, 38)]


def test_googles_choice_of_night_wins_over_a_longer_raw_one(rig):
    chosen = points.sleep(at(4, 23), at(5, 6), id="1")
    person = mirror(rig, sleep_reconciled=[chosen])
    person.put("sleep_raw", chosen, points.sleep(at(4, 22), at(5, 7), id="2", source=points.PHONE))
    rig.configure("sleep_raw")
    rig.history()

    assert by_date(rig, "asleep_minutes, source", "sleep") == {5: (420, "Example Band")}


def test_a_doubled_summary_across_a_clock_change_is_one_night_on_the_day_of_waking(rig):
    mirror(rig, sleep_reconciled=case("sleep.reconcile.doubled-summary"))
    # Even if the copies had reached the table.
    doubled = "summary_stages_summary || summary_stages_summary"
    rig.sql(f"UPDATE sleep_reconciled SET summary_stages_summary = {doubled}")

    minutes = "in_bed_minutes, awake_minutes, light_minutes, deep_minutes, rem_minutes"
    assert by_date(rig, minutes, "sleep") == {8: (430, 16, 259, 70, 85)}
    assert by_date(rig, "sleep_minutes, deep_sleep_minutes") == {8: (414, 70)}
    starts = rig.sql("SELECT to_char(local_start_time, 'HH24:MI') FROM health.sleep_stages")
    assert " ".join(each for (each,) in starts) == "23:10 23:17 00:20 01:30 04:00 05:25 07:11"


def test_sleep_is_dated_where_the_wearer_woke(rig):
    in_flight = points.sleep(at(4, 13), at(5, 14, zone="Asia/Tokyo"), id="1")
    in_tokyo = points.sleep(at(5, 23, zone="Asia/Tokyo"), at(6, 6, zone="Asia/Tokyo"), id="2")
    mirror(rig, sleep_raw=[in_flight, in_tokyo])

    assert (
        by_date(rig, "sleep_minutes") == by_date(rig, "asleep_minutes", "sleep") == {5: 480, 6: 420}
    )


def test_a_broken_night_adds_up_and_a_short_unflagged_sleep_is_a_nap(rig):
    bounds = [(at(4, 22), at(5, 2)), (at(5, 2), at(5, 6)), (at(5, 14), at(5, 15))]
    mirror(
        rig,
        sleep_raw=[points.sleep(*each, id=str(n), metadata={}) for n, each in enumerate(bounds)],
    )

    assert by_date(rig, "sleep_minutes, nap_minutes") == {5: (480, 60)}


def test_one_accounts_night_does_not_hide_anothers(rig):
    for account, hour in (("me", 6), ("partner", 7)):
        mirror(rig, account, sleep_raw=[points.sleep(at(4, 23), at(5, hour), id="1")])

    rows = rig.sql("SELECT account, date, sleep_minutes FROM health.daily_summary ORDER BY 1")
    assert rows == [("me", march(5), 420), ("partner", march(5), 480)]


@pytest.mark.parametrize("stream", ["exercise_raw", "exercise_reconciled"])
def test_a_workout_recorded_twice_counts_once_but_the_next_one_stays(rig, stream):
    workouts = [
        points.exercise(at(5, 8), at(5, 9), id="1", displayName="Watch"),
        points.exercise(at(5, 8, 5), at(5, 8, 55), id="2", displayName="Phone"),
        points.exercise(at(5, 8, 58), at(5, 9, 20), id="3", displayName="Cool-down"),
    ]
    mirror(rig, **{stream: workouts})

    assert rig.value(f"SELECT count(*) FROM {stream}") == 3
    names = rig.sql("SELECT name FROM health.workouts ORDER BY start_time")
    assert names == [("Watch",), ("Cool-down",)]


def test_a_workout_keeps_the_route_that_another_device_recorded(rig):
    watch = points.exercise(at(5, 8), at(5, 9), id="1", displayName="Watch")
    person = mirror(rig, exercise_reconciled=[watch])
    person.put("exercise_raw", points.exercise(at(5, 8, 1), at(5, 8, 59), id="2", gps=True))
    rig.configure("exercise_raw")
    rig.sync()

    assert by_date(rig, "name, has_route", "workouts") == {5: ("Watch", True)}
    joined = "SELECT count(*) FROM health.workouts JOIN health.route_points USING (workout_id)"
    assert rig.value(joined) == rig.value("SELECT count(*) FROM route_points") > 0
