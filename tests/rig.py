"""A mirror on real PostgreSQL, a simulated Google on a real socket, and a clock that can jump."""

import asyncio
import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from datetime import UTC, date, datetime, timedelta
from random import Random

import psycopg

from ghsync_core.clock import Clock
from ghsync_core.mirror import Mirror
from ghsync_core.progress import HISTORY_LANES, RECENT_LANES, LaneName
from ghsync_core.settings import Settings
from ghsync_core.signin.files import Grant
from ghsync_sim import Person
from tests.truth import stored_records, true_records

# The cutoff is then 2026-03-13, so the US clock change of 03-08 lies in history.
NOW = datetime(2026, 3, 20, 18, tzinfo=UTC)
CUTOFF = date(2026, 3, 13)
DATA_ENDPOINTS = {"list", "reconcile", "dailyRollUp"}


def days(first, end):
    return [first + timedelta(n) for n in range((end - first).days)]


class WarpClock(Clock):
    """Runs at the real speed, but skips every wait."""

    def __init__(self, start=NOW):
        self.set(start)

    def set(self, moment):
        self._offset = moment - datetime.now(UTC)

    def advance(self, **amount):
        self._offset += timedelta(**amount)

    def now(self):
        return datetime.now(UTC) + self._offset

    async def sleep_until(self, moment):
        # A moment of real time, so that requests in flight arrive before the jump.
        await asyncio.sleep(0.003 if moment - self.now() > timedelta(seconds=0.01) else 0)
        self._offset += max(moment - self.now(), timedelta())


