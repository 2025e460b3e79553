"""Status, picking work and committing a page never scan the audit or the mirror."""

from datetime import date

from tests.rig import CUTOFF, wait_for

STREAMS = ("heart_rate_raw", "steps_reconciled", "sleep_raw")


def rows_read(rig):
    """A backend hands in its statistics when it ends."""
    others = "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()"
    wait_for(lambda: rig.value(others) == 1)
    return rig.value(
        """SELECT sum(seq_tup_read + idx_tup_fetch) FROM pg_stat_user_tables
            WHERE relname = 'history_audit' OR relname = ANY(%s)""",
        list(STREAMS),
    )


def test_importing_one_more_day_reads_next_to_nothing(rig):
    rig.configure(*STREAMS, history_floor=date(2020, 1, 1))
    rig.join(since=date(2026, 1, 1))
    rig.history()
    assert rig.value("SELECT count(*) FROM history_audit") > 6000
    before = rows_read(rig)

    rig.clock.advance(days=1)
    rig.history()
    status = rig.status()

    assert rows_read(rig) - before < 50
    assert [each.watermark for each in status.streams] == [date(2020, 1, 1)] * 3
    assert CUTOFF in rig.marks("sleep_raw")


def test_the_coverage_cache_follows_any_change_to_the_audit(rig):
    rig.configure("steps_daily")
    rig.join()
    rig.history()

    rig.sql("DELETE FROM history_audit WHERE day = '2026-03-03'")
    rig.sql("UPDATE history_audit SET outcome = 'FAILED' WHERE day = '2026-03-05'")
    (stream,) = rig.status().streams
    assert (stream.completed_days, stream.watermark) == (10, date(2026, 3, 6))

    rig.sql("TRUNCATE history_audit")
    (stream,) = rig.status().streams
    assert (stream.completed_days, stream.watermark) == (0, None)


def test_the_backfills_active_time_is_apart_from_its_elapsed_time(rig):
    rig.configure("steps_daily", history_floor=date(2025, 1, 1), requests_per_second=0.01)
    rig.join()
    rig.history(max_seconds=250)
    assert rig.status().account.history_ended_at is None

    rig.clock.advance(hours=2)
    rig.history()

    account = rig.status().account
    elapsed = (account.history_ended_at - account.history_started_at).total_seconds()
    assert 0 < account.history_active_seconds < elapsed - 7000
