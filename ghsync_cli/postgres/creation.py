"""Creates a cluster: whole, or not at all."""

import os
import pwd
import secrets
import shutil
import subprocess
from pathlib import Path

from ghsync_cli.postgres.address import DATABASE, OWNER_ROLE, PORT
from ghsync_cli.postgres.programs import find_programs, is_root, launch_options, reachable
from ghsync_core.errors import DatabaseError

_CONFIGURATION = f"""
# Set by ghsync. The only way in is a socket in this folder.
listen_addresses = ''
port = {PORT}
unix_socket_directories = '.'
unix_socket_permissions = 0700

# Sized for a small NAS. A bulk import should not force a checkpoint every few seconds.
max_connections = 100
shared_buffers = 128MB
work_mem = 8MB
max_wal_size = 2GB
checkpoint_timeout = 15min
jit = off
timezone = 'UTC'

# Even a terse error can quote a value, so a failed statement is reported to its client only.
log_min_messages = log
log_min_error_statement = panic
log_error_verbosity = terse
log_statement = none
log_parameter_max_length = 0
log_checkpoints = off
logging_collector = off
"""


def create_cluster(folder: Path, *, durable: bool) -> None:
    """Make `folder/data` and `folder/password`. The rename at the end is the commit."""
    programs = find_programs()
    for leftover in folder.glob("unfinished-*"):
        shutil.rmtree(leftover, ignore_errors=True)
    # A name of its own, since the initdb of a killed ghsync may still be writing.
    staging = folder / f"unfinished-{secrets.token_hex(4)}"
    staging.mkdir(mode=0o700)
    (staging / "password").touch(mode=0o600)
    (staging / "password").write_text(secrets.token_hex(24))
    # Unlike the server, initdb insists on a user with a name.
    builder = pwd.getpwnam("nobody").pw_uid if is_root() else os.geteuid()
    hand_over(staging, builder)

    with reachable(staging) as (path, descriptor):

        def run(program: str, *arguments: str, script: str = "") -> None:
            done = subprocess.run(
                [programs / program, *arguments],
                input=script,
                capture_output=True,
                errors="replace",
                pass_fds=[descriptor],
                **launch_options(builder),
            )
            if done.returncode:
                raise DatabaseError(f"Cannot create a database in {folder}: {done.stderr.strip()}")

        run(
            "initdb",
            f"--pgdata={path}/data",
            f"--username={OWNER_ROLE}",
            f"--pwfile={path}/password",
            "--auth=scram-sha-256",
            "--encoding=UTF8",
            "--locale=C",  # Its sort order outlives every upgrade of the C library.
            "--data-checksums",
            *([] if durable else ["--no-sync"]),
        )
        run(
            "postgres",
            *("--single", "-D", f"{path}/data", "--exit_on_error=on", f"--fsync={durable}"),
            "postgres",
            script=f"CREATE DATABASE {DATABASE}\n",
        )

    hand_over(staging, os.geteuid())
    with (staging / "data/postgresql.conf").open("a") as configuration:
        configuration.write(_CONFIGURATION)
    _flush(staging / "data/postgresql.conf")
    _flush(staging / "password")
    for name in ("password", "data"):
        (staging / name).replace(folder / name)
        _flush(folder)
    staging.rmdir()


def hand_over(tree: Path, user_id: int) -> None:
    """As root, give `tree` to a user. Its top goes last, so an interrupted change is redone."""
    if is_root() and tree.stat().st_uid != user_id:
        for path in [*tree.rglob("*"), tree]:
            os.chown(path, user_id, user_id, follow_symlinks=False)


def _flush(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
