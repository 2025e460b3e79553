from datetime import UTC, date, datetime, timedelta
from random import Random

import pytest

from ghsync_sim import STREAMS, Person, Trip, points
from ghsync_sim.times import dates

DAY = date(2026, 3, 5)
NOON = datetime(2026, 3, 5, 12, tzinfo=UTC)


def total_steps(api, day=DAY):
    buckets = api.rollup("steps", day, day + timedelta(1)).json().get("rollupDataPoints", [])
    return sum(int(bucket["steps"]["countSum"]) for bucket in buckets)


def counts(found):
    return [int(point["steps"]["count"]) for point in found]


def test_a_day_is_the_same_whatever_was_generated_or_evicted_before():
    one, other = (
        Person(7, date(2026, 3, 1), heart_rate_per_day=500, cache_points=n) for n in (9999, 0)
    )
    one.truth("steps_raw", DAY + timedelta(1))
    for stream in ("steps_raw", "heart_rate_raw", "sleep_raw"):
        assert one.truth(stream, DAY) == other.truth(stream, DAY) != []
    assert Person(8, date(2026, 3, 1)).truth("steps_raw", DAY) != one.truth("steps_raw", DAY)


def test_thinning_keeps_the_daily_totals():
    full, thin = (Person(7, DAY, scale=scale, zone="UTC") for scale in (1, 0.02))
    assert full.truth("steps_daily", DAY) == thin.truth("steps_daily", DAY)
    assert full.count("steps_raw", DAY) > 5 * thin.count("steps_raw", DAY)


def test_a_rollup_is_the_sum_of_the_reconciled_points_of_its_local_date(api):
    member = "steps.interval.civil_start_time"
    local_day = f'{member} >= "2026-03-08" AND {member} < "2026-03-09"'
    merged = sum(counts(api.walk("steps_reconciled", filter=local_day)))
    assert (
        total_steps(api, date(2026, 3, 8))
        == merged
        < sum(counts(api.walk("steps_raw", filter=local_day)))
    )


def test_a_workout_raises_the_pulse_and_how_often_it_is_taken(call_as):
    api = call_as(Person(1, date(2026, 3, 1)))
    run = next(p["exercise"] for p in api.walk("exercise_raw") if "splits" in p["exercise"])
    start, member = (
        datetime.fromisoformat(run["interval"]["startTime"]),
        "heart_rate.sample_time.physical_time",
    )

    def pulse(minutes):
        low, high = ((start + timedelta(minutes=minutes + n)).isoformat() for n in (0, 10))
        found = api.walk(
            "heart_rate_reconciled",
            pageSize=999,
            filter=f'{member} >= "{low}" AND {member} < "{high}"',
        )
        return [int(point["heartRate"]["beatsPerMinute"]) for point in found]

    assert min(pulse(10)) > max(pulse(-15))
    assert len(pulse(10)) > 2 * len(pulse(-15))


def test_travel_changes_the_offset_and_density_can_jump():
    trip = Trip(date(2026, 3, 2), date(2026, 3, 6), "Asia/Tokyo")
    person = Person(
        1, date(2026, 3, 1), trips=[trip], heart_rate_per_day=100, heart_rate_from={DAY: 3000}
    )
    assert person.count("heart_rate_raw", DAY) > 20 * person.count(
        "heart_rate_raw", DAY - timedelta(1)
    )
    offsets = {
        p["heartRate"]["sampleTime"]["utcOffset"]
        for p in person.truth("heart_rate_raw", date(2026, 3, 2))
    }
    assert offsets == {"-28800s", "32400s"}


def test_only_synced_data_is_seen(api, clock):
    def newest():
        return api.page("heart_rate_raw").json()["dataPoints"][0]["heartRate"]["sampleTime"][
            "physicalTime"
        ]

    def last_sync():
        return api.get("pairedDevices").json()["pairedDevices"][0]["lastSyncTime"]

    assert newest().startswith("2026-03-12T19:5")
    api.person.hold()
    clock.time += timedelta(minutes=30)
    assert (newest()[:15], last_sync()) == ("2026-03-12T19:5", "2026-03-12T20:00:00Z")
    api.person.sync()
    assert (newest()[:15], last_sync()) == ("2026-03-12T20:2", "2026-03-12T20:30:00Z")


