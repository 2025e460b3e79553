"""Google rotates refresh tokens here, and revokes the grant if an old one comes again."""

import signal
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Event

import pytest

from ghsync_core.progress import Outcome
from ghsync_sim import faults
from tests.faults.backfill import seconds_between
from tests.rig import wait_for

UNCLEAR = {"500": faults.Error(500), "reset": faults.Reset(), "cut": faults.CutBody()}


def needing_a_refresh(backfill):
    backfill.sim.quirks.rotate_refresh_tokens = True
    backfill.sim.oauth.expire_access_tokens()
    return backfill


def refreshes(backfill):
    return [each for each in backfill.sim.requests if each.endpoint == "token"]


def held_back(backfill):
    """Google rotates the token, and its reply waits for the event."""
    release = Event()
    backfill.sim.inject(
        faults.ActThen(faults.Meanwhile(lambda: release.wait(30))), endpoint="token"
    )
    return release


def test_each_rotated_token_is_saved_and_none_is_replayed(backfill):
    needing_a_refresh(backfill).sim.quirks.access_token_lifetime = timedelta(minutes=5)

    for _ in range(3):
        backfill.run_until_stopped(after_commits=5)
        backfill.clock.advance(minutes=5)
    backfill.recover()

    assert len(refreshes(backfill)) == 4
    assert backfill.sim.oauth.replays == 0


def test_a_token_that_is_said_to_expire_at_once_starts_no_loop(backfill):
    token = backfill.sim.access_token(backfill.person)
    backfill.clock.advance(minutes=58, seconds=30)
    answer = {"access_token": token, "expires_in": 0.0001}
    backfill.sim.inject(faults.Canned(200, answer), endpoint="token", times=50)

    backfill.run()

    assert len(refreshes(backfill)) <= 2
    backfill.recover()


@pytest.mark.parametrize("fault", UNCLEAR.values(), ids=UNCLEAR)
def test_a_refresh_with_no_clear_answer_is_not_replayed_at_once(backfill, fault):
    needing_a_refresh(backfill).sim.inject(faults.ActThen(fault), endpoint="token", times=1)

    reports = [backfill.run(max_seconds=10) for _ in range(2)]

    assert len(refreshes(backfill)) == 1
    assert all(report.outcome is Outcome.WORK_LEFT for report in reports)
    assert backfill.reasons() == {"TOKEN_REFRESH"}
    # Google had acted, so the grant is lost whatever a client does.
    assert backfill.run().outcome is Outcome.SIGN_IN_NEEDED
    assert seconds_between(*refreshes(backfill)) >= 40
    backfill.rig.login(backfill.person)
    backfill.recover()


@pytest.mark.parametrize(
    "fault",
    [faults.Error(503), faults.Html(400), faults.RateLimited(60)],
    ids=["503", "HTML", "429"],
)
def test_a_failing_token_endpoint_is_waited_for_and_asks_for_no_sign_in(backfill, fault):
    needing_a_refresh(backfill).sim.inject(fault, endpoint="token")

    assert backfill.run(most_requests=16).outcome is Outcome.WORK_LEFT

    assert 2 <= len(refreshes(backfill)) <= 6
    assert seconds_between(*refreshes(backfill)[:2]) >= 40
    assert backfill.reasons() <= {"TOKEN_REFRESH", "RATE_LIMITED"}
    backfill.recover()


def test_a_dripping_token_endpoint_does_not_hold_the_deadline(backfill):
    needing_a_refresh(backfill).sim.inject(faults.Drip(), endpoint="token")

    assert backfill.run(max_seconds=1).outcome is Outcome.WORK_LEFT

    assert len(refreshes(backfill)) == 1
    assert backfill.reasons() == {"TOKEN_REFRESH"}
    backfill.recover()


def test_two_processes_that_need_a_token_at_once_refresh_once(live_backfill):
    backfill, rig = needing_a_refresh(live_backfill), live_backfill.rig
    release = held_back(backfill)

    with backfill.watched(), ThreadPoolExecutor() as pool:
        first = pool.submit(rig.cli, "sync", "--lane", "history")
        wait_for(lambda: refreshes(backfill))
        rig.retry()  # takes the account from the first, so that the second may start
        refused = len(backfill.requests())
        second = pool.submit(rig.history)
        wait_for(lambda: len(backfill.requests()) > refused)
        with pytest.raises(TimeoutError):
            second.result(timeout=0.5)
        release.set()

    assert (first.result().returncode, second.result().outcome) == (0, Outcome.DONE)
    assert len(refreshes(backfill)) == 1
    backfill.recover()


@pytest.mark.parametrize("ctrl_c", [signal.SIG_DFL, signal.SIG_IGN], ids=["terminal", "background"])
def test_a_signal_during_a_refresh_does_not_lose_the_new_token(live_backfill, ctrl_c):
    backfill = needing_a_refresh(live_backfill)
    release = held_back(backfill)
    options = {"preexec_fn": lambda: signal.signal(signal.SIGINT, ctrl_c)}

    with backfill.watched(interrupted=True), backfill.rig.start("sync", **options) as process:
        wait_for(lambda: refreshes(backfill))
        process.send_signal(signal.SIGTERM)
        Event().wait(0.5)  # for the signal to arrive first
        release.set()
        process.communicate(timeout=30)

    backfill.recover()
    assert len(refreshes(backfill)) == 1


def test_a_kill_during_a_refresh_delays_the_next_one(live_backfill):
    backfill = needing_a_refresh(live_backfill)
    backfill.sim.inject(faults.Drip(), endpoint="token")
    with backfill.watched(interrupted=True), backfill.rig.start("sync") as process:
        wait_for(lambda: refreshes(backfill))
        process.kill()

    report = backfill.run(max_seconds=1)

    assert "refreshing the token" in report.reason
    assert len(refreshes(backfill)) == 1
    backfill.rig.sql("UPDATE ghsync_private.credentials SET refresh_held_until = now()")
    backfill.recover()
