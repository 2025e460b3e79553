import subprocess
import sys
from collections import Counter
from contextlib import ExitStack, closing

from cryptography.fernet import Fernet

from ghsync_cli.stack.storage import Storage
from ghsync_sim import faults
from tests.rig import wait_for

# What a run worker does for a cycle, for each account that the sensor finds due.
WORKER = """
import sys
import dagster as dg
from ghsync_assets.definitions import defs

job, sensor = defs.resolve_job_def("cycle"), defs.resolve_sensor_def("start_cycles")
with dg.DagsterInstance.ephemeral() as instance:
    while True:
        with dg.build_sensor_context(instance, definitions=defs, resources=defs.resources) as tick:
            requests = sensor.evaluate_tick(tick).run_requests
        if not requests:
            break
        job.execute_in_process(requests[0].run_config, instance, tags=requests[0].tags)
"""


def test_two_workers_with_their_own_homes_share_ten_accounts(live, tmp_path):
    live.configure("steps_daily", "weight_raw", secret_key=Fernet.generate_key().decode())
    accounts = [f"p{number}" for number in range(10)]
    for account in accounts:
        live.join(account=account)
    held = live.sim.inject(faults.Delay(), stream="steps_daily")

    with ExitStack() as stack:
        workers = []
        for home in ("one", "two"):
            environment = live.environment() | {"GHSYNC_HOME": str(tmp_path / home)}
            command = [sys.executable, "-c", WORKER]
            workers.append(stack.enter_context(subprocess.Popen(command, env=environment)))
            stack.callback(workers[-1].kill)
        # A worker runs one cycle at a time, so two owned accounts mean that both are at work.
        wait_for(
            lambda: live.value("SELECT count(*) FROM connections WHERE is_owned(id)") == 2, 120
        )
        wait_for(lambda: held.hits >= 2)
        live.sim.heal()
        assert [worker.wait(300) for worker in workers] == [0, 0]

    for account in accounts:
        live.assert_history_is_whole(account)
    asked = Counter(
        (each.user, each.stream, day)
        for each in live.asked()
        for day in each.days
        if day in live.history_days
    )
    assert Counter(asked.values()) == {1: 10 * 2 * len(live.history_days)}


def test_two_stacks_on_one_database_keep_their_dagster_tables_apart(rig):
    with closing(Storage(rig.url)) as first, closing(Storage(rig.url)) as second:
        assert (first.schema, second.schema) == ("ghsync_dagster", "ghsync_dagster_2")
