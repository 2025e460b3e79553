from tests.dagster_stack.stack import Stack, all_ended, eventually


def test_the_demo_syncs_through_dagster_and_leaves_the_persons_own_things_alone(live):
    live.configure(notify_url="not-a-service://", streams=("weight_raw",))
    stack = Stack(live)

    def stored_heart_rates():
        query = "SELECT count(*) FROM google_health.heart_rate_raw"
        return int(live.cli("--demo", "sql", "--csv", query).stdout.split()[1])

    try:
        welcome = stack.start("demo")
        eventually(
            lambda: 'fast_pass" in' in str([stack.run(r["id"]) for r in stack.runs("cycle")])
        )
        assert stored_heart_rates() > 0
        everything = stack.children()
    finally:
        status = stack.stop()

    assert (status, all_ended(everything)) == (0, True)
    assert "ghsync --demo status" in welcome
    assert [each.name for each in live.home.iterdir()] == ["demo"]
    assert not live.sim.requests
    assert live.value("SELECT count(*) FROM connections") == 0
