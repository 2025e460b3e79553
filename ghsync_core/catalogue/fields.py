"""The vocabulary in which a data type's payload is declared."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from re import sub
from typing import TypeAlias


class Value(Enum):
    INT64 = auto()
    INT32 = auto()
    DOUBLE = auto()
    TEXT = auto()
    BOOL = auto()
    INSTANT = auto()
    DURATION = auto()
    OFFSET = auto()
    CALENDAR = auto()  # a part of a date or of a time of day
    LIST = auto()


SQL_TYPES = {
    Value.INT64: "bigint",
    Value.INT32: "integer",
    Value.DOUBLE: "double precision",
    Value.TEXT: "text",
    Value.BOOL: "boolean",
    Value.INSTANT: "timestamptz",
    Value.DURATION: "interval",
    Value.LIST: "jsonb",
}


@dataclass(frozen=True)
class Field:
    """A leaf of a payload: one column, or one member of a list's items."""

    value: Value
    doc: str = ""
    item: "Field | Shape | None" = None
    required: bool = False
    true_zero: bool = False  # Google leaves the value out to mean 0
    alias: str | None = None  # a second spelling that Google uses
    column: str | None = None  # a short form, where the path is over 63 characters
    distinct: bool = False  # Google can repeat this list's items
    highest: int | None = None


Shape: TypeAlias = Mapping[str, "Field | Shape"]
Path: TypeAlias = tuple[str, ...]


def int64(doc: str = "", *, true_zero: bool = False, column: str | None = None) -> Field:
    return Field(Value.INT64, doc, true_zero=true_zero, column=column)


def int32(doc: str = "") -> Field:
    return Field(Value.INT32, doc)


def double(doc: str = "", *, true_zero: bool = False, column: str | None = None) -> Field:
    return Field(Value.DOUBLE, doc, true_zero=true_zero, column=column)


def text(doc: str = "") -> Field:
    return Field(Value.TEXT, doc)


def flag(doc: str = "", *, alias: str | None = None) -> Field:
    return Field(Value.BOOL, doc, alias=alias)


def instant(doc: str = "", *, required: bool = False) -> Field:
    return Field(Value.INSTANT, doc, required=required)


def duration(doc: str = "", *, column: str | None = None) -> Field:
    return Field(Value.DURATION, doc, column=column)


def listed(item: Field | Shape, doc: str = "", *, distinct: bool = False) -> Field:
    return Field(Value.LIST, doc, item=item, distinct=distinct)


OFFSET = Field(Value.OFFSET)
DATE: Shape = {
    part: Field(Value.CALENDAR, required=True, highest=highest)
    for part, highest in (("year", 9999), ("month", 12), ("day", 31))
}
CIVIL_TIME: Shape = {
    "date": DATE,
    "time": {
        part: Field(Value.CALENDAR, highest=highest)
        for part, highest in (("hours", 24), ("minutes", 59), ("seconds", 60), ("nanos", 10**9 - 1))
    },
}
SEGMENT: Shape = {
    "startTime": instant(),
    "startUtcOffset": duration(),
    "endTime": instant(),
    "endUtcOffset": duration(),
}
SOURCE: Shape = {
    "recordingMethod": text("How the value was recorded, such as MANUAL or PASSIVELY_MEASURED"),
    "platform": text("The platform that sent it to Google, such as FITBIT or HEALTH_CONNECT"),
    "device": {
        "displayName": text("The device's name"),
        "formFactor": text("The kind of device, such as WATCH or PHONE"),
        "manufacturer": text("The device's maker"),
    },
    "application": {
        "packageName": text("The app's package name"),
        "webClientId": text("The app's Fitbit web client id"),
        "googleWebClientId": text("The app's Google OAuth client id"),
    },
}


def leaves(shape: Shape, prefix: Path = ()) -> Iterator[tuple[Path, Field]]:
    for key, member in shape.items():
        if isinstance(member, Field):
            yield (*prefix, key), member
        else:
            yield from leaves(member, (*prefix, key))


def column_name(path: Path) -> str:
    return sub(r"(?=[A-Z])", "_", "_".join(path)).lower()
