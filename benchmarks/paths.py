"""Automatic history against the replace path, on the same data and settings."""

import time
from datetime import timedelta

from benchmarks.harness import CUTOFF, HEART, ago, mirror, print_table, simulator
from ghsync_core.progress import LaneName

DAYS = 30
STREAMS = (HEART, "steps_reconciled", "sleep_raw", "steps_daily")


def contents(bench):
    digest = "sum(hashtextextended((to_jsonb(t) - 'source_id')::text, 0))"
    return [(bench.value(f"SELECT {digest} FROM {each} t"), bench.marks(each)) for each in STREAMS]


def database_work(bench):
    bench.reconnect()
    (written,) = bench.sql(
        """SELECT sum(n_tup_ins + n_tup_upd + n_tup_del)::bigint FROM pg_stat_user_tables
            WHERE relname = ANY(%s)""",
        list(STREAMS),
    )[0]
    return written, bench.value(
        "SELECT blks_hit + blks_read FROM pg_stat_database WHERE datname = current_database()"
    )


def run(bench, name, lane):
    if lane is LaneName.RELOAD:
        with bench.mirror() as opened:
            opened.request_reload("me", ago(DAYS), CUTOFF - timedelta(1))
    before, began = database_work(bench), time.perf_counter()
    counts = bench.history().lanes[lane]
    elapsed = time.perf_counter() - began
    written, blocks = (b - a for a, b in zip(before, database_work(bench), strict=True))
    bench.check()
    times = (elapsed, counts.active_seconds, counts.transaction_seconds)
    per_day = f"{counts.active_seconds / DAYS * 1000:.0f} ms"
    return (
        name,
        *(f"{each:.1f} s" for each in times),
        per_day,
        counts.pages,
        counts.commits,
        written,
        blocks,
    )


def rows():
    with simulator({"seed": 51, "since": ago(DAYS + 1)}) as served:
        served[0].warm(*STREAMS)
        with mirror(served, *STREAMS, history_floor=ago(DAYS)) as bench:
            yield run(bench, "History, empty mirror", LaneName.HISTORY)
            imported = contents(bench)
            bench.sql("DELETE FROM history_audit")
            yield run(bench, "History, replayed", LaneName.HISTORY)
        with mirror(served, *STREAMS, history_floor=ago(DAYS)) as bench:
            yield run(bench, "Reload, empty mirror", LaneName.RELOAD)
            assert contents(bench) == imported
            yield run(bench, "Reload, unchanged", LaneName.RELOAD)


def main():
    header = ("Path", "Elapsed", "Active", "In transactions", "A day", "Pages", "Commits")
    print_table((*header, "Rows written", "Buffers touched"), rows())
