"""Set SOAK_SEEDS, such as to `1,2,3`, to try other histories."""

import os
from datetime import timedelta
from random import Random

import pytest

from ghsync_core.progress import Outcome
from ghsync_sim import Chaos, Quirks
from tests.recent.helpers import assert_all_is_true, march
from tests.rig import NOW

STREAMS = ("steps_raw", "steps_daily", "heart_rate_raw", "sleep_reconciled", "exercise_raw")
TYPES = ("steps", "heart-rate", "sleep", "exercise")
SEEDS = [int(seed) for seed in os.environ.get("SOAK_SEEDS", "1").split(",")]


@pytest.mark.parametrize("seed", SEEDS)
def test_sixty_days_of_edits_downtime_and_faults_end_equal_to_the_truth(rig, seed):
    rng = Random(seed)
    rig.rng.seed(seed)
    rig.sim.quirks = Quirks(page_cap=100, seed=seed)
    rig.configure(*STREAMS, history_floor=march(10))
    zone = rng.choice(["America/Los_Angeles", "Pacific/Kiritimati", "Etc/GMT+12", "Europe/Berlin"])
    person = rig.join(seed=seed, zone=zone, types=TYPES, heart_rate_per_day=30)
    chaos, edits = Chaos(seed, rate=0.08), []
    rig.sim.inject(chaos)

    while rig.clock.now() < NOW + timedelta(60):
        rig.cycle()
        downtime = rng.random() < 0.07
        hours = rng.uniform(72, 280) if downtime else rng.choice([0.5, 12, 26, 45, 70])
        for _ in range(3):
            rig.clock.advance(hours=hours / 3)
            # Not the oldest recent day: an edit there can change the rollup of the date before.
            _, first, *_, today, _ = rig.recent_days
            edits += [person.edit_randomly(rng, first, today) for _ in range(2)]

    rig.sim.heal()
    rig.clock.advance(days=1, hours=1)
    rig.sync()  # ends any full pass that is open, whose first windows predate the last edits
    rig.clock.advance(days=1, hours=1)
    assert rig.sync().outcome is Outcome.DONE
    assert_all_is_true(rig)
    assert chaos.injected > 10
    assert {edit.split()[0] for edit in edits if edit} >= {"delete", "move"}
