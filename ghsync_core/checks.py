"""Claims about an account's mirror. Each one that fails names the days and the remedy.

They read an `AccountStatus`, so they cost a few index lookups however long the history is.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

from ghsync_core.plan.days import ONE_DAY, Days, count_days
from ghsync_core.plan.spans import Spans
from ghsync_core.plan.work import State
from ghsync_core.progress import LaneName
from ghsync_core.settings import Settings
from ghsync_core.status import AccountStatus, StreamStatus, describe_days
from ghsync_core.store.accounts import account_option

LONGEST_SILENCE = timedelta(hours=3)
LONGEST_WAIT = timedelta(hours=24)
SIGN_IN_NOTICE = timedelta(hours=48)
MOST_SHOWN = 5


@dataclass(frozen=True)
class Finding:
    check: "Check"
    passed: bool
    detail: str


@dataclass(frozen=True)
class Check:
    name: str
    claim: str
    judge: Callable[[AccountStatus, Settings], tuple[bool, str]]


def run_checks(status: AccountStatus, settings: Settings) -> list[Finding]:
    return [Finding(check, *check.judge(status, settings)) for check in CHECKS]


def _freshness(status: AccountStatus, settings: Settings) -> tuple[bool, str]:
    account, now = status.account, status.calendar.now
    patience = max(LONGEST_SILENCE, 3 * timedelta(minutes=settings.cycle_minutes))
    full_patience = patience + 2 * timedelta(hours=settings.full_pass_hours)
    faults = []
    for what, ended, limit in (
        (f"the last {settings.fast_hours:g} hours", account.fast_pass_ended_at, patience),
        (f"the days from {status.calendar.cutoff} on", account.full_pass_ended_at, full_patience),
    ):
        since = ended or account.signed_in_at
        if since is None or now - since > limit:
            faults.append(f"{what} were {f'last read {_moment(ended)}' if ended else 'never read'}")
    faults += [
        f"{each.name}: {each.state.recent_error}"
        for each in _granted(status)
        if each.state.recent_error
    ]
    if faults:
        cause = account.sign_in_problem or status.pacing.reason
        remedy = f"The cause: {cause}" if cause else f"Run {_command('sync', status)} to see why"
        return False, f"Recent data is stale: {_some(faults)}. {remedy}."
    ended = account.fast_pass_ended_at
    return True, f"Last read {_moment(ended)}." if ended else "The first cycle has yet to end."


def _coverage(status: AccountStatus, _: Settings) -> tuple[bool, str]:
    """The day that crossed the cutoff last midnight has until the next one to be imported."""
    calendar, streams = status.calendar, _granted(status)
    newest = Spans.of(calendar.cutoff - ONE_DAY, calendar.cutoff)
    gaps = {each.name: each.gaps - newest - each.state.reload for each in streams}
    left = sum(map(count_days, gaps.values()))
    importing = status.account.history_ended_at is None and any(
        each.due(calendar.now) for each in streams
    )
    if importing:  # only the days that the import has given up on
        gaps = {each.name: gaps[each.name] & each.days_in(State.PARKED) for each in streams}
    if any(gaps.values()):
        return False, (
            f"Days are missing: {_days_by_stream(gaps)}. Run {_command('retry', status)}, "
            f"then {_command('sync', status)}."
        )
    off = len(status.streams) - len(streams)
    note = f" Streams that the sign-in does not cover: {off}." if off else ""
    if importing:
        return True, f"The first import is under way, with {left:,} stream-days to go.{note}"
    return True, f"Complete from {calendar.floor} up to the recent days.{note}"


def _stuck_work(status: AccountStatus, _: Settings) -> tuple[bool, str]:
    def is_stuck(state: str, since: datetime | None) -> bool:
        too_long = since is not None and status.calendar.now - since > LONGEST_WAIT
        return state == State.PARKED or too_long

    faults = [f"the account is stopped ({status.pacing.reason})"] if status.pacing.stopped else []
    for each in _granted(status):
        if each.state.is_parked:
            faults.append(f"{each.name} is parked ({each.state.pause_reason})")
        faults += [
            f"{each.name} {describe_days(group.days)} is {group.state.lower()} ({group.reason})"
            for group in each.work
            if is_stuck(group.state, group.failing_since)
        ]
    faults += [
        f"routes {group.state.lower()}: {group.routes} ({group.reason})"
        for group in status.routes
        if group.reason and is_stuck(group.state, group.failing_since)
    ]
    if faults:
        return False, f"Stuck: {_some(faults)}. Run {_command('retry', status)}."
    return True, "Nothing is stuck."


def _reloads(status: AccountStatus, settings: Settings) -> tuple[bool, str]:
    reloading = [each for each in status.streams if each.todo[LaneName.RELOAD]]
    if not reloading:
        return True, "No reload is open."
    days, now = {each.name: each.todo[LaneName.RELOAD] for each in reloading}, status.calendar.now
    asked_at = min(each.state.reload_asked_at or now for each in reloading)
    if status.syncing and now - asked_at < timedelta(minutes=settings.cycle_minutes):
        return True, f"A reload is under way: {_days_by_stream(days)}."
    return False, (
        f"Asked for {_moment(asked_at)} and not replaced yet, though their partitions may be "
        f"green: {_days_by_stream(days)}. Cycles continue it. To finish it now, run "
        f"{_command('retry', status)}, then {_command('sync', status)}."
    )


def _late_devices(status: AccountStatus, _: Settings) -> tuple[bool, str]:
    if not status.late_days:
        return True, "No device has uploaded days that were imported already."
    return False, (
        f"A device uploaded {describe_days(status.late_days)} after those days were imported. "
        f"Run `{status.late_days_remedy}`."
    )


def _sign_in(status: AccountStatus, _: Settings) -> tuple[bool, str]:
    account = status.account
    if problem := account.sign_in_problem:
        remedy = "" if "ghsync login" in problem else f" Run `{account.login_command}`."
        return False, f"Sign-in needed. {problem}.{remedy}"
    if account.expires_at is None:
        return True, "Google set no end to the sign-in."
    ends = f"The sign-in ends {_moment(account.expires_at)}."
    if account.expires_at - status.calendar.now > SIGN_IN_NOTICE:
        return True, ends
    return False, f"{ends} Run `{account.login_command}`."


CHECKS = (
    Check("recent_data_is_fresh", "The recent days were read from Google lately", _freshness),
    Check("coverage_has_no_gap", "No day of any stream was passed over", _coverage),
    Check("nothing_is_stuck", "Nothing is parked, or waiting for over 24 hours", _stuck_work),
    Check("no_reload_is_open", "Every reload that was asked for is done", _reloads),
    Check("no_device_synced_late", "No device came back with older data", _late_devices),
    Check("sign_in_is_not_lapsing", "The sign-in is not about to lapse", _sign_in),
)


def _granted(status: AccountStatus) -> list[StreamStatus]:
    return [each for each in status.streams if each.state.off_reason is None]


def _days_by_stream(days: dict[str, Days]) -> str:
    alike = defaultdict(list)
    for name, each in days.items():
        if each:
            alike[describe_days(each)].append(name)
    return _some(f"{when} of {_some(names, ', ')}" for when, names in alike.items())


def _some(items: Iterable[str], separator: str = "; ") -> str:
    listed = list(items)
    more = len(listed) - MOST_SHOWN
    return separator.join(listed[:MOST_SHOWN]) + (f" and {more} more" if more > 0 else "")


def _command(verb: str, status: AccountStatus) -> str:
    return f"`ghsync {verb}{account_option(status.account.name)}`"


def _moment(moment: datetime) -> str:
    return moment.astimezone().strftime("on %Y-%m-%d at %H:%M %Z")
