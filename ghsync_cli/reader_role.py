"""A login role that reads the data and nothing else."""

import secrets
from urllib.parse import quote, urlencode

from psycopg.errors import InsufficientPrivilege
from psycopg.sql import SQL, Identifier

from ghsync_core.catalogue import STREAMS
from ghsync_core.errors import UsageError
from ghsync_core.store.database import Connection, one

MARK = "Made by `ghsync reader`."

# Named one by one, so that a table added later is private until someone decides otherwise.
_READABLE = (
    *STREAMS,
    *("sources", "routes", "route_points", "devices", "profiles"),
    *("history_audit", "coverage", "day_status"),
    "owners",  # read by a function in day_status
)
_GRANTS = """
    ALTER ROLE {role} LOGIN PASSWORD {password};
    ALTER ROLE {role} SET default_transaction_read_only = on;
    ALTER ROLE {role} SET search_path = health, google_health;
    ALTER ROLE {role} SET jit = off;
    GRANT CONNECT ON DATABASE {database} TO {role};
    GRANT USAGE ON SCHEMA health, ghsync_views, google_health TO {role};
    GRANT SELECT ON ALL TABLES IN SCHEMA health, ghsync_views TO {role};
    ALTER DEFAULT PRIVILEGES IN SCHEMA health, ghsync_views GRANT SELECT ON TABLES TO {role};
    GRANT SELECT ON {tables} TO {role};
    GRANT SELECT (id, name) ON google_health.connections TO {role};
"""


def create_or_rekey(db: Connection) -> dict[str, str]:
    """Returns how to connect, with a new password that is stored nowhere."""
    # Roles belong to the whole server, so each database has a reader of its own.
    name, password = f"{db.info.dbname}_reader", secrets.token_hex(24)
    role = Identifier(name)
    # Hashed here, so that no statement log can hold the password.
    hashed = db.pgconn.encrypt_password(password.encode(), name.encode(), b"scram-sha-256")
    try:
        with db.transaction():
            found = one(
                db,
                "SELECT shobj_description(oid, 'pg_authid') FROM pg_roles WHERE rolname = %s",
                name,
            )
            if found is None:
                db.execute(SQL("CREATE ROLE {0}; COMMENT ON ROLE {0} IS {1}").format(role, MARK))
            elif found[0] != MARK:
                raise UsageError(
                    f"A role called {name} exists, and ghsync did not make it. Rename or drop it."
                )
            db.execute(
                SQL(_GRANTS).format(
                    role=role,
                    password=hashed.decode(),
                    database=Identifier(db.info.dbname),
                    tables=SQL(", ").join(Identifier("google_health", each) for each in _READABLE),
                )
            )
    except InsufficientPrivilege:
        raise UsageError(
            f"The database user {db.info.user} may not manage the role {name}. Have an "
            "administrator give it CREATEROLE, which only this command needs."
        ) from None
    return {
        "host": db.info.host,
        "port": str(db.info.port),
        "database": db.info.dbname,
        "user": name,
        "password": password,
        "url": _url(db, name, password),
    }


def _url(db: Connection, name: str, password: str) -> str:
    """With the host as a parameter, the one form that suits both a socket and a network."""
    place = {"host": db.info.host, "port": db.info.port}
    given = db.info.get_parameters()
    place |= {key: given[key] for key in ("sslmode", "sslrootcert") if key in given}
    login, database = f"{quote(name, safe='')}:{password}", quote(db.info.dbname, safe="")
    return f"postgresql://{login}@/{database}?{urlencode(place, safe='/', quote_via=quote)}"
