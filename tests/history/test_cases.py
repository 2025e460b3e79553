"""Each response body in `tests/cases`, served over HTTP, and what it must leave in the tables."""

import json
from datetime import date, timedelta
from pathlib import Path

import pytest

from ghsync_core.progress import Outcome
from ghsync_sim import Person, faults

CASES = Path(__file__).parent.parent / "cases"
REPRESENTATIONS = {"list": "raw", "reconcile": "reconciled", "dailyRollUp": "daily"}
D7, D8, D9 = (date(2026, 3, n) for n in (7, 8, 9))


def local(time, offset):
    return f"({time} AT TIME ZONE 'UTC' + {offset} * interval '1s')::date"


STARTED = local("start_time", "start_utc_offset_seconds")
WOKE = local("end_time", "end_utc_offset_seconds")
SAMPLED = local("sample_time", "utc_offset_seconds")
STAGES = "jsonb_array_length(stages)"
NOTHING = ("count(*)", [(0,)])

# The case's name, the columns to select (a GROUP BY may follow a "|"), and the rows they give.
EXPECTED = {
    "steps.list.dst-minutes": (
        f"{STARTED}, sum(count), max(end_time - start_time) | 1",
        [(day, steps, timedelta(seconds=60)) for day, steps in ((D7, 102), (D8, 51), (D9, 6))],
    ),
    "steps.list.three-sources": ("count(*), sum(count), count(DISTINCT source_id)", [(5, 478, 3)]),
    "steps.reconcile.three-sources-merged": ("count(*), sum(count)", [(2, 164)]),
    "steps.list.empty-last-page": NOTHING,
    "steps.dailyRollUp.three-days": ("date, count_sum", [(D7, 5296), (D8, 11038), (D9, 7412)]),
    "distance.dailyRollUp.millimetres": ("date, millimeters_sum", [(D7, 3902100), (D8, 8137450)]),
    "basal-energy-burned.list.no-data": NOTHING,
    "active-minutes.list.ends-at-midnight": (
        f"{STARTED}, active_minutes_by_activity_level -> 0 ->> 'activityLevel',"
        " active_minutes_by_activity_level -> 0 -> 'activeMinutes'",
        [(D8, level, 1) for level in ("LIGHT", "MODERATE", "VIGOROUS")],
    ),
    "active-zone-minutes.list.double-weight": ("count(*), sum(active_zone_minutes)", [(3, 5)]),
    "sedentary-period.dailyRollUp.no-time-object": (
        "date, duration_sum",
        [(D8, timedelta(minutes=521))],
    ),
    "total-calories.dailyRollUp.three-days": (
        "date, kcal_sum",
        [(D7, 2058.661204), (D8, 2467.093552), (D9, 2211.40718)],
    ),
    "heart-rate.list.dst-seconds": (f"{SAMPLED}, count(*) | 1", [(D7, 1), (D8, 4)]),
    "daily-resting-heart-rate.list.date-only": (
        "date, beats_per_minute",
        [(D7, 60), (D8, 63), (D9, 61)],
    ),
    "daily-sleep-temperature-derivations.list.nan-baseline": (
        "date, nightly_temperature_celsius > 0, baseline_temperature_celsius,"
        " relative_nightly_stddev30d_celsius",
        [(D7, True, None, None), (D8, True, None, None), (D9, True, 33.52, 0.2184)],
    ),
    "daily-heart-rate-zones.list.each-date-twice": ("date, count(*) | 1", [(D7, 2), (D8, 2)]),
    "daily-heart-rate-zones.reconcile.one-per-date": (
        "date, jsonb_array_length(heart_rate_zones), heart_rate_zones -> 1 -> 'minBeatsPerMinute'",
        [(D7, 4, 111), (D8, 4, 113)],
    ),
    "respiratory-rate-sleep-summary.list.empty-id": (
        f"{SAMPLED}, count(*), count(name) | 1",
        [(D8, 2, 0), (D9, 1, 0)],
    ),
    "sleep.list.stages-across-dst": (
        f"{WOKE}, end_time - start_time, summary_minutes_asleep, {STAGES},"
        " jsonb_array_length(short_awakenings)",
        [(D8, timedelta(minutes=430), 414, 7, 2)],
    ),
    "sleep.reconcile.doubled-summary": (
        "jsonb_path_query_array(summary_stages_summary, '$.minutes'), right(name, 19)",
        [([16, 259, 70, 85], "7700000000000000101")],
    ),
    "sleep.list.before-stages": (f"{STAGES}, type", [(1, "CLASSIC")]),
    "sleep.list.two-sources-and-nap": (
        f"{WOKE}, summary_minutes_asleep",
        [(D9, 38), (D9, 420), (D9, 435)],
    ),
    "exercise.list.auto-detected": (
        "civil_start_time::date, metrics_summary_distance_millimeters, active_duration,"
        " display_name, (SELECT count(*) FROM routes)",
        [
            (D7, 1800000, timedelta(seconds=1440), "Walk", 0),
            (D8, None, timedelta(seconds=1187), "有酸素運動", 0),
        ],
    ),
    "exercise.list.gps-run-splits": (
        "civil_start_time::date, metrics_summary_distance_millimeters, active_duration,"
        " jsonb_array_length(splits), metrics_summary_avg_ground_contact_time_duration",
        [(D8, 2420000, timedelta(seconds=840), 3, timedelta(seconds=0.271))],
    ),
    "weight.list.manual-and-scale": (
        f"{SAMPLED}, weight_grams, extract(microseconds FROM sample_time)",
        [(D8, 71850, 5_000_000), (D8, 72480, 37_482_913)],
    ),
    "weight.reconcile.wearables-only-empty": NOTHING,
    "hydration-log.list.all-at-midnight": (
        "civil_start_time::date, count(*), sum(amount_consumed_milliliters) | 1",
        [(D7, 1, 250), (D8, 3, 1160)],
    ),
    "electrocardiogram.list.start-only": (
        f"{STARTED}, beats_per_minute_avg, end_time, source_id, waveform_samples",
        [(D9, 66, None, None, [-40, 12, 85, 610, 2140, -380, -95, 30, 160, 55])],
    ),
}
WITH_A_TOKEN = {"steps.list.empty-page-with-token", "heart-rate.list.tie-at-page-end"}


