import json
import shutil
import threading
from collections import Counter
from datetime import timedelta
from email.utils import format_datetime
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pytest

from ghsync_cli.stack.home import dagster_folder, serving
from ghsync_core.catalogue import STREAMS
from ghsync_sim import Quirks, faults, points

MARKER = "zq9marker_4711"


def line(ran, subject):
    """The last finding on a subject."""
    return [each for each in ran.out.splitlines() if each[6:].startswith(subject)][-1]


def test_a_sound_installation_passes_with_one_request(live, ghsync):
    live.join()
    live.sim.requests.clear()
    ran = ghsync("doctor")
    assert ran.status == 0
    for subject in ("Settings", "Key", "Database", "Clock", "Scopes", "Sign-in"):
        assert line(ran, subject).startswith("ok")
    assert line(ran, "Dagster").startswith("note")
    assert [each.endpoint for each in live.sim.requests] == ["identity"]


def test_broken_settings_are_all_named_and_the_disk_is_still_checked(ghsync):
    ran = ghsync("doctor", GHSYNC_RECENT_DAYS="1", GHSYNC_STREAMS="stepz_daily")
    assert ran.status == 2
    for words in ("GHSYNC_RECENT_DAYS", "did you mean steps_daily", "free for the home folder"):
        assert words in ran.out


def test_a_database_that_is_down_stops_only_the_checks_that_need_it(ghsync, closed_port):
    url = f"postgresql://me:{MARKER}@127.0.0.1:{closed_port}/health"
    ran = ghsync("doctor", GHSYNC_DATABASE_URL=url)
    assert ran.status == 75
    assert "GHSYNC_DATABASE_URL" in line(ran, "Database")
    assert line(ran, "Dagster").startswith("note")
    assert MARKER not in ran.out + ran.err
    assert ghsync("sync", GHSYNC_DATABASE_URL=url).status == 75


def test_a_full_disk_fails(live, ghsync, monkeypatch):
    live.join()
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=10**6))
    ran = ghsync("doctor")
    assert (ran.status, line(ran, "Disk")[:4]) == (1, "FAIL")


def test_a_readable_key_and_a_lost_one_are_found(live, ghsync):
    live.join()
    key = live.home / "secret.key"
    key.chmod(0o644)
    assert "chmod 600" in line(ghsync("doctor"), "Key")
    key.unlink()
    ran = ghsync("doctor")
    assert (ran.status, key.exists()) == (77, False)
    assert "WRONG_KEY" in line(ran, "Sign-in")


def test_only_a_revoked_grant_asks_for_a_sign_in_not_a_stale_token(live, ghsync):
    assert ghsync("doctor").status == 77
    person = live.join()
    live.sim.oauth.expire_access_tokens()
    assert ghsync("doctor").status == 0
    live.sim.revoke(person)
    ran = ghsync("doctor")
    assert ran.status == 77
    assert "INVALID_GRANT" in line(ran, "Sign-in")


def test_missing_scopes_and_a_short_grant_are_warnings(live, ghsync):
    live.sim.quirks = Quirks.none(seven_day_tokens=True)
    live.join(scopes=["activity_and_fitness"])
    ran = ghsync("doctor", "--probe")
    assert (ran.status, live.asked("sleep_raw")) == (0, [])
    assert "sleep" in line(ran, "Scopes")
    assert "Publish app" in line(ran, "Sign-in")


def test_the_clock_is_held_against_googles(live, ghsync):
    live.join()
    date = format_datetime(live.clock.now() + timedelta(hours=2), usegmt=True)
    live.sim.inject(faults.Canned(200, {"healthUserId": "1"}, {"Date": date}), endpoint="identity")
    ran = ghsync("doctor")
    assert ran.status == 1
    assert "2 h 0 min behind Google" in line(ran, "Clock")


