"""`compare`: how two runs differ."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ..errors import InputError
from ..io.destinations.files import file_destination, write_arrow
from ..options.commands import CompareOptions
from ..options.declaration import command
from ..reports.sections import Section, as_text
from .opening import open_job
from .stored_results import cut_codes, read_result

if TYPE_CHECKING:
    import pyarrow as pa


@dataclass
class Comparison:
    """`changes` has each posting whose code differs, `moves` counts them by the pair of codes, and `totals` by code."""

    counts: dict[str, int]
    changes: pa.Table = field(repr=False)
    moves: pa.Table = field(repr=False)
    totals: pa.Table = field(repr=False)
    notes: list[str]

    def __str__(self) -> str:
        n = self.counts
        summary = (
            f"{n['n_both']:,} postings are in both runs, and {n['n_changed']:,} of them changed code. "
            f"{n['n_before_only']:,} are only in the first, and {n['n_after_only']:,} only in the second."
        )
        return as_text(
            [
                Section(text=summary),
                Section("Commonest changes", "" if self.moves.num_rows else "None.", self.moves.slice(0, 10)),
                Section("Totals, the largest change first", table=self.totals),
                Section(text="\n".join(self.notes)),
            ]
        )


@command(CompareOptions)
def compare(options: CompareOptions) -> Comparison:
    """Which codes changed between two results, each a frozen run's name, a table or a file. `out` gets the changes."""
    with open_job(options, needs_postings=False) as run:
        before, after = read_result(run, options, options.before), read_result(run, options, options.after)
        if before.target != after.target and options.level is None:
            raise InputError(f"the runs code {before.target} and {after.target}. Compare them at one --level.")
        levels = cut_codes(run, options, before, after)
        totals = {
            name: run.chain("results/totals", shares=side.shares, code_levels=levels).make("code_totals", breakdown=[])
            for name, side in (("before_totals", before), ("after_totals", after))
        }
        chain = run.chain(
            "results/comparison", before_rows=before.rows, after_rows=after.rows, code_levels=levels, **totals
        )
        chain.make("both_runs")
        changes = chain.arrow("run_changes", id=after.id)
        write_arrow(run, file_destination(run, options.out, "changes", options.overwrite), changes)
        (counts,) = chain.rows("run_change_counts")
        return Comparison(counts, changes, chain.arrow("run_moves"), chain.arrow("run_totals"), run.notes)
