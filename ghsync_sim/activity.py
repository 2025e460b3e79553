"""The minute-level types, cut from a day's minutes into slices of one minute or more."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple

from ghsync_sim.datatypes import DataType
from ghsync_sim.life import Life
from ghsync_sim.minutes import ASLEEP, AWAKE, MINUTES_A_DAY, Minutes, active_kcal, zone_of
from ghsync_sim.points import BAND, PHONE
from ghsync_sim.records import Record
from ghsync_sim.times import MINUTE, Json, span

_WALKING = 90  # steps a minute
_FLOOR_MM = 3048
_ZONE_SCORES = {"MODERATE": ("FAT_BURN", 1), "VIGOROUS": ("CARDIO", 2), "PEAK": ("PEAK", 2)}
_LEVEL_NAMES = {
    "LIGHT": "LIGHTLY_ACTIVE",
    "MODERATE": "MODERATELY_ACTIVE",
    "VIGOROUS": "VERY_ACTIVE",
}

# The steps and the pulse of each worn minute in a slice.
Slice = list[tuple[int, int]]


def _level(steps: float, bpm: float) -> str | None:
    if bpm >= 130:
        return "VIGOROUS"
    if steps >= 105 or bpm >= 105:
        return "MODERATE"
    return "LIGHT" if steps >= 4 else None


def _means(part: Slice) -> tuple[float, float]:
    return sum(steps for steps, _ in part) / len(part), sum(bpm for _, bpm in part) / len(part)


def _floors(part: Slice) -> int:
    return sum(1 for steps, _ in part if 0 < steps < 130 and steps % 19 == 0)


def _basal_kcal(life: Life, part: Slice) -> float:
    return len(part) * life.weight_grams / 64_000


def _active_kcal(part: Slice) -> float:
    return sum(active_kcal(*minute) for minute in part)


def _whole(field: str, amount: float) -> Json | None:
    return {field: str(round(amount))} if amount else None


def _kcal(amount: float) -> Json | None:
    return {"kcal": round(amount, 4)} if amount else None


def _distance(life: Life, part: Slice) -> Json | None:
    strides = sum(steps * (1.42 if steps > 140 else 1) for steps, _ in part)
    return _whole("millimeters", strides * life.stride_mm)


def _active_minutes(_: Life, part: Slice) -> Json | None:
    levels = Counter(filter(None, (_level(*minute) for minute in part)))
    rows = [
        {"activityLevel": level, "activeMinutes": str(count)} for level, count in levels.items()
    ]
    return {"activeMinutesByActivityLevel": rows} if rows else None


def _zone_minutes(_: Life, part: Slice) -> Json | None:
    scores = [_ZONE_SCORES[zone_of(bpm)] for _, bpm in part if zone_of(bpm) != "LIGHT"]
    if not scores:
        return None
    usual_zone = Counter(zone for zone, _ in scores).most_common(1)[0][0]
    return {"heartRateZone": usual_zone, "activeZoneMinutes": str(sum(n for _, n in scores))}


def _total_kcal(life: Life, part: Slice) -> Json:
    return {"kcal": round(_basal_kcal(life, part), 4) + round(_active_kcal(part), 4)}


_MEASURES: dict[str, Callable[[Life, Slice], Json | None]] = {
    "steps": lambda _, part: _whole("count", sum(steps for steps, _ in part)),
    "distance": _distance,
    "floors": lambda _, part: _whole("count", _floors(part)),
    "altitude": lambda _, part: _whole("gainMillimeters", _floors(part) * _FLOOR_MM),
    "active-energy-burned": lambda _, part: _kcal(_active_kcal(part)),
    "basal-energy-burned": lambda life, part: _kcal(_basal_kcal(life, part)),
    "active-minutes": _active_minutes,
    "active-zone-minutes": _zone_minutes,
    "activity-level": lambda _, part: {
        "activityLevelType": _LEVEL_NAMES.get(_level(*_means(part)) or "", "SEDENTARY")
    },
    "time-in-heart-rate-zone": lambda _, part: {"heartRateZoneType": zone_of(_means(part)[1])},
    # These two are never served as points. They only feed their rollups.
    "total-calories": _total_kcal,
    "calories-in-heart-rate-zone": lambda life, part: {
        "heartRateZone": zone_of(_means(part)[1]),
        **_total_kcal(life, part),
    },
}
_NARROWEST = {"basal-energy-burned": 15, "total-calories": 15, "calories-in-heart-rate-zone": 5}

MINUTE_TYPES = {*_MEASURES, "sedentary-period"}


class _Reading(NamedTuple):
    first: int
    stop: int
    source: Json
    value: Json


def _sedentary_periods(day: Minutes) -> Iterator[_Reading]:
    def sitting(minute: int) -> bool:
        return day.states[minute] == AWAKE and day.steps[minute] < 30

    for sat, group in groupby(range(MINUTES_A_DAY), sitting):
        run = list(group)
        if sat and len(run) >= 30:
            yield _Reading(run[0], run[-1] + 1, BAND, {})


def _slices(life: Life, datatype: DataType, day: Minutes, width: int) -> Iterator[_Reading]:
    measure = _MEASURES[datatype.id]
    for edge in range(0, MINUTES_A_DAY, width):
        worn = [i for i in range(edge, min(edge + width, MINUTES_A_DAY)) if day.states[i]]
        part = [(day.steps[i], day.bpm[i]) for i in worn]
        if part and (value := measure(life, part)):
            first, stop = worn[0], worn[-1] + 1
            yield _Reading(first, stop, BAND, value)
            if datatype.id in ("steps", "distance") and day.states[first] != ASLEEP:
                # The phone comes along on walks, and counts a little less than the band.
                carried = [(steps - 5, bpm) for steps, bpm in part if _WALKING <= steps < 140]
                if value := measure(life, carried):
                    yield _Reading(first, stop, PHONE, value)


def minute_records(life: Life, datatype: DataType, day: Minutes, width: int) -> list[Record]:
    readings = (
        _sedentary_periods(day)
        if datatype.id == "sedentary-period"
        else _slices(life, datatype, day, max(width, _NARROWEST.get(datatype.id, 1)))
    )
    records = []
    for first, stop, source, value in readings:
        start, end = day.start + first * MINUTE, day.start + stop * MINUTE
        bounds = span(start, end, day.offsets[first], day.offsets[stop], civil=True)
        point = {"dataSource": source, datatype.key: {"interval": bounds, **value}}
        records.append(Record(start, day.offsets[first], start, end, end, point))
    return records
