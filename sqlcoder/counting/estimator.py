"""From a stored result to its totals, in any cells and at any level. docs/totals.md has the method."""

from collections.abc import Sequence
from functools import cached_property

lazy import pyarrow as pa

from ..engine.chain import Table, no_rows, stacked
from ..engine.runner import LiveChain, Runner
from ..engine.templates import Sql, subquery
from ..errors import InputError
from ..reports.words import counted
from .breakdown import Breakdown, note_lost
from .cell_shifts import Shifts
from .cell_sums import CellSums
from .correction import COLUMNS
lazy from .context import CodeHierarchy
lazy from .stored_results import StoredResult

MOST_ROWS = 20_000_000  # cells times codes
FINEST_GRID = 3_000_000  # beyond this, the work is done in the table's own periods and level
WORTH_TELLING = 0.02  # of the imputed postings
NO_MOVES = no_rows(cell_id="INTEGER", code="VARCHAR", move="DOUBLE", variance="DOUBLE", is_checked="BOOLEAN")
NO_DOUBTS = no_rows(cell_id="INTEGER", code="VARCHAR", doubt="DOUBLE")
NO_VARIANCES = no_rows(cell_id="INTEGER", code="VARCHAR", variance="DOUBLE")
NONE_UNLEARNED = no_rows(code="VARCHAR", most="DOUBLE")


def place(run: Runner, result: StoredResult, postings: Sql, places: Sql, breakdown: Breakdown) -> Table:
    """The step `placed`."""
    chain = run.chain("totals", places=places, coded=result.rows, likely=result.likely, postings=postings)
    chain.make("unweighed")
    coarse_codes = result.correction.coarse_codes if result.correction else []
    placed = chain.make("placed", coarse_codes=coarse_codes, **breakdown.values())
    note_lost(run, run.value("count(*) FILTER (NOT is_found)", placed), result.name, breakdown)
    return placed


def make_cells(run: Runner, postings: Sequence[Sql], breakdown: Breakdown, codes: CodeHierarchy) -> LiveChain:
    """A chain with `places`, `cells` and `code_levels`, whose `cut_code` is that of the grid."""
    n_codes, source = run.count(codes.levels), stacked(postings)
    for is_finest in (True, False):
        chain = run.chain("totals", code_levels=codes.levels if is_finest else codes.at_finest_wanted(run))
        unit = "month" if is_finest else breakdown.time_unit
        chain.make("places", "cells", postings=source, time_unit=unit, **breakdown.values())
        n_cells = run.count(chain["cells"])
        if is_finest and n_cells * n_codes <= FINEST_GRID:
            break
    n_codes = run.value("count(DISTINCT cut_code)", chain["code_levels"])
    if n_cells * n_codes > MOST_ROWS:
        raise InputError(
            f"{n_cells:,} cells by {n_codes:,} codes are more than {MOST_ROWS:,} rows. "
            "Choose a coarser --level, or fewer or coarser --by columns."
        )
    return chain


