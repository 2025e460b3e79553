import pytest

from ghsync_sim import points
from tests.views.helpers import at, by_date, case, march, mirror


def test_a_walk_seen_by_three_sources_counts_once(rig):
    person = mirror(rig, steps_reconciled=case("steps.reconcile.three-sources-merged"))
    person.put("steps_raw", *case("steps.list.three-sources"))
    rig.configure("steps_raw")
    rig.history()

    assert rig.value("SELECT sum(count) FROM steps_raw") == 478
    assert list(by_date(rig, "steps").values()) == [164]
    assert rig.value("SELECT sum(steps) FROM health.steps") == 164


def test_raw_sources_alone_give_no_total(rig):
    resting = case("daily-resting-heart-rate.list.date-only")
    mirror(rig, steps_raw=case("steps.list.three-sources"), daily_resting_heart_rate_raw=resting)

    assert by_date(rig, "steps, resting_heart_rate_bpm") == {
        7: (None, 60),
        8: (None, 63),
        9: (None, 61),
    }


def test_rollups_come_before_reconciled_records_and_are_in_the_named_units(rig):
    mirror(
        rig,
        steps_daily=case("steps.dailyRollUp.three-days"),
        steps_reconciled=case("steps.reconcile.three-sources-merged"),
        distance_daily=case("distance.dailyRollUp.millimetres"),
        total_calories_daily=case("total-calories.dailyRollUp.three-days"),
    )

    assert by_date(rig, "steps, distance_meters, total_energy_kcal") == {
        7: (5296, 3902.1, 2058.661204),
        8: (11038, 8137.45, 2467.093552),
        9: (7412, None, 2211.40718),
    }


@pytest.mark.parametrize("representation", ["daily", "reconciled"])
def test_minutes_are_the_same_from_either_stream_and_never_doubled_again(rig, representation):
    person = mirror(
        rig,
        active_minutes_raw=case("active-minutes.list.ends-at-midnight"),
        active_zone_minutes_raw=case("active-zone-minutes.list.double-weight"),
    )
    person.put("floors_reconciled", points.interval("floors", at(8, 23), count="3"))
    types = ("active_minutes", "active_zone_minutes")
    rig.configure("floors_reconciled", *(f"{each}_{representation}" for each in types))
    rig.history()

    columns = "active_minutes, moderate_to_vigorous_minutes, active_zone_minutes, floors"
    assert by_date(rig, columns) == {8: (3, 2, 5, 3)}


def test_a_day_without_data_is_null_and_a_true_zero_is_zero(rig):
    buckets = [points.rollup("steps", march(3), countSum="900"), points.rollup("steps", march(5))]
    mirror(rig, steps_daily=buckets)

    assert by_date(rig, "steps") == {3: 900, 4: None, 5: 0}
    ((_, _, *values),) = rig.sql("SELECT * FROM health.daily_summary WHERE date = '2026-03-04'")
    assert set(values) == {None}


def test_a_nightly_measurement_from_two_sources_gives_one_row_with_fitbits_value(rig):
    readings = [
        points.daily("daily-resting-heart-rate", march(day), source=source, beatsPerMinute=value)
        for day in range(2, 10)
        for source, value in ((points.PHONE, "70"), (points.BAND, "58"))
    ]
    mirror(rig, daily_resting_heart_rate_raw=readings)

    assert by_date(rig, "resting_heart_rate_bpm") == dict.fromkeys(range(2, 10), 58)


def test_skin_temperature_has_no_change_until_there_is_a_baseline(rig):
    nights = case("daily-sleep-temperature-derivations.list.nan-baseline")
    mirror(rig, daily_sleep_temperature_derivations_raw=nights)

    known = "skin_temperature_celsius IS NOT NULL, skin_temperature_change_celsius IS NOT NULL"
    assert by_date(rig, known) == {7: (True, False), 8: (True, False), 9: (True, True)}


def test_two_weighings_are_two_rows_and_one_daily_average(rig):
    mirror(rig, weight_raw=case("weight.list.manual-and-scale"))

    weighings = rig.sql("SELECT date, weight_kg FROM health.body ORDER BY 2")
    assert weighings == [(march(8), 71.85), (march(8), 72.48)]
    assert by_date(rig, "weight_kg") == {8: pytest.approx(72.165)}


def test_food_and_drink_are_totalled_by_local_date(rig):
    protein = [{"nutrient": "PROTEIN", "quantity": {"grams": 20}}]
    supper = points.interval(
        "nutrition-log", at(8, 22), id="1", energy={"kcal": 600}, nutrients=protein
    )
    drinks = case("hydration-log.list.all-at-midnight")
    mirror(rig, hydration_log_raw=drinks, nutrition_log_raw=[supper])
    rig.configure("hydration_log_daily", "nutrition_log_daily")
    rig.history()

    assert by_date(rig, "water_milliliters, energy_kcal, protein_grams", "nutrition") == {
        7: (250, None, None),
        8: (1160, 600, 20),
    }
