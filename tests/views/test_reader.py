import re

import psycopg
import pytest
from psycopg.errors import InsufficientPrivilege

from ghsync_cli.export.selections import VIEWS
from ghsync_cli.reader_role import create_or_rekey
from ghsync_core.errors import UsageError
from ghsync_core.store.database import connect
from ghsync_core.store.migrate import migrate
from ghsync_sim import points
from tests.views.helpers import at, mirror


@pytest.fixture(scope="module")
def owner(new_rig):
    with new_rig() as rig:
        mirror(rig, steps_reconciled=[points.interval("steps", at(5, 9), count="12")])
        rig.sql("CREATE SCHEMA IF NOT EXISTS ghsync_dagster; CREATE TABLE ghsync_dagster.runs ()")
        yield rig


@pytest.fixture(scope="module")
def reader(owner):
    done = owner.cli("reader")
    assert done.returncode == 0, done.stderr
    (url,) = re.findall(r"postgresql://\S+", done.stdout)
    with psycopg.connect(url, autocommit=True) as connection:
        # The role may undo this default, so the tests must not rest on it.
        connection.execute("SET default_transaction_read_only = off")
        yield connection


def test_the_reader_sees_the_views_and_the_data(reader):
    assert reader.execute("SELECT account, steps FROM daily_summary").fetchall() == [("me", 12)]
    assert reader.execute("SELECT count FROM steps_reconciled").fetchall() == [(12,)]
    for name in (*(f"health.{view}" for view in VIEWS), "day_status", "history_audit"):
        reader.execute(f"SELECT * FROM {name}")
    assert reader.execute("SELECT is_owned(id) FROM connections").fetchall() == [(False,)]


@pytest.mark.parametrize(
    "statement",
    [
        "SELECT * FROM ghsync_private.credentials",
        "SELECT page_token FROM work",
        "SELECT * FROM sign_ins",
        "SELECT health_user_id FROM connections",
        "SELECT * FROM ghsync_dagster.runs",
        "DELETE FROM steps_reconciled",
        "CREATE TABLE health.mine ()",
        "SELECT nextval('generations')",
    ],
)
def test_the_reader_is_refused_secrets_and_writes(reader, statement):
    with pytest.raises(InsufficientPrivilege):
        reader.execute(statement)


def test_the_reader_may_write_to_no_table_at_all(reader):
    writable = """SELECT relname FROM pg_class
                   WHERE relkind IN ('r', 'v') AND relnamespace <> 'pg_catalog'::regnamespace
                     AND has_table_privilege(oid, 'INSERT, UPDATE, DELETE, TRUNCATE')"""
    assert reader.execute(writable).fetchall() == []


def test_a_new_password_ends_the_old_one(owner):
    with connect(owner.url) as db:
        old, new = create_or_rekey(db), create_or_rekey(db)

    psycopg.connect(new["url"]).close()
    with pytest.raises(psycopg.OperationalError, match="password authentication failed"):
        psycopg.connect(old["url"])


def test_someone_elses_role_of_that_name_is_left_alone(rig):
    rig.sql(f"CREATE ROLE {rig.db.info.dbname}_reader")

    with connect(rig.url) as db, pytest.raises(UsageError, match="ghsync did not make it"):
        create_or_rekey(db)


def test_only_the_reader_command_needs_createrole(new_database):
    with new_database("template0") as admin_url, connect(admin_url) as admin:
        admin.execute("CREATE ROLE humble LOGIN PASSWORD 'humble'")
        admin.execute(f"ALTER DATABASE {admin.info.dbname} OWNER TO humble")
        url = re.sub(r"//.*@", "//humble:humble@", admin_url)

        migrate(url)

        with connect(url) as db:
            assert db.execute("SELECT * FROM health.daily_summary").fetchall() == []
            with pytest.raises(UsageError, match="CREATEROLE"):
                create_or_rekey(db)
