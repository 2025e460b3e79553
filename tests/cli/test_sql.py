import csv
import io
import json
import signal
from pathlib import Path

from tests.cli.terminal import on_terminal
from tests.rig import wait_for

AWKWARD = r"E'a\x1b[2J\tb\n\u009b\\'"


def test_piped_rows_are_whole_and_one_line_each(ghsync):
    ran = ghsync("sql", f"SELECT repeat('x', 5000) AS long, NULL AS none, {AWKWARD} AS odd")
    assert ran.out.splitlines() == ["long\tnone\todd", "x" * 5000 + "\t\t" + r"a\x1b[2J\tb\n\x9b\\"]


def test_a_query_on_standard_input_finds_both_schemas(ghsync):
    ran = ghsync(
        "sql", input="\ufeffSHOW search_path; SELECT count(*) AS n FROM steps_raw -- 100%s"
    )
    assert ran.out.split() == ["search_path", "health,google_health", "n", "0"]
    assert ghsync("sql", input=" \n").status == 2


def test_json_keeps_types_and_digits(ghsync):
    query = f"""SELECT 12345678901234567890 AS big, 'NaN'::float8 AS nan, true AS yes, NULL AS no,
                '007' AS text, jsonb_build_array({AWKWARD}) AS list FROM generate_series(1, 2)"""
    ran = ghsync("sql", "--json", query)
    row = {"big": 12345678901234567890, "nan": "NaN", "yes": True, "no": None, "text": "007"}
    assert json.loads(ran.out) == [row | {"list": ["a\x1b[2J\tb\n\x9b\\"]}] * 2
    assert ran.out.isascii()
    assert json.loads(ghsync("sql", "--json", "SELECT 1 WHERE false").out) == []
    assert ghsync("sql", "--json", "SELECT 1 AS a, 2 AS a").status == 2


def test_csv_text_stays_text_in_a_spreadsheet(ghsync):
    ran = ghsync("sql", "--csv", """SELECT '=1+1' AS "=name", -5 AS number, E'a,"\\nb' AS text""")
    rows = list(csv.reader(io.StringIO(ran.out)))
    assert rows == [["'=name", "number", "text"], ["'=1+1", "-5", 'a,"\nb']]


def test_a_bad_query_shows_postgresqls_own_message(ghsync):
    ran = ghsync("sql", "SELECT nope FROM steps_raw")
    assert (ran.status, ran.out) == (1, "")
    assert 'column "nope" does not exist' in ran.err
    assert "\x1b" not in ghsync("sql", f"SELECT ({AWKWARD})::int").err
    assert "invalid byte sequence" in ghsync("sql", input="SELECT 'é'".encode("latin-1")).err


def test_a_statement_that_fails_to_commit_is_not_called_done(live, ghsync):
    live.sql("CREATE TABLE pair (n int UNIQUE DEFERRABLE INITIALLY DEFERRED)")
    assert ghsync("sql", "INSERT INTO pair VALUES (1), (1) RETURNING n").status == 1
    ran = ghsync("sql", "BEGIN; INSERT INTO pair VALUES (1)")
    assert (ran.status, live.sql("SELECT n FROM pair")) == (1, [])
    assert "COMMIT" in ran.err


def test_a_terminal_gets_a_table_with_no_raw_control_character(live):
    query = f"SELECT 7 AS number, {AWKWARD} AS odd; SELECT repeat('x', 100) AS wide, 2 AS next"
    with on_terminal(live, "sql", query) as terminal:
        assert terminal.finish() == 0
    lines = terminal.shown.splitlines()
    assert lines[0] == "number  odd"
    assert lines[2] == "     7  " + r"a\x1b[2J\tb\n\x9b" + "\\"
    assert "wide  " + "x" * 100 in lines


def test_an_endless_result_streams_and_a_closed_pipe_is_quiet(live):
    with live.start("sql", "SELECT generate_series(1, 1e15::bigint) AS n") as process:
        assert [process.stdout.readline() for _ in range(2)] == ["n\n", "1\n"]
        process.stdout.close()
        assert (process.stderr.read(), process.wait(30)) == ("", 1)


def test_ctrl_c_cancels_the_query_on_the_server(live):
    sleeping = "SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'PgSleep'"
    with live.start("sql", "SELECT pg_sleep(600)") as process:
        wait_for(lambda: live.value(sleeping))
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=30)[1].strip() == "Stopped."
    wait_for(lambda: not live.value(sleeping), 10)


def test_a_terminal_with_no_query_gets_psql_without_the_password_in_its_arguments(live):
    with on_terminal(live, "sql") as terminal:
        terminal.wait_for("=#")
        terminal.type("\\pset pager off\nSELECT 'rows:' || count(*) FROM steps_raw;\n")
        terminal.wait_for("rows:0")
        terminal.type("\\! echo psql:$PPID:$((6 * 7))\n")
        terminal.wait_for(":42")
        psql = terminal.shown.rpartition("psql:")[2].split(":")[0]
        arguments = Path(f"/proc/{psql}/cmdline").read_text()
        terminal.type("\\q\n")
        assert terminal.finish() == 0
    assert "--dbname" in arguments
    assert live.db.info.password not in arguments
