"""The server as a test sees it: people, credentials, faults and the request log."""

import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime
from email.utils import format_datetime
from functools import partial
from typing import Self
from urllib.parse import parse_qsl, unquote, urlsplit

from ghsync_sim import consent
from ghsync_sim.api import Api
from ghsync_sim.datatypes import SCOPES, find_stream, scope_url
from ghsync_sim.faults import Fault, Quota, Scene
from ghsync_sim.messages import SIGN_IN_ENDPOINTS, Refusal, Reply, Request
from ghsync_sim.oauth import CLIENT_ID, CLIENT_SECRET, OAuth
from ghsync_sim.paging import PageTokens
from ghsync_sim.person import Person
from ghsync_sim.quirks import Quirks
from ghsync_sim.times import Json, system_now
from ghsync_sim.wire import HOST, Listener

Predicate = Callable[[Request], bool]


@dataclass
class Injection:
    fault: Fault
    applies: Predicate
    times: int | None = None
    skip: int = 0
    hits: int = 0

    def strike(self, request: Request) -> Fault | None:
        if self.skip:
            self.skip -= 1
            return None
        if self.hits == self.times or not (fault := self.fault.choose(request)):
            return None
        self.hits += 1
        return fault


def _is_api(request: Request) -> bool:
    return request.endpoint not in SIGN_IN_ENDPOINTS


def _query_of(url: str) -> dict[str, str]:
    return dict(parse_qsl(urlsplit(url).query))


def _or_refusal(answer: Callable[[], Reply]) -> Reply:
    try:
        return answer()
    except Refusal as refusal:
        return refusal.reply


