"""What a table is broken down by, and the postings that say which cell each row of a result is in."""

import calendar
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from ..engine.runner import Runner
from ..engine.templates import Sql, identifier
from ..errors import InputError
from ..reports.words import counted

TIME_UNITS = ("month", "quarter", "year")  # the finest first
_PERIOD = re.compile(r"(\d{4})(?:-?Q([1-4])|-(\d\d?)(?:-(\d\d?))?)?", re.IGNORECASE)


@dataclass(frozen=True)
class Period:
    since: date | None = None
    until: date | None = None

    @classmethod
    def parse(cls, since: Any, until: Any) -> Period:
        period = cls(since and _days("since", since)[0], until and _days("until", until)[1])
        if period.is_empty():
            raise InputError(f"--since {since} is after --until {until}.")
        return period

    def __bool__(self) -> bool:
        return bool(self.since or self.until)

    def __and__(self, other: Period) -> Period:
        since, until = filter(None, (self.since, other.since)), filter(None, (self.until, other.until))
        return Period(max(since, default=None), min(until, default=None))

    def __str__(self) -> str:
        return " ".join(f"{word} {day}" for word, day in (("from", self.since), ("to", self.until)) if day)

    def is_empty(self) -> bool:
        return bool(self.since and self.until and self.since > self.until)


def _days(option: str, written: Any) -> tuple[date, date]:
    """The first and the last day of a year, a quarter, a month or a day."""
    found = _PERIOD.fullmatch(str(written).strip().partition(" ")[0])
    try:
        if found is None:
            raise ValueError
        year, quarter, month, day = (None if part is None else int(part) for part in found.groups())
        assert year is not None
        first, last = (3 * quarter - 2, 3 * quarter) if quarter else (1, 12) if month is None else (month, month)
        days = (1, calendar.monthrange(year, last)[1]) if day is None else (day, day)
        return date(year, first, days[0]), date(year, last, days[1])
    except ValueError:
        raise InputError(f'--{option} takes 2026, 2026-Q2, 2026-04 or 2026-04-30, not "{written}".') from None


@dataclass(frozen=True)
class Breakdown:
    by: Sequence[str] = ()  # as the table shows them
    columns: Sequence[str] = ()  # those of them that are columns of the postings. The others are units of time
    period: Period = Period()

    @classmethod
    def of(cls, by: Sequence[str], period: Period) -> Breakdown:
        by = list(dict.fromkeys(by))
        return cls(by, [name for name in by if name not in TIME_UNITS], period)

    def with_column(self, name: str) -> Breakdown:
        return replace(self, columns=[*self.columns, name])

    def showing(self, by: Sequence[str]) -> Breakdown:
        """Wider cells of the same postings."""
        return replace(self, by=by)

    @property
    def is_timed(self) -> bool:
        return bool(self.period) or any(name not in self.columns for name in self.by)

    @property
    def has_cells(self) -> bool:
        return self.is_timed or bool(self.by)

    @property
    def time_unit(self) -> str:
        """The widest that the table can be added up from."""
        return next((unit for unit in TIME_UNITS if unit in self.by and unit not in self.columns), "year")

    def margins(self) -> list[list[Sql]]:
        """The keys of the step `wider_cells` for time, and for each column alone."""
        time = [[Sql("period"), Sql("is_inside")]] if self.is_timed else []
        return [*time, *([self._key(name)] for name in sorted(self.columns))]

    def keys(self) -> list[Sql]:
        """Those for the table's own cells. The last says whether a cell is in the period."""
        return [*map(self._key, self.by), Sql("is_inside")]

    def _key(self, name: str) -> Sql:
        if name in self.columns:
            return identifier(f"by_{self.columns.index(name) + 1}")
        return Sql(f"{name}_name(period)")

    def values(self) -> dict[str, Any]:
        """What the steps that place postings read."""
        return {"n_columns": len(self.columns), "is_timed": self.is_timed, **vars(self.period)}


def note_lost(run: Runner, n_lost: int, what: str, breakdown: Breakdown) -> None:
    if n_lost and breakdown.has_cells:
        fate = "is left out of the period" if breakdown.period else f"has no {' or '.join(breakdown.by)}"
        run.note(f"The source of the postings lacks {counted(n_lost, 'posting')} of {what}. Such a posting {fate}.")
