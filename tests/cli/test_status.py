import json
import re
from collections import Counter
from datetime import timedelta
from pathlib import Path

import pytest

from ghsync_core.catalogue import STREAMS
from ghsync_sim import faults
from tests.cli.terminal import on_terminal


@pytest.fixture
def troubled(live):
    """Gives the day that waits. Another is empty, sleep is off, and a cooldown is in force."""
    live.configure("steps_daily", "sleep_raw", "weight_raw")
    person = live.join(scopes=["activity_and_fitness", "health_metrics_and_measurements"])
    empty, waiting = live.history_days[4], live.history_days[1]
    person.clear("steps_daily", empty)
    live.sim.inject(
        faults.Canned(200, {"rollupDataPoints": [{}]}), stream="steps_daily", day=waiting
    )
    live.history(max_seconds=10)
    live.sim.inject(faults.RateLimited(3600))
    live.recent()
    return waiting


def account_of(ghsync):
    ran = ghsync("status", "--json")
    assert ran.status == 0
    return json.loads(ran.out)["accounts"][0]


def test_json_agrees_with_the_audit_and_the_request_log(live, ghsync, troubled):
    account = account_of(ghsync)
    streams = {each["name"]: each for each in account["streams"]}
    steps, marks = streams["steps_daily"], Counter(live.marks("steps_daily").values())
    assert marks["EMPTY"]
    assert (steps["completed_days"], steps["empty_days"]) == (4, marks["EMPTY"])
    assert (steps["waiting_days"], steps["parked_days"], steps["pending_days"]) == (1, 0, 0)
    assert steps["complete_from"] == str(troubled + timedelta(1))
    (work,) = steps["work"]
    _, reason, retry_at = live.day_status("steps_daily")[troubled]
    assert work["days"] == [{"first": str(troubled), "last": str(troubled)}]
    assert (work["reason"], work["attempts"]) == (reason, 1)
    assert account["cooldown"]["until"] == f"{retry_at:%Y-%m-%dT%H:%M:%SZ}"
    assert streams["sleep_raw"]["off_reason"].startswith("SCOPE_NOT_GRANTED")
    throttled = [each for each in live.sim.requests if each.status == 429]
    assert account["requests"]["rate_limited"] == len(throttled) > 0


def test_every_json_key_is_documented(ghsync, troubled):
    keys = set(re.findall(r'"(\w+)":', ghsync("status", "--json").out))
    manual = (Path(__file__).parents[2] / "docs/commands.md").read_text()
    assert keys - set(re.findall(r"\w+", " ".join(re.findall(r"`(.+?)`", manual)))) == set()


def test_text_gives_each_reason_within_80_columns(live, troubled):
    live.configure(*STREAMS)
    with on_terminal(live, "status") as terminal:
        assert terminal.finish() == 0
    text = re.sub(r"\x1b\[[0-9;]*m", "", terminal.shown)
    assert max(map(len, text.splitlines())) <= 80
    for words in (f"steps_daily: {troubled}, 1 attempt, retry", "INVALID_RECORD", "RATE_LIMITED"):
        assert words in " ".join(text.split())
    assert text.count("SCOPE_NOT_GRANTED") == 1


def test_the_empty_count_follows_a_raised_floor(live, ghsync):
    live.join()
    live.history()
    live.configure(history_floor=live.history_days[2])
    steps = account_of(ghsync)["streams"][0]
    empty = [day for day in live.history_days if live.marks("steps_daily")[day] == "EMPTY"]
    assert steps["completed_days"] == 3
    assert steps["empty_days"] == len(empty)


def test_late_days_come_with_a_command_that_clears_them(live, ghsync):
    person = live.join()
    person.hold(live.clock.now() - timedelta(10))
    live.sync()
    person.sync()
    live.sync()
    command = account_of(ghsync)["late_days"]["command"]
    assert command in ghsync("status").out
    assert ghsync(*command.split()[1:]).status == 0
    live.assert_history_is_whole()
    assert account_of(ghsync)["late_days"] == {"days": [], "command": None}


def test_status_loads_no_heavy_library(live):
    live.join()
    with live.start("status", env=live.environment() | {"PYTHONPROFILEIMPORTTIME": "1"}) as process:
        _, imports = process.communicate()
    loaded = {line.split("|")[-1].strip() for line in imports.splitlines()}
    assert process.returncode == 0
    assert "psycopg" in loaded
    assert loaded & {"httpx", "sqlalchemy", "alembic", "dagster", "pyarrow"} == set()
