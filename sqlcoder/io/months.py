"""`--last-months`: a source cut to its latest months. On a server, the other rows are not even read."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..engine.chain import stacked
from ..engine.templates import Sql
from ..errors import InputError
from ..reports.words import counted
from .columns import USUAL_DATE, Columns
from .postings import read_dates
from .sources import Field, Source, find_column

VENDOR_COLUMNS = ["year_grab_date", "month_grab_date"]


@dataclass(frozen=True)
class Window:
    first_month: int  # counted from the year 0
    columns: Sequence[str]  # a year and a month, or one of dates


def month_name(number: int) -> str:
    return f"{number // 12}-{number % 12 + 1:02}"


def latest_months(source: Source, columns: Columns, n_months: int) -> Window:
    run, names = source.run, [columns.date or USUAL_DATE]
    if columns.date is None and _has(source, VENDOR_COLUMNS):
        names = VENDOR_COLUMNS
    if not _has(source, names):
        raise InputError(f"--last-months needs the dates of {source.label}. Name their column with --date.")
    tallied, weight = source, "1"
    if run.server and (tally := run.server.tally(source.parts[0][0].sql, names)):
        tallied, weight = source.reading([tally]), "sqlcoder_n"
    counts = stacked(f"(SELECT sqlcoder_month, {weight} AS n FROM {rows})" for rows in _with_months(tallied, names))
    (found,) = run.rows("inputs/months/latest", counts=counts, n_months=n_months)
    if found["first_month"] is None:
        raise InputError(f'--last-months found no date in "{names[-1]}" of {source.label}.')
    left = [counted(n, f"{kind} row") for kind in ("earlier", "undated") if (n := found[f"n_{kind}"])]
    months = f"{month_name(found['first_month'])} to {month_name(found['last_month'])}"
    run.note(f"Read the months {months}" + (f", and left out {' and '.join(left)}." if left else "."))
    return Window(found["first_month"], names)


def within(source: Source, window: Window | None, keeps_undated: bool = False) -> Source:
    """The whole source, if it lacks the window's columns."""
    if window is None or not _has(source, window.columns):
        return source
    run, values = source.run, (window.columns, window.first_month, keeps_undated)
    if run.server and (recent := run.server.recent(source.parts[0][0].sql, *values)):
        return source.reading([recent])
    chain = run.chain("inputs/months")
    return source.reading(
        [
            chain.query("recent_rows", dated=rows, first_month=window.first_month, keeps_undated=keeps_undated)
            for rows in _with_months(source, window.columns)
        ]
    )


def skills_within(source: Source, window: Window | None) -> Source:
    """The vendor dates a skill's row as it does the posting's."""
    return within(source, window, keeps_undated=True) if window and list(window.columns) == VENDOR_COLUMNS else source


def _has(source: Source, names: Sequence[str]) -> bool:
    return all(find_column(types, name) in types for _, types in source.parts for name in names)


def _with_months(source: Source, names: Sequence[str]) -> list[Sql]:
    run, roles, dates = source.run, ("year", "month") if len(names) > 1 else ("day",), Sql()
    if len(names) == 1:
        dates = read_dates(run, source.pick({"date_text": Field(names[0], "date")}).relation, names[0])
    parts: list[Sql] = []
    for relation, types in source.parts:
        own = {"month": None} | {role: find_column(types, name) for role, name in zip(roles, names, strict=True)}
        parts.append(run.query("inputs/months/with_month", source=relation.sql, dates=dates, **own))
    return parts
