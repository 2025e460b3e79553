from collections import Counter
from datetime import date, timedelta

from ghsync_core.progress import LaneName, Outcome
from ghsync_sim import Person, Quirks, faults
from tests.recent.helpers import (
    TODAY,
    Meanwhile,
    assert_all_is_true,
    at,
    blank,
    calls,
    count,
    days_asked,
    fast,
    march,
    run,
    steps,
    walker,
)
from tests.rig import CUTOFF, wait_for

DAILIES = ("steps_daily", "distance_daily", "floors_daily", "altitude_daily", "weight_daily")


def requests_by_lane(report):
    return {lane: counts.requests for lane, counts in report.lanes.items()}


def test_a_first_cycle_does_everything_with_the_fast_pass_first(rig):
    walker(rig, "steps_daily")

    report = rig.cycle()

    assert report.outcome is Outcome.DONE
    assert all(request.touches(TODAY) for request in rig.asked()[:2])
    assert_all_is_true(rig)


def test_a_steady_cycle_asks_about_once_for_each_stream(rig):
    rig.configure(history_floor=march(18))
    rig.join(Person.blank())
    fast(rig)
    rig.clock.advance(minutes=30)
    rig.sim.requests.clear()

    fast(rig)

    asked = Counter(request.stream for request in rig.asked())
    assert asked.pop("heart_rate_raw") <= 9  # a page for every few hours
    assert list(asked.values()) == [1] * (len(rig.settings.streams) - 1)


def test_cycles_keep_a_fixed_rate_however_late_each_one_starts(rig):
    blank(rig, "weight_raw", history_floor=TODAY)
    starts = []
    for _ in range(4 * 30 // 7 + 1):
        with rig.mirror() as mirror:
            due = mirror.cycle_verdict("me").run
        if due:
            rig.cycle()
            starts.append(rig.status().account.cycle_started_at)
        rig.clock.advance(minutes=7)

    assert [start - starts[0] for start in starts] == [timedelta(minutes=30 * n) for n in range(4)]


def test_a_second_run_in_one_cycle_repeats_no_fast_pass(rig):
    walker(rig)
    rig.cycle()
    rig.sim.requests.clear()
    rig.clock.advance(minutes=10)

    assert rig.cycle().outcome is Outcome.DONE

    assert rig.asked() == []


def test_a_cycle_never_overlaps_another_of_its_account(rig):
    walker(rig)
    with rig.mirror() as mirror, mirror.cycle("me") as running:
        rig.clock.advance(minutes=1)
        second = rig.cycle()
        assert (second.outcome, rig.asked()) == (Outcome.WORK_LEFT, [])
        assert running.finish().outcome is Outcome.DONE


def test_with_years_pending_each_cycle_ends_its_fast_pass_and_history_advances(rig):
    # 20 requests a cycle, of which the fast pass needs 8: more than its own share.
    rig.configure(*DAILIES, history_floor=date(2010, 1, 1), requests_per_second=20 / 1800)
    rig.join(Person.blank())
    rig.configure(full_pass_hours=1000)
    rig.sync(lanes=[LaneName.FULL])
    marks = Counter()

    for _ in range(3):
        began, before = rig.clock.now(), marks
        report = rig.cycle()
        marks = Counter({stream: len(rig.marks(stream)) for stream in DAILIES})
        assert rig.status().account.fast_pass_ended_at > began
        assert all(marks[stream] > before[stream] for stream in DAILIES)
        assert report.lanes[LaneName.HISTORY].requests >= 9
        rig.clock.set(rig.status().account.cycle_started_at + timedelta(minutes=30))


def test_every_lane_gets_its_share_when_all_have_more_than_they_can_do(rig):
    rig.configure(history_floor=date(2010, 1, 1), recent_days=20)
    person = rig.join(Person.blank())
    person.put("exercise_raw", *(run(at(1, hour), f"r{hour}", gps=True) for hour in range(20)))
    rig.sync(lanes=[LaneName.FULL], streams=["exercise_raw"])
    rig.sql("UPDATE stream_state SET held_days = held_days + '{[2026-02-01,2026-02-02)}'")
    with rig.mirror() as mirror:
        mirror.request_reload("me", date(2020, 1, 1), date(2020, 1, 1))
    rig.configure(requests_per_second=100 / 1800)

    asked = requests_by_lane(rig.cycle())

    wanted = dict(zip(LaneName, (25, 5, 8, 7, 5, 50), strict=True))
    assert all(abs(asked[lane] - wanted[lane]) <= 2 for lane in LaneName), asked


def test_a_fast_pass_that_cannot_finish_goes_on_with_the_other_streams_next_time(rig):
    blank(rig, *DAILIES, requests_per_second=0.1)

    for _ in range(2):
        rig.clock.advance(minutes=30)
        assert rig.sync(lanes=[LaneName.FAST], max_seconds=25).outcome is Outcome.WORK_LEFT

    assert {request.stream for request in rig.asked()} == set(DAILIES)


def test_slow_pages_do_not_cost_the_fast_pass_its_turn(rig):
    blank(rig, "heart_rate_raw", "total_calories_daily", history_floor=date(2023, 1, 1))
    rig.configure(max_in_flight=4)
    # Today's first piece of heart rate arrives only once history has the turn.
    slow = Meanwhile(lambda: wait_for(lambda: min(days_asked(rig)) < CUTOFF))
    rig.sim.inject(slow, stream="heart_rate_raw", day=TODAY, times=1)

    with rig.mirror() as mirror, mirror.cycle("me") as cycle:
        cycle.run_lane(LaneName.FAST)
        cycle.run_lane(LaneName.HISTORY)

    assert sum(each.touches(TODAY) for each in rig.asked("heart_rate_raw")) > 1


def test_a_page_admitted_before_the_budget_ended_is_committed(rig):
    walker(rig, "steps_daily", max_in_flight=1)
    rig.sim.inject(Meanwhile(lambda: rig.clock.advance(hours=1)), endpoint="list", times=1)

    assert rig.cycle().outcome is Outcome.WORK_LEFT

    assert (len(rig.asked()), count(rig, "steps_raw")) == (1, 1)


def test_a_history_stall_that_outlives_its_tokens_leaves_the_recent_lane_alive(rig):
    rig.sim.quirks = Quirks.none(page_cap=5, page_token_lifetime=timedelta(minutes=20))
    person = blank(rig, "steps_raw", "weight_raw", history_floor=march(12))
    person.put("steps_raw", *(steps(at(12, 1, minute)) for minute in range(8)))
    rig.sim.inject(faults.Error(503), day=march(12), from_page=2)

    for cycle in range(4):
        person.put("steps_raw", steps(rig.clock.now() - timedelta(minutes=20), count=cycle + 1))
        rig.cycle()
        rig.assert_rows_are_true([TODAY])
        assert rig.value("SELECT page_token FROM work") is not None
        rig.clock.advance(hours=1)

    assert rig.status().account.full_pass_ended_at is not None
    assert len(calls(rig, "token")) >= 4
    rig.sim.heal()
    rig.retry()
    assert rig.cycle().outcome is Outcome.DONE
    assert_all_is_true(rig)
