"""Mirrors the profile, the settings and the paired devices. A failure here holds up no day."""

import logging
from collections.abc import Callable
from functools import partial
from typing import Literal

from ghsync_core.decode.documents import Device, decode_devices
from ghsync_core.decode.page import decode_document
from ghsync_core.decode.traversal import note_token
from ghsync_core.errors import Failure
from ghsync_core.fetch import requests
from ghsync_core.lanes.lane import Job
from ghsync_core.lanes.session import Session
from ghsync_core.progress import Counts
from ghsync_core.store import devices
from ghsync_core.store.streams import is_granted

log = logging.getLogger(__name__)


def detail_jobs(session: Session, counts: Counts) -> list[Callable[[], Job]]:
    async def document(column: Literal["profile", "settings"], request: requests.Request) -> None:
        found = await session.google.call(request, decode_document, counts)
        await session.commit(
            counts, lambda tx: devices.save_document(tx, session.account.id, column, found)
        )

    async def paired_devices() -> None:
        found: list[Device] = []
        token, tokens_seen = None, b""
        while True:
            more, token = await session.google.call(requests.devices(token), decode_devices, counts)
            found += more
            if token is None:
                break
            tokens_seen = note_token(tokens_seen, token)
        calendar = session.env.calendar()
        await session.commit(
            counts, lambda tx: devices.save_devices(tx, session.account.id, found, calendar)
        )

    async def tolerating_failure(what: str, job: Callable[[], Job]) -> None:
        try:
            await job()
        except Failure as failure:
            log.warning("%s: could not read the %s: %s", session.account.name, what, failure)

    jobs: list[tuple[str, str, Callable[[], Job]]] = [
        ("profile", "profile", partial(document, "profile", requests.PROFILE)),
        ("settings", "settings", partial(document, "settings", requests.SETTINGS)),
        ("paired devices", "settings", paired_devices),
    ]
    return [
        partial(tolerating_failure, what, job)
        for what, scope, job in jobs
        if is_granted(session.account, scope)
    ]
