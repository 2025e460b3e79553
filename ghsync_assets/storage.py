"""The only use of Dagster's private API. Its tests say when a new Dagster has moved it."""

import time
from collections.abc import Sequence

import dagster as dg
from dagster._core.events import StepMaterializationData
from dagster._core.instance.utils import RUNLESS_JOB_NAME, RUNLESS_RUN_ID
from dagster._core.storage.event_log.schema import AssetCheckExecutionsTable
from dagster._core.storage.event_log.sql_event_log import SqlEventLogStorage

BATCH = 500


def record_partitions(
    instance: dg.DagsterInstance, events: Sequence[dg.AssetMaterialization]
) -> None:
    """All of one asset. `report_runless_asset_event` would open connections for each one."""
    for start in range(0, len(events), BATCH):
        entries = [_entry(event) for event in events[start : start + BATCH]]
        instance.event_log_storage.store_event_batch(entries)


def _entry(materialization: dg.AssetMaterialization) -> dg.EventLogEntry:
    return dg.EventLogEntry(  # type: ignore[no-untyped-call]
        error_info=None,
        level="INFO",
        user_message="",
        run_id=RUNLESS_RUN_ID,
        timestamp=time.time(),
        job_name=RUNLESS_JOB_NAME,
        dagster_event=dg.DagsterEvent(
            event_type_value=dg.DagsterEventType.ASSET_MATERIALIZATION.value,
            job_name=RUNLESS_JOB_NAME,
            event_specific_data=StepMaterializationData(materialization),
        ),
    )


def delete_check_results(instance: dg.DagsterInstance, run_id: str) -> None:
    """Deleting a run leaves these behind."""
    storage, results = instance.event_log_storage, AssetCheckExecutionsTable
    assert isinstance(storage, SqlEventLogStorage)
    with storage.index_connection() as connection:
        connection.execute(results.delete().where(results.c.run_id == run_id))
