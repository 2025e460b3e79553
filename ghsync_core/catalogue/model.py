"""A data type as declared, and the streams that follow from it."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from ghsync_core.catalogue.fields import SQL_TYPES, Field, Path, Shape, column_name, leaves
from ghsync_core.catalogue.timing import DAILY, Column, Timing

# Part of every mark's scope. Raise one only when days are cut, or records keyed, differently.
CALENDAR_POLICY = 1
KEY_POLICY = 1

SCOPE_PREFIX = "https://www.googleapis.com/auth/googlehealth."
MAX_WINDOW_DAYS = 366


def scope_url(scope: str) -> str:
    return f"{SCOPE_PREFIX}{scope}.readonly"


class Representation(StrEnum):
    RAW = "raw"
    RECONCILED = "reconciled"
    DAILY = "daily"


@dataclass(frozen=True, eq=False)
class DataType:
    id: str
    doc: str
    group: str
    scope: str
    timing: Timing
    fields: Shape
    raw: bool = True
    reconciled: bool = False
    rollup: Shape | None = None
    rollup_days: int = 90
    gettable: bool = False
    page_size: int = 10_000
    typical_per_day: float = 1  # sizes the first window only; later ones follow what came back
    zone: Path = ()  # the field that tells reconciled records of one interval apart

    @property
    def snake(self) -> str:
        return self.id.replace("-", "_")

    @property
    def json_key(self) -> str:
        first, *rest = self.id.split("-")
        return first + "".join(word.capitalize() for word in rest)

    def streams(self) -> list["Stream"]:
        offered = (self.raw, self.reconciled, self.rollup is not None)
        return [Stream(self, each) for each, on in zip(Representation, offered, strict=True) if on]


NAME = Column("name", "text", "Google's name for the record, if it has one")
SOURCE_ID = Column("source_id", "integer", "The row of google_health.sources that recorded it")
EXTRA = Column("extra", "jsonb", "Fields that ghsync does not know, as they came; else NULL")
CONNECTION_ID = Column("connection_id", "integer", "The account, in google_health.connections")
IDENTITY_KEY = Column("identity_key", "bigint", "A hash of what identifies the record")

_REPRESENTATION_DOCS = {
    Representation.RAW: "Every source's records, overlaps included.",
    Representation.RECONCILED: "Merged by Google: one record wins each overlap.",
    Representation.DAILY: "Google's rollup for each local date.",
}


@dataclass(frozen=True, eq=False)
class Stream:
    type: DataType
    representation: Representation

    def __repr__(self) -> str:
        return self.name

    @cached_property
    def name(self) -> str:
        return f"{self.type.snake}_{self.representation}"

    @property
    def doc(self) -> str:
        return f"{self.type.doc} {_REPRESENTATION_DOCS[self.representation]}"

    @property
    def is_rollup(self) -> bool:
        return self.representation is Representation.DAILY

    @property
    def timing(self) -> Timing:
        return DAILY if self.is_rollup else self.type.timing

    @property
    def fields(self) -> Shape:
        return (self.type.rollup or {}) if self.is_rollup else self.type.fields

    @property
    def max_days(self) -> int:
        return self.type.rollup_days if self.is_rollup else MAX_WINDOW_DAYS

    @cached_property
    def values(self) -> tuple[tuple[Path, Field], ...]:
        return tuple(leaves(self.fields))

    @cached_property
    def row_columns(self) -> tuple[Column, ...]:
        """The columns of a decoded row, in order."""
        day_column, *other_times = self.timing.columns
        origin = () if self.is_rollup else (NAME, SOURCE_ID)
        return (day_column, *origin, *other_times, *value_columns(self.fields), EXTRA)

    @property
    def columns(self) -> tuple[Column, ...]:
        """The table's columns, in an order that wastes no space on alignment."""
        source = () if self.is_rollup else (SOURCE_ID,)
        name = () if self.is_rollup else (NAME,)
        day_column, *other_times = self.timing.columns
        head = (CONNECTION_ID, *source, day_column, IDENTITY_KEY, *other_times)
        return (*head, *value_columns(self.fields), *name, EXTRA)


def value_columns(shape: Shape) -> list[Column]:
    return [
        Column(field.column or column_name(path), SQL_TYPES[field.value], field.doc)
        for path, field in leaves(shape)
    ]
