"""The catalogue, held against Google's discovery document and the migrated database."""

import json
from collections import Counter
from importlib.resources import files

import pytest

from ghsync_core.catalogue import STREAMS
from ghsync_core.catalogue.fields import SOURCE, Field, Value
from ghsync_core.decode.schema import point_shape
from ghsync_sim import STREAMS as SERVED

DISCOVERY = files("googleapiclient") / "discovery_cache/documents/health.v4.json"
SCHEMAS = json.loads(DISCOVERY.read_bytes())["schemas"]
POINTS = {"raw": "DataPoint", "reconciled": "ReconciledDataPoint", "daily": "DailyRollupDataPoint"}
HOMES = {
    "int64": {Value.INT64},
    "int32": {Value.INT32, Value.CALENDAR},
    "double": {Value.DOUBLE},
    "string": {Value.TEXT},
    "boolean": {Value.BOOL},
    "google-datetime": {Value.INSTANT},
    "google-duration": {Value.DURATION, Value.OFFSET},
}
NARROWED = {"heartRate.beatsPerMinute"}


def assert_same(declared, schema, path):
    if "$ref" in schema:
        members = SCHEMAS[schema["$ref"]]["properties"]
        assert set(declared) == set(members), path
        for key, member in members.items():
            assert_same(declared[key], member, f"{path}.{key}")
    elif schema["type"] == "array":
        assert declared.value is Value.LIST, path
        assert_same(declared.item, schema["items"], path)
    else:
        assert isinstance(declared, Field), path
        google = "int32" if path in NARROWED else schema.get("format", schema["type"])
        assert declared.value in HOMES[google], path


@pytest.mark.parametrize("stream", STREAMS.values(), ids=str)
def test_every_field_of_googles_has_a_home(stream):
    key = stream.type.json_key
    schema = SCHEMAS[POINTS[stream.representation]]["properties"][key]
    assert_same(point_shape(stream)[key], schema, key)


def test_every_field_of_a_source_has_a_home():
    assert_same(SOURCE, {"$ref": "DataSource"}, "dataSource")


def test_the_streams_are_all_that_google_lists_or_rolls_up():
    assert Counter(each.representation for each in STREAMS.values()) == {
        "raw": 35,
        "reconciled": 15,
        "daily": 20,
    }
    assert {name for name in SERVED if not name.endswith("_reconciled")} <= STREAMS.keys()


def test_the_migrated_tables_are_those_that_the_catalogue_declares(rig):
    spelled = {
        "timestamptz": "timestamp with time zone",
        "timestamp": "timestamp without time zone",
    }
    for stream in STREAMS.values():
        found = rig.sql(
            """SELECT attname, format_type(atttypid, NULL), col_description(attrelid, attnum)
                 FROM pg_attribute WHERE attrelid = %s::regclass AND attnum > 0 ORDER BY attnum""",
            stream.name,
        )
        assert all(column.doc for column in stream.columns), stream
        assert found == [
            (column.name, spelled.get(column.sql_type, column.sql_type), column.doc)
            for column in stream.columns
        ]
