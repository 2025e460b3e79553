from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from ghsync_core.errors import GhsyncError, UsageError
from ghsync_core.store.migrate import HEAD, migrate


def test_two_processes_migrate_an_empty_database_at_once(new_database):
    with new_database("template0") as url:
        with ThreadPoolExecutor() as pool:
            list(pool.map(migrate, [url, url]))

        with psycopg.connect(url) as db:
            assert db.execute("TABLE google_health.alembic_version").fetchall() == [(HEAD,)]
            assert db.execute("TABLE google_health.day_status").fetchall() == []


def test_two_threads_migrate_a_database_each(new_database):
    with new_database("template0") as one, new_database("template0") as other:
        with ThreadPoolExecutor() as pool:
            list(pool.map(migrate, [one, other]))

        for url in (one, other):
            with psycopg.connect(url) as db:
                assert db.execute("TABLE health.daily_summary").fetchall() == []


def test_a_database_from_a_newer_ghsync_is_refused(rig):
    rig.sql("UPDATE alembic_version SET version_num = '9999'")

    with pytest.raises(GhsyncError, match=r"newer ghsync.*Upgrade ghsync"):
        rig.status()


@pytest.mark.parametrize("wrong", [{"password": "guess"}, {"dbname": "absent"}, {"user": "absent"}])
def test_a_wrong_login_is_a_mistake_in_the_settings_and_no_outage(cluster, wrong):
    with pytest.raises(UsageError, match="GHSYNC_DATABASE_URL"):
        migrate(psycopg.conninfo.make_conninfo(cluster, **wrong))


def test_a_role_that_owns_only_its_database_can_migrate(new_database):
    with new_database("template0") as url, psycopg.connect(url, autocommit=True) as admin:
        admin.execute("CREATE ROLE keeper LOGIN PASSWORD 'plain'")
        admin.execute(f"ALTER DATABASE {admin.info.dbname} OWNER TO keeper")

        migrate(psycopg.conninfo.make_conninfo(url, user="keeper", password="plain"))

        owner = "SELECT tableowner FROM pg_tables WHERE tablename = 'history_audit'"
        assert admin.execute(owner).fetchall() == [("keeper",)]
