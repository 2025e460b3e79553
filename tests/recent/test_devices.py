import re
from datetime import date

import pytest

from ghsync_core.plan.days import each_day
from ghsync_core.progress import Outcome
from ghsync_sim import SCOPES, faults
from tests.recent.helpers import (
    assert_all_is_true,
    at,
    blank,
    calls,
    count,
    days_asked,
    fast,
    march,
    reload,
    walker,
)
from tests.rig import CUTOFF, days


def late_days(rig):
    return list(each_day(rig.status().late_days))


def test_the_profile_the_settings_and_every_page_of_devices_are_mirrored(rig):
    person = blank(rig, "weight_raw")
    person.extra_devices = [{"name": f"scale {n}", "deviceType": "SCALE"} for n in range(120)]
    fast(rig)
    assert rig.sql("SELECT profile, settings FROM profiles") == [
        (person.profile(), person.settings())
    ]
    assert count(rig, "devices WHERE paired") == 121

    person.extra_devices = []
    person.overrides["settings"] = {"timeZone": "Asia/Tokyo"}
    fast(rig)

    assert rig.value("SELECT time_zone FROM profiles") == "Asia/Tokyo"
    assert (count(rig, "devices WHERE paired"), count(rig, "devices")) == (1, 121)


@pytest.mark.parametrize(
    "fault",
    [
        faults.Error(500),
        faults.Error(403, "RESOURCE_PERMISSION_DENIED"),
        faults.Error(403, "MISSING_OAUTH_SCOPE"),
        faults.Canned(200, [1]),
    ],
    ids=repr,
)
def test_failing_details_hold_up_nothing(rig, fault):
    walker(rig)
    rig.sim.inject(fault, lambda each: each.endpoint in {"profile", "settings", "devices"})

    assert rig.cycle().outcome is Outcome.DONE

    assert_all_is_true(rig)
    assert (count(rig, "profiles"), count(rig, "devices")) == (0, 0)


def test_details_are_not_asked_for_without_their_scopes(rig):
    blank(rig, "steps_raw", scopes=["activity_and_fitness"])

    assert fast(rig).outcome is Outcome.DONE

    assert calls(rig, "profile") + calls(rig, "settings") + calls(rig, "devices") == []


def test_a_late_upload_names_its_marked_days_until_the_suggested_reload(rig):
    person = walker(rig, "steps_daily")
    person.hold(at(8, 13))
    rig.cycle()
    assert late_days(rig) == []
    person.sync()
    rig.sim.requests.clear()
    rig.clock.advance(hours=25)

    rig.cycle()

    assert late_days(rig) == days(march(8), CUTOFF)
    assert min(days_asked(rig)) == CUTOFF
    first, last = map(date.fromisoformat, re.findall(r"[\d-]{10}", rig.status().late_days_remedy))
    reload(rig, first.day, last.day)
    rig.clock.advance(minutes=30)
    rig.cycle()
    assert (late_days(rig), count(rig, "late_syncs")) == ([], 0)
    assert_all_is_true(rig)


def test_a_partial_reload_leaves_the_rest_of_the_warning(rig):
    person = walker(rig)
    person.hold(at(8, 13))
    rig.sync()
    person.sync()
    rig.sync()

    reload(rig, 8, 10)
    rig.sync()

    assert late_days(rig) == [march(11), march(12)]


def test_a_last_sync_early_on_the_cutoff_day_warns_of_the_local_date_before(rig):
    person = walker(rig, "steps_daily")
    person.hold(at(13, 2))  # still the 12th in the Americas
    rig.sync()
    person.sync()

    rig.sync()

    assert late_days(rig) == [march(12)]


def test_no_warning_when_it_was_ghsync_that_was_off(rig):
    walker(rig)
    rig.cycle()

    for pause in (30, 1):
        rig.clock.advance(days=pause)
        rig.cycle()
        assert late_days(rig) == []


def test_no_warning_stays_for_a_stream_that_cannot_be_reloaded(rig):
    person = walker(rig, "sleep_raw")
    person.hold(at(8, 13))
    rig.sync()
    person.sync()
    rig.login(person, scopes=[scope for scope in SCOPES if "sleep" not in scope])
    rig.sync()
    assert late_days(rig) != []

    reload(rig, 8, 12)
    rig.sync()

    assert late_days(rig) == []
