"""Checks of one account: its sign-in, its scopes, its work, and what Google answers it."""

from collections.abc import Iterator

from ghsync_cli import exits
from ghsync_cli.diagnosis.finding import Finding
from ghsync_cli.diagnosis.machine import check_clock
from ghsync_cli.display.text import counted, moment
from ghsync_core.catalogue import SCOPES
from ghsync_core.errors import AccountStopped, GhsyncError, SignInNeeded
from ghsync_core.mirror import Mirror
from ghsync_core.probe import Answer, Probe, open_probe
from ghsync_core.progress import LaneName, Outcome
from ghsync_core.status import AccountStatus


def check_account(mirror: Mirror, name: str, *, probe: bool) -> Iterator[Finding]:
    status = mirror.status(name)
    if problem := status.account.sign_in_problem:
        yield _failed("Sign-in", name, SignInNeeded.from_reason(problem))
        return
    yield _check_scopes(status)
    yield _check_work(status)
    subject = "Sign-in"
    try:
        with open_probe(mirror.env, status.account) as google:
            answer = google.identity()
            yield from _check_sign_in(status, answer)
            if probe and answer.status and not isinstance(answer.error, AccountStopped):
                subject = "Probe"
                yield from _probe_streams(google, status)
    except GhsyncError as error:
        yield _failed(subject, name, error)


def _failed(subject: str, name: str, error: GhsyncError) -> Finding:
    return Finding("FAIL", subject, f"{name}: {error}", exits.of_error(error))


def _check_scopes(status: AccountStatus) -> Finding:
    account = status.account
    missing = [each.split(".")[-2] for each in SCOPES if each not in (account.scopes or SCOPES)]
    off = [each.name for each in status.streams if each.state.off_reason]
    if not missing and not off:
        return Finding("ok", "Scopes", f"{account.name}: all are granted.")
    left_out = f"the sign-in leaves out {', '.join(missing)}" if missing else "Google refuses some"
    text = (
        f"{account.name}: {left_out}, which turns {counted(len(off), 'stream')} off. "
        f"If you want them, run `{account.login_command}` and tick every box."
    )
    return Finding("warn", "Scopes", text)


def _check_work(status: AccountStatus) -> Finding:
    name = status.account.name
    outcome, reason = status.outcome(tuple(LaneName), status.calendar.now)
    if outcome is Outcome.NEEDS_ATTENTION:
        remedy = "`ghsync status` lists it all, and `ghsync retry` makes it due again."
        return Finding("warn", "Work", f"{name}: some is parked ({reason}). {remedy}")
    return Finding("ok", "Work", f"{name}: none is parked.")


def _check_sign_in(status: AccountStatus, answer: Answer) -> Iterator[Finding]:
    account = status.account
    if answer.error:
        text = f"{account.name}: {answer.error} ({_describe(answer)})"
        yield Finding("FAIL", "Sign-in", text, exits.of_error(answer.error))
    elif account.expires_at:
        text = (
            f"{account.name}: Google accepts it until "
            f"{moment(account.expires_at, status.calendar.now)}. For a lasting one, press Publish "
            f"app under Audience in the Cloud console, then run `{account.login_command}`."
        )
        yield Finding("warn", "Sign-in", text)
    else:
        yield Finding("ok", "Sign-in", f"{account.name}: Google accepts it.")
    if answer.clock_ahead is not None:
        yield check_clock(answer.clock_ahead, "Google")


def _probe_streams(google: Probe, status: AccountStatus) -> Iterator[Finding]:
    for each in status.streams:
        if each.state.off_reason:
            yield Finding("note", "Probe", f"{each.name}: off, so not asked")
            continue
        answer = google.stream(each.state.stream)
        text = f"{each.name}: {_describe(answer)}"
        if error := answer.error:
            # Without a refusal from Google, only our own words say what went wrong.
            text += f"; {error}" if answer.status in {None, 200} else ""
            yield Finding("FAIL", "Probe", text, exits.of_error(error))
        else:
            yield Finding("note" if answer.unknown_fields else "ok", "Probe", text)


def _describe(answer: Answer) -> str:
    lists = {
        "reasons": answer.reasons,
        "detail types": answer.detail_types,
        "limits": [f"{name}: {value}" for name, value in answer.limits.items()],
        "unknown fields": answer.unknown_fields,
    }
    parts = [f"{answer.status or 'no reply'} in {answer.seconds * 1000:,.0f} ms"]
    for label, items in lists.items():
        # For a 429, it is news too that Google sent none.
        if items or (answer.status == 429 and label != "unknown fields"):
            parts.append(f"{label}: {', '.join(items) or 'none'}")
    return "; ".join(parts)
