"""The cycle job: one run for each account and cycle, with an op for each lane."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import dagster as dg

from ghsync_assets.names import (
    ACCOUNT_TAG,
    CYCLE,
    KIND_TAG,
    MAX_RUNTIME_TAG,
    RESULT_TAG,
    mirror_key,
)
from ghsync_assets.narration import Narrator
from ghsync_assets.steps import calling_core
from ghsync_core.mirror import Mirror
from ghsync_core.plan.days import count_days
from ghsync_core.progress import Counts, LaneName, Outcome, SyncReport
from ghsync_core.settings import Settings

if TYPE_CHECKING:
    from ghsync_core.running import SteppedCycle

OVERTIME_SECONDS = 600
NOTHING_DONE = "nothing done"

LANE_DESCRIPTIONS = {
    LaneName.FAST: "Reads the last hours of every stream.",
    LaneName.SETTLE: "Reads, one last time, the days that are no longer recent.",
    LaneName.FULL: "Reads all the recent days again, about once a day.",
    LaneName.RELOAD: "Continues the reloads that a person asked for.",
    LaneName.ROUTES: "Exports the routes of workouts.",
    LaneName.HISTORY: "Imports the days that are not complete yet, newest first.",
}
RESULTS = {
    Outcome.DONE: "up to date",
    Outcome.WORK_LEFT: "to be continued",
    Outcome.NEEDS_ATTENTION: "needs attention",
    Outcome.SIGN_IN_NEEDED: "sign-in needed",
}


def cycle_config(account: str) -> dict[str, Any]:
    return {"resources": {"cycle": {"config": {"account": account}}}}


def cycle_job(
    settings: Settings, first_account: str, mirror: dg.ResourceDefinition
) -> dg.JobDefinition:
    longest = round(settings.cycle_minutes * 60 + OVERTIME_SECONDS)

    @dg.job(
        name=CYCLE,
        description="Syncs one account until nothing is due or its next cycle starts. "
        "The sensor start_cycles launches it.",
        resource_defs={"cycle": open_cycle, "mirror": mirror},
        config=cycle_config(first_account),
        tags={KIND_TAG: CYCLE, MAX_RUNTIME_TAG: str(longest)},
    )
    def cycle() -> None:
        first, *others = map(_lane_op, LaneName)
        done = first()
        for lane in others:
            done = lane(after=done)
        finish(after=done)

    return cycle


@dg.resource(
    config_schema={"account": str},
    required_resource_keys={"mirror"},
    description="Owns the account for the length of the run.",
)
def open_cycle(context: dg.InitResourceContext) -> Iterator["SteppedCycle"]:
    account = context.resource_config["account"]
    assert context.instance
    assert context.run
    context.instance.add_run_tags(context.run.run_id, {ACCOUNT_TAG: account})  # if run by hand
    with context.resources.mirror.cycle(account, Narrator(context.instance, context.run)) as cycle:
        yield cycle


def _lane_op(lane: LaneName) -> dg.OpDefinition:
    @dg.op(
        name=lane.value,
        description=LANE_DESCRIPTIONS[lane],
        ins={} if lane is LaneName.FAST else {"after": dg.In(dg.Nothing)},
        out=dg.Out(dg.Nothing),
        required_resource_keys={"cycle"},
    )
    def run_lane(context: dg.OpExecutionContext) -> None:
        with calling_core():
            counts = context.resources.cycle.run_lane(lane)
        context.add_output_metadata(_figures(counts))

    return run_lane


@dg.op(
    ins={"after": dg.In(dg.Nothing)},
    out=dg.Out(dg.Nothing),
    required_resource_keys={"cycle", "mirror"},
)
def finish(context: dg.OpExecutionContext) -> None:
    """Gives the time that is left to the lanes that still have work, and sums up the cycle."""
    with calling_core():
        report: SyncReport = context.resources.cycle.finish()
    total = sum(report.lanes.values(), Counts())
    is_idle = report.outcome is not Outcome.DONE and not (total.requests or total.commits)
    result = NOTHING_DONE if is_idle else RESULTS[report.outcome]
    context.instance.add_run_tags(context.run.run_id, {RESULT_TAG: result})
    summary: dict[str, Any] = {
        "result": f"{result}: {report.reason}" if report.reason else result,
        "lanes": dg.MetadataValue.md(_table(report)),
        **_figures(total),
    }
    if report.outcome is Outcome.SIGN_IN_NEEDED:
        raise dg.Failure(f"Sign-in needed. {report.reason}", summary, allow_retries=False)
    context.add_output_metadata(summary)
    with calling_core():
        context.log_event(_standing(context.resources.mirror, report.account, summary))


def _standing(mirror: Mirror, account: str, summary: dict[str, Any]) -> dg.AssetMaterialization:
    status = mirror.status(account)
    return dg.AssetMaterialization(
        mirror_key(status.account.name),
        metadata={
            "result": summary["result"],
            "stream_days_complete": sum(each.completed_days for each in status.streams),
            "stream_days_to_import": sum(count_days(each.gaps) for each in status.streams),
            "time_left": str(status.history_time_left),
        },
    )


def _figures(counts: Counts) -> dict[str, float]:
    figures = {name: round(value, 2) for name, value in asdict(counts).items()}
    return {"stream_days": figures.pop("days"), **figures}


def _table(report: SyncReport) -> str:
    names = [name.replace("_", " ") for name in _figures(Counts())]
    rows = [
        ["lane", *names],
        ["---", *["---:"] * len(names)],
        *([lane, *map(str, _figures(counts).values())] for lane, counts in report.lanes.items()),
    ]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)
