"""Words for numbers and times, and text that is safe to put on a terminal."""

import re
import textwrap
from collections.abc import Sequence
from datetime import datetime, timedelta

from rich.console import Console
from rich.text import Text

LABEL_WIDTH = 11

# What a terminal obeys, and what reorders the text around it.
CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """Control characters become escapes, such as \\n and \\x1b."""
    return CONTROL.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def duration(length: timedelta) -> str:
    seconds = max(round(length.total_seconds()), 0)
    if seconds < 90:
        return f"{seconds} s"
    hours, minutes = divmod(round(seconds / 60), 60)
    if hours >= 48:
        return f"{round(hours / 24):,} days"
    return f"{hours} h {minutes} min" if hours else f"{minutes} min"


def moment(when: datetime, now: datetime) -> str:
    """In the machine's zone, such as "2026-03-01 14:05 CET (in 3 min)"."""
    distance = duration(abs(when - now))
    relative = f"in {distance}" if when > now else f"{distance} ago"
    return f"{when.astimezone():%Y-%m-%d %H:%M %Z} ({relative})"


def print_labelled(console: Console, rows: Sequence[tuple[str, str]], style: str = "bold") -> None:
    """Labels on the left. On a terminal the text wraps beside them; in a pipe it stays one line."""
    indent = max(LABEL_WIDTH, *(len(label) + 2 for label, _ in rows))
    for label, text in rows:
        lines = [printable(text)]
        # A line with no label is a command or a path, which must be copied whole.
        if console.is_terminal and label:
            width = max(console.width - indent, 20)
            lines = textwrap.wrap(lines[0], width, break_long_words=False, break_on_hyphens=False)
        body = ("\n" + " " * indent).join(lines)
        console.print(Text.assemble((label.ljust(indent), style), body), soft_wrap=True)
