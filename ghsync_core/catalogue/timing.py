"""How a kind of record is placed in time, and which day it belongs to."""

from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, timedelta
from enum import Enum, auto

from ghsync_core.catalogue.fields import CIVIL_TIME, DATE, OFFSET, Shape, instant

HOUR = 3600
DAY = 86_400
EPOCH = datetime(1970, 1, 1)
SECOND = timedelta(seconds=1)


class Axis(Enum):
    """The clock on which a stream is cut into days.

    A position is whole seconds since 1970 on that clock. `bound` gives it back in the axis's own
    type, so that an instant, a civil time and a date never stand in for each other.
    """

    PHYSICAL = auto()
    CIVIL = auto()
    DATE = auto()

    def bound(self, position: int) -> date:
        moment = EPOCH + timedelta(seconds=position)
        if self is Axis.DATE:
            return moment.date()
        return moment.replace(tzinfo=UTC) if self is Axis.PHYSICAL else moment


def position(value: date) -> int:
    if isinstance(value, datetime):
        return (value.replace(tzinfo=None) - EPOCH) // SECOND
    return (value - EPOCH.date()).days * DAY


def day_at(seconds: int) -> date:
    return EPOCH.date() + timedelta(days=seconds // DAY)


@dataclass(frozen=True)
class Column:
    name: str
    sql_type: str
    doc: str


@dataclass(frozen=True, eq=False)
class Timing:
    axis: Axis
    member: str  # the filter member, after the type's prefix
    shape: Shape  # the payload's time fields
    columns: tuple[Column, ...]  # the first one decides the day
    day_rule: str
    narrows: bool = True  # a query can single out the instant at which a page ended
    open_ended: bool = False  # a query takes no upper bound


_START = Column("start_time", "timestamptz", "When it began")
_END = Column("end_time", "timestamptz", "When it ended")
_OFFSETS = (
    Column("start_utc_offset_seconds", "integer", "The wearer's UTC offset at the start"),
    Column("end_utc_offset_seconds", "integer", "The wearer's UTC offset at the end"),
)


def _interval(*, end_required: bool = False) -> Shape:
    return {
        "interval": {
            "startTime": instant(required=True),
            "endTime": instant(required=end_required),
            "startUtcOffset": OFFSET,
            "endUtcOffset": OFFSET,
            "civilStartTime": CIVIL_TIME,
            "civilEndTime": CIVIL_TIME,
        }
    }


SAMPLE = Timing(
    Axis.PHYSICAL,
    "sample_time.physical_time",
    {
        "sampleTime": {
            "physicalTime": instant(required=True),
            "utcOffset": OFFSET,
            "civilTime": CIVIL_TIME,
        }
    },
    (
        Column("sample_time", "timestamptz", "When it was measured"),
        Column("utc_offset_seconds", "integer", "The wearer's UTC offset at that time"),
    ),
    "its instant, in UTC",
)
INTERVAL = Timing(
    Axis.PHYSICAL,
    "interval.start_time",
    _interval(),
    (_START, _END, *_OFFSETS),
    "its start, in UTC",
)
# Sleep is filtered by its end but ordered by its start, so no query can isolate a page's seam.
SLEEP = Timing(
    Axis.PHYSICAL,
    "interval.end_time",
    _interval(end_required=True),
    (_END, _START, *_OFFSETS),
    "its end, in UTC",
    narrows=False,
)
SESSION = Timing(
    Axis.CIVIL,
    "interval.civil_start_time",
    _interval(),
    (
        Column("civil_start_time", "timestamp", "When it began, on the wearer's clock"),
        *INTERVAL.columns,
    ),
    "its start, on the wearer's clock",
)
ECG = replace(INTERVAL, narrows=False, open_ended=True)
DAILY = Timing(
    Axis.DATE,
    "date",
    {"date": DATE},
    (Column("date", "date", "The wearer's local date"),),
    "its own date",
    narrows=False,
)
