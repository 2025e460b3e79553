"""A UTC day minute by minute: the one source of steps, pulse and energy, so that they agree."""

import math
from dataclasses import dataclass
from datetime import date

from ghsync_sim.life import Life
from ghsync_sim.times import DAY, MINUTE, micros

OFF, AWAKE, ASLEEP, TRAINING, STRAPPED = range(5)
MINUTES_A_DAY = 1440
ZONE_FLOORS = {"LIGHT": 30, "MODERATE": 112, "VIGOROUS": 136, "PEAK": 164}


def zone_of(bpm: float) -> str:
    return next((zone for zone, floor in reversed(ZONE_FLOORS.items()) if bpm >= floor), "LIGHT")


def active_kcal(steps: int, bpm: int) -> float:
    return steps * 0.03 + max(0, bpm - 100) * 0.12


@dataclass(frozen=True, slots=True)
class Minutes:
    start: int
    offsets: list[int]  # one more than there are minutes: the last is for the day's end
    states: bytearray
    steps: bytearray
    bpm: bytearray


def _offsets(life: Life, start: int) -> list[int]:
    first = life.offset_at(start)
    if first == life.offset_at(start + DAY):
        return [first] * (MINUTES_A_DAY + 1)
    quarters = [life.offset_at(start + quarter * 15 * MINUTE) for quarter in range(97)]
    return [quarters[minute // 15] for minute in range(MINUTES_A_DAY + 1)]


def live_through(life: Life, utc_day: date) -> Minutes:
    start = micros(utc_day)
    offsets = _offsets(life, start)
    states, steps, bpm = (bytearray(MINUTES_A_DAY) for _ in range(3))
    plans = life.plans_around(utc_day)
    by_midnight = {micros(plan.day): plan for plan in plans}
    chance = life.random("minutes", utc_day).random

    def within(begin: int, end: int) -> range:
        return range(max(0, (begin - start) // MINUTE), min(MINUTES_A_DAY, (end - start) // MINUTE))

    drift = 0.0
    for minute in range(MINUTES_A_DAY if plans else 0):
        reading = start + minute * MINUTE + offsets[minute]
        if plan := by_midnight.get(reading - reading % DAY):
            drift = drift * 0.93 + (chance() - 0.5) * 4
            states[minute] = AWAKE
            steps[minute] = int(4 + chance() ** 2 * 45) if chance() < 0.17 - plan.strain / 10 else 0
            bpm[minute] = int(plan.resting_bpm + 12 + drift + steps[minute] * 0.3)

    for plan in plans:
        for walk in plan.walks:
            for minute in within(*walk):
                if states[minute]:
                    steps[minute] = int(92 + chance() * 24)
                    bpm[minute] = int(plan.resting_bpm + 33 + chance() * 9)
        for rest in filter(None, (plan.night, plan.nap)):
            for minute in within(*rest):
                progress = (start + minute * MINUTE - rest.start) / (rest.end - rest.start)
                dip = 7 * math.sin(progress * math.pi) + 1.5 * math.sin(progress * 30)
                states[minute], steps[minute] = ASLEEP, 0
                bpm[minute] = int(plan.resting_bpm + 2 - dip + chance() * 2)
        if workout := plan.workout:
            for minute in within(workout.start, workout.end):
                elapsed = (start - workout.start) // MINUTE + minute
                effort = 7 * math.sin(elapsed / 3) - 40 * 0.6**elapsed
                states[minute] = STRAPPED if workout.chest_strap else TRAINING
                steps[minute] = workout.sport.cadence
                bpm[minute] = int(workout.bpm + effort + chance() * 4)
            for minute in within(workout.end, workout.end + 15 * MINUTE):
                elapsed = (start - workout.end) // MINUTE + minute
                bpm[minute] += int((workout.bpm - 85) * 0.75 ** (elapsed + 1))
        for minute in within(*plan.charging) if plan.charging else ():
            states[minute] = steps[minute] = bpm[minute] = 0
    return Minutes(start, offsets, states, steps, bpm)
