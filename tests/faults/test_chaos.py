"""All the faults at once. CHAOS_SEEDS says how many seeds to run."""

import os
from datetime import date, timedelta
from random import Random

import pytest

from ghsync_core.progress import HISTORY_LANES, LaneName
from ghsync_sim import Quirks, faults
from tests.faults.backfill import Backfill

SEEDS = range(int(os.environ.get("CHAOS_SEEDS", 3)))


def inject_chaos(backfill, seed, rng):
    rig, sim = backfill.rig, backfill.sim

    def cut_database_connections():
        rig.sql(
            """SELECT pg_terminate_backend(pid) FROM pg_stat_activity
                WHERE datname = current_database() AND application_name LIKE 'ghsync%'"""
        )

    def take_over():
        rig.sql("UPDATE owners SET generation = DEFAULT")

    def forget_page_tokens():
        sim.page_tokens.forget()

    events = [sim.oauth.expire_access_tokens, cut_database_connections, take_over]
    mix = [
        *faults.passing_faults(),
        faults.Drip(),
        faults.GzipBomb(32),
        faults.Error(400),
        faults.RateLimited(900),
        faults.Meanwhile(forget_page_tokens),
    ]
    unclear = [faults.Error(500), faults.Reset(), faults.CutBody(), faults.RateLimited(5)]
    return [
        *(sim.inject(faults.Meanwhile(each), skip=rng.randrange(40), times=1) for each in events),
        sim.inject(faults.Error(503), skip=rng.randrange(60), times=rng.randrange(12)),
        sim.inject(faults.Chaos(seed, rng.uniform(0.15, 0.4), mix)),
        sim.inject(faults.Chaos(seed, 0.3, unclear), endpoint="token"),
    ]


@pytest.mark.parametrize("seed", SEEDS)
def test_chaos_loses_nothing(rig, seed, record_property):
    rng = Random(seed)
    backfill = Backfill(rig, floor=date(2026, 3, 8), seed=seed, heart_rate_per_day=80)
    rig.rng.seed(seed)
    rig.configure(request_timeout=0.2, max_in_flight=rng.choice([2, 16]))
    rig.sim.quirks = Quirks(
        page_cap=60,
        seed=seed,
        short_page_rate=0.3,
        empty_page_rate=0.05,
        access_token_lifetime=timedelta(minutes=10),
    )
    lanes = (LaneName.FAST, *HISTORY_LANES)
    injections = inject_chaos(backfill, seed, rng)

    try:
        backfill.run_until_stopped(after_commits=rng.randint(1, 10), lanes=lanes)
        backfill.wait_until_due()
        backfill.run(max_seconds=rng.uniform(5, 60))
        backfill.wait_until_due()
        backfill.run_to_the_end(most_runs=2)
        rig.configure(request_timeout=60)
        backfill.recover(retry=True)
    finally:
        injected = sum(each.hits for each in injections)
        record_property("chaos", {"faults injected": injected, **backfill.damage})
    assert injected > 0
