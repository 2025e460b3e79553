"""Markers in tokens, ids and health data must reach no log, error or traceback."""

import logging
import traceback
from datetime import datetime, time

import pytest
from psycopg.conninfo import conninfo_to_dict

from ghsync_core.errors import GhsyncError
from ghsync_core.progress import LaneName
from ghsync_sim import Quirks, faults, points
from ghsync_sim.messages import error_body
from tests.faults.backfill import SPARSE, Backfill
from tests.rig import NOW

USER, POINT, GRAMS, WORD = "7391846502817", "5550123987654", "8675309", "Zebrafinch"
QUOTE = f"{USER} {POINT} {GRAMS} {WORD}"
LANES = (LaneName.FAST, LaneName.HISTORY)
ECHOES = [
    faults.Canned(500, error_body(500, QUOTE)),
    faults.Canned(400, error_body(400, QUOTE, "INVALID_THING", detailedReasons=QUOTE)),
    faults.Canned(429, error_body(429, QUOTE), {"Retry-After": QUOTE}),
    faults.Canned(200, error_body(500, QUOTE)),
    faults.Canned(200, f"<html>{QUOTE}"),
    faults.Canned(200, QUOTE, {"Content-Encoding": "gzip"}),
    faults.Canned(200, "{}", {f"bad header {QUOTE}": "x"}),
    faults.Canned(302, "", {"Location": f"/{USER}/{WORD}"}),
    faults.CutBody(honest_length=True, share=0.9),
    faults.BadChunk(),
    faults.Reset(),
    faults.InvalidPageToken(),
]


def planted(rig):
    backfill = Backfill(rig, floor=rig.history_days[-4], user_id=USER)
    backfill.sim.quirks = Quirks.none(page_cap=30, rotate_refresh_tokens=True)
    backfill.person.put(SPARSE, weighing(rig, -1, id=POINT, weightGrams=int(GRAMS), notes=WORD))
    return backfill


def weighing(rig, day, **values):
    return points.sample(
        "weight", datetime.combine(rig.history_days[day], time(9), NOW.tzinfo), **values
    )


def inject_everything(backfill, echoes, times):
    for number, fault in enumerate(echoes):
        backfill.sim.inject(fault, skip=2 * number, times=times)
    backfill.sim.oauth.expire_access_tokens()


def assert_no_marker_in(text, backfill):
    rig, sim = backfill.rig, backfill.sim
    page_tokens = [each.page_token for each in sim.requests if each.page_token]
    assert page_tokens
    password = conninfo_to_dict(rig.url)["password"]
    markers = [USER, POINT, GRAMS, WORD, password, *sim.oauth.secrets, *page_tokens]
    reasons = rig.sql("SELECT reason FROM history_audit UNION SELECT reason FROM day_status")
    unwrapped = "".join(f"{text}{reasons}".split())
    assert [marker for marker in markers if marker in unwrapped] == []


def test_no_marker_reaches_a_log_a_report_or_a_traceback(rig, caplog):
    caplog.set_level(1)
    backfill, said = planted(rig), []

    def fails(action):
        with pytest.raises(GhsyncError) as caught:
            action()
        said.extend(traceback.format_exception(caught.value))

    rig.sql(f"ALTER TABLE {SPARSE} ADD CONSTRAINT refuses CHECK (false)")
    fails(rig.history)  # PostgreSQL's own message quotes the row
    rig.sql(f"ALTER TABLE {SPARSE} DROP CONSTRAINT refuses")
    (invalid,) = backfill.person.put(SPARSE, weighing(rig, -2, id=POINT + "1", weightGrams=QUOTE))
    inject_everything(backfill, ECHOES, times=3)
    backfill.sim.inject(faults.Canned(200, {"access_token": QUOTE}), endpoint="token", times=1)
    said += [repr(backfill.run_to_the_end(most_runs=1, lanes=LANES)) for _ in range(4)]
    for fault in ECHOES[:7]:
        for endpoint in ("token", "identity"):
            backfill.sim.heal()
            backfill.sim.quirks.rotate_refresh_tokens = False
            backfill.sim.inject(fault, endpoint=endpoint)
            fails(lambda: rig.login(backfill.person))

    assert "INVALID_RECORD" in caplog.text
    assert any(record.levelno == logging.DEBUG for record in caplog.records)
    assert_no_marker_in(caplog.text + "".join(said), backfill)
    backfill.person.delete(SPARSE, invalid)
    backfill.recover(retry=True)


def test_no_marker_reaches_the_output_of_the_command(live):
    backfill = planted(live)
    live.configure(log_level="DEBUG")
    inject_everything(backfill, [each for each in ECHOES if getattr(each, "status", 0) != 429], 1)

    with backfill.watched(interrupted=True):
        ran = [live.cli("sync", "--lane", "history", "--max-seconds", 15), live.cli("status")]

    output = "".join(each.stdout + each.stderr for each in ran)
    assert "DEBUG try 1 of 3 failed" in output
    assert_no_marker_in(output, backfill)
    backfill.recover(retry=True)
