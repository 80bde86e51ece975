"""`sqlcoder crosswalk`: the crosswalk or naive Bayes, on any sources and columns."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from .arguments import check_arguments
from .candidates import REWEIGHTED, crosswalk_tables
from .connection import Connection, FilePath
from .destinations import file_destination, write_arrow
from .job import Reading, open_job
from .naive_bayes import SEED_COLUMNS, TOP_K, classify
from .postings import NO_GROUP, Columns
from .report import Listing
from .sources import guard

if TYPE_CHECKING:
    import pyarrow as pa

OPTIONS = (
    "postings", "skills", "id", "restrictor", "target", "skill", "skill_separator", "date", "missing", "reviewed",
    "classification",
)  # fmt: skip
SHARES = ("share", "cum_share", "coverage_labelled", "modal_share", "top3_share", "modal_share_rw", "probability")


def crosswalk(
    warehouse: FilePath | Connection | None = None,
    *,
    groups: bool = False,
    universe: Any = None,
    strata: str | None = None,
    min_n: int = 0,
    unmapped: bool = False,
    official: Any = None,
    label: str | None = None,
    top_k: int = TOP_K,
    alpha: float = 1.0,
    out: FilePath | None = None,
    overwrite: bool = False,
    **options: Any,
) -> Listing:
    """The crosswalk's candidates or `groups`, or the likeliest classes of the groups that are `unmapped`."""
    check_arguments(min_n=min_n, top_k=top_k, alpha=alpha)
    with open_job(warehouse, options, accepts=OPTIONS) as job:
        run = job.run
        guard(run, universe if unmapped else official)
        if unmapped:
            run.note_unused("with --unmapped", groups=groups, universe=universe, strata=strata, min_n=min_n != 0)
            labels = [label] if label else [] if options.get("target") else SEED_COLUMNS.covariate
            job.find(Reading(evidence=False), replace(SEED_COLUMNS, covariate=labels, sector="none"))
            job.load()
            table = classify(run, job.columns, official, top_k, alpha, verbose=True)
        else:
            scoring = {"official": official, "label": label, "top_k": top_k != TOP_K, "alpha": alpha != 1}
            run.note_unused("without --unmapped", **scoring)
            reading = Reading(needs=("group",), skills=False, evidence=False)
            job.find(reading, Columns(parent="none", source=strata or "none", restrictor_na=()))
            job.load(needs_labels=False)
            tables = crosswalk_tables(run, job.columns, universe, [NO_GROUP], min_n)
            table = tables.groups if groups or universe is not None or strata else tables.candidates
            table = _without_idle(table, ["cp2021_id_level_4", *([] if strata else REWEIGHTED)])
        write_arrow(run, file_destination(run, out, "crosswalk", overwrite), table)
    return Listing.of(table, run.notes, out, SHARES)


def _without_idle(table: pa.Table, names: list[str]) -> pa.Table:
    """skillviz's tables have these columns even where they are empty."""
    present = [name for name in names if name in table.column_names]
    return table.drop_columns([name for name in present if table[name].null_count == len(table)])
