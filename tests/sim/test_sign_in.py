import base64
import hashlib
import html
import re
from datetime import timedelta

import httpx
import pytest

from ghsync_sim import SCOPES, faults

VERIFIER = "v" * 50
REDIRECT = "http://127.0.0.1:1/"


def address(sim, **changes):
    client = sim.client_secret()["installed"]
    query = {
        "client_id": client["client_id"],
        "response_type": "code",
        "access_type": "offline",
        "redirect_uri": REDIRECT,
        "scope": " ".join(SCOPES),
        "state": '"><b>',
        "code_challenge": base64.urlsafe_b64encode(hashlib.sha256(VERIFIER.encode()).digest())[
            :43
        ].decode(),
        "code_challenge_method": "S256",
    }
    return str(httpx.URL(client["auth_uri"], params=query | changes))


def redeem(sim, http, redirect, verifier=VERIFIER):
    client = sim.client_secret()["installed"]
    form = {name: client[name] for name in ("client_id", "client_secret")}
    form |= {"code": httpx.URL(redirect).params["code"], "code_verifier": verifier}
    return http.post(
        "/token", data=form | {"grant_type": "authorization_code", "redirect_uri": REDIRECT}
    )


def refresh(http, credentials):
    return http.post(credentials["token_uri"], data=credentials | {"grant_type": "refresh_token"})


def test_the_form_grants_the_ticked_scopes_once(sim, http, blank):
    page = http.get(address(sim)).text
    assert "<b>" not in page
    action = html.unescape(re.search('action="([^"]+)"', page)[1])
    form = {"user": blank.person.user_id, "decision": "allow", SCOPES[2]: "on"}
    redirect = http.post(action, data=form).headers["Location"]
    assert httpx.URL(redirect).params["state"] == '"><b>'
    assert redeem(sim, http, redirect).json()["scope"] == SCOPES[2]
    assert redeem(sim, http, redirect).json()["error"] == "invalid_grant"


def test_a_test_can_untick_scopes_or_deny(sim, http, blank):
    tokens = redeem(sim, http, sim.approve(address(sim), blank.person, untick=["sleep"])).json()
    assert set(SCOPES) - set(tokens["scope"].split()) == {SCOPES[2]}
    assert httpx.URL(sim.deny(address(sim))).params["error"] == "access_denied"


def test_a_code_needs_its_verifier(sim, http, blank):
    redirect = sim.approve(address(sim), blank.person)
    assert redeem(sim, http, redirect, "w" * 50).json()["error"] == "invalid_grant"


@pytest.mark.parametrize(
    "change",
    [
        {"code_challenge_method": "plain"},
        {"state": ""},
        {"redirect_uri": "http://127.0.0.1.example/"},
    ],
)
def test_an_unsafe_sign_in_is_refused(sim, http, change):
    reply = http.get(address(sim, **change))
    assert (reply.status_code, next(iter(change)) in reply.text) == (400, True)


def test_tokens_expire_by_the_passed_clock(sim, http, blank, clock):
    sim.quirks.seven_day_tokens = True
    credentials = sim.credentials(blank.person)
    assert refresh(http, credentials).json()["refresh_token_expires_in"] == 604799
    assert blank.get("identity").status_code == 200
    clock.time += timedelta(hours=1)
    assert blank.get("identity").status_code == 401
    clock.time += timedelta(days=7)
    assert refresh(http, credentials).json()["error"] == "invalid_grant"


def test_revoking_ends_the_grant(sim, http, blank):
    credentials = sim.credentials(blank.person)
    blank.headers["Authorization"] = f"Bearer {refresh(http, credentials).json()['access_token']}"
    assert http.post("/revoke", data={"token": credentials["refresh_token"]}).status_code == 200
    assert (blank.get("identity").status_code, refresh(http, credentials).status_code) == (401, 400)


def test_a_rotation_whose_reply_was_lost_makes_the_retry_a_replay(sim, http, blank):
    sim.quirks.rotate_refresh_tokens = True
    credentials = sim.credentials(blank.person)
    credentials["refresh_token"] = refresh(http, credentials).json()["refresh_token"]
    sim.inject(faults.ActThen(faults.Error(500)), endpoint="token", times=1)
    assert refresh(http, credentials).status_code == 500
    assert refresh(http, credentials).json()["error"] == "invalid_grant"
    assert sim.oauth.replays == 1
