"""`sqlcoder crosswalk`: the crosswalk or naive Bayes, on any sources and columns."""

from dataclasses import replace

lazy import pyarrow as pa

from ..engine.runner import Runner
from ..io.columns import NO_GROUP, Columns, label_column
from ..io.destinations.files import file_destination, write_arrow
from ..io.finding import Reading, find_inputs
from ..io.labels import first_labels, listed_labels, with_labels
from ..io.loading import load
from ..io.sources import guard
from ..methods.crosswalk import crosswalk_tables
from ..methods.naive_bayes import SEED_COLUMNS, classify
from ..options.commands import CrosswalkOptions, GroupOptions, UnmappedOptions
from ..options.declaration import command
from ..reports.sections import Listing
from .opening import open_job

REWEIGHTED = ["code_modal_rw", "modal_share_rw", "modal_stable"]
SHARES = ("share", "cum_share", "coverage_labelled", "modal_share", "top3_share", "modal_share_rw", "probability")


@command(CrosswalkOptions)
def crosswalk(options: CrosswalkOptions) -> Listing:
    """The crosswalk's candidates or `groups`, or the likeliest classes of the groups that are `unmapped`."""
    with open_job(options) as run:
        table = _classify_unmapped(run, options) if options.unmapped else _count_codes(run, options)
        write_arrow(run, file_destination(run, options.out, "crosswalk", options.overwrite), table)
    return Listing.of(table, run.notes, options.out, percent=SHARES)


def _classify_unmapped(run: Runner, options: CrosswalkOptions) -> pa.Table:
    guard(run, options.universe)
    run.note_unused("with --unmapped", **options.given(GroupOptions))
    given = options.given()
    labels = [options.label] if options.label else [] if "target" in given else SEED_COLUMNS.covariate
    inputs = find_inputs(run, given, Reading(evidence=False), replace(SEED_COLUMNS, covariate=labels, sector="none"))
    return classify(run, load(run, inputs).postings, options.official, options.top_k, options.alpha, verbose=True)


def _count_codes(run: Runner, options: CrosswalkOptions) -> pa.Table:
    guard(run, options.official)
    run.note_unused("without --unmapped", **options.given(UnmappedOptions))
    usual = Columns(parent="none", source=options.strata or "none", restrictor_na=())
    inputs = find_inputs(run, options.given(), Reading(needs=("group",), skills=False, evidence=False), usual)
    postings = load(run, inputs, needs_labels=False).postings
    tables = crosswalk_tables(run, postings, options.universe, [NO_GROUP], options.min_n)
    table = tables.groups if options.groups or options.universe is not None or options.strata else tables.candidates
    table = _without_idle(table, ["cp2021_id_level_4", *([] if options.strata else REWEIGHTED)])
    labels, target = first_labels(run, [listed_labels(inputs.sources.classification)]), inputs.columns.target
    return with_labels(run, table, labels, {target: label_column(target), "code_modal": "label_modal"})


def _without_idle(table: pa.Table, names: list[str]) -> pa.Table:
    """skillviz's tables have these columns even where they are empty."""
    present = [name for name in names if name in table.column_names]
    return table.drop_columns([name for name in present if table[name].null_count == len(table)])
