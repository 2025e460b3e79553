"""A private cluster with its default settings, and the simulator in a process of its own."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from types import SimpleNamespace

import httpx
import psycopg

from ghsync_cli.postgres import private_cluster
from ghsync_core.catalogue import STREAMS
from ghsync_core.clock import Clock
from ghsync_core.store.migrate import migrate
from ghsync_sim import Person, Simulator
from tests.rig import DATA_ENDPOINTS, Rig

HEART = "heart_rate_raw"
CUTOFF = datetime.now(UTC).date() - timedelta(7)


def ago(history_days):
    return CUTOFF - timedelta(history_days)


class RemoteSimulator:
    def __init__(self, started):
        self.url, self._credentials = started["url"], started["credentials"][0]

    def credentials(self, person, scopes):
        return self._credentials

    @property
    def requests(self):
        log = httpx.get(f"{self.url}/control/requests", timeout=600).json()
        return [
            SimpleNamespace(**each | {"at": datetime.fromisoformat(each["at"])}) for each in log
        ]

    def clear_log(self):
        httpx.delete(f"{self.url}/control/requests")

    def warm(self, *streams):
        for stream in streams:
            httpx.post(f"{self.url}/control/warm", params={"stream": stream}, timeout=3600)


@dataclass
class Timed:
    seconds: float
    peak_megabytes: float


class Bench(Rig):
    def check(self, streams=None):
        """Every day's mark, and every value of every row."""
        person, wanted = self.people["me"], self.history_days
        self.true_counts = {}
        for stream in streams or self.settings.streams:
            true = self.true_counts[stream] = {day: person.count(stream, day) for day in wanted}
            assert self.marks(stream) == {day: "DATA" if n else "EMPTY" for day, n in true.items()}
            day = f"{STREAMS[stream].row_columns[0].name}::date"
            self.sql("SET timezone = 'UTC'")
            between = f"{day} BETWEEN '{wanted[0]}' AND '{wanted[-1]}'"
            stored = dict(
                self.sql(f"SELECT {day}, count(*) FROM {stream} WHERE {between} GROUP BY 1")
            )
            assert stored == {day: n for day, n in true.items() if n}, stream
            self.check_rows(stream, stored)

    def check_rows(self, stream, days):
        """Heart rate is most of the rows, so it has a quicker comparison."""
        for day in days:
            if stream == HEART:
                assert self._stored_heart_rates(day) == self._true_heart_rates(day), day
            else:
                self.assert_rows_are_true([day], streams=[stream])

    def _stored_heart_rates(self, day):
        """The simulator fills no other column, so a row that does is left out and shows as lost."""
        filled = {"sample_time", "utc_offset_seconds", "beats_per_minute", "source_id"}
        names = (column.name for column in STREAMS[HEART].row_columns)
        others = ", ".join(f"rates.{name}" for name in names if name not in filled)
        return Counter(
            self.sql(
                f"""SELECT to_char(sample_time, 'YYYY-MM-DD"T"HH24:MI:SS"Z"'),
                           utc_offset_seconds || 's', beats_per_minute::text,
                           device_display_name, platform
                      FROM {HEART} rates JOIN sources ON sources.id = source_id
                     WHERE rates.connection_id = (SELECT id FROM connections)
                       AND sample_time >= %s AND sample_time < %s
                       AND num_nonnulls({others}) = 0""",
                *(datetime.combine(day + timedelta(n), datetime.min.time(), UTC) for n in (0, 1)),
            )
        )

    def _true_heart_rates(self, day):
        found = Counter()
        for point in self.people["me"].truth(HEART, day):
            rate, source = point["heartRate"], point["dataSource"]
            when = rate["sampleTime"]["physicalTime"], rate["sampleTime"]["utcOffset"]
            device = source.get("device", {}).get("displayName")
            found[*when, rate["beatsPerMinute"], device, source.get("platform")] += 1
        return found

    def reconnect(self):
        """Makes PostgreSQL's statistics current: a backend hands them in when it ends."""
        self.db.close()
        time.sleep(1)
        self.db = psycopg.connect(self.url, autocommit=True, options="-c search_path=google_health")

    def data_requests(self):
        return [each for each in self.sim.requests if each.endpoint in DATA_ENDPOINTS]

    def timed_cli(self, *arguments, statuses=(0,)):
        return timed(
            [sys.executable, "-m", "ghsync_cli.main", *arguments], self.environment(), statuses
        )


def timed(command, environment, statuses=(0,)):
    """A whole process, start-up included."""
    with tempfile.TemporaryFile("w+") as output:
        began = time.perf_counter()
        process = subprocess.Popen(
            list(map(str, command)), env=environment, stdout=output, stderr=output
        )
        # Not getrusage: a child's figure starts from the size of the process that forked it.
        peak, status = 0, Path(f"/proc/{process.pid}/status")
        while process.poll() is None:
            sizes = [line for line in status.read_text().splitlines() if line.startswith("VmHWM")]
            peak = int(sizes[0].split()[1]) if sizes else peak
            time.sleep(0.01)
        seconds = time.perf_counter() - began
        output.seek(0)
        assert process.returncode in statuses, output.read()
    return Timed(seconds, peak / 1024)


@contextmanager
def simulator(person, quirks=None, quota=None):
    """Yields the server, and a twin of its person that knows the truth."""
    command = [sys.executable, "-m", "ghsync_sim", "--person", json.dumps(_plain(person))]
    command += ["--quirks", json.dumps(quirks or {})] + (
        ["--quota", json.dumps(quota)] if quota else []
    )
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            yield (
                RemoteSimulator(json.loads(process.stdout.readline())),
                Simulator().add(Person(**person)),
            )
        finally:
            process.terminate()


def _plain(value):
    if isinstance(value, dict):
        return {str(key): _plain(member) for key, member in value.items()}
    return str(value) if isinstance(value, date) else value


@contextmanager
def mirror(served, *streams, server_options=None, **settings):
    """A fresh, signed-in mirror with no limit on its pace, unless the settings give one."""
    sim, twin = served
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="ghsync-bench-")))
        url = stack.enter_context(private_cluster(folder / "postgres", server_options or {}))
        migrate(url)
        bench = Bench(url, folder / "home", sim, Clock())
        stack.callback(lambda: bench.db.close())
        bench.configure(*streams, **{"requests_per_second": 1e6} | settings)
        bench.people["me"] = twin
        bench.login(twin)
        sim.clear_log()
        os.sync()  # so that an earlier measurement's writes are not charged to this one
        yield bench


def print_table(header, rows):
    print(f"| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for row in rows:
        print(
            f"| {' | '.join(f'{cell:,}' if isinstance(cell, int) else cell for cell in row)} |",
            flush=True,
        )
