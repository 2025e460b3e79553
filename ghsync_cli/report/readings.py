"""What the report reads from the views."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from ghsync_core.store.database import Connection

WORKOUTS = 6
HEART_RATE_STEP_MINUTES = 5
FULL_DAY_MINUTES = 18 * 60  # a day with readings over this long is preferred to a later part day

_IN_RANGE = "account = %(account)s AND date BETWEEN %(first)s AND %(last)s"
_ON_DAY = "account = %(account)s AND date = %(day)s"


@dataclass(frozen=True)
class Readings:
    days: list[Any]  # rows of daily_summary, oldest first
    night: Any  # the latest row of sleep, or None
    stages: list[Any]
    heart_rate: list[Any]  # one day's date, minute, low, mean and high
    workouts: list[tuple[Any, list[Any]]]  # newest first, each with its track

    def __bool__(self) -> bool:
        return bool(self.days or self.heart_rate or self.workouts)


def read(db: Connection, account: str, first: date, last: date) -> Readings:
    def rows(query: str, **more: object) -> list[Any]:
        scope = {"account": account, "first": first, "last": last}
        return db.execute(query, scope | more).fetchall()

    nights = rows(
        f"""SELECT * FROM health.sleep WHERE {_IN_RANGE} AND NOT is_nap AND in_bed_minutes > 0
             ORDER BY date DESC, in_bed_minutes DESC LIMIT 1"""
    )
    stages = f"""SELECT * FROM health.sleep_stages
                  WHERE {_ON_DAY} AND sleep_id = %(id)s AND minutes > 0 ORDER BY start_time"""
    track = f"""SELECT latitude_degrees, longitude_degrees FROM health.route_points
                 WHERE {_ON_DAY} AND workout_id = %(id)s
                   AND latitude_degrees IS NOT NULL AND longitude_degrees IS NOT NULL
                 ORDER BY point_number"""
    workouts = rows(
        f"SELECT * FROM health.workouts WHERE {_IN_RANGE} ORDER BY start_time DESC LIMIT {WORKOUTS}"
    )
    return Readings(
        days=rows(f"SELECT * FROM health.daily_summary WHERE {_IN_RANGE} ORDER BY date"),
        night=nights[0] if nights else None,
        stages=rows(stages, day=nights[0].date, id=nights[0].sleep_id) if nights else [],
        heart_rate=_heart_rate(db, account, first, last),
        workouts=[(each, rows(track, day=each.date, id=each.workout_id)) for each in workouts],
    )


def _heart_rate(db: Connection, account: str, first: date, last: date) -> list[Any]:
    """The last day with readings, or the one before it if only that is nearly whole."""
    found = db.execute(
        f"""WITH latest AS MATERIALIZED (
                SELECT ghsync_views.local_time(sample_time, utc_offset_seconds)::date AS day
                  FROM google_health.heart_rate_raw
                 WHERE connection_id = (SELECT id FROM google_health.connections
                                         WHERE name = %(account)s)
                   AND sample_time >= %(first)s - 1 AND sample_time < %(last)s + 2
                   AND ghsync_views.local_time(sample_time, utc_offset_seconds)::date
                       BETWEEN %(first)s AND %(last)s
                 ORDER BY sample_time DESC LIMIT 1)
            SELECT date, extract(epoch FROM local_time::time)::integer
                         / {60 * HEART_RATE_STEP_MINUTES} * {HEART_RATE_STEP_MINUTES} AS minute,
                   min(beats_per_minute) AS low, avg(beats_per_minute)::float8 AS mean,
                   max(beats_per_minute) AS high
              FROM health.heart_rate
             WHERE {_IN_RANGE} AND date >= (SELECT day - 1 FROM latest)
               AND beats_per_minute IS NOT NULL
             GROUP BY 1, 2 ORDER BY 1, 2""",
        {"account": account, "first": first, "last": last},
    ).fetchall()
    by_day: dict[date, list[Any]] = {}
    for row in found:
        by_day.setdefault(row.date, []).append(row)
    return max(
        by_day.values(),
        key=lambda rows: (rows[-1].minute - rows[0].minute >= FULL_DAY_MINUTES, rows[0].date),
        default=[],
    )
