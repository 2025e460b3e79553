"""`ghsync login`."""

from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ghsync_cli.context import opened_mirror, out
from ghsync_cli.display.text import counted, moment
from ghsync_core.errors import UsageError

if TYPE_CHECKING:
    from ghsync_core.signin.login import SignedIn


def login(
    client_secret: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="The JSON file of your Desktop OAuth client."),
    ] = None,
    no_browser: Annotated[
        bool,
        typer.Option("--no-browser", help="Consent on another machine, and paste the address."),
    ] = False,
    credentials: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Take over a grant from an authorized-user JSON file."),
    ] = None,
    account: Annotated[
        str, typer.Option(metavar="NAME", help="Your name for this person's account.")
    ] = "me",
) -> None:
    """Connect a Google account.

    You need an OAuth client of your own: in the Google Cloud console, enable the Google Health API,
    create a client of the type "Desktop app" and download its JSON file. docs/connect.md shows
    each step.
    """
    from ghsync_core.signin.files import read_authorized_user, read_client_secret
    from ghsync_core.store.accounts import check_name

    check_name(account)
    if client_secret and not credentials:
        from ghsync_cli.consent import ask_for_consent

        client = read_client_secret(client_secret)
        with opened_mirror() as mirror:
            consent, redirect = ask_for_consent(client, browser=not no_browser)
            signed_in = mirror.login_by_consent(account, consent, redirect)
    elif credentials and not client_secret:
        grant = read_authorized_user(credentials)
        with opened_mirror() as mirror:
            signed_in = mirror.login(account, grant)
    else:
        raise UsageError(
            "Give either --client-secret FILE, to sign in at Google, or --credentials FILE, to "
            "take over an existing grant. `ghsync login --help` says where the file comes from."
        )
    _describe(signed_in, mirror.env.clock.now())


def _describe(signed_in: "SignedIn", now: datetime) -> None:
    out.print(f"Signed in. The account is called {signed_in.account}.", style="green")
    for warning in _warnings(signed_in, now):
        out.print(f"\n{warning}", style="yellow")
    out.print("\nNext: `ghsync sync` imports your data, and `ghsync up` keeps it current.")


def _warnings(signed_in: "SignedIn", now: datetime) -> list[str]:
    warnings = []
    if off := signed_in.streams_off:
        warnings.append(
            f"Your consent leaves {counted(len(off), 'stream')} off: {', '.join(off)}. "
            "To turn them on, sign in again and tick every box."
        )
    if signed_in.routes_off:
        warnings.append("Workout routes are off, because your consent leaves out location.")
    if signed_in.expires_at:
        warnings.append(
            f"This sign-in ends on {moment(signed_in.expires_at, now)}. Google gives 7 days while "
            "an app's status is Testing. For a lasting one, press Publish app under Audience in "
            "the Cloud console, then sign in again."
        )
    if not signed_in.identity_checked:
        warnings.append(
            "Google has not confirmed whose account this is. The next sync checks that before it "
            "reads anything."
        )
    return warnings
