"""Runs the checks in order. One that fails leaves out only those that depend on it."""

from collections.abc import Iterator
from contextlib import ExitStack

from ghsync_cli.context import HOW_TO_SIGN_IN, chosen_accounts, current_settings
from ghsync_cli.diagnosis import account, machine
from ghsync_cli.diagnosis.finding import Finding
from ghsync_cli.diagnosis.orchestrator import check_dagster
from ghsync_cli.exits import ExitStatus
from ghsync_cli.postgres import database
from ghsync_core.errors import GhsyncError, UsageError
from ghsync_core.mirror import Mirror
from ghsync_core.settings import Settings, home_folder


def examine(name: str | None, *, probe: bool) -> Iterator[Finding]:
    try:
        settings = current_settings()
    except UsageError as error:
        for fault in str(error).splitlines():
            yield Finding.of_error("Settings", UsageError(fault))
        yield machine.check_disk(home_folder())
        yield Finding("note", "Skipped", "The other checks need the settings. Mend those first.")
        return
    yield Finding("ok", "Settings", f"The home folder is {settings.home}")
    yield machine.check_disk(settings.home)
    yield machine.check_key(settings)
    yield from _examine_mirror(settings, name, probe)
    yield check_dagster(settings.home)


def _examine_mirror(settings: Settings, name: str | None, probe: bool) -> Iterator[Finding]:
    with ExitStack() as stack:
        try:
            mirror = stack.enter_context(Mirror.open(stack.enter_context(database(settings))))
            findings = machine.check_database(mirror, is_private=not settings.database_url)
        except GhsyncError as error:
            yield Finding.of_error("Database", error, machine.database_remedy(settings))
            yield Finding("note", "Skipped", "Sign-ins, scopes and the clock need the database.")
            return
        yield from findings
        names = chosen_accounts(mirror, name)
        if not names:
            yield Finding("FAIL", "Sign-in", HOW_TO_SIGN_IN, ExitStatus.SIGN_IN_NEEDED)
        for each in names:
            yield from account.check_account(mirror, each, probe=probe)
