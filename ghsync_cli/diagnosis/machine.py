"""Checks of this machine: its disk, its key, its database and its clock."""

import shutil
from datetime import timedelta
from pathlib import Path

from rich.filesize import decimal

from ghsync_cli.diagnosis.finding import Finding
from ghsync_cli.display.text import duration
from ghsync_cli.postgres import cluster_folder
from ghsync_core.errors import SignInNeeded
from ghsync_core.mirror import Mirror
from ghsync_core.settings import Settings
from ghsync_core.signin.vault import KEY_FILE, Vault
from ghsync_core.store.database import one

TOO_LITTLE_BYTES = 200 * 10**6
LITTLE_BYTES = 5 * 10**9
CLOCK_TOLERANCE = timedelta(minutes=1)


def check_disk(home: Path) -> Finding:
    try:
        nearest = next(folder for folder in (home, *home.parents) if folder.exists())
        free = shutil.disk_usage(nearest).free
    except OSError as error:
        return Finding("FAIL", "Disk", f"Cannot use {home}: {error.strerror}. Check GHSYNC_HOME.")
    text = f"{decimal(free)} free for the home folder."
    if free >= LITTLE_BYTES:
        return Finding("ok", "Disk", text)
    remedy = "Years of heart rate take gigabytes: make room, or move GHSYNC_HOME to a larger disk."
    return Finding("FAIL" if free < TOO_LITTLE_BYTES else "warn", "Disk", f"{text} {remedy}")


def check_key(settings: Settings) -> Finding:
    if settings.secret_key:
        return Finding("ok", "Key", "It comes from GHSYNC_SECRET_KEY.")
    path = settings.home / KEY_FILE
    try:
        mode = path.stat().st_mode
        Vault(settings).check_key()
    except FileNotFoundError:
        return Finding("note", "Key", f"There is no {KEY_FILE}. The next sign-in makes one.")
    except OSError as error:
        return Finding("FAIL", "Key", f"Cannot read {path}: {error.strerror}. Check GHSYNC_HOME.")
    except SignInNeeded as error:
        return Finding.of_error("Key", error)
    if mode & 0o077:
        return Finding("FAIL", "Key", f"Other users may read the key. Run: chmod 600 {path}")
    return Finding("ok", "Key", f"Only its owner can read {KEY_FILE}.")


def check_database(mirror: Mirror, *, is_private: bool) -> list[Finding]:
    facts = """SELECT split_part(current_setting('server_version'), ' ', 1) AS version,
                      pg_database_size(current_database()) AS size, clock_timestamp() AS now,
                      current_setting('transaction_read_only')::boolean AS read_only"""
    with mirror.env.database.connection() as connection:
        server = one(connection, facts)
    ahead = mirror.env.clock.now() - server.now
    whose = "The private database" if is_private else "Your database"
    if server.read_only:
        remedy = "Point GHSYNC_DATABASE_URL at a server and a role that may write."
        database = Finding("FAIL", "Database", f"{whose} is read-only. {remedy}")
    else:
        text = f"{whose} runs PostgreSQL {server.version} and holds {decimal(server.size)}."
        database = Finding("ok", "Database", text)
    return [database, check_clock(ahead, "the database")]


def database_remedy(settings: Settings) -> str:
    if settings.database_url:
        return "(Check GHSYNC_DATABASE_URL, that the server runs, and that the role owns it.)"
    return f"(The server's log is {cluster_folder(settings) / 'server.log'}.)"


def check_clock(ahead: timedelta, other: str) -> Finding:
    if abs(ahead) <= CLOCK_TOLERANCE:
        return Finding("ok", "Clock", f"It agrees with {other}.")
    side = "ahead of" if ahead > timedelta() else "behind"
    remedy = "Turn on time synchronization (NTP): the clock decides when a day is over."
    return Finding("FAIL", "Clock", f"It is {duration(abs(ahead))} {side} {other}. {remedy}")
