"""`ghsync demo`."""

from datetime import timedelta

from ghsync_cli.commands.up import LOOPBACK, HostOption, PortOption
from ghsync_cli.context import out

WELCOME = """\
Dagster is at {url}  (Ctrl-C stops it)

A simulated person's history is being imported into {home}.

  The import's run:   {url}/runs
  Days turning green: {url}/assets/me/heart_rate_raw?view=partitions
  The checks:         {url}/assets/me/mirror?view=checks

In another terminal, try:

  ghsync --demo status
  ghsync --demo sql "SELECT date, steps FROM health.daily_summary ORDER BY date DESC LIMIT 7"
  ghsync --demo report

In a checkout, write ./run for ghsync."""


def demo(host: HostOption = LOOPBACK, port: PortOption = None) -> None:
    """Run everything against a simulated Google, in a home and database of its own."""
    from ghsync_cli.demo_home import demo_settings, remember_demo
    from ghsync_cli.postgres import database
    from ghsync_cli.stack.home import sole_stack
    from ghsync_cli.stack.supervisor import run_stack
    from ghsync_cli.stack.ui import Ui
    from ghsync_core.mirror import Mirror
    from ghsync_core.signin.files import Grant
    from ghsync_core.store.accounts import FIRST_ACCOUNT
    from ghsync_sim import Person, Simulator

    settings = demo_settings()
    # The band is bought a little after the floor, so that there are empty days to see.
    since = settings.history_floor + timedelta(14)
    person = Person(seed=7, since=since, heart_rate_per_day=2880, scale=0.2, cache_points=200_000)

    def announce() -> None:
        out.print(WELCOME.format(url=ui.url, home=settings.home), soft_wrap=True)

    with sole_stack(settings.home), Simulator() as google:
        ui = Ui(host, port) if port else Ui(host, settings.ui_port).or_any_free_port()
        ui.require_free_port()
        settings = settings.model_copy(update={"api_url": google.url})
        remember_demo(settings)
        with database(settings) as connected:
            given = google.credentials(person)
            with Mirror.open(connected) as mirror:
                mirror.login(FIRST_ACCOUNT, Grant(**{key: given[key] for key in Grant.__slots__}))
            run_stack(connected, ui, announce)
