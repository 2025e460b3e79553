"""The two rollup methods: their request bodies, their caps and their buckets."""

from datetime import date, datetime
from typing import Any, NamedTuple

import orjson

from ghsync_sim.account import Account
from ghsync_sim.datatypes import DataType
from ghsync_sim.filters import Bounds, check_order
from ghsync_sim.messages import refuse
from ghsync_sim.quirks import Quirks
from ghsync_sim.records import MALFORMED
from ghsync_sim.shelf import Window
from ghsync_sim.times import DAY, SECOND, Json, civil_json, date_of, read_duration, timestamp

_SHARED_FIELDS = {"range", "pageSize", "pageToken", "dataSourceFamily"}


class RollupQuery(NamedTuple):
    bounds: Bounds
    step: int
    page_size: int
    page_token: str | None


def _midnight(civil: Json) -> date:
    if any(civil.get("time", {}).values()):
        raise ValueError("not on a day's boundary")
    return date(**civil["date"])


def parse_rollup(body: bytes, *, daily: bool) -> RollupQuery:
    try:
        fields = orjson.loads(body)
        if fields.keys() - _SHARED_FIELDS - {"windowSizeDays" if daily else "windowSize"}:
            raise ValueError("unknown field")
        limits = fields["range"]
        if daily:
            bounds = Bounds(_midnight(limits["start"]), _midnight(limits["end"]), civil=True)
            step = int(fields.get("windowSizeDays", 0)) * DAY
        else:
            start, end = (datetime.fromisoformat(limits[key]) for key in ("startTime", "endTime"))
            bounds = Bounds(start, end)
            step = read_duration(fields.get("windowSize", "0s"))
        token = str(fields.get("pageToken") or "") or None
        return RollupQuery(check_order(bounds), step, int(fields.get("pageSize", 0)), token)
    except MALFORMED:
        raise refuse(400, "The request body is not a valid rollup request.") from None


def windows_of(datatype: DataType, query: RollupQuery) -> list[Window]:
    if query.step < SECOND:
        raise refuse(400, "The window size is missing or too small.", "INVALID_ROLLUP_WINDOW")
    start, end, civil = query.bounds.window
    if max(end - start, query.page_size * query.step) > datatype.rollup_days * DAY:
        cap = str(datatype.rollup_days)
        raise refuse(
            400,
            "The rollup covers too many days.",
            "INVALID_ROLLUP_QUERY_DURATION",
            maxDurationDays=cap,
        )
    return [Window(at, min(at + query.step, end), civil) for at in range(start, end, query.step)]


def _civil_bounds(window: Window, quirks: Quirks) -> Json:
    end = window.end - SECOND * (quirks.rollup_end == "last_second")
    bounds = {"civilStartTime": civil_json(window.start), "civilEndTime": civil_json(end)}
    if quirks.rollup_end == "date_only":
        return {name: {"date": civil["date"]} for name, civil in bounds.items()}
    return bounds


def buckets_of(account: Account, datatype: DataType, window: Window, quirks: Quirks) -> list[Any]:
    """A window with no points has no bucket."""
    scripted = account.archive.buckets.get((datatype, date_of(window.start)))
    if scripted is not None and window.civil and window.end - window.start == DAY:
        return scripted
    total = account.archive.total(datatype, window, account.synced)
    if total is None:
        return []
    if window.civil:
        return [{**_civil_bounds(window, quirks), datatype.key: total}]
    return [
        {
            "startTime": timestamp(window.start),
            "endTime": timestamp(window.end),
            datatype.key: total,
        }
    ]
