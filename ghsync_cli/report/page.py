"""Puts the page together."""

from base64 import b64encode
from datetime import date
from hashlib import sha256
from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from ghsync_cli.display.text import counted
from ghsync_cli.reading import published, snapshot
from ghsync_cli.report import closeups, drawing, trends, words
from ghsync_cli.report.coverage import LEGEND, coverage
from ghsync_cli.report.readings import read
from ghsync_core.mirror import Mirror
from ghsync_core.store.accounts import account_option


def write_report(
    mirror: Mirror, account: str, path: Path, first: date | None = None, last: date | None = None
) -> None:
    """Both days are included. Without them, the report covers everything."""
    status = mirror.status(account)
    bounds = first or date.min, last or date.max
    with snapshot(mirror.env.database.url) as db:
        readings = read(db, status.account.name, *bounds)
        covered = coverage(db, status, *bounds)

    span = (readings.days[0].date, readings.days[-1].date) if readings.days else None
    series = trends.series_of(readings.days, status.calendar.today)
    style = (files(__package__) / "templates" / "style.css").read_text(encoding="utf-8")
    html = (
        _templates()
        .get_template("report.html")
        .render(
            status=status,
            account_option=account_option(status.account.name),
            is_narrowed=bool(first or last),
            span=span,
            readings=readings,
            headlines=trends.headlines(series, span[1]) if span else [],
            periods=trends.periods(series, *span) if span and series else [],
            coverage=covered,
            style=style,
            style_hash=b64encode(sha256(style.encode()).digest()).decode(),
        )
    )
    with published(path) as file:
        file.write(html.encode())


def _templates() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        words=words,
        counted=counted,
        closeups=closeups,
        lines=drawing.lines,
        LEGEND=LEGEND,
        HEADLINE_DAYS=trends.HEADLINE_DAYS,
    )
    return environment
