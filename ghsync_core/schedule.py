"""When an account's next cycle is due. Cycles keep a fixed rate, however long each one takes."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from ghsync_core.status import AccountStatus
from ghsync_core.store.accounts import Account

FIRST_REST = timedelta(seconds=30)


@dataclass(frozen=True)
class Verdict:
    run: bool
    reason: str


def cycle_start(account: Account, now: datetime, period: timedelta) -> datetime:
    """The start of the cycle that `now` lies in."""
    last = account.cycle_started_at
    if last is None or last > now:
        return now
    on_the_beat = last + (now - last) // period * period
    # After downtime, a sliver of a cycle would give the lanes no useful share.
    return now if on_the_beat > last and now - on_the_beat > period / 2 else on_the_beat


def verdict(status: AccountStatus, period: timedelta) -> Verdict:
    account, now = status.account, status.calendar.now
    if account.sign_in_problem:
        again = "again" if account.health_user_id or account.signed_in_at else "first"
        return Verdict(False, f"sign in {again}: run `{account.login_command}`")
    if status.syncing:
        return Verdict(False, "a sync is running")
    if until := status.paused_until:
        return Verdict(
            False, f"cooling down until {clock_time(until, now)} ({status.pacing.reason})"
        )
    start = cycle_start(account, now, period)
    if start != account.cycle_started_at:
        return Verdict(True, "a cycle is due")
    upcoming = f"next cycle at {clock_time(start + period, now)}"
    if status.pacing.stopped:
        return Verdict(False, f"{status.pacing.reason}; {upcoming}")
    slot = max(status.pacing.last_slot + 1 / status.pace, now.timestamp() + 1)
    if slot < (start + period).timestamp() and any(each.due(now) for each in status.streams):
        return Verdict(True, "days are waiting to be imported")
    return Verdict(False, f"nothing is due; {upcoming}")


def rest_after(idle_runs: int, period: timedelta) -> timedelta:
    """How long to hold back after this many runs in a row that got nothing done."""
    return min(FIRST_REST * (2 ** (idle_runs - 1) - 1), period) if idle_runs else timedelta()


def clock_time(moment: datetime, now: datetime) -> str:
    form = "%H:%M %Z" if moment - now < timedelta(hours=12) else "%Y-%m-%d %H:%M %Z"
    return moment.astimezone().strftime(form)
