"""Requests for a first import of all streams from the 2010 floor, against the fewest possible."""

from datetime import date
from math import ceil

from benchmarks.harness import ago, mirror, print_table, simulator
from ghsync_core.catalogue import STREAMS
from ghsync_core.progress import LaneName

SINCE = ago(730)
ACCOUNTS = {
    "Two years, worn daily": {"seed": 11, "since": SINCE},
    "Worn on half of the days, at random": {"seed": 14, "since": SINCE, "worn_share": 0.5},
    "Sparse: worn one day in ten": {"seed": 12, "since": SINCE, "worn_share": 0.1},
    "Heart rate alone, jumping: 1,500, 30,000, 300, 12,000 a day": {
        "seed": 13,
        "since": SINCE,
        "types": ["heart-rate"],
        "heart_rate_per_day": 1500,
        "heart_rate_from": {ago(400): 30_000, ago(300): 300, ago(100): 12_000},
    },
}


def bounds(bench, stream):
    """The fewest requests possible, and those of an importer that asks day by day."""
    page = 25 if stream.type.id in {"sleep", "exercise"} else 5000
    counts = bench.true_counts[stream.name].values()
    ranges = 1 if stream.timing.open_ended else len(counts) / stream.max_days
    return max(sum(counts) / page, ranges), sum(max(1, ceil(count / page)) for count in counts)


def measure(name, person):
    with simulator(person) as served, mirror(served, history_floor=date(2010, 1, 1)) as bench:
        counts = bench.history().lanes[LaneName.HISTORY]
        bench.check()
        fewest, day_by_day = map(
            sum, zip(*(bounds(bench, each) for each in STREAMS.values()), strict=True)
        )
        made = len(bench.data_requests())
    return name, counts.fetched_records, made, round(fewest), f"{made / fewest:.2f}x", day_by_day


def main():
    header = ("Account", "Records", "Requests", "Fewest possible", "Ratio", "Day by day")
    print_table(header, (measure(*account) for account in ACCOUNTS.items()))
