"""Brings a database to this release's schema."""

from importlib.resources import files
from threading import Lock

from ghsync_core.errors import DatabaseError, GhsyncError
from ghsync_core.store.database import LOCK_CLASS, Connection, connect, one, our_errors

OLDEST_SERVER = 14  # for multiranges

_ALEMBIC = Lock()  # it keeps its connection in globals, which two threads would mix up
_SCRIPTS = files("ghsync_migrations")
# Read from the file names, since Alembic is slow to load.
HEAD = max(each.name[:4] for each in (_SCRIPTS / "versions").iterdir() if each.name[0].isdigit())


def migrate(url: str) -> None:
    with our_errors(), connect(url) as connection:
        if connection.info.server_version < OLDEST_SERVER * 10_000:
            raise GhsyncError(f"ghsync needs PostgreSQL {OLDEST_SERVER} or newer.")
        if _is_current(connection):
            return
        # Held by the session, so that a second process waits and then finds nothing to do.
        connection.execute("SELECT pg_advisory_lock(%s, 0)", [LOCK_CLASS])
        if not _is_current(connection):
            _upgrade(url)


def _is_current(connection: Connection) -> bool:
    if one(connection, "SELECT to_regclass('google_health.alembic_version')")[0] is None:
        return False
    (version,) = one(connection, "SELECT max(version_num) FROM google_health.alembic_version")
    if version is not None and version > HEAD:
        raise GhsyncError(
            f"This database was written by a newer ghsync (schema {version}; this one knows up to "
            f"{HEAD}). Upgrade ghsync. Nothing was changed."
        )
    return bool(version == HEAD)


def _upgrade(url: str) -> None:
    # Imported here because they take longer to load than most commands take to run.
    import psycopg
    import sqlalchemy
    from alembic import command
    from alembic.config import Config

    engine = sqlalchemy.create_engine(
        "postgresql+psycopg://",
        creator=lambda: psycopg.connect(url, client_encoding="utf8"),
        poolclass=sqlalchemy.NullPool,
    )
    config = Config()
    config.set_main_option("script_location", str(_SCRIPTS).replace("%", "%%"))
    try:
        with _ALEMBIC, engine.begin() as connection:
            connection.exec_driver_sql("CREATE SCHEMA IF NOT EXISTS google_health")
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
    except sqlalchemy.exc.DBAPIError as error:
        cause = str(error.orig).splitlines()[0]
        raise DatabaseError(
            f"Could not set up the database; nothing was changed: {cause}"
        ) from None
