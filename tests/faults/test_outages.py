from datetime import date, timedelta
from itertools import pairwise

import pytest

from ghsync_core.progress import LaneName, Outcome
from ghsync_sim import Quirks, faults
from tests.faults.backfill import DENSE, SPARSE, STREAMS, Backfill, seconds_between

LONG_AGO = date(2025, 12, 1)
BAD_DAY = date(2026, 2, 10)
OUTAGES = {
    "503": faults.Error(503),
    "503 with Retry-After": faults.Error(503, retry_after=40),
    "refused": faults.Refuse(),
    "reset": faults.Reset(),
}


def failed_days(backfill, stream):
    query = "SELECT count(*) FROM work WHERE stream = %s AND attempts > 0"
    return backfill.rig.value(query, stream)


@pytest.mark.parametrize("fault", OUTAGES.values(), ids=OUTAGES)
def test_an_outage_in_mid_window_keeps_the_committed_pages(backfill, fault):
    backfill.rig.configure(max_in_flight=1)

    def from_the_first_second_page_on(_):
        return any(each.page > 1 and each.stream == DENSE for each in [*backfill.requests(), _])

    backfill.sim.inject(fault, from_the_first_second_page_on)

    report = backfill.run(most_requests=100)

    assert report.outcome is Outcome.WORK_LEFT
    assert any(token for *_, token in backfill.checkpoints())
    assert backfill.rows(DENSE) > 0
    assert None not in backfill.reasons()
    backfill.recover()


def test_a_503_with_retry_after_is_obeyed(backfill):
    backfill.rig.configure(max_in_flight=1)
    backfill.sim.inject(faults.Error(503, retry_after=23), skip=3, times=1)
    backfill.sim.inject(faults.Error(503, retry_after=700), skip=9, times=1)

    backfill.run()
    backfill.recover()

    short, long = (
        seconds_between(*pair) for pair in pairwise(backfill.requests()) if pair[0].fault
    )
    assert 23 <= short < 40
    assert 700 <= long < 800


@pytest.mark.parametrize("streams", [STREAMS, (DENSE,)], ids=["four streams", "one stream"])
def test_hours_of_outage_do_not_fail_day_after_day(rig, streams):
    backfill = Backfill(rig, *streams, floor=LONG_AGO, since=date(2026, 3, 9))
    rig.sim.inject(faults.Error(503))
    ends = rig.clock.now() + timedelta(hours=2)

    while rig.clock.now() < ends:
        assert backfill.run(most_requests=150).outcome is Outcome.WORK_LEFT
        rig.clock.advance(minutes=30)

    assert rig.status().pacing.reason.startswith("OUTAGE")
    assert failed_days(backfill, DENSE) <= 12
    assert None not in backfill.reasons()
    assert "PARKED" not in {state for state, *_ in backfill.unfinished().values()}
    backfill.recover()


def test_a_lost_network_uses_no_attempt_and_retry_ends_its_pause(backfill):
    backfill.sim.refuse_connections()

    report = backfill.run()

    assert "UNREACHABLE" in report.reason
    assert backfill.reasons() == {"OUTAGE"}
    assert backfill.rig.value("SELECT count(*) FROM work") == 0
    assert backfill.rig.status().paused_until
    backfill.rig.retry()
    assert backfill.rig.status().paused_until is None
    backfill.recover()


@pytest.mark.parametrize("fault", [faults.Reset(), faults.Error(503)], ids=["reset", "503"])
def test_a_blip_is_waited_out_when_only_heart_rate_is_left(rig, fault):
    backfill = Backfill(rig, floor=date(2026, 2, 26))
    rig.configure(max_in_flight=2)
    blip = []

    def for_half_a_minute(request):
        blip.append(request.at)
        return request.at < blip[0] + timedelta(seconds=30)

    def is_last(request):
        return request.stream == DENSE and request.last_day < date(2026, 3, 7)

    blipped = rig.sim.inject(fault, lambda each: is_last(each) and for_half_a_minute(each))

    backfill.run()

    assert blipped.hits >= 12
    assert {state for state, *_ in backfill.unfinished().values()} <= {"WAITING"}
    assert len(backfill.unfinished()) <= 5
    backfill.recover()