def test_edits_show_in_list_reconcile_and_rollups(blank):
    person = blank.person

    def views():
        raw, merged = (
            sorted(counts(blank.walk(f"steps_{view}"))) for view in ("raw", "reconciled")
        )
        return raw, merged, total_steps(blank)

    band, _ = person.put(
        "steps_raw",
        points.interval("steps", NOON, count="10"),
        points.interval("steps", NOON, count="8", source=points.PHONE),
    )
    assert views() == ([8, 10], [10], 10)
    band = person.correct("steps_raw", band, count="21")
    assert views() == ([8, 21], [21], 21)
    halves = person.recut("steps_raw", band)
    assert views() == ([8, 10, 11], [10, 11], 21)
    person.delete("steps_raw", *halves)
    assert views() == ([8], [8], 8)
    person.clear("steps_raw", DAY)
    assert views() == ([], [], 0)


def test_broken_and_repeated_points_are_served_as_given(blank):
    good = points.interval("steps", NOON, count="10")
    with pytest.raises(ValueError, match="at="):
        blank.person.put("steps_raw", {"steps": 3})
    blank.person.put("steps_raw", good, good)
    blank.person.put("steps_raw", {"steps": 3}, "junk", at=DAY)
    assert blank.walk("steps_raw") == [good, good, {"steps": 3}, "junk"]
    assert total_steps(blank) == 10
    blank.person.put("steps_daily", points.rollup("steps", DAY, countSum="99"))
    assert total_steps(blank) == 99


def test_a_moved_workout_keeps_its_name_and_its_route(api):
    [workout], last_month = api.person.truth("exercise_raw", DAY), date(2026, 2, 2)
    moved = api.person.move("exercise_raw", workout, last_month)
    path = workout["name"].split("/", 2)[2]
    assert api.person.truth("exercise_raw", DAY) == []
    assert api.person.truth("exercise_raw", last_month) == [moved] == [api.get(path).json()]
    api.person.replace_tcx(moved, b"<broken")
    assert api.get(f"{path}:exportExerciseTcx", alt="media").content == b"<broken"
    api.person.delete("exercise_raw", moved)
    assert api.get(path).status_code == 404


def test_a_sleep_that_is_staged_later_stays_one_record(blank):
    [night] = blank.person.put("sleep_raw", points.sleep(NOON - timedelta(hours=8), NOON, id="5"))
    staged = blank.person.stage_sleep(night)
    [served] = blank.walk("sleep_reconciled")
    assert served["dataPointName"] == night["name"]
    assert {stage["type"] for stage in served["sleep"]["stages"]} == {
        "AWAKE",
        "LIGHT",
        "DEEP",
        "REM",
    }
    assert blank.person.unstage_sleep(staged) == night


def test_a_random_edit_changes_its_own_days_and_no_others(api):
    def snapshot(days):
        return [
            api.person.truth(s, day)
            for s, (t, _) in STREAMS.items()
            if t.listed and s.endswith("_raw")
            for day in days
        ]

    inside, outside = dates(DAY, date(2026, 3, 6)), [date(2026, 3, 4), date(2026, 3, 7)]
    rng, before, untouched = Random(0), snapshot(inside), snapshot(outside)
    edits = {api.person.edit_randomly(rng, *inside).split()[0] for _ in range(150)}
    assert edits >= {"delete", "correct", "recut", "move", "add"}
    assert snapshot(inside) != before
    assert snapshot(outside) == untouched


@pytest.mark.parametrize("zone", ["Etc/GMT+12", "Pacific/Kiritimati", "Asia/Kathmandu"])
def test_data_keeps_to_the_accounts_local_dates_in_any_zone(call_as, zone):
    api = call_as(Person(4, DAY, date(2026, 3, 6), zone, heart_rate_per_day=300, scale=0.02))
    for type_id in ("heart-rate", "total-calories", "hydration-log"):
        buckets = api.rollup(type_id, date(2026, 3, 1), date(2026, 3, 12)).json()
        assert [b["civilStartTime"]["date"]["day"] for b in buckets["rollupDataPoints"]] == [6, 5]
