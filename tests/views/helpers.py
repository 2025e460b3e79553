import json
from datetime import date, datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from ghsync_sim import Person

ROOT = Path(__file__).parents[2]


def march(day):
    return date(2026, 3, day)


def at(day, hour, minute=0, zone="America/Los_Angeles"):
    return datetime(2026, 3, day, hour, minute, tzinfo=ZoneInfo(zone))


def case(name):
    body = json.loads((ROOT / "tests" / "cases" / f"{name}.json").read_text(encoding="utf-8"))
    return body.get("dataPoints") or body["rollupDataPoints"]


def mirror(rig, account="me", **points_by_stream):
    """Imports just these streams, for a person who has just these points."""
    person = Person.blank(seed=len(rig.people) + 1)
    for stream, points in points_by_stream.items():
        person.put(stream, *points)
    rig.configure(*points_by_stream)
    rig.join(person, account)
    rig.history(account)
    rig.sql("SET timezone = 'Pacific/Kiritimati'")  # far from every wearer, and from UTC
    return person


def by_date(rig, columns, view="daily_summary"):
    rows = rig.sql(f"SELECT date, {columns} FROM health.{view}")
    assert len({row[0] for row in rows}) == len(rows)
    return {day.day: rest[0] if len(rest) == 1 else tuple(rest) for day, *rest in rows}
