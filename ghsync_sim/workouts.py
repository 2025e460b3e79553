"""Exercise sessions, what they measure, and their routes as TCX."""

import math
from collections.abc import Iterator
from itertools import accumulate, pairwise
from random import Random

from ghsync_sim.body import usual_vo2_max
from ghsync_sim.diary import Diary, Maker
from ghsync_sim.life import RUN, SWIM, Life, Workout
from ghsync_sim.minutes import active_kcal
from ghsync_sim.times import MINUTE, SECOND, Json, duration, read_span, timestamp

_POOL_METRES = 25
_METRES_A_DEGREE = 111_320
_TCX_SPORTS = {"RUNNING": "Running", "BIKING": "Biking"}
_PARKS = {
    "America/Los_Angeles": (37.7694, -122.4662),
    "America/New_York": (40.7812, -73.9665),
    "Europe/Lisbon": (38.7300, -9.1850),
    "Europe/Berlin": (52.5145, 13.3501),
    "Asia/Tokyo": (35.6717, 139.6949),
    "Asia/Kolkata": (12.9763, 77.5929),
}


def _splits(life: Life, workout: Workout) -> list[Json]:
    length = round(1000 / workout.metres_per_second) * SECOND
    return [
        {
            **life.span(start, end),
            "activeDuration": duration(length),
            "splitType": "DISTANCE",
            "metricsSummary": {"distanceMillimeters": 1_000_000},
        }
        for start, end in pairwise(range(workout.start, workout.end, length))
    ]


def _exercise(diary: Diary) -> Iterator[Json]:
    if not (workout := diary.plan.workout):
        return
    sport, speed = workout.sport, workout.metres_per_second
    minutes = (workout.end - workout.start) // MINUTE
    metrics: Json = {
        "caloriesKcal": round(minutes * (1.1 + active_kcal(sport.cadence, workout.bpm))),
        "averageHeartRateBeatsPerMinute": str(workout.bpm),
    }
    extras: Json = {"exerciseMetadata": {"hasGps": True} if sport.gps else {}}
    if speed:
        metrics["distanceMillimeters"] = round(speed * minutes * 60_000)
        metrics["averageSpeedMillimetersPerSecond"] = round(speed * 1000, 1)
        metrics["averagePaceSecondsPerMeter"] = round(1 / speed, 4)
    if sport.cadence:
        metrics["steps"] = str(sport.cadence * minutes)
    if sport is RUN:
        metrics["mobilityMetrics"] = {
            "avgCadenceStepsPerMinute": sport.cadence,
            "avgGroundContactTimeDuration": duration(diary.rng.randint(250, 290) * 1000),
        }
        extras["splits"] = _splits(diary.life, workout)
    if sport is SWIM:
        metrics["totalSwimLengths"] = int(speed * minutes * 60 / _POOL_METRES)
        extras["exerciseMetadata"] = {"poolLengthMillimeters": str(_POOL_METRES * 1000)}
    yield diary.interval(
        workout.start,
        workout.end,
        exerciseType=sport.type,
        displayName=sport.label,
        activeDuration=duration(workout.end - workout.start),
        metricsSummary=metrics,
        exerciseEvents=[
            {
                "eventTime": timestamp(at),
                "eventUtcOffset": duration(diary.life.offset_at(at)),
                "exerciseEventType": event,
            }
            for event, at in (("START", workout.start), ("STOP", workout.end))
        ],
        createTime=timestamp(workout.end),
        updateTime=timestamp(workout.end),
        **extras,
    )


def _run_vo2_max(diary: Diary) -> Iterator[Json]:
    if (workout := diary.plan.workout) and workout.sport is RUN:
        yield diary.sample(workout.end, runVo2Max=diary.noisy(usual_vo2_max(diary), 0.7))


def _swim_lengths(diary: Diary) -> Iterator[Json]:
    if (workout := diary.plan.workout) and workout.sport is SWIM:
        length = round(_POOL_METRES / workout.metres_per_second) * SECOND
        for start in range(workout.start, workout.end - length, length * diary.width):
            strokes = str(diary.rng.randint(17, 23))
            yield diary.interval(
                start, start + length, swimStrokeType="FREESTYLE", strokeCount=strokes
            )


