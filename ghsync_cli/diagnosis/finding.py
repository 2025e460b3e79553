"""What one check found."""

from dataclasses import dataclass
from typing import Literal

from ghsync_cli import exits
from ghsync_cli.context import out
from ghsync_cli.display.text import print_labelled
from ghsync_cli.exits import ExitStatus
from ghsync_core.errors import GhsyncError

_COLOURS = {"ok": "green", "note": "cyan", "warn": "yellow", "FAIL": "bold red"}


@dataclass(frozen=True)
class Finding:
    level: Literal["ok", "note", "warn", "FAIL"]
    subject: str
    text: str  # for anything but "ok", it ends with the remedy
    failure_status: ExitStatus = ExitStatus.FAILED

    @classmethod
    def of_error(cls, subject: str, error: GhsyncError, remedy: str = "") -> "Finding":
        text = " ".join([*str(error).splitlines(), remedy]).strip()
        return cls("FAIL", subject, text, exits.of_error(error))

    @property
    def exit_status(self) -> ExitStatus:
        return self.failure_status if self.level == "FAIL" else ExitStatus.DONE

    def print(self) -> None:
        print_labelled(
            out, [(f"{self.level:4}  {self.subject:8}", self.text)], _COLOURS[self.level]
        )
