"""`totals`: postings by code, as users publish them."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import Any

lazy import pyarrow as pa

from ..counting.breakdown import Breakdown, Period
from ..counting.cell_sums import sum_placed
from ..counting.context import CodeHierarchy, find_postings, read_codes, read_postings
from ..counting.estimator import Estimate, make_cells, place
from ..counting.stored_results import StoredResult, read_result, with_later_reviews
from ..counting.tables import describe, named_table
from ..engine.runner import Runner
from ..engine.templates import Sql
from ..errors import InputError
from ..io.columns import is_none
from ..io.destinations.files import file_destination, write_arrow
from ..io.destinations.workbooks import Notes
from ..options.commands import TotalsOptions
from ..options.declaration import command
from ..options.limits import as_list
from ..reports import totals as report
from ..reports.page import page_destination
from ..reports.sections import Listing
from .levels import level_name, wanted_levels
from .opening import open_job


@command(TotalsOptions)
def totals(options: TotalsOptions) -> Listing:
    """Postings by code, at any `level`s and `by` any columns of the postings, or by month, quarter or year."""
    return count(options, open_job(options, needs_postings=False), _read)


def _read(run: Runner, options: TotalsOptions) -> StoredResult:
    return with_later_reviews(run, read_result(run, options))


def count(
    options: TotalsOptions, job: AbstractContextManager[Runner], read: Callable[[Runner, Any], StoredResult]
) -> Listing:
    levels, period = wanted_levels(options.level), Period.parse(options.since, options.until)
    with job as run:
        result = read(run, options)
        breakdown = Breakdown.of(as_list(options.by), result.within(period))
        if period and breakdown.period != period:
            run.note(f"Only the postings {breakdown.period} are counted, as {result.name} was frozen with no others.")
        codes = read_codes(run, options, [result], levels)
        postings, breakdown = read_postings(run, options, result, breakdown)
        file = file_destination(run, options.out, "totals", options.overwrite)
        page = page_destination(run, options.report, "Postings by occupation", options.overwrite)
        says_period = page is not None or (file is not None and file.is_workbook)
        if not says_period and not breakdown.is_timed:
            run.note_unused("without a period, or --by one", date=options.date)

        estimate = _estimate(run, result, postings, breakdown, codes)
        headings: dict[int | None, str] = {level: level_name(result.target, level) for level in levels}
        table = _table(estimate, codes, headings or {None: result.target}, breakdown, breakdown.by)
        if breakdown.period and not table.num_rows:
            raise InputError(f"no posting of {result.name} is dated {breakdown.period}.")
        meaning = [*report.meaning(estimate.why_no_intervals()), *estimate.cautions()]
        if says_period:
            dated, timed = _dated(run, options, result, postings, breakdown)
            about = describe(run, result, dated, timed, levels)
            write_arrow(run, file, table, Notes(about, meaning))
            if page is not None:
                by_time = estimate if timed == breakdown else _estimate(run, result, dated, timed, codes)
                page.write(*_report(estimate, by_time, codes).parts(about, by_time.cautions(), run.notes))
                run.note(f'The report is in "{options.report}".')
        else:
            write_arrow(run, file, table)
    return Listing.of(table, [*meaning, *run.notes], options.out, are_counts=True)


def _estimate(run: Runner, result: StoredResult, postings: Sql, breakdown: Breakdown, codes: CodeHierarchy) -> Estimate:
    cells = make_cells(run, [postings], breakdown, codes)
    if result.sum_elsewhere:
        return Estimate(cells, result, result.sum_elsewhere(result, cells, breakdown, codes.wanted), breakdown)
    placed = place(run, result, postings, cells["places"], breakdown)
    return Estimate(cells, result, sum_placed(run, placed, result.likely), breakdown)


def _table(
    estimate: Estimate, codes: CodeHierarchy, headings: dict[int | None, str], shown: Breakdown, names: Sequence[str]
) -> pa.Table:
    """`names` head the columns that the table is `shown` by."""
    wider = estimate.shifts.wider(shown.keys())
    parts = [estimate.figures(level, wider) for level in headings]
    return named_table(estimate.chain.engine, parts, wider, names, codes, headings)


def _dated(
    run: Runner, options: TotalsOptions, result: StoredResult, postings: Sql, breakdown: Breakdown
) -> tuple[Sql, Breakdown]:
    """The postings and a breakdown that has their months, if there are dates."""
    if not breakdown.is_timed:
        try:
            return read_postings(run, options, result, Breakdown.of(["month"], breakdown.period))
        except InputError:
            if options.date and not is_none(options.date):
                raise
            if options.postings is not None:
                find_postings(run, options, result, [])  # they may have no dates, but they must be there
    return postings, breakdown


def _report(estimate: Estimate, by_time: Estimate, codes: CodeHierarchy) -> report.TotalsReport:
    """At the finest level that was asked for, with the first of several as an overview."""
    finest, own = {codes.finest: "code"}, estimate.breakdown

    def rows(source: Estimate, headings: dict[int | None, str], by: list[str], heading: str = "") -> list[report.Row]:
        return _table(source, codes, headings, source.breakdown.showing(by), [heading] if heading else by).to_pylist()

    by_unit = {}
    if by_time.breakdown.is_timed and "quarter" not in own.columns:
        by_unit["month"] = rows(by_time, finest, ["month"])
        if report.trend_unit(by_unit["month"]) == "quarter":
            by_unit["quarter"] = rows(by_time, finest, ["quarter"])
    return report.TotalsReport(
        rows(estimate, finest, []),
        rows(estimate, {codes.wanted[0]: "code"}, []) if len(codes.wanted) > 1 else [],
        by_unit,
        {name: rows(estimate, finest, [name], "cell") for name in own.by},
        [name for name in own.by if name not in own.columns],
    )
