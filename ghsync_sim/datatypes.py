"""The 38 data types: how each is timed, which methods it has, and which scope it needs."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

Kind = Literal["interval", "sample", "daily", "sleep", "session", "ecg"]
View = Literal["raw", "reconciled", "daily"]

ACTIVITY = "activity_and_fitness"
METRICS = "health_metrics_and_measurements"


def scope_url(scope: str) -> str:
    """Spell out a short scope name such as `sleep`."""
    return (
        scope if "/" in scope else f"https://www.googleapis.com/auth/googlehealth.{scope}.readonly"
    )


SCOPES = tuple(
    scope_url(name)
    for name in (
        ACTIVITY,
        METRICS,
        "sleep",
        "nutrition",
        "ecg",
        "irn",
        "location",
        "profile",
        "settings",
    )
)

_FILTER_MEMBERS: dict[Kind, dict[str, str]] = {
    "interval": {"interval.start_time": "physical", "interval.civil_start_time": "civil"},
    "sample": {"sample_time.physical_time": "physical", "sample_time.civil_time": "civil"},
    "daily": {"date": "date"},
    "sleep": {"interval.end_time": "physical", "interval.civil_end_time": "civil"},
    "session": {"interval.civil_start_time": "civil"},
    "ecg": {"interval.start_time": "physical"},
}


@dataclass(frozen=True, eq=False)
class DataType:
    id: str
    kind: Kind
    scope: str
    rollup_days: int = 0
    named: bool = False
    listed: bool = True
    reconciled: bool = True

    @cached_property
    def snake(self) -> str:
        return self.id.replace("-", "_")

    @cached_property
    def key(self) -> str:
        first, *rest = self.id.split("-")
        return first + "".join(word.capitalize() for word in rest)

    @property
    def filter_members(self) -> dict[str, str]:
        """The clock of each member that a filter may name."""
        return _FILTER_MEMBERS[self.kind]

    @property
    def max_page_size(self) -> int:
        return 25 if self.id in ("sleep", "exercise") else 10_000

    @property
    def methods(self) -> list[str]:
        offered = {
            "list": self.listed,
            "get": self.named and self.reconciled,
            "reconcile": self.reconciled,
            "rollUp": self.rollup_days,
            "dailyRollUp": self.rollup_days,
        }
        return [method for method, present in offered.items() if present]


TYPES = {
    datatype.id: datatype
    for datatype in (
        DataType("steps", "interval", ACTIVITY, 90),
        DataType("distance", "interval", ACTIVITY, 90),
        DataType("floors", "interval", ACTIVITY, 90, listed=False),
        DataType("altitude", "interval", ACTIVITY, 90),
        DataType("active-energy-burned", "interval", ACTIVITY, 90),
        DataType("basal-energy-burned", "interval", ACTIVITY),
        DataType("total-calories", "interval", ACTIVITY, 14, listed=False, reconciled=False),
        DataType("active-minutes", "interval", ACTIVITY, 14),
        DataType("active-zone-minutes", "interval", ACTIVITY, 90),
        DataType("activity-level", "interval", ACTIVITY),
        DataType("time-in-heart-rate-zone", "interval", ACTIVITY, 90),
        DataType(
            "calories-in-heart-rate-zone", "interval", ACTIVITY, 14, listed=False, reconciled=False
        ),
        DataType("sedentary-period", "interval", ACTIVITY, 90),
        DataType("swim-lengths-data", "interval", ACTIVITY, 90),
        DataType("exercise", "session", ACTIVITY, named=True),
        DataType("vo2-max", "sample", ACTIVITY),
        DataType("run-vo2-max", "sample", ACTIVITY, 90),
        DataType("daily-vo2-max", "daily", ACTIVITY),
        DataType("heart-rate", "sample", METRICS, 14),
        DataType("heart-rate-variability", "sample", METRICS),
        DataType("oxygen-saturation", "sample", METRICS),
        DataType("respiratory-rate-sleep-summary", "sample", METRICS),
        DataType("weight", "sample", METRICS, 90, named=True),
        DataType("body-fat", "sample", METRICS, 90, named=True),
        DataType("height", "sample", METRICS, named=True),
        DataType("blood-glucose", "sample", METRICS, 90, named=True),
        DataType("core-body-temperature", "sample", METRICS, 90, named=True),
        DataType("daily-resting-heart-rate", "daily", METRICS),
        DataType("daily-heart-rate-variability", "daily", METRICS),
        DataType("daily-heart-rate-zones", "daily", METRICS),
        DataType("daily-oxygen-saturation", "daily", METRICS),
        DataType("daily-respiratory-rate", "daily", METRICS),
        DataType("daily-sleep-temperature-derivations", "daily", METRICS),
        DataType("sleep", "sleep", "sleep", named=True),
        DataType("nutrition-log", "session", "nutrition", 90, named=True),
        DataType("hydration-log", "session", "nutrition", 90, named=True),
        DataType("electrocardiogram", "ecg", "ecg", named=True, reconciled=False),
        DataType("irregular-rhythm-notification", "session", "irn", named=True, reconciled=False),
    )
}

VIEW_OF_METHOD: dict[str, View] = {"list": "raw", "reconcile": "reconciled", "dailyRollUp": "daily"}

STREAMS = {
    f"{datatype.snake}_{view}": (datatype, view)
    for datatype in TYPES.values()
    for method, view in VIEW_OF_METHOD.items()
    if method in datatype.methods
}


def find_type(name: str) -> DataType:
    """The type with this id, in either spelling: `heart-rate` or `heart_rate`."""
    if datatype := TYPES.get(name.replace("_", "-")):
        return datatype
    raise ValueError(f"There is no data type {name!r}. Types are named like 'heart-rate'.")


def find_stream(name: str) -> tuple[DataType, View]:
    if name in STREAMS:
        return STREAMS[name]
    raise ValueError(f"There is no stream {name!r}. Streams are named like 'heart_rate_raw'.")