class Rig:
    """Each call opens the mirror anew, as a restarted process would."""

    def __init__(self, url, home, sim, clock):
        self.url, self.home, self.sim, self.clock = url, home, sim, clock
        self.people = {}
        self.rng = Random(1)
        self.options = {"history_floor": date(2026, 3, 1), "requests_per_second": 10_000}
        self.db = psycopg.connect(url, autocommit=True, options="-c search_path=google_health")

    def configure(self, *streams, **options):
        self.options |= options | ({"streams": streams} if streams else {})

    @property
    def settings(self):
        return Settings(home=self.home, database_url=self.url, api_url=self.sim.url, **self.options)

    @contextmanager
    def mirror(self):
        with Mirror.open(self.settings, clock=self.clock, rng=self.rng) as mirror:
            yield mirror

    def join(self, person=None, account="me", scopes=None, **traits):
        """Signs a person in: by default a thin one, with data from the floor on."""
        if person is None:
            thin = {"seed": len(self.people) + 1, "since": self.options["history_floor"]}
            person = Person(**thin | {"heart_rate_per_day": 300, "scale": 0.02} | traits)
        self.people[account] = self.sim.add(person)
        self.login(person, account, scopes)
        return person

    def login(self, person, account="me", scopes=None):
        given = self.sim.credentials(person, scopes)
        grant = Grant(**{key: given[key] for key in Grant.__slots__})
        with self.mirror() as mirror:
            return mirror.login(account, grant)

    def sync(self, account="me", **options):
        with self.mirror() as mirror:
            return mirror.sync([account], **options)[0]

    def history(self, account="me", **options):
        return self.sync(account, lanes=HISTORY_LANES, **options)

    def recent(self, account="me", **options):
        return self.sync(account, lanes=RECENT_LANES, **options)

    def cycle(self, account="me"):
        with self.mirror() as mirror, mirror.cycle(account) as cycle:
            for lane in LaneName:
                cycle.run_lane(lane)
            return cycle.finish()

    def retry(self, account="me"):
        with self.mirror() as mirror:
            return mirror.retry(account)

    def status(self, account="me"):
        with self.mirror() as mirror:
            return mirror.status(account)

    def environment(self):
        """For a ghsync process, which reads the real clock: use the `live` fixture with it."""
        options = {
            "home": self.home,
            "database_url": self.url,
            "api_url": self.sim.url,
            **self.options,
        }
        ours = {
            f"GHSYNC_{key.upper()}": ",".join(value) if isinstance(value, tuple) else str(value)
            for key, value in options.items()
        }
        return {k: v for k, v in os.environ.items() if not k.startswith("GHSYNC_")} | ours

    def start(self, *arguments, **options):
        command = [sys.executable, "-m", "ghsync_cli.main", *map(str, arguments)]
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        return subprocess.Popen(
            command, **{"env": self.environment(), "text": True} | pipes | options
        )

    def cli(self, *arguments, input=None, timeout=120):
        with self.start(*arguments) as process:
            try:
                out, err = process.communicate(input, timeout)
            finally:
                process.kill()
        return subprocess.CompletedProcess(arguments, process.returncode, out, err)

    def credentials_file(self, person, scopes=None):
        path = self.home.parent / f"credentials-{person.user_id}.json"
        path.write_text(json.dumps(self.sim.credentials(person, scopes)))
        return path

    def sql(self, query, *parameters):
        cursor = self.db.execute(query, parameters or None)
        return cursor.fetchall() if cursor.description else None

    def value(self, query, *parameters):
        return self.sql(query, *parameters)[0][0]

    def day_status(self, stream, account="me"):
        """Each day's state, reason and retry time."""
        today = self.clock.now().date()
        self.sql(f"CREATE OR REPLACE FUNCTION today() RETURNS date STABLE RETURN date '{today}'")
        query = (
            "SELECT day, state, reason, retry_at FROM day_status WHERE (account, stream) = (%s, %s)"
        )
        return {day: tuple(rest) for day, *rest in self.sql(query, account, stream)}

    def states(self, stream, account="me"):
        return {day: state for day, (state, *_) in self.day_status(stream, account).items()}

    def marks(self, stream, account="me"):
        """From the audit itself."""
        found = self.sql(
            """SELECT day, outcome FROM history_audit JOIN connections c ON c.id = connection_id
                WHERE c.name = %s AND replace(data_type, '-', '_') || '_' || representation = %s
                  AND outcome IN ('DATA', 'EMPTY')""",
            account,
            stream,
        )
        assert len(dict(found)) == len(found)
        return dict(found)

    def stored(self, stream, which_days, account="me"):
        account_id = self.value("SELECT id FROM connections WHERE name = %s", account)
        return stored_records(self.db, account_id, stream, which_days)

    def true(self, stream, which_days, account="me"):
        return true_records(self.people[account], stream, which_days)

    @property
    def history_days(self):
        settings = self.settings
        return days(
            settings.history_floor, self.clock.now().date() - timedelta(settings.recent_days)
        )

    @property
    def recent_days(self):
        today = self.clock.now().date()
        return days(today - timedelta(self.settings.recent_days), today + timedelta(2))

    def assert_rows_are_true(self, which_days, account="me", streams=None):
        for stream in streams or self.settings.streams:
            stored, true = (
                self.stored(stream, which_days, account),
                self.true(stream, which_days, account),
            )
            surplus, missing = stored - true, true - stored
            examples = [next(iter(each), None) for each in (surplus, missing)]
            assert (surplus.total(), missing.total()) == (0, 0), (stream, *examples)

    def assert_history_is_whole(self, account="me", streams=None):
        """Every history day has its true rows and the right mark."""
        person, wanted = self.people[account], self.history_days
        self.assert_rows_are_true(wanted, account, streams)
        for stream in streams or self.settings.streams:
            true = {day: "DATA" if person.count(stream, day) else "EMPTY" for day in wanted}
            assert self.marks(stream, account) == true, stream

    def asked(self, stream=None):
        """The requests for records so far."""
        log = [each for each in self.sim.requests if each.endpoint in DATA_ENDPOINTS]
        return [each for each in log if stream in {None, each.stream}]


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.02)
    return result