def test_windows_shrink_until_google_stops_answering_504(rig):
    backfill = Backfill(rig, SPARSE, "sleep_raw", "steps_daily", floor=LONG_AGO)
    rig.sim.quirks = Quirks.none()
    refused = rig.sim.inject(faults.Error(504), lambda request: len(request.days) > 10)

    report = backfill.run(most_requests=200)

    assert refused.hits >= 3
    assert report.outcome is Outcome.DONE
    assert rig.value("SELECT count(*) FROM history_audit WHERE outcome = 'FAILED'") == 0
    backfill.recover()


@pytest.mark.parametrize(
    ("fault", "reason", "outcome"),
    [
        (faults.Error(500), "HTTP_500", Outcome.WORK_LEFT),
        (faults.Error(504), "HTTP_504", Outcome.WORK_LEFT),
        (faults.Error(400), "HTTP_400", Outcome.NEEDS_ATTENTION),
    ],
    ids=["500", "504", "400"],
)
@pytest.mark.parametrize("stream", [DENSE, SPARSE])
def test_a_type_that_always_fails_pauses_only_its_stream(rig, stream, fault, reason, outcome):
    backfill = Backfill(rig, floor=LONG_AGO, since=date(2026, 3, 10))
    rig.sim.inject(fault, stream=stream)

    backfill.run()
    rig.assert_history_is_whole(streams=set(STREAMS) - {stream})
    for _ in range(2):
        rig.clock.advance(minutes=30)
        report = backfill.run(most_requests=60)

    assert report.outcome is outcome
    assert backfill.reasons(stream) == {reason}
    assert rig.status().pacing.reason is None
    assert failed_days(backfill, stream) <= 14
    backfill.recover(retry=True)


def test_three_broken_types_end_up_paused_and_let_the_account_go_on(rig):
    backfill = Backfill(rig, floor=LONG_AGO, since=date(2026, 3, 10))
    rig.sim.inject(faults.Error(500), lambda request: request.stream in STREAMS[1:])

    backfill.run_to_the_end(most_runs=3)

    rig.assert_history_is_whole(streams=[DENSE])
    assert all(each.state.pause_reason for each in rig.status().streams if each.name != DENSE)
    backfill.recover()


@pytest.mark.parametrize("streams", [(SPARSE,), (SPARSE, "sleep_raw")], ids=["alone", "not alone"])
@pytest.mark.parametrize("fault", [faults.Error(500), faults.Error(400)], ids=["500", "400"])
def test_one_failing_day_in_a_sparse_stream_leaves_only_that_day(rig, fault, streams):
    backfill = Backfill(rig, *streams, floor=LONG_AGO)
    rig.sim.quirks = Quirks.none()
    rig.sim.inject(fault, stream=SPARSE, day=BAD_DAY)

    backfill.run(most_requests=70)

    assert list(backfill.unfinished()) == [(SPARSE, BAD_DAY)]
    backfill.recover()


def test_a_day_that_keeps_failing_waits_ever_longer_up_to_six_hours(rig):
    backfill = Backfill(rig, SPARSE, floor=date(2026, 3, 12))
    rig.sim.inject(faults.Error(500), day=date(2026, 3, 12))
    waits = []

    for _ in range(11):
        backfill.run(most_requests=6)
        state, _, retry_at = backfill.unfinished()[SPARSE, date(2026, 3, 12)]
        assert state == "WAITING"
        waits.append((retry_at - rig.clock.now()).total_seconds())
        rig.clock.set(retry_at)

    assert 50 < waits[0] <= 90
    assert waits[:8] == sorted(waits[:8])
    assert 3.9 * 3600 < waits[-1] <= 6 * 3600
    backfill.recover()


def test_a_lasting_fault_parks_its_day_until_a_retry(rig):
    backfill = Backfill(rig, SPARSE)
    rig.sim.inject(faults.Error(400), day=date(2026, 3, 8))

    report = backfill.run_to_the_end()
    rig.sim.heal()
    rig.clock.advance(hours=5)
    backfill.run(most_requests=0)

    assert report.outcome is Outcome.NEEDS_ATTENTION
    assert rig.sql("SELECT day, state, attempts FROM work") == [(date(2026, 3, 8), "PARKED", 3)]
    backfill.recover(retry=True)


def test_an_outage_across_all_lanes_loses_nothing(backfill):
    backfill.sim.quirks = Quirks.none()
    backfill.sim.inject(faults.Error(503), skip=10)

    report = backfill.run(lanes=tuple(LaneName))

    assert report.outcome is Outcome.WORK_LEFT
    assert report.reason.startswith("OUTAGE")
    backfill.recover(lanes=tuple(LaneName))
    backfill.rig.assert_rows_are_true(backfill.rig.recent_days[:-2])
