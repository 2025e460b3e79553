"""What a day's mark means, and what a finished import never does again."""

from datetime import UTC, date, datetime, timedelta

import psycopg
import pytest

from ghsync_core.progress import LaneName, Outcome
from ghsync_sim import Person, faults, points
from tests.rig import CUTOFF, days

HEART = "heart_rate_raw"
LAST = CUTOFF - timedelta(1)
NOON = datetime(2026, 3, 12, 12, tzinfo=UTC)
MARK_EMPTY = """INSERT INTO history_audit (connection_id, data_type, representation, day, outcome)
                SELECT id, 'steps', 'daily', %s, 'EMPTY' FROM connections"""


def versions(rig, stream):
    """xmin changes when a row is rewritten, and xmax when it is so much as locked."""
    return rig.sql(f"SELECT identity_key, xmin::text, xmax::text FROM {stream} ORDER BY 1")


def test_a_dense_paged_day_stores_every_record_and_one_mark(rig):
    rig.configure(HEART, history_floor=LAST)
    rig.sim.quirks.page_cap = 2000
    person = rig.join(since=LAST - timedelta(2), heart_rate_per_day=30_000)

    report = rig.history()

    assert report.outcome is Outcome.DONE
    assert any(request.page_token for request in rig.asked())
    rig.assert_history_is_whole()
    true_count = person.count(HEART, LAST)
    assert true_count > 20_000
    audit = rig.sql("SELECT day, outcome, fetched_records, stored_changes FROM history_audit")
    assert audit == [(LAST, "DATA", true_count, true_count)]
    assert report.lanes[LaneName.HISTORY].fetched_records == true_count
    assert rig.value("SELECT count(*) FROM work") == 0

    rig.sim.requests.clear()
    assert rig.history().outcome is Outcome.DONE
    assert rig.sim.requests == []


def test_empty_days_are_marked_once_and_stay_so(rig):
    rig.configure(HEART, "sleep_raw", "steps_daily", history_floor=date(2024, 1, 1))
    rig.join(Person.blank())

    rig.history()
    audit = rig.sql("SELECT * FROM history_audit ORDER BY id")
    rig.sim.requests.clear()
    rig.history()

    assert rig.marks(HEART) == dict.fromkeys(rig.history_days, "EMPTY")
    assert len(audit) == 3 * len(rig.history_days)
    assert rig.sql("SELECT * FROM history_audit ORDER BY id") == audit
    assert rig.asked() == []


def test_a_day_with_gaps_completes(rig):
    rig.configure(HEART, history_floor=LAST)
    times = [NOON - timedelta(hours=12), NOON + timedelta(hours=12, microseconds=-1)]
    person = rig.join(Person.blank())
    person.put(HEART, *(points.sample("heart-rate", at, beatsPerMinute="60") for at in times))

    rig.history()

    assert rig.marks(HEART) == {LAST: "DATA"}
    assert rig.sql(f"SELECT sample_time FROM {HEART} ORDER BY 1") == [(at,) for at in times]


def test_a_day_that_was_stored_already_is_data_and_rewrites_nothing(rig):
    streams = (HEART, "sleep_raw", "steps_reconciled", "steps_daily")
    rig.configure(*streams)
    rig.join()
    rig.history()
    before = [versions(rig, stream) for stream in streams]
    rig.sql("DELETE FROM history_audit")

    counts = rig.history().lanes[LaneName.HISTORY]

    rig.assert_history_is_whole()
    assert all(before)
    assert [versions(rig, stream) for stream in streams] == before
    assert (counts.fetched_records, counts.stored_changes) == (sum(map(len, before)), 0)
    assert rig.value("SELECT sum(stored_changes) FROM history_audit") == 0


