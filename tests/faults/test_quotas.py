"""The limiter knows no quota, and must find each one."""

from datetime import date, timedelta
from itertools import count
from random import Random

import pytest

from ghsync_core.progress import HISTORY_LANES, Outcome
from ghsync_sim import Quirks, faults
from tests.faults.backfill import Backfill, seconds_between
from tests.rig import CUTOFF, WarpClock

STREAM = "total_calories_daily"  # Google serves at most 14 days of it in one request


class StillClock(WarpClock):
    """Moves only in a wait, so that a busy machine cannot lower the pace."""

    def set(self, moment):
        self._now = moment

    def now(self):
        return self._now

    async def sleep_until(self, moment):
        self._now = max(self._now, moment) + timedelta(microseconds=1)


@pytest.fixture
def rig(new_rig):
    with new_rig(StillClock()) as made:
        yield made


def backfill_of(rig, requests, pace, account="me"):
    """Takes so many requests, one at a time, and little real time for each."""
    floor = CUTOFF - timedelta(14 * requests)
    backfill = Backfill(rig, STREAM, floor=floor, account=account, since=date(2026, 3, 1))
    rig.sim.quirks = Quirks.none()
    rig.configure(requests_per_second=pace, max_in_flight=1)
    return backfill


def run_through(backfill):
    """One watch over all the runs that it takes: a long cooldown ends a run."""
    with backfill.watched(most_requests=1000), backfill.rig.mirror() as mirror:
        while mirror.sync(["me"], lanes=HISTORY_LANES)[0].outcome is not Outcome.DONE:
            backfill.clock.set(mirror.status("me").paused_until or backfill.clock.now())
    return backfill.requests()


def served_per_second(requests):
    served = sum(each.status == 200 for each in requests[1:])
    return served / seconds_between(requests[0], requests[-1])


@pytest.mark.parametrize(
    ("requests", "quota"),
    [
        (110, faults.Quota(10, 3600)),
        (110, faults.Quota(10, 3600, sliding=True, retry_after=True)),
        (160, faults.Quota(20, 60, sliding=True)),
        (600, faults.Quota(150, 60, sliding=True, retry_after=True)),
        (160, faults.Quota(5, 1, retry_after=True)),
        (300, faults.Quota(5, 1, sliding=True)),
    ],
    ids=["10/h", "10/h sliding", "20/min sliding", "150/min sliding", "5/s", "5/s sliding"],
)
def test_the_pace_settles_just_under_the_quota(rig, requests, quota):
    backfill = backfill_of(rig, requests, pace=10)
    rig.sim.quota = quota

    asked = run_through(backfill)

    settled = asked[-requests // 2 :]
    assert quota.refused > 0
    assert 0.65 < served_per_second(settled) / (quota.limit / quota.seconds) < 1.1
    assert sum(each.status == 429 for each in settled) <= 0.1 * len(settled)
    backfill.recover()


def test_allowance_headers_lower_the_pace_before_any_429(rig):
    backfill = backfill_of(rig, 60, pace=10)
    rig.sim.quota = faults.Quota(20, 60, allowance_headers=True)

    asked = run_through(backfill)

    assert rig.sim.quota.refused == 0
    assert served_per_second(asked) > 0.8 * 20 / 60
    backfill.recover()


def test_accounts_share_a_quota_that_is_the_projects(new_rig):
    with new_rig() as rig:
        backfills = [backfill_of(rig, 40, 10, account) for account in ("me", "you")]
        rig.sim.quota = faults.Quota(20, 60, per="project", retry_after=True)

        with backfills[0].watched(), backfills[1].watched(), rig.mirror() as mirror:
            mirror.sync(["me", "you"], lanes=HISTORY_LANES)

        assert 0 < rig.sim.quota.refused <= 20
        assert all(rig.marks(STREAM, each.account) for each in backfills)
        for backfill in backfills:
            backfill.recover()


@pytest.mark.parametrize("pattern", ["every third", "at random"])
def test_the_pace_does_not_collapse_under_429s_that_no_pace_avoids(rig, pattern):
    backfill = backfill_of(rig, 150, pace=2)
    numbers, rng = count(1), Random(3)
    strikes = {
        "every third": lambda: next(numbers) % 3 == 0,
        "at random": lambda: rng.random() < 0.2,
    }
    rig.sim.inject(faults.RateLimited(1), lambda each: each.stream and strikes[pattern]())

    asked = run_through(backfill)

    # At the full pace, the cooldowns alone would hold it to about one request a second.
    assert served_per_second(asked[-100:]) > 0.5
    backfill.recover()


def test_the_pace_drops_after_a_storm_and_is_soon_back(rig):
    backfill = backfill_of(rig, 70, pace=2)
    rig.sim.inject(faults.RateLimited(form="none"), stream=STREAM, skip=20, times=11)

    after = run_through(backfill)[31:]

    assert served_per_second(after[:8]) < 1.2
    assert served_per_second(after[30:]) > 1.95
    backfill.recover()