class Simulator:
    """A Google Health server on 127.0.0.1, for the length of a `with` block."""

    def __init__(
        self,
        now: Callable[[], datetime] = system_now,
        port: int = 0,
        quirks: Quirks | None = None,
        quota: Quota | None = None,
    ) -> None:
        self.now, self.quirks, self.quota = now, quirks or Quirks(), quota
        self.people: dict[str, Person] = {}
        self.requests: list[Request] = []
        self.controls: dict[tuple[str, str], Callable[[dict[str, str]], Reply]] = {}
        self.oauth = OAuth(self._now, lambda: self.quirks)
        self.page_tokens = PageTokens(self._now)
        self._api = Api(self.page_tokens, lambda: self.quirks)
        self._lock = threading.RLock()
        self._injections: list[Injection] = []
        self._healed, self._stopped = threading.Event(), threading.Event()
        self._listener = Listener(port, self._respond)
        self.port = self._listener.port
        self.url = f"http://{HOST}:{self.port}"

    def __enter__(self) -> Self:
        self._listener.open()
        return self

    def __exit__(self, *_: object) -> None:
        self._listener.close()
        self._stopped.set()
        self._healed.set()

    def add(self, person: Person) -> Person:
        if self.people.setdefault(person.user_id, person) is not person:
            raise ValueError("Another person has this user id. Give each a seed of their own.")
        person.now = self._now
        return person

    def credentials(self, person: Person, scopes: Iterable[str] | None = None) -> Json:
        """A new grant, as an authorized-user file holds it. Scopes may be short, like `sleep`."""
        granted = [scope_url(scope) for scope in (SCOPES if scopes is None else scopes)]
        return {
            "type": "authorized_user",
            "client_id": CLIENT_ID,
            "client_secret": CLIENT_SECRET,
            "refresh_token": self.oauth.grant(self.add(person), granted).refresh_token,
            "token_uri": f"{self.url}/token",
        }

    def access_token(self, person: Person, scopes: Iterable[str] | None = None) -> str:
        """A bearer token of a new grant, for calling the API by hand."""
        with self._lock:
            self.credentials(person, scopes)
            return self.oauth.access_token(self.oauth.grants[-1])

    def client_secret(self) -> Json:
        return {
            "installed": {
                "client_id": CLIENT_ID,
                "project_id": "simulated-project",
                "client_secret": CLIENT_SECRET,
                "auth_uri": f"{self.url}/auth",
                "token_uri": f"{self.url}/token",
                "redirect_uris": ["http://localhost"],
            }
        }

    def approve(self, url: str, person: Person, untick: Iterable[str] = ()) -> str:
        """Consent at a sign-in address. Returns the redirect's address, without visiting it."""
        asked = set(_query_of(url).get("scope", "").split())
        return self._decide(url, self.add(person), asked - {scope_url(scope) for scope in untick})

    def deny(self, url: str) -> str:
        return self._decide(url, None, set())

    def revoke(self, person: Person) -> None:
        """As when a person removes the app from their Google account."""
        for grant in self.oauth.grants:
            grant.revoked |= grant.person is person

    def inject(
        self,
        fault: Fault,
        when: Predicate | None = None,
        *,
        stream: str | None = None,
        day: date | None = None,
        endpoint: str | None = None,
        from_page: int | None = None,
        user: Person | str | None = None,
        times: int | None = None,
        skip: int = 0,
    ) -> Injection:
        """Fail requests that meet every condition: after the first `skip`, at most `times`.

        The sign-in endpoints are spared unless `endpoint` or `when` picks them.
        """
        if stream:
            find_stream(stream)
        user_id = user.user_id if isinstance(user, Person) else user

        def applies(request: Request) -> bool:
            return (
                stream in (None, request.stream)
                and endpoint in (None, request.endpoint)
                and user_id in (None, request.user)
                and (day is None or request.touches(day))
                and (from_page is None or request.page >= from_page)
                and (when(request) if when else bool(endpoint) or _is_api(request))
            )

        injection = Injection(fault, applies, times, skip)
        with self._lock:
            self._injections.append(injection)
        return injection

    def refuse_connections(self) -> None:
        """Stop listening at once, until `heal`."""
        self._listener.pause()

    def heal(self) -> None:
        """Remove every injected fault, end delays and drips, and listen again."""
        with self._lock:
            self._injections.clear()
            self._healed.set()
            self._healed = threading.Event()
        self._listener.open()

    def _now(self) -> datetime:
        return self.now()

    def _decide(self, url: str, person: Person | None, ticked: set[str]) -> str:
        try:
            return consent.decide(self.oauth, _query_of(url), person, ticked)
        except Refusal as refusal:
            raise ValueError(
                f"The consent page refuses this address: {refusal.reply.body!r}"
            ) from None

    def _respond(self, method: str, target: str, headers: dict[str, str], body: bytes) -> Reply:
        path, query = unquote(urlsplit(target).path), _query_of(target)
        if control := self.controls.get((method, path)):
            return _or_refusal(partial(control, query))
        with self._lock:
            request, answer = self._route(
                Request(
                    at=self.now(),
                    endpoint="unknown",
                    method=method,
                    path=path,
                    query=query,
                    headers=headers,
                    body=body,
                )
            )
            fault, allowance = self._choose_fault(request)
            request = replace(request, fault=fault.name if fault else None)
            self.requests.append(request)
            scene = Scene(request, partial(_or_refusal, answer), self._healed, self._listener)
        if self.quirks.latency and _is_api(request):
            self._stopped.wait(self.quirks.latency)
        reply = fault.respond(scene) if fault else scene.answer()
        self._complete(request, reply)
        today = {"Date": format_datetime(self.now().astimezone(UTC), usegmt=True)}
        return replace(reply, headers={**today, **allowance, **reply.headers})

    def _route(self, request: Request) -> tuple[Request, Callable[[], Reply]]:
        answer: Callable[[], Reply]
        if request.path[1:] in SIGN_IN_ENDPOINTS:
            request = replace(request, endpoint=request.path[1:])
            form = dict(parse_qsl(request.body.decode(errors="replace")))
            given = {**request.query, **form}
            token = given.get("refresh_token") or given.get("code") or given.get("token", "")
            answer = partial(self._sign_in, request, form, token)
        else:
            call = self._api.read(request)
            request = call.request
            token = request.headers.get("authorization", "").removeprefix("Bearer ")
            answer = partial(self._api.answer, call, self.oauth.authenticate(token))
        owner = self.oauth.owner(token)
        return replace(request, user=owner.person.user_id if owner else None), answer

    def _sign_in(self, request: Request, form: dict[str, str], token: str) -> Reply:
        match request.method, request.endpoint:
            case "POST", "token":
                return self.oauth.exchange(form)
            case "POST", "revoke":
                return self.oauth.revoke(token)
            case "GET", "auth":
                return consent.consent_page(request.query, self.people.values())
            case "POST", "auth":
                person = (
                    self.people.get(form.get("user", ""))
                    if form.get("decision") == "allow"
                    else None
                )
                return Reply(
                    302,
                    headers={"Location": consent.decide(self.oauth, request.query, person, form)},
                )
        return Reply(405)

    def _choose_fault(self, request: Request) -> tuple[Fault | None, dict[str, str]]:
        standing = [Injection(self.quota, _is_api)] if self.quota else []
        matching = [rule for rule in (*standing, *self._injections) if rule.applies(request)]
        fault = next(filter(None, (rule.strike(request) for rule in matching)), None)
        allowance = {
            name: value
            for rule in matching
            for name, value in rule.fault.allowance(request).items()
        }
        return fault, allowance

    def _complete(self, request: Request, reply: Reply) -> None:
        """Fill in the log's line before the reply leaves, so that a client never finds it open."""
        done = replace(
            request, status=reply.status, records=reply.records, next_token=reply.next_token
        )
        with self._lock:
            for index in reversed(range(len(self.requests))):
                if self.requests[index] is request:
                    self.requests[index] = done
                    break
