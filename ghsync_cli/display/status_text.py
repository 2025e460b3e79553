"""`ghsync status` for people. The long table comes first, so that the verdict stays on screen."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime, timedelta

from rich.text import Text

from ghsync_cli.context import out
from ghsync_cli.display.status_document import (
    backfill_elapsed,
    backfill_left,
    days_left,
)
from ghsync_cli.display.text import counted, duration, moment, print_labelled
from ghsync_core.plan.days import ONE_DAY, count_days
from ghsync_core.plan.work import State
from ghsync_core.progress import LaneName
from ghsync_core.status import AccountStatus, StreamStatus, describe_days
from ghsync_core.store.accounts import account_option
from ghsync_core.store.streams import is_granted

Line = tuple[str, str]


def print_status(statuses: list[AccountStatus]) -> None:
    for number, status in enumerate(statuses):
        if number:
            out.print()
        out.print(f"Account {status.account.name}\n", style="bold")
        _print_streams(status)
        print_labelled(out, list(_facts(status)))
        if troubles := list(_troubles(status)):
            out.print()
            print_labelled(out, troubles, style="bold yellow")


def _print_streams(status: AccountStatus) -> None:
    if not status.streams:
        return
    width = max(len(each.name) for each in status.streams)

    def row(name: str, done: str, empty: str, left: str, since: str) -> str:
        return f"{name:{width}}  {done:>6}  {empty:>6}  {left:>6}  {since}"

    lines = [Text(row("Stream", "Done", "Empty", "Left", "Complete from"), "bold")]
    for each in status.streams:
        off = each.state.off_reason is not None
        line = row(
            each.name,
            f"{each.completed_days:,}",
            f"{each.empty_days:,}",
            "off" if off else f"{days_left(each):,}",
            str(each.watermark or "-"),
        )
        failing = each.state.pause_reason or any(group.reason for group in each.work)
        lines.append(Text(line, "dim" if off else "yellow" if failing else ""))
    out.print(Text("\n").join(lines), end="\n\n")


def _facts(status: AccountStatus) -> Iterator[Line]:
    account, now, pacing = status.account, status.calendar.now, status.pacing
    if problem := account.sign_in_problem:
        yield "Sign-in", f"needed. {problem}"
    else:
        yield (
            "Sign-in",
            "ok" + (f", ends {moment(end, now)}" if (end := account.expires_at) else ""),
        )
    yield "Sync", "running now" if status.syncing else "idle"
    yield "History", _history(status)
    yield "Backfill", _backfill(status)
    yield "Fast pass", _pass(account.fast_pass_ended_at, account.fast_pass_errors, now)
    full_pass = _pass(account.full_pass_ended_at, account.full_pass_errors, now)
    yield "Full pass", full_pass + ("; one is under way" if account.full_pass_started_at else "")
    fetched = counted(sum(each.state.fetched_records for each in status.streams), "record")
    changes = counted(sum(each.state.stored_changes for each in status.streams), "change")
    yield "Records", f"{fetched} fetched and {changes} stored for completed days"
    share = pacing.throttled / max(pacing.requests, 1)
    yield (
        "Requests",
        f"{pacing.requests:,}, of which {pacing.throttled:,} ({share:.1%}) met a 429; "
        f"the pace is {round(status.pace, 4):,g} a second",
    )
    if not is_granted(account, "location"):
        yield "Routes", "off, because the sign-in leaves out location"
    elif not status.routes:
        yield "Routes", "none left to export"


def _history(status: AccountStatus) -> str:
    calendar = status.calendar
    streams = [each for each in status.streams if each.state.off_reason is None]
    done = sum(each.completed_days for each in streams)
    wanted = count_days(calendar.history) * len(streams)
    if not wanted:
        return "no days to import"
    return (
        f"{done:,} of {wanted:,} stream-days ({100 * done // wanted}%), "
        f"{calendar.floor} to {calendar.cutoff - ONE_DAY}"
    )


def _backfill(status: AccountStatus) -> str:
    account, parts = status.account, []
    if (elapsed := backfill_elapsed(status)) is not None:
        active = timedelta(seconds=account.history_active_seconds)
        verb = "took" if account.history_ended_at else "so far"
        parts.append(f"{verb} {duration(active)} active, {duration(elapsed)} elapsed")
    if left := backfill_left(status):
        parts.append(f"about {duration(left)} left")
    has_begun = left is not None
    return "; ".join(parts) or ("under way" if has_begun else "not started")


def _pass(ended_at: datetime | None, errors: int, now: datetime) -> str:
    if ended_at is None:
        return "none has ended yet"
    return f"ended {moment(ended_at, now)}" + (
        f" with {counted(errors, 'error')}" if errors else ""
    )


def _troubles(status: AccountStatus) -> Iterator[Line]:
    now, pacing = status.calendar.now, status.pacing
    if pacing.stopped:
        yield "Stopped", str(pacing.reason)
    elif until := status.paused_until:
        yield "Cooldown", f"until {moment(until, now)}. {pacing.reason}"
    # One cause often hits dozens of streams, and is then told once.
    alike: dict[Line, list[str]] = defaultdict(list)
    for stream in status.streams:
        for line in _stream_troubles(stream, status):
            alike[line].append(stream.name)
    for (label, text), names in sorted(alike.items()):
        yield label, f"{', '.join(names)}: {text}"
    if is_granted(status.account, "location"):
        for group in status.routes:
            reason = f". {group.reason}" if group.reason else ""
            yield "Routes", f"{group.routes:,} {group.state.lower()}{reason}"
    if remedy := status.late_days_remedy:
        days = describe_days(status.late_days)
        yield "Late days", f"a device uploaded {days} after their import. To read them again, run"
        yield "", remedy
    parked_routes = any(group.state == State.PARKED for group in status.routes)
    if parked_routes or any(label == "Parked" for label, _ in alike):
        command = f"ghsync retry{account_option(status.account.name)}"
        yield "Next", f"parked work stays as it is until you run `{command}`"


def _stream_troubles(stream: StreamStatus, status: AccountStatus) -> Iterator[Line]:
    state, now = stream.state, status.calendar.now
    if state.off_reason:
        yield "Off", state.off_reason
        return
    if state.is_parked:
        yield "Parked", f"the whole stream. {state.pause_reason}"
    elif state.paused_until and state.is_paused(now):
        yield "Paused", f"until {moment(state.paused_until, now)}. {state.pause_reason}"
    if state.recent_error:
        yield "Recent", state.recent_error
    if reload := stream.todo[LaneName.RELOAD]:
        yield "Reloading", describe_days(reload)
    for group in stream.work:
        days = describe_days(group.days)
        if group.state in {State.WAITING, State.PARKED}:
            retry = f", retry {moment(group.retry_at, now)}" if group.retry_at else ""
            attempts = counted(group.attempts, "attempt")
            yield group.state.title(), f"{days}, {attempts}{retry}. {group.reason}"
        elif group.state is State.ACTIVE:
            yield "Active" if status.syncing else "Begun", days
