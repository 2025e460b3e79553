from datetime import timedelta

from ghsync_core.progress import LaneName, Outcome
from ghsync_sim import SCOPES, Quirks, faults
from tests.recent.helpers import (
    TODAY,
    Meanwhile,
    at,
    count,
    days_asked,
    fast,
    first,
    march,
    steps,
    walker,
)
from tests.rig import days

FULL = [LaneName.FULL]


def test_a_full_pass_comes_a_day_after_the_last_one_ended(rig):
    walker(rig)
    asked = []
    for hours in (0, 23.9, 0.2, 23.9):
        rig.clock.advance(hours=hours)
        asked.append(rig.cycle().lanes[LaneName.FULL].requests > 0)

    assert asked == [True, False, True, False]


def test_a_full_pass_continues_across_restarts_with_its_frozen_bounds(rig):
    rig.configure("heart_rate_raw", "heart_rate_variability_raw", requests_per_second=0.1)
    rig.join(heart_rate_per_day=3000, since=march(12))
    rig.sync(lanes=FULL, max_seconds=45)
    started = rig.status().account.full_pass_started_at
    assert started is not None
    rig.clock.advance(days=1)

    rig.sync(lanes=FULL, max_seconds=25)
    assert rig.status().account.full_pass_started_at == started
    assert rig.sync(lanes=FULL).outcome is Outcome.DONE

    windows = sorted((each.start, each.end) for each in rig.asked("heart_rate_raw"))
    assert [end for _, end in windows[:-1]] == [start for start, _ in windows[1:]]
    assert (windows[0][0], windows[-1][1]) == (at(14, 0), at(21, 0))
    rig.assert_rows_are_true(days(march(14), TODAY))


def test_a_full_pass_steps_over_a_window_that_keeps_failing_and_ends_with_errors(rig):
    person = walker(rig, "weight_raw")
    rig.sim.inject(faults.Error(500), stream="steps_raw", day=march(16))

    ended = []
    for _ in range(4):
        report = rig.cycle()
        ended.append(rig.status().account.full_pass_ended_at is not None)
        rig.clock.advance(minutes=30)

    assert ended == [False, False, True, True]
    assert (rig.status().account.full_pass_errors, report.outcome) == (1, Outcome.WORK_LEFT)
    assert report.lanes[LaneName.FULL].requests == 0
    assert "HTTP_500" in report.reason
    assert count(rig, "steps_raw") == 19

    rig.sim.heal()
    person.recut("steps_raw", first(person, "steps_raw", 16))
    rig.retry()
    assert rig.sync().outcome is Outcome.DONE
    assert rig.status().account.full_pass_errors == 0
    rig.assert_rows_are_true(rig.recent_days)


def test_a_window_that_fails_once_is_read_in_the_next_cycle_and_leaves_no_error(rig):
    walker(rig, "weight_raw")
    rig.sim.inject(faults.Error(500), stream="steps_raw", day=march(16))
    rig.cycle()
    rig.sim.heal()
    rig.sim.requests.clear()

    assert rig.sync(lanes=FULL).outcome is Outcome.DONE

    assert days_asked(rig) == {march(16)}
    assert rig.day_status("steps_raw")[march(16)] == ("RECENT", None, None)


def test_three_failing_days_in_a_row_do_not_hide_the_older_ones(rig):
    walker(rig, "weight_raw")
    rig.sim.inject(
        faults.Error(400, "ODD"), lambda each: each.last_day >= march(18), stream="steps_raw"
    )

    for _ in range(4):
        rig.sync(lanes=FULL)

    assert rig.status().account.full_pass_errors == 1
    rig.assert_rows_are_true(days(march(13), march(18)))


def test_a_stream_enabled_between_passes_gets_its_recent_days_at_once(rig):
    walker(rig)
    rig.sync()
    ended = rig.status().account.full_pass_ended_at
    rig.configure("steps_raw", "steps_daily")

    assert rig.sync().outcome is Outcome.DONE

    assert rig.status().account.full_pass_ended_at > ended
    rig.assert_rows_are_true(rig.recent_days)
    assert rig.sync().lanes[LaneName.FULL].requests == 0


def test_a_scope_granted_in_the_middle_of_a_pass_joins_that_pass(rig):
    scopes = [scope for scope in SCOPES if "activity" not in scope]
    person = walker(rig, "weight_raw", "sleep_raw", scopes=scopes)
    rig.sim.inject(faults.Error(400, "ODD"), stream="weight_raw", day=march(15))
    rig.sync()
    started = rig.status().account.full_pass_started_at
    assert (started is not None, count(rig, "steps_raw")) == (True, 0)

    rig.login(person)
    rig.sync()

    assert rig.status().account.full_pass_started_at == started
    rig.assert_rows_are_true(rig.recent_days)


def test_a_sync_of_one_stream_does_not_use_up_the_pass_of_the_others(rig):
    walker(rig, "steps_daily")
    rig.sync(streams=["steps_raw"])

    rig.sync()

    rig.assert_rows_are_true(rig.recent_days)


def test_a_full_pass_steps_over_nothing_while_google_cannot_be_reached(rig):
    walker(rig, history_floor=TODAY)
    rig.sim.refuse_connections()
    for _ in range(4):
        rig.sync(lanes=FULL, max_seconds=100)
        rig.clock.advance(minutes=20)
    rig.sim.heal()

    assert rig.sync(lanes=FULL).outcome is Outcome.DONE

    rig.assert_rows_are_true([TODAY])


def test_a_thin_stream_is_not_read_minute_by_minute_after_two_short_pages(rig):
    rig.configure("heart_rate_raw", history_floor=march(19))
    rig.join(heart_rate_per_day=30, since=march(18))
    rig.sim.quirks = Quirks.none(page_cap=1)
    rig.sim.inject(Meanwhile(lambda: setattr(rig.sim, "quirks", Quirks.none())), from_page=2)
    rig.sim.inject(faults.Error(400, "TOO_MANY"), skip=150)

    assert rig.sync(lanes=FULL).outcome is Outcome.DONE

    rig.assert_rows_are_true([march(19), TODAY])


def test_a_window_that_is_too_slow_is_halved_and_leaves_no_error(rig):
    person = walker(rig, "weight_raw")
    person.put("steps_raw", steps(at(20, 1)))
    too_long = timedelta(hours=8)
    rig.sim.inject(
        faults.Error(504), lambda each: each.end - each.start > too_long, stream="steps_raw"
    )

    assert fast(rig).outcome is Outcome.DONE

    rig.assert_rows_are_true([TODAY])
