"""`compare`: how two runs differ."""

from dataclasses import dataclass, field

lazy import pyarrow as pa

from ..arrays import ArrowTable
from ..counting.breakdown import Breakdown, Period
from ..counting.cell_sums import sum_rows
from ..counting.context import CodeHierarchy, read_codes, read_postings
from ..counting.estimator import Estimate, make_cells, place
from ..counting.stored_results import StoredResult, read_result, with_later_reviews
from ..counting.tables import describe, named_table
from ..engine.runner import LiveChain, Runner
from ..engine.templates import Sql
from ..errors import InputError
from ..io.destinations.files import file_destination, write_arrow
from ..io.destinations.workbooks import Notes
from ..io.labels import NO_LABELS, with_labels
from ..names import level_in_name
from ..options.commands import CompareOptions
from ..options.declaration import command
from ..options.limits import as_list
from ..reports.sections import Section, as_text
from ..reports.words import counted
from .levels import level_name, wanted_levels
from .opening import open_job

LABELS = {"code_before": "label_before", "code_after": "label_after"}
CAUSES = (
    "A change is the sum of: 'new' and 'departed' postings, codes that the 'vendor' has supplied or changed, "
    "'reviews', 'recoding' by another model or from other evidence, and the 'correction' that each run makes anew."
)


@dataclass
class Comparison:
    """`changes` has each posting whose code differs, `moves` counts them by the pair of codes, and `totals` by code."""

    counts: dict[str, int]
    changes: ArrowTable = field(repr=False)
    moves: ArrowTable = field(repr=False)
    totals: ArrowTable = field(repr=False)
    notes: list[str]

    def __str__(self) -> str:
        n = self.counts
        summary = (
            f"{counted(n['n_both'], 'posting is', 'postings are')} in both runs, and {n['n_changed']:,} of them "
            f"changed code. {counted(n['n_before_only'], 'is', 'are')} only in the first, and "
            f"{n['n_after_only']:,} only in the second."
        )
        return as_text(
            [
                Section(text=summary),
                Section("Commonest changes", "" if self.moves.num_rows else "None.", self.moves.slice(0, 10)),
                Section("Totals", CAUSES, self.totals, are_counts=True),
                Section(text="\n".join(self.notes)),
            ]
        )


@command(CompareOptions)
def compare(options: CompareOptions) -> Comparison:
    """How the codes and totals of two results differ, and why. Each is a frozen run's name, a table or a file."""
    levels, period = wanted_levels(options.level), Period.parse(options.since, options.until)
    with open_job(options, needs_postings=False) as run:
        before, after = (read_result(run, options, option) for option in ("before", "after"))
        before, after = (with_later_reviews(run, each) if each.tables else each for each in (before, after))
        _check_targets(before.target, after.target, levels)
        if (before.period & after.period).is_empty():
            raise InputError(
                f"{before.name} and {after.name} were frozen for different periods, so they share no posting. For "
                "revisions to the first, leave out --after. For one period against another, use totals --by quarter."
            )
        breakdown = Breakdown.of(as_list(options.by), after.within(before.within(period)))
        if breakdown.period:
            run.note(f"Only the postings {breakdown.period} are compared.")
        codes = read_codes(run, options, [before, after], levels)
        of_after, breakdown = read_postings(run, options, after, breakdown)
        is_same_source = not before.frozen and not after.frozen and before.sources == after.sources
        of_before = of_after if is_same_source else read_postings(run, options, before, breakdown)[0]
        changes_file = file_destination(run, options.out, "changes", options.overwrite)
        totals_file = file_destination(run, options.revisions, "revisions", options.overwrite)

        sides = [(before, of_before), (after, of_after)]
        chain, totals = _revisions(run, sides, breakdown, codes)
        labels = codes.labels if run.count(codes.listed) else NO_LABELS
        changes, moves = (
            with_labels(run, chain.arrow(step, id=after.id), labels, LABELS) for step in ("run_changes", "run_moves")
        )
        write_arrow(run, changes_file, changes)
        about = {
            f"{name}, {word}": text
            for word, side in zip(("before", "after"), sides if totals_file else (), strict=False)
            for name, text in describe(run, *side, breakdown, levels).items()
        }
        write_arrow(run, totals_file, totals, Notes(about, [CAUSES]))
        (counts,) = chain.rows("run_change_counts")
        return Comparison(counts, changes, moves, totals, run.notes)


def _check_targets(before: str, after: str, levels: list[int]) -> None:
    """Targets that differ can be compared at a level that both have."""
    own_levels = [int(level) for level in map(level_in_name, (before, after)) if level]
    if before != after and (not levels or levels[-1] > min(own_levels, default=levels[-1])):
        raise InputError(f"the runs code {before} and {after}. Compare them at one --level that both have.")


def _revisions(
    run: Runner, sides: list[tuple[StoredResult, Sql]], breakdown: Breakdown, codes: CodeHierarchy
) -> tuple[LiveChain, pa.Table]:
    """A chain with `both_runs`, and the totals with their changes."""
    cells = make_cells(run, [postings for _, postings in sides], breakdown, codes)
    placed = [place(run, result, postings, cells["places"], breakdown) for result, postings in sides]
    chain = run.chain("comparison", before_rows=placed[0], after_rows=placed[1])
    chain.make("both_runs", cuts=cells.apply("cuts", level=codes.finest))
    before, after = (
        Estimate(cells, result, sum_rows(run, chain.apply("with_status", placed=rows), result.likely), breakdown)
        for (result, _), rows in zip(sides, placed, strict=True)
    )
    for side in (before, after):
        if side.lacks_probabilities():
            run.note(f"{side.result.name} has no probabilities here, so its totals count winners.")
    headings: dict[int | None, str] = {level: level_name(after.result.target, level) for level in codes.wanted}
    headings = headings if len(headings) > 1 else {codes.finest: "code"}
    wider = after.shifts.wider(breakdown.keys())
    parts = [
        chain.branch().make(
            "revisions",
            before_totals=before.figures(level, wider, with_intervals=False),
            after_totals=after.figures(level, wider, with_intervals=False),
            before_grid=before.grid,
            after_grid=after.grid,
            wider=wider,
            cuts=after.shifts.cuts(level),
        )
        for level in headings
    ]
    return chain, named_table(run, parts, wider, breakdown.by, codes, headings, largest_first=len(parts) == 1)
