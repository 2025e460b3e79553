"""Evaluates the real definitions in this process, on the rig's clock."""

import dagster as dg

from ghsync_assets.names import stream_key
from ghsync_assets.wiring import build_definitions


class Room:
    def __init__(self, rig, instance):
        self.rig, self.instance = rig, instance
        self.accounts = ["me"]
        self.cursors = {}

    @property
    def defs(self):
        return build_definitions(self.rig.settings, self.accounts, lambda _: self.rig.mirror())

    def tick(self, name):
        defs = self.defs
        with dg.build_sensor_context(
            self.instance, self.cursors.get(name), definitions=defs, resources=defs.resources
        ) as context:
            result = defs.resolve_sensor_def(name).evaluate_tick(context)
        self.cursors[name] = result.cursor
        return result

    def run(self, job, config=None, **options):
        return self.defs.resolve_job_def(job).execute_in_process(
            config, self.instance, raise_on_error=False, **options
        )

    def run_requested_cycles(self):
        requests = self.tick("start_cycles").run_requests
        return [self.run("cycle", each.run_config, tags=each.tags) for each in requests]

    def reload(self, streams, first, last, **config):
        return self.run(
            "__ASSET_JOB",
            {"ops": {"reload_me": {"config": config}}},
            asset_selection=[stream_key("me", stream) for stream in streams],
            tags={
                "dagster/asset_partition_range_start": str(first),
                "dagster/asset_partition_range_end": str(last),
            },
        )

    def checks(self):
        result = self.run("checks")
        return {each.check_name: each for each in result.get_asset_check_evaluations()}

    def partitions(self, stream, account="me"):
        """Every materialization since the last wipe, oldest first, as (day, metadata)."""
        found = self.instance.fetch_materializations(
            stream_key(account, stream), limit=10_000, ascending=True
        )
        events = (record.asset_materialization for record in found.records)
        return [(each.partition, values(each.metadata)) for each in events]


def values(metadata):
    return {name: each.value for name, each in metadata.items()}


def failure(result):
    (event,) = result.get_step_failure_events()
    return event.step_failure_data.user_failure_data.description
