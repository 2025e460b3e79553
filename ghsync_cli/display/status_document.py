"""The JSON of `ghsync status --json`. Programs rely on it: add keys, but never change one."""

from datetime import UTC, datetime, timedelta

from ghsync_core.plan.days import ONE_DAY, Days, count_days
from ghsync_core.plan.work import State
from ghsync_core.status import AccountStatus, StreamStatus
from ghsync_core.store.streams import is_granted
from ghsync_core.store.work import WorkGroup

VERSION = 1

Json = dict[str, object]


def status_document(statuses: list[AccountStatus]) -> Json:
    return {"version": VERSION, "accounts": [_account(status) for status in statuses]}


def _account(status: AccountStatus) -> Json:
    account, pacing = status.account, status.pacing
    return {
        "name": account.name,
        "as_of": _instant(status.calendar.now),
        "floor": str(status.calendar.floor),
        "cutoff": str(status.calendar.cutoff),
        "syncing": status.syncing,
        "sign_in": {
            "state": "needed" if account.sign_in_problem else "ok",
            "reason": account.sign_in_problem,
            "since": _instant(account.signed_in_at),
            "expires_at": _instant(account.expires_at),
        },
        "cooldown": {
            "until": _instant(status.paused_until),
            "reason": pacing.reason,
            "needs_attention": pacing.stopped,
        },
        "requests": {
            "total": pacing.requests,
            "rate_limited": pacing.throttled,
            "rate_limited_share": pacing.throttled / max(pacing.requests, 1),
            "per_second": status.pace,
        },
        "fast_pass": {
            "ended_at": _instant(account.fast_pass_ended_at),
            "errors": account.fast_pass_errors,
        },
        "full_pass": {
            "running_since": _instant(account.full_pass_started_at),
            "ended_at": _instant(account.full_pass_ended_at),
            "errors": account.full_pass_errors,
        },
        "backfill": _backfill(status),
        "routes": {
            "on": is_granted(account, "location"),
            "unfinished": [
                {"state": group.state, "routes": group.routes, "reason": group.reason}
                for group in status.routes
            ],
        },
        "late_days": {"days": _ranges(status.late_days), "command": status.late_days_remedy},
        "streams": [_stream(each, status.syncing) for each in status.streams],
    }


def _backfill(status: AccountStatus) -> Json:
    account = status.account
    began, ended = account.history_started_at, account.history_ended_at
    elapsed, left = backfill_elapsed(status), backfill_left(status)
    return {
        "started_at": _instant(began),
        "ended_at": _instant(ended),
        "active_seconds": round(account.history_active_seconds, 1),
        "elapsed_seconds": None if elapsed is None else round(elapsed.total_seconds(), 1),
        "estimated_seconds_left": None if left is None else left.total_seconds(),
    }


def _stream(status: StreamStatus, syncing: bool) -> Json:
    state = status.state
    active = count_days(status.days_in(State.ACTIVE)) if syncing else 0
    waiting, parked = (count_days(status.days_in(each)) for each in (State.WAITING, State.PARKED))
    return {
        "name": status.name,
        "off_reason": state.off_reason,
        "pause": state.pause_reason
        and {"reason": state.pause_reason, "until": _instant(state.paused_until)},
        "recent_error": state.recent_error,
        "completed_days": status.completed_days,
        "empty_days": status.empty_days,
        "active_days": active,
        "pending_days": days_left(status) - active - waiting - parked,
        "waiting_days": waiting,
        "parked_days": parked,
        "complete_from": status.watermark and str(status.watermark),
        "fetched_records": state.fetched_records,
        "stored_changes": state.stored_changes,
        "work": [_work(group, syncing) for group in status.work],
    }


def _work(group: WorkGroup, syncing: bool) -> Json:
    return {
        "lane": group.lane,
        "state": State.PENDING if group.state is State.ACTIVE and not syncing else group.state,
        "days": _ranges(group.days),
        "reason": group.reason,
        "attempts": group.attempts,
        "retry_at": _instant(group.retry_at),
    }


def backfill_elapsed(status: AccountStatus) -> timedelta | None:
    began, ended = status.account.history_started_at, status.account.history_ended_at
    return (ended or status.calendar.now) - began if began else None


def backfill_left(status: AccountStatus) -> timedelta | None:
    """None until some day is imported, since the estimate rests on the days read so far."""
    has_begun = any(each.completed_days for each in status.streams)
    return status.history_time_left if has_begun else None


def days_left(status: StreamStatus) -> int:
    return sum(map(count_days, status.todo.values()))


def _ranges(days: Days) -> list[Json]:
    return [{"first": str(first), "last": str(end - ONE_DAY)} for first, end in days]


def _instant(when: datetime | None) -> str | None:
    return f"{when.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}" if when else None
