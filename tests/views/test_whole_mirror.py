import re

import pytest

from ghsync_cli import data_dictionary
from ghsync_cli.export.selections import VIEWS
from ghsync_core.store.database import connect
from tests.views.helpers import ROOT, march

QUERIES = re.findall(r"```sql\n(.*?)```", (ROOT / "docs/query.md").read_text("utf-8"), re.DOTALL)
STREAMS = (
    *("steps_daily", "steps_reconciled", "heart_rate_raw", "daily_resting_heart_rate_raw"),
    *("sleep_raw", "sleep_reconciled", "exercise_raw", "exercise_reconciled"),
    *("weight_raw", "total_calories_daily", "nutrition_log_daily"),
)


@pytest.fixture(scope="module")
def synced(new_rig):
    with new_rig() as rig:
        rig.configure(*STREAMS)
        rig.join(heart_rate_per_day=1500)
        rig.sync()
        rig.sql("ANALYZE heart_rate_raw, steps_reconciled")
        yield rig


def test_the_manual_has_ten_queries():
    assert len(QUERIES) == 10


@pytest.mark.parametrize("query", QUERIES, ids=range(1, len(QUERIES) + 1))
def test_each_query_in_the_manual_fills_all_its_columns(synced, query):
    rows = synced.sql(query)
    assert any(None not in row for row in rows)


def test_every_view_starts_with_account_and_date_and_is_fully_commented(synced):
    found = synced.sql(
        """SELECT relname, (array_agg(attname::text ORDER BY attnum))[:2],
                  every(obj_description(c.oid, 'pg_class') IS NOT NULL
                        AND col_description(c.oid, attnum) IS NOT NULL)
             FROM pg_class c JOIN pg_attribute ON attrelid = c.oid
            WHERE relnamespace = 'health'::regnamespace GROUP BY 1"""
    )
    assert sorted(found) == [(name, ["account", "date"], True) for name in sorted(VIEWS)]


def test_the_data_dictionary_is_current(synced):
    with connect(synced.url) as db:
        is_current = (ROOT / "docs/data-dictionary.md").read_text(
            "utf-8"
        ) == data_dictionary.render(db)
    assert is_current, f"The page is stale. Run: {data_dictionary.COMMAND}"


def test_minute_steps_add_up_to_googles_rollup_on_every_day(synced):
    summed = "SELECT date, sum(steps) FROM health.steps WHERE date > '2026-03-01' GROUP BY 1"
    rollups = synced.sql("SELECT date, count_sum FROM steps_daily WHERE date > '2026-03-01'")
    assert len(rollups) > 15
    assert dict(synced.sql(summed)) == dict(rollups)


def scans(plan):
    if "Relation Name" in plan:
        yield plan
    for child in plan.get("Plans", ()):
        yield from scans(child)


@pytest.mark.parametrize(
    ("view", "table", "time"),
    [("heart_rate", "heart_rate_raw", "time"), ("steps", "steps_reconciled", "start_time")],
)
@pytest.mark.parametrize(
    "condition",
    [
        f"date = '{march(8)}'",
        f"date BETWEEN '{march(8)}' AND '{march(9)}'",
        "{time} BETWEEN '2026-03-08 00:00Z' AND '2026-03-09 00:00Z'",
    ],
)
def test_a_filter_reads_only_the_days_around_it(synced, view, table, time, condition):
    query = f"SELECT * FROM health.{view} WHERE account = 'me' AND {condition.format(time=time)}"
    ((explained,),) = synced.sql(f"EXPLAIN (ANALYZE, FORMAT JSON) {query}")

    plan = explained[0]["Plan"]
    read = sum(
        (scan["Actual Rows"] + scan.get("Rows Removed by Filter", 0)) * scan["Actual Loops"]
        for scan in scans(plan)
    )
    assert 0 < plan["Actual Rows"] <= read < synced.value(f"SELECT count(*) FROM {table}") / 2
