"""`ghsync up`."""

from typing import Annotated

import typer

from ghsync_cli.context import current_settings, out

LOOPBACK = "127.0.0.1"

HostOption = Annotated[
    str, typer.Option(help="Where the UI listens. It has no login: whoever reaches it can use it.")
]
PortOption = Annotated[
    int | None, typer.Option(min=1, max=65_535, help="The UI's port.", show_default="3000")
]


def up(
    host: HostOption = LOOPBACK,
    port: PortOption = None,
    wipe_dagster: Annotated[
        bool,
        typer.Option(
            "--wipe-dagster",
            help="First empty Dagster's storage. Your data stays, and the partitions are rebuilt.",
        ),
    ] = False,
) -> None:
    """Run the database, Dagster's UI and its daemon until stopped."""
    from ghsync_cli.postgres import database
    from ghsync_cli.stack.home import sole_stack
    from ghsync_cli.stack.supervisor import run_stack
    from ghsync_cli.stack.ui import Ui

    settings = current_settings()
    ui = Ui(host, port or settings.ui_port)

    def announce() -> None:
        out.print(f"Dagster is at {ui.url}  (Ctrl-C stops it)", soft_wrap=True)

    with sole_stack(settings.home):
        ui.require_free_port()
        with database(settings) as connected:
            run_stack(connected, ui, announce, wipe=wipe_dagster)
