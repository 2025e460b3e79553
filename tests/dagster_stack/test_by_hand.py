"""Reload, retry and reset, as a person launches them from the UI."""

from datetime import date, timedelta

import pytest

from ghsync_assets import streams
from ghsync_core.mirror import Mirror
from ghsync_sim import faults
from tests.dagster_stack.room import failure
from tests.rig import CUTOFF

DAY = date(2026, 3, 5)
SUPERSEDED = "SELECT count(*) FROM history_audit WHERE outcome NOT IN ('DATA', 'EMPTY')"


@pytest.fixture
def rig_imported(room):
    room.rig.join()
    room.rig.history()
    return room.rig


def test_a_reload_reports_each_day_with_its_own_figures(room, rig_imported):
    last_marked = CUTOFF - timedelta(1)
    rig_imported.people["me"].clear("steps_daily", last_marked)

    result = room.reload(["steps_daily"], last_marked - timedelta(1), CUTOFF)

    assert result.success
    assert dict(room.partitions("steps_daily")) == {
        "2026-03-11": {"outcome": "DATA", "fetched_records": 1, "stored_changes": 0},
        "2026-03-12": {"outcome": "EMPTY", "fetched_records": 0, "stored_changes": 1},
        "2026-03-13": {},
    }
    assert not room.partitions("weight_raw")


def test_a_reload_fails_unless_every_day_was_replaced(room, rig_imported):
    rig_imported.sim.inject(faults.Error(400), stream="steps_daily", day=DAY)

    result = room.reload(["steps_daily"], DAY, DAY + timedelta(1))

    assert "2026-03-05" in failure(result)
    assert not room.partitions("steps_daily")


def test_a_large_reload_needs_confirming(room, rig_imported, monkeypatch):
    monkeypatch.setattr(streams, "MOST_UNCONFIRMED", 4)
    both = ["steps_daily", "weight_raw"]

    assert "confirm: true" in failure(room.reload(both, DAY, DAY + timedelta(2)))
    assert rig_imported.value(SUPERSEDED) == 0
    assert room.reload(both, DAY, DAY + timedelta(2), confirm=True).success
    assert room.reload(both, DAY, DAY + timedelta(1)).success


def test_a_reload_with_a_stream_that_is_off_changes_nothing(room, rig_imported):
    rig_imported.login(rig_imported.people["me"], scopes=["activity_and_fitness"])

    result = room.reload(["steps_daily", "weight_raw"], DAY, DAY)

    assert "weight_raw is off" in failure(result)
    assert rig_imported.value(SUPERSEDED) == 0


def test_retry_lets_the_sensor_take_up_parked_days(room):
    rig = room.rig
    rig.join()
    rig.sim.inject(faults.Error(403, "PERMISSION_DENIED"), stream="weight_raw", day=DAY)
    rig.cycle()
    rig.sim.heal()
    assert not room.run_requested_cycles()

    assert room.run("retry").success

    assert room.run_requested_cycles()
    rig.assert_history_is_whole()


def test_reset_erases_only_after_the_phrase_is_typed(room, rig_imported):
    def reset(confirm):
        config = {"account": "me", "confirm": confirm}
        return room.run("reset", {"ops": {"erase_account": {"config": config}}})

    assert "confirm: erase me" in failure(reset("yes"))
    assert "Nothing was erased" in failure(room.run("reset"))
    rig_imported.assert_history_is_whole()
    assert reset("erase me").success
    assert rig_imported.value("SELECT count(*) FROM steps_daily") == 0


def test_an_unexpected_error_is_shown_without_its_text(room, rig_imported, monkeypatch):
    value = str(61 * 1234)
    monkeypatch.setattr(Mirror, "retry", lambda *_: int(f"{value} grams"))

    result = room.run("retry")

    assert failure(result).startswith("ValueError")
    assert value not in str(room.instance.all_logs(result.run_id))
