from collections import Counter

import pytest

pytest.register_assert_rewrite("tests.faults.backfill")

from tests.faults.backfill import Backfill  # noqa: E402


@pytest.fixture
def backfill(rig):
    return Backfill(rig)


@pytest.fixture
def live_backfill(live):
    """On the real clock, for `ghsync` processes."""
    return Backfill(live, floor=live.settings.history_floor)


def pytest_terminal_summary(terminalreporter):
    reports = terminalreporter.getreports("passed") + terminalreporter.getreports("failed")
    tallies = [tally for each in reports for key, tally in each.user_properties if key == "chaos"]
    if tallies:
        total = Counter()
        for tally in tallies:
            total.update(tally)
        figures = ", ".join(f"{count} {what}" for what, count in total.items())
        terminalreporter.write_line(f"Chaos: {len(tallies)} seeds, {figures}")
