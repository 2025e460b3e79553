"""Runs one cycle job on Dagster's PostgreSQL storage, and writes down how long the run took."""

import sys
import time
from contextlib import closing
from pathlib import Path

import dagster as dg

from ghsync_assets.definitions import defs
from ghsync_cli.stack.storage import Storage
from ghsync_core.settings import load_settings

with closing(Storage(load_settings().database_url)) as storage:
    storage.create()
    overrides = {
        "storage": {"postgres": {"postgres_url": storage.url}},
        "telemetry": {"enabled": False},
    }
    with dg.instance_for_test(overrides) as instance:
        job = defs.resolve_job_def("cycle")
        began = time.perf_counter()
        job.execute_in_process(instance=instance)
        Path(sys.argv[1]).write_text(str(time.perf_counter() - began))
