"""The Health API's routes. A call is read first, so that it can be logged and matched to faults."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace

import orjson

from ghsync_sim.buckets import RollupQuery, buckets_of, parse_rollup, windows_of
from ghsync_sim.datatypes import ACTIVITY, SCOPES, TYPES, VIEW_OF_METHOD, DataType, scope_url
from ghsync_sim.filters import Bounds, parse_filter
from ghsync_sim.messages import Refusal, Reply, Request, html_reply, json_reply, refuse
from ghsync_sim.oauth import Grant
from ghsync_sim.paging import Cursor, PageTokens, Walk, serve_page
from ghsync_sim.quirks import Quirks
from ghsync_sim.times import Json, date_of, micros

_POINTS = "dataTypes/(?P<type>[^/]+)/dataPoints"
_ROUTES = [
    (method, re.compile(f"/v4/users/(?P<user>[^/]+)/{path}"), endpoint)
    for method, path, endpoint in (
        ("GET", _POINTS, "list"),
        ("GET", f"{_POINTS}:reconcile", "reconcile"),
        ("POST", f"{_POINTS}:dailyRollUp", "dailyRollUp"),
        ("POST", f"{_POINTS}:rollUp", "rollUp"),
        ("GET", f"{_POINTS}/(?P<id>[^/:]+)", "get"),
        ("GET", "dataTypes/(?P<type>exercise)/dataPoints/(?P<id>[^/:]+):exportExerciseTcx", "tcx"),
        ("GET", "identity", "identity"),
        ("GET", "profile", "profile"),
        ("GET", "settings", "settings"),
        ("GET", "pairedDevices", "devices"),
        ("GET", "irnProfile", "irnProfile"),
    )
]
_SCOPES_NEEDED = {
    "tcx": (ACTIVITY, "location"),
    "identity": (),
    "profile": ("profile",),
    "settings": ("settings",),
    "devices": ("settings",),
    "irnProfile": ("irn",),
}
_PAGING = {"pageSize", "pageToken"}
_FILTERED = _PAGING | {"filter", "dataSourceFamily"}
_PARAMETERS = {
    "list": _FILTERED,
    "reconcile": _FILTERED,
    "devices": _PAGING,
    "tcx": {"partialData"},
}
_STANDARD_PARAMETERS = {"alt", "$alt", "prettyPrint", "$prettyPrint", "quotaUser"}
_ALL_SOURCES = "users/me/dataSourceFamilies/all-sources"


@dataclass
class Call:
    request: Request
    path: dict[str, str]
    datatype: DataType | None = None
    bounds: Bounds = field(default_factory=Bounds)
    rollup: RollupQuery | None = None
    refusal: Refusal | None = None


def _page_size(asked: str | int, default: int, largest: int) -> int:
    if not str(asked).isdecimal():
        raise refuse(
            400, "The page size must be a whole number, zero or more.", "INVALID_PAGE_SIZE"
        )
    return min(int(asked) or default, largest)


def _not_found() -> Refusal:
    return refuse(404, "No such data point.", "RESOURCE_NOT_FOUND")


class Api:
    def __init__(self, tokens: PageTokens, quirks: Callable[[], Quirks]) -> None:
        self._tokens, self._quirks = tokens, quirks

    def read(self, request: Request) -> Call:
        """Understand as much as possible. What is wrong with the call waits for `answer`."""
        for method, pattern, endpoint in _ROUTES:
            if method == request.method and (match := pattern.fullmatch(request.path)):
                call = Call(replace(request, endpoint=endpoint), match.groupdict())
                break
        else:
            return Call(request, {})
        try:
            self._read_data_call(call)
        except Refusal as refusal:
            call.refusal = refusal
        token = call.rollup.page_token if call.rollup else request.query.get("pageToken") or None
        view = VIEW_OF_METHOD.get(endpoint, "raw" if endpoint == "get" else None)
        start, end, _ = call.bounds
        call.request = replace(
            call.request,
            stream=f"{call.datatype.snake}_{view}" if call.datatype and view else None,
            start=start,
            end=end,
            first_day=start and date_of(micros(start)),
            last_day=date_of(micros(end) - 1) if end else start and request.at.date(),
            page_token=token,
            page=self._tokens.page_of(token),
        )
        return call

    def _read_data_call(self, call: Call) -> None:
        request = call.request
        if "type" in call.path:
            call.datatype = datatype = TYPES.get(call.path["type"])
            if datatype is None:
                raise refuse(400, "No such data type.", "INVALID_PARENT_DATA_TYPE_COLLECTION")
            if request.endpoint not in (*datatype.methods, "tcx"):
                allowed = ", ".join(datatype.methods)
                message = f"{datatype.id} has no {request.endpoint}; use {allowed}."
                raise refuse(400, message, "UNSUPPORTED_DATA_TYPE_ACTION", allowed_actions=allowed)
            if request.method == "POST":
                call.rollup = parse_rollup(request.body, daily=request.endpoint == "dailyRollUp")
                call.bounds = call.rollup.bounds
            else:
                call.bounds = parse_filter(datatype, request.query.get("filter", ""))
        known = _STANDARD_PARAMETERS | _PARAMETERS.get(request.endpoint, set())
        if unknown := request.query.keys() - known:
            raise refuse(400, f"The simulator knows no parameter {min(unknown)!r} for this method.")
        if request.query.get("dataSourceFamily", _ALL_SOURCES) != _ALL_SOURCES:
            message = "The simulator serves the all-sources family alone."
            raise refuse(400, message, "INVALID_DATA_POINT_DATA_SOURCE_FAMILY")

    def answer(self, call: Call, grant: Grant | None) -> Reply:
        if not call.path:
            return html_reply("<!DOCTYPE html><title>Error 404</title><p>Not found.</p>", 404)
        if grant is None:
            raise refuse(401, "The access token was not accepted.")
        self._authorize(call, grant)
        if call.refusal:
            raise call.refusal
        person, request = grant.person, call.request
        # What a page token is bound to: everything in the request but the token.
        asked = {key: value for key, value in sorted(request.query.items()) if key != "pageToken"}
        binding = f"{person.user_id}{request.path}{asked}{call.rollup and call.rollup[:3]}"
        size = request.query.get("pageSize", 0)
        match request.endpoint, call.datatype, call.rollup:
            case "list" | "reconcile", DataType() as datatype, _:
                default = 50 if datatype.id == "heart-rate" else 1440
                view = VIEW_OF_METHOD[request.endpoint]
                walk = Walk(person, datatype, view, call.bounds.window, self._quirks())
                limit = _page_size(size, default, datatype.max_page_size)
                return serve_page(walk, self._tokens, binding, request.page_token, limit)
            case _, DataType() as datatype, RollupQuery() as query:
                limit = _page_size(query.page_size, 10_000, 10_000)
                windows, quirks = windows_of(datatype, query), self._quirks()
                if quirks.rollup_order == "newest_first":
                    windows.reverse()
                found = [
                    b for window in windows for b in buckets_of(person, datatype, window, quirks)
                ]
                return self._slice("rollupDataPoints", found, limit, binding, request)
            case "get", DataType() as datatype, _:
                if not (record := person.find(datatype.id, call.path["id"])):
                    raise _not_found()
                return replace(json_reply(record.point), records=1)
            case "tcx", _, _:
                if (document := person.tcx(call.path["id"])) is None:
                    raise _not_found()
                if request.query.get("alt") == "media":
                    return Reply(body=document, content_type="application/vnd.garmin.tcx+xml")
                return json_reply({"tcxData": document.decode(errors="replace")})
            case "devices", _, _:
                limit = _page_size(size, 5, 100)
                return self._slice("pairedDevices", person.devices(), limit, binding, request)
            case "irnProfile", _, _:
                name = f"users/{person.user_id}/irnProfile"
                return json_reply(
                    {"name": name, "onboardingStatus": True, "enrollmentStatus": True}
                )
        pages = {
            "identity": person.identity,
            "profile": person.profile,
            "settings": person.settings,
        }
        return json_reply(pages[request.endpoint]())

    @staticmethod
    def _authorize(call: Call, grant: Grant) -> None:
        if not grant.person.linked:
            message, signup = (
                "This account has no Google Health profile.",
                "https://fitbit.google.com/auth/signup",
            )
            raise refuse(400, message, "ACCOUNT_NOT_LINKED", redirect_uri=signup)
        if any("/googlehealth." not in scope for scope in grant.scopes):
            raise refuse(
                403, "The token carries scopes this API refuses.", "DISALLOWED_OAUTH_SCOPES"
            )
        if call.path["user"] not in ("me", grant.person.user_id):
            raise refuse(403, "Access to this resource is refused.", "RESOURCE_PERMISSION_DENIED")
        needed = _SCOPES_NEEDED.get(
            call.request.endpoint, [call.datatype.scope] if call.datatype else []
        )
        if not set(SCOPES) & set(grant.scopes) or any(
            scope_url(s) not in grant.scopes for s in needed
        ):
            raise refuse(403, "The token lacks a scope for this call.", "MISSING_OAUTH_SCOPE")

    def _slice(
        self, member: str, items: list[Json], size: int, binding: str, request: Request
    ) -> Reply:
        page = self._tokens.redeem(request.page_token, binding, self._quirks()).page
        served = items[(page - 1) * size : page * size]
        token = self._tokens.issue(binding, Cursor(page + 1)) if page * size < len(items) else None
        body = {key: value for key, value in ((member, served), ("nextPageToken", token)) if value}
        return Reply(body=orjson.dumps(body), records=len(served), next_token=token)
