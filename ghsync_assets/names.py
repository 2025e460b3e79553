"""The keys, tags and metadata that several definitions share."""

from datetime import date
from typing import Any
from zlib import crc32

import dagster as dg

from ghsync_core.store.audit import Mark

KIND_TAG = "ghsync/kind"
ACCOUNT_TAG = "ghsync/account"
RESULT_TAG = "ghsync/result"
MAX_RUNTIME_TAG = "dagster/max_runtime"

CYCLE, CHECKS = "cycle", "checks"  # the kinds of run that start by themselves

UNFINISHED = [
    dg.DagsterRunStatus.QUEUED,
    dg.DagsterRunStatus.STARTING,
    dg.DagsterRunStatus.STARTED,
    dg.DagsterRunStatus.CANCELING,
]


def stream_key(account: str, stream: str) -> dg.AssetKey:
    return dg.AssetKey([account, stream])


def day_partitions(floor: date) -> dg.DailyPartitionsDefinition:
    return dg.DailyPartitionsDefinition(start_date=str(floor), end_offset=1)


def mirror_key(account: str) -> dg.AssetKey:
    return dg.AssetKey([account, "mirror"])


def op_name(verb: str, account: str) -> str:
    """Dagster allows no hyphen here, and `a-b` must not meet `a_b`."""
    checksum = f"_{crc32(account.encode()):08x}" if "-" in account else ""
    return f"{verb}_{account.replace('-', '_')}{checksum}"


def mark_metadata(mark: Mark) -> dict[str, Any]:
    counts = {"fetched_records": mark.fetched_records, "stored_changes": mark.stored_changes}
    known = {name: "unknown" if count is None else count for name, count in counts.items()}
    return {"outcome": mark.outcome, **known}
