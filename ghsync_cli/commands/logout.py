"""`ghsync logout`."""

from ghsync_cli.context import AccountOption, one_account, opened_mirror, out
from ghsync_core.errors import GhsyncError


def logout(account: AccountOption = None) -> None:
    """Revoke an account's sign-in, and keep its data."""
    with opened_mirror() as mirror:
        name = one_account(mirror, account)
        revoked = mirror.logout(name)
    out.print(f"{name}: signed out. The data stays, and `ghsync login` goes on from here.")
    if not revoked:
        raise GhsyncError(
            "ghsync has forgotten the grant, but could not have Google revoke it. Remove the app "
            "at https://myaccount.google.com/connections"
        )
