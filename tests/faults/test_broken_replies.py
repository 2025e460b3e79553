import tracemalloc
from dataclasses import dataclass
from datetime import date
from threading import Barrier

import pytest

from ghsync_core.fetch.http import MAX_BODY_BYTES
from ghsync_core.progress import Outcome
from ghsync_sim import faults
from ghsync_sim.shelf import Block, gzip_of
from tests.faults.backfill import DENSE, SPARSE, Backfill

GZIP = {"Content-Encoding": "gzip"}
BROKEN = {
    "cut mid-array": (faults.CutBody(), "CONNECTION_LOST"),
    "cut, with an honest length": (faults.CutBody(honest_length=True), "BROKEN_REPLY"),
    "bad chunk": (faults.BadChunk(), "CONNECTION_LOST"),
    "empty": (faults.EmptyBody(), "BROKEN_REPLY"),
    "random bytes": (faults.RandomBytes(), "BROKEN_REPLY"),
    "HTML": (faults.Html(), "BROKEN_REPLY"),
    "error in a 200": (faults.ErrorIn200(), "BROKEN_REPLY"),
    "a proxy's JSON": (faults.Canned(200, {"status": "ok"}), "BROKEN_REPLY"),
    "cut gzip": (faults.Canned(200, gzip_of([Block.of(b"{}")])[:-4], GZIP), "BROKEN_REPLY"),
    "no content": (faults.Canned(204), "HTTP_204"),
    "gzip bomb": (faults.GzipBomb(64), "REPLY_TOO_LARGE"),
}


@pytest.mark.parametrize(("fault", "reason"), BROKEN.values(), ids=BROKEN)
def test_a_broken_reply_gives_no_row_no_checkpoint_and_no_mark(rig, fault, reason):
    backfill = Backfill(rig, DENSE, floor=date(2026, 3, 10))
    rig.configure(max_in_flight=1)
    while not any(token for *_, token in backfill.checkpoints()):
        assert backfill.run_until_stopped(after_commits=1) is None
    before = backfill.rows(DENSE), backfill.checkpoints(), rig.marks(DENSE)
    rig.sim.inject(fault)

    report = backfill.run(most_requests=60)

    assert report.outcome is Outcome.WORK_LEFT
    assert (backfill.rows(DENSE), backfill.checkpoints(), rig.marks(DENSE)) == before
    assert reason in backfill.reasons()
    backfill.recover()


@pytest.mark.parametrize("fault", [faults.EmptyBody(), faults.CutBody(True)], ids=["empty", "cut"])
def test_a_broken_reply_for_many_days_marks_none_of_them_empty(rig, fault):
    backfill = Backfill(rig, SPARSE, "steps_daily", floor=date(2025, 12, 1), since=date(2026, 3, 1))
    rig.sim.inject(fault)

    backfill.run(most_requests=100)

    assert rig.marks(SPARSE) == rig.marks("steps_daily") == {}
    assert backfill.rows(SPARSE) == backfill.rows("steps_daily") == 0
    backfill.recover()


def test_a_broken_reply_now_and_then_costs_only_a_second_try(backfill):
    for number, (fault, _) in enumerate(list(BROKEN.values())[:-1]):
        backfill.sim.inject(fault, skip=3 * number, times=1)
    backfill.rig.configure(max_in_flight=1)

    assert backfill.run().outcome is Outcome.DONE
    assert sum(bool(each.fault) for each in backfill.requests()) == len(BROKEN) - 1
    backfill.recover()


@dataclass
class Together(faults.Fault):
    barrier: Barrier
    fault: faults.Fault

    def respond(self, scene):
        self.barrier.wait(30)
        return self.fault.respond(scene)


def just_under_the_limit():
    padding = [Block.of(b" " * 2**20)] * (MAX_BODY_BYTES // 2**20 - 1)
    return faults.Canned(200, gzip_of([Block.of(b"{"), *padding]), GZIP)


@pytest.mark.parametrize("bomb", [faults.GzipBomb, just_under_the_limit])
def test_memory_stays_bounded_with_sixteen_bombs_in_flight(rig, bomb):
    backfill = Backfill(rig, *rig.settings.streams[:16], floor=date(2026, 3, 12))
    together = Barrier(16)
    bombs = rig.sim.inject(Together(together, bomb()), times=16)

    tracemalloc.start()
    try:
        backfill.run_until_stopped(after_commits=16)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()

    assert bombs.hits == 16
    assert peak < 4 * MAX_BODY_BYTES
    assert not together.broken
    backfill.recover()
