"""Dates, counts and lists as a report's sentences have them."""

from collections.abc import Sequence
from datetime import date

# Spelt out because strftime follows the locale, and the reports are in English.
MONTHS = "January February March April May June July August September October November December"


def month(when: date) -> str:
    return f"{MONTHS.split()[when.month - 1]} {when.year}"


def day(when: date) -> str:
    return f"{when.day} {month(when)}"


def period(first: date | None, last: date | None) -> str:
    """Empty if there are no dates."""
    return " to ".join(dict.fromkeys(day(each) for each in (first, last) if each is not None))


def counted(n: int, one: str, many: str = "") -> str:
    """The number with the words that agree with it. Without `many`, `one` is a noun that takes an s."""
    return f"{n:,} {one if n == 1 else many or f'{one}s'}"


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[: length - 1]}…"


def percent(share: float, _place: int | None = None) -> str:
    """A round share, such as a target, with no idle decimals. It also serves as the formatter of a chart's axis."""
    return f"{round(100 * share, 6):g}%"


def points(difference: float) -> str:
    """A difference between two shares."""
    return f"{100 * difference:.1f} percentage points"
