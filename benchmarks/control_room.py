"""A real `ghsync up` with all streams complete since 2010, and its pages in Chromium."""

import shutil
import sys
import time
from contextlib import suppress
from datetime import date

import psutil
from playwright.sync_api import sync_playwright

from benchmarks import harness
from ghsync_core.catalogue import STREAMS
from tests.dagster_stack.stack import Stack, eventually

FLOOR = date(2010, 1, 1)
DAYS = (harness.CUTOFF - FLOOR).days
MARKS = DAYS * len(STREAMS)
MEGABYTE = 1e6
IDLE_SECONDS = 30
LOAD = (
    "from ghsync_assets.definitions import defs; defs.get_repository_def().load_all_definitions()"
)
PAGES = {  # the address, and text that shows only once the partitions' states have arrived
    "Asset list": ("/assets?view=flat", f"{DAYS:,}"),
    "Partition page": ("/assets/me/heart_rate_raw?view=partitions", f"Materialized ({DAYS})"),
}
RUNLESS = "FROM ghsync_dagster.event_logs WHERE run_id = ''"


def main():
    person = {"seed": 1, "since": harness.CUTOFF, "heart_rate_per_day": 300, "scale": 0.02}
    with harness.simulator(person) as served, harness.mirror(served, history_floor=FLOOR) as bench:
        insert_marks(bench)
        load = harness.timed([sys.executable, "-c", LOAD], bench.environment())
        stack = Stack(bench)
        try:
            stack.start("up")
            rows = [
                ("Projection", f"{project(bench):,.0f} marks a second, for {MARKS:,}"),
                ("Definitions load, in a new process", f"{load.seconds:.1f} s"),
                *idle_cost(stack),
                *page_times(stack),
                *storage(bench),
            ]
        finally:
            stack.stop()
    harness.print_table(("Measure", "Result"), rows)


def insert_marks(bench):
    """Newest first and with the streams interleaved, as an import writes them."""
    bench.sql(
        """INSERT INTO history_audit (connection_id, data_type, representation, day, outcome,
                                      fetched_records, stored_changes)
           SELECT connection_id, data_type, representation, %s::date - n, 'DATA', 1000, 1000
             FROM stream_state, generate_series(1, %s) n ORDER BY n, stream""",
        *(harness.CUTOFF, DAYS),
    )


def project(bench):
    """From the sensor's first tick to the last partition, with the pauses between ticks."""
    ticks = "FROM ghsync_dagster.job_ticks WHERE tick_body LIKE '%show_imported_days%'"
    while not bench.value(f"SELECT count(*) {ticks} AND tick_body LIKE '%in step with%'"):
        failed = bench.sql(
            "SELECT tick_body FROM ghsync_dagster.job_ticks WHERE status = 'FAILURE'"
        )
        assert not failed, failed[0]
        time.sleep(2)
    partitions = f"SELECT count(*), count(DISTINCT (asset_key, partition)) {RUNLESS}"
    assert bench.sql(partitions) == [(MARKS, MARKS)]
    ended = bench.value(f"SELECT max(timestamp) {RUNLESS}")
    return MARKS / (ended - bench.value(f"SELECT min(timestamp) {ticks}")).total_seconds()


def idle_cost(stack):
    """PSS divides shared pages among the processes that use them."""
    running = "SELECT count(*) FROM ghsync_dagster.runs WHERE end_time IS NULL"
    eventually(lambda: not stack.rig.value(running))
    cached = "SELECT count(cached_status_data) FROM ghsync_dagster.asset_keys"
    eventually(lambda: stack.rig.value(cached) >= len(STREAMS))  # the projection's last step
    ghsync = [psutil.Process(stack.process.pid), *stack.children("tether")]
    before = sum(sum(each.cpu_times()[:2]) for each in ghsync)
    time.sleep(IDLE_SECONDS)
    busy = (sum(sum(each.cpu_times()[:2]) for each in ghsync) - before) / IDLE_SECONDS
    server = psutil.Process(stack.rig.db.info.backend_pid).parent()
    ours, postgres = pss([ghsync[0], *stack.children()]), pss([server, *server.children()])
    return [
        ("Idle memory (PSS)", f"{ours + postgres:.0f} MB, of which PostgreSQL {postgres:.0f} MB"),
        ("Idle processor time, without PostgreSQL", f"{busy:.0%} of one core"),
    ]


def pss(processes):
    total = 0
    for each in processes:
        with suppress(psutil.NoSuchProcess):
            total += each.memory_full_info().pss
    return total / MEGABYTE


def page_times(stack):
    only_loopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--no-proxy-server", only_loopback]
        )
        for name, (address, text) in PAGES.items():
            page, seconds = browser.new_page(), []
            for _ in range(2):
                began = time.perf_counter()
                page.goto(stack.ui.url + address, wait_until="commit")
                page.get_by_text(text).first.wait_for(timeout=120_000)
                seconds.append(time.perf_counter() - began)
            page.close()
            yield name, "{:.1f} s in a new browser, then {:.1f} s".format(*seconds)


def storage(bench):
    """Runs and ticks are extrapolated from those seen here, with the event table's overhead."""

    def row_bytes(table, rows):
        return bench.value(
            f"SELECT sum(pg_column_size(t)) FROM ghsync_dagster.{table} t WHERE {rows}"
        )

    def one_run(job, *tables):
        ids = f"SELECT run_id FROM ghsync_dagster.runs WHERE pipeline_name = '{job}'"
        tables += ("event_logs", "runs", "run_tags")
        rows = sum(row_bytes(table, f"run_id IN ({ids})") for table in tables)
        return overhead * rows / bench.value(f"SELECT count(*) FROM ({ids}) runs")

    partitions = bench.value("SELECT pg_total_relation_size('ghsync_dagster.event_logs')")
    overhead = partitions / row_bytes("event_logs", "true")
    runs_a_day = 48 * one_run("cycle") + 24 * one_run("checks", "asset_check_executions")
    lately = f"timestamp > (now() AT TIME ZONE 'UTC') - interval '{IDLE_SECONDS} s'"
    ticks = overhead * row_bytes("job_ticks", lately) * 86_400 / IDLE_SECONDS
    return [
        ("Storage for all partitions", f"{partitions / MEGABYTE:.0f} MB"),
        ("Lasting growth a month", f"{partitions / DAYS * 30.4 / MEGABYTE:.1f} MB"),
        (
            "Runs (14 days) and ticks (1 day), then level",
            f"{14 * runs_a_day / MEGABYTE:.0f} MB and {ticks / MEGABYTE:.0f} MB",
        ),
    ]


if __name__ == "__main__":
    main()
