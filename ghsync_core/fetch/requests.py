"""The exact requests that ghsync sends."""

from dataclasses import dataclass, field
from datetime import date
from typing import Any
from urllib.parse import quote

from ghsync_core.catalogue import Representation, Stream
from ghsync_core.catalogue.timing import Axis
from ghsync_core.decode.identity import point_id
from ghsync_core.plan.window import Window

_COMPACT = {"prettyPrint": "false"}


@dataclass(frozen=True, repr=False)  # paths and parameters hold ids and page tokens
class Request:
    path: str  # below /v4/users/me/
    params: dict[str, str] = field(default_factory=_COMPACT.copy)
    body: dict[str, Any] | None = None
    account_wide: bool = True  # False where a refusal may concern this one resource alone


IDENTITY = Request("identity")
PROFILE = Request("profile", account_wide=False)
SETTINGS = Request("settings", account_wide=False)


def devices(token: str | None) -> Request:
    params = {**_COMPACT, "pageSize": "100", **_continued(token)}
    return Request("pairedDevices", params, account_wide=False)


def page(stream: Stream, window: Window, token: str | None = None) -> Request:
    path = f"dataTypes/{stream.type.id}/dataPoints"
    if stream.is_rollup:
        # No pageSize: Google multiplies it by the window and holds that against the range cap.
        bounds = {"start": _civil_date(window.first_day), "end": _civil_date(window.end_day)}
        body = {"range": bounds, "windowSizeDays": 1, **_continued(token)}
        return Request(f"{path}:dailyRollUp", body=body)
    if stream.representation is Representation.RECONCILED:
        path += ":reconcile"
    params = {"filter": _filter(stream, window), "pageSize": str(stream.type.page_size)}
    return Request(path, {**params, **_COMPACT, **_continued(token)})


def point(stream: Stream, name: str) -> Request:
    return Request(_point_path(stream.type.id, name), account_wide=False)


def tcx(exercise_name: str) -> Request:
    path = _point_path("exercise", exercise_name) + ":exportExerciseTcx"
    return Request(path, {"alt": "media"}, account_wide=False)


def _point_path(data_type: str, name: str) -> str:
    # Dots too, or an id of ".." would climb the path.
    escaped = quote(point_id(name), safe="").replace(".", "%2E")
    return f"dataTypes/{data_type}/dataPoints/{escaped}"


def _continued(token: str | None) -> dict[str, str]:
    return {"pageToken": token} if token else {}


def _civil_date(day: date) -> dict[str, Any]:
    return {"date": {"year": day.year, "month": day.month, "day": day.day}}


def _filter(stream: Stream, window: Window) -> str:
    member, axis = f"{stream.type.snake}.{stream.timing.member}", stream.timing.axis
    lower = f'{member} >= "{_literal(axis, window.start)}"'
    if stream.timing.open_ended:
        return lower
    return f'{lower} AND {member} < "{_literal(axis, window.end)}"'


def _literal(axis: Axis, position: int) -> str:
    return axis.bound(position).isoformat().replace("+00:00", "Z")
