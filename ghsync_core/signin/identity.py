"""Keeps two people's data from ever sharing an account."""

from ghsync_core.decode.documents import Identity
from ghsync_core.errors import SignInNeeded
from ghsync_core.store import accounts, erasure
from ghsync_core.store.database import Connection


class AnotherPerson(SignInNeeded):
    pass


def accept_identity(tx: Connection, name: str, identity: Identity) -> None:
    account = accounts.get(tx, name)
    if account.health_user_id not in {None, identity.user_id}:
        if erasure.holds_data(tx, account.id):
            raise AnotherPerson(
                "ANOTHER_PERSON",
                f"the account {account.name!r} holds another person's data. Sign in as that "
                "person, choose a new name with --account, or erase it with "
                f"`ghsync reset --account {account.name}`",
            )
        erasure.erase_leftovers(tx, account.id)
    accounts.set_identity(tx, account.id, identity.user_id, identity.legacy_id)
