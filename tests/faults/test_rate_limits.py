from collections import Counter
from datetime import date, timedelta
from email.utils import format_datetime
from itertools import pairwise

import pytest

from ghsync_core.progress import HISTORY_LANES, Outcome
from ghsync_sim import faults
from tests.faults.backfill import DENSE, SPARSE, Backfill, seconds_between


def after_the_fault(backfill):
    """The first request that met a fault, and the one that followed it."""
    return next(pair for pair in pairwise(backfill.requests()) if pair[0].fault)


@pytest.mark.parametrize("form", ["seconds", "date", "retry_info"])
def test_no_request_comes_before_the_time_that_a_429_names_even_after_a_restart(backfill, form):
    backfill.rig.configure(max_in_flight=1)
    backfill.sim.inject(faults.RateLimited(47, form), skip=5, times=1)
    backfill.sim.inject(faults.RateLimited(1900, form), skip=12, times=1)

    first = backfill.run()
    asked = len(backfill.requests())
    backfill.clock.advance(minutes=10)
    backfill.rig.retry()
    restarted = backfill.run()

    assert first.outcome is restarted.outcome is Outcome.WORK_LEFT
    assert len(backfill.requests()) == asked
    assert backfill.reasons() == {"RATE_LIMITED"}
    backfill.recover()
    short, long = (
        seconds_between(*pair) for pair in pairwise(backfill.requests()) if pair[0].fault
    )
    assert 47 <= short < 70
    assert 1900 <= long < 2000


def test_a_429_holds_back_every_stream_but_for_requests_already_under_way(backfill):
    backfill.sim.inject(faults.RateLimited(3000), stream=DENSE, skip=3, times=1)

    backfill.run()

    requests = backfill.requests()
    refused = next(n for n, each in enumerate(requests) if each.fault)
    assert len(requests) - refused <= 2 * backfill.rig.settings.max_in_flight
    assert backfill.unfinished(DENSE)
    backfill.recover()


@pytest.mark.parametrize(
    "fault",
    [faults.RateLimited(form="none"), faults.RateLimited(form="garbled")],
    ids=["no header", "garbled header"],
)
def test_waits_grow_and_are_jittered_when_a_429_names_none(backfill, fault):
    backfill.rig.configure(max_in_flight=1)
    backfill.sim.inject(fault, skip=4, times=12)

    backfill.run_to_the_end()

    waits = [seconds_between(*pair) for pair in pairwise(backfill.requests()) if pair[0].fault]
    assert len(waits) == 12
    assert all(wait >= min(2**n, 600) for n, wait in enumerate(waits))
    assert max(waits) < 1000
    stretches = [wait / 2**n for n, wait in enumerate(waits[:10])][5:]
    assert max(stretches) - min(stretches) > 0.15
    backfill.recover()


def test_a_tiny_retry_delay_makes_no_busy_loop(backfill):
    backfill.rig.configure(max_in_flight=1)
    backfill.sim.inject(faults.RateLimited(0.001, "retry_info"))

    assert backfill.run(most_requests=20).outcome is Outcome.WORK_LEFT
    backfill.recover()


@pytest.mark.parametrize("max_seconds", [90, None])
def test_a_storm_that_outlasts_the_budget_leaves_every_day_retryable(backfill, max_seconds):
    backfill.sim.inject(faults.RateLimited(form="none"))
    began = backfill.clock.now()

    report = backfill.run(max_seconds=max_seconds, most_requests=80)

    assert backfill.clock.now() - began < timedelta(seconds=(max_seconds or 300) + 10)
    assert report.outcome is Outcome.WORK_LEFT
    assert report.reason.startswith("RATE_LIMITED")
    unfinished = backfill.unfinished()
    assert len(unfinished) == 4 * 8
    assert all(state == "PENDING" and retry_at for state, _, retry_at in unfinished.values())
    assert backfill.reasons() == {"RATE_LIMITED"}
    backfill.recover()


def test_the_command_exits_75_in_time_in_a_storm(live_backfill):
    live_backfill.sim.inject(faults.RateLimited(2))

    with live_backfill.watched(max_seconds=10):
        ended = live_backfill.rig.cli("sync", "--lane", "history", "--max-seconds", 1)

    assert ended.returncode == 75
    assert "RATE_LIMITED" in ended.stdout + ended.stderr
    assert len(live_backfill.unfinished()) == 4 * 5
    assert live_backfill.reasons() == {"RATE_LIMITED"}
    live_backfill.recover()


@pytest.mark.parametrize("pace", [1e-300, 0.001, 1e300])
def test_faults_are_weathered_at_any_pace(rig, pace):
    backfill = Backfill(rig, SPARSE, "steps_daily")
    rig.configure(requests_per_second=pace)
    backfill.sim.inject(faults.RateLimited(form="none"), times=3)
    backfill.sim.inject(faults.Error(503), times=2)

    report = backfill.run(max_seconds=3600)

    assert report.outcome is (Outcome.WORK_LEFT if pace < 1 else Outcome.DONE)
    rig.configure(requests_per_second=1000)
    backfill.recover()


def test_accounts_released_at_one_instant_resume_spread_out(rig):
    names = [f"person{n}" for n in range(20)]
    backfills = [Backfill(rig, SPARSE, floor=date(2026, 3, 11), account=name) for name in names]
    release = (rig.clock.now() + timedelta(seconds=100)).replace(microsecond=0)
    rig.sim.inject(faults.Canned(429, headers={"Retry-After": format_datetime(release, True)}))
    with rig.mirror() as mirror:
        reports = mirror.sync(names, lanes=HISTORY_LANES, max_seconds=60)
    assert all(report.reason.startswith("RATE_LIMITED") for report in reports)

    delays = []
    for backfill in backfills:  # each from the same instant, since a wait moves the one clock
        rig.clock.set(release - timedelta(seconds=5))
        backfill.recover()
        delays.append((backfill.requests()[1].at - release).total_seconds())

    assert min(delays) >= 0
    busiest = max(sum(start <= each < start + 1 for each in delays) for start in delays)
    assert busiest <= len(names) / 3, Counter(map(int, delays))
