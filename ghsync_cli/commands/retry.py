"""`ghsync retry`."""

from ghsync_cli.context import AccountOption, existing_accounts, opened_mirror, out
from ghsync_cli.display.text import moment


def retry(account: AccountOption = None) -> None:
    """Make waiting and parked work due, for every account.

    It asks Google nothing: the next sync does the work. Completed days stay complete, and a
    cooldown that Google asked for stays in force.
    """
    with opened_mirror() as mirror:
        for name in existing_accounts(mirror, account):
            due, status = mirror.retry(name), mirror.status(name)
            what = f"{due:,} waiting or parked days and routes" if due != 1 else "1 day or route"
            out.print(f"{name}: {what} made due, and any paused stream resumed.")
            if until := status.paused_until:
                out.print(f"Google's cooldown lasts until {moment(until, status.calendar.now)}.")
    out.print("Next: run `ghsync sync`, or wait for the next cycle of `ghsync up`.")
