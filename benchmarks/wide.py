"""Every kind of stream, every lane and each command's start-up, on a small and a large seed."""

import time
from statistics import median

from benchmarks.harness import HEART, ago, mirror, print_table, simulator
from ghsync_core.progress import LaneName

SEEDS = {"14 days": (61, 14), "365 days": (62, 365)}
KINDS = {
    "Samples": "oxygen_saturation_raw",
    "Intervals": "steps_raw",
    "Reconciled intervals": "steps_reconciled",
    "Intervals with a list": "active_minutes_raw",
    "Sleep": "sleep_raw",
    "Workouts": "exercise_raw",
    "Civil sessions": "nutrition_log_raw",
    "ECG": "electrocardiogram_raw",
    "Daily summaries": "daily_resting_heart_rate_raw",
    "Rollups": "steps_daily",
}
COMMANDS = (
    ["--version"],
    ["status"],
    ["sql", "SELECT 1"],
    ["retry"],
    ["sync", "--lane", "history"],
)


def lane(bench, name, streams=None):
    began = time.perf_counter()
    counts = bench.sync(lanes=[name], streams=streams).lanes[name]
    seconds = time.perf_counter() - began
    return f"{counts.fetched_records:,} records, {counts.requests} requests, {seconds:.2f} s"


def measure(seed, days):
    found = {}
    streams = list(KINDS.values())
    with simulator({"seed": seed, "since": ago(days)}) as served:
        served[0].warm(*streams)
        with mirror(served, *streams, history_floor=ago(days)) as bench:
            for kind, stream in KINDS.items():
                found[f"{kind} (`{stream}`)"] = lane(bench, LaneName.HISTORY, [stream])
            bench.check()
            found["Routes"] = lane(bench, LaneName.ROUTES)
            workouts = bench.value(
                "SELECT count(*) FROM exercise_raw WHERE exercise_metadata_has_gps"
            )
            assert bench.value("SELECT count(*) FROM routes WHERE point_count > 0") == workouts
            with bench.mirror() as opened:
                opened.request_reload("me", bench.history_days[0], bench.history_days[-1])
            found["Reload of those ten streams"] = lane(bench, LaneName.RELOAD)
            bench.check()
            for command in COMMANDS:
                seconds = median(bench.timed_cli(*command).seconds for _ in range(3))
                found[f"`ghsync {' '.join(command)}`, nothing to do"] = f"{seconds:.2f} s"
            del bench.options["streams"]
            found["Full pass, all streams"] = lane(bench, LaneName.FULL)
            found["Fast pass, all streams"] = lane(bench, LaneName.FAST)
            bench.assert_rows_are_true(bench.recent_days[:2], streams=[HEART, *streams])
    return found


def main():
    columns = [measure(*each) for each in SEEDS.values()]
    print_table(
        ("Measure", *SEEDS), ([name, *(each[name] for each in columns)] for name in columns[0])
    )
