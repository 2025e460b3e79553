"""`ghsync reload`."""

from typing import TYPE_CHECKING, Annotated

import typer

from ghsync_cli.commands.sync import MaxSecondsOption, sync_and_exit
from ghsync_cli.context import AccountOption, err, one_account, opened_mirror, out
from ghsync_cli.day_options import FromOption, ToOption
from ghsync_cli.display.text import counted
from ghsync_core.errors import SignInNeeded, UsageError
from ghsync_core.progress import LaneName

if TYPE_CHECKING:
    from ghsync_core.status import AccountStatus


def _stream_names() -> list[str]:
    from ghsync_core.catalogue import STREAMS

    return list(STREAMS)


def reload(
    first: FromOption = None,
    last: ToOption = None,
    everything: Annotated[
        bool, typer.Option("--all", help="Every day from the floor to today.")
    ] = False,
    stream: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME", autocompletion=_stream_names, help="This stream alone; may be repeated."
        ),
    ] = None,
    max_seconds: MaxSecondsOption = None,
    account: AccountOption = None,
) -> None:
    """Read days again, and replace what is stored for them.

    Use it when old data has changed at Google. A day's rows stay until its new answer is whole;
    then records that Google no longer has are deleted. Any later sync finishes a stopped reload.
    """
    if (first, last).count(None) != (2 if everything else 0):
        raise UsageError("Give either --from DAY and --to DAY, or --all.")
    asked = list(dict.fromkeys(each.strip().lower() for each in stream or ()))
    with opened_mirror() as mirror:
        name, calendar = one_account(mirror, account), mirror.env.calendar()
        first, last = first or calendar.floor, last or calendar.today
        mirror.request_reload(name, first, last, asked)
        streams = _those_on(mirror.status(name), asked)
        out.print(f"Reloading {counted(len(streams), 'stream')} from {first} to {last}.")
        sync_and_exit(mirror, [name], [LaneName.RELOAD], streams, max_seconds)


def _those_on(status: "AccountStatus", asked: list[str]) -> list[str]:
    chosen = [each for each in status.streams if not asked or each.name in asked]
    if off := [each.name for each in chosen if each.state.off_reason]:
        err.print(f"Skipped, because they are off: {', '.join(off)}", style="yellow")
    if len(off) == len(chosen):
        remedy = f"run `{status.account.login_command}` and tick every box"
        raise SignInNeeded("SCOPE_NOT_GRANTED", f"nothing was reloaded; {remedy}")
    return [each.name for each in chosen if each.name not in off]
