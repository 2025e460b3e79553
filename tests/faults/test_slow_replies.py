"""These faults take real time, so the timeouts are short."""

import time
from datetime import date

import pytest

from ghsync_core.progress import LaneName, Outcome
from ghsync_sim import faults
from tests.faults.backfill import DENSE, SPARSE, STREAMS, Backfill


def test_replies_just_inside_the_timeout_count_and_the_job_keeps_its_bound(rig):
    backfill = Backfill(rig, DENSE, floor=date(2026, 1, 1), since=date(2026, 3, 5))
    rig.configure(request_timeout=2.5)
    rig.sim.inject(faults.Delay(1))

    report = backfill.run(max_seconds=1.5)

    assert report.outcome is Outcome.WORK_LEFT
    assert report.lanes[LaneName.HISTORY].pages > 0
    assert report.lanes[LaneName.HISTORY].failures == 0
    backfill.recover()


@pytest.mark.parametrize("part", ["body", "headers"])
def test_a_dripping_window_is_halved_and_put_back_while_other_streams_go_on(backfill, part):
    backfill.rig.configure(request_timeout=0.7)
    backfill.sim.inject(faults.Drip(part), stream=SPARSE, times=1)

    report = backfill.run()

    dripped, again, *_ = backfill.requests(SPARSE)
    assert again.end - again.start <= (dripped.end - dripped.start) / 2
    assert any(dripped.at < each.at < again.at for each in backfill.requests(DENSE))
    assert report.outcome is Outcome.DONE
    backfill.recover()


def test_a_day_that_always_drips_in_a_sparse_stream_leaves_only_that_day(rig):
    backfill = Backfill(rig, SPARSE, floor=date(2026, 2, 26))
    rig.configure(request_timeout=0.25)
    rig.sim.inject(faults.Drip(), day=date(2026, 3, 4))

    backfill.run(most_requests=250)

    assert list(backfill.unfinished()) == [(SPARSE, date(2026, 3, 4))]
    assert backfill.reasons() == {"TIMEOUT"}
    rig.configure(request_timeout=60)
    backfill.recover()


def test_a_drip_in_the_fast_pass_holds_up_neither_history_nor_the_deadline(rig):
    backfill = Backfill(rig, SPARSE, "steps_daily")
    drips = rig.sim.inject(faults.Drip(), lambda each: each.touches(date(2026, 3, 20)))

    report = backfill.run(lanes=tuple(LaneName), max_seconds=3)

    assert drips.hits
    assert report.outcome is Outcome.WORK_LEFT
    rig.assert_history_is_whole()
    backfill.recover(lanes=tuple(LaneName))


def test_a_deadline_that_cuts_off_drips_uses_no_attempt(backfill):
    backfill.sim.inject(faults.Drip())

    assert backfill.run(max_seconds=0.5).outcome is Outcome.WORK_LEFT

    assert backfill.requests()
    assert len(backfill.unfinished()) == len(STREAMS) * 8
    assert backfill.rig.value("SELECT coalesce(sum(attempts), 0) FROM work") == 0
    backfill.recover()


def test_waiting_for_a_slow_reply_is_no_busy_loop(rig):
    backfill = Backfill(rig, SPARSE, "steps_daily")
    rig.sim.inject(faults.Delay(2), stream=SPARSE, times=1)
    began = time.thread_time()  # the event loop runs in this thread

    report = backfill.run()

    assert time.thread_time() - began < 0.7
    assert report.lanes[LaneName.HISTORY].commits < 40
    backfill.recover()
