from collections import Counter
from datetime import UTC, datetime, timedelta, timezone

from ghsync_sim import points
from tests.views.helpers import at, by_date, case, march, mirror


def test_a_clock_change_leaves_every_record_on_its_local_date(rig):
    mirror(
        rig,
        steps_reconciled=case("steps.list.dst-minutes"),
        heart_rate_raw=case("heart-rate.list.dst-seconds"),
    )

    true = {7: 102, 8: 51, 9: 6}
    assert by_date(rig, "steps") == true
    assert by_date(rig, "sum(steps)", "steps GROUP BY date") == true
    assert by_date(rig, "count(*)", "heart_rate GROUP BY date") == {7: 1, 8: 4}
    clock = dict(rig.sql("SELECT local_time::time::text, time FROM health.heart_rate"))
    assert clock["03:00:00"] - clock["01:59:58"] == timedelta(seconds=2)


def test_a_flight_back_over_the_date_line_keeps_both_dates(rig):
    # The later walk has the earlier date.
    walks = {at(6, 9, zone="Pacific/Auckland"): "100", at(5, 21, zone="Pacific/Honolulu"): "7"}
    steps = [points.interval("steps", start, count=count) for start, count in walks.items()]
    mirror(rig, steps_reconciled=steps)

    assert by_date(rig, "steps") == by_date(rig, "steps", "steps") == {5: 7, 6: 100}


def test_no_reading_is_lost_or_repeated_at_any_offset(rig):
    zones = [timezone(timedelta(hours=hours)) for hours in (-18, -12, -3.5, 0, 5.75, 14, 18)]
    moments = [
        (datetime(2026, 3, 4, tzinfo=UTC) + timedelta(minutes=20 * n)).astimezone(zones[n % 7])
        for n in range(300)
    ]
    readings = [points.sample("heart-rate", each, beatsPerMinute="60") for each in moments]
    mirror(rig, heart_rate_raw=readings)

    true = Counter(each.day for each in moments)
    assert by_date(rig, "count(*)", "heart_rate GROUP BY date") == true
    for day, count in true.items():
        assert (
            rig.value("SELECT count(*) FROM health.heart_rate WHERE date = %s", march(day)) == count
        )
    between = "SELECT count(*) FROM health.heart_rate WHERE time BETWEEN %s AND %s"
    assert rig.value(between, moments[10], moments[109]) == 100


def test_sources_that_share_an_instant_give_one_heart_rate(rig):
    mirror(rig, heart_rate_raw=case("heart-rate.list.tie-at-page-end"))

    assert rig.sql("SELECT count(*), count(DISTINCT sample_time) FROM heart_rate_raw") == [(3, 2)]
    assert rig.sql("SELECT count(*), count(source) FROM health.heart_rate") == [(2, 2)]


def test_an_evening_workout_is_on_its_local_date(rig):
    mirror(rig, exercise_raw=case("exercise.list.auto-detected"))

    assert by_date(rig, "name, distance_meters, active_minutes, has_route", "workouts") == {
        7: ("Walk", 1800, 24, False),
        8: ("有酸素運動", None, 1187 / 60, False),
    }
