import json
import os
import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path

import dagster as dg
import yaml

from ghsync_assets.wiring import build_definitions
from ghsync_core.catalogue import STREAMS
from ghsync_core.settings import Settings

WORKSPACE = Path(__file__).parents[2] / "workspace.yaml"


def test_the_workspace_loads_with_no_database_and_no_sign_in(tmp_path):
    module = yaml.safe_load(WORKSPACE.read_text())["load_from"][0]["python_module"]["module_name"]
    script = f"""
import json
from {module} import defs
repository = defs.get_repository_def()
repository.load_all_definitions()
automation = [*repository.sensor_defs, *repository.schedule_defs]
print(json.dumps([
    sorted(key.to_user_string() for key in repository.asset_graph.get_all_asset_keys()),
    sorted(repository.job_names),
    {{each.name: each.default_status.name for each in automation}},
]))"""
    environment = {"PATH": os.environ["PATH"], "GHSYNC_HOME": str(tmp_path / "none")}

    printed = subprocess.check_output([sys.executable, "-c", script], env=environment, cwd=tmp_path)

    assets, jobs, automation = json.loads(printed)
    assert assets == sorted(f"me/{name}" for name in [*STREAMS, "mirror"])
    assert jobs == ["__ASSET_JOB", "checks", "cycle", "reset", "retry"]
    on = "start_cycles show_imported_days check_on_change follow_accounts prune_old_runs"
    assert automation == dict.fromkeys([*on.split(), "hourly_checks"], "RUNNING")
    assert not list(tmp_path.iterdir())


def test_each_stream_is_described_from_the_catalogue(tmp_path):
    defs = build_definitions(Settings(home=tmp_path), ["me"])
    specs = {spec.key.path[1]: spec for spec in defs.resolve_all_asset_specs()}

    for name, stream in STREAMS.items():
        assert specs[name].description.startswith(stream.doc)
        columns = specs[name].metadata["dagster/column_schema"].columns
        assert [each.name for each in columns] == [each.name for each in stream.columns]
    groups = {specs[name].group_name for name in STREAMS}
    assert groups == {"activity", "heart", "sleep", "body", "nutrition"}
    days = specs["steps_raw"].partitions_def
    assert days.get_first_partition_key() == "2010-01-01"
    assert days.get_last_partition_key() == str(datetime.now(UTC).date())


def test_any_account_name_gets_assets_of_its_own(room):
    room.accounts = ["7-Up", "7_Up", "context"]
    for name in room.accounts:
        room.rig.join(account=name)

    result = room.run("checks")

    assert result.success
    checked = {each.asset_key for each in result.get_asset_check_evaluations()}
    assert checked == {dg.AssetKey([name, "mirror"]) for name in room.accounts}
