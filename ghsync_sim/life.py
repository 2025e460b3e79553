"""What a made-up person does on each date. Every data type is derived from these plans."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import lru_cache
from random import Random
from typing import NamedTuple
from zoneinfo import ZoneInfo

from ghsync_sim.times import MINUTE, Json, date_of, instant, micros, span

_DESTINATIONS = ("America/New_York", "Europe/Lisbon", "Asia/Tokyo", "Asia/Kolkata", "Europe/Berlin")
_FLIGHT_HOUR = 14


class Trip(NamedTuple):
    """The person flies out on `first_day` and back on `last_day`, at 14:00 home time."""

    first_day: date
    last_day: date
    zone: str


class Spell(NamedTuple):
    start: int
    end: int


class Sport(NamedTuple):
    type: str
    label: str
    cadence: int
    bpm: int
    metres_per_second: float
    gps: bool


RUN = Sport("RUNNING", "Run", 166, 152, 2.9, gps=True)
RIDE = Sport("BIKING", "Bike", 0, 133, 6.4, gps=True)
WALK = Sport("WALKING", "Walk", 112, 104, 1.4, gps=True)
SWIM = Sport("SWIMMING", "Swim", 0, 128, 0.55, gps=False)
WEIGHTS = Sport("WEIGHTLIFTING", "Weights", 0, 114, 0, gps=False)
_WEEK = (WEIGHTS, RUN, SWIM, RUN, WALK, RUN, RIDE)


class Workout(NamedTuple):
    sport: Sport
    start: int
    end: int
    bpm: int
    metres_per_second: float
    chest_strap: bool


@dataclass(frozen=True, slots=True)
class Plan:
    """One local date. `night` is the sleep that ends on it."""

    day: date
    midnight: int
    wake: int
    night: Spell | None
    nap: Spell | None
    charging: Spell | None
    walks: tuple[Spell, ...]
    workout: Workout | None
    resting_bpm: float
    fitness: float  # drifts between -1 and 1 over months
    strain: float  # 0 when well, up to 1 during a cold


class Life:
    """A person's traits and calendar, all decided by the seed."""

    def __init__(
        self,
        seed: int,
        user_id: str,
        since: date,
        until: date,
        zone: str,
        trips: Sequence[Trip] | None,
        worn_share: float,
    ) -> None:
        self.seed, self.user_id, self.since, self.until = seed, user_id, since, until
        self.home = ZoneInfo(zone)
        self._trips = None if trips is None else [Trip(*trip) for trip in trips]
        self._worn_share = worn_share
        traits = self.random("traits")
        self.age = traits.randint(27, 56)
        self.height_mm = traits.randint(1620, 1880)
        self.weight_grams = traits.uniform(22, 26) * self.height_mm**2 / 1000
        self.stride_mm = round(self.height_mm * 0.42)
        self._resting_bpm = traits.uniform(55, 64)
        self._phase = traits.uniform(0, math.tau)
        self.plan = lru_cache(maxsize=8192)(self._plan)
        self._trips_in = lru_cache(maxsize=None)(self._plan_trips)

    def random(self, *subject: object) -> Random:
        """Chance that depends on the subject alone, so that days can be made in any order."""
        return Random(f"{self.seed}{subject}")

    def zone_at(self, at: int) -> ZoneInfo:
        for trip in self._trips_in(date_of(at).year):
            out, back = (self._local(day, _FLIGHT_HOUR, self.home) for day in trip[:2])
            if out <= at < back:
                return ZoneInfo(trip.zone)
        return self.home

    def clock(self, at: int) -> datetime:
        return instant(at).astimezone(self.zone_at(at))

    def offset_at(self, at: int) -> int:
        return micros(self.clock(at).replace(tzinfo=None)) - at

    def span(self, start: int, end: int, *, civil: bool = False) -> Json:
        return span(start, end, self.offset_at(start), self.offset_at(end), civil=civil)

    def plans_around(self, utc_day: date) -> list[Plan]:
        """The plans that can reach into a UTC day, from any zone."""
        return [plan for shift in (-1, 0, 1) if (plan := self.plan(utc_day + timedelta(shift)))]

    @staticmethod
    def _local(day: date, hour: float, zone: ZoneInfo) -> int:
        return micros(datetime.combine(day, time(), zone) + timedelta(minutes=round(hour * 60)))

    def _plan_trips(self, year: int) -> list[Trip]:
        if self._trips is not None:
            return self._trips
        rng = self.random("trips", year)
        starts = [date(year, month, 1) + timedelta(rng.randrange(60)) for month in (4, 8)]
        return [
            Trip(start, start + timedelta(rng.randint(5, 12)), rng.choice(_DESTINATIONS))
            for start in starts
        ]

    def _strain(self, day: date) -> float:
        season, position = divmod(day.toordinal(), 150)
        worst = self.random("cold", season).randint(10, 140)
        return max(0.0, 1 - abs(position - worst) / 3)

    def _plan(self, day: date) -> Plan | None:
        """None when the band is not worn that date."""
        rng = self.random("plan", day)
        # A short account is most often a test's, which counts on its first days having data.
        settled_in = (day - self.since).days >= 14 or self._worn_share < 0.9
        if not self.since <= day <= self.until or (rng.random() >= self._worn_share and settled_in):
            return None
        trips = self._trips_in(day.year)
        away = [trip.zone for trip in trips if trip.first_day < day <= trip.last_day]
        zone = ZoneInfo(away[0]) if away else self.home
        just_flew = any(day - timedelta(1) in trip[:2] for trip in trips)

        def spell(hour: float, minutes: float) -> Spell:
            start = self._local(day, hour, zone)
            return Spell(start, start + round(minutes) * MINUTE)

        weekend = day.weekday() >= 5
        strain = self._strain(day)
        fitness = 0.6 * math.sin(day.toordinal() / 140 + self._phase) + 0.4 * math.sin(
            (day.timetuple().tm_yday - 110) / 365 * math.tau
        )
        wake = self._local(day, rng.gauss(7.9 if weekend else 6.8, 0.3), zone)
        slept = round(rng.gauss(7.9 if weekend else 7.3, 0.55) * 60 + strain * 50) * MINUTE
        midnight = self._local(day, 0, zone)
        # The first night starts no earlier than the account does.
        bedtime = max(wake - slept, midnight) if day == self.since else wake - slept
        outings = (9.2, 12.4, 16.3, 20.2) if weekend else (8.2, 12.4, 16.6, 20.2)
        walks = tuple(
            spell(hour + rng.uniform(0, 0.4), rng.uniform(6, 24) * (1 + fitness / 4))
            for hour in outings
            if rng.random() < 0.8 - strain * 0.7
        )
        workout = None
        if not strain and rng.random() < 0.68 + fitness * 0.15:
            sport = _WEEK[day.weekday()]
            minutes = rng.uniform(50, 95) if weekend else rng.uniform(28, 50)
            workout = Workout(
                sport,
                *spell((10.1 if weekend else 17.7) + rng.uniform(0, 0.6), minutes),
                bpm=sport.bpm + rng.randint(-6, 6),
                metres_per_second=sport.metres_per_second * rng.gauss(1 + fitness / 20, 0.03),
                chest_strap=sport is RUN and weekend,
            )
        naps = rng.random() < (0.25 if weekend else 0.02) + strain / 2
        return Plan(
            day=day,
            midnight=midnight,
            wake=wake,
            night=None if just_flew else Spell(bedtime, wake),
            nap=spell(14.3, rng.uniform(25, 70)) if naps else None,
            charging=spell(21.1, rng.uniform(35, 75)) if rng.random() < 0.25 else None,
            walks=walks,
            workout=workout,
            resting_bpm=self._resting_bpm
            - 2.5 * fitness
            + 8 * strain
            + weekend
            + rng.gauss(0, 0.8),
            fitness=fitness,
            strain=strain,
        )
