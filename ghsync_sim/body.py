"""Daily summaries, occasional measurements and what the person logs by hand."""

import math
from collections.abc import Iterator

from ghsync_sim.diary import Diary, Maker
from ghsync_sim.minutes import ZONE_FLOORS
from ghsync_sim.points import MANUAL, SCALE
from ghsync_sim.times import HOUR, MINUTE, SECOND, Json, sample_time

_MEDICAL_DEVICE = {"deviceModel": "Example Band", "algorithmVersion": "1.4"}
_MEALS = (
    ("BREAKFAST", 0.5, 430, ("Porridge with berries", "Eggs on toast", "Yoghurt and granola")),
    ("LUNCH", 6, 720, ("Lentil soup", "Chicken salad", "Bánh mì")),
    ("DINNER", 12.3, 880, ("Salmon and rice", "Vegetable curry", "Pasta al pomodoro")),
)
# One heartbeat's P, Q, R, S and T waves: place in the beat, width, height.
_WAVES = (
    (0.2, 0.03, 900),
    (0.37, 0.01, -800),
    (0.4, 0.012, 9000),
    (0.43, 0.01, -1800),
    (0.68, 0.05, 2200),
)


def usual_vo2_max(diary: Diary) -> float:
    return 55 - diary.life.age / 4 + 2 * diary.plan.fitness


def _resting_heart_rate(diary: Diary) -> Iterator[Json]:
    method = "WITH_SLEEP" if diary.plan.night else "ONLY_WITH_AWAKE_DATA"
    yield diary.daily(
        beatsPerMinute=str(round(diary.plan.resting_bpm)),
        dailyRestingHeartRateMetadata={"calculationMethod": method},
    )


def _zones(diary: Diary) -> Iterator[Json]:
    tops = [*list(ZONE_FLOORS.values())[1:], 221]
    yield diary.daily(
        heartRateZones=[
            {
                "heartRateZoneType": zone,
                "minBeatsPerMinute": str(floor),
                "maxBeatsPerMinute": str(top - 1),
            }
            for (zone, floor), top in zip(ZONE_FLOORS.items(), tops, strict=True)
        ]
    )


def _daily_vo2_max(diary: Diary) -> Iterator[Json]:
    value = diary.noisy(usual_vo2_max(diary), 0.15)
    yield diary.daily(vo2Max=value, cardioFitnessLevel="VERY_GOOD" if value > 45 else "GOOD")


def _vo2_max(diary: Diary) -> Iterator[Json]:
    if diary.every(7):
        value = diary.noisy(usual_vo2_max(diary), 0.4)
        yield diary.sample(diary.plan.wake, vo2Max=value, measurementMethod="GOOGLE_DEMOGRAPHIC")


def _weight(diary: Diary) -> Iterator[Json]:
    if diary.every(2):
        grams = diary.noisy(diary.life.weight_grams - 1700 * diary.plan.fitness, 280, -1)
        yield diary.sample(diary.plan.wake + 9 * MINUTE + 482_913, source=SCALE, weightGrams=grams)


def _body_fat(diary: Diary) -> Iterator[Json]:
    if diary.every(2):
        percentage = diary.noisy(21 - 1.4 * diary.plan.fitness, 0.3)
        yield diary.sample(diary.plan.wake + 9 * MINUTE, source=SCALE, percentage=percentage)


def _height(diary: Diary) -> Iterator[Json]:
    if diary.plan.day == diary.life.since:
        height = str(diary.life.height_mm)
        yield diary.sample(diary.plan.wake + HOUR, source=MANUAL, heightMillimeters=height)


def _glucose(diary: Diary) -> Iterator[Json]:
    if diary.every(9):
        yield diary.sample(
            diary.plan.wake + 15 * MINUTE,
            source=MANUAL,
            bloodGlucoseMilligramsPerDeciliter=diary.noisy(90, 5, 0),
            measurementSource="SELF_MONITORING_BLOOD_GLUCOSE",
            measurementTiming="FASTING",
            specimen="CAPILLARY_BLOOD",
        )


