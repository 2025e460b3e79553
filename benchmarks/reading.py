"""Times the views, the report and the exports on a mirror of five years.

python -m benchmarks.reading [--heart-rate-rows N]
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

import psycopg

from ghsync_cli.postgres import private_cluster
from ghsync_core.mirror import Mirror
from ghsync_core.progress import Outcome
from ghsync_core.settings import Settings
from ghsync_core.signin.files import Grant
from ghsync_sim import Person, Quirks, Simulator

DAYS = 1826
READINGS_A_DAY = 30_000
IMPORTED_DAYS = 3  # of heart rate; older days are copies of one of them
RUNS = 7


def import_five_years(url: str, home: Path, today: date) -> None:
    """Every stream from 2010 on, with the minute streams thinned to about 30 records a day."""
    person = Person(
        seed=1,
        since=today - timedelta(DAYS),
        scale=0.02,
        heart_rate_per_day=0,
        heart_rate_from={today - timedelta(IMPORTED_DAYS): READINGS_A_DAY},
    )
    with Simulator(quirks=Quirks.none()) as sim:
        given = sim.credentials(sim.add(person))
        settings = Settings(home=home, database_url=url, api_url=sim.url, requests_per_second=1e4)
        with Mirror.open(settings) as mirror:
            mirror.login("me", Grant(**{key: given[key] for key in Grant.__slots__}))
            (report,) = mirror.sync(["me"])
    if report.outcome is not Outcome.DONE:
        raise SystemExit(f"The import did not finish: {report.outcome.name}")


def multiply_heart_rate(url: str, today: date, rows: int) -> int:
    """Copies one day back in time, newest first as history writes. Returns the table's size."""
    model = today - timedelta(IMPORTED_DAYS - 1)
    with psycopg.connect(url, autocommit=True, options="-c timezone=UTC") as db:
        db.execute("DELETE FROM google_health.heart_rate_raw WHERE sample_time < %s", [model])
        for back in range(1, rows // READINGS_A_DAY):
            db.execute(
                """INSERT INTO google_health.heart_rate_raw (connection_id, source_id, sample_time,
                               identity_key, utc_offset_seconds, beats_per_minute)
                   SELECT connection_id, source_id, sample_time - %(back)s * interval '1 day',
                          identity_key # %(back)s, utc_offset_seconds, beats_per_minute
                     FROM google_health.heart_rate_raw
                    WHERE connection_id = (SELECT id FROM google_health.connections)
                      AND sample_time >= %(day)s AND sample_time < %(day)s + 1
                    ORDER BY sample_time""",
                {"back": back, "day": model},
            )
        db.execute("VACUUM ANALYZE")
        return int(db.execute("SELECT count(*) FROM google_health.heart_rate_raw").fetchall()[0][0])


def time_query(url: str, query: str) -> str:
    """Each run has a new connection, with PostgreSQL's own defaults, as Grafana's would."""
    seconds = []
    for _ in range(RUNS):
        with psycopg.connect(url, options="-c jit=on -c work_mem=4MB") as db:
            began = time.perf_counter()
            rows = db.execute(query).rowcount
            seconds.append(time.perf_counter() - began)
    return f"{statistics.median(seconds) * 1000:.0f} ms for {rows:,} rows (median of {RUNS})"


def time_command(url: str, home: Path, *arguments: object) -> tuple[float, str]:
    """The whole process: its seconds and its peak memory."""
    environment = {key: value for key, value in os.environ.items() if not key.startswith("GHSYNC_")}
    environment |= {"GHSYNC_HOME": str(home), "GHSYNC_DATABASE_URL": url}
    # Started by a small process, since a child's peak begins at the size of its parent.
    measure = (
        "import resource, subprocess, sys;"
        "subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    ghsync = [sys.executable, "-m", "ghsync_cli.main", *map(str, arguments)]
    began = time.perf_counter()
    peak = subprocess.check_output([sys.executable, "-c", measure, *ghsync], env=environment)
    megabytes = int(peak) / (2**20 if sys.platform == "darwin" else 2**10)
    return time.perf_counter() - began, f"{megabytes:.0f} MB"


def measure(url: str, folder: Path, today: date, rows: int) -> list[tuple[str, str, str, str]]:
    day, home = today - timedelta(IMPORTED_DAYS + 2), folder / "home"
    year = f"date BETWEEN '{day - timedelta(364)}' AND '{day}'"
    queries = {
        "A year of `daily_summary`": f"daily_summary WHERE account = 'me' AND {year}",
        "A day of `heart_rate`": f"heart_rate WHERE account = 'me' AND date = '{day}'",
    }
    table = [
        (what, time_query(url, f"SELECT * FROM health.{query}"), "", "100 ms")
        for what, query in queries.items()
    ]
    seconds, peak = time_command(url, home, "report", "--out", folder / "report.html")
    table.append(("`ghsync report`", f"{seconds:.1f} s", peak, "5 s"))
    for kind in ("csv", "parquet"):
        export = ("export", "--format", kind, "--out", folder, "--stream", "heart_rate_raw")
        _, small_peak = time_command(url, home, *export, "--from", day - timedelta(30))
        seconds, peak = time_command(url, home, *export)
        (folder / f"heart_rate_raw.{kind}").unlink()
        speed, memory = f"{rows / seconds:,.0f} rows a second", f"{peak} ({small_peak} for a month)"
        table.append((f"Export of heart rate as {kind}", speed, memory, "300,000 rows a second"))
    return table


def main(arguments: Sequence[str] = ()) -> None:
    parser = argparse.ArgumentParser(description="Time the views, the report and the exports.")
    parser.add_argument("--heart-rate-rows", type=int, default=DAYS * READINGS_A_DAY)
    wanted = parser.parse_args(arguments).heart_rate_rows
    today = datetime.now(UTC).date()
    with tempfile.TemporaryDirectory(prefix="ghsync-bench-") as scratch:
        folder = Path(scratch)
        with private_cluster(folder / "postgres", {"fsync": "off"}) as url:
            import_five_years(url, folder / "home", today)
            rows = multiply_heart_rate(url, today, wanted)
            table = measure(url, folder, today, rows)
    print(f"| Five years, {rows:,} heart-rate rows | Result | Peak memory | Target |")
    print("|---|---|---|---|")
    for row in table:
        print(f"| {' | '.join(row)} |")


if __name__ == "__main__":
    main(sys.argv[1:])
