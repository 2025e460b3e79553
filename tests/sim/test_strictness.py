from datetime import date, timedelta

import pytest

from ghsync_sim import Person

START, CIVIL = "steps.interval.start_time", "steps.interval.civil_start_time"
NOON = '"2026-03-08T12:00:00Z"'


def cause(reply):
    info = reply.json()["error"]["details"][0]
    return reply.status_code, info.get("metadata", {}).get("detailedReasons", info["reason"])


@pytest.mark.parametrize(
    ("stream", "text", "suffix"),
    [
        ("sleep_raw", f"sleep.interval.start_time >= {NOON}", "DATA_TYPE_MEMBER"),
        ("exercise_raw", f"exercise.interval.start_time >= {NOON}", "DATA_TYPE_MEMBER"),
        ("steps_raw", f"{START} <= {NOON}", "RESTRICTION_COMPARATOR"),
        (
            "electrocardiogram_raw",
            f"electrocardiogram.interval.start_time < {NOON}",
            "RESTRICTION_COMPARATOR",
        ),
        ("steps_raw", f"{START} >= {NOON} OR {START} < {NOON}", "EXPRESSION_STRUCTURE"),
        ("steps_raw", f'{START} >= {NOON} AND {CIVIL} < "2026-03-09"', "MIXED_TIME_RESTRICTIONS"),
        ("distance_raw", f"{START} >= {NOON}", "COLLECTION_MISMATCH"),
        (
            "heart_rate_raw",
            f"heartRate.sample_time.physical_time >= {NOON}",
            "DATA_TYPE_RESTRICTION",
        ),
        ("steps_raw", f'{START} >= "2026-03-08"', "TIMESTAMP_FORMAT"),
        ("steps_raw", f"{CIVIL} >= {NOON}", "CIVIL_DATE_TIME_FORMAT"),
        (
            "daily_vo2_max_raw",
            'daily_vo2_max.date >= "2026-03-08T00:00:00"',
            "CIVIL_DATE_TIME_FORMAT",
        ),
        ("steps_raw", f"{START} >= 2026", "SYNTAX"),
    ],
)
def test_a_bad_filter_is_refused_with_its_cause(blank, stream, text, suffix):
    assert cause(blank.page(stream, filter=text)) == (400, f"INVALID_DATA_POINT_FILTER_{suffix}")


def test_bad_requests_get_googles_reasons(blank):
    empty_range = blank.page("steps_raw", filter=f"{START} >= {NOON} AND {START} < {NOON}")
    assert cause(empty_range) == (400, "INVALID_TIME_RANGE")
    assert cause(blank.page("steps_raw", pageSize=-1)) == (400, "INVALID_PAGE_SIZE")
    assert cause(blank.get("dataTypes/floors/dataPoints")) == (400, "UNSUPPORTED_DATA_TYPE_ACTION")
    assert cause(blank.get("dataTypes/x/dataPoints")) == (
        400,
        "INVALID_PARENT_DATA_TYPE_COLLECTION",
    )
    assert blank.page("steps_raw", page_sise=1).status_code == 400
    unknown = blank.get("nothing")
    assert (unknown.status_code, unknown.text[:9]) == (404, "<!DOCTYPE")


@pytest.mark.parametrize(("type_id", "cap"), [("steps", 90), ("total-calories", 14)])
def test_rollups_are_capped_by_range_and_by_page_size(blank, type_id, cap):
    def ask(days, **fields):
        return blank.rollup(type_id, date(2025, 1, 1), date(2025, 1, 1) + timedelta(days), **fields)

    assert ask(cap).json() == {}
    assert cause(ask(cap + 1)) == (400, "INVALID_ROLLUP_QUERY_DURATION")
    assert cause(ask(1, pageSize=cap + 1)) == (400, "INVALID_ROLLUP_QUERY_DURATION")
    assert cause(ask(1, windowSizeDays=0)) == (400, "INVALID_ROLLUP_WINDOW")


def test_bounds_are_half_open_to_the_microsecond(api):
    [point] = api.person.truth("weight_raw", date(2026, 3, 3))
    at, member = point["weight"]["sampleTime"]["physicalTime"], "weight.sample_time.physical_time"
    after = at.replace("482913", "482914")
    assert api.walk("weight_raw", filter=f'{member} >= "{at}" AND {member} < "{after}"') == [point]
    assert point not in api.walk("weight_raw", filter=f'{member} < "{at}"')


def test_a_civil_day_follows_each_points_own_clock(api):
    member = "heart_rate.sample_time.civil_time"
    served = api.walk(
        "heart_rate_raw",
        pageSize=200,
        filter=f'{member} >= "2026-03-08" AND {member} < "2026-03-09"',
    )
    times = [point["heartRate"]["sampleTime"] for point in served]
    assert {time["civilTime"]["date"]["day"] for time in times} == {8}
    assert {time["utcOffset"] for time in times} == {"-28800s", "-25200s"}
    assert 2 not in {time["civilTime"]["time"].get("hours") for time in times}


def test_scopes_and_account_state_are_enforced(call_as, api):
    narrow = call_as(api.person, ["activity_and_fitness"])
    assert narrow.page("steps_raw").status_code == 200
    for refused in (
        narrow.page("sleep_raw"),
        narrow.get("settings"),
        narrow.get("dataTypes/exercise/dataPoints/1:exportExerciseTcx"),
    ):
        assert cause(refused) == (403, "MISSING_OAUTH_SCOPE")
    foreign = call_as(api.person, ["sleep", "https://www.googleapis.com/auth/drive"])
    assert cause(foreign.page("sleep_raw")) == (403, "DISALLOWED_OAUTH_SCOPES")
    api.person.linked = False
    assert cause(api.get("identity")) == (400, "ACCOUNT_NOT_LINKED")


def test_a_page_token_serves_only_its_own_request_and_only_for_a_while(sim, api, call_as, clock):
    token = api.page("steps_raw", pageSize=5).json()["nextPageToken"]
    other = call_as(Person.blank())
    sim.quirks.page_token_lifetime = timedelta(minutes=5)
    assert api.page("steps_raw", pageSize=5, pageToken=token).status_code == 200
    refused = [
        api.page("steps_raw", pageSize=6, pageToken=token),
        api.page("distance_raw", pageSize=5, pageToken=token),
        other.page("steps_raw", pageSize=5, pageToken=token),
    ]
    clock.time += timedelta(minutes=5)
    refused.append(api.page("steps_raw", pageSize=5, pageToken=token))
    assert {cause(reply) for reply in refused} == {(400, "INVALID_PAGE_TOKEN")}
