"""Google's own client library is the judge of the simulator's paths and bodies."""

import json
from datetime import UTC, date, datetime, timedelta
from xml.etree import ElementTree

import pytest
from google.api_core.exceptions import BadRequest, NotFound
from google.devicesandservices import health_v4 as health
from google.oauth2.credentials import Credentials

from ghsync_sim import STREAMS, TYPES, Quirks

DAYS = [date(2026, 2, 28) + timedelta(n) for n in range(14)]
MARCH = {
    "start": {"date": {"year": 2026, "month": 3, "day": 1}},
    "end": {"date": {"year": 2026, "month": 3, "day": 13}},
}


@pytest.fixture
def connect(sim, api):
    info = sim.credentials(api.person)
    del info["type"]

    def connect(service):
        transport = service.get_transport_class("rest")(
            host=sim.url.removeprefix("http://"),
            url_scheme="http",
            credentials=Credentials(None, **info),
        )
        return service(transport=transport)

    return connect


@pytest.fixture
def google(connect):
    return connect(health.DataPointsServiceClient)


def strictly(message, body):
    return message.from_json(json.dumps(body), ignore_unknown_fields=False)


def test_google_reads_every_stream_and_finds_the_truth(sim, api, google):
    sim.quirks = Quirks(seam_skipping=False, empty_page_rate=0.2, trailing_page_rate=0.2)
    assert len(TYPES) == 38
    for stream, (datatype, view) in STREAMS.items():
        parent = f"users/me/dataTypes/{datatype.id}"
        if view == "daily":
            request = {"parent": parent, "range_": MARCH, "window_size_days": 1}
            read = google.daily_roll_up_data_points(request).rollup_data_points
            message = health.DailyRollupDataPoint
        elif view == "raw":
            read = google.list_data_points({"parent": parent, "page_size": 2000})
            message = health.DataPoint
        else:
            read = google.reconcile_data_points({"parent": parent, "page_size": 2000})
            message = health.ReconciledDataPoint
        truth = [point for day in reversed(DAYS) for point in api.person.truth(stream, day)]
        assert truth, stream
        expected = [message.serialize(strictly(message, point)) for point in truth]
        assert [message.serialize(point) for point in read] == expected, stream


def test_whole_bodies_have_no_field_that_google_does_not_know(api):
    bodies = {
        health.ListDataPointsResponse: api.page("steps_raw", pageSize=3),
        health.ReconcileDataPointsResponse: api.page("sleep_reconciled", pageSize=3),
        health.DailyRollUpDataPointsResponse: api.rollup("steps", DAYS[0], DAYS[5]),
        health.Identity: api.get("identity"),
        health.Profile: api.get("profile"),
        health.Settings: api.get("settings"),
        health.IrnProfile: api.get("irnProfile"),
        health.ListPairedDevicesResponse: api.get("pairedDevices"),
    }
    for message, reply in bodies.items():
        assert strictly(message, reply.json()), message


def test_google_gets_each_named_type_by_name(google):
    for datatype in (datatype for datatype in TYPES.values() if "get" in datatype.methods):
        listed = next(iter(google.list_data_points(parent=f"users/me/dataTypes/{datatype.id}")))
        assert google.get_data_point(name=listed.name) == listed
    with pytest.raises(NotFound):
        google.get_data_point(name="users/me/dataTypes/sleep/dataPoints/1")
    with pytest.raises(BadRequest):
        google.list_data_points(parent="users/me/dataTypes/floors")


def test_hourly_rollups_add_up_to_the_reconciled_points(api, google):
    start = datetime(2026, 3, 8, tzinfo=UTC)
    hours = google.roll_up_data_points(
        {
            "parent": "users/me/dataTypes/steps",
            "range_": {"start_time": start, "end_time": start + timedelta(1)},
            "window_size": timedelta(hours=1),
            "page_size": 5,
        }
    )
    points = api.person.truth("steps_reconciled", start.date())
    assert (
        sum(h.steps.count_sum for h in hours) == sum(int(p["steps"]["count"]) for p in points) > 0
    )


def test_google_exports_a_route_that_ends_where_it_began(google):
    workouts = google.list_data_points(parent="users/me/dataTypes/exercise")
    has_gps = {point.exercise.exercise_metadata.has_gps: point.name for point in workouts}

    def latitudes(name):
        document = ElementTree.fromstring(google.export_exercise_tcx(name=name).tcx_data)
        return [node.text for node in document.findall(".//{*}LatitudeDegrees")]

    route = latitudes(has_gps[True])
    assert route[0] == route[-1] != route[len(route) // 2]
    assert latitudes(has_gps[False]) == []


def test_google_reads_the_account(api, connect, clock):
    account = connect(health.HealthProfileServiceClient)
    assert account.get_identity(name="users/me/identity").health_user_id == api.person.user_id
    assert account.get_settings(name="users/me/settings").utc_offset == timedelta(hours=-7)
    assert account.get_profile(name="users/me/profile").membership_start_date.month == 3
    assert [d.last_sync_time for d in account.list_paired_devices(parent="users/me")] == [clock()]
