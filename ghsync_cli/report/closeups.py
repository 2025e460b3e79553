"""The drawings of one night, one day's heart rate and one route."""

import math
from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta
from itertools import pairwise
from typing import Any

from ghsync_cli.report.drawing import Chart, Point, Scale, box, lines, runs
from ghsync_cli.report.readings import HEART_RATE_STEP_MINUTES

DAY_MINUTES = 24 * 60
MOST_ROUTE_POINTS = 400

_STAGES = {
    "AWAKE": "Awake",
    "RESTLESS": "Restless",
    "REM": "REM",
    "LIGHT": "Light",
    "ASLEEP": "Asleep",
    "DEEP": "Deep",
}


def night_chart(night: Any, stages: Sequence[Any]) -> Chart | None:
    """Laid out by elapsed time, so a clock change neither stretches nor folds it."""
    known = [each for each in stages if each.stage in _STAGES]
    if not known:
        return None
    lanes = [name for name in _STAGES if any(each.stage == name for each in known)]
    height, length = 100 / len(lanes), night.end_time - night.start_time
    middle = {name: (lanes.index(name) + 0.5) * height for name in lanes}
    paths: dict[str, str] = defaultdict(str, thread="")
    tips, ticks = [], []
    for each in known:
        left = 100 * (each.start_time - night.start_time) / length
        width = 100 * (each.end_time - each.start_time) / length
        paths[each.stage.lower()] += box(left, middle[each.stage] - 8, width, 16)
        tip = f"{_STAGES[each.stage]} from {each.local_start_time:%H:%M}, {each.minutes:.0f} min"
        tips.append((left, width, tip))
        hour = each.local_start_time.replace(minute=0, second=0, microsecond=0)
        while (into := hour - each.local_start_time) < each.end_time - each.start_time:
            if into >= timedelta():
                ticks.append((left + 100 * into / length, f"{hour:%H:%M}"))
            hour += timedelta(hours=1)
    paths["thread"] = lines(
        [(left, middle[before.stage]), (left, middle[after.stage])]
        for (before, after), (left, _, _) in zip(pairwise(known), tips[1:], strict=True)
    )
    ticks = [tick for tick in ticks if 4 < tick[0] < 96]
    y_ticks = [(y, _STAGES[name]) for name, y in middle.items()]
    return Chart(paths, ticks[:: 1 + len(ticks) // 6], y_ticks, tips)


def heart_rate_chart(rows: Sequence[Any]) -> Chart:
    """The mean as a line, in a band from the lowest reading to the highest."""
    scale = Scale(value for row in rows for value in (row.low, row.high))
    step = 100 * HEART_RATE_STEP_MINUTES / DAY_MINUTES

    def traced(column: str) -> list[list[Point]]:
        points = [
            (100 * row.minute / DAY_MINUTES + step / 2, scale(getattr(row, column))) for row in rows
        ]
        return runs(points, 3 * step)

    band = (top + bottom[::-1] for top, bottom in zip(traced("high"), traced("low"), strict=True))
    ticks = [(100 * hour / 24, f"{hour:02}:00") for hour in range(4, 24, 4)]
    return Chart({"band": lines(band), "line thin": lines(traced("mean"))}, ticks, scale.ticks())


def route_shape(track: Sequence[Point]) -> list[Point]:
    """Latitudes and longitudes, centred in a square of 100 with north up."""
    if not track:
        return []
    kept = [*track[:: 1 + len(track) // MOST_ROUTE_POINTS], track[-1]]
    north, east = kept[0]
    narrowing = math.cos(math.radians(north))
    # Measured from the start, so that a route across the date line stays in one piece.
    xs = [((longitude - east + 180) % 360 - 180) * narrowing for _, longitude in kept]
    ys = [north - latitude for latitude, _ in kept]
    size = max(max(xs) - min(xs), max(ys) - min(ys)) or 1
    mid_x, mid_y = (max(xs) + min(xs)) / 2, (max(ys) + min(ys)) / 2
    return [
        (50 + 100 * (x - mid_x) / size, 50 + 100 * (y - mid_y) / size)
        for x, y in zip(xs, ys, strict=True)
    ]
