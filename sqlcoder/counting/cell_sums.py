"""All that the estimator reads of a result's rows: sums by cell, which parts of a result can give separately."""

from collections.abc import Callable
from dataclasses import dataclass

from ..engine.runner import Runner
from ..engine.templates import Sql, subquery


@dataclass(frozen=True)
class CellSums:
    row_counts: Sql
    share_sums: Sql
    level_doubts: Callable[[int | None, Sql], Sql]  # for a level and its step `cuts`


def sum_rows(run: Runner, counted_rows: Sql, likely: Sql) -> CellSums:
    """`counted_rows` are the step `placed` with a `status`."""
    chain = run.chain("totals", counted_rows=counted_rows, likely=likely)
    counts = chain.make("row_counts")
    chain.pipe("shares", has_coarse_codes=bool(run.value("bool_or(kind = 'within')", counts)))
    return CellSums(counts, chain.pipe("share_sums"), lambda _, cuts: chain.apply("level_doubts", cuts=cuts))


def sum_placed(run: Runner, placed: Sql, likely: Sql) -> CellSums:
    """For a result that is compared with no other, so that all its rows have one status."""
    return sum_rows(run, subquery(f"SELECT *, '' AS status FROM {placed}"), likely)
