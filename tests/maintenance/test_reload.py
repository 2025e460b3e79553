from datetime import date, timedelta

import pytest

from ghsync_core.errors import UsageError
from ghsync_core.progress import LaneName, Outcome
from ghsync_sim import SCOPES, Person, Quirks, faults, points
from tests.recent.helpers import (
    EMPTY,
    TODAY,
    Meanwhile,
    assert_all_is_true,
    at,
    blank,
    count,
    days_asked,
    first,
    march,
    reload,
    run,
    steps,
    versions,
    walker,
)
from tests.rig import CUTOFF, days, wait_for

RELOAD = [LaneName.RELOAD]


def outcomes(rig):
    return dict(rig.sql("SELECT outcome, count(*) FROM history_audit GROUP BY 1"))


def test_a_reload_replaces_exactly_its_range_and_streams(rig):
    person = walker(rig, "steps_reconciled")
    rig.sync()
    untouched = versions(rig, "steps_reconciled")
    outside = [march(4), march(8)]
    old = rig.stored("steps_raw", outside)
    for day in (4, 5, 8):
        person.recut("steps_raw", first(person, "steps_raw", day))
    person.clear("steps_raw", march(7))
    rig.sim.requests.clear()

    reload(rig, 5, 7, ["steps_raw"])
    assert rig.day_status("steps_raw")[march(5)][:2] == ("PENDING", "RELOAD_REQUESTED")
    assert rig.history().outcome is Outcome.DONE

    assert days_asked(rig) == {march(5), march(6), march(7)}
    rig.assert_rows_are_true(days(march(5), march(8)), streams=["steps_raw"])
    assert (rig.stored("steps_raw", outside), versions(rig, "steps_reconciled")) == (old, untouched)
    assert outcomes(rig) == {
        "DATA": 23,
        "EMPTY": 1,
        "RELOAD_REQUESTED": 1,
        "SUPERSEDED_BY_RELOAD": 3,
    }
    changes = "SELECT stored_changes FROM history_audit ORDER BY id DESC LIMIT 3"
    assert sorted(rig.sql(changes)) == [(0,), (1,), (3,)]


def test_old_rows_stay_until_the_new_answer_is_whole(rig):
    rig.configure("heart_rate_raw", "weight_raw", history_floor=march(12))
    person = rig.join(heart_rate_per_day=9000, worn_share=1, since=march(11), until=march(12))
    rig.history()
    before = versions(rig, "heart_rate_raw")
    person.delete("heart_rate_raw", first(person, "heart_rate_raw", 12))
    rig.sim.inject(faults.Error(500), lambda each: each.start == at(12, 0), stream="heart_rate_raw")
    rig.sim.requests.clear()
    reload(rig, 12, 12)

    assert rig.history().outcome is Outcome.WORK_LEFT

    assert any(request.records for request in rig.asked("heart_rate_raw"))
    assert (versions(rig, "heart_rate_raw"), rig.marks("heart_rate_raw")) == (before, {})
    rig.sim.heal()
    rig.clock.advance(hours=1)
    rig.history()
    assert count(rig, "heart_rate_raw") == len(before) - 1
    assert rig.marks("heart_rate_raw") == {march(12): "DATA"}


def test_a_reload_survives_a_kill(live):
    live.configure("steps_raw", "steps_daily")
    person, day = live.join(Person.blank()), live.history_days[2]
    noon = at(1).replace(day.year, day.month, day.day)
    (record,) = person.put("steps_raw", steps(noon))
    live.history()
    person.correct("steps_raw", record, count="77")
    stall = live.sim.inject(faults.Delay(), stream="steps_raw")

    with live.start("reload", "--from", day, "--to", day) as process:
        try:
            wait_for(lambda: stall.hits and day in live.marks("steps_daily"))
        finally:
            process.kill()

    assert live.sql("SELECT count FROM steps_raw") == [(10,)]
    assert day not in live.marks("steps_raw")
    live.sim.heal()
    wait_for(lambda: not live.status().syncing)
    assert live.cycle().outcome is Outcome.DONE
    assert live.sql("SELECT count FROM steps_raw") == [(77,)]
    live.assert_history_is_whole()


def test_a_reload_of_recent_days_and_today_marks_only_history(rig):
    person = walker(rig)
    rig.history()
    reload(rig, 12, 20)

    assert rig.sync(lanes=RELOAD).outcome is Outcome.DONE

    assert max(rig.marks("steps_raw")) == march(12)
    rig.assert_rows_are_true(rig.recent_days)
    person.recut("steps_raw", first(person, "steps_raw", 20))
    rig.clock.advance(days=10)
    rig.sync()
    assert_all_is_true(rig)


def test_a_reload_request_survives_the_handoff(rig):
    person = walker(rig)
    rig.sync()
    reload(rig, 14, 15)
    person.clear("steps_raw", march(14))
    rig.clock.advance(days=10)

    report = rig.cycle()

    assert (report.outcome, report.lanes[LaneName.RELOAD].days) == (Outcome.DONE, 2)
    assert_all_is_true(rig)


def test_a_day_that_was_still_recent_when_its_reload_began_is_not_marked_by_it(rig):
    person = walker(rig)
    rig.clock.set(at(20, 23, 58))
    reload(rig, 13, 13)

    def change_just_before_midnight():
        person.recut("steps_raw", first(person, "steps_raw", 13))
        rig.clock.set(at(21, 0))

    rig.sim.inject(Meanwhile(change_just_before_midnight), times=1)
    rig.sync(lanes=RELOAD)

    assert CUTOFF not in rig.marks("steps_raw")
    rig.sync()
    assert_all_is_true(rig)


