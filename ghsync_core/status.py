"""Where an account stands, read from the coverage cache and the work queue alone."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, timedelta

from ghsync_core.environment import Environment
from ghsync_core.plan.days import ONE_DAY, Calendar, Days, count_days
from ghsync_core.plan.pacing import Pacing
from ghsync_core.plan.spans import Spans
from ghsync_core.plan.work import State
from ghsync_core.progress import LaneName, Outcome
from ghsync_core.store import accounts, devices, ownership, pacing, routes, streams, work
from ghsync_core.store.accounts import Account
from ghsync_core.store.routes import RouteGroup
from ghsync_core.store.streams import StreamState
from ghsync_core.store.work import WorkGroup

DAY_LANES = (LaneName.HISTORY, LaneName.SETTLE, LaneName.RELOAD)


@dataclass(frozen=True)
class StreamStatus:
    state: StreamState
    todo: dict[LaneName, Days]  # for each of DAY_LANES, whatever their state
    work: list[WorkGroup]  # those of them that have a checkpoint or have failed
    gaps: Days  # unmarked days from the floor to the cutoff
    completed_days: int  # marked days in the same range
    empty_days: int  # those of them that are marked as empty
    watermark: date | None  # every day from here to the cutoff is marked

    @property
    def name(self) -> str:
        return self.state.stream.name

    def days_in(self, *states: State, lanes: Collection[LaneName] = DAY_LANES) -> Days:
        groups = (each for each in self.work if each.state in states and each.lane in lanes)
        return Spans(days for group in groups for days in group.days)

    def due(self, now: datetime) -> Days:
        if not self.state.is_on or self.state.is_paused(now):
            return Spans()
        later = (
            each for each in self.work if each.state == State.PARKED or (each.retry_at or now) > now
        )
        todo = Spans(days for each in self.todo.values() for days in each)
        return todo - Spans(days for group in later for days in group.days)


@dataclass(frozen=True)
class AccountStatus:
    account: Account
    calendar: Calendar
    syncing: bool
    pacing: Pacing
    pace: float  # requests a second, as the limiter now allows
    streams: list[StreamStatus]
    routes: list[RouteGroup]  # the unfinished ones
    late_days: Days  # marked before a device that was long offline uploaded them

    @property
    def paused_until(self) -> datetime | None:
        until = datetime.fromtimestamp(self.pacing.paused_until, UTC)
        return until if until > self.calendar.now else None

    @property
    def late_days_remedy(self) -> str | None:
        if not self.late_days:
            return None
        first, end = next(iter(self.late_days))[0], self.late_days.last()[1]
        return f"ghsync reload --from {first} --to {end - ONE_DAY} --account {self.account.name}"

    @property
    def history_time_left(self) -> timedelta:
        """If older days are as dense as the ones read last; mostly they are thinner."""
        requests = 0.0
        for each in self.streams:
            sizing, days = each.state.sizing("history"), count_days(each.todo[LaneName.HISTORY])
            if days and each.state.is_on:
                requests += days * max(sizing.per_day / sizing.target, 1 / sizing.days)
        return timedelta(seconds=round(min(requests / self.pace, 10**10)))

    def outcome(self, lanes: Collection[LaneName], since: datetime) -> tuple[Outcome, str | None]:
        """How these lanes stand after a run that began at `since`, and why."""
        account, findings = self.account, list[tuple[Outcome, str]]()
        if problem := account.sign_in_problem:
            return Outcome.SIGN_IN_NEEDED, problem
        recent = LaneName.FAST in lanes or LaneName.FULL in lanes
        for each in self.streams:
            if each.state.off_reason is None:
                findings += _stream_findings(each, lanes, recent)
        if LaneName.ROUTES in lanes and streams.is_granted(account, "location"):
            for group in self.routes:
                left = Outcome.NEEDS_ATTENTION if group.state == State.PARKED else Outcome.WORK_LEFT
                findings.append(
                    (left, f"{group.routes} routes: {group.reason or 'not exported yet'}")
                )
        if LaneName.FAST in lanes:
            if account.fast_pass_ended_at is None or account.fast_pass_ended_at < since:
                findings.append((Outcome.WORK_LEFT, "the fast pass did not finish"))
            elif account.fast_pass_errors:
                findings.append((Outcome.WORK_LEFT, "the fast pass ended with errors"))
        if LaneName.FULL in lanes and (
            account.full_pass_started_at or not account.full_pass_ended_at
        ):
            findings.append((Outcome.WORK_LEFT, "the full pass did not finish"))
        if not findings:
            return Outcome.DONE, None
        # The worst, and of those the first that gives a reason code.
        return max(findings, key=lambda found: (found[0], ": " in found[1]))


def _stream_findings(
    status: StreamStatus, lanes: Collection[LaneName], recent: bool
) -> list[tuple[Outcome, str]]:
    state, findings = status.state, []
    todo = any(status.todo[lane] for lane in DAY_LANES if lane in lanes)
    if state.is_parked and (todo or recent):
        findings.append((Outcome.NEEDS_ATTENTION, f"{status.name}: {state.pause_reason}"))
    for group in status.work:
        if group.lane in lanes and group.reason:
            left = Outcome.NEEDS_ATTENTION if group.state == State.PARKED else Outcome.WORK_LEFT
            where = f"{status.name} {describe_days(group.days)}"
            findings.append(
                (left, group.reason if where in group.reason else f"{where}: {group.reason}")
            )
    if recent and state.recent_error:
        findings.append((Outcome.WORK_LEFT, f"{status.name}: {state.recent_error}"))
    if todo:
        findings.append((Outcome.WORK_LEFT, "days are left to import"))
    return findings


def describe_days(days: Days, most: int = 3) -> str:
    """Such as "2026-03-01 to 2026-03-04, 2026-03-09 and 5 more days", newest first."""
    runs = list(days)[::-1]
    shown = [f"{a}" if a + ONE_DAY == b else f"{a} to {b - ONE_DAY}" for a, b in runs[:most]]
    more = count_days(Spans(runs[most:]))
    return ", ".join(shown) + (f" and {more} more days" if more else "")


def read_status(env: Environment, name: str, names: Collection[str]) -> AccountStatus:
    calendar = env.calendar()
    with env.database.transaction() as tx:
        tx.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        account = accounts.get(tx, name)
        _, limiter = pacing.load(tx, account.id)
        groups = work.groups(tx, account.id, calendar.now)
        empty = streams.count_empty_days(tx, account.id, calendar.history)
        return AccountStatus(
            account,
            calendar,
            ownership.is_owned(tx, account.id),
            limiter,
            limiter.pace(env.settings.requests_per_second, calendar.now.timestamp()),
            [
                _stream_status(state, groups[state.stream.name], empty[state.stream.name], calendar)
                for state in streams.load(tx, account.id, names)
            ],
            routes.unfinished(tx, account.id),
            devices.late_days(tx, account.id, names) & calendar.wanted,
        )


def _stream_status(
    state: StreamState, groups: list[WorkGroup], empty_days: int, calendar: Calendar
) -> StreamStatus:
    todo = {lane: state.days_of(lane, calendar) for lane in DAY_LANES}
    # Work can outlive its day's place in a lane, as when the floor is raised.
    current = (replace(group, days=group.days & todo[group.lane]) for group in groups)
    gaps = state.unmarked - calendar.outside_history
    watermark = gaps.last()[1] if gaps else calendar.floor
    return StreamStatus(
        state,
        todo,
        [group for group in current if group.days],
        gaps,
        count_days(calendar.history) - count_days(gaps),
        empty_days,
        watermark if watermark < calendar.cutoff else None,
    )
