"""Days pass from the recent lane to history without a stale row or a gap."""

import pytest

from ghsync_core.progress import LaneName, Outcome
from ghsync_sim import Quirks, faults
from tests.recent.helpers import (
    TODAY,
    Meanwhile,
    assert_all_is_true,
    at,
    blank,
    count,
    days_asked,
    fast,
    first,
    full,
    march,
    steps,
    versions,
    walker,
)
from tests.rig import CUTOFF


def test_a_month_off_with_today_half_synced_leaves_no_stale_or_doubled_row(rig):
    person = walker(rig, "steps_reconciled", "steps_daily")
    rig.cycle()
    rig.clock.advance(days=31)
    person.recut("steps_raw", first(person, "steps_raw", 20))
    person.put("steps_raw", steps(at(20, 22)))
    person.clear("steps_raw", march(15))

    assert rig.cycle().outcome is Outcome.DONE

    assert_all_is_true(rig)
    assert rig.marks("steps_raw")[march(15)] == "EMPTY"


def test_history_waits_for_a_held_day_whose_settling_fails(rig):
    person = walker(rig, "weight_raw")
    rig.sync()
    rig.clock.advance(days=3)
    person.recut("steps_raw", first(person, "steps_raw", 14))
    rig.sim.inject(faults.Error(500), stream="steps_raw", day=march(14))

    rig.sync()

    state, reason, retry_at = rig.day_status("steps_raw")[march(14)]
    assert (state, reason[:8], retry_at is not None) == ("WAITING", "HTTP_500", True)
    assert rig.history_days[-3:] == [march(13), march(14), march(15)]
    assert set(rig.history_days) - set(rig.marks("steps_raw")) == {march(14)}
    rig.sim.heal()
    rig.clock.advance(hours=1)
    rig.sync()
    assert_all_is_true(rig)


def test_held_days_wait_while_their_stream_is_disabled(rig):
    person = walker(rig)
    rig.sync()
    rig.configure("weight_raw")
    rig.clock.advance(days=20)
    assert rig.sync().outcome is Outcome.DONE
    person.recut("steps_raw", first(person, "steps_raw", 18))

    rig.configure("steps_raw", "weight_raw")
    rig.sync()

    assert_all_is_true(rig)


def test_a_window_in_flight_at_midnight_commits_nothing_below_the_new_cutoff(rig):
    walker(rig)
    midnight = Meanwhile(lambda: rig.clock.set(at(21, 0)))
    rig.clock.set(at(20, 23, 58))
    rig.sim.inject(midnight, day=CUTOFF, times=1)

    assert full(rig).outcome is Outcome.DONE

    assert rig.value("SELECT min(start_time) FROM steps_raw") == at(14)
    assert len(rig.asked()) <= 5


def test_midnight_in_the_middle_of_a_cycle_hands_the_day_over(rig):
    person = walker(rig)
    rig.clock.set(at(20, 23, 58))
    with rig.mirror() as mirror, mirror.cycle("me") as cycle:
        for lane in LaneName:
            cycle.run_lane(lane)
        person.recut("steps_raw", first(person, "steps_raw", 13))
        rig.clock.advance(minutes=3)
        assert cycle.finish().outcome is Outcome.DONE

    assert rig.marks("steps_raw")[CUTOFF] == "DATA"
    assert_all_is_true(rig)


def test_an_interval_recut_across_midnight_at_the_cutoff_is_not_doubled(rig):
    person = blank(rig, "steps_raw", "steps_reconciled")
    (across,) = person.put("steps_raw", steps(at(13, 23, 50), count=20, minutes=20))
    rig.cycle()
    person.recut("steps_raw", across)
    rig.clock.advance(hours=25)

    rig.cycle()

    assert rig.sql("SELECT count(*), sum(count) FROM steps_raw") == [(2, 20)]
    assert_all_is_true(rig)


def test_widening_the_recent_window_reopens_no_marked_day(rig):
    person = walker(rig)
    rig.sync()
    marks, rows = rig.marks("steps_raw"), versions(rig, "steps_raw")
    person.clear("steps_raw", march(10))
    rig.sim.requests.clear()
    rig.configure(recent_days=15, fast_hours=300)

    assert (rig.sync().outcome, full(rig).outcome) == (Outcome.DONE, Outcome.DONE)

    assert min(days_asked(rig)) == CUTOFF
    assert (rig.marks("steps_raw"), versions(rig, "steps_raw")) == (marks, rows)


def test_narrowing_the_recent_window_settles_the_days_that_it_gives_up(rig):
    person = walker(rig)
    rig.sync()
    person.recut("steps_raw", first(person, "steps_raw", 15))
    rig.configure(recent_days=2)

    rig.sync()

    assert max(rig.marks("steps_raw")) == march(17)
    assert_all_is_true(rig)


def test_a_checkpoint_is_dropped_when_its_day_becomes_recent_again(rig):
    rig.sim.quirks = Quirks.none(page_cap=5)
    person = blank(rig, "steps_raw", history_floor=march(12))
    made = person.put("steps_raw", *(steps(at(12, 1, minute)) for minute in range(8)))
    rig.sim.inject(faults.Error(500), from_page=2)
    rig.history()
    assert (count(rig, "work"), count(rig, "steps_raw")) == (1, 5)
    rig.sim.heal()

    rig.configure(recent_days=9)
    full(rig)
    assert count(rig, "work") == 0
    person.recut("steps_raw", made[-1])
    rig.clock.advance(days=2)
    rig.sync()

    assert_all_is_true(rig)


@pytest.mark.parametrize("floor", [march(18), TODAY])
def test_a_floor_inside_the_recent_window_is_respected(rig, floor):
    walker(rig, "steps_daily", history_floor=floor)

    assert rig.cycle().outcome is Outcome.DONE

    assert min(days_asked(rig)) == floor
    assert count(rig, "history_audit") == 0
    rig.clock.advance(days=10)
    rig.cycle()
    assert min(days_asked(rig)) == floor
    assert_all_is_true(rig)


def test_the_recent_lane_writes_no_marks(rig):
    walker(rig)
    fast(rig)
    rig.clock.advance(days=10)

    assert rig.recent().lanes[LaneName.SETTLE].days == 1

    assert count(rig, "history_audit") == 0
