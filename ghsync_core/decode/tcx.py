"""Reads the track out of a workout's TCX document."""

import math
from datetime import UTC, datetime
from io import BytesIO
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError

from defusedxml.ElementTree import iterparse

from ghsync_core.decode.page import decode_document
from ghsync_core.errors import Failure, Kind

MAX_DEPTH = 32
MAX_ELEMENTS = 1_000_000  # a day-long track at one point a second has fewer


class TrackPoint(NamedTuple):
    time: datetime | None
    latitude: float | None
    longitude: float | None
    altitude_meters: float | None
    distance_meters: float | None
    beats_per_minute: int | None


class Route(NamedTuple):
    tcx: bytes
    track: list[TrackPoint]


def decode_route(body: bytes) -> Route:
    if body.lstrip().startswith(b"{"):  # the form that Google uses without alt=media
        body = str(decode_document(body).get("tcxData")).encode()
    try:
        return Route(body, _track(body))
    except (ParseError, ValueError, LookupError, OverflowError):
        raise Failure(
            Kind.CONTENT, "INVALID_TCX", "the route is not a whole TCX document"
        ) from None


def _track(tcx: bytes) -> list[TrackPoint]:
    track, depth, elements = [], 0, 0
    for event, element in iterparse(BytesIO(tcx), ("start", "end"), forbid_dtd=True):
        tag = element.tag.rpartition("}")[2]
        if event == "start":
            depth, elements = depth + 1, elements + 1
            is_foreign = depth == 1 and tag != "TrainingCenterDatabase"
            if is_foreign or depth > MAX_DEPTH or elements > MAX_ELEMENTS:
                raise ValueError
            continue
        depth -= 1
        if tag == "Trackpoint":
            track.append(_point(element))
            element.clear()
    return track


def _point(element: Element) -> TrackPoint:
    texts = {each.tag.rpartition("}")[2]: (each.text or "").strip() for each in element.iter()}

    def number(tag: str, limit: float = math.inf) -> float | None:
        value = float(texts.get(tag) or "nan")
        if math.isfinite(value) and abs(value) > limit:
            raise ValueError
        return value if math.isfinite(value) else None

    time = datetime.fromisoformat(texts["Time"]) if texts.get("Time") else None
    pulse = number("Value", 2**15)  # inside HeartRateBpm
    return TrackPoint(
        time and time.replace(tzinfo=time.tzinfo or UTC).astimezone(UTC),
        number("LatitudeDegrees", 90),
        number("LongitudeDegrees", 180),
        number("AltitudeMeters"),
        number("DistanceMeters"),
        None if pulse is None else round(pulse),
    )
