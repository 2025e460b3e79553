"""An interactive psql on the mirror."""

import os
import shutil
import signal
import subprocess
from contextlib import suppress

from psycopg.conninfo import conninfo_to_dict, make_conninfo

from ghsync_cli.postgres.programs import find_programs
from ghsync_cli.query.results import SESSION
from ghsync_core.errors import GhsyncError, UsageError


def run_psql(url: str) -> None:
    """Runs as a child, since a private database lives only as long as this process."""
    parameters = {name: str(value) for name, value in conninfo_to_dict(url).items()}
    # Other users can read a command line, but not an environment.
    secret = {"PGPASSWORD": parameters.pop("password")} if "password" in parameters else {}
    parameters.pop("sslpassword", None)  # psql asks for it
    options = [f"-c {name}={value}" for name, value in SESSION.items()]
    parameters["options"] = " ".join([parameters.get("options", ""), *options])
    command = [_find_psql(), "--dbname", make_conninfo("", **parameters)]
    with subprocess.Popen(command, env=os.environ | secret) as psql:
        # Ctrl-C is psql's own key for cancelling a query.
        previous = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            if status := psql.wait():
                raise GhsyncError(f"psql ended with status {status}.")
        finally:
            signal.signal(signal.SIGINT, previous)
            psql.terminate()


def _find_psql() -> str:
    with suppress(UsageError):
        if found := shutil.which("psql") or shutil.which("psql", path=find_programs()):
            return found
    raise UsageError("psql is not installed. Install it, or give the query as an argument.")
