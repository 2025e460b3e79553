import signal
from datetime import UTC, datetime, timedelta

import pytest
from rich.console import Console

from ghsync_cli.display.progress import screen
from ghsync_cli.display.tracker import Tracker
from ghsync_core.catalogue import STREAMS
from ghsync_core.progress import LaneName
from ghsync_sim import Person, faults
from tests.cli.terminal import on_terminal
from tests.rig import wait_for


def test_without_an_account_the_commands_say_how_to_sign_in(ghsync):
    for command, status in {"sync": 77, "retry": 77, "logout": 77, "status": 0}.items():
        ran = ghsync(command)
        assert ran.status == status
        assert "ghsync login --client-secret" in ran.out + ran.err


@pytest.mark.parametrize(
    "arguments",
    [("--account", "nobody"), ("--lane", "all"), ("--max-seconds", "0"), ("--max-seconds", "nan")],
)
def test_wrong_usage_asks_google_nothing(live, ghsync, arguments):
    live.join()
    assert (ghsync("sync", *arguments).status, live.asked()) == (2, [])


def test_each_lane_reads_only_its_own_days(live, ghsync):
    live.join()
    assert ghsync("sync", "--lane", "recent").status == 0
    assert live.marks("steps_daily") == {}
    live.assert_rows_are_true(live.recent_days)
    live.sim.requests.clear()
    assert ghsync("sync", "--lane", "history").status == 0
    live.assert_history_is_whole()
    assert {day for each in live.asked() for day in each.days} == set(live.history_days)


def test_the_summary_keeps_fetched_records_and_stored_changes_apart(live, ghsync):
    live.configure("steps_daily")
    live.join()
    live.history()
    rows, first, last = live.value("SELECT count(*) FROM steps_daily"), *live.history_days[::4]
    ran = ghsync("reload", "--from", first, "--to", last)
    figures = next(line.split() for line in ran.out.splitlines() if line.startswith("  reload"))
    assert rows > 0
    assert figures[-3:] == ["5", str(rows), "0"]


def test_the_worst_account_decides_the_exit_status(live, ghsync):
    live.join()
    slow, gone = live.join(account="slow"), live.join(account="gone")
    live.sim.inject(faults.RateLimited(3600), user=slow)
    live.sim.revoke(gone)
    ran = ghsync("sync")
    assert ran.status == 77
    assert "me: all done" in ran.out
    assert "slow: work is left (RATE_LIMITED" in ran.out
    assert "ghsync login --account gone" in ran.out
    assert ghsync("sync", "--account", "SLOW").status == 75
    live.assert_history_is_whole()


def test_a_wait_is_told_in_plain_lines_when_there_is_no_terminal(live, ghsync):
    live.join()
    live.sim.inject(faults.RateLimited(1), stream="steps_daily", times=1)
    ran = ghsync("sync", "--lane", "history")
    assert ran.status == 0
    (line,) = ran.err.splitlines()
    assert line.startswith("me: waiting until ")
    assert "RATE_LIMITED" in line
    assert "\x1b" not in ran.out + ran.err


def test_a_terminal_shows_the_wait_and_ctrl_c_ends_with_a_summary(live):
    live.join()
    live.sim.inject(faults.RateLimited(120), stream="sleep_raw")
    with on_terminal(live, "sync", "--lane", "history") as terminal:
        terminal.wait_for("RATE_LIMITED")
        terminal.process.send_signal(signal.SIGINT)
        assert terminal.finish() == 75
    assert "of 2 streams complete" in terminal.shown
    assert "stopped on request" in terminal.shown
    assert "Traceback" not in terminal.shown
    assert not live.status().syncing


@pytest.mark.parametrize("accounts", [1, 3, 12])
def test_all_streams_of_several_accounts_fit_one_screen(live, accounts):
    live.configure(*STREAMS)
    names = [f"person{number}" for number in range(accounts)]
    for name in names:
        live.join(account=name)
    tracker = Tracker([live.status(name) for name in names], tuple(LaneName), None)
    for name in names:
        for stream in STREAMS:
            tracker.stream_advanced(name, stream, 1000, 6000)
        tracker.waiting(name, "RATE_LIMITED: " + "word " * 14, datetime.now(UTC) + timedelta(1))
    console = Console(width=80, height=24)
    lines = [
        "".join(part.text for part in line) for line in console.render_lines(screen(tracker, 24))
    ]
    assert len(lines) < 24
    assert [line.split(":")[0] for line in lines if line.startswith("person")] == names


def test_sigterm_releases_the_private_database(live):
    person = live.sim.add(Person.blank())
    environment = live.environment()
    del environment["GHSYNC_DATABASE_URL"]
    with live.start(
        "login", "--credentials", live.credentials_file(person), env=environment
    ) as login:
        assert login.wait(120) == 0
    stall = live.sim.inject(faults.RateLimited(120), stream="steps_daily")
    server = live.home / "postgres/data/postmaster.pid"
    with live.start("sync", env=environment) as process:
        wait_for(lambda: stall.hits)
        assert server.exists()
        process.terminate()
        _, err = process.communicate(timeout=30)
    assert (process.returncode, server.exists()) == (75, False)
    assert "Traceback" not in err


def test_debug_logs_hold_no_secret_and_no_address(live):
    live.configure(log_level="DEBUG")
    person = live.join()
    live.sim.oauth.expire_access_tokens()
    ran = live.cli("sync")
    assert ran.returncode == 0
    assert " DEBUG " in ran.stderr
    assert " DEBUG " not in ran.stdout
    private = [*live.sim.oauth.secrets, person.user_id, "/v4/users", "SELECT"]
    assert [each for each in private if each in ran.stdout + ran.stderr] == []
