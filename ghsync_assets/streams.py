"""An asset for each account and stream, with a partition for each day."""

from collections.abc import Iterator
from datetime import date

import dagster as dg
from pydantic import Field

from ghsync_assets.names import day_partitions, mark_metadata, op_name, stream_key
from ghsync_assets.narration import Narrator
from ghsync_assets.steps import calling_core
from ghsync_core.catalogue import STREAMS, Stream
from ghsync_core.mirror import Mirror
from ghsync_core.plan.days import ONE_DAY
from ghsync_core.reloading import reload_now
from ghsync_core.settings import Settings

MOST_UNCONFIRMED = 1000  # stream-days

HOW_TO_READ = """\
A partition is a day. The cycle job imports them, newest first, and each turns green by itself \
once it is complete, even if it is empty. Today and the {recent_days} days before it are kept in \
sync too, but read **Missing** until they are final.

**Materialize reloads the chosen days from Google.** You need it only if they changed there.

The account's checks are on [{account}/mirror](/assets/{account}/mirror?view=checks)."""


class ReloadConfig(dg.Config):
    confirm: bool = Field(
        default=False, description=f"Allows a reload of over {MOST_UNCONFIRMED:,} stream-days."
    )


def stream_assets(settings: Settings, account: str) -> dg.AssetsDefinition:
    days = day_partitions(settings.history_floor)

    @dg.multi_asset(
        name=op_name("reload", account),
        description="Fetches the chosen days again, and replaces what is stored for them.",
        specs=[_spec(settings, account, STREAMS[name], days) for name in settings.streams],
        can_subset=True,
        backfill_policy=dg.BackfillPolicy.single_run(),
    )
    def reload(
        context: dg.AssetExecutionContext, config: ReloadConfig, mirror: dg.ResourceParam[Mirror]
    ) -> Iterator[dg.MaterializeResult[None]]:
        names = sorted(key.path[-1] for key in context.selected_asset_keys)
        first, last = map(date.fromisoformat, context.partition_key_range)
        size = len(names) * (last + ONE_DAY - first).days
        if size > MOST_UNCONFIRMED and not config.confirm:
            raise dg.Failure(
                f"Refused, and nothing was changed: this would fetch {size:,} stream-days from "
                "Google again. History is imported without any click. If you do want this "
                "reload, launch it with this under Config:\n\n"
                f"ops:\n  {op_name('reload', account)}:\n    config:\n      confirm: true",
                allow_retries=False,
            )
        narrator = Narrator(context.instance, context.run)
        with calling_core():
            marks = reload_now(mirror, account, first, last, names, narrator)
        for name in names:
            key = stream_key(account, name)
            for mark in marks[name]:
                context.add_asset_metadata(mark_metadata(mark), key, str(mark.day))
            yield dg.MaterializeResult(asset_key=key)

    return reload


def _spec(
    settings: Settings, account: str, stream: Stream, days: dg.DailyPartitionsDefinition
) -> dg.AssetSpec:
    columns = [dg.TableColumn(each.name, each.sql_type, each.doc) for each in stream.columns]
    guide = HOW_TO_READ.format(recent_days=settings.recent_days, account=account)
    return dg.AssetSpec(
        stream_key(account, stream.name),
        description=f"{stream.doc}\n\n{guide}",
        group_name=stream.type.group,
        partitions_def=days,
        kinds={"postgres"},
        skippable=True,
        metadata={
            "dagster/table_name": f"google_health.{stream.name}",
            "dagster/column_schema": dg.TableSchema(columns),
        },
    )