def daemons(healthy):
    statuses = [{"required": True, "healthy": healthy}, {"required": False, "healthy": None}]
    return json.dumps({"data": {"instance": {"daemonHealth": {"allDaemonStatuses": statuses}}}})


@pytest.mark.parametrize(
    ("body", "level"), [(daemons(True), "ok"), (daemons(False), "FAIL"), ("<html>", "warn")]
)
def test_dagster_is_judged_by_its_daemon(live, ghsync, body, level):
    class Ui(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            self.wfile.write(f"HTTP/1.0 200 OK\r\n\r\n{body}".encode())

    with HTTPServer(("127.0.0.1", 0), Ui) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        with serving(dagster_folder(live.home), f"http://127.0.0.1:{server.server_port}"):
            ran = ghsync("doctor")
        # Whatever still listens there, such as the demo, syncs nothing for this home.
        after_it_ended = ghsync("doctor", GHSYNC_UI_PORT=str(server.server_port))
    assert line(ran, "Dagster").split()[0] == level
    assert "Not running" in line(after_it_ended, "Dagster")


def test_the_probe_asks_once_for_each_stream_through_the_limiter(live, ghsync):
    live.configure(*STREAMS)
    live.join()
    before = live.status().pacing.requests
    ran = ghsync("doctor", "--probe")
    assert ran.status == 0
    assert "unknown fields" not in ran.out
    assert Counter(each.stream for each in live.asked()) == dict.fromkeys(STREAMS, 1)
    assert max(each.records for each in live.asked()) <= 7
    assert live.status().pacing.requests == before + 1 + len(STREAMS)
    assert live.value("SELECT count(*) FROM steps_raw") == 0


def test_the_probe_names_unknown_fields_and_shows_no_value(live, ghsync):
    live.configure("sleep_raw", "steps_daily", "weight_raw")
    person = live.join()
    end = live.clock.now() - timedelta(2)
    night = points.sleep(end - timedelta(hours=7), end, id=MARKER, dreams={"keyedBy": MARKER})
    night["sleep"]["stages"][0] |= {"depth": MARKER, MARKER: 1}
    headers = {"RateLimit-Remaining": "41", "X-RateLimit-User": MARKER, "X-Trace": MARKER}
    page = {"dataPoints": [night], "nextPageToken": MARKER}
    live.sim.inject(faults.Canned(200, page, headers), stream="sleep_raw")
    detail = {"@type": MARKER, "reason": MARKER, "metadata": {"a": MARKER}, "retryDelay": MARKER}
    refusal = {"error": {"message": MARKER, "status": MARKER, "details": [detail]}}
    live.sim.inject(faults.Canned(400, refusal), stream="steps_daily")
    invalid = {"dataPoints": [points.sample("weight", end, weightGrams=MARKER)]}
    live.sim.inject(faults.Canned(200, invalid), stream="weight_raw")
    ran = ghsync("doctor", "--probe", GHSYNC_LOG_LEVEL="DEBUG")
    assert ran.status == 1
    for words in (
        "sleep.dreams",
        "sleep.stages.depth",
        "ratelimit-remaining: 41",
        "INVALID_RECORD",
    ):
        assert words in ran.out
    private = [MARKER, "keyedBy", person.user_id, *live.sim.oauth.secrets]
    assert [each for each in private if each in ran.out + ran.err] == []


def test_the_probe_records_a_429_and_obeys_it(live, ghsync):
    live.join()
    live.sim.inject(faults.RateLimited(600, "retry_info"), stream="steps_daily")
    ran = ghsync("doctor", "--probe")
    assert ran.status == 75
    for words in ("429 in", "RESOURCE_EXHAUSTED, RATE_LIMIT_EXCEEDED", "rpc.RetryInfo", "600s"):
        assert words in ran.out
    assert live.status().paused_until
    assert ghsync("doctor", "--probe").status == 75
    assert live.sim.requests[-1].status == 429
    assert len(live.asked()) == 1
