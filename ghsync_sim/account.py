"""A simulated account as it can be read: its true records, profile and devices."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import deepcopy
from datetime import date, datetime, timedelta
from random import Random
from typing import Any, Self

from ghsync_sim.archive import Archive, day_window
from ghsync_sim.datatypes import TYPES, find_stream, find_type
from ghsync_sim.generator import Generator
from ghsync_sim.life import Life, Trip
from ghsync_sim.records import Record, name_of
from ghsync_sim.shelf import Window
from ghsync_sim.times import FOREVER, Json, date_json, duration, micros, system_now, timestamp
from ghsync_sim.workouts import tcx_of


def id_of(point: Json | str) -> str:
    """The id of a named point, given as the point, its name or the id itself."""
    return (point if isinstance(point, str) else name_of(point)).rpartition("/")[2]


class Account:
    def __init__(
        self,
        seed: int,
        since: date,
        until: date | None = None,
        zone: str = "America/Los_Angeles",
        trips: Sequence[Trip] | None = None,
        heart_rate_per_day: int = 30_000,
        scale: float = 1.0,
        *,
        types: Iterable[str] | None = None,
        worn_share: float = 0.975,
        heart_rate_from: Mapping[date, int] | None = None,
        user_id: str | None = None,
        cache_points: int = 15_000_000,
    ) -> None:
        """Data covers the local dates `since` to `until`, both included. See docs/simulator.md."""
        self.seed, self.since, self.until, self.zone = seed, since, until, zone
        self.user_id = user_id or str(Random(f"user{seed}").randrange(10**18, 9 * 10**18))
        self.linked = True
        self.now: Callable[[], datetime] = system_now
        self.overrides: dict[str, Json] = {"profile": {}, "settings": {}}
        self.extra_devices: list[Json] = []
        last = until or date.max - timedelta(7)
        self.life = Life(seed, self.user_id, since, last, zone, trips, worn_share)
        generated = {find_type(name) for name in (TYPES if types is None else types)}
        densities = {date.min: heart_rate_per_day, **(heart_rate_from or {})}
        self.archive = Archive(Generator(self.life, generated, densities, scale), cache_points)
        self._held_since = FOREVER
        self._routes: dict[str, bytes] = {}

    @classmethod
    def blank(cls, seed: int = 0, since: date = date(2010, 1, 1), **options: Any) -> Self:
        """An account that holds only what is put into it."""
        return cls(seed, since, **{"types": (), "trips": (), **options})

    @property
    def synced(self) -> int:
        """When the band last uploaded. Nothing later can be seen."""
        return min(micros(self.now()), self._held_since)

    def truth(self, stream: str, day: date) -> list[Json]:
        """The records of one native day, newest first, as a faultless walk would serve them."""
        datatype, view = find_stream(stream)
        if view == "daily":
            return deepcopy(self.archive.daily(datatype, day, self.synced))
        window = day_window(day, civil=datatype.kind == "session")
        return self.archive.points(datatype, view, window, self.synced)

    def count(self, stream: str, day: date) -> int:
        """The length of `truth`, without the cost of making the records."""
        datatype, view = find_stream(stream)
        if view == "daily":
            return len(self.truth(stream, day))
        window = day_window(day, civil=datatype.kind == "session")
        return sum(
            len(found) for _, found in self.archive.select(datatype, view, window, self.synced)
        )

    def warm(self, stream: str) -> int:
        """Generate a whole stream ahead of a measurement. Returns the number of records."""
        datatype, view = find_stream(stream)
        days = self.archive.days(datatype, Window(), self.synced)
        for day in days if view != "daily" else ():
            self.archive.shelf(datatype, view, day).warm()
        return sum(self.count(stream, day) for day in days)

    def find(self, type_id: str, point: Json | str) -> Record | None:
        record = self.archive.find(find_type(type_id), id_of(point))
        return record if record and record.ready <= self.synced else None

    def tcx(self, exercise: Json | str) -> bytes | None:
        """The workout's export, or None if there is no such workout."""
        if not (record := self.find("exercise", exercise)):
            return None
        if id_of(exercise) in self._routes:
            return self._routes[id_of(exercise)]
        return tcx_of(self.life, record.point["exercise"], self.archive.generator.width)

    def identity(self) -> Json:
        return {
            "name": f"users/{self.user_id}/identity",
            "legacyUserId": f"ZZ{self.user_id[-4:]}",
            "healthUserId": self.user_id,
        }

    def profile(self) -> Json:
        return {
            "name": f"users/{self.user_id}/profile",
            "age": self.life.age,
            "membershipStartDate": date_json(self.since),
            "autoWalkingStrideLengthMm": self.life.stride_mm,
            **self.overrides["profile"],
        }

    def settings(self) -> Json:
        return {
            "name": f"users/{self.user_id}/settings",
            "timeZone": self.life.zone_at(self.synced).key,
            "utcOffset": duration(self.life.offset_at(self.synced)),
            "distanceUnit": "DISTANCE_UNIT_KILOMETERS",
            "weightUnit": "WEIGHT_UNIT_KILOGRAMS",
            "languageLocale": "en-US",
            **self.overrides["settings"],
        }

    def devices(self) -> list[Json]:
        band = {
            "name": f"users/{self.user_id}/pairedDevices/2700000001",
            "deviceType": "TRACKER",
            "deviceVersion": "Example Band",
            "batteryLevel": 76,
            "batteryStatus": "High",
            "macAddress": "02:00:00:00:00:01",
            "features": ["HEART_RATE", "GPS"],
            "lastSyncTime": timestamp(self.synced),
        }
        return [band, *self.extra_devices]
