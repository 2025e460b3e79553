"""Cassettes pin the exact requests for each kind of stream.

To record them again, delete `tests/history/cassettes` and run this file with RECORD=1.
"""

import os
from datetime import date
from pathlib import Path

import pytest
import vcr

from ghsync_core.progress import Outcome

CASSETTES = Path(__file__).parent / "cassettes"
KINDS = {
    "sample": "weight_raw",
    "interval": "altitude_raw",
    "reconciled": "floors_reconciled",
    "sleep": "sleep_raw",
    "civil": "hydration_log_raw",
    "ecg": "electrocardiogram_raw",
    "date": "daily_resting_heart_rate_raw",
    "rollup": "steps_daily",
    "paged": "hydration_log_raw",
}


def without_the_port(request):
    request.uri = "http://google" + request.uri[request.uri.index("/", len("http://")) :]
    return request


def without_the_date(response):
    response["headers"] = {k: v for k, v in response["headers"].items() if k.lower() != "date"}
    return response


@pytest.mark.parametrize("kind", KINDS)
def test_the_requests_are_exactly_those_recorded(rig, kind):
    rig.configure(KINDS[kind], history_floor=date(2026, 3, 11), max_in_flight=1)
    rig.join()
    rig.sim.quirks.page_cap = 6 if kind == "paged" else 5000
    rig.sim.requests.clear()
    recording = bool(os.environ.get("RECORD"))
    path = CASSETTES / f"{kind}.yaml"

    with vcr.use_cassette(
        path,
        record_mode="once" if recording else "none",
        match_on=["method", "uri", "raw_body", "headers"],
        filter_headers=[("authorization", "FILTERED"), "host"],
        before_record_request=without_the_port,
        before_record_response=without_the_date,
    ) as cassette:
        assert rig.history().outcome is Outcome.DONE

    assert recording or (cassette.all_played and not rig.sim.requests)
    assert not any(secret in path.read_text() for secret in rig.sim.oauth.secrets)
    rig.assert_history_is_whole()