def test_history_never_deletes_and_updates_only_what_changed(rig):
    streams = (HEART, "weight_raw", "steps_reconciled", "steps_daily")
    rig.configure(*streams)
    person = rig.join()
    (weight,) = person.put("weight_raw", points.sample("weight", NOON, id="7", weightGrams=70_000))
    rig.history()
    heart_rows = rig.value(f"SELECT count(*) FROM {HEART}")
    rig.sql(
        """CREATE TABLE seen (what text);
           CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS
           $$BEGIN INSERT INTO seen VALUES (TG_OP || ' ' || TG_TABLE_NAME); RETURN NULL; END$$;
           DELETE FROM history_audit"""
    )
    for stream in streams:
        rig.sql(f"CREATE TRIGGER a AFTER DELETE OR TRUNCATE ON {stream} EXECUTE FUNCTION note()")
        rig.sql(f"CREATE TRIGGER b AFTER UPDATE ON {stream} FOR EACH ROW EXECUTE FUNCTION note()")
    person.clear(HEART, LAST)
    person.correct("weight_raw", weight, weightGrams=71_000)

    rig.history()

    assert rig.sql("SELECT what FROM seen") == [("UPDATE weight_raw",)]
    assert rig.marks(HEART)[LAST] == "EMPTY"
    assert rig.value(f"SELECT count(*) FROM {HEART}") == heart_rows


def test_marked_days_are_not_asked_for_after_any_change(rig):
    rig.configure(HEART, "steps_daily")
    person = rig.join(since=date(2026, 2, 1))
    rig.history()
    marked = set(rig.history_days)
    rig.sim.requests.clear()

    rig.login(person)
    rig.clock.advance(days=3)
    rig.configure(history_floor=date(2026, 2, 20), recent_days=14)
    rig.sync()
    rig.configure(recent_days=7)
    rig.sync()

    assert marked.isdisjoint(day for request in rig.asked() for day in request.days)
    rig.assert_history_is_whole()


def test_history_goes_newest_first_and_stops_at_the_cutoff_and_the_floor(rig):
    rig.configure("steps_daily", history_floor=date(2025, 1, 1), max_in_flight=1)
    rig.join(Person.blank())

    rig.history()

    asked = [day for request in rig.asked() for day in reversed(request.days)]
    assert asked == days(date(2025, 1, 1), CUTOFF)[::-1]
    states = rig.states("steps_daily")
    assert (states[LAST], states[CUTOFF], max(states)) == ("EMPTY", "RECENT", date(2026, 3, 20))


def test_streams_take_turns_across_restarts(rig):
    streams = ("steps_daily", "distance_daily", "weight_daily")
    rig.configure(*streams, history_floor=date(2020, 1, 1), requests_per_second=0.01)
    rig.join(Person.blank())

    for _ in range(3):
        rig.clock.advance(seconds=100)
        rig.history(max_seconds=150)

    assert [request.stream for request in rig.asked()] == list(streams) * 2


def test_one_ecg_walk_serves_all_days_and_passes_over_newer_readings(rig):
    ecg = "electrocardiogram_raw"
    rig.configure(ecg, history_floor=date(2020, 1, 1))
    person = rig.join(Person.blank())
    for at, pulse in ((NOON, "66"), (NOON - timedelta(900), "70"), (NOON + timedelta(3), "fast")):
        reading = points.interval("electrocardiogram", at, at, id=pulse, beatsPerMinuteAvg=pulse)
        person.put(ecg, reading)

    rig.history()

    assert len(rig.asked()) == 1
    rig.assert_history_is_whole()
    assert rig.value(f"SELECT count(*) FROM {ecg}") == 2


def test_the_database_refuses_a_second_mark(rig):
    rig.configure("steps_daily")
    rig.join()
    rig.history()

    with pytest.raises(psycopg.errors.UniqueViolation):
        rig.sql(MARK_EMPTY, LAST)


def test_a_mark_written_meanwhile_stops_the_page_from_committing(rig):
    rig.configure("steps_daily", history_floor=LAST)
    rig.join()

    def mark_it(request):
        if request.endpoint == "dailyRollUp":
            rig.sql(MARK_EMPTY, LAST)

    rig.sim.inject(faults.Error(500), when=mark_it)
    rig.history()

    assert len(rig.asked()) == 1
    assert rig.marks("steps_daily") == {LAST: "EMPTY"}
    assert rig.value("SELECT count(*) FROM steps_daily") == 0
