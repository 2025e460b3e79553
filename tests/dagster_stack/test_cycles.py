import re
from datetime import date

import dagster as dg

from ghsync_assets.names import ACCOUNT_TAG, KIND_TAG, RESULT_TAG
from ghsync_core.progress import LaneName
from ghsync_sim import faults
from tests.dagster_stack.room import failure, values


def leave_run(room, status, account="me"):
    job = room.defs.resolve_job_def("cycle")
    tags = {ACCOUNT_TAG: account, KIND_TAG: "cycle"}
    return room.instance.create_run_for_job(job, status=status, tags=tags)


def skip_reason(room):
    tick = room.tick("start_cycles")
    assert not tick.run_requests
    return tick.skip_message


def test_a_cycle_shows_each_lane_with_its_counts(room):
    rig = room.rig
    assert skip_reason(room) == "sign in first: run `ghsync login`"
    rig.join()

    (result,) = room.run_requested_cycles()

    assert result.success
    rig.assert_history_is_whole()
    outputs = {
        event.step_key: values(event.step_output_data.metadata)
        for event in result.all_events
        if event.is_successful_output
    }
    assert list(outputs) == [*LaneName, "finish"]
    assert outputs["history"]["stream_days"] == 2 * len(rig.history_days)
    assert outputs["fast_pass"]["requests"] > 0
    assert outputs["finish"]["result"] == "up to date"
    assert re.fullmatch(r"me: nothing is due; next cycle at \d\d:\d\d \S+", skip_reason(room))


def test_cycles_keep_a_fixed_rate_but_history_does_not_wait_for_it(room):
    rig = room.rig
    rig.join()
    rig.cycle()
    first = rig.status().account.cycle_started_at

    rig.configure(history_floor=date(2026, 2, 20))
    assert room.run_requested_cycles()
    rig.assert_history_is_whole()
    rig.clock.advance(minutes=25)
    assert "nothing is due" in skip_reason(room)
    rig.clock.advance(minutes=7)
    assert room.run_requested_cycles()

    assert (rig.status().account.cycle_started_at - first).total_seconds() == 1800


def test_a_quota_pause_is_no_failed_run_and_the_sensor_says_when_it_ends(room):
    room.rig.join()
    room.rig.sim.inject(faults.RateLimited(7200))

    (result,) = room.run_requested_cycles()

    assert result.success
    assert re.match(r"me: cooling down until \d\d:\d\d", skip_reason(room))


def test_a_spent_budget_is_no_failed_run(room):
    room.rig.configure(requests_per_second=0.002, history_floor=date(2020, 1, 1))
    room.rig.join(since=date(2026, 3, 1))

    (result,) = room.run_requested_cycles()

    assert result.success
    assert room.instance.get_run_by_id(result.run_id).tags[RESULT_TAG] == "to be continued"
    assert any(each.gaps for each in room.rig.status().streams)


def test_a_needed_sign_in_fails_one_run_and_starts_no_more(room):
    room.accounts = ["ada"]
    room.rig.sim.revoke(room.rig.join(account="ada"))
    room.rig.clock.advance(hours=2)

    (result,) = room.run_requested_cycles()

    assert "ghsync login --account ada" in failure(result)
    assert skip_reason(room) == "ada: sign in again: run `ghsync login --account ada`"


def test_an_account_has_one_run_in_the_queue_at_most(room):
    room.rig.join()
    room.rig.join(account="ada")
    leave_run(room, dg.DagsterRunStatus.STARTING)

    requests = room.tick("start_cycles").run_requests

    assert [each.tags[ACCOUNT_TAG] for each in requests] == ["ada"]


def test_runs_that_get_nothing_done_are_spaced_out(room):
    room.rig.join()
    for expected in (1, 1, 0):
        assert len(room.tick("start_cycles").run_requests) == expected
        room.instance.report_run_failed(leave_run(room, dg.DagsterRunStatus.STARTED))

    assert "the last 3 runs got nothing done; next try at" in skip_reason(room)


def test_a_run_that_stays_started_is_ended_unless_its_account_is_owned(room):
    rig = room.rig
    rig.join()
    run = leave_run(room, dg.DagsterRunStatus.STARTED)
    with rig.mirror() as mirror, mirror.cycle("me"):
        for _ in range(2):
            assert skip_reason(room) == "me: a sync is running"
            rig.clock.advance(minutes=1)

    assert skip_reason(room) == "me: a cycle is starting or ending"
    rig.clock.advance(minutes=1)

    assert room.tick("start_cycles").run_requests
    assert room.instance.get_run_by_id(run.run_id).is_failure
