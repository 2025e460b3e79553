"""The sensor that starts cycles. The core says what is due, and who owns an account."""

import json
from datetime import UTC, datetime, timedelta
from itertools import takewhile

import dagster as dg

from ghsync_assets.cycle import NOTHING_DONE, cycle_config
from ghsync_assets.names import ACCOUNT_TAG, CYCLE, KIND_TAG, RESULT_TAG, UNFINISHED
from ghsync_core import schedule
from ghsync_core.mirror import Mirror
from ghsync_core.schedule import Verdict

# A run owns its account from just after its start to just before its end.
LOST_AFTER_SECONDS = 45
RUNS_TO_RECALL = 8
_WAITING = (dg.DagsterRunStatus.QUEUED, dg.DagsterRunStatus.STARTING)


@dg.sensor(
    job_name=CYCLE, minimum_interval_seconds=10, default_status=dg.DefaultSensorStatus.RUNNING
)
def start_cycles(
    context: dg.SensorEvaluationContext, mirror: dg.ResourceParam[Mirror]
) -> dg.SensorResult:
    """Starts each account's cycle at its fixed rate, and at once while history has work due."""
    _end_lost_runs(context, mirror)
    verdicts = {each.name: _verdict(context, mirror, each.name) for each in mirror.accounts()}
    requests = [
        dg.RunRequest(run_config=cycle_config(name), tags={ACCOUNT_TAG: name})
        for name, verdict in verdicts.items()
        if verdict.run
    ]
    reasons = " | ".join(f"{name}: {verdict.reason}" for name, verdict in verdicts.items())
    skip_reason = None if requests else reasons or "sign in first: run `ghsync login`"
    return dg.SensorResult(requests, skip_reason)


def _verdict(context: dg.SensorEvaluationContext, mirror: Mirror, account: str) -> Verdict:
    verdict = mirror.cycle_verdict(account)
    if not verdict.run:
        return verdict
    runs = dg.RunsFilter(job_name=CYCLE, tags={ACCOUNT_TAG: account})
    latest = context.instance.get_run_records(runs, limit=RUNS_TO_RECALL)
    if any(each.dagster_run.status in _WAITING for each in latest):
        return Verdict(False, "a cycle is waiting for its turn")
    if any(each.dagster_run.status in UNFINISHED for each in latest):
        return Verdict(False, "a cycle is starting or ending")
    idle = list(takewhile(_got_nothing_done, latest))
    rest = schedule.rest_after(len(idle), timedelta(minutes=mirror.env.settings.cycle_minutes))
    now = datetime.now(UTC)
    if rest and (until := datetime.fromtimestamp(idle[0].end_time or 0, UTC) + rest) > now:
        again = schedule.clock_time(until, now)
        return Verdict(False, f"the last {len(idle)} runs got nothing done; next try at {again}")
    return verdict


def _got_nothing_done(record: dg.RunRecord) -> bool:
    return record.dagster_run.tags.get(RESULT_TAG, NOTHING_DONE) == NOTHING_DONE


def _end_lost_runs(context: dg.SensorEvaluationContext, mirror: Mirror) -> None:
    """A run that was killed with its code server stays STARTED, and keeps a place in the queue."""
    started = dg.RunsFilter(tags={KIND_TAG: CYCLE}, statuses=[dg.DagsterRunStatus.STARTED])
    runs = context.instance.get_runs(started)
    names = {run.tags.get(ACCOUNT_TAG, "").lower() for run in runs}
    owned = {
        each.name.lower()
        for each in mirror.accounts()
        if each.name.lower() in names and mirror.status(each.name).syncing
    }
    now, noticed = mirror.env.clock.now().timestamp(), json.loads(context.cursor or "{}")
    suspects = {}
    for run in runs:
        if run.tags.get(ACCOUNT_TAG, "").lower() not in owned:
            suspects[run.run_id] = noticed.get(run.run_id, now)
            if now - suspects[run.run_id] > LOST_AFTER_SECONDS:
                message = "This run's process is gone. The next cycle goes on from where it was."
                context.instance.report_run_failed(run, message)
    context.update_cursor(json.dumps(suspects))
