"""Each error body in tests/cases, served in the middle of a backfill."""

import json
from datetime import date
from pathlib import Path

import pytest

from ghsync_core.progress import Outcome
from ghsync_sim import faults
from tests.faults.backfill import DENSE, SPARSE, STREAMS, Backfill

CASES = Path(__file__).parents[1] / "cases"


def case(name):
    body = json.loads((CASES / f"{name}.json").read_text())
    return faults.Canned(400 if "oauth" in name else body["error"]["code"], body)


def refreshes(backfill):
    return sum(each.endpoint == "token" for each in backfill.sim.requests)


def test_every_error_body_has_a_test():
    source = Path(__file__).read_text()
    names = [path.stem for path in CASES.rglob("*.error.*.json")]
    assert len(names) >= 13
    assert [name for name in names if name not in source] == []


@pytest.mark.parametrize(
    ("name", "remedy"),
    [
        ("steps.error.account-not-linked", "Sign up at https://"),
        ("steps.error.service-disabled", "a new sign-in will not help"),
    ],
)
def test_a_fault_of_the_account_stops_the_run_and_the_next_tries_again(backfill, name, remedy):
    backfill.rig.configure(max_in_flight=1)
    refusals = backfill.sim.inject(case(name), skip=5)

    report = backfill.run()

    assert (report.outcome, refusals.hits, refreshes(backfill)) == (Outcome.NEEDS_ATTENTION, 1, 0)
    assert remedy in report.reason
    assert {reason for _, reason, _ in backfill.unfinished().values()} == {report.reason}
    backfill.recover()


@pytest.mark.parametrize(
    ("name", "remedy"),
    [
        ("steps.error.unauthenticated", "run `ghsync login"),
        ("steps.error.disallowed-scopes", "health scopes only"),
        ("steps.error.permission-denied", "Remove the app"),
    ],
)
def test_a_refusal_that_survives_a_fresh_token_asks_for_a_sign_in(backfill, name, remedy):
    backfill.rig.configure(max_in_flight=1)
    refusals = backfill.sim.inject(case(name), skip=5)

    report = backfill.run()
    backfill.run(most_requests=0)

    assert (report.outcome, refusals.hits, refreshes(backfill)) == (Outcome.SIGN_IN_NEEDED, 2, 1)
    assert remedy in report.reason
    assert {reason for _, reason, _ in backfill.unfinished().values()} == {report.reason}
    backfill.sim.heal()
    backfill.rig.login(backfill.person)
    backfill.recover()


@pytest.mark.parametrize(
    "name",
    [
        "steps.error.unauthenticated",
        "steps.error.permission-denied",
        "sleep.error.scope-insufficient",
    ],
)
def test_a_refusal_that_a_fresh_token_cures_is_no_fault(backfill, name):
    backfill.sim.inject(case(name), skip=5, times=1)

    assert backfill.run().outcome is Outcome.DONE
    assert refreshes(backfill) == 1
    backfill.recover()


def test_an_invalid_grant_is_not_retried_and_asks_for_a_sign_in(backfill):
    backfill.clock.advance(hours=1)
    backfill.sim.inject(case("other/oauth-token.error.invalid-grant"), endpoint="token")

    report = backfill.run(most_requests=0)
    backfill.run(most_requests=0)

    assert (report.outcome, refreshes(backfill)) == (Outcome.SIGN_IN_NEEDED, 1)
    assert "ghsync login" in report.reason
    assert backfill.reasons() == {"INVALID_GRANT"}
    backfill.sim.heal()
    backfill.rig.login(backfill.person)
    backfill.recover()


@pytest.mark.parametrize(
    ("name", "violation"),
    [
        ("sleep.error.filter-member", "INVALID_DATA_POINT_FILTER_DATA_TYPE_MEMBER"),
        ("floors.error.list-unsupported", "UNSUPPORTED_DATA_TYPE_ACTION"),
    ],
)
def test_a_request_that_google_never_accepts_parks_only_its_stream(backfill, name, violation):
    backfill.rig.configure(max_in_flight=1)
    refusals = backfill.sim.inject(case(name), stream="sleep_raw")

    report = backfill.run()
    backfill.run(most_requests=0)

    assert (report.outcome, refusals.hits) == (Outcome.NEEDS_ATTENTION, 1)
    assert violation in report.reason
    assert "GHSYNC_STREAMS" in report.reason
    backfill.rig.assert_history_is_whole(streams=set(STREAMS) - {"sleep_raw"})
    backfill.recover(retry=True)


def test_a_missing_scope_turns_its_stream_off_and_marks_nothing_empty(backfill):
    backfill.sim.inject(case("sleep.error.scope-insufficient"), stream="sleep_raw")

    report = backfill.run()
    backfill.run(most_requests=0)

    assert report.outcome is Outcome.DONE
    assert len(backfill.unfinished()) == len(backfill.unfinished("sleep_raw")) == 8
    assert all("tick every box" in reason for _, reason, _ in backfill.unfinished().values())
    backfill.sim.heal()
    backfill.rig.login(backfill.person)
    backfill.recover()


@pytest.mark.parametrize(
    ("name", "tries", "said"),
    [
        ("nutrition-log.error.internal", 3, "will try again"),
        ("nutrition-log.error.not-found", 1, "does not exist"),
    ],
)
def test_a_failed_list_has_bounded_tries_and_is_no_empty_day(rig, name, tries, said):
    backfill = Backfill(rig, SPARSE, floor=date(2026, 3, 12))
    rig.sim.inject(case(name))

    report = backfill.run()

    assert len(backfill.requests()) == tries
    assert said in report.reason
    assert (rig.marks(SPARSE), backfill.checkpoints()) == ({}, [])
    backfill.recover()


def test_a_404_for_a_record_means_that_it_is_gone(rig):
    backfill = Backfill(rig, "sleep_raw")
    rig.recent()
    night = backfill.person.truth("sleep_raw", date(2026, 3, 20))[0]
    backfill.person.delete("sleep_raw", night)
    lookups = rig.sim.inject(case("nutrition-log.error.not-found"), endpoint="get")

    assert rig.recent().outcome is Outcome.DONE

    assert lookups.hits == 1
    rig.assert_rows_are_true([date(2026, 3, 20)])
    backfill.recover()


def test_a_range_that_is_too_long_is_split_into_what_google_allows(rig):
    backfill = Backfill(rig, "steps_daily", floor=date(2026, 1, 1))
    rig.sim.inject(case("total-calories.error.range-too-long"), lambda each: len(each.days) > 14)

    assert backfill.run(most_requests=14).outcome is Outcome.DONE

    assert len(backfill.requests()[1].days) == 14
    assert not any(b"pageSize" in each.body for each in backfill.requests())
    backfill.recover()


def test_a_rate_limited_page_is_asked_for_again_after_a_wait(backfill):
    backfill.rig.configure(max_in_flight=1)
    backfill.sim.inject(case("heart-rate.error.rate-limited"), stream=DENSE, from_page=2, times=1)

    assert backfill.run().outcome is Outcome.DONE

    requests = backfill.requests()
    refused = next(each for each in requests if each.fault)
    again = requests[requests.index(refused) + 1]
    assert again.query == refused.query
    assert (again.at - refused.at).total_seconds() >= 1
    backfill.recover()
