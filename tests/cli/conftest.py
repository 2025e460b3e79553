import os
import socket
from dataclasses import dataclass

import pytest
from typer.testing import CliRunner

from ghsync_cli.main import app


@dataclass
class Ran:
    status: int
    out: str
    err: str


@pytest.fixture
def closed_port():
    """Bound but not listening, so nothing else on this machine is ever asked."""
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield reserved.getsockname()[1]


@pytest.fixture
def live(live):
    live.configure("steps_daily", "sleep_raw")
    return live


@pytest.fixture
def ghsync(live):
    """Runs a command in this process. Keywords are further environment variables."""

    def run(*arguments, input=None, **variables):
        unset = {name: None for name in os.environ if name.startswith("GHSYNC_")}
        result = CliRunner().invoke(
            app,
            list(map(str, arguments)),
            input=input,
            env=unset | live.environment() | variables,
            catch_exceptions=False,
        )
        return Ran(result.exit_code, result.stdout, result.stderr)

    return run


@pytest.fixture(autouse=True)
def unwrapped_lines(monkeypatch):
    """As in a pipe, even when pytest itself runs on a terminal with -s."""
    monkeypatch.setattr("ghsync_cli.context.out.soft_wrap", True)
    monkeypatch.setattr("ghsync_cli.context.err.soft_wrap", True)
