"""Holds stored rows against the simulator's true records, without using ghsync's decoder."""

import json
import re
from collections import Counter
from datetime import date, datetime, timedelta

from psycopg.rows import dict_row

from ghsync_core.catalogue import STREAMS

SHORT_NAMES = {
    "metrics_summary_mobility_metrics_avg_vertical_oscillation_millimeters": (
        "metrics_summary_avg_vertical_oscillation_millimeters"
    ),
    "metrics_summary_mobility_metrics_avg_ground_contact_time_duration": (
        "metrics_summary_avg_ground_contact_time_duration"
    ),
    "deep_sleep_root_mean_square_of_successive_differences_milliseconds": (
        "deep_sleep_rmssd_milliseconds"
    ),
    "sample_time_physical_time": "sample_time",
    "sample_time_utc_offset": "utc_offset_seconds",
    "interval_start_time": "start_time",
    "interval_end_time": "end_time",
    "interval_start_utc_offset": "start_utc_offset_seconds",
    "interval_end_utc_offset": "end_utc_offset_seconds",
}
TRUE_ZEROS = {
    "steps": "count",
    "floors": "count",
    "distance": "millimeters",
    "altitude": "gain_millimeters",
}
_INSTANT = re.compile(r"\d{4}-\d\d-\d\dT[\d:.]+Z")
_NUMBER = re.compile(r"-?\d+(\.\d+)?s?")


def stored_records(connection, account_id, stream, days):
    """The rows of these native days, as a multiset."""
    day_column = STREAMS[stream].row_columns[0].name
    source = (
        "" if stream.endswith("_daily") else "LEFT JOIN google_health.sources s ON s.id = source_id"
    )
    device = "s.device_display_name AS device, s.platform," if source else ""
    connection.execute("SET timezone = 'UTC'")
    rows = connection.cursor(row_factory=dict_row).execute(
        f"""SELECT {device} t.* FROM google_health.{stream} t {source}
             WHERE t.connection_id = %s AND {day_column} >= %s AND {day_column} < %s
               AND {day_column}::date = ANY(%s)""",
        [account_id, min(days), max(days) + timedelta(1), list(days)],
    )
    ours = {"connection_id", "identity_key", "source_id", "civil_start_time"}
    return Counter(_comparable({k: v for k, v in row.items() if k not in ours}) for row in rows)


def true_records(person, stream, days):
    return Counter(_true_row(stream, point) for day in days for point in person.truth(stream, day))


def _true_row(stream, point):
    data_type = STREAMS[stream].type
    payload = dict(point[data_type.json_key])
    row = {}
    if stream.endswith("_daily"):
        row["date"] = date(**point["civilStartTime"]["date"])
    elif "date" in payload:
        row["date"] = date(**payload.pop("date"))
    if data_type.id in TRUE_ZEROS:
        row[TRUE_ZEROS[data_type.id] + "_sum" * stream.endswith("_daily")] = 0
    row.update(_flattened(payload))
    name, source = point.get("name") or point.get("dataPointName"), point.get("dataSource", {})
    row["name"] = name if name and not name.endswith("/") else None
    row["device"] = source.get("device", {}).get("displayName")
    row["platform"] = source.get("platform")
    return _comparable(row)


def _flattened(value, prefix=""):
    for key, member in value.items():
        name = prefix + _snake(key)
        if key.startswith("civil"):
            continue
        if isinstance(member, dict):
            yield from _flattened(member, name + "_")
        else:
            yield SHORT_NAMES.get(name, name), member


def _snake(key, known={}):  # noqa: B006
    if key not in known:
        known[key] = re.sub("([A-Z])", r"_\1", key).lower()
    return known[key]


def _comparable(row):
    plain = ((key, _plain(value)) for key, value in row.items())
    return tuple(sorted((key, value) for key, value in plain if value is not None))


def _plain(value):
    """One spelling for each value, whether it came from JSON or from PostgreSQL."""
    if isinstance(value, str):
        if _NUMBER.fullmatch(value):
            return round(float(value.removesuffix("s")), 6)
        if _INSTANT.fullmatch(value):
            return datetime.fromisoformat(value).timestamp()
        return None if value == "NaN" else value
    if isinstance(value, bool) or value is None:
        return value
    if isinstance(value, int | float):
        return round(float(value), 6)
    if isinstance(value, datetime):
        return value.timestamp()
    if isinstance(value, timedelta):
        return value.total_seconds()
    if isinstance(value, list):
        return json.dumps([_plain(item) for item in value]) if value else None
    if isinstance(value, dict):
        return _comparable(value)
    return value.isoformat()
