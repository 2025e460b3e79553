"""Sealed grants. Each write names the revision that it read, so a new sign-in is never undone."""

from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from ghsync_core.store.database import Connection, one

_TABLE = "ghsync_private.credentials"
_THAT_REVISION = "connection_id = %s AND revision = %s"


@dataclass(frozen=True, repr=False)
class Stored:
    connection_id: int
    revision: UUID
    sealed: str
    refresh_held_until: datetime | None
    refresh_failed: bool


def load(connection: Connection, account_id: int) -> Stored | None:
    columns = ", ".join(Stored.__dataclass_fields__)
    row = one(connection, f"SELECT {columns} FROM {_TABLE} WHERE connection_id = %s", account_id)
    return Stored(*row) if row else None


def save_sign_in(
    tx: Connection,
    account_id: int,
    sealed: str,
    scopes: list[str],
    now: datetime,
    expires_at: datetime | None,
) -> None:
    forget(tx, account_id)
    tx.execute(
        f"INSERT INTO {_TABLE} (connection_id, sealed) VALUES (%s, %s)", [account_id, sealed]
    )
    tx.execute(
        """INSERT INTO sign_ins (connection_id, signed_in_at, expires_at, scopes, identity_checked)
           VALUES (%s, %s, %s, %s, false)""",
        [account_id, now, expires_at, scopes],
    )


def forget(tx: Connection, account_id: int) -> None:
    for table in (_TABLE, "sign_ins"):
        tx.execute(f"DELETE FROM {table} WHERE connection_id = %s", [account_id])


def hold_refresh(connection: Connection, stored: Stored, now: datetime, until: datetime) -> bool:
    """Whether this process may refresh. A hold ends by itself, unlike a frozen process's lock."""
    held = connection.execute(
        f"""UPDATE {_TABLE} SET refresh_held_until = %s, refresh_failed = false
             WHERE {_THAT_REVISION} AND coalesce(refresh_held_until <= %s, true)""",
        [until, stored.connection_id, stored.revision, now],
    )
    return held.rowcount == 1


def release_refresh(connection: Connection, stored: Stored) -> None:
    connection.execute(
        f"UPDATE {_TABLE} SET refresh_held_until = NULL WHERE {_THAT_REVISION}",
        [stored.connection_id, stored.revision],
    )


def note_unknown_refresh(connection: Connection, stored: Stored, until: datetime) -> None:
    connection.execute(
        f"""UPDATE {_TABLE} SET refresh_held_until = %s, refresh_failed = true
             WHERE {_THAT_REVISION}""",
        [until, stored.connection_id, stored.revision],
    )


def allow_failed_refresh(tx: Connection, account_id: int) -> None:
    tx.execute(
        f"""UPDATE {_TABLE} SET refresh_held_until = NULL
             WHERE connection_id = %s AND refresh_failed""",
        [account_id],
    )


def save_refresh(
    connection: Connection,
    stored: Stored,
    sealed: str,
    scopes: list[str] | None,
    expires_at: datetime | None,
) -> None:
    connection.execute(
        f"""WITH saved AS (
                UPDATE {_TABLE} SET sealed = %s, revision = DEFAULT, refresh_held_until = NULL
                 WHERE {_THAT_REVISION} RETURNING connection_id)
            UPDATE sign_ins SET scopes = coalesce(%s, scopes), expires_at = coalesce(%s, expires_at)
             WHERE connection_id IN (SELECT connection_id FROM saved)""",
        [sealed, stored.connection_id, stored.revision, scopes, expires_at],
    )
