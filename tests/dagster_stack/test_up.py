"""One real stack, with webserver, daemon and dagster-postgres. The tests run in this order."""

import re
import socket
from collections import Counter
from datetime import UTC, datetime, timedelta
from urllib.parse import quote

import httpx
import psutil
import psycopg
import pytest

from ghsync_core.clock import Clock
from ghsync_sim import Quirks, Simulator, faults
from tests.dagster_stack.stack import Stack, all_ended, eventually
from tests.rig import Rig

pytestmark = pytest.mark.xdist_group("stack")

STREAMS = ("steps_daily", "weight_raw")
PASSWORD = "p@ss w%rd/ünder'"
TODAY = datetime.now(UTC).date()
FLOOR = TODAY - timedelta(520)  # so that both streams together are over 1,000 stream-days
NOT_MARKS = "SELECT count(*) FROM history_audit WHERE outcome NOT IN ('DATA', 'EMPTY')"


@pytest.fixture(scope="module")
def stack(new_database, tmp_path_factory):
    """In a database that holds another program's Alembic table, as a role that creates none."""
    with new_database("template0") as url, Simulator(quirks=Quirks.none()) as sim:
        with psycopg.connect(url, autocommit=True) as admin:
            role = psycopg.sql.SQL("CREATE ROLE plain LOGIN PASSWORD {}")
            admin.execute(role.format(PASSWORD))
            admin.execute(f"GRANT CREATE ON DATABASE {admin.info.dbname} TO plain")
            admin.execute("CREATE TABLE alembic_version AS SELECT 'theirs' AS version_num")
        url = re.sub(r"//.*@", f"//plain:{quote(PASSWORD, safe='')}@", url)
        rig = Rig(url, tmp_path_factory.mktemp("stack") / "home", sim, Clock())
        rig.configure(*STREAMS, history_floor=FLOOR, request_timeout=1000)
        rig.join(since=TODAY - timedelta(20), worn_share=1)
        sim.inject(faults.Delay(), stream="steps_daily", day=FLOOR)
        made = Stack(rig)
        with rig.db:
            try:
                made.start("up")
                yield made
            finally:
                made.stop()


def is_in_step(stack, account="me"):
    def marked(stream):
        days = stack.rig.marks(stream, account)
        return days and [("MATERIALIZED", str(min(days)), str(max(days)))]

    return all(stack.partitions(stream, account) == marked(stream) for stream in STREAMS)


def is_held(rig):
    return any(each.status is None for each in rig.asked("steps_daily"))


def test_the_sensor_launches_a_cycle_and_partitions_follow_the_audit(stack):
    eventually(lambda: FLOOR in stack.rig.marks("weight_raw") and is_in_step(stack))

    (run,) = stack.runs("cycle")
    assert run["status"] == "STARTED"
    assert {"key": "dagster/sensor_name", "value": "start_cycles"} in run["tags"]
    assert FLOOR not in stack.rig.marks("steps_daily")


def test_doctor_finds_the_ui_on_the_port_that_up_was_given(stack):
    assert f"the UI answers at {stack.ui.url}" in stack.rig.cli("doctor").stdout


def test_no_password_shows_and_the_ui_is_on_loopback_alone(stack):
    shown = [
        stack.ui.ask("{ instance { info } }")["instance"]["info"],
        str(stack.runs("cycle")),
        *(" ".join(each.cmdline()) for each in stack.children()),
        *(path.read_text() for path in (stack.rig.home / "dagster").glob("*.yaml")),
    ]
    listening = {
        tuple(connection.laddr)
        for each in stack.children("tether")
        for connection in each.net_connections()
        if connection.status == psutil.CONN_LISTEN
    }

    assert not re.search(r"p(@|%40)ss", " ".join(shown))
    assert re.search(r"telemetry:\s+enabled: false", shown[0])
    assert listening == {("127.0.0.1", stack.ui.port)}


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:8080", "Origin": "http://localhost:8080"}, 200),  # an SSH tunnel
        ({"Origin": "https://elsewhere.example"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Host": "elsewhere.example", "Origin": "http://elsewhere.example"}, 403),
    ],
)
def test_the_ui_answers_no_other_web_site(stack, headers, status):
    query = {"query": "{ version }"}

    reply = httpx.post(f"{stack.ui.url}/graphql", json=query, headers=headers, trust_env=False)

    assert reply.status_code == status


