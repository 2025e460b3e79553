"""What happens as the import, the mirror or the audit grows."""

import time
from datetime import date
from statistics import median

from benchmarks.harness import CUTOFF, HEART, ago, mirror, print_table, simulator
from ghsync_core.plan.frontier import Frontier
from ghsync_core.plan.picking import pick_days
from ghsync_core.progress import LaneName

PERSON = {"seed": 41, "since": ago(301), "types": ["heart-rate"]}
SMALL_CACHE = {"shared_buffers": "64MB"}
STORED_ROWS = 20_000_000


def import_days(bench):
    run = bench.timed_cli("sync", "--lane", "history")
    bench.check()
    return run, bench.value("SELECT sum(fetched_records) FROM history_audit") / run.seconds


def memory(served):
    for days in (30, 300):
        with mirror(served, HEART, history_floor=ago(days)) as bench:
            run, _ = import_days(bench)
        yield f"Peak memory of `ghsync sync`, {days} days", f"{run.peak_megabytes:.0f} MB"


def large_mirror(served):
    rates = []
    for stored in (0, STORED_ROWS):
        with mirror(served, HEART, server_options=SMALL_CACHE, history_floor=ago(60)) as bench:
            # On both sides of the days to import, so that those land in the middle of the index.
            bench.sql(
                f"""INSERT INTO {HEART} (connection_id, sample_time, identity_key, beats_per_minute)
                    SELECT id, CASE WHEN n %% 2 = 0 THEN %s ELSE %s END + n * interval '1.5s', n, 60
                      FROM connections, generate_series(1, %s) n""",
                ago(500),
                ago(-30),
                stored,
            )
            bench.sql(f"VACUUM ANALYZE {HEART}")
            bench.sql("CHECKPOINT")
            rates.append(import_days(bench)[1])
    yield "Import into an empty mirror, `shared_buffers` 64 MB", f"{rates[0]:,.0f} rows a second"
    yield "The same with 20 million rows stored", f"{rates[1]:,.0f}, or {rates[1] / rates[0]:.0%}"


def large_audit(served):
    with mirror(served, history_floor=date(2010, 1, 1)) as bench:
        bench.sql("SELECT setseed(0.5)")
        bench.sql(
            """INSERT INTO history_audit (connection_id, data_type, representation, day, outcome)
               SELECT connection_id, data_type, representation, day, 'EMPTY'
                 FROM stream_state, generate_series(date '2010-01-01', %s::date - 1, '1 day') day
                WHERE random() > 0.005""",
            CUTOFF,
        )
        bench.sql("VACUUM ANALYZE")
        marks = bench.value("SELECT count(*) FROM history_audit")
        before = reads(bench)
        with bench.mirror() as opened:
            seconds = median(status_and_next_work(opened, marks) for _ in range(9))
        command = median(bench.timed_cli("status").seconds for _ in range(5))
        yield (
            f"Status and the next work of all 70 streams, {marks:,} marks, 1 day in 200 a gap",
            (f"{seconds * 1000:.0f} ms"),
        )
        yield "Audit and mirror rows read for that", reads(bench) - before
        yield "`ghsync status`, whole process", f"{command:.2f} s"


def status_and_next_work(opened, marks):
    began = time.perf_counter()
    status = opened.status("me")
    for each in status.streams:
        free, sizing = each.todo[LaneName.HISTORY], each.state.sizing("history")
        assert pick_days(free, {}, sizing, Frontier(), status.calendar.now)
    seconds = time.perf_counter() - began
    assert sum(each.completed_days for each in status.streams) == marks
    return seconds


def reads(bench):
    bench.reconnect()
    return bench.value(
        """SELECT sum(seq_tup_read + coalesce(idx_tup_fetch, 0))::bigint FROM pg_stat_user_tables
            WHERE relname = 'history_audit' OR relname IN (SELECT stream FROM stream_state)"""
    )


def main():
    with simulator(PERSON) as served:
        served[0].warm(HEART)
        rows = (row for part in (memory, large_mirror, large_audit) for row in part(served))
        print_table(("Measure", "Result"), rows)
