"""What only a person asks for: reload, retry and reset. Each revokes the account's owner."""

from collections.abc import Collection
from datetime import date
from pathlib import Path

from ghsync_core import route_files
from ghsync_core.catalogue import STREAMS
from ghsync_core.environment import Environment
from ghsync_core.errors import SignInNeeded, UsageError
from ghsync_core.plan.days import ONE_DAY
from ghsync_core.plan.window import Window
from ghsync_core.store import (
    accounts,
    audit,
    credentials,
    erasure,
    ownership,
    pacing,
    routes,
    streams,
    work,
)


def request_reload(
    env: Environment, name: str, names: Collection[str], first: date, last: date
) -> None:
    """Supersedes the marks from `first` through `last`. Rows stay until their day is replaced."""
    calendar = env.calendar()
    if first > last:
        raise UsageError(f"The range ends on {last}, before it starts on {first}.")
    if first < calendar.floor or last > calendar.today:
        raise UsageError(
            f"Only days from {calendar.floor} (GHSYNC_HISTORY_FLOOR) to {calendar.today} (today in "
            "UTC) can be reloaded."
        )
    for each in names:
        if each not in env.settings.streams:
            fault = "is not in GHSYNC_STREAMS" if each in STREAMS else "is not a stream"
            raise UsageError(f"{each!r} {fault}. `ghsync status` lists the streams.")
    window = Window.of_days(first, last + ONE_DAY)
    with env.database.transaction() as tx:
        account = accounts.get(tx, name)
        if problem := account.sign_in_problem:
            raise SignInNeeded.from_reason(problem)
        ownership.revoke(tx, account.id)
        streams.publish(tx, account, env.settings)
        for state in streams.load(tx, account.id, names):
            if state.off_reason:  # it could not be carried out, and the marks would be lost
                continue
            stream, asked_at = state.stream, state.reload_asked_at if state.reload else calendar.now
            audit.note(tx, account.id, stream, window, "RELOAD_REQUESTED", None, calendar.now)
            audit.supersede(tx, account.id, stream, window)
            work.close(tx, account.id, stream, window.days)
            days = state.reload | window.days
            streams.update(tx, account.id, stream, reload_days=days, reload_asked_at=asked_at)
            streams.end_pauses(tx, account.id, [stream.name])


def retry(env: Environment, name: str, names: Collection[str]) -> int:
    """Makes waiting and parked work due, and gives the number of days and routes."""
    with env.database.transaction() as tx:
        account = accounts.get(tx, name)
        ownership.revoke(tx, account.id)
        states = streams.load(tx, account.id, names)
        failing = [state.stream for state in states if state.full_pass_attempts]
        streams.restart_full_pass(tx, account.id, failing, env.calendar())
        if account.identity_checked:
            accounts.set_problem(tx, account.id, None)
        streams.end_pauses(tx, account.id, names)
        pacing.end_outage(tx, account.id)
        credentials.allow_failed_refresh(tx, account.id)
        days = work.make_due(tx, account.id, names, env.clock.now())
        return days + routes.make_due(tx, account.id)


def reset(env: Environment, name: str) -> Path | None:
    """Erases the account's data and sign-in. Gives the folder to which its route files moved."""
    with env.database.transaction() as tx:
        account = accounts.get(tx, name)
        ownership.revoke(tx, account.id)
        erasure.erase(tx, account.id)
        # Last, and before the commit: files without their rows would never be moved.
        folder = route_files.route_folder(env.settings.home, account.name)
        return route_files.move_aside(folder, env.clock.now())
