"""The share of the pace that is used with slow pages, and the fast pass beside history."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from benchmarks.harness import HEART, ago, mirror, print_table, simulator
from ghsync_core.progress import LaneName

PACE, SECONDS = 2, 90
QUOTA = {"limit": 21, "seconds": 10, "sliding": True}


def share(latency):
    """Heart rate alone: a single stream is the hardest to keep several requests in flight for."""
    person = {"seed": 21, "since": ago(41), "types": ["heart-rate"]}
    with (
        simulator(person, {"latency": latency}, QUOTA) as served,
        mirror(served, HEART, history_floor=ago(40), requests_per_second=PACE) as bench,
    ):
        bench.history(max_seconds=SECONDS)
        log = bench.data_requests()
        marked = sorted(bench.marks(HEART))
        bench.assert_rows_are_true(marked[:2])
        true = {day: bench.people["me"].count(HEART, day) for day in marked}
        assert dict(bench.sql("SELECT day, fetched_records FROM history_audit")) == true
    refused = sum(each.status == 429 for each in log)
    return f"{latency} s", len(log), f"{len(log) / (PACE * SECONDS):.0%}", refused


def fast_pass(history_days):
    person = {"seed": 22, "since": ago(400)}
    with (
        simulator(person, {"latency": 0.3}) as served,
        mirror(served, history_floor=ago(history_days), requests_per_second=PACE) as bench,
    ):
        began = bench.clock.now()
        with bench.mirror() as opened, opened.cycle("me") as cycle:
            counts = cycle.run_lane(LaneName.FAST)
            # The last replies may arrive in another lane's turn.
            while not (ended := opened.status("me").account.fast_pass_ended_at):
                counts = cycle.run_lane(LaneName.FAST)
        since = began - timedelta(hours=23)
        stored = bench.value(f"SELECT count(*) FROM {HEART} WHERE sample_time >= %s", since)
        assert stored > 20_000
    return history_days, counts.requests, f"{(ended - began).total_seconds():.1f} s"


def main():
    with ThreadPoolExecutor() as pool:
        header = ("A page takes", f"Requests in {SECONDS} s", "Share of the pace", "429s")
        print_table(header, pool.map(share, (0.3, 1, 3)))
        print()
        print_table(
            ("Days of history pending", "Requests", "Fast pass"), pool.map(fast_pass, (0, 6000))
        )
