"""Sleep, and everything that is measured during it."""

from collections.abc import Iterator
from random import Random

from ghsync_sim import points
from ghsync_sim.diary import Diary, Maker
from ghsync_sim.life import Life
from ghsync_sim.times import MINUTE, Json, read_span, timestamp

_BASELINE_NIGHTS = 3


def staged(life: Life, bounds: Json, rng: Random) -> Json:
    """Cycles of about 90 minutes, with deep sleep early in the night and REM late."""
    start, end = read_span(bounds)
    stages: list[Json] = []
    lengths: dict[str, list[int]] = {}
    at = start
    while at < end:
        late = (at - start) / (end - start)
        cycle = (
            ("AWAKE", 8),
            ("LIGHT", 30),
            ("DEEP", 30 - 28 * late),
            ("LIGHT", 20),
            ("REM", 11 + 26 * late),
        )
        for stage, usual in cycle:
            stop = min(end, at + max(1, round(usual * rng.uniform(1.1, 2.9))) * MINUTE // 2)
            if at < stop:
                stages.append({**life.span(at, stop), "type": stage})
                lengths.setdefault(stage, []).append(stop - at)
            at = stop
    in_bed, awake = (end - start) // MINUTE, sum(lengths["AWAKE"]) // MINUTE
    stir = (start + end) // 2
    return {
        "type": "STAGES",
        "stages": stages,
        "shortAwakenings": [{**life.span(stir, stir + MINUTE), "type": "AWAKE"}],
        "metadata": {"mainSleep": True, "processed": True, "stagesStatus": "SUCCEEDED"},
        "summary": {
            "minutesInSleepPeriod": str(in_bed),
            "minutesAfterWakeUp": "0",
            "minutesToFallAsleep": str(lengths["AWAKE"][0] // MINUTE),
            "minutesAsleep": str(in_bed - awake),
            "minutesAwake": str(awake),
            "stagesSummary": [
                {"type": stage, "minutes": str(sum(spells) // MINUTE), "count": str(len(spells))}
                for stage, spells in lengths.items()
            ],
        },
    }


def _sleep(diary: Diary) -> Iterator[Json]:
    life, plan = diary.life, diary.plan

    def block(start: int, end: int) -> Json:
        return points.unstaged(life.span(start, end), end - start)

    if night := plan.night:
        uploaded = timestamp(night.end + 204_871)
        stages = staged(life, life.span(*night), diary.rng)
        yield diary.interval(*night, **stages, createTime=uploaded, updateTime=uploaded)
        if diary.rng.random() < 0.12:
            start, end = night.start - 9 * MINUTE, night.end + 6 * MINUTE
            yield diary.interval(start, end, source=points.PHONE, **block(start, end))
    if nap := plan.nap:
        metadata = {"nap": True, "processed": True, "stagesStatus": "REJECTED_NAP"}
        values: Json = block(*nap) | {"metadata": metadata}
        yield diary.interval(nap.start, nap.end, **values)


def _usual_hrv(diary: Diary) -> float:
    return 44 + (60 - diary.plan.resting_bpm) * 1.7


def _usual_breaths(diary: Diary) -> float:
    return 14.4 + 1.8 * diary.plan.strain


def _asleep_every(diary: Diary, minutes: int) -> range:
    start, end = diary.plan.night or (0, 0)
    return range(start, end, max(minutes, diary.width) * MINUTE)


def _variability(diary: Diary) -> Iterator[Json]:
    for at in _asleep_every(diary, 5):
        rmssd = max(5, diary.noisy(_usual_hrv(diary), 7))
        yield diary.sample(at, rootMeanSquareOfSuccessiveDifferencesMilliseconds=rmssd)


def _oxygen(diary: Diary) -> Iterator[Json]:
    for at in _asleep_every(diary, 1):
        yield diary.sample(at, percentage=min(100, diary.noisy(96.2 - diary.plan.strain, 1)))


def _breathing(diary: Diary) -> Iterator[Json]:
    stats: Json = {
        f"{stage}SleepStats": {
            "breathsPerMinute": diary.noisy(_usual_breaths(diary) + shift, 0.3),
            "standardDeviation": diary.noisy(1.1, 0.15),
            "signalToNoise": diary.noisy(8, 1),
        }
        for stage, shift in (("deep", -0.9), ("light", 0.2), ("rem", 1.2), ("full", 0))
    }
    # Google gives all of these the same name, which ends before the id.
    name = points.point_name(diary.datatype, "", diary.life.user_id)
    yield {"name": name, **diary.sample(diary.plan.wake, **stats)}


def _daily_variability(diary: Diary) -> Iterator[Json]:
    average = diary.noisy(_usual_hrv(diary), 2.5)
    yield diary.daily(
        averageHeartRateVariabilityMilliseconds=average,
        deepSleepRootMeanSquareOfSuccessiveDifferencesMilliseconds=diary.noisy(average + 3, 2),
        nonRemHeartRateBeatsPerMinute=str(round(diary.plan.resting_bpm - 3)),
        entropy=diary.noisy(2.8, 0.2, 3),
    )


def _daily_oxygen(diary: Diary) -> Iterator[Json]:
    average = diary.noisy(96.2 - diary.plan.strain, 0.3)
    yield diary.daily(
        averagePercentage=average,
        lowerBoundPercentage=round(average - 2, 1),
        upperBoundPercentage=round(average + 2, 1),
        standardDeviationPercentage=diary.noisy(1, 0.1),
    )


def _daily_breathing(diary: Diary) -> Iterator[Json]:
    yield diary.daily(breathsPerMinute=diary.noisy(_usual_breaths(diary), 0.3))


def _temperature(diary: Diary) -> Iterator[Json]:
    known = (diary.plan.day - diary.life.since).days >= _BASELINE_NIGHTS
    yield diary.daily(
        nightlyTemperatureCelsius=diary.noisy(33.4 + 1.2 * diary.plan.strain, 0.25, 2),
        baselineTemperatureCelsius=33.4 if known else "NaN",
        relativeNightlyStddev30dCelsius=diary.noisy(0.27, 0.02, 3) if known else "NaN",
    )


def _after_a_night(make: Maker) -> Maker:
    return lambda diary: make(diary) if diary.plan.night else iter(())


MAKERS: dict[str, Maker] = {
    "sleep": _sleep,
    "heart-rate-variability": _variability,
    "oxygen-saturation": _oxygen,
    "respiratory-rate-sleep-summary": _after_a_night(_breathing),
    "daily-heart-rate-variability": _after_a_night(_daily_variability),
    "daily-oxygen-saturation": _after_a_night(_daily_oxygen),
    "daily-respiratory-rate": _after_a_night(_daily_breathing),
    "daily-sleep-temperature-derivations": _after_a_night(_temperature),
}
