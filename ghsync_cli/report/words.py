"""Numbers and dates as the report writes them."""

from datetime import date


def day(when: date) -> str:
    return f"{when.day} {when:%b %Y}"


def weekday(when: date) -> str:
    return f"{when:%a} {day(when)}"


def whole(value: float) -> str:
    return f"{value:,.0f}"


def tenths(value: float) -> str:
    return f"{value:,.1f}"


def hours(minutes: float) -> str:
    full, rest = divmod(round(minutes), 60)
    return f"{full} h {rest:02} min" if full else f"{rest} min"
