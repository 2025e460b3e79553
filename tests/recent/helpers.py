"""Small accounts, and ways to act while a request is in flight."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta

from ghsync_core.progress import LaneName
from ghsync_sim import Person, faults, points
from ghsync_sim.faults.base import Fault

TODAY = date(2026, 3, 20)
EMPTY = faults.Canned(200, {})


def march(day):
    return date(2026, 3, day)


def at(day, hour=12, minute=0, zone=UTC):
    return datetime(2026, 3, day, hour, minute, tzinfo=zone)


def blank(rig, *streams, scopes=None, **options):
    rig.configure(*streams, **options)
    return rig.join(Person.blank(), scopes=scopes)


def steps(start, count=10, minutes=10):
    return points.interval("steps", start, start + timedelta(minutes=minutes), count=str(count))


def run(start, id="run", **values):
    return points.exercise(start, start + timedelta(minutes=5), id=id, **values)


def walker(rig, *more_streams, **options):
    """One steps record at noon on each day of March so far."""
    person = blank(rig, "steps_raw", *more_streams, **options)
    person.put("steps_raw", *(steps(at(day)) for day in range(1, 21)))
    return person


def first(person, stream, day):
    return person.truth(stream, march(day))[0]


def fast(rig):
    return rig.sync(lanes=[LaneName.FAST])


def full(rig):
    """Makes a full pass due without moving the clock, and runs it alone."""
    rig.sql("UPDATE connections SET full_pass_ended_at = NULL")
    return rig.sync(lanes=[LaneName.FULL])


def reload(rig, first_day, last_day, streams=None):
    with rig.mirror() as mirror:
        mirror.request_reload("me", march(first_day), march(last_day), streams)


def count(rig, table):
    return rig.value(f"SELECT count(*) FROM {table}")


def versions(rig, table):
    """Changes if any row is written, deleted or so much as locked."""
    return set(rig.sql(f"SELECT identity_key, ctid::text, xmin::text, xmax::text FROM {table}"))


def days_asked(rig, stream=None):
    return {day for request in rig.asked(stream) for day in request.days}


def calls(rig, endpoint):
    return [request for request in rig.sim.requests if request.endpoint == endpoint]


def assert_all_is_true(rig):
    rig.assert_history_is_whole()
    rig.assert_rows_are_true(rig.recent_days)


@dataclass
class Meanwhile(Fault):
    """Runs `action` after the answer was made and before it arrives."""

    action: Callable[[], object]

    def respond(self, scene):
        reply = scene.answer()
        self.action()
        return reply


class After(Meanwhile):
    """Runs `action` before the answer is made."""

    def respond(self, scene):
        self.action()
        return scene.answer()
