"""Accounts, and what is known of their sign-ins."""

import re
from dataclasses import dataclass
from datetime import date, datetime
from uuid import UUID

from psycopg.rows import class_row

from ghsync_core.errors import UsageError
from ghsync_core.store.database import Connection, one

FIRST_ACCOUNT = "me"

_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,39}")


@dataclass(frozen=True, repr=False)
class Account:
    id: int
    name: str
    epoch: UUID  # changes at each reset
    health_user_id: str | None
    history_floor: date
    cycle_started_at: datetime | None
    fast_pass_ended_at: datetime | None
    fast_pass_errors: int
    full_pass_started_at: datetime | None
    full_pass_ended_at: datetime | None
    full_pass_errors: int
    history_started_at: datetime | None
    history_ended_at: datetime | None
    history_active_seconds: float
    # None without a sign-in.
    signed_in_at: datetime | None
    expires_at: datetime | None
    scopes: list[str] | None
    identity_checked: bool | None
    problem: str | None

    @property
    def login_command(self) -> str:
        return "ghsync login" + account_option(self.name)

    @property
    def sign_in_problem(self) -> str | None:
        if self.signed_in_at is None:
            return f"NOT_SIGNED_IN: run `{self.login_command}`"
        return self.problem


def account_option(name: str) -> str:
    """What a command needs in order to act on this account."""
    return "" if name == FIRST_ACCOUNT else f" --account {name}"


def every(connection: Connection) -> list[Account]:
    return _select(connection, "true")


def find(connection: Connection, name: str) -> Account | None:
    return next(iter(_select(connection, "lower(name) = lower(%s)", name)), None)


def get(connection: Connection, name: str) -> Account:
    if account := find(connection, name):
        return account
    known = ", ".join(each.name for each in every(connection)) or "none yet; run `ghsync login`"
    raise UsageError(f"No account is called {name!r}. Accounts: {known}.")


def _select(connection: Connection, condition: str, *parameters: str) -> list[Account]:
    query = f"""SELECT {", ".join(Account.__dataclass_fields__)}
                  FROM connections LEFT JOIN sign_ins ON connection_id = id
                 WHERE {condition} ORDER BY id"""
    return connection.cursor(row_factory=class_row(Account)).execute(query, parameters).fetchall()


def check_name(name: str) -> None:
    if not _NAME.fullmatch(name):
        raise UsageError(
            f"{name!r} cannot name an account. Use up to 40 letters, digits, - and _, "
            "starting with a letter or a digit."
        )


def create(tx: Connection, name: str) -> None:
    check_name(name)
    made = one(
        tx, "INSERT INTO connections (name) VALUES (%s) ON CONFLICT DO NOTHING RETURNING id", name
    )
    if made:
        tx.execute("INSERT INTO owners (connection_id) VALUES (%s)", [made.id])
        tx.execute("INSERT INTO pacing (connection_id) VALUES (%s)", [made.id])


def remove_if_never_signed_in(connection: Connection, account_id: int) -> None:
    connection.execute(
        """DELETE FROM connections WHERE id = %s AND health_user_id IS NULL
              AND NOT EXISTS (SELECT FROM sign_ins WHERE connection_id = id)""",
        [account_id],
    )


def update(tx: Connection, account_id: int, **values: object) -> None:
    settings = ", ".join(f"{column} = %s" for column in values)
    tx.execute(f"UPDATE connections SET {settings} WHERE id = %s", [*values.values(), account_id])


def note_history(
    tx: Connection, account_id: int, began: datetime, seconds: float, ended: datetime | None
) -> None:
    """Times the first backfill; later days that cross the cutoff do not count."""
    tx.execute(
        """UPDATE connections SET history_started_at = coalesce(history_started_at, %s),
                                  history_active_seconds = history_active_seconds + %s,
                                  history_ended_at = %s
            WHERE id = %s AND history_ended_at IS NULL""",
        [began, seconds, ended, account_id],
    )


def set_problem(tx: Connection, account_id: int, problem: str | None) -> None:
    tx.execute("UPDATE sign_ins SET problem = %s WHERE connection_id = %s", [problem, account_id])


def set_identity(tx: Connection, account_id: int, user_id: str, legacy_id: str | None) -> None:
    update(tx, account_id, health_user_id=user_id, legacy_user_id=legacy_id)
    tx.execute("UPDATE sign_ins SET identity_checked = true WHERE connection_id = %s", [account_id])