def _core_temperature(diary: Diary) -> Iterator[Json]:
    if diary.every(45) or diary.plan.strain:
        celsius = diary.noisy(36.7 + 1.7 * diary.plan.strain, 0.1)
        at = diary.plan.wake + 20 * MINUTE
        yield diary.sample(at, source=MANUAL, temperatureCelsius=celsius, measurementLocation="EAR")


def _meals(diary: Diary) -> Iterator[Json]:
    if (diary.plan.day - diary.life.since).days % 60 >= 25:
        return
    for meal, hours_awake, usual_kcal, dishes in _MEALS:
        at, kcal = (
            diary.plan.wake + round(hours_awake * 60) * MINUTE,
            diary.noisy(usual_kcal, 90, 0),
        )
        yield diary.interval(
            at,
            at + MINUTE,
            source=MANUAL,
            mealType=meal,
            foodDisplayName=diary.rng.choice(dishes),
            energy={"kcal": kcal, "userProvidedUnit": "KILOCALORIE"},
            totalCarbohydrate={"grams": round(kcal * 0.12, 1)},
            totalFat={"grams": round(kcal * 0.035, 1)},
            nutrients=[{"nutrient": "PROTEIN", "quantity": {"grams": round(kcal * 0.05, 1)}}],
            serving={"amount": 1, "foodMeasurementUnitDisplayName": "serving"},
        )


def _drinks(diary: Diary) -> Iterator[Json]:
    """Google's app files every drink at local midnight, so a day's drinks all tie."""
    midnight = diary.plan.midnight
    for _ in range(diary.rng.randint(2, 6)):
        amount = {
            "milliliters": diary.rng.choice((250, 330, 500)),
            "userProvidedUnit": "MILLILITER",
        }
        yield diary.interval(midnight, midnight + MINUTE, source=MANUAL, amountConsumed=amount)


def _electrocardiogram(diary: Diary) -> Iterator[Json]:
    if not diary.every(40):
        return
    at, bpm, hertz = diary.plan.wake + 30 * MINUTE, round(diary.plan.resting_bpm + 8), 250
    period = hertz * 60 // bpm
    beat = [
        round(
            sum(
                top * math.exp(-(((i / period - place) / width) ** 2))
                for place, width, top in _WAVES
            )
        )
        for i in range(period)
    ]
    point = diary.interval(
        at,
        at,
        beatsPerMinuteAvg=str(bpm),
        resultClassification="NORMAL_SINUS_RHYTHM",
        waveformSamples=[beat[i % period] for i in range(max(hertz, 30 * hertz // diary.width))],
        samplingFrequencyHertz=hertz,
        millivoltsScalingFactor=10_000,
        leadNumber=1,
        medicalDeviceInfo=_MEDICAL_DEVICE,
    )
    point["electrocardiogram"]["interval"] = diary.life.span(at, at)
    yield point


def _rhythm_notification(diary: Diary) -> Iterator[Json]:
    if not diary.every(500):
        return
    start, end = diary.plan.wake - HOUR, diary.plan.wake - 30 * MINUTE
    beats = [
        {**sample_time(at, diary.life.offset_at(at)), "beatsPerMinute": diary.rng.randint(55, 120)}
        for at in range(start, start + 8 * SECOND, SECOND)
    ]
    window = {**diary.life.span(start, end, civil=True), "positive": True, "heartBeats": beats}
    yield diary.interval(start, end, alertWindows=[window], medicalDeviceInfo=_MEDICAL_DEVICE)


MAKERS: dict[str, Maker] = {
    "daily-resting-heart-rate": _resting_heart_rate,
    "daily-heart-rate-zones": _zones,
    "daily-vo2-max": _daily_vo2_max,
    "vo2-max": _vo2_max,
    "weight": _weight,
    "body-fat": _body_fat,
    "height": _height,
    "blood-glucose": _glucose,
    "core-body-temperature": _core_temperature,
    "nutrition-log": _meals,
    "hydration-log": _drinks,
    "electrocardiogram": _electrocardiogram,
    "irregular-rhythm-notification": _rhythm_notification,
}
