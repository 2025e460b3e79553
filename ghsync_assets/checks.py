"""An account's checks, their job, and when it runs."""

from collections.abc import Iterator

import dagster as dg

from ghsync_assets.names import CHECKS, KIND_TAG, MAX_RUNTIME_TAG, UNFINISHED, mirror_key, op_name
from ghsync_assets.steps import calling_core
from ghsync_core import checks
from ghsync_core.mirror import Mirror

BUSY = "the checks are running"

run_checks = dg.define_asset_job(
    CHECKS,
    dg.AssetSelection.all_asset_checks(),
    description="Checks every account and sends alerts. It asks Google nothing.",
    tags={KIND_TAG: CHECKS, MAX_RUNTIME_TAG: "600"},
)


def mirror_asset(account: str) -> dg.AssetSpec:
    return dg.AssetSpec(
        mirror_key(account),
        description=f"The account {account} as a whole. Each cycle notes here how far the import "
        "has come, and the Checks tab says whether anything needs you.",
        group_name="accounts",
    )


def account_checks(account: str) -> dg.AssetChecksDefinition:
    key = mirror_key(account)

    @dg.multi_asset_check(
        name=op_name("check", account),
        specs=[
            dg.AssetCheckSpec(each.name, asset=key, description=f"{each.claim}.")
            for each in checks.CHECKS
        ],
        can_subset=True,
    )
    def check(
        context: dg.AssetCheckExecutionContext, mirror: dg.ResourceParam[Mirror]
    ) -> Iterator[dg.AssetCheckResult]:
        from ghsync_core.alerts import send_alerts  # Apprise is large, and only this needs it

        chosen = {each.name for each in context.selected_asset_check_keys}
        with calling_core():
            status = mirror.status(account)
        findings = checks.run_checks(status, mirror.env.settings)
        findings = [each for each in findings if each.check.name in chosen]
        for each in findings:
            yield dg.AssetCheckResult(
                passed=each.passed,
                asset_key=key,
                check_name=each.check.name,
                description=each.detail,
            )
        with calling_core():
            send_alerts(mirror.env, status.account, findings)

    return check


@dg.schedule(
    job=run_checks, cron_schedule="0 * * * *", default_status=dg.DefaultScheduleStatus.RUNNING
)
def hourly_checks(
    context: dg.ScheduleEvaluationContext, mirror: dg.ResourceParam[Mirror]
) -> dg.RunRequest | dg.SkipReason:
    """Runs the checks every hour, and sends any alert that is still owed."""
    if not mirror.accounts():
        return dg.SkipReason("sign in first: run `ghsync login`")
    return dg.SkipReason(BUSY) if _is_running(context.instance) else dg.RunRequest()


def recheck_sensor(loaded_accounts: list[str]) -> dg.SensorDefinition:
    @dg.sensor(
        job=run_checks, minimum_interval_seconds=60, default_status=dg.DefaultSensorStatus.RUNNING
    )
    def check_on_change(
        context: dg.SensorEvaluationContext, mirror: dg.ResourceParam[Mirror]
    ) -> dg.RunRequest | dg.SkipReason:
        """Runs the checks as soon as one of them would come out differently."""
        standing = " ".join(
            _standing(mirror, each.name)
            for each in mirror.accounts()
            if each.name in loaded_accounts
        )
        if standing == (context.cursor or ""):
            return dg.SkipReason("no check has changed")
        if _is_running(context.instance):
            return dg.SkipReason(BUSY)
        context.update_cursor(standing)
        return dg.RunRequest()

    return check_on_change


def _standing(mirror: Mirror, account: str) -> str:
    status = mirror.status(account)
    findings = checks.run_checks(status, mirror.env.settings)
    phase = "imported" if status.account.history_ended_at else "importing"
    return ":".join([account, phase, *(each.check.name for each in findings if not each.passed)])


def _is_running(instance: dg.DagsterInstance) -> bool:
    return bool(instance.get_runs_count(dg.RunsFilter(job_name=CHECKS, statuses=UNFINISHED)))
