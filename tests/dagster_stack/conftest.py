from contextlib import closing

import dagster as dg
import pytest

from ghsync_cli.stack.storage import Storage
from tests.dagster_stack.room import Room


@pytest.fixture
def room(rig):
    """The definitions in this process, with Dagster's storage in memory."""
    rig.configure("steps_daily", "weight_raw")
    with dg.DagsterInstance.ephemeral() as instance:
        yield Room(rig, instance)


@pytest.fixture
def stored_room(rig):
    """The same, with Dagster's storage in PostgreSQL as `ghsync up` has it."""
    rig.configure("steps_daily", "weight_raw")
    with closing(Storage(rig.url)) as storage:
        storage.create()
        overrides = {
            "storage": {"postgres": {"postgres_url": storage.url}},
            "telemetry": {"enabled": False},
        }
        with dg.instance_for_test(overrides) as instance:
            yield Room(rig, instance)
