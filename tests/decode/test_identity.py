"""What makes two records the same, and what a value means when it is absent or oddly spelled."""

import json
from datetime import UTC, date, datetime, timedelta, timezone
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ghsync_core.catalogue import STREAMS
from ghsync_core.decode.page import decode_page
from ghsync_core.errors import Failure
from ghsync_core.plan.window import Window
from ghsync_sim import Person, Simulator, points
from tests.rig import NOW

MARCH = Window.of_days(date(2026, 3, 1), date(2026, 4, 1))
AT = datetime(2026, 3, 8, 20, tzinfo=timezone(timedelta(hours=-7)))
CASES = Path(__file__).parent.parent / "cases"


def decode(stream, *records):
    key = "rollupDataPoints" if stream.endswith("_daily") else "dataPoints"
    page = decode_page(STREAMS[stream], MARCH, json.dumps({key: records}).encode())
    names = [column.name for column in STREAMS[stream].row_columns]
    return {key: dict(zip(names, row, strict=True)) for key, row in page.rows.items()}


def only(stream, record):
    (row,) = decode(stream, record).values()
    return row


@pytest.fixture(scope="module")
def samples():
    with Simulator(now=lambda: NOW) as sim:
        person = sim.add(Person(seed=2, since=date(2026, 3, 1), heart_rate_per_day=20, scale=0.01))
        found = {name: person.truth(name, date(2026, 3, 8))[:2] for name in STREAMS}
    return {name: records for name, records in found.items() if records}


def respelled(value, rng):
    if isinstance(value, dict):
        return {key: respelled(value[key], rng) for key in rng.sample(list(value), len(value))}
    if isinstance(value, list):
        return [respelled(each, rng) for each in value]
    if isinstance(value, str) and value.isdigit() and len(value) < 6:
        return rng.choice([value, int(value), float(value)])
    if type(value) in {int, float}:
        return rng.choice([value, float(value), str(value)])
    if isinstance(value, str) and value[-1:] == "s" and value[:-1].lstrip("-").isdigit():
        return rng.choice([value, f"{value[:-1]}.000s"])
    if isinstance(value, str) and value[-1:] == "Z" and value[:2] == "20":
        return rng.choice([value, datetime.fromisoformat(value).astimezone(AT.tzinfo).isoformat()])
    return value


@settings(max_examples=10)
@given(st.randoms(use_true_random=True))
def test_key_order_and_spelling_change_no_key_and_no_row(samples, rng):
    assert len(samples) > 45
    for stream, records in samples.items():
        assert decode(stream, *respelled(records, rng)) == decode(stream, *records), stream


@pytest.mark.parametrize(
    ("stream", "case", "key"),
    [
        ("heart_rate_raw", "heart-rate.list.dst-seconds", 9085645414961629991),
        ("steps_reconciled", "steps.reconcile.three-sources-merged", -3762634381997086866),
        ("steps_daily", "steps.dailyRollUp.three-days", 4282915392712432735),
        ("sleep_raw", "sleep.list.before-stages", 4785464884627393366),
        (
            "daily_heart_rate_zones_raw",
            "daily-heart-rate-zones.list.each-date-twice",
            -2887453771349048701,
        ),
        (
            "respiratory_rate_sleep_summary_raw",
            "respiratory-rate-sleep-summary.list.empty-id",
            -352562908418446449,
        ),
    ],
)
def test_keys_are_those_that_stored_mirrors_hold(stream, case, key):
    """If this fails, a change or a library upgrade has rekeyed records: see `KEY_POLICY`."""
    page = decode_page(STREAMS[stream], MARCH, (CASES / f"{case}.json").read_bytes())
    assert next(iter(page.rows)) == key


@pytest.mark.parametrize(
    "name",
    [
        "users/1/dataTypes/weight/dataPoints/",
        "users/1/dataTypes/weight/dataPoints",
        "users/1/dataTypes/height/dataPoints/5",
        "users//dataTypes/weight/dataPoints/5",
        "5",
    ],
)
def test_only_a_whole_name_of_the_right_type_is_an_identity(name):
    records = [{**points.sample("weight", AT, weightGrams=n), "name": name} for n in (1, 2)]
    assert [row["name"] for row in decode("weight_raw", *records).values()] == [None, None]


def test_a_named_record_keeps_its_key_when_it_moves():
    moved = [points.sample("weight", AT + timedelta(n), id="5", weightGrams=n) for n in (0, 1)]
    assert decode("weight_raw", moved[0]).keys() == decode("weight_raw", moved[1]).keys()


