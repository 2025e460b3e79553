import json
import re
import socket
import webbrowser
from html import unescape
from urllib.parse import parse_qs, urlsplit

import httpx
import pytest

from ghsync_sim import Person, Quirks, faults

pytestmark = pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")


@pytest.fixture
def ada(live):
    return live.sim.add(Person(seed=1, since=live.settings.history_floor, scale=0.02))


@pytest.fixture
def client_file(live, tmp_path):
    path = tmp_path / "client.json"
    path.write_text(json.dumps(live.sim.client_secret()))
    return path


@pytest.fixture
def sign_in(ghsync, client_file, monkeypatch):
    """`browse` plays the person's browser, and is given the address that ghsync opens."""

    def run(browse, *options):
        monkeypatch.setattr(webbrowser, "open", browse)
        monkeypatch.setattr("ghsync_cli.consent.WAIT_SECONDS", 20)
        return ghsync("login", "--client-secret", client_file, *options)

    return run


def consenting(person, untick=(), decision="allow"):
    def browse(url):
        with httpx.Client(trust_env=False, follow_redirects=True) as browser:
            page = browser.get(url)
            boxes = re.findall(r'type="checkbox" name="(.+?)"', page.text)
            form = {box: "on" for box in boxes if box.split(".")[-2] not in untick}
            action = page.url.join(unescape(re.search(r'action="(.+?)"', page.text)[1]))
            browser.post(action, data=form | {"user": person.user_id, "decision": decision})

    return browse


def account_names(live):
    return [name for (name,) in live.sql("SELECT name FROM connections ORDER BY id")]


def test_consent_in_a_browser_leads_to_a_whole_mirror(live, ghsync, sign_in, ada):
    ran = sign_in(consenting(ada))
    assert (ran.status, ran.err) == (0, "")
    asked = parse_qs(urlsplit(re.search(r"http\S+", ran.out)[0]).query)
    assert all(re.search(r"/googlehealth\.\w+\.readonly$", s) for s in asked["scope"][0].split())
    assert asked["redirect_uri"][0].startswith("http://127.0.0.1:")
    assert "Testing" not in ran.out
    assert ghsync("sync").status == 0
    live.people["me"] = ada
    live.assert_history_is_whole()


def test_stray_requests_and_wrong_states_do_not_end_the_wait(live, sign_in, ada):
    statuses = []

    def browse(url):
        asked = {key: value for key, (value,) in parse_qs(urlsplit(url).query).items()}
        listener = asked["redirect_uri"]
        strays = ["favicon.ico", "?code=x&state=é", "?error=x", f"?state={asked['state']}"]
        with socket.create_connection(("127.0.0.1", urlsplit(listener).port)):  # stays silent
            for stray in strays:
                statuses.append(httpx.get(listener + stray, trust_env=False).status_code)
            consenting(ada)(url)

    assert sign_in(browse).status == 0
    assert statuses == [400] * 4
    assert account_names(live) == ["me"]


def test_the_wait_for_consent_ends(live, ghsync, client_file, monkeypatch):
    monkeypatch.setattr(webbrowser, "open", lambda url: False)
    monkeypatch.setattr("ghsync_cli.consent.WAIT_SECONDS", 0.05)
    ran = ghsync("login", "--client-secret", client_file)
    assert (ran.status, account_names(live)) == (77, [])
    assert "--no-browser" in ran.err


def test_cancelled_consent_leaves_no_account(live, sign_in, ada):
    ran = sign_in(consenting(ada, decision="deny"))
    assert (ran.status, account_names(live)) == (77, [])
    assert "CONSENT_DENIED" in ran.err


def test_a_wrong_paste_can_be_corrected(live, client_file, ada):
    with live.start("login", "--client-secret", client_file, "--no-browser") as process:
        url = next(line for line in process.stdout if line.startswith("http")).strip()
        address = live.sim.approve(url, ada)
        _, err = process.communicate(f"{url}\n{address.replace('state=', 'state=x')}\n {address}\n")
    assert process.returncode == 0
    assert "not the address" in err
    assert "another sign-in" in err
    assert account_names(live) == ["me"]


def test_nothing_pasted_changes_nothing(live, ghsync, client_file):
    ran = ghsync("login", "--client-secret", client_file, "--no-browser", input="")
    assert (ran.status, account_names(live)) == (2, [])


def test_partial_consent_and_a_seven_day_token_are_pointed_out(live, ghsync, sign_in, ada):
    live.sim.quirks = Quirks.none(seven_day_tokens=True)
    ran = sign_in(consenting(ada, untick=("sleep", "location")))
    assert ran.status == 0
    for words in ("1 stream off: sleep_raw.", "routes are off", "(in 7 days)", "Publish app"):
        assert words in ran.out
    assert ghsync("sync").status == 0
    assert (live.asked("sleep_raw"), live.marks("sleep_raw")) == ([], {})


