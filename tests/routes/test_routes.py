import re
import shutil

import pytest

from ghsync_core.progress import HISTORY_LANES, RECENT_LANES, LaneName, Outcome
from ghsync_sim import SCOPES, faults
from tests.recent.helpers import Meanwhile, at, blank, calls, count, march, run

ROUTES = [LaneName.ROUTES]
OTHER = b"<TrainingCenterDatabase><Trackpoint/></TrainingCenterDatabase>"


def runner(rig, *days, **options):
    person = blank(rig, "exercise_raw", **options)
    return person, person.put("exercise_raw", *(run(at(day), f"r{day}", gps=True) for day in days))


def files(rig):
    return {path.name: path.read_bytes() for path in (rig.home / "routes").glob("me/*")}


def test_each_gps_workout_gets_a_row_a_private_file_and_a_track(rig):
    person, workouts = runner(rig, 5, 20)
    person.put("exercise_raw", run(at(6), "indoors"))

    assert rig.sync().outcome is Outcome.DONE

    documents = [person.tcx(workout) for workout in workouts]
    assert [document for _, document in sorted(files(rig).items())] == documents
    assert rig.sql(
        """SELECT tcx, (SELECT count(*) FROM route_points p WHERE p.exercise_key = r.exercise_key)
             FROM routes r JOIN exercise_raw e ON e.identity_key = r.exercise_key
            ORDER BY e.start_time"""
    ) == [(document, document.count(b"<Trackpoint>")) for document in documents]
    assert [path.stat().st_mode & 0o077 for path in rig.home.glob("routes/**/*")] == [0, 0, 0]
    rig.sync()
    assert len(calls(rig, "tcx")) == 2


def test_no_text_of_googles_reaches_a_file_name(rig):
    person = blank(rig, "exercise_raw")
    person.put("exercise_raw", run(at(5, 7, 30), "..", gps=True, displayName="../../x"))

    rig.sync()

    (name,) = files(rig)
    assert re.fullmatch(r"2026-03-05_0730_[0-9a-f]{16}\.tcx", name)


def test_a_route_survives_the_deletion_of_its_exercise(rig):
    person, (workout,) = runner(rig, 20)
    rig.sync()
    before = files(rig), count(rig, "route_points")
    person.delete("exercise_raw", workout)

    assert rig.sync().outcome is Outcome.DONE

    assert (count(rig, "exercise_raw"), count(rig, "routes")) == (0, 1)
    assert (files(rig), count(rig, "route_points")) == before


def test_a_workout_that_is_deleted_before_its_export_is_no_error(rig):
    person, (workout,) = runner(rig, 5)
    rig.sync(lanes=[*RECENT_LANES, *HISTORY_LANES])
    assert calls(rig, "tcx") == []
    person.delete("exercise_raw", workout)

    assert rig.sync().outcome is Outcome.DONE

    assert files(rig) == {}


def test_a_changed_workout_is_exported_again_into_the_same_file(rig):
    person, (workout,) = runner(rig, 20)
    rig.sync()
    (name,) = files(rig)
    person.replace_tcx(workout, OTHER)
    person.move("exercise_raw", workout, march(19))

    rig.sync()

    assert (files(rig), count(rig, "route_points")) == ({name: OTHER}, 1)


def test_an_export_with_no_track_is_no_error_and_replaces_no_route(rig):
    person, (tracked, trackless) = runner(rig, 19, 20)
    person.replace_tcx(trackless, b"<TrainingCenterDatabase/>")
    assert rig.sync().outcome is Outcome.DONE
    before = files(rig)
    person.replace_tcx(tracked, b"<TrainingCenterDatabase/>")
    person.move("exercise_raw", tracked, march(20))

    assert rig.sync().outcome is Outcome.DONE

    assert (len(calls(rig, "tcx")), len(before), files(rig)) == (3, 1, before)


def test_granting_location_later_exports_the_backlog_and_reopens_no_day(rig):
    person, _ = runner(rig, 3, 5, scopes=[scope for scope in SCOPES if "location" not in scope])
    assert rig.sync().outcome is Outcome.DONE
    assert (calls(rig, "tcx"), files(rig)) == ([], {})
    audit = rig.sql("SELECT * FROM history_audit ORDER BY id")
    rig.sim.requests.clear()

    rig.login(person)
    rig.sync()

    assert len(files(rig)) == 2
    assert min(request.first_day for request in rig.asked()) > march(12)
    assert rig.sql("SELECT * FROM history_audit ORDER BY id") == audit


@pytest.mark.parametrize(
    ("fault", "code", "state"),
    [
        (faults.Canned(200, OTHER[:-5]), "INVALID_TCX", "PARKED"),
        (faults.GzipBomb(32), "REPLY_TOO_LARGE", "PARKED"),
        (faults.Html(404), "HTTP_404", "PARKED"),
        (faults.Error(504), "HTTP_504", "WAITING"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_export_fails_only_its_own_route(rig, fault, code, state):
    runner(rig, 4, 5, 6)
    rig.sim.inject(fault, lambda each: "/r5:" in each.path)
    assert code in rig.sync().reason
    for _ in range(2):
        rig.clock.advance(hours=1)
        rig.sync(lanes=ROUTES)

    assert rig.sql("SELECT state FROM routes WHERE state <> 'DONE'") == [(state,)]
    assert len(files(rig)) == 2
    rig.assert_history_is_whole()
    rig.sim.heal()
    assert rig.retry() == 1
    assert rig.sync(lanes=ROUTES).outcome is Outcome.DONE
    assert len(files(rig)) == 3


def test_an_outage_of_exports_does_not_walk_through_the_backlog(rig):
    runner(rig, *range(1, 13), max_in_flight=1)
    rig.sim.inject(faults.Error(500), endpoint="tcx")

    assert rig.sync().outcome is Outcome.WORK_LEFT

    assert count(rig, "routes WHERE attempts > 0") == 5
    rig.assert_history_is_whole()


def test_missing_and_damaged_files_are_published_again_without_a_request(rig):
    runner(rig, 4, 5, 6)
    rig.sync()
    before = files(rig)
    missing, cut, _ = (rig.home / "routes/me").iterdir()
    missing.unlink()
    cut.write_bytes(b"")

    rig.sync(lanes=ROUTES)
    assert files(rig) == before
    first_home, rig.home = rig.home, rig.home.with_name("second")
    shutil.copytree(first_home, rig.home, ignore=shutil.ignore_patterns("routes"))
    rig.sync(lanes=ROUTES)

    assert (files(rig), len(calls(rig, "tcx"))) == (before, 3)


def test_a_folder_that_cannot_be_written_loses_no_route(rig, caplog):
    runner(rig, 5)
    (rig.home / "routes").write_text("in the way")
    rig.sync()
    assert "Cannot write to" in caplog.text
    (rig.home / "routes").unlink()

    rig.sync(lanes=ROUTES)

    assert (len(files(rig)), len(calls(rig, "tcx"))) == (1, 1)


def test_an_export_in_flight_at_a_reset_leaves_no_file(rig):
    runner(rig, 5)

    def reset():
        with rig.mirror() as mirror:
            mirror.reset("me")

    rig.sim.inject(Meanwhile(reset), endpoint="tcx", times=1)

    assert rig.sync().outcome is Outcome.SIGN_IN_NEEDED

    assert (files(rig), count(rig, "route_points")) == ({}, 0)
