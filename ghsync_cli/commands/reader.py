"""`ghsync reader`."""

from ghsync_cli.context import opened_mirror, out
from ghsync_cli.display.text import print_labelled


def reader() -> None:
    """Make a read-only database login for Grafana or a notebook.

    It sees the data, and no credential. Running this again gives it a new password.
    """
    from ghsync_cli.reader_role import create_or_rekey
    from ghsync_core.store.database import connect, our_errors

    with opened_mirror() as mirror, our_errors(), connect(mirror.env.database.url) as db:
        details = create_or_rekey(db)
    url = details.pop("url")
    print_labelled(out, [(key.capitalize(), value) for key, value in details.items()])
    out.print(f"\n{url}\n", soft_wrap=True)
    out.print("The password is shown only now, and any earlier one no longer works.")
    if details["host"].startswith("/"):
        out.print(
            "The host is a socket on this machine. ghsync's private database answers your own "
            "user alone, while `ghsync up` runs."
        )
