"""A first import that is held to the same four invariants, whatever the fault.

1. Each day is rightly marked, or shows as unfinished, with a reason where it failed.
2. No run asks for a day that is marked, or for a page that an earlier run committed.
3. Requests, attempts and time are bounded.
4. Once the fault has cleared, the rows equal the simulator's truth.

`watched` checks the first three around any run. `recover` checks the fourth.
"""

import time
from collections import Counter
from contextlib import contextmanager
from datetime import UTC, date, datetime, timedelta

from ghsync_core.progress import HISTORY_LANES, Observer, Outcome
from ghsync_sim import Quirks

DENSE, SPARSE = "heart_rate_raw", "weight_raw"
STREAMS = (DENSE, SPARSE, "sleep_raw", "steps_daily")
MOST_ATTEMPTS = 12
REAL_SECONDS = 150  # for one run, on a machine that is badly overloaded
FAILING = {"Drip", "GzipBomb", "Reset", "Refuse", "CutBody", "BadChunk", "EmptyBody"}
FAILING |= {"RandomBytes", "Html", "ErrorIn200", "RepeatingPageToken"}


def seconds_between(earlier, later):
    return (later.at - earlier.at).total_seconds()


class Stop(Observer):
    """Ends the run at a commit, as Ctrl-C would."""

    def __init__(self, after_commits):
        self.left = after_commits

    def committed(self, *_):
        self.left -= 1
        if self.left == 0:
            raise Stopped


class Stopped(Exception):
    pass


