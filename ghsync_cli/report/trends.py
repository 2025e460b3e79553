"""The headline figures and the trend charts, from the rows of `daily_summary`."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from statistics import fmean
from typing import Any, TypeAlias

from ghsync_cli.report import words
from ghsync_cli.report.drawing import Chart, Scale, Tick, box, dots, lines, runs

HEADLINE_DAYS = 30
PERIODS = {"30 days": 30, "90 days": 90, "Year": 365}
MOST_DAYS_WITH_TIPS = 90

Series: TypeAlias = dict[date, float]


@dataclass(frozen=True)
class Measure:
    column: str
    title: str
    unit: str
    colour: str  # a CSS class
    write: Callable[[float], str] = words.whole
    is_total: bool = False  # drawn as bars from zero
    in_hours: bool = False  # minutes, with hours on the axis
    usual_step_days: int = 1  # a longer step between two values is a gap
    headline: bool = False

    @property
    def grows_all_day(self) -> bool:
        return self.is_total and self.column != "sleep_minutes"


MEASURES = (
    Measure("steps", "Steps", "a day", "activity", is_total=True, headline=True),
    Measure("active_minutes", "Active minutes", "a day", "activity", is_total=True),
    Measure("sleep_minutes", "Sleep", "", "sleep", words.hours, True, in_hours=True, headline=True),
    Measure("spo2_percent", "Blood oxygen in sleep", "%", "sleep", words.tenths),
    Measure("resting_heart_rate_bpm", "Resting heart rate", "bpm", "heart", headline=True),
    Measure("hrv_milliseconds", "Heart rate variability", "ms", "heart"),
    Measure("weight_kg", "Weight", "kg", "body", words.tenths, usual_step_days=10, headline=True),
    Measure("total_energy_kcal", "Energy burned", "kcal a day", "body", is_total=True),
)


@dataclass(frozen=True)
class Headline:
    measure: Measure
    average: str
    change: str | None  # against the period before, if that has data


@dataclass(frozen=True)
class Trend:
    measure: Measure
    average: str | None
    days_with_data: int
    chart: Chart | None


@dataclass(frozen=True)
class Period:
    label: str
    days: int
    trends: list[Trend]


def series_of(days: Sequence[Any], today: date) -> dict[Measure, Series]:
    """The measures that have any data, without the totals of a day that may not be over."""
    # West of Greenwich, the wearer may still be on the day before today's UTC date.
    unfinished = days[-1].date if days and (today - days[-1].date).days <= 1 else None
    found = {
        measure: {
            row.date: value
            for row in days
            if (value := getattr(row, measure.column)) is not None
            and not (measure.grows_all_day and row.date == unfinished)
        }
        for measure in MEASURES
    }
    return {measure: series for measure, series in found.items() if series}


def headlines(all_series: dict[Measure, Series], last: date) -> list[Headline]:
    found = []
    for measure, series in all_series.items():
        now = _within(series, last, HEADLINE_DAYS).values()
        before = _within(series, last - timedelta(HEADLINE_DAYS), HEADLINE_DAYS).values()
        if measure.headline and now:
            change = _change(measure, fmean(now) - fmean(before)) if before else None
            found.append(Headline(measure, measure.write(fmean(now)), change))
    return found


def periods(all_series: dict[Measure, Series], first: date, last: date) -> list[Period]:
    """Each period ends at `last`, and the longest is everything."""
    span = (last - first).days + 1
    lengths = {label: days for label, days in PERIODS.items() if days < span} | {"All": span}
    return [
        Period(label, days, [_trend(*each, last, days) for each in all_series.items()])
        for label, days in lengths.items()
    ]


def _change(measure: Measure, difference: float) -> str:
    amount = measure.write(abs(difference))
    if amount == measure.write(0):
        return "Level with"
    return f"{'Up' if difference > 0 else 'Down'} {amount} on"


def _within(series: Series, last: date, days: int) -> Series:
    return {day: value for day, value in series.items() if 0 <= (last - day).days < days}


def _trend(measure: Measure, whole_series: Series, last: date, days: int) -> Trend:
    series = _within(whole_series, last, days)
    if not series:
        return Trend(measure, None, 0, None)
    first, width = last - timedelta(days - 1), 100 / days
    per_tick = 60 if measure.in_hours else 1
    scale = Scale([value / per_tick for value in series.values()] + [0] * measure.is_total)

    def place(values: Series) -> list[tuple[float, float]]:
        return [
            (((day - first).days + 0.5) * width, scale(value / per_tick))
            for day, value in values.items()
        ]

    is_close = days <= MOST_DAYS_WITH_TIPS
    points, bar = place(series), width * (0.72 if is_close else 1)
    if measure.is_total:
        paths = {"bars": "".join(box(x - bar / 2, y, bar, 100 - y) for x, y in points)}
    else:
        paths = {"dots" if is_close else "dots fine": dots(points)}
    # A gap narrower than the line itself cannot be shown.
    longest_step = max(measure.usual_step_days * width, 0.6)
    reach = max(measure.usual_step_days, 3 if days <= 365 else 14)
    paths["line"] = lines(runs(place(_smoothed(series, reach)), longest_step))
    tips = [
        (x - width / 2, width, f"{words.weekday(day)}: {measure.write(value)}")
        for (x, _), (day, value) in zip(points, series.items(), strict=True)
        if is_close
    ]
    chart = Chart(paths, _date_ticks(first, days), scale.ticks(" h" * measure.in_hours), tips)
    return Trend(measure, measure.write(fmean(series.values())), len(series), chart)


def _smoothed(series: Series, reach: int) -> Series:
    """Each day's mean with the days up to `reach` before and after it."""
    days, values = list(series), list(series.values())

    def after(day: date, shift: int) -> int:
        return bisect_right(days, day + timedelta(shift))

    return {day: fmean(values[after(day, -reach - 1) : after(day, reach)]) for day in days}


def _date_ticks(first: date, days: int) -> list[Tick]:
    every = [(100 * (n + 0.5) / days, first + timedelta(n)) for n in range(days)]
    if days > 730:
        ticks = [(x, f"{day:%Y}") for x, day in every if (day.month, day.day) == (1, 1)]
    elif days > MOST_DAYS_WITH_TIPS:
        ticks = [
            (x, f"{day:%Y}" if day.month == 1 else f"{day:%b}") for x, day in every if day.day == 1
        ]
    else:
        ticks = [(x, f"{day.day} {day:%b}") for x, day in every if days < 10 or day.weekday() == 0]
    ticks = [tick for tick in ticks if 4 < tick[0] < 96]
    return ticks[:: 1 + len(ticks) // 6]
