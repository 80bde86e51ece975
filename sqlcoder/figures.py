"""The figures that users publish: totals by code, and how two runs differ."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from . import classification, star_schema
from .arguments import as_list, check_arguments
from .catalogue import find_table
from .coding import DEFAULT_TABLE
from .connection import Connection, FilePath
from .destinations import file_destination, write_arrow
from .errors import InputError
from .files import is_file
from .job import Job, Reading, open_job
from .postings import Columns, is_none
from .report import Listing, Section, as_text
from .runs import frozen_table, side_table
from .sources import Field, guard, read
from .tables import our_table
from .templates import identifier

if TYPE_CHECKING:
    import pyarrow as pa

CAVEAT = (
    "'total' sums each posting's probabilities, and 'counted' counts winners. The row without a code holds postings "
    "that got none, and probability that is spread too thin to place. The 95% intervals cover only the chance in "
    "coding each posting on its own. They leave out errors in the given codes and in the model, errors that reposted "
    "adverts share, any way in which unlabelled postings differ from labelled ones, and adverts the vendor never saw."
)
_OF_RESULTS = ("id", "target", "classification")  # the options for reading one
PERIODS = {"month": "%Y-%m", "year": "%Y"}


def totals(
    warehouse: FilePath | Connection | None = None,
    *,
    coded: Any = DEFAULT_TABLE,
    probabilities: Any = None,
    level: int | None = None,
    by: Any = (),
    out: FilePath | None = None,
    overwrite: bool = False,
    **options: Any,
) -> Listing:
    """Postings by code, at any `level` and `by` any columns of the postings, or by month or year."""
    check_arguments(level=level)
    by = list(dict.fromkeys(as_list(by)))
    with open_job(warehouse, options, accepts=(*_OF_RESULTS, "postings", "date"), needs_postings=bool(by)) as job:
        run = job.run
        id_name, target = _read_result(job, coded, probabilities, "coded")
        plain = [name for name in by if name not in PERIODS]
        _cut_codes(job, ["coded_shares"], target, level)
        if len(plain) == len(by):
            run.note_unused("without --by month or --by year", date=options.get("date"))
        if by:
            _read_postings(job, id_name, target, plain, is_by_period=len(plain) < len(by))
        else:
            run.note_unused("without --by", postings=options.get("postings"))
            guard(run, options.get("postings"))
        breakdown = [
            {
                "name": identifier(name),
                "period": PERIODS.get(name),
                "number": plain.index(name) + 1 if name in plain else 0,
            }
            for name in by
        ]
        run.make("code_totals", shares=run.ref("coded_shares"), breakdown=breakdown)
        table = run.arrow("named_totals", target=identifier(target), breakdown=breakdown)
        if run.peek("uncalibrated_count"):
            run.note(
                "Some imputed rows have no probabilities: they count as certain, and add nothing to the intervals."
            )
        write_arrow(run, file_destination(run, out, "totals", overwrite), table)
    return Listing.of(table, [CAVEAT, *run.notes], out)


def _read_postings(job: Job, id_name: str, target: str, columns: list[str], is_by_period: bool) -> None:
    """The target is read too, as it decides which of an id's rows counts."""
    reading = Reading(needs=("id",), skills=False, evidence=False)
    named = {"id": id_name, "target": target, "covariate": columns, "classification": "none"}
    try:
        job.find(reading, Columns(restrictor="none"), **named)  # type: ignore[arg-type]
    except InputError as error:
        raise InputError(str(error).replace("with --covariate", "with --by")) from error
    job.load(needs_labels=False, notes_codes=False)
    if is_by_period:
        job.need_dates()
        job.run.check("dates_problem")


def _cut_codes(job: Job, sources: list[str], target: str, level: int | None) -> None:
    run, source = job.run, job.options.get("classification")
    if level is None:
        run.note_unused("without --level", classification=source)
        guard(run, source)
        source = None
    elif source is None and star_schema.is_present(run):
        source = star_schema.sources(run, target).classification
    classification.load(run, None if source is None or is_none(source) else classification.pick(run, source, target))
    classification.cut(run, sources, level)


def _read_result(job: Job, coded: Any, probabilities: Any, name: str) -> tuple[str, str]:
    """Make `<name>_rows` and `<name>_shares` from a result or a frozen run's name. Returns its id and target."""
    run = job.run
    id_name, target = job.options.get("id") or "general_id", job.options.get("target") or "cp2021_id_level_5"
    is_named = probabilities is not None
    if isinstance(coded, str) and not is_file(coded):
        if coded == DEFAULT_TABLE and find_table(run, coded) is None:
            raise InputError(f'there is no result "{coded}" yet. Run sqlcoder code first.')
        coded = frozen_table(coded) if our_table(run, frozen_table(coded)) else coded
        if table := our_table(run, coded):
            id_name, target, *_ = run.describe(f"FROM {table}")
            for option, own in (("id", id_name), ("target", target)):
                if str(job.options.get(option) or own).lower() != own.lower():
                    run.note_unused(f'on "{coded}", whose own is "{own}"', **{option: True})
            if probabilities is None and our_table(run, side_table(coded)):
                probabilities = side_table(coded)
    keys = {"id": Field(id_name, option="--id"), "code": Field(target, option="--target")}
    others = {"method": Field("method", "text"), "confidence": Field("confidence", "raw", required=False)}
    read(run, coded, "coded", keys | others).define(run, f"{name}_rows")
    if probabilities is None:
        run.pipe("no_previous_probabilities", into="likely")
    else:
        likely = read(run, probabilities, "probabilities", keys | {"probability": Field("probability", "raw")})
        likely.define(run, "likely")
    if is_named:
        run.check("probabilities_problem", coded=run.ref(f"{name}_rows"))
    run.make("code_shares", into=f"{name}_shares", coded=run.ref(f"{name}_rows"))
    return id_name, target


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


def compare(
    warehouse: FilePath | Connection | None = None,
    *,
    before: Any,
    after: Any = DEFAULT_TABLE,
    level: int | None = None,
    out: FilePath | None = None,
    overwrite: bool = False,
    **options: Any,
) -> Comparison:
    """Which codes changed between two results, each a frozen run's name, a table or a file. `out` gets the changes."""
    check_arguments(level=level)
    with open_job(warehouse, options, accepts=_OF_RESULTS, needs_postings=False) as job:
        run, names = job.run, {}
        for name, source in (("before", before), ("after", after)):
            names[name] = _read_result(job, source, None, name)
        if names["before"][1] != names["after"][1] and level is None:
            raise InputError(
                f"the runs code {names['before'][1]} and {names['after'][1]}. Compare them at one --level."
            )
        _cut_codes(job, ["before_shares", "after_shares"], names["after"][1], level)
        for name in names:
            run.make("code_totals", into=f"{name}_totals", shares=run.ref(f"{name}_shares"), breakdown=[])
        run.make("both_runs")
        changes = run.arrow("run_changes", id=identifier(names["after"][0]))
        write_arrow(run, file_destination(run, out, "changes", overwrite), changes)
        (counts,) = run.rows("run_change_counts")
        return Comparison(counts, changes, run.arrow("run_moves"), run.arrow("run_totals"), run.notes)