def body(case):
    return (CASES / f"{case}.json").read_bytes()


def serve(rig, stream, *bodies):
    """The first requests get these bodies, and the first window holds every day of the cases."""
    rig.configure(stream, history_floor=date(2026, 3, 6))
    if not rig.people:
        rig.join(Person.blank())
    sparse = {"per_day": 1, "rhythm": {"hourly": [0.04] * 24}, "capacity": 5000}
    rig.sql("UPDATE stream_state SET sizing = %s", json.dumps({"history": sparse}))
    for each in bodies:
        rig.sim.inject(faults.Canned(200, each), stream=stream, times=1)
    assert rig.history().outcome is Outcome.DONE


def test_no_case_is_left_out():
    names = {
        path.stem for path in CASES.glob("*.json") if path.stem.split(".")[1] in REPRESENTATIONS
    }
    assert names == EXPECTED.keys() | WITH_A_TOKEN


@pytest.mark.parametrize("case", EXPECTED)
def test_a_case_is_stored_as_it_should_be(rig, case):
    data_type, method, _ = case.split(".")
    # Weight has no reconciled stream; its empty answer is the same `{}` either way.
    representation = "raw" if data_type == "weight" else REPRESENTATIONS[method]
    stream = f"{data_type.replace('-', '_')}_{representation}"

    serve(rig, stream, body(case))

    select, expected = EXPECTED[case]
    columns, _, group = select.partition(" | ")
    assert sorted(rig.sql(f"SELECT {columns} FROM {stream} {group and 'GROUP BY 1'}")) == expected
    assert rig.value(f"SELECT count(extra) FROM {stream}") == 0
    assert ("DATA" in rig.marks(stream).values()) == (EXPECTED[case] is not NOTHING)


def test_an_empty_page_with_a_token_is_not_the_end(rig):
    serve(
        rig, "steps_raw", body("steps.list.empty-page-with-token"), body("steps.list.dst-minutes")
    )

    assert rig.asked()[1].page_token == "made-up-page-token-2"
    assert rig.value("SELECT count(*) FROM steps_raw") == 6


def test_the_instant_at_a_pages_end_is_read_again(rig):
    page = json.loads(body("heart-rate.list.tie-at-page-end"))
    last = page["dataPoints"][-1]
    skipped = {**last, "heartRate": {**last["heartRate"], "beatsPerMinute": "99"}}
    seam = json.dumps({"dataPoints": [last, skipped]}).encode()

    serve(
        rig, "heart_rate_raw", json.dumps(page).encode(), seam, body("steps.list.empty-last-page")
    )

    narrow = rig.asked()[1]
    assert (f"{narrow.start:%T}", f"{narrow.end:%T}") == ("00:21:06", "00:21:07")
    assert rig.value("SELECT count(*) FROM heart_rate_raw") == 4


def test_a_sleep_that_is_staged_later_stays_one_row(rig):
    serve(rig, "sleep_raw", body("sleep.list.before-stages"))
    rig.sql("DELETE FROM history_audit")
    serve(rig, "sleep_raw", body("sleep.list.stages-across-dst"))

    assert rig.sql(f"SELECT {STAGES}, stages::text ~ 'ASLEEP' FROM sleep_raw") == [(7, False)]


def test_unknown_fields_and_awkward_text_are_kept(rig):
    page = json.loads(body("exercise.list.gps-run-splits"))
    (point,) = page["dataPoints"]
    name = "\"}, NULL, '); DROP TABLE work; --\\ \n%s \0 🏃"
    point["exercise"] |= {"displayName": name, "exerciseType": "MOON_WALK", "mood": {"level": 2.0}}
    point["exercise"]["interval"]["zone"] = "PDT"
    point["exercise"]["splits"][0]["wind"] = "NaN"
    point["dataSource"]["device"]["colour"] = "red"
    point["revision"] = 10**30

    serve(rig, "exercise_raw", json.dumps(page).encode())

    stored = "display_name, exercise_type, extra, splits -> 0 ->> 'wind'"
    extra = {
        "exercise": {"mood": {"level": 2}, "interval": {"zone": "PDT"}},
        "revision": str(10**30),
    }
    assert rig.sql(f"SELECT {stored} FROM exercise_raw") == [
        (name.replace("\0", "\ufffd"), "MOON_WALK", extra, "NaN")
    ]
    assert rig.value("SELECT extra FROM sources") == {"device": {"colour": "red"}}
