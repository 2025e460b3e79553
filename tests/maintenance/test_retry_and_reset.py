import pytest

from ghsync_core.errors import SignInNeeded
from ghsync_core.progress import LaneName, Outcome
from ghsync_sim import Person, faults
from tests.recent.helpers import (
    Meanwhile,
    assert_all_is_true,
    at,
    blank,
    count,
    days_asked,
    march,
    reload,
    run,
    steps,
    walker,
)


def reset(rig, account="me"):
    with rig.mirror() as mirror:
        return mirror.reset(account)


def rows_by_table(rig, account):
    """Found in the catalog, so that a table that is added later cannot be forgotten."""
    tables = rig.sql(
        """SELECT attrelid::regclass::text FROM pg_attribute JOIN pg_class c ON c.oid = attrelid
            WHERE attname = 'connection_id' AND relkind = 'r'"""
    )
    query = "SELECT t::text FROM {} t JOIN connections c ON c.id = connection_id WHERE c.name = %s"
    found = {table: sorted(rig.sql(query.format(table), account)) for (table,) in tables}
    return {table: rows for table, rows in found.items() if rows}


def test_retry_makes_failed_days_due_and_reopens_nothing(rig):
    walker(rig, "weight_raw")
    rig.sim.inject(faults.Error(500), stream="steps_raw", day=march(5))
    rig.history()
    rig.sim.heal()
    rig.sim.requests.clear()
    marks = rig.sql("SELECT * FROM history_audit")
    failed = set(rig.history_days) - set(rig.marks("steps_raw"))

    assert rig.retry() == len(failed) > 0
    assert rig.history().outcome is Outcome.DONE

    assert days_asked(rig) == failed
    assert set(marks) < set(rig.sql("SELECT * FROM history_audit"))
    rig.assert_history_is_whole()


def test_retry_ends_the_pause_of_a_refused_stream(rig):
    walker(rig, "weight_raw")
    rig.sim.inject(faults.Error(400, "INVALID_DATA_POINT_FILTER"), stream="steps_raw")
    assert rig.sync().outcome is Outcome.NEEDS_ATTENTION
    rig.sim.heal()

    rig.retry()

    assert rig.sync().outcome is Outcome.DONE
    assert_all_is_true(rig)


@pytest.mark.parametrize("act", ["retry", "reset"])
def test_a_cooldown_that_google_asked_for_is_not_lifted(rig, act):
    walker(rig)
    rig.sim.inject(faults.RateLimited(7200), times=1)
    rig.sync()
    until = rig.status().paused_until

    with rig.mirror() as mirror:
        getattr(mirror, act)("me")

    assert rig.status().paused_until == until is not None


def test_reset_clears_one_account_and_leaves_the_other_alone(rig):
    rig.configure("steps_raw", "exercise_raw")
    for seed, account in enumerate(("me", "you")):
        person = rig.join(Person.blank(seed), account)
        person.put("steps_raw", steps(at(5)), steps(at(6), count="many"), steps(at(20)))
        person.put("exercise_raw", run(at(7), gps=True))
        person.hold(at(8))
        rig.sync(account)
        person.sync()
        rig.sync(account)
    yours = rows_by_table(rig, "you")
    assert {"work", "route_points", "late_syncs", "sources"} < rows_by_table(rig, "me").keys()
    (route,) = (rig.home / "routes/me").iterdir()
    document = route.read_bytes()

    aside = reset(rig)

    assert rows_by_table(rig, "me").keys() == {"owners", "pacing"}
    assert rows_by_table(rig, "you") == yours
    account = rig.status().account
    assert (account.health_user_id, account.full_pass_ended_at) == (None, None)
    assert rig.sync().outcome is Outcome.SIGN_IN_NEEDED
    assert (route.parent.exists(), (aside / route.name).read_bytes()) == (False, document)
    assert len(list((rig.home / "routes/you").iterdir())) == 1


def test_another_person_is_refused_over_empty_marks_until_a_reset(rig):
    blank(rig, "steps_raw")
    rig.history()
    other = rig.sim.add(Person.blank(2))
    other.put("steps_raw", steps(at(5)), steps(at(15)))
    with pytest.raises(SignInNeeded, match="ANOTHER_PERSON"):
        rig.login(other)

    assert reset(rig) is None
    rig.login(other)
    rig.people["me"] = other

    assert rig.sync().outcome is Outcome.DONE
    assert_all_is_true(rig)


@pytest.mark.parametrize("lane", [LaneName.FAST, LaneName.HISTORY, LaneName.RELOAD])
def test_a_worker_from_before_a_reset_cannot_commit(rig, lane):
    walker(rig)
    reload(rig, 1, 2)
    rig.sim.inject(Meanwhile(lambda: reset(rig)), endpoint="list", times=1)

    assert rig.sync(lanes=[lane]).outcome is Outcome.SIGN_IN_NEEDED

    assert rows_by_table(rig, "me").keys() <= {"owners", "pacing", "stream_state"}


def test_an_empty_mirror_implies_no_reset(rig):
    walker(rig)
    rig.history()
    rig.sql("TRUNCATE steps_raw")
    rig.sim.requests.clear()

    rig.history()

    assert (rig.asked(), count(rig, "history_audit")) == ([], 12)
