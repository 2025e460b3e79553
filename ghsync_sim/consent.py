"""The consent page, and the redirect that follows a person's decision."""

import re
from collections.abc import Iterable, Mapping
from html import escape
from urllib.parse import urlencode

from ghsync_sim.messages import Refusal, Reply, html_reply
from ghsync_sim.oauth import CLIENT_ID, Code, OAuth
from ghsync_sim.person import Person

_REQUIRED = {
    "client_id": re.escape(CLIENT_ID),
    "response_type": "code",
    "redirect_uri": r"http://(127\.0\.0\.1|localhost|\[::1\])(:\d+)?(/[\w./-]*)?",
    "scope": r"\S.*",
    "state": ".+",
    "code_challenge": r"[\w-]{43}",
    "code_challenge_method": "S256",
}


def check(query: Mapping[str, str]) -> None:
    for name, pattern in _REQUIRED.items():
        if not re.fullmatch(pattern, query.get(name, ""), re.ASCII):
            page = f"<!DOCTYPE html><title>Error 400</title><p>invalid_request: {name}</p>"
            raise Refusal(html_reply(page, 400))


def consent_page(query: Mapping[str, str], people: Iterable[Person]) -> Reply:
    check(query)
    accounts = "".join(f"<option>{escape(person.user_id)}</option>" for person in people)
    scopes = "".join(
        f'<p><label><input type="checkbox" name="{scope}" checked> {scope}</label></p>'
        for scope in map(escape, query["scope"].split())
    )
    return html_reply(
        '<!DOCTYPE html><html lang="en"><title>Simulated sign-in</title>'
        f'<h1>Simulated sign-in</h1><form method="post" action="/auth?{escape(urlencode(query))}">'
        f'<label>Account <select name="user">{accounts}</select></label>{scopes}'
        '<button name="decision" value="allow">Allow</button> '
        '<button name="decision" value="deny">Cancel</button></form></html>'
    )


def decide(
    oauth: OAuth, query: Mapping[str, str], person: Person | None, ticked: Iterable[str]
) -> str:
    """The address that the browser is sent to. No person, or no scope, is a refusal."""
    check(query)
    scopes = [scope for scope in query["scope"].split() if scope in set(ticked)]
    if person and scopes:
        offline = query.get("access_type") == "offline"
        code = Code(
            oauth.grant(person, scopes), query["code_challenge"], query["redirect_uri"], offline
        )
        outcome = {"code": oauth.code_for(code), "scope": " ".join(scopes)}
    else:
        outcome = {"error": "access_denied"}
    return f"{query['redirect_uri']}?{urlencode({'state': query['state'], **outcome})}"