class Estimate:
    """A result's totals in the smallest cells."""

    def __init__(self, cells: LiveChain, result: StoredResult, sums: CellSums, breakdown: Breakdown) -> None:
        run, correction = cells.engine, result.correction
        self.result, self.breakdown, self._level_doubts = result, breakdown, sums.level_doubts
        counts = run.added_up(sums.row_counts, counts=["n"])
        shares = run.added_up(sums.share_sums, sums=["summed", "doubt"])
        chain = self.chain = cells.branch(row_counts=counts, share_sums=shares)
        self.kinds = dict(run.execute(f"SELECT kind, sum(n) FROM {counts} WHERE code IS NOT NULL GROUP BY 1", "totals"))
        chain.make("group_shares")
        is_corrected = correction is not None and "guessed" not in self.kinds
        self._has_probabilities = bool(self.kinds.keys() & {"open", "within"})
        self.has_intervals = is_corrected or not (self._has_probabilities or "guessed" in self.kinds)
        self._weighs_cells = is_corrected and breakdown.has_cells
        self.chain = chain = chain.branch(correction=self._correction())
        chain.check("respelled_problem")
        chain.pipe("corrected")
        self.grid = chain.make("grid", has_cells=self._weighs_cells)
        self.shifts = Shifts(chain)

    def _correction(self) -> Sql:
        if self.result.correction is None:
            return Sql(self.chain.branch().make("plain_correction"))
        types = pa.schema([(name, pa.string() if name == "code" else pa.float64()) for name in COLUMNS])
        rows = [dict(zip(COLUMNS, row, strict=True)) for row in self.result.correction.codes]
        return self.chain.engine.load("correction", pa.Table.from_pylist(rows, types))

    @cached_property
    def shifted(self) -> Table:
        if not self._weighs_cells:
            return self.grid
        own = subquery(f"SELECT cell_id, cell_id AS wider_id FROM {self.chain['cells']}")
        grid = self.shifts.summed(self.grid, own, self.shifts.cuts(None))
        return self.shifts.shift(grid, self.breakdown.margins())

    def figures(self, level: int | None, wider: Sql, with_intervals: bool = True) -> Table:
        """The step `intervals`, in these wider cells."""
        cuts = self.shifts.cuts(level)
        summed = self.shifts.summed(self.shifted, wider, cuts)
        chain = self.chain.branch(wider=wider, cuts=Sql(cuts), summed=Sql(summed))
        variances, unlearned, correction = NO_VARIANCES, NONE_UNLEARNED, self.result.correction
        if with_intervals and self.has_intervals and correction:
            levels = chain["code_levels"]  # the grid may be cut already
            is_cut = any(chain.engine.value("bool_or(code <> cut_code)", each) for each in (cuts, levels))
            doubts = chain.apply("wider_doubts", level_doubts=self._level_doubts(level, cuts)) if is_cut else NO_DOUBTS
            moves = self.shifts.moves(summed, cuts, "imputed")["moves"] if self._weighs_cells else NO_MOVES
            dispersion = correction.dispersion_at(level if is_cut else None)
            variances = chain.apply("variances", wider_doubts=doubts, moves=moves, dispersion=dispersion, is_cut=is_cut)
            if self.result.later_reviews:
                unlearned = chain.apply("unlearned", later_reviews=self.result.later_reviews)
        has_intervals = with_intervals and self.has_intervals
        return chain.make("intervals", variances=variances, unlearned=unlearned, has_intervals=has_intervals)

    def cautions(self) -> list[str]:
        """Where the intervals rest on more than the method can check."""
        correction, cautions = self.result.correction, []
        if correction is None or not self.has_intervals:
            return []
        if (share := self.chain.peek("unchecked_share") or 0) >= WORTH_TELLING:
            which = f"{share:.0%} of the imputed postings are in months" if self.breakdown.is_timed else "This is a run"
            cautions.append(
                f"{which} without any given code. The intervals widen for a change in the mix of occupations that the "
                "model sees, but it can miss one."
            )
        if correction.n_unseen >= WORTH_TELLING * self.kinds.get("open", 0) > 0:
            cautions.append(
                f"The run has {counted(correction.n_unseen, 'imputed posting')} in groups with no given code. An "
                "occupation that no labelled posting or index has gets no row, and its postings count for others."
            )
        return cautions

    def lacks_probabilities(self) -> bool:
        return self.result.is_calibrated and not self._has_probabilities

    def why_no_intervals(self) -> str:
        if self.has_intervals:
            return ""
        if self.lacks_probabilities():
            return "the run's probabilities were not given. Name them with --probabilities"
        if not self._has_probabilities:
            return "only blend's probabilities can give one, and this method has none. Each code counts as certain"
        if "guessed" in self.kinds:
            return counted(
                self.kinds["guessed"],
                "imputed posting has no probabilities, and counts for its code alone",
                "imputed postings have no probabilities, and count for their code alone",
            )
        if "reviewed" in self.kinds and "given" not in self.kinds:
            return "the labels are reviews that were not drawn at random. Load a review --sample, and code again"
        if "given" not in self.kinds and self.result.parameters.get("index"):
            return "no posting was labelled, so nothing checks the codes. Load a review --sample, and code again"
        return (
            "the probabilities lack their correction. They or their model are from an earlier release, or some of "
            "their rows or columns were dropped. Run sqlcoder code again, without --incremental and with a new model"
        )
