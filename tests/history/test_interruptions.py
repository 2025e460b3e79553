"""A crash at each side of each commit. A trigger that raises stands for the process dying there."""

from datetime import UTC, datetime, timedelta

import pytest

from ghsync_core.errors import DatabaseError
from ghsync_sim import Person, points
from tests.rig import CUTOFF

HEART = "heart_rate_raw"
LAST = CUTOFF - timedelta(1)
LATE = datetime(2026, 3, 12, 23, 50, tzinfo=UTC)


@pytest.fixture
def paged(rig):
    """One day whose first window has four pages of ten."""
    rig.configure(HEART, history_floor=LAST)
    rig.sim.quirks.page_cap = 10
    times = [LATE + timedelta(seconds=2 * n) for n in range(35)]
    person = rig.join(Person.blank())
    person.put(HEART, *(points.sample("heart-rate", at, beatsPerMinute="60") for at in times))
    return rig


def crash(rig, event, table, condition="true", at_commit=False):
    rig.sql(
        f"""CREATE FUNCTION crash() RETURNS trigger LANGUAGE plpgsql
                AS $$BEGIN RAISE 'crash'; END$$;
            CREATE CONSTRAINT TRIGGER crash AFTER {event} ON {table}
                {"INITIALLY DEFERRED" * at_commit} FOR EACH ROW WHEN ({condition})
                EXECUTE FUNCTION crash()"""
    )
    with pytest.raises(DatabaseError):
        rig.history()
    rig.sql("DROP FUNCTION crash CASCADE")
    rig.sim.requests.clear()


def assert_resumed_whole(rig):
    rig.history()
    rig.assert_history_is_whole()
    assert rig.sql("SELECT fetched_records, stored_changes FROM history_audit") == [(35, 35)]


def test_a_crash_before_a_page_commits_loses_only_that_page(paged):
    crash(paged, "UPDATE", "work", "NEW.window_records = 30", at_commit=True)

    assert paged.value(f"SELECT count(*) FROM {HEART}") == 20
    assert paged.states(HEART)[LAST] == "PENDING"
    assert_resumed_whole(paged)
    assert paged.asked()[0].page == 3


def test_a_crash_after_a_page_commits_resumes_behind_it(paged):
    crash(paged, "INSERT", HEART, "NEW.sample_time = '2026-03-12 23:50:48Z'")

    assert paged.value(f"SELECT count(*) FROM {HEART}") == 10
    assert_resumed_whole(paged)
    assert paged.asked()[0].page == 2


def test_a_crash_while_marking_is_finalized_without_asking_again(paged):
    crash(paged, "INSERT", "history_audit", at_commit=True)

    assert paged.value(f"SELECT count(*) FROM {HEART}") == 35
    assert paged.marks(HEART) == {}
    assert_resumed_whole(paged)
    assert paged.sim.requests == []


def test_a_window_of_several_days_commits_rows_and_marks_together(rig):
    rig.configure("steps_daily")
    rig.join()

    crash(rig, "INSERT", "history_audit", at_commit=True)

    assert rig.value("SELECT count(*) FROM steps_daily") == 0
    rig.history()
    rig.assert_history_is_whole()


def test_a_source_from_a_page_that_rolled_back_is_made_again(paged):
    crash(paged, "INSERT", "work", at_commit=True)

    assert paged.value("SELECT count(*) FROM sources") == 0
    assert_resumed_whole(paged)