def test_a_reload_takes_over_parked_days(rig):
    person = walker(rig, history_floor=march(11))
    (bad,) = person.put("steps_raw", steps(at(11, 1), count="many"))
    for _ in range(3):
        rig.retry()
        rig.history()
    assert rig.states("steps_raw")[march(11)] == "PARKED"
    person.delete("steps_raw", bad)

    reload(rig, 11, 11)

    assert rig.history().outcome is Outcome.DONE
    rig.assert_history_is_whole()


def test_a_reload_replaces_a_half_imported_day_instead_of_resuming_it(rig):
    rig.sim.quirks = Quirks.none(page_cap=5)
    person = blank(rig, "steps_raw", history_floor=march(12))
    made = person.put("steps_raw", *(steps(at(12, 1, minute)) for minute in range(8)))
    rig.sim.inject(faults.Error(500), from_page=2)
    rig.history()
    assert (count(rig, "work"), count(rig, "steps_raw")) == (1, 5)
    rig.sim.heal()
    person.delete("steps_raw", made[-1])

    reload(rig, 12, 12)

    assert (rig.history().outcome, count(rig, "work")) == (Outcome.DONE, 0)
    rig.assert_history_is_whole()


def test_a_reload_repairs_tampered_rows(rig):
    person = walker(rig, "steps_reconciled", "steps_daily", "exercise_raw")
    person.put("exercise_raw", run(at(5)))
    rig.history()
    rig.sql("UPDATE steps_raw SET count = 0, source_id = NULL")
    rig.sql("UPDATE steps_raw SET identity_key = 1 WHERE start_time = %s", at(3))
    rig.sql("UPDATE steps_raw SET start_time = %s WHERE start_time = %s", at(4, 11), at(4))
    rig.sql("DELETE FROM steps_reconciled WHERE start_time = %s", at(6))
    rig.sql("UPDATE steps_daily SET count_sum = 1")
    rig.sql("UPDATE exercise_raw SET display_name = 'x', civil_start_time = '2026-03-02'")

    reload(rig, 1, 12)
    rig.history()

    rig.assert_history_is_whole()


def test_a_reload_empties_days_only_when_google_says_so_twice(rig):
    person = walker(rig)
    rig.history()
    reload(rig, 1, 12)
    rig.sim.inject(EMPTY, times=1)
    rig.history()
    assert count(rig, "steps_raw") == 12

    for day in rig.history_days:
        person.clear("steps_raw", day)
    reload(rig, 1, 12)
    rig.history()

    assert (count(rig, "steps_raw"), set(rig.marks("steps_raw").values())) == (0, {"EMPTY"})


def test_a_reload_of_ecg_leaves_newer_recordings_alone(rig):
    stream = "electrocardiogram_raw"
    person = blank(rig, stream)
    made = person.put(
        stream, *(points.interval("electrocardiogram", at(day), id=f"e{day}") for day in (4, 5, 9))
    )
    rig.history()
    person.delete(stream, made[1], made[2])

    reload(rig, 3, 6)
    rig.history()

    assert rig.sql(f"SELECT start_time FROM {stream} ORDER BY 1") == [(at(4),), (at(9),)]
    assert [rig.marks(stream)[march(day)] for day in (4, 5, 9)] == ["DATA", "EMPTY", "DATA"]


def test_a_day_too_large_to_hold_fails_visibly_and_keeps_its_rows(rig, monkeypatch):
    rig.configure("heart_rate_raw", history_floor=march(12))
    rig.join(heart_rate_per_day=300, worn_share=1, since=march(11))
    rig.history()
    before = versions(rig, "heart_rate_raw")
    monkeypatch.setattr("ghsync_core.fetch.pages.MAX_RECORDS", 200)
    reload(rig, 12, 12)

    assert "TOO_MANY_RECORDS" in rig.history().reason

    assert versions(rig, "heart_rate_raw") == before


def test_a_worker_from_before_a_reload_cannot_commit(rig):
    person = walker(rig, history_floor=march(12))

    def change_and_reload():
        person.recut("steps_raw", first(person, "steps_raw", 12))
        reload(rig, 12, 12)

    rig.sim.inject(Meanwhile(change_and_reload), times=1)
    with rig.mirror() as mirror, mirror.cycle("me") as cycle:
        cycle.run_lane(LaneName.HISTORY)
        assert cycle.finish().outcome is Outcome.WORK_LEFT

    assert (count(rig, "steps_raw"), rig.marks("steps_raw")) == (0, {})
    rig.history()
    rig.assert_history_is_whole()


def test_a_stream_that_is_off_keeps_its_marks(rig):
    person = walker(rig, "sleep_raw")
    rig.history()
    rig.login(person, scopes=[scope for scope in SCOPES if "sleep" not in scope])

    reload(rig, 1, 12)

    assert (len(rig.marks("sleep_raw")), len(rig.marks("steps_raw"))) == (12, 0)


def test_a_wrong_request_is_refused_and_supersedes_nothing(rig):
    walker(rig)
    rig.history()
    wrong = {
        "before it starts": (march(6), march(5), None),
        "GHSYNC_HISTORY_FLOOR": (date(2026, 2, 28), march(5), None),
        "today in UTC": (march(5), TODAY + timedelta(1), None),
        "not in GHSYNC_STREAMS": (march(5), march(5), ["steps_raw", "sleep_raw"]),
        "not a stream": (march(5), march(5), ["steps"]),
    }

    with rig.mirror() as mirror:
        for message, request in wrong.items():
            with pytest.raises(UsageError, match=message):
                mirror.request_reload("me", *request)

    assert outcomes(rig) == {"DATA": 12}
