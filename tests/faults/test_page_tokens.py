from datetime import UTC, date, datetime, timedelta

import pytest

from ghsync_core.progress import Outcome
from ghsync_sim import Quirks, faults, points
from tests.faults.backfill import DENSE, SPARSE, Backfill


def assert_no_token_went_with_a_changed_request(backfill):
    requests = backfill.requests()
    issued = {each.next_token: (each.stream, each.start, each.end) for each in requests}
    for each in requests:
        assert not each.page_token or issued[each.page_token] == (each.stream, each.start, each.end)


def test_a_token_that_expired_between_runs_restarts_its_window_smaller(backfill):
    backfill.sim.quirks.page_token_lifetime = timedelta(minutes=10)
    backfill.rig.configure(max_in_flight=1)
    while not any(token for *_, token in backfill.checkpoints()):
        assert backfill.run_until_stopped(after_commits=1) is None
    backfill.clock.advance(minutes=20)

    assert backfill.run().outcome is Outcome.DONE

    requests = backfill.requests(DENSE)
    refused = next(each for each in requests if each.status == 400)
    again = next(e for e in requests if e.at > refused.at and e.end == refused.end)
    assert again.page_token is None
    assert again.start > refused.start
    assert_no_token_went_with_a_changed_request(backfill)
    backfill.recover()


def test_a_restarted_window_does_not_count_its_records_twice(backfill):
    refused = backfill.sim.inject(faults.InvalidPageToken(), stream=DENSE, times=3)

    assert backfill.run().outcome is Outcome.DONE

    assert refused.hits == 3
    query = "SELECT day, fetched_records FROM history_audit WHERE data_type = 'heart-rate'"
    true = {day: backfill.person.count(DENSE, day) for day in backfill.rig.history_days}
    assert dict(backfill.rig.sql(query)) == true
    backfill.recover()


def test_history_completes_in_single_pages_if_every_token_is_refused(backfill):
    backfill.sim.quirks = Quirks.none(page_cap=25)
    refused = backfill.sim.inject(faults.InvalidPageToken())

    assert backfill.run().outcome is Outcome.DONE

    assert refused.hits
    assert_no_token_went_with_a_changed_request(backfill)
    backfill.recover()


def test_a_repeating_token_leaves_its_day_incomplete(backfill):
    day = date(2026, 3, 12)
    backfill.sim.quirks = Quirks.none(page_cap=3)
    backfill.rig.configure(DENSE, history_floor=day)
    backfill.sim.inject(faults.RepeatingPageToken())

    backfill.run(most_requests=20)

    assert list(backfill.unfinished()) == [(DENSE, day)]
    assert backfill.reasons() == {"REPEATED_PAGE_TOKEN"}
    backfill.sim.quirks = Quirks.none()
    backfill.recover()


@pytest.mark.parametrize(
    "fault", [faults.RepeatingPageToken(), faults.Error(500)], ids=["repeating", "500"]
)
def test_a_stream_whose_second_pages_all_fail_does_not_fail_day_after_day(rig, fault):
    backfill = Backfill(rig, DENSE, "steps_daily", floor=date(2026, 2, 10), heart_rate_per_day=40)
    rig.configure(max_in_flight=1)
    rig.sim.quirks = Quirks.none(trailing_page_rate=1)
    rig.sim.inject(fault, stream=DENSE, from_page=2)

    backfill.run()

    assert 0 < rig.value("SELECT count(*) FROM work WHERE attempts > 0") <= 16
    assert len(backfill.unfinished(DENSE)) > 20
    rig.sim.quirks = Quirks.none()
    backfill.recover()


def test_a_short_page_in_the_second_reading_of_a_seam_loses_no_tied_record(rig):
    backfill = Backfill(rig, SPARSE, floor=date(2026, 3, 12))
    rig.sim.quirks = Quirks.none(short_page_rate=0.4, page_cap=7)
    for hour in range(24):
        at = datetime(2026, 3, 12, hour, tzinfo=UTC)
        tied = (points.sample("weight", at, id=f"{hour}0{n}", weightGrams=70_000) for n in range(3))
        backfill.person.put(SPARSE, *tied)

    backfill.recover()

    seams = [each for each in backfill.requests() if (each.end - each.start).total_seconds() == 1]
    assert any(each.next_token for each in seams)
