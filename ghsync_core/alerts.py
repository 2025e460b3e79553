"""One message when a check starts to fail, and one when it recovers.

A message names the account and the check alone. It passes through other people's servers, and
even a stream's name or a day can say something about a person's health.
"""

import logging
from collections.abc import Iterable

from apprise import Apprise, NotifyType

from ghsync_core.checks import Finding
from ghsync_core.environment import Environment
from ghsync_core.errors import GhsyncError, UsageError
from ghsync_core.store import alerts
from ghsync_core.store.accounts import Account, account_option

logging.getLogger("apprise").propagate = False  # its messages can quote the URL, which is a secret


class AlertNotDelivered(GhsyncError):
    pass


def send_alerts(env: Environment, account: Account, findings: Iterable[Finding]) -> int:
    """Gives the number sent. One that was not delivered stays owed, and the next call sends it."""
    if env.settings.notify_url is None:
        return 0
    service = Apprise()
    if not service.add(env.settings.notify_url.get_secret_value()):
        raise UsageError("GHSYNC_NOTIFY_URL is not a URL that Apprise knows, so no alert is sent.")
    sent = 0
    for finding in findings:
        # The open transaction holds off any other worker that has the same news.
        with env.database.transaction() as tx:
            if alerts.note(tx, account.id, finding.check.name, failing=not finding.passed):
                _deliver(service, account.name, finding)
                sent += 1
    return sent


def _deliver(service: Apprise, account: str, finding: Finding) -> None:
    check = finding.check
    state = "passes again" if finding.passed else "is failing"
    advice = "" if finding.passed else f" See Dagster, or ghsync status{account_option(account)}."
    if not service.notify(
        title=f"ghsync ({account}): {check.name} {state}",
        body=f'The check "{check.claim}" {state} for the account {account}.{advice}',
        notify_type=NotifyType.SUCCESS if finding.passed else NotifyType.FAILURE,
    ):
        raise AlertNotDelivered(
            "An alert could not be delivered to GHSYNC_NOTIFY_URL. The next checks send it again."
        )
