"""Heart-rate rows a second and bytes a row, through each interface, beside dlt."""

import sys

import httpx

from benchmarks.harness import CUTOFF, HEART, ago, mirror, print_table, simulator, timed

DAYS = 66  # about two million points
PERSON = {"seed": 31, "since": ago(DAYS + 1), "types": ["heart-rate"]}
# dlt does not read page seams again, so here Google loses nothing at them.
QUIRKS = {"seam_skipping": False}


def figures(bench, name, table, seconds):
    rows, size = bench.sql(f"SELECT count(*), pg_total_relation_size('{table}') FROM {table}")[0]
    return name, rows, seconds, size / rows


def through_the_cli(served, *options):
    with mirror(served, HEART, history_floor=ago(DAYS)) as bench:
        seconds = bench.timed_cli("sync", *options).seconds
        bench.check()
        return figures(
            bench, f"`{' '.join(('ghsync sync', *options))}`, whole process", HEART, seconds
        )


def through_dagster(served):
    with mirror(served, HEART, history_floor=ago(DAYS)) as bench:
        result = bench.home.parent / "seconds"
        timed([sys.executable, "-m", "benchmarks.dagster_cycle", result], bench.environment())
        bench.check()
        return figures(
            bench, "A Dagster cycle run, start-up aside", HEART, float(result.read_text())
        )


def through_dlt(served):
    sim, twin = served
    with mirror(served, HEART, history_floor=ago(DAYS)) as bench:
        grant = sim.credentials(twin, None)
        token = httpx.post(grant["token_uri"], data={**grant, "grant_type": "refresh_token"}).json()
        command = [
            sys.executable,
            "-m",
            "benchmarks.dlt_import",
            sim.url,
            ago(DAYS),
            CUTOFF,
            bench.home,
        ]
        seconds = timed(
            command, bench.environment() | {"ACCESS_TOKEN": token["access_token"]}
        ).seconds
        found = figures(bench, "dlt `rest_api`, whole process", "dlt.heart_rate", seconds)
        assert found[1] == sum(twin.count(HEART, day) for day in bench.history_days)
        return found


def main():
    with simulator(PERSON, QUIRKS) as served:
        served[0].warm(HEART)
        results = [through_the_cli(served, "--lane", "history")]
        # A cycle runs every lane, so its match is a sync that does too.
        results += [each(served) for each in (through_the_cli, through_dagster, through_dlt)]
    dlt_rate = results[-1][1] / results[-1][2]
    print_table(
        ("Importer", "Rows", "Seconds", "Rows a second", "Against dlt", "Bytes a row"),
        (
            (
                name,
                rows,
                f"{seconds:.1f}",
                round(rows / seconds),
                f"{rows / seconds / dlt_rate:.1f}x",
                round(size),
            )
            for name, rows, seconds, size in results
        ),
    )