def test_a_second_up_in_the_same_home_is_refused(stack):
    second = stack.rig.cli("up")

    assert (second.returncode, "already up" in second.stderr) == (2, True)


def test_a_busy_port_is_refused(live):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        refused = live.cli("up", "--port", busy.getsockname()[1])

    assert (refused.returncode, "--port" in refused.stderr) == (2, True)


def test_killing_a_run_and_the_daemon_stops_nothing_and_a_sync_beside_repeats_nothing(stack):
    rig, (killed,) = stack.rig, stack.runs("cycle")
    pid = re.search(r"pid: (\d+)", str(stack.run(killed["id"])))[1]
    (worker,) = (each for each in stack.children() if each.pid == int(pid))
    (daemon,) = stack.children("daemon.cli")
    daemon.kill()
    worker.kill()

    eventually(lambda: [run["status"] for run in stack.runs("cycle")] == ["STARTED", "FAILURE"])
    eventually(lambda: sum(each.status is None for each in rig.asked()) == 2)
    done = set(rig.marks("steps_daily"))
    with rig.start("sync", "--lane", "history") as sync:
        eventually(lambda: "another ghsync" in sync.stderr.readline())
        rig.sim.heal()
        assert sync.wait(240) == 0

    rig.assert_history_is_whole()
    asked = Counter(day for each in rig.asked("steps_daily") for day in each.days)
    assert {asked[day] for day in done} == {1}
    assert asked[FLOOR] == 2  # by the killed run, and by the next
    eventually(lambda: stack.runs("cycle")[0]["status"] == "SUCCESS" and is_in_step(stack))


def test_an_oversized_reload_is_refused_with_nothing_superseded_or_red(stack):
    run = stack.reload(STREAMS, FLOOR, TODAY)

    assert (run["status"], "confirm: true" in str(run)) == ("FAILURE", True)
    assert stack.rig.value(NOT_MARKS) == 0
    assert is_in_step(stack)


def test_a_range_reload_picks_up_a_correction(stack):
    rig, day = stack.rig, TODAY - timedelta(10)
    rig.people["me"].clear("steps_daily", day)
    assert rig.stored("steps_daily", [day])

    run = stack.reload(["steps_daily"], day - timedelta(1), day + timedelta(1))

    assert run["status"] == "SUCCESS"
    assert not rig.stored("steps_daily", [day])
    rig.assert_history_is_whole()
    assert "SUCCESS" in {each["status"] for each in stack.runs("checks")}


def test_a_killed_stack_leaves_nothing_and_wiped_storage_is_rebuilt_without_google(stack):
    orphans = stack.children()
    stack.rig.sim.requests.clear()
    stack.process.kill()
    stack.process.wait()

    stack.start("up", "--wipe-dagster")

    assert all_ended(orphans)
    assert not stack.runs("__ASSET_JOB")
    eventually(lambda: is_in_step(stack))
    assert not stack.rig.sim.requests


def test_a_new_account_gets_assets_and_a_stop_ends_its_run(stack):
    rig = stack.rig
    assert stack.partitions("steps_daily", "2nd-Person") is None
    rig.sim.inject(faults.Delay(), stream="steps_daily")
    rig.join(account="2nd-Person", since=TODAY)
    eventually(lambda: stack.partitions("steps_daily", "2nd-Person") is not None and is_held(rig))
    everything = stack.children()

    assert stack.stop() == 0

    assert all_ended(everything)
    statuses = rig.sql("SELECT status FROM ghsync_dagster.runs WHERE pipeline_name = 'cycle'")
    assert statuses == [("CANCELED",)]
