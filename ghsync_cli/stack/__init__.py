"""Dagster's processes, as `ghsync up` and `ghsync demo` run them."""

from ghsync_cli.stack.home import sole_stack
from ghsync_cli.stack.supervisor import run_stack
from ghsync_cli.stack.ui import Ui

__all__ = ["Ui", "run_stack", "sole_stack"]
