"""The share of the pace that is used with slow pages, and the fast pass beside history."""

from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta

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
        bench.check_rows(HEART, marked)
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
        check_last_day(bench, began)
    return history_days, counts.requests, f"{(ended - began).total_seconds():.1f} s"


def check_last_day(bench, began):
    since, today = began - timedelta(hours=23), began.date()
    times = [
        datetime.fromisoformat(point["heartRate"]["sampleTime"]["physicalTime"])
        for day in (today - timedelta(1), today)
        for point in bench.people["me"].truth(HEART, day)
    ]
    query = f"SELECT sample_time FROM {HEART} WHERE sample_time BETWEEN %s AND %s ORDER BY 1"
    true = sorted((time,) for time in times if since <= time <= began)
    assert true
    assert bench.sql(query, since, began) == true


def main():
    with ThreadPoolExecutor() as pool:
        header = ("A page takes", f"Requests in {SECONDS} s", "Share of the pace", "429s")
        print_table(header, pool.map(share, (0.3, 1, 3)))
        print()
        print_table(
            ("Days of history pending", "Requests", "Fast pass"), pool.map(fast_pass, (0, 6000))
        )
