"""The `ghsync` command."""

from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from ghsync_cli.commands.demo import demo
from ghsync_cli.commands.doctor import doctor
from ghsync_cli.commands.export import export
from ghsync_cli.commands.login import login
from ghsync_cli.commands.logout import logout
from ghsync_cli.commands.reader import reader
from ghsync_cli.commands.reload import reload
from ghsync_cli.commands.report import report
from ghsync_cli.commands.reset import reset
from ghsync_cli.commands.retry import retry
from ghsync_cli.commands.sql import sql
from ghsync_cli.commands.status import status
from ghsync_cli.commands.sync import sync
from ghsync_cli.commands.up import up
from ghsync_cli.context import global_options, out
from ghsync_cli.process import errors_as_messages, take_over_process

COMMANDS = {
    "Get started": (demo, login),
    "Keep the mirror": (up, sync, status),
    "Use the data": (report, sql, export, reader),
    "Maintain": (doctor, retry, reload, logout, reset),
}


class _Commands(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        with errors_as_messages():
            return super().invoke(ctx)


app = typer.Typer(
    cls=_Commands,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode="markdown",
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog="Exit status: 0 all done, 75 work is left for a later run, 77 sign-in needed, "
    "2 wrong usage or settings, 1 anything else.",
)
for heading, commands in COMMANDS.items():
    for command in commands:
        app.command(rich_help_panel=heading)(command)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        out.print(f"ghsync {version('ghsync')}")
        raise typer.Exit


@app.callback()
def ghsync(
    demo: Annotated[
        bool, typer.Option("--demo", help="Act on the demo's home and database.")
    ] = False,
    _version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Keep a complete, audited copy of your Google Health data in your own PostgreSQL."""
    global_options.demo = demo


def main() -> None:
    take_over_process()
    # Not app(), which would put Typer's own traceback printer in the place of ours.
    typer.main.get_command(app)(prog_name="ghsync")


if __name__ == "__main__":
    main()
