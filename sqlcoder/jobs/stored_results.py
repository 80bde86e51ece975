"""Read a result of `code`, for totals and comparisons."""

from dataclasses import dataclass
from typing import Any

from ..engine.chain import Table, stacked
from ..engine.runner import Runner
from ..engine.templates import Sql
from ..errors import InputError
from ..io import classification, star_schema
from ..io.catalogue import find_table
from ..io.columns import is_none
from ..io.destinations.results import NO_SIDE_ROWS
from ..io.destinations.warehouse import frozen_table, side_table
from ..io.files.formats import is_file
from ..io.sources import Field, guard, read
from ..io.tables import our_table
from ..options.commands import DEFAULT_TABLE, ResultOptions


@dataclass(frozen=True)
class StoredResult:
    id: str
    target: str
    rows: Sql
    shares: Table  # how each posting divides among codes


def read_result(run: Runner, options: ResultOptions, coded: Any, probabilities: Any = None) -> StoredResult:
    """From a table, a file, a frame or a frozen run's name."""
    id_name, target, is_named = options.id, options.target, probabilities is not None
    if isinstance(coded, str) and not is_file(coded):
        if coded == DEFAULT_TABLE and find_table(run, coded) is None:
            raise InputError(f'there is no result "{coded}" yet. Run sqlcoder code first.')
        coded = frozen_table(coded) if our_table(run, frozen_table(coded)) else coded
        if table := our_table(run, coded):
            id_name, target, *_ = run.describe(f"FROM {table}")
            for name, own in (("id", id_name), ("target", target)):
                if options.given().get(name, own).lower() != own.lower():
                    run.note_unused(f'on "{coded}", whose own is "{own}"', **{name: True})
            if probabilities is None and our_table(run, side_table(coded)):
                probabilities = side_table(coded)
    keys = {"id": Field(id_name, option="--id"), "code": Field(target, option="--target")}
    others = {"method": Field("method", "text"), "confidence": Field("confidence", "raw", required=False)}
    rows, likely = read(run, coded, "coded", keys | others).relation, NO_SIDE_ROWS
    if probabilities is not None:
        likely = read(run, probabilities, "probabilities", keys | {"probability": Field("probability", "raw")}).relation
    chain = run.chain("results/totals", coded=rows, likely=likely)
    if is_named:
        chain.check("probabilities_problem")
    return StoredResult(id_name, target, rows, chain.make("code_shares"))


def cut_codes(run: Runner, options: ResultOptions, *results: StoredResult) -> Table:
    """The step `code_levels` for all the results' codes, by the classification of the last."""
    source, target = options.classification, results[-1].target
    if options.level is None:
        run.note_unused("without --level", classification=source)
        guard(run, source)
        source = None
    elif source is None and star_schema.is_present(run):
        source = star_schema.sources(run, target).classification
    picked = None if source is None or is_none(source) else classification.pick(run, source, target)
    codes = stacked(result.shares for result in results)
    return classification.cut(run, codes, classification.list_levels(run, picked), options.level)
