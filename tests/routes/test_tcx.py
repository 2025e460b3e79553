import json
from datetime import UTC, datetime

import pytest

from ghsync_core.decode.tcx import decode_route
from ghsync_core.errors import Failure


def tcx(inside, prolog=""):
    return (
        f"{prolog}<TrainingCenterDatabase xmlns='urn:t'>{inside}</TrainingCenterDatabase>".encode()
    )


def point(inside):
    return tcx(f"<Trackpoint>{inside}</Trackpoint>")


WHOLE = point(
    """<Time>2026-03-05T04:00:00.000-08:00</Time>
       <Position><LatitudeDegrees>47.5</LatitudeDegrees>
                 <LongitudeDegrees>-122.25</LongitudeDegrees></Position>
       <AltitudeMeters>12.5</AltitudeMeters><DistanceMeters>3</DistanceMeters>
       <HeartRateBpm><Value>141</Value></HeartRateBpm>"""
)
LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))


@pytest.mark.parametrize("body", [WHOLE, json.dumps({"tcxData": WHOLE.decode()}).encode()])
def test_a_track_point_is_read_from_xml_or_its_json_wrapper(body):
    noon = datetime(2026, 3, 5, 12, tzinfo=UTC)
    assert decode_route(body) == (WHOLE, [(noon, 47.5, -122.25, 12.5, 3, 141)])


def test_absent_values_are_none():
    assert decode_route(point("<AltitudeMeters>NaN</AltitudeMeters>")).track == [(None,) * 6]


REFUSED = {
    "empty": b"",
    "cut short": WHOLE[:-10],
    "html": b"<html><body>Sign in</body></html>",
    "json without a route": b"{}",
    "entity bomb": tcx("&e9;", f'<!DOCTYPE x [<!ENTITY e0 "ha">{LAUGHS}]>'),
    "external entity": tcx("&e;", '<!DOCTYPE x [<!ENTITY e SYSTEM "absent.txt">]>'),
    "deep nesting": tcx("<a>" * 5000 + "</a>" * 5000),
    "unknown encoding": tcx("", '<?xml version="1.0" encoding="nope"?>'),
    "off the globe": point("<LatitudeDegrees>91</LatitudeDegrees>"),
    "no time": point("<Time>noon</Time>"),
    "before the calendar": point("<Time>0001-01-01T00:00:00+14:00</Time>"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_broken_or_hostile_document_is_refused(case):
    with pytest.raises(Failure, match="INVALID_TCX"):
        decode_route(REFUSED[case])


def test_a_flood_of_elements_is_refused(monkeypatch):
    monkeypatch.setattr("ghsync_core.decode.tcx.MAX_ELEMENTS", 100)
    assert decode_route(tcx("<a/>" * 99)).track == []
    with pytest.raises(Failure, match="INVALID_TCX"):
        decode_route(tcx("<a/>" * 100))
