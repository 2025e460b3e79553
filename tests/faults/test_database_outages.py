"""PostgreSQL goes away under a run. These tests have a server of their own."""

import shutil
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psycopg
import pytest

from ghsync_cli.postgres.creation import create_cluster
from ghsync_cli.postgres.server import Server
from ghsync_core.progress import HISTORY_LANES, Observer, Outcome
from ghsync_core.store.migrate import migrate
from ghsync_sim import Simulator, faults
from tests.faults.backfill import Backfill
from tests.rig import Rig, WarpClock, wait_for


@pytest.fixture(scope="module")
def server():
    folder = Path(tempfile.mkdtemp(prefix="ghsync-test-"))
    create_cluster(folder, durable=False)
    server = Server(folder, {"fsync": "off", "autovacuum": "off"})
    try:
        server.start()
        migrate(server.url)
        yield server
    finally:
        server.stop()
        shutil.rmtree(folder)


@pytest.fixture
def backfill(server, tmp_path):
    """Each test has an account of its own in the one database."""
    clock = WarpClock()
    with Simulator(now=clock.now) as sim:
        rig = Rig(server.url, tmp_path / "home", sim, clock)
        number = rig.value("SELECT count(*) FROM connections") + 1
        yield Backfill(rig, account=f"person{number}", seed=number)
        rig.db.close()


def start_again(server, rig):
    server.start()
    rig.db.close()
    rig.db = psycopg.connect(rig.url, autocommit=True, options="-c search_path=google_health")


class Waits(Observer):
    def __init__(self):
        self.reasons = []

    def waiting(self, account, reason, until=None):
        self.reasons.append(reason)


def test_a_run_goes_on_after_a_restart_of_postgresql(server, backfill):
    backfill.sim.inject(faults.Meanwhile(server.stop), skip=15, times=1)
    waits = Waits()

    with backfill.watched(), ThreadPoolExecutor() as pool:
        run = pool.submit(backfill.rig.history, backfill.account, observer=waits)
        wait_for(lambda: len(waits.reasons) > 3 and not server.is_alive())
        start_again(server, backfill.rig)

    assert run.result().outcome is Outcome.DONE
    assert "PostgreSQL" in waits.reasons[0]
    backfill.recover()


@pytest.mark.parametrize("when", ["at the start", "in the middle", "at the very end"])
def test_a_database_that_stays_down_ends_the_run_in_time(server, backfill, when):
    class Watcher(Observer):
        def committed(self, *_):
            if when == "at the very end" and server.is_alive() and not backfill.unfinished():
                server.stop()

        def waiting(self, account, reason, until=None):
            backfill.clock.advance(seconds=2)

    with backfill.watched(max_seconds=20, interrupted=True):
        with backfill.rig.mirror() as mirror:
            if when == "at the start":
                server.stop()
            elif when == "in the middle":
                backfill.sim.inject(faults.Meanwhile(server.stop), skip=10, times=1)
            (report,) = mirror.sync(
                [backfill.account], lanes=HISTORY_LANES, max_seconds=20, observer=Watcher()
            )
        start_again(server, backfill.rig)

    assert report.outcome is Outcome.WORK_LEFT
    assert "PostgreSQL" in report.reason
    backfill.recover()


def test_a_rotated_token_outlasts_a_restart_of_postgresql(server, backfill):
    backfill.sim.quirks.rotate_refresh_tokens = True
    backfill.clock.advance(hours=1)
    backfill.sim.inject(faults.Meanwhile(server.stop), endpoint="token", times=1)

    with backfill.watched(), ThreadPoolExecutor() as pool:
        run = pool.submit(backfill.rig.history, backfill.account)
        wait_for(lambda: backfill.sim.requests and backfill.sim.requests[0].status)
        with pytest.raises(TimeoutError):
            run.result(timeout=1)
        start_again(server, backfill.rig)

    assert run.result().outcome is Outcome.DONE
    assert backfill.sim.oauth.replays == 0
    backfill.recover()
