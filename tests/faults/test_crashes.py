"""Real `ghsync` processes that are killed, frozen or have to share."""

import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from random import Random

import psycopg
import pytest

from ghsync_core import dispatch
from ghsync_core.probe import open_probe
from ghsync_core.progress import Outcome
from ghsync_core.store import ownership
from ghsync_sim import faults
from tests.faults.backfill import DENSE, seconds_between
from tests.rig import wait_for

STATE = """SELECT (SELECT count(*) FROM heart_rate_raw), (SELECT count(*) FROM history_audit),
                  (SELECT array_agg(work::text) FROM work)"""


@contextmanager
def syncing(backfill, after_requests):
    wanted = len(backfill.requests()) + after_requests
    # A test run in the background would hand down an ignored SIGINT.
    options = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with backfill.rig.start("sync", "--lane", "history", **options) as process:
        try:
            wait_for(lambda: len(backfill.requests()) >= wanted or process.poll() is not None)
            yield process
        finally:
            process.kill()


def freeze(process):
    process.send_signal(signal.SIGSTOP)
    os.waitid(os.P_PID, process.pid, os.WSTOPPED)


def let_the_lease_run_out(rig):
    assert rig.value("SELECT lease_until <= now() + '2 minutes' FROM owners")
    rig.sql("UPDATE owners SET lease_until = now()")


def test_kills_at_random_moments_end_as_a_clean_import(live_backfill):
    backfill, rng = live_backfill, Random(7)
    backfill.sim.quirks.page_cap, backfill.sim.quirks.latency = 12, 0.02
    backfill.rig.configure(max_in_flight=3)

    for _ in range(5):
        with backfill.watched(interrupted=True):
            with syncing(backfill, rng.randint(2, 10)) as process:
                time.sleep(rng.uniform(0, 0.03))
            assert process.returncode == -signal.SIGKILL
            wait_for(lambda: not backfill.rig.status().syncing, seconds=30)  # well before the lease

    assert backfill.rows(DENSE) > 0
    assert backfill.rig.value("SELECT coalesce(sum(attempts), 0) FROM work") == 0
    backfill.sim.quirks.page_cap, backfill.sim.quirks.latency = 60, 0
    backfill.recover()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM], ids=["Ctrl-C", "SIGTERM"])
def test_a_signal_ends_the_run_without_waiting_for_drips(live_backfill, number):
    backfill = live_backfill
    drips = backfill.sim.inject(faults.Drip(), skip=10)

    with backfill.watched(interrupted=True), syncing(backfill, 11) as process:
        process.send_signal(number)
        out, err = process.communicate(timeout=20)

    assert drips.hits
    assert process.returncode == 75
    assert "Traceback" not in out + err
    assert "bug" not in out + err
    assert not backfill.rig.status().syncing
    assert backfill.rig.value("SELECT coalesce(sum(attempts), 0) FROM work") == 0
    backfill.recover()


def test_a_frozen_owner_is_replaced_and_writes_nothing_when_it_wakes(live_backfill):
    backfill, rig = live_backfill, live_backfill.rig
    replies = backfill.sim.inject(faults.Delay(), stream=DENSE, skip=3)

    with syncing(backfill, 1) as process:
        wait_for(lambda: replies.hits)
        freeze(process)
        backfill.sim.heal()  # its replies now wait in its sockets
        assert "another ghsync" in rig.history(max_seconds=0.5).reason
        let_the_lease_run_out(rig)
        # The new owner leaves those days open, so that only the generation stands in the way.
        backfill.sim.inject(faults.RateLimited(3600), stream=DENSE)
        backfill.run()
        before = rig.sql(STATE)
        process.send_signal(signal.SIGCONT)
        process.communicate(timeout=30)

    assert process.returncode == 75
    assert rig.sql(STATE) == before
    rig.sql("UPDATE pacing SET cooldown_until = now()")
    backfill.recover()


def test_an_owner_that_froze_inside_a_transaction_blocks_no_takeover(live_backfill):
    backfill, rig = live_backfill, live_backfill.rig

    with psycopg.connect(rig.url) as blocker:
        blocker.execute("LOCK google_health.heart_rate_raw IN SHARE MODE")
        with syncing(backfill, 1) as process:
            wait_for(lambda: rig.value("SELECT count(*) FROM pg_locks WHERE NOT granted"))
            freeze(process)
            blocker.rollback()
            let_the_lease_run_out(rig)
            backfill.recover(max_seconds=40)
            before = rig.sql(STATE)
            process.send_signal(signal.SIGCONT)
            process.communicate(timeout=30)

    assert process.returncode == 0
    assert rig.sql(STATE) == before


def test_a_process_that_froze_during_a_takeover_does_not_hold_the_deadline(backfill):
    with backfill.rig.mirror() as mirror, mirror.env.database.transaction() as frozen:
        ownership.revoke(frozen, mirror.accounts()[0].id)

        report = backfill.run(max_seconds=3, most_requests=0)

    assert "another ghsync" in report.reason
    backfill.recover()


@pytest.mark.parametrize(
    "fault", [faults.Delay(), faults.RateLimited(3)], ids=["a slow reply", "a cooldown"]
)
def test_the_lease_is_renewed_while_the_owner_waits_for(live_backfill, monkeypatch, fault):
    backfill, rig, leases = live_backfill, live_backfill.rig, set()
    monkeypatch.setattr(dispatch, "RENEW_SECONDS", 0.1)
    struck = backfill.sim.inject(fault)

    def renewed_twice():
        leases.add(rig.value("SELECT lease_until FROM owners"))
        return len(leases) >= 3

    with backfill.watched(), ThreadPoolExecutor() as pool:
        run = pool.submit(rig.history)
        wait_for(lambda: struck.hits)
        try:
            wait_for(renewed_twice, seconds=20)
        finally:
            backfill.sim.heal()

    assert run.result().outcome is Outcome.DONE
    backfill.recover()


def test_two_syncs_at_once_take_turns_and_keep_to_one_pace(live_backfill):
    backfill, rig = live_backfill, live_backfill.rig
    rig.configure(requests_per_second=25)

    with backfill.watched(), syncing(backfill, 3) as process:
        report = rig.history()
        process.communicate(timeout=30)

    assert (process.returncode, report.outcome) == (0, Outcome.DONE)
    requests = backfill.requests()
    assert len(requests) - 5 <= 25 * seconds_between(requests[0], requests[-1])
    backfill.recover()


def test_a_cooldown_that_another_process_met_stops_a_running_sync(live_backfill):
    backfill, rig = live_backfill, live_backfill.rig
    rig.configure(requests_per_second=2)
    backfill.sim.inject(faults.RateLimited(3600), endpoint="identity")

    with backfill.watched(), syncing(backfill, 2) as process:
        with rig.mirror() as mirror, open_probe(mirror.env, mirror.accounts()[0]) as probe:
            assert probe.identity().status == 429
        asked = len(backfill.requests())
        process.communicate(timeout=30)

    assert process.returncode == 75
    assert len(backfill.requests()) <= asked + 1
    assert backfill.reasons() == {"RATE_LIMITED"}
    assert rig.status().pacing.requests == len(backfill.sim.requests) + 1  # and the sign-in's
    rig.sql("UPDATE pacing SET cooldown_until = now(), limiter = '{}'")
    rig.configure(requests_per_second=1000)
    backfill.recover()
