from datetime import date

from ghsync_core.progress import Outcome
from ghsync_sim import Quirks


def test_every_stream_ends_equal_to_the_truth(new_rig):
    with new_rig(quirks=Quirks(page_cap=200)) as rig:
        rig.configure(history_floor=date(2025, 12, 1))
        rig.join(since=date(2026, 2, 1))

        report = rig.sync()

        assert (report.outcome, report.reason) == (Outcome.DONE, None)
        rig.assert_history_is_whole()
        rig.assert_rows_are_true(rig.recent_days[:-2])
        assert rig.value("SELECT count(*) FROM route_points") > 0
