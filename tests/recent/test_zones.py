import time
from datetime import date, timedelta, timezone

import pytest

from ghsync_core.progress import LaneName
from ghsync_sim import Trip
from tests.recent.helpers import assert_all_is_true, at, blank, count, fast, march, run, steps
from tests.rig import days

STREAMS = ("steps_raw", "steps_daily", "sleep_raw", "exercise_raw", "daily_resting_heart_rate_raw")


@pytest.fixture
def machine_zone(monkeypatch):
    def move_to(zone):
        monkeypatch.setenv("TZ", zone)
        time.tzset()

    yield move_to
    monkeypatch.undo()
    time.tzset()


@pytest.mark.parametrize(
    ("zone", "trips", "machine"),
    [
        ("Etc/GMT+12", (), "Pacific/Kiritimati"),
        ("Pacific/Kiritimati", (), "Etc/GMT+12"),
        ("America/Los_Angeles", (), "Asia/Kathmandu"),  # the clocks change on the 8th
        ("Pacific/Honolulu", [Trip(march(7), march(9), "Pacific/Auckland")], "Europe/London"),
    ],
    ids=["UTC-12", "UTC+14", "clock change", "flight"],
)
def test_fast_passes_alone_lose_nothing_wherever_the_wearer_is(
    rig, machine_zone, zone, trips, machine
):
    machine_zone(machine)
    rig.clock.set(at(6, 11))
    rig.configure(*STREAMS, history_floor=march(6))
    rig.join(zone=zone, trips=trips, worn_share=1, since=date(2026, 3, 5))
    rig.recent()

    for _ in range(5):
        rig.clock.advance(hours=19)
        fast(rig)
        rig.assert_rows_are_true(days(march(6), march(13)))

    assert count(rig, "sleep_raw") >= 3
    rig.clock.advance(days=9)
    rig.sync()
    assert_all_is_true(rig)


@pytest.mark.parametrize(("offset", "hours_ago"), [(14, 0.2), (-12, 23.9)])
def test_the_fast_pass_reaches_the_dates_of_the_furthest_zones(rig, offset, hours_ago):
    rig.clock.set(at(20, 10, 30))
    person = blank(rig, "exercise_raw", "steps_daily")
    moment = at(20, 10, 30) - timedelta(hours=hours_ago)
    local = moment.astimezone(timezone(timedelta(hours=offset)))
    person.put("exercise_raw", run(local))
    person.put("steps_raw", steps(local))

    assert fast(rig).lanes[LaneName.FAST].stored_changes == 2

    assert rig.sql("SELECT date FROM steps_daily") == [(local.date(),)]
    assert local.date() in {march(18), march(21)}