MAKERS: dict[str, Maker] = {
    "exercise": _exercise,
    "run-vo2-max": _run_vo2_max,
    "swim-lengths-data": _swim_lengths,
}


def _loop(rng: Random, count: int) -> list[complex]:
    """A closed, wandering path that starts at the origin. East is real and north imaginary."""
    bends = [
        (turns, rng.uniform(0.1, 0.45) / turns, rng.uniform(0, 6)) for turns in (2, 3, 5, 9, 17)
    ]
    heading, path = rng.uniform(0, math.tau), []
    for step in range(count + 1):
        angle = heading + math.tau * step / count
        radius = 1 + sum(depth * math.sin(turns * angle + phase) for turns, depth, phase in bends)
        path.append(radius * complex(math.cos(angle), math.sin(angle)))
    return [place - path[0] for place in path]


def _lap(life: Life, exercise: Json, spacing: int) -> str:
    start, end = read_span(exercise["interval"])
    metrics = exercise.get("metricsSummary", {})
    metres = metrics.get("distanceMillimeters", (end - start) / SECOND * 2800) / 1000
    bpm = int(metrics.get("averageHeartRateBeatsPerMinute", 140))
    count = max(12, (end - start) // spacing)
    # People keep to a few favourite routes.
    path = _loop(life.random("route", start // MINUTE % 5), count)
    covered = [0.0, *accumulate(abs(b - a) for a, b in pairwise(path))]
    stretch = metres / covered[-1]
    latitude, longitude = _PARKS.get(life.zone_at(start).key, _PARKS["Europe/Berlin"])
    track = []
    for step, place in enumerate(path):
        degrees = place * stretch / _METRES_A_DEGREE
        east = degrees.real / math.cos(math.radians(latitude))
        at = start + (end - start) // SECOND * step // count * SECOND
        track.append(
            f"<Trackpoint><Time>{life.clock(at).isoformat(timespec='milliseconds')}</Time>"
            f"<Position><LatitudeDegrees>{latitude + degrees.imag:.6f}</LatitudeDegrees>"
            f"<LongitudeDegrees>{longitude + east:.6f}</LongitudeDegrees></Position>"
            f"<AltitudeMeters>{60 + 14 * place.imag + 6 * place.real:.1f}</AltitudeMeters>"
            f"<DistanceMeters>{covered[step] * stretch:.1f}</DistanceMeters>"
            f"<HeartRateBpm><Value>{bpm + round(7 * math.sin((at - start) / MINUTE / 3))}</Value>"
            "</HeartRateBpm></Trackpoint>"
        )
    return (
        f'<Lap StartTime="{timestamp(start)}">'
        f"<TotalTimeSeconds>{(end - start) / SECOND}</TotalTimeSeconds>"
        f"<DistanceMeters>{metres:.1f}</DistanceMeters>"
        f"<Calories>{round(metrics.get('caloriesKcal', 0))}</Calories>"
        "<Intensity>Active</Intensity><TriggerMethod>Manual</TriggerMethod>"
        f"<Track>{''.join(track)}</Track></Lap>"
    )


def tcx_of(life: Life, exercise: Json, width: int) -> bytes:
    """A workout without GPS exports a document with no lap."""
    has_gps = exercise.get("exerciseMetadata", {}).get("hasGps")
    lap = _lap(life, exercise, min(5 * width, 30) * SECOND) if has_gps else ""
    start, _ = read_span(exercise["interval"])
    sport = _TCX_SPORTS.get(exercise.get("exerciseType", ""), "Other")
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        '<TrainingCenterDatabase xmlns="http://www.garmin.com/xmlschemas/TrainingCenterDatabase/v2">'
        f'<Activities><Activity Sport="{sport}"><Id>{timestamp(start)}</Id>'
        f"{lap}</Activity></Activities></TrainingCenterDatabase>"
    ).encode()
