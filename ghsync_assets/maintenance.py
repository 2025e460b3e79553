"""Jobs that only a person launches."""

import dagster as dg
from pydantic import Field

from ghsync_assets.steps import calling_core
from ghsync_core.mirror import Mirror


class RetryConfig(dg.Config):
    account: str


class ResetConfig(dg.Config):
    account: str
    confirm: str = Field(description="Type `erase` and the account's name, such as: erase me")


@dg.op(out=dg.Out(dg.Nothing))
def make_work_due(
    context: dg.OpExecutionContext, config: RetryConfig, mirror: dg.ResourceParam[Mirror]
) -> None:
    with calling_core():
        context.add_output_metadata({"days_and_routes_made_due": mirror.retry(config.account)})


def retry_job(first_account: str) -> dg.JobDefinition:
    @dg.job(config=dg.RunConfig(ops={"make_work_due": RetryConfig(account=first_account)}))
    def retry() -> None:
        """Makes an account's waiting and parked days due. It reopens no complete day."""
        make_work_due()

    return retry


@dg.op(out=dg.Out(dg.Nothing))
def erase_account(
    context: dg.OpExecutionContext, config: ResetConfig, mirror: dg.ResourceParam[Mirror]
) -> None:
    if config.confirm != (phrase := f"erase {config.account}"):
        raise dg.Failure(
            f"Nothing was erased. To go ahead, set `confirm: {phrase}`.", allow_retries=False
        )
    if context.run.parent_run_id:
        raise dg.Failure(
            "Nothing was erased: a reset cannot be re-executed. Launch a new one.",
            allow_retries=False,
        )
    with calling_core():
        moved = mirror.reset(config.account)
    context.add_output_metadata({"route_files_moved_to": str(moved or "there were none")})


def reset_job(first_account: str) -> dg.JobDefinition:
    form = ResetConfig(account=first_account, confirm="type erase and the account's name here")

    @dg.job(config=dg.RunConfig(ops={"erase_account": form}))
    def reset() -> None:
        """Erases an account's data and sign-in for good, once its config says so."""
        erase_account()

    return reset
