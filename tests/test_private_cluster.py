import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import psycopg
import pytest
import sqlalchemy

from ghsync_cli.postgres import connection_url, database, private_cluster, socket_folder
from ghsync_core.errors import DatabaseDown, UsageError
from ghsync_core.settings import Settings

QUICK = {"fsync": "off"}

USER_PROCESS = """
import pathlib, signal, sys
import psycopg
from ghsync_cli.postgres import private_cluster

signal.signal(signal.SIGINT, signal.default_int_handler)
with private_cluster(pathlib.Path(sys.argv[1]), {"fsync": "off"}) as url:
    with psycopg.connect(url) as connection:
        try:
            print(url, flush=True)
            sys.stdin.read()
        except KeyboardInterrupt:
            print(connection.execute("SELECT 'served' FROM pg_sleep(0.2)").fetchone()[0])
"""


def ask(url, statement):
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(statement)
        return cursor.fetchone()[0] if cursor.description else None


def is_up(url):
    with suppress(psycopg.OperationalError):
        return ask(url, "SELECT true")
    return False


def server_pid(folder):
    return int((folder / "data/postmaster.pid").read_text().split()[0])


@contextmanager
def other_process(folder):
    command = [sys.executable, "-c", USER_PROCESS, folder]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, start_new_session=True
    ) as process:
        yield process


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A stopped cluster in an awkward place: long, full of punctuation, below a private folder."""
    parent = tmp_path_factory.mktemp("private")
    parent.chmod(0o700)
    folder = parent / ("""Zoë's "health", 100%: $data """ * 4) / "postgres"
    with private_cluster(folder, QUICK) as url:
        ask(url, "CREATE TABLE kept AS SELECT 'é' AS value")
    yield folder
    socket_folder(folder).unlink()
    shutil.rmtree(folder)


def test_given_database_is_used_and_nothing_is_created(tmp_path):
    settings = Settings(home=tmp_path / "home", database_url="postgresql:///mine")
    with database(settings) as given:
        assert given == settings
    assert not settings.home.exists()


def test_default_cluster_is_durable_and_runs_only_while_it_is_used(folder):
    with database(Settings(home=folder.parent)) as settings:
        url = settings.database_url
        assert ask(url, "SELECT value FROM kept") == "é"
        names = ["fsync", "data_checksums", "server_encoding", "listen_addresses"]
        assert [ask(url, f"SHOW {name}") for name in names] == ["on", "on", "UTF8", ""]
    assert not is_up(url)


def test_url_suits_sqlalchemy_with_psycopg2(folder):
    with private_cluster(folder, QUICK) as url:
        url = url.replace("postgresql:", "postgresql+psycopg2:")
        with sqlalchemy.create_engine(url, poolclass=sqlalchemy.NullPool).connect() as connection:
            assert connection.exec_driver_sql("SELECT value FROM kept").scalar() == "é"


def test_two_first_users_share_one_server_until_the_last_leaves(tmp_path):
    folder = tmp_path / "postgres"
    (folder / "unfinished-by-a-kill/data").mkdir(parents=True)
    with other_process(folder) as first, other_process(folder) as second:
        url = first.stdout.readline().strip()
        assert second.stdout.readline().strip() == url
        first.communicate()
        assert is_up(url)
    assert (first.returncode, second.returncode) == (0, 0)
    assert not is_up(url)
    assert not list(folder.glob("unfinished-*"))


def test_server_of_a_killed_ghsync_is_adopted_and_stopped(folder):
    with other_process(folder) as process:
        process.stdout.readline()
        process.kill()
    orphan = server_pid(folder)
    with private_cluster(folder, QUICK) as url:
        assert server_pid(folder) == orphan
    assert not is_up(url)


def test_ctrl_c_leaves_the_server_up_until_ghsync_has_finished(folder):
    with other_process(folder) as process:
        url = process.stdout.readline().strip()
        os.killpg(process.pid, signal.SIGINT)
        assert process.stdout.read() == "served\n"
    assert not is_up(url)


def test_killed_server_comes_back_with_its_commits(folder):
    with private_cluster(folder, QUICK) as url:
        ask(url, "CREATE TABLE committed AS SELECT 7 AS value")
        killed = server_pid(folder)
        os.kill(killed, signal.SIGKILL)
        deadline = time.monotonic() + 60
        while not is_up(url) and time.monotonic() < deadline:
            time.sleep(0.05)
        assert ask(url, "SELECT value FROM committed") == 7
        assert server_pid(folder) != killed


def test_pid_from_before_a_reboot_is_neither_believed_nor_signalled(folder):
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE, **as_owner_of(folder)) as bystander:
        for name in ("postmaster.pid", ".s.PGSQL.5432.lock"):
            (folder / "data" / name).write_text(f"{bystander.pid}\n")
        with private_cluster(folder, QUICK) as url:
            assert is_up(url)
        assert bystander.poll() is None


def as_owner_of(folder):
    return {"user": (folder / "data").stat().st_uid} if os.geteuid() == 0 else {}


def test_folders_stay_private_and_every_role_needs_its_password(folder):
    with private_cluster(folder, QUICK) as url:
        for path in (folder.parents[1], folder.parent, folder, socket_folder(folder)):
            assert path.stat().st_mode & 0o077 == 0
        ask(url, "CREATE ROLE reader LOGIN PASSWORD 'p@ss/ word'")
        assert ask(connection_url(folder, "reader", "p@ss/ word"), "SELECT user") == "reader"
        for role in ("ghsync", "reader"):
            with pytest.raises(psycopg.OperationalError, match="password authentication failed"):
                psycopg.connect(connection_url(folder, role, "wrong"))


def test_server_log_holds_no_values(folder):
    with private_cluster(folder, QUICK) as url, pytest.raises(psycopg.DataError, match="pulse"):
        ask(url, "SELECT 'pulse'::integer")
    log = (folder / "server.log").read_text()
    assert "ready to accept connections" in log
    assert "pulse" not in log


def test_failed_start_gives_the_reason(folder):
    refused = pytest.raises(DatabaseDown, match="shared_buffers")
    with refused, private_cluster(folder, {"shared_buffers": "plenty"}):
        pass


def test_cluster_of_another_version_names_the_version_to_install(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/PG_VERSION").write_text("99\n")
    (tmp_path / "password").write_text("unused")
    with pytest.raises(UsageError, match="made by PostgreSQL 99"), private_cluster(tmp_path):
        pass