def test_a_file_given_to_the_wrong_option_names_the_right_one(live, ghsync, client_file, ada):
    for option, file, right in [
        ("--credentials", client_file, "--client-secret"),
        ("--client-secret", live.credentials_file(ada), "--credentials"),
    ]:
        ran = ghsync("login", option, file)
        assert ran.status == 2
        assert f"Pass it to {right}" in ran.err
    assert ghsync("login").status == 2
    assert live.sim.requests == []


def test_another_person_is_refused_even_over_empty_marks(live, ghsync, ada):
    live.join(Person.blank())
    live.history()
    marks = live.marks("steps_daily")
    assert set(marks.values()) == {"EMPTY"}
    stored = live.sql("SELECT sealed FROM ghsync_private.credentials")
    file = live.credentials_file(live.sim.add(Person(seed=77, since=ada.since)))
    ran = ghsync("login", "--credentials", file)
    assert ran.status == 77
    assert "ANOTHER_PERSON" in ran.err
    assert live.sql("SELECT sealed FROM ghsync_private.credentials") == stored
    assert ghsync("login", "--credentials", file, "--account", "sam").status == 0
    assert (account_names(live), live.marks("steps_daily")) == (["me", "sam"], marks)


def test_logout_revokes_and_the_same_person_comes_back_to_everything(live, ghsync, sign_in, ada):
    live.join(ada)
    live.history()
    assert ghsync("logout").status == 0
    assert [grant.revoked for grant in live.sim.oauth.grants] == [True]
    assert live.sql("SELECT sealed FROM ghsync_private.credentials") == []
    assert ghsync("sync").status == 77
    live.sim.requests.clear()
    assert sign_in(consenting(ada)).status == 0
    assert ghsync("sync", "--lane", "history").status == 0
    assert live.asked() == []
    live.assert_history_is_whole()


def test_logout_says_so_when_google_could_not_be_told(live, ghsync):
    live.join()
    live.sim.inject(faults.Error(503), lambda request: request.path == "/revoke")
    ran = ghsync("logout")
    assert ran.status == 1
    assert "myaccount.google.com/connections" in ran.err


def test_the_grant_is_encrypted_under_a_private_key(live, ghsync, ada):
    assert ghsync("login", "--credentials", live.credentials_file(ada)).status == 0
    row = live.value("SELECT c::text FROM ghsync_private.credentials c")
    assert [secret for secret in live.sim.oauth.secrets if secret in row] == []
    assert (live.home / "secret.key").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("fault", "endpoint", "status"),
    [
        (faults.Canned(400, {"error": "invalid_grant"}), "token", 77),
        (faults.Error(503), "token", 75),
        (faults.RateLimited(3600), "identity", 75),
        (faults.Error(400, "ACCOUNT_NOT_LINKED"), "identity", 1),
    ],
)
def test_a_failed_login_leaves_no_account(live, ghsync, ada, fault, endpoint, status):
    live.sim.inject(fault, endpoint=endpoint)
    ran = ghsync("login", "--credentials", live.credentials_file(ada))
    assert (ran.status, account_names(live)) == (status, [])


def test_a_failed_login_loses_no_rotated_token(live, ghsync, ada):
    live.sim.quirks = Quirks.none(rotate_refresh_tokens=True)
    file = live.credentials_file(ada)
    live.sim.inject(faults.Error(403, "SERVICE_DISABLED"), endpoint="identity")
    for _ in range(2):
        assert (ghsync("login", "--credentials", file).status, account_names(live)) == (1, [])
    kept = "".join(path.read_text() for path in live.home.iterdir())
    assert [secret for secret in live.sim.oauth.secrets if secret in kept] == []
    live.sim.heal()
    assert ghsync("login", "--credentials", file).status == 0
    live.sim.oauth.expire_access_tokens()
    assert (ghsync("sync").status, live.sim.oauth.replays) == (0, 0)
    assert [path.name for path in live.home.iterdir()] == ["secret.key"]


def test_an_unchecked_grant_is_kept_but_never_replaces_one_that_works(live, sign_in, ada):
    live.join(ada)
    stored = live.value("SELECT sealed FROM ghsync_private.credentials")
    live.sim.inject(faults.RateLimited(3600), endpoint="identity")
    assert sign_in(consenting(ada)).status == 75
    assert live.value("SELECT sealed FROM ghsync_private.credentials") == stored
    ran = sign_in(consenting(ada), "--account", "new")
    assert (ran.status, account_names(live)) == (0, ["me", "new"])
    assert "not confirmed" in ran.out
