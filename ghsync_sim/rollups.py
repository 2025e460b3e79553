"""How each type's reconciled points add up to a bucket."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from ghsync_sim.records import MALFORMED
from ghsync_sim.times import Json, duration, read_span

T = TypeVar("T")
Rollup = Callable[[list[Json]], Json]


def _each(values: Iterable[Json], read: Callable[[Json], T]) -> list[T]:
    """Points that a test broke on purpose count for nothing."""
    found = []
    for value in values:
        with suppress(*MALFORMED):
            found.append(read(value))
    return found


def _totals(values: Iterable[Json], label: str, amount: Callable[[Json], Any]) -> Json:
    totals: Json = {}
    for name, number in _each(values, lambda value: (str(value[label]), amount(value))):
        totals[name] = totals.get(name, 0) + number
    return dict(sorted(totals.items()))


def _length(value: Json) -> int:
    start, end = read_span(value["interval"])
    return end - start


def _real_sum(values: list[Json], *path: str) -> float:
    for step in path[:-1]:
        values = [value.get(step, {}) for value in values if isinstance(value, dict)]
    return round(sum(_each(values, lambda value: float(value[path[-1]]))), 6)


def _whole_sum(field: str) -> Rollup:
    return lambda values: {f"{field}Sum": str(sum(_each(values, lambda value: int(value[field]))))}


def spread(prefix: str, numbers: Sequence[float]) -> Json:
    if not numbers:
        return {}
    average = round(sum(numbers) / len(numbers), 6)
    return {f"{prefix}Avg": average, f"{prefix}Max": max(numbers), f"{prefix}Min": min(numbers)}


def _spread(field: str, prefix: str = "", *, extremes: bool = True) -> Rollup:
    def roll(values: list[Json]) -> Json:
        figures = spread(prefix or field, _each(values, lambda value: float(value[field])))
        return {key: figure for key, figure in figures.items() if extremes or key.endswith("Avg")}

    return roll


def _kcal(values: list[Json]) -> Json:
    return {"kcalSum": _real_sum(values, "kcal")}


def _nested(values: list[Json], field: str) -> list[Json]:
    return [row for rows in _each(values, lambda value: list(value[field])) for row in rows]


def _active_minutes(values: list[Json]) -> Json:
    rows = _nested(values, "activeMinutesByActivityLevel")
    totals = _totals(rows, "activityLevel", lambda row: int(row["activeMinutes"]))
    return {
        "activeMinutesRollupByActivityLevel": [
            {"activityLevel": level, "activeMinutesSum": str(total)}
            for level, total in totals.items()
        ]
    }


def _zone_minutes(values: list[Json]) -> Json:
    totals = _totals(values, "heartRateZone", lambda value: int(value["activeZoneMinutes"]))
    names = {"FAT_BURN": "FatBurn", "CARDIO": "Cardio", "PEAK": "Peak"}
    return {f"sumIn{name}HeartZone": str(totals.get(zone, 0)) for zone, name in names.items()}


def _time_in_zones(values: list[Json]) -> Json:
    totals = _totals(values, "heartRateZoneType", _length).items()
    return {
        "timeInHeartRateZones": [
            {"heartRateZone": zone, "duration": duration(n)} for zone, n in totals
        ]
    }


def _calories_in_zones(values: list[Json]) -> Json:
    totals = _totals(values, "heartRateZone", lambda value: float(value["kcal"])).items()
    return {
        "caloriesInHeartRateZones": [
            {"heartRateZone": zone, "kcal": round(n, 6)} for zone, n in totals
        ]
    }


def _nutrition(values: list[Json]) -> Json:
    grams = _totals(
        _nested(values, "nutrients"), "nutrient", lambda row: float(row["quantity"]["grams"])
    )
    return {
        "energy": {"kcalSum": _real_sum(values, "energy", "kcal")},
        "totalCarbohydrate": {"gramsSum": _real_sum(values, "totalCarbohydrate", "grams")},
        "totalFat": {"gramsSum": _real_sum(values, "totalFat", "grams")},
        "nutrients": [
            {"nutrient": name, "quantity": {"gramsSum": round(total, 6)}}
            for name, total in grams.items()
        ],
    }


ROLLUPS: dict[str, Rollup] = {
    "steps": _whole_sum("count"),
    "distance": _whole_sum("millimeters"),
    "floors": _whole_sum("count"),
    "altitude": _whole_sum("gainMillimeters"),
    "swim-lengths-data": _whole_sum("strokeCount"),
    "active-energy-burned": _kcal,
    "total-calories": _kcal,
    "active-minutes": _active_minutes,
    "active-zone-minutes": _zone_minutes,
    "time-in-heart-rate-zone": _time_in_zones,
    "calories-in-heart-rate-zone": _calories_in_zones,
    "sedentary-period": lambda values: {"durationSum": duration(sum(_each(values, _length)))},
    "run-vo2-max": _spread("runVo2Max", "rate"),
    "heart-rate": _spread("beatsPerMinute"),
    "core-body-temperature": _spread("temperatureCelsius"),
    "weight": _spread("weightGrams", extremes=False),
    "body-fat": _spread("percentage", "bodyFatPercentage", extremes=False),
    "blood-glucose": _spread("bloodGlucoseMilligramsPerDeciliter", extremes=False),
    "nutrition-log": _nutrition,
    "hydration-log": lambda values: {
        "amountConsumed": {"millilitersSum": _real_sum(values, "amountConsumed", "milliliters")}
    },
}


def roll_up(type_id: str, key: str, points: list[Json]) -> Json:
    return ROLLUPS[type_id](_each(points, lambda point: point[key]))
