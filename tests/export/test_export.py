import csv
import stat
from datetime import UTC, date, datetime, timedelta
from io import StringIO

import pytest
from pyarrow import parquet
from rich.console import Console

from ghsync_cli.export import formats
from ghsync_cli.export.run import export_files
from ghsync_cli.export.selections import VIEWS, Scope
from ghsync_core.catalogue import STREAMS
from ghsync_sim import points
from tests.views.helpers import at, case, march, mirror

FORMULAS = ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\r=1", "\n=1"]
HARMLESS = ["", 'two\r\nlines, "quoted"\n', "\\.", "NULL", "100% 走る", None]
NOTES = FORMULAS + HARMLESS
EVERYTHING = Scope(["me", "ada"], date.min, date.max)


@pytest.fixture(scope="module")
def filled(new_rig):
    weighings = [
        points.sample(
            "weight",
            at(5, n),
            id=str(n),
            weightGrams=70000.1,
            **({} if text is None else {"notes": text}),
        )
        for n, text in enumerate(NOTES)
    ]
    with new_rig() as rig:
        mirror(rig, "ada", steps_raw=[points.interval("steps", at(8, 12), count="1000")])
        mirror(
            rig,
            weight_raw=weighings,
            steps_raw=case("steps.list.dst-minutes"),
            steps_daily=case("steps.dailyRollUp.three-days"),
            sleep_raw=case("sleep.list.stages-across-dst"),
            exercise_raw=case("exercise.list.auto-detected") + case("exercise.list.gps-run-splits"),
        )
        yield rig


def export(rig, folder, kind, *names, scope=EVERYTHING):
    return dict(export_files(rig.url, names, scope, folder, kind, Console(quiet=True)))


def read(path):
    if path.suffix == ".parquet":
        return parquet.read_table(path).to_pylist()
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_the_command_writes_a_private_file_for_each_enabled_stream(filled, tmp_path):
    done = filled.cli("export", "--format", "csv", "--out", tmp_path / "new")

    assert done.returncode == 0, done.stderr
    files = {path.name: stat.S_IMODE(path.stat().st_mode) for path in (tmp_path / "new").iterdir()}
    assert files == {f"{stream}.csv": 0o600 for stream in filled.settings.streams}
    assert "steps_raw.csv: 7 rows" in done.stdout
    assert {row["account"] for row in read(tmp_path / "new/steps_raw.csv")} == {"me", "ada"}


def test_one_day_of_one_account_goes_by_the_wearers_date(filled, tmp_path):
    done = filled.cli(
        *("export", "--format", "parquet", "--out", tmp_path, "--account", "ME"),
        *("--from", march(8), "--to", march(8), "--view", "daily_summary"),
        *(f"--stream={name}" for name in ("steps_raw", "steps_daily", "sleep_raw", "exercise_raw")),
    )

    assert done.returncode == 0, done.stderr
    files = {path.stem: read(path) for path in tmp_path.iterdir()}
    days = {(row["account"], row["date"]) for rows in files.values() for row in rows}
    assert days == {("me", march(8))}
    assert sum(row["count"] for row in files.pop("steps_raw")) == 51
    assert {name: len(rows) for name, rows in files.items()} == {
        "steps_daily": 1,
        "sleep_raw": 1,
        "exercise_raw": 2,
        "daily_summary": 1,
    }


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--stream", "steps"], "No stream is called 'steps'. The closest: steps_raw"),
        (["--view", "../sleep"], "No view is called '../sleep'"),
        (["--from", "2026-03-09", "--to", "2026-03-08"], "is after --to"),
    ],
)
def test_wrong_usage_names_the_cause_and_writes_nothing(filled, tmp_path, arguments, message):
    done = filled.cli("export", "--format", "csv", "--out", tmp_path, *arguments)

    assert (done.returncode, list(tmp_path.iterdir())) == (2, [])
    assert message in done.stderr


def test_text_stays_text_in_a_spreadsheet_and_numbers_stay_numbers(filled, tmp_path):
    (path,) = export(filled, tmp_path, "csv", "weight_raw")

    rows = read(path)
    guarded = [f"'{text}" for text in FORMULAS] + [text or "" for text in HARMLESS]
    assert [row["notes"] for row in rows] == guarded
    assert {(row["utc_offset_seconds"], row["source"]) for row in rows} == {
        ("-28800", "Example Band")
    }
    text = path.read_text(encoding="utf-8")
    assert (text.count(',70000.1,"",'), text.count(",70000.1,,")) == (1, 1)


def test_parquet_keeps_text_and_keys_exact_across_blocks(filled, tmp_path, monkeypatch):
    monkeypatch.setattr(formats, "ROWS_AT_ONCE", 2)
    monkeypatch.setattr(formats, "BLOCK_BYTES", 1)

    (path,) = export(filled, tmp_path, "parquet", "weight_raw")

    keys = [
        key for (key,) in filled.sql("SELECT identity_key FROM weight_raw ORDER BY sample_time")
    ]
    rows = [(row["notes"], row["identity_key"]) for row in read(path)]
    assert rows == list(zip(NOTES, keys, strict=True))
    assert parquet.read_metadata(path).num_row_groups == 7


def test_parquet_has_real_times_durations_and_flags(filled, tmp_path):
    (path,) = export(filled, tmp_path, "parquet", "exercise_raw")

    walk, run, _ = read(path)
    assert walk["start_time"] == datetime(2026, 3, 7, 17, 5, 48, tzinfo=UTC)
    assert walk["civil_start_time"] == datetime(2026, 3, 7, 9, 5, 48)
    assert walk["update_time"].microsecond == 730492
    assert run["metrics_summary_avg_ground_contact_time_duration"] == timedelta(seconds=0.271)
    assert run["exercise_metadata_has_gps"] is True


@pytest.mark.parametrize("kind", formats.WRITERS)
def test_every_stream_and_view_exports_all_its_rows(filled, tmp_path, kind):
    written = export(filled, tmp_path, kind, *STREAMS, *VIEWS)

    assert len(written) == len(STREAMS) + len(VIEWS)
    for path, rows in written.items():
        table = f"health.{path.stem}" if path.stem in VIEWS else path.stem
        assert len(read(path)) == rows == filled.value(f"SELECT count(*) FROM {table}"), table


def test_all_files_show_one_moment(rig, tmp_path):
    mirror(rig, steps_daily=case("steps.dailyRollUp.three-days"))
    scope, terminal = Scope(["me"], date.min, date.max), StringIO()
    console = Console(file=terminal, force_terminal=True)
    files = export_files(rig.url, ["steps_daily", "daily_summary"], scope, tmp_path, "csv", console)

    next(files)
    rig.sql("DELETE FROM steps_daily")
    ((summary, _),) = files

    assert [row["steps"] for row in read(summary)] == ["5296", "11038", "7412"]
    assert "2/2 daily_summary" in terminal.getvalue()


def test_a_stopped_export_leaves_the_earlier_file_whole(filled, tmp_path, monkeypatch):
    (path,) = export(filled, tmp_path, "csv", "steps_raw")
    before = path.read_bytes()

    def press_ctrl_c(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("rich.progress.Progress.advance", press_ctrl_c)
    with pytest.raises(KeyboardInterrupt):
        export(filled, tmp_path, "csv", "steps_raw")

    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], before)
