"""`sqlcoder crosswalk`: the crosswalk or naive Bayes, on any sources and columns."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from .arguments import check_arguments
from .candidates import crosswalk_tables
from .connection import Connection, FilePath
from .destinations import file_destination, write_arrow
from .job import open_job
from .naive_bayes import SEED_COLUMNS, TOP_K, classify
from .postings import NO_GROUP, Columns
from .report import Listing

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
    with open_job(warehouse, options) as job:
        if unmapped:
            job.note_unused("with --unmapped", groups=groups, universe=universe is not None, strata=strata, min_n=min_n)
            labels = [label] if label else [] if options.get("target") else SEED_COLUMNS.covariate
            job.find(replace(SEED_COLUMNS, covariate=labels), evidence=False)
            job.load()
            table = classify(job.run, job.columns, official, top_k, alpha, verbose=True)
        else:
            scoring = {"official": official is not None, "label": label, "top_k": top_k != TOP_K, "alpha": alpha != 1}
            job.note_unused("without --unmapped", **scoring)
            job.find(Columns(parent="none", source=strata or "none", restrictor_na=()), skills=False, evidence=False)
            job.load(needs_labels=False)
            tables = crosswalk_tables(job.run, job.columns, universe, [NO_GROUP], min_n)
            table = tables.groups if groups or universe is not None or strata else tables.candidates
        write_arrow(job.run, file_destination(job.run, out, "crosswalk", overwrite), table)
    return Listing.of(table, job.notes, out, SHARES)
