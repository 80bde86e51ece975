"""The figures that users publish: totals by code, and how two runs differ."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from .arguments import as_list, check_arguments
from .catalogue import find_table
from .coding import DEFAULT_TABLE
from .connection import Connection, FilePath
from .destinations import file_destination, write_arrow
from .errors import InputError
from .files import is_file
from .job import Job, open_job
from .report import Listing, Section, as_text
from .runs import frozen_table, side_table
from .sources import Field, read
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
    with open_job(warehouse, options if warehouse or by else {"postings": coded} | options) as job:
        run = job.run
        id_name, target = _read_result(job, coded, probabilities, "coded")
        plain = [name for name in by if name not in PERIODS]
        if by:
            job.find(
                skills=False, evidence=False, id=id_name, target=target, covariate=plain, text=None, restrictor="none"
            )
            job.load(needs_labels=False)
            if len(plain) < len(by):
                run.check("dates_problem")
        breakdown = [
            {
                "name": identifier(name),
                "period": PERIODS.get(name),
                "number": plain.index(name) + 1 if name in plain else 0,
            }
            for name in by
        ]
        run.make("code_totals", shares=run.ref("coded_shares"), cut_to=level, breakdown=breakdown)
        table = run.arrow("named_totals", target=identifier(target), breakdown=breakdown)
        if run.peek("uncalibrated_count"):
            job.note(
                "Some imputed rows have no probabilities: they count as certain, and add nothing to the intervals."
            )
        write_arrow(run, file_destination(run, out, "totals", overwrite), table)
    return Listing.of(table, [CAVEAT, *job.notes], out)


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
    run.pipe("code_shares", into=f"{name}_shares", coded=run.ref(f"{name}_rows"))
    return id_name, target


@dataclass
class Comparison:
    """`changes` has each posting whose code differs, `moves` counts them by the pair of codes, and `totals` by code."""

    counts: dict[str, int]
    changes: pa.Table = field(repr=False)
    moves: pa.Table = field(repr=False)
    totals: pa.Table = field(repr=False)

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
    with open_job(warehouse, options if warehouse else {"postings": before} | options) as job:
        run, names = job.run, {}
        for name, source in (("before", before), ("after", after)):
            names[name] = _read_result(job, source, None, name)
            run.make("code_totals", into=f"{name}_totals", shares=run.ref(f"{name}_shares"), cut_to=level, breakdown=[])
        if names["before"][1] != names["after"][1] and level is None:
            raise InputError(
                f"the runs code {names['before'][1]} and {names['after'][1]}. Compare them at one --level."
            )
        run.make("both_runs", level=level)
        changes = run.arrow("run_changes", id=identifier(names["after"][0]))
        write_arrow(run, file_destination(run, out, "changes", overwrite), changes)
        return Comparison(run.rows("run_change_counts")[0], changes, run.arrow("run_moves"), run.arrow("run_totals"))
