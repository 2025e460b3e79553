"""Everything that Dagster shows, for given settings and accounts."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager

import dagster as dg

from ghsync_assets import checks, cycle, launching, maintenance, projection, streams, upkeep
from ghsync_core.mirror import Mirror
from ghsync_core.settings import Settings


def build_definitions(
    settings: Settings,
    accounts: list[str],
    open_mirror: Callable[[Settings], AbstractContextManager[Mirror]] = Mirror.open,
) -> dg.Definitions:
    @dg.resource(description="ghsync's database and its way to Google.")
    def mirror() -> Iterator[Mirror]:
        with open_mirror(settings) as opened:
            yield opened

    return dg.Definitions(
        assets=[
            *(streams.stream_assets(settings, account) for account in accounts),
            *map(checks.mirror_asset, accounts),
        ],
        asset_checks=[checks.account_checks(account) for account in accounts],
        jobs=[
            cycle.cycle_job(settings, accounts[0], mirror),
            checks.run_checks,
            maintenance.retry_job(accounts[0]),
            maintenance.reset_job(accounts[0]),
        ],
        sensors=[
            launching.start_cycles,
            projection.projection_sensor(accounts),
            checks.recheck_sensor(accounts),
            upkeep.follow_accounts,
            upkeep.prune_old_runs,
        ],
        schedules=[checks.hourly_checks],
        resources={"mirror": mirror, "io_manager": dg.mem_io_manager},
        # The ops of a cycle share one owner of the account, and so one process.
        executor=dg.in_process_executor,
    )