def test_a_reconciled_record_is_its_interval_and_zone():
    def minute(zone, minutes, end=None):
        return points.interval(
            "active-zone-minutes", AT, end, heartRateZone=zone, activeZoneMinutes=minutes
        )

    stream = "active_zone_minutes_reconciled"
    longer = minute("PEAK", "1", AT + timedelta(minutes=2))
    assert decode(stream, minute("PEAK", "1")).keys() == decode(stream, minute("PEAK", "2")).keys()
    assert len(decode(stream, minute("PEAK", "1"), minute("CARDIO", "1"), longer)) == 3
    with pytest.raises(Failure, match="CONFLICTING_DUPLICATE"):
        decode(stream, minute("PEAK", "1"), minute("PEAK", "2"))


def test_reconciled_active_minutes_are_told_apart_by_level():
    levels = ([{"activityLevel": level, "activeMinutes": "1"}] for level in ("LIGHT", "VIGOROUS"))
    records = [
        points.interval("active-minutes", AT, activeMinutesByActivityLevel=each) for each in levels
    ]
    assert len(decode("active_minutes_reconciled", *records)) == 2


def test_an_absent_value_is_null_except_for_true_zeros():
    assert only("steps_raw", points.interval("steps", AT))["count"] == 0
    assert only("steps_raw", points.interval("steps", AT, count=None))["count"] == 0
    assert (
        only("active_energy_burned_raw", points.interval("active-energy-burned", AT))["kcal"]
        is None
    )
    assert only("steps_daily", points.rollup("steps", AT.date()))["count_sum"] == 0


@pytest.mark.parametrize("spelled", ["NaN", "Infinity", "-Infinity"])
def test_a_number_that_is_not_finite_is_null(spelled):
    assert (
        only("weight_raw", points.sample("weight", AT, weightGrams=spelled))["weight_grams"] is None
    )
    bucket = points.rollup(
        "calories-in-heart-rate-zone", AT.date(), caloriesInHeartRateZones=[{"kcal": spelled}]
    )
    assert (
        only("calories_in_heart_rate_zone_daily", bucket)["calories_in_heart_rate_zones"]
        == '[{"kcal":null}]'
    )


def test_a_bucket_without_a_value_or_at_the_windows_end_is_no_record():
    keyless = points.rollup("steps", AT.date())
    del keyless["steps"]
    assert (
        decode("steps_daily", keyless, points.rollup("steps", date(2026, 4, 1), countSum="1")) == {}
    )
    assert decode("weight_daily", points.rollup("weight", AT.date())) == {}


def test_an_offset_and_a_civil_time_each_stand_in_for_the_other():
    beat = points.sample("heart-rate", AT, beatsPerMinute="60")
    del beat["heartRate"]["sampleTime"]["utcOffset"]
    assert only("heart_rate_raw", beat)["utc_offset_seconds"] == -7 * 3600
    workout = points.exercise(AT, AT + timedelta(hours=1), id="1")
    assert "civilStartTime" not in workout["exercise"]["interval"]
    assert only("exercise_raw", workout)["civil_start_time"] == datetime(2026, 3, 8, 20)


def test_nanoseconds_are_cut_to_microseconds():
    weight = points.sample("weight", AT, weightGrams=1)
    weight["weight"]["sampleTime"]["physicalTime"] = "2026-03-31T23:59:59.999999999Z"
    assert only("weight_raw", weight)["sample_time"] == datetime(
        2026, 3, 31, 23, 59, 59, 999999, UTC
    )


def test_either_spelling_of_a_name_and_of_the_main_sleep_flag_is_read():
    night = points.sleep(AT, AT + timedelta(hours=8), id="1", metadata={"main": True})
    row = only("sleep_reconciled", night)
    assert (row["metadata_main_sleep"], row["name"], row["extra"]) == (True, night["name"], None)


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("startTime", "2026-03-08T20:00:00"),
        ("startTime", "2026-03-08"),
        ("startTime", 1773025200),
        ("startTime", "1773025200"),
        ("endTime", "2026-03-01T00:00:00Z"),
        ("startUtcOffset", "99999s"),
        ("startUtcOffset", "-7h"),
        ("civilStartTime", {"date": {"year": 2026, "month": 13, "day": 1}}),
    ],
)
def test_an_invalid_time_is_refused_by_the_name_of_its_field(field, value):
    record = points.interval("steps", AT, count="1")
    record["steps"]["interval"][field] = value
    with pytest.raises(Failure, match=f"INVALID_RECORD.*{field}"):
        decode("steps_raw", record)