class Backfill:
    """By default eight days of four streams, in small pages of which many have a next one."""

    def __init__(self, rig, *streams, floor=date(2026, 3, 5), account="me", **traits):
        self.rig, self.sim, self.clock, self.account = rig, rig.sim, rig.clock, account
        self.sim.quirks = Quirks.none(page_cap=60, short_page_rate=0.5)
        rig.configure(*streams or STREAMS, history_floor=floor)
        self.person = rig.join(account=account, **{"heart_rate_per_day": 120} | traits)
        self.damage = Counter({"records lost": 0, "records duplicated": 0, "wrong marks": 0})
        self.sim.requests.clear()

    def run(self, lanes=HISTORY_LANES, max_seconds=None, observer=None, most_requests=600):
        with self.watched(max_seconds=max_seconds, most_requests=most_requests):
            return self.rig.sync(
                self.account, lanes=lanes, max_seconds=max_seconds, observer=observer
            )

    def run_until_stopped(self, after_commits, lanes=HISTORY_LANES):
        """None if the run was stopped, else its report."""
        with self.watched(interrupted=True):
            try:
                return self.rig.sync(self.account, lanes=lanes, observer=Stop(after_commits))
            except Stopped:
                return None

    def run_to_the_end(self, most_runs=12, **options):
        """Comes back whenever something falls due, as the scheduler would."""
        for _ in range(most_runs):
            report = self.run(**options)
            if report.outcome is not Outcome.WORK_LEFT:
                return report
            self.wait_until_due()
        return report

    def wait_until_due(self):
        now = self.clock.now()
        times = [at for _, _, at in self.unfinished().values() if at and at > now]
        self.clock.set(min(times, default=now))

    def recover(self, *, retry=False, **options):
        self.sim.heal()
        if retry:
            self.rig.retry(self.account)
        report = self.run_to_the_end(**{"most_runs": 40} | options)
        assert (report.outcome, report.reason) == (Outcome.DONE, None)
        self.rig.assert_history_is_whole(self.account)
        assert self.unfinished() == {}

    def unfinished(self, *streams):
        """(stream, day): (state, reason, retry time), from `day_status`."""
        wanted = set(self.rig.history_days)
        return {
            (stream, day): status
            for stream in streams or self.rig.settings.streams
            for day, status in self.rig.day_status(stream, self.account).items()
            if day in wanted and status[0] not in {"DATA", "EMPTY"}
        }

    def reasons(self, *streams):
        """The reason codes of the unfinished days, with None for a day that has none."""
        return {why and why.split(":")[0] for _, why, _ in self.unfinished(*streams).values()}

    def requests(self, stream=None):
        return [each for each in self.rig.asked(stream) if each.user == self.person.user_id]

    def rows(self, stream):
        return self.rig.stored(stream, self.rig.history_days, self.account).total()

    def checkpoints(self):
        return self.rig.sql(
            """SELECT stream, day, cursor, page_token FROM work, connections c
                WHERE c.id = connection_id AND name = %s AND cursor IS NOT NULL ORDER BY 1, 2""",
            self.account,
        )

    @contextmanager
    def watched(self, *, max_seconds=None, most_requests=600, interrupted=False):
        """A run that was `interrupted` may have had no time to record its last failures."""
        checkpoints, earlier = self.checkpoints(), len(self.requests())
        began, real_began = self.clock.now(), time.monotonic()
        yield
        seconds, asked = (self.clock.now() - began).total_seconds(), self.requests()[earlier:]
        assert time.monotonic() - real_began < REAL_SECONDS
        assert len(asked) <= most_requests
        assert self.rig.value("SELECT coalesce(max(attempts), 0) FROM work") <= MOST_ATTEMPTS
        if max_seconds:
            assert seconds < max_seconds + 12
            interrupted |= seconds > max_seconds - 1
        self._assert_marks_are_right()
        self._assert_the_rest_is_visible([] if interrupted else asked)
        self._assert_marked_days_were_left_alone(asked)
        self._assert_committed_pages_were_left_alone(asked, checkpoints)

    def _assert_marks_are_right(self):
        for stream in self.rig.settings.streams:
            if not (marks := self.rig.marks(stream, self.account)):
                continue
            stored = self.rig.stored(stream, marks, self.account)
            true = self.rig.true(stream, marks, self.account)
            self.damage["records lost"] += (true - stored).total()
            self.damage["records duplicated"] += (stored - true).total()
            self.damage["wrong marks"] += sum(
                (mark == "DATA") != bool(self.person.count(stream, day))
                for day, mark in marks.items()
            )
            assert +self.damage == {}, (stream, true - stored, stored - true)

    def _assert_the_rest_is_visible(self, asked):
        last = {(each.stream, day): each for each in asked for day in each.days}
        for stream in self.rig.settings.streams:
            marks = self.rig.marks(stream, self.account)
            status = self.rig.day_status(stream, self.account)
            for day in self.rig.history_days:
                state, reason, retry_at = status[day]
                if day in marks:
                    assert state == marks[day]
                    continue
                assert state in {"PENDING", "ACTIVE", "WAITING", "PARKED", "RECENT"}
                assert retry_at or state != "WAITING"
                request = last.get((stream, day))
                failed = request and (request.status != 200 or request.fault in FAILING)
                assert reason or not (failed or state in {"WAITING", "PARKED"}), (stream, day)

    def _assert_marked_days_were_left_alone(self, asked):
        marks = self.rig.sql(
            """SELECT replace(data_type, '-', '_') || '_' || representation, day, recorded_at
                 FROM history_audit, connections c
                WHERE c.id = connection_id AND name = %s AND outcome IN ('DATA', 'EMPTY')""",
            self.account,
        )
        marked_at = {(stream, day): at for stream, day, at in marks}
        for each in asked:
            for day in each.days:
                assert each.at <= marked_at.get((each.stream, day), each.at), (each.stream, day)

    def _assert_committed_pages_were_left_alone(self, asked, checkpoints):
        for stream, day, cursor, token in checkpoints:
            resumed = [each for each in asked if each.stream == stream and each.touches(day)]
            stored_from = datetime(1970, 1, 1, tzinfo=UTC) + timedelta(seconds=cursor)
            assert all(each.end <= stored_from for each in resumed), (stream, day)
            assert not resumed or resumed[0].page_token == token, (stream, day)
