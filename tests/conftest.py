import shutil
import tempfile
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path

import psycopg
import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("tests.rig")

from ghsync_cli.postgres import private_cluster  # noqa: E402
from ghsync_core.clock import Clock  # noqa: E402
from ghsync_core.store.migrate import migrate  # noqa: E402
from ghsync_sim import Quirks, Simulator  # noqa: E402
from tests.rig import Rig, WarpClock  # noqa: E402

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

_numbers = count()


@pytest.fixture(scope="session")
def cluster():
    """A server whose `ghsync` database is migrated, and serves as the template for the others."""
    folder = Path(tempfile.mkdtemp(prefix="ghsync-test-"))
    options = {"fsync": "off", "full_page_writes": "off", "autovacuum": "off"}
    try:
        with private_cluster(folder / "postgres", options) as url:
            migrate(url)
            yield url
    finally:
        shutil.rmtree(folder)


@pytest.fixture(scope="session")
def new_database(cluster):
    @contextmanager
    def create(template="ghsync"):
        name = f"test_{next(_numbers)}"
        with psycopg.connect(cluster, dbname="postgres", autocommit=True) as admin:
            admin.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
            try:
                yield cluster.replace("/ghsync?", f"/{name}?")
            finally:
                admin.execute(f"DROP DATABASE {name} WITH (FORCE)")

    return create


@pytest.fixture(scope="session")
def new_rig(new_database, tmp_path_factory):
    @contextmanager
    def create(clock=None, quirks=None):
        clock = clock or WarpClock()
        with ExitStack() as stack:
            url = stack.enter_context(new_database())
            sim = stack.enter_context(Simulator(now=clock.now, quirks=quirks or Quirks.none()))
            rig = Rig(url, tmp_path_factory.mktemp("rig") / "home", sim, clock)
            stack.enter_context(rig.db)
            yield rig

    return create


@pytest.fixture
def rig(new_rig):
    """Starts at `NOW`, and skips waits."""
    with new_rig() as made:
        yield made


@pytest.fixture
def live(new_rig):
    """On the real clock, for tests that start ghsync processes. History is the 5 oldest days."""
    with new_rig(Clock()) as made:
        made.configure(history_floor=datetime.now(UTC).date() - timedelta(12))
        yield made
