import json
import threading
from datetime import date, timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer

import dagster as dg
import pytest

from ghsync_core.checks import CHECKS
from ghsync_sim import Quirks, faults
from tests.dagster_stack.room import failure

DAY = date(2026, 3, 5)


def failing(room):
    results = room.checks()
    assert set(results) == {check.name for check in CHECKS}
    return {name: each.description for name, each in results.items() if not each.passed}


def stop_syncing(rig):
    rig.clock.advance(hours=4)


def lose_a_mark(rig):
    rig.sql("DELETE FROM history_audit WHERE data_type = 'steps' AND day = %s", DAY)


def keep_a_day_waiting(rig):
    """The day that has just left the recent window, so it is not yet a gap."""
    rig.clock.advance(hours=7)
    rig.sim.inject(faults.Error(503), stream="weight_raw", day=date(2026, 3, 13))
    rig.sync()
    assert rig.states("weight_raw")[date(2026, 3, 13)] == "WAITING"
    rig.sql("UPDATE work SET failing_since = failing_since - interval '25 hours'")


def leave_a_reload_open(rig):
    with rig.mirror() as mirror:
        mirror.request_reload("me", DAY, DAY + timedelta(1), ["weight_raw"])


def bring_a_watch_back(rig):
    rig.people["me"].hold()
    for _ in range(2):
        rig.sync()
        rig.clock.advance(days=10)
    rig.people["me"].sync()
    rig.sync()


def let_the_grant_run_low(rig):
    rig.sim.quirks = Quirks.none(seven_day_tokens=True)
    rig.login(rig.people["me"])
    rig.clock.advance(days=6)
    rig.sync()


@pytest.mark.parametrize(
    ("check", "damage", "evidence", "remedy"),
    [
        ("recent_data_is_fresh", stop_syncing, "last 24 hours", "ghsync sync"),
        ("coverage_has_no_gap", lose_a_mark, "2026-03-05 of steps_daily", "ghsync sync"),
        ("nothing_is_stuck", keep_a_day_waiting, "weight_raw 2026-03-13", "ghsync retry"),
        ("no_reload_is_open", leave_a_reload_open, "2026-03-05 to 2026-03-06", "ghsync sync"),
        ("no_device_synced_late", bring_a_watch_back, "2026-03-20 to", "ghsync reload --from"),
        ("sign_in_is_not_lapsing", let_the_grant_run_low, "2026-03-2", "ghsync login"),
    ],
)
def test_each_check_alone_fails_on_a_mirror_broken_in_its_way(
    room, check, damage, evidence, remedy
):
    room.rig.join()
    room.rig.sync()
    assert failing(room) == {}

    damage(room.rig)

    found = failing(room)
    assert list(found) == [check]
    assert evidence in found[check]
    assert remedy in found[check]


def test_a_first_import_is_no_gap_but_a_day_that_it_gave_up_on_is(room):
    rig = room.rig
    person = rig.join()
    assert failing(room) == {}

    person.put("weight_raw", {"weight": {"weightGrams": "heavy"}}, at=DAY)
    while rig.states("weight_raw")[DAY] != "PARKED":
        rig.clock.advance(minutes=20)
        rig.sync()
    rig.configure(history_floor=date(2026, 2, 1))

    found = failing(room)
    assert list(found) == ["coverage_has_no_gap", "nothing_is_stuck"]
    assert "missing: 2026-03-05 of weight_raw." in found["coverage_has_no_gap"]


def test_checks_run_every_hour_and_as_soon_as_one_would_change(stored_room):
    room = stored_room

    def scheduled():
        defs = room.defs
        with dg.build_schedule_context(room.instance, resources=defs.resources) as context:
            return defs.resolve_schedule_def("hourly_checks")(context)

    assert isinstance(scheduled(), dg.SkipReason)
    room.rig.join()
    room.rig.sync()
    assert isinstance(scheduled(), dg.RunRequest)

    assert room.tick("check_on_change").run_requests
    assert not room.tick("check_on_change").run_requests
    lose_a_mark(room.rig)
    assert room.tick("check_on_change").run_requests


@pytest.fixture
def receiver(room):
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            if server.status == 200:
                server.messages.append(body)
            self.send_response(server.status)
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.messages, server.status = [], 200
        room.rig.configure(notify_url=f"json://127.0.0.1:{server.server_port}/secret-path")
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield server
        server.shutdown()


def test_one_alert_on_failing_and_one_on_recovery_whatever_is_lost_between(room, receiver):
    room.rig.join()
    room.rig.sync()
    room.checks()
    lose_a_mark(room.rig)

    receiver.status = 500
    undelivered = failure(room.run("checks"))
    receiver.status = 200
    room.checks()
    room.instance.wipe()
    room.checks()
    room.rig.sync()
    room.checks()
    room.checks()

    assert "could not be delivered" in undelivered
    assert "secret-path" not in undelivered
    assert [(each["type"], each["title"]) for each in receiver.messages] == [
        ("failure", "ghsync (me): coverage_has_no_gap is failing"),
        ("success", "ghsync (me): coverage_has_no_gap passes again"),
    ]
    for each in receiver.messages:
        assert "steps" not in each["message"]
        assert not any(map(str.isdigit, each["message"]))


def test_an_unusable_alert_address_shows_before_any_alert_is_due(room):
    room.rig.configure(notify_url="no-such-service://secret")
    room.rig.join()

    message = failure(room.run("checks"))

    assert "GHSYNC_NOTIFY_URL" in message
    assert "secret" not in message
