import pytest

from ghsync_sim import faults
from tests.cli.terminal import on_terminal


def test_reload_replaces_both_ends_of_its_range_and_nothing_else(live, ghsync):
    person = live.join(worn_share=1)
    live.history()
    days, before = live.history_days, live.stored("sleep_raw", live.history_days[::4])
    for day in days:
        person.clear("sleep_raw", day)
    live.sim.requests.clear()
    ran = ghsync("reload", "--from", days[1], "--to", days[3], "--stream", " Sleep_Raw")
    assert ran.status == 0
    assert before
    assert live.stored("sleep_raw", days) == before
    assert {each.stream for each in live.asked()} == {"sleep_raw"}


def test_reload_of_all_reaches_today_and_names_what_is_off(live, ghsync):
    live.join(scopes=["activity_and_fitness"])
    ran = ghsync("reload", "--all")
    assert ran.status == 0
    assert "off: sleep_raw" in ran.err
    asked = {day for each in live.asked("steps_daily") for day in each.days}
    assert (min(asked), max(asked)) == (live.settings.history_floor, live.clock.now().date())
    assert ghsync("reload", "--all", "--stream", "sleep_raw").status == 77


def test_a_reload_that_runs_out_of_time_is_finished_by_a_sync(live, ghsync):
    live.join()
    live.configure(requests_per_second=0.01)
    assert ghsync("reload", "--all", "--max-seconds", "0.5").status == 75
    live.configure(requests_per_second=1000)
    assert ghsync("sync").status == 0
    live.assert_history_is_whole()


def test_a_wrong_reload_reopens_no_day(live, ghsync):
    live.join()
    live.history()
    first, last = live.history_days[::4]
    for arguments in [
        (),
        ("--from", first),
        ("--all", "--to", last),
        ("--from", last, "--to", first),
        ("--from", "2026-02-30", "--to", last),
        ("--from", first, "--to", "9999-12-31"),
        ("--all", "--stream", "steps_daily", "--stream", "steps"),
        ("--all", "--max-seconds", "-1"),
    ]:
        assert ghsync("reload", *arguments).status == 2, arguments
    live.assert_history_is_whole()


def test_retry_makes_every_accounts_parked_work_due_and_asks_nothing(live, ghsync):
    live.join()
    live.join(account="sam")
    live.sim.inject(faults.Error(400, "INVALID_DATA_POINT_FILTER"), stream="sleep_raw")
    assert ghsync("sync", "--lane", "history").status == 1
    live.sim.heal()
    assert ghsync("sync", "--lane", "history").status == 1
    live.sim.requests.clear()
    assert (ghsync("retry").status, live.sim.requests) == (0, [])
    assert ghsync("sync", "--lane", "history").status == 0
    live.assert_history_is_whole("sam")


@pytest.mark.parametrize("command", [("reload", "--all"), ("reset", "--yes"), ("logout",)])
def test_no_account_is_picked_by_guesswork(live, ghsync, command):
    live.join(account="ada")
    live.join(account="sam")
    ran = ghsync(*command)
    assert ran.status == 2
    assert "--account: ada, sam" in ran.err
    assert live.value("SELECT count(*) FROM sign_ins") == 2


def test_reset_needs_a_terminal_or_yes_and_spares_other_accounts(live, ghsync):
    for name in ("sam", "me"):
        live.join(account=name)
        live.history(name)
    assert ghsync("reset", input="me\n").status == 2
    live.assert_history_is_whole()
    assert ghsync("reset", "--yes").status == 0
    assert live.marks("steps_daily") == {}
    live.assert_history_is_whole("sam")


@pytest.mark.parametrize(("answer", "status", "marks"), [("y\n", 1, 5), ("me\n", 0, 0)])
def test_reset_takes_only_the_accounts_name_for_an_answer(live, answer, status, marks):
    live.join()
    live.history()
    with on_terminal(live, "reset") as terminal:
        terminal.wait_for("type the account's name")
        terminal.type(answer)
        assert terminal.finish() == status
    assert len(live.marks("steps_daily")) == marks
