"""Sensors that keep Dagster itself in order."""

import time
from datetime import timedelta

import dagster as dg

from ghsync_assets.names import CHECKS, CYCLE, KIND_TAG, UNFINISHED
from ghsync_assets.storage import delete_check_results
from ghsync_core import roster
from ghsync_core.mirror import Mirror

KEEP_RUNS = timedelta(days=14)
TICK_SECONDS = 20
RUNS_AT_ONCE = 500


@dg.sensor(minimum_interval_seconds=15, default_status=dg.DefaultSensorStatus.RUNNING)
def follow_accounts(mirror: dg.ResourceParam[Mirror]) -> dg.SkipReason:
    """Notes the accounts in the home folder. When they change, `ghsync up` loads their assets."""
    names = roster.write(mirror.env.settings.home, mirror.accounts())
    return dg.SkipReason(f"accounts: {', '.join(names)}")


@dg.sensor(minimum_interval_seconds=900, default_status=dg.DefaultSensorStatus.RUNNING)
def prune_old_runs(
    context: dg.SensorEvaluationContext, mirror: dg.ResourceParam[Mirror]
) -> dg.SkipReason:
    """Deletes cycle and check runs after two weeks. No partition depends on them."""
    old = dg.RunsFilter(
        tags={KIND_TAG: [CYCLE, CHECKS]},
        statuses=[status for status in dg.DagsterRunStatus if status not in UNFINISHED],
        created_before=mirror.env.clock.now() - KEEP_RUNS,
    )
    deadline, deleted = time.monotonic() + TICK_SECONDS, 0
    for run_id in context.instance.get_run_ids(old, limit=RUNS_AT_ONCE):
        if time.monotonic() < deadline:
            delete_check_results(context.instance, run_id)
            context.instance.delete_run(run_id)
            deleted += 1
    return dg.SkipReason(f"old runs deleted: {deleted}")
