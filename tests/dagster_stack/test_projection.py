from datetime import UTC, date, datetime, timedelta

import pytest

from ghsync_assets import projection
from ghsync_assets.names import stream_key
from ghsync_core import roster


@pytest.fixture
def room(stored_room):
    return stored_room


def assert_in_step(room, account="me"):
    """Each mark in range has one materialization, with the audit's own figures."""
    room.tick("show_imported_days")
    for stream in room.rig.settings.streams:
        marks = room.rig.sql(
            """SELECT day::text, json_build_object('outcome', outcome,
                          'fetched_records', fetched_records, 'stored_changes', stored_changes)
                 FROM history_audit JOIN connections c ON c.id = connection_id
                WHERE name = %s AND replace(data_type, '-', '_') || '_' || representation = %s
                  AND outcome IN ('DATA', 'EMPTY') AND day >= %s ORDER BY day""",
            *(account, stream, room.rig.settings.history_floor),
        )
        assert marks
        assert sorted(room.partitions(stream, account), key=lambda each: each[0]) == marks


def test_each_mark_is_shown_once_and_google_is_asked_nothing(room, monkeypatch):
    monkeypatch.setattr(projection, "MARKS_AT_ONCE", 5)
    monkeypatch.setattr(projection, "MANY_MARKS", 5)
    room.rig.join(since=date(2026, 3, 5))
    room.rig.history()
    room.rig.sim.requests.clear()

    assert_in_step(room)
    assert_in_step(room)
    assert room.rig.value("SELECT count(cached_status_data) FROM ghsync_dagster.asset_keys") == 2
    room.instance.wipe_assets([stream_key("me", "weight_raw")])
    assert_in_step(room)

    assert {metadata["outcome"] for _, metadata in room.partitions("steps_daily")} == {
        "DATA",
        "EMPTY",
    }
    assert not room.rig.sim.requests


def test_marks_that_the_definitions_lacked_are_shown_once_they_have_them(room):
    rig = room.rig
    for account in ("me", "Ada-2"):
        rig.join(account=account)
        rig.history(account)
    rig.configure("steps_daily", history_floor=date(2026, 3, 8))
    assert_in_step(room)
    assert not room.partitions("weight_raw")
    assert not room.partitions("steps_daily", "Ada-2")

    rig.configure(history_floor=date(2026, 3, 1))
    assert_in_step(room)
    rig.configure("steps_daily", "weight_raw")
    assert_in_step(room)
    room.tick("follow_accounts")
    room.accounts = roster.read(rig.home)
    assert_in_step(room, "Ada-2")


def test_a_reset_wipes_that_accounts_partitions_alone(room):
    rig, room.accounts = room.rig, ["me", "me2"]
    for account in room.accounts:
        rig.join(account=account)
        rig.history(account)
    assert_in_step(room)

    with rig.mirror() as mirror:
        mirror.reset("me")
    assert_in_step(room, "me2")
    assert not room.partitions("steps_daily")

    rig.join(seed=9, since=date(2026, 3, 6))
    rig.history()
    assert_in_step(room)


def test_pruning_removes_old_cycles_and_checks_but_no_partition(room):
    rig = room.rig
    rig.clock.set(datetime.now(UTC))
    rig.configure(history_floor=rig.clock.now().date() - timedelta(10))
    rig.join()
    room.run_requested_cycles()
    room.checks()
    room.tick("show_imported_days")
    today = rig.clock.now().date()
    reload = room.reload(["steps_daily"], today, today)
    shown = room.partitions("steps_daily")

    rig.clock.advance(days=13)
    room.tick("prune_old_runs")
    assert len(room.instance.get_run_ids()) == 3
    assert rig.value("SELECT count(*) FROM ghsync_dagster.asset_check_executions") == 6
    rig.clock.advance(days=2)
    room.tick("prune_old_runs")

    assert room.instance.get_run_ids() == [reload.run_id]
    assert rig.value("SELECT count(*) FROM ghsync_dagster.asset_check_executions") == 0
    assert len(shown) == 4
    assert room.partitions("steps_daily") == shown
