import json
import socket
import subprocess
import sys
from contextlib import suppress
from datetime import date, timedelta

import httpx
import pytest

from ghsync_sim import Chaos, Person, Quota, faults


@pytest.mark.parametrize(
    ("fault", "error"),
    [
        (faults.Reset(), httpx.ReadError),
        (faults.CutBody(), httpx.RemoteProtocolError),
        (faults.BadChunk(), httpx.RemoteProtocolError),
        (faults.CutBody(honest_length=True), json.JSONDecodeError),
        (faults.EmptyBody(), json.JSONDecodeError),
        (faults.Html(), json.JSONDecodeError),
        (faults.RandomBytes(), ValueError),
        (faults.ErrorIn200(), KeyError),
        (faults.Error(504), httpx.HTTPStatusError),
        (faults.Canned(418, {"a": 1}), httpx.HTTPStatusError),
    ],
)
def test_a_broken_reply_breaks_one_request(sim, api, fault, error):
    sim.inject(fault, times=1)
    with pytest.raises(error):
        api.page("weight_raw").raise_for_status().json()["dataPoints"]
    assert len(api.walk("weight_raw")) == 6
    assert [request.fault for request in sim.requests] == [fault.name, None]


def test_a_429_names_its_wait_in_each_form(sim, blank):
    replies = {}
    for form in ("seconds", "date", "retry_info", "none", "garbled"):
        sim.inject(faults.RateLimited(42, form), times=1)
        replies[form] = blank.get("identity")
    assert {reply.status_code for reply in replies.values()} == {429}
    assert [reply.headers.get("Retry-After") for reply in replies.values()] == [
        "42",
        "Thu, 12 Mar 2026 20:00:42 GMT",
        None,
        None,
        "in a little while",
    ]
    assert replies["retry_info"].json()["error"]["details"][1]["retryDelay"] == "42s"


def test_a_fault_strikes_only_where_it_is_aimed_and_the_log_shows_it(sim, api):
    week = 'daily_vo2_max.date >= "2026-03-02" AND daily_vo2_max.date < "2026-03-09"'
    sim.inject(faults.Error(500), stream="daily_vo2_max_raw", day=date(2026, 3, 9))
    sim.inject(faults.Error(500), user="someone else")
    sim.inject(faults.Error(503), day=date(2026, 3, 8), from_page=2, skip=1)
    with pytest.raises(httpx.HTTPStatusError):
        api.walk("daily_vo2_max_raw", pageSize=2, filter=week)
    assert [(r.page, r.status, r.records) for r in sim.requests] == [
        (1, 200, 2),
        (2, 200, 2),
        (3, 503, 0),
    ]
    first, second, _ = sim.requests
    assert (first.user, first.endpoint, len(first.days)) == (api.person.user_id, "list", 7)
    assert first.next_token == second.page_token


def test_connections_are_refused_until_healed(sim, blank):
    sim.inject(faults.Refuse())
    with pytest.raises(httpx.TransportError):
        blank.get("identity")
    with pytest.raises(httpx.ConnectError):
        blank.get("identity")
    sim.heal()
    assert blank.get("identity").status_code == 200


@pytest.mark.parametrize("part", ["body", "headers"])
def test_a_drip_goes_on_until_healed(sim, part):
    sim.inject(faults.Drip(part, interval=0.001))
    with socket.create_connection(("127.0.0.1", sim.port), timeout=5) as connection:
        connection.sendall(b"GET /v4/users/me/identity HTTP/1.1\r\n\r\n")
        with connection.makefile("rb") as reply:
            start = reply.read(120)
            assert start.endswith(b" " * 20)
            assert (b"\r\n\r\n" in start) == (part == "body")
            sim.heal()
            assert reply.read().strip() == b""


def test_a_hanging_request_is_already_in_the_log(sim, http, blank):
    sim.inject(faults.Delay())
    http.timeout = 0.3
    with pytest.raises(httpx.ReadTimeout):
        blank.get("identity")
    assert [(r.endpoint, r.status) for r in sim.requests] == [("identity", None)]


def test_a_gzip_bomb_is_small_on_the_wire(sim, blank):
    sim.inject(faults.GzipBomb(megabytes=8))
    reply = blank.page("steps_raw")
    assert reply.num_bytes_downloaded * 100 < 8 * 2**20 < len(reply.content)


def test_page_tokens_can_repeat_or_be_refused(sim, api):
    token = api.page("steps_raw", pageSize=2).json()["nextPageToken"]
    sim.inject(faults.RepeatingPageToken(), times=1)
    sim.inject(faults.InvalidPageToken())
    assert api.page("steps_raw", pageSize=2).status_code == 200
    assert api.page("steps_raw", pageSize=2, pageToken=token).json()["nextPageToken"] == token
    assert "INVALID_PAGE_TOKEN" in api.page("steps_raw", pageSize=2, pageToken=token).text


@pytest.mark.parametrize(("sliding", "wait"), [(False, "20"), (True, "60")])
def test_a_quota_frees_up_when_it_says(sim, blank, clock, sliding, wait):
    sim.quota = Quota(2, 60, sliding, retry_after=True, allowance_headers=True)
    clock.time += timedelta(seconds=40)
    replies = [blank.get("identity") for _ in range(3)]
    assert [(r.status_code, r.headers["RateLimit-Remaining"]) for r in replies] == [
        (200, "1"),
        (200, "0"),
        (429, "0"),
    ]
    assert replies[-1].headers["Retry-After"] == wait
    clock.time += timedelta(seconds=int(wait) - 1)
    assert blank.get("identity").status_code == 429
    clock.time += timedelta(seconds=1)
    assert blank.get("identity").status_code == 200


@pytest.mark.parametrize(("per", "status"), [("user", 200), ("project", 429)])
def test_only_a_project_quota_is_shared(sim, blank, call_as, per, status):
    sim.inject(Quota(1, 60, per=per))
    blank.get("identity")
    assert call_as(Person.blank(9)).get("identity").status_code == status


def test_chaos_counts_the_faults_it_injects(sim, blank):
    chaos = Chaos(
        seed=1, rate=0.5, faults=[f for f in faults.passing_faults() if f.name != "Refuse"]
    )
    sim.inject(chaos)
    for _ in range(60):
        with suppress(httpx.TransportError):
            blank.get("identity")
    assert chaos.injected == sum(bool(request.fault) for request in sim.requests)
    assert 15 < chaos.injected < 45
    assert len(chaos.counts) > 5


def test_it_runs_in_a_process_of_its_own(http):
    person = {"since": "2026-03-01", "until": "2026-03-02", "heart_rate_per_day": 100}
    command = [sys.executable, "-m", "ghsync_sim", "--quirks=none", "--person", json.dumps(person)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            started = json.loads(process.stdout.readline())
            http.base_url = started["url"]
            form = started["credentials"][0] | {"grant_type": "refresh_token"}
            assert http.post("/token", data=form).status_code == 200
            assert http.post("/control/warm?stream=heart_rate_raw").json()["records"] > 150
            assert [line["endpoint"] for line in http.get("/control/requests").json()] == ["token"]
            http.delete("/control/requests")
            assert http.get("/control/requests").json() == []
        finally:
            process.terminate()
    assert process.returncode == 0
