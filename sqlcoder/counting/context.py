"""The classification and the postings that go with a stored result: its frozen ones, those named, or its run's."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from ..engine.chain import Table, no_rows, stacked
from ..engine.runner import Runner
from ..engine.templates import Sql, literal, subquery
from ..errors import InputError, MissingColumnError
from ..io import classification, star_schema
from ..io.columns import Columns, is_none
from ..io.files import formats
from ..io.finding import FoundInputs, Reading, find_inputs
from ..io.index import IndexSources, find_index
from ..io.labels import find_labels
from ..io.loading import load, need_dates
from ..io.models import open_model
from ..io.sources import Field, Source, guard, is_table, table_relation
from ..options.declaration import Options
from .breakdown import TIME_UNITS, Breakdown
from .stored_results import StoredResult

NO_POSTINGS = no_rows(id="VARCHAR", group_code="VARCHAR", first_seen="DATE")
_READING = Reading(("id",), skills=False, evidence=False, covariate_flag="--by", optional=("code", "group_code"))


@dataclass(frozen=True)
class CodeHierarchy:
    listed: Sql  # the classification: `code` and `levels`
    levels: Table  # the step `code_levels` for all the results' codes, uncut
    labels: Sql
    wanted: Sequence[int]

    @property
    def finest(self) -> int | None:
        return max(self.wanted, default=None)

    def at_finest_wanted(self, run: Runner) -> Table:
        return classification.cut(run, self.levels, self.listed, self.finest)


def recorded(run: Runner, result: StoredResult, name: str) -> Any:
    """A source that the run was given, if it is still there."""
    source = result.sources.get(name)
    if formats.is_file(source):
        with suppress(InputError):
            return formats.paths(source) and source
    return source if is_none(source) or is_table(run, source) else None


def index_of_run(run: Runner, result: StoredResult) -> IndexSources | None:
    """The index that the run or its saved model was given, if it is still there."""
    with suppress(InputError):
        if path := result.sources.get("model"):
            labels = open_model(path).tables.get("index_labels")
            named = labels if labels is not None and labels.num_rows else None
        else:
            named = result.sources.get("index") or None
        return find_index(run, named, None, None, Columns(id=result.id, restrictor="none", target=result.target))
    return None


def read_codes(run: Runner, options: Options, results: Sequence[StoredResult], wanted: Sequence[int]) -> CodeHierarchy:
    """By the classification of the last result. A level to which the codes cannot be cut is refused."""
    result, source = results[-1], options.given().get("classification")
    frozen = table_relation(run, result.frozen["codes"], "classification").sql if result.frozen else None
    if frozen and (source is None or run.value("count(levels) > 0", frozen)):
        run.note_unused("on a run that was frozen with one", classification=source)
        guard(run, source)
        labels, listed = frozen, subquery(f"SELECT code, levels FROM {frozen} WHERE levels IS NOT NULL")
    else:
        source = recorded(run, result, "classification") if source is None else source
        index = index_of_run(run, result) if source is None and result.parameters.get("method") == "blend" else None
        of_index = index.labels(run) if index else None
        labels = find_labels(run, source, result.target, _table_of_postings(run, options, result), of_index)
        if source is None and star_schema.is_present(run):
            source = star_schema.sources(run, result.target).classification
        picked = None if source is None or is_none(source) else classification.pick(run, source, result.target)
        listed = classification.list_levels(run, picked)
    in_use = [f"(SELECT DISTINCT code FROM {table})" for each in results for table in (each.rows, each.likely)]
    corrected = [code for each in results if each.correction for code, *_ in each.correction.codes]
    in_use.append(f"(SELECT unnest({literal(corrected)}::VARCHAR[]))")
    codes = CodeHierarchy(listed, classification.cut(run, stacked(in_use), listed, None), labels, wanted)
    codes.at_finest_wanted(run)
    return codes


def _table_of_postings(run: Runner, options: Options, result: StoredResult) -> Source | None:
    """For the labels that they may carry. A file would take too long to read for these alone."""
    name = options.given().get("postings", recorded(run, result, "postings") or "postings")
    return Source.open(run, name, "postings", {}) if is_table(run, name) else None


def find_postings(run: Runner, options: Options, result: StoredResult, columns: Sequence[str]) -> FoundInputs:
    """The target is read too, as it decides which of an id's rows counts."""
    given, of_run = options.given(), result.parameters
    source = given.get("postings", None if result.frozen else recorded(run, result, "postings"))
    if frozen := result.frozen.get("postings"):  # today's serve only for a column that was not frozen
        own = Source.open(run, frozen, "postings", {})
        if source is None or all(own.has(Field(name)) for name in columns):
            guard(run, source)
            source = frozen
    if source is None and result.frozen:
        raise InputError(f"{result.name} was frozen without its postings. Name them with --postings.")
    if source is None and (named := result.sources.get("postings")):
        raise InputError(f"the postings of {result.name} were in {named!r}, which is gone. Name them with --postings.")
    if source is None and given.keys().isdisjoint({"warehouse", "con"}):
        raise InputError("a breakdown or a period needs the postings. Name a warehouse, or give them with --postings.")
    source = star_schema.with_dimensions(run, source, result.target)
    group = result.correction.restrictor if result.correction else "none"
    own_options = {"postings": source, "covariate": columns, "date": given.get("date")}
    own_options |= {"classification": "none", "reviewed": "none", "window": result.window}
    date = None if is_none(of_run.get("date")) else of_run.get("date")
    unread: dict[str, Any] = dict.fromkeys(("parent", "sector", "source"), "none")
    usual = Columns(result.id, group, result.target, date=date, missing=of_run.get("missing", ()), **unread)
    return find_inputs(run, own_options, _READING, usual)


def read_postings(run: Runner, options: Options, result: StoredResult, breakdown: Breakdown) -> tuple[Sql, Breakdown]:
    """The canonical postings. If they have a column "quarter", the breakdown is by that."""
    if not breakdown.has_cells:
        guard(run, options.given().get("postings"))
        return NO_POSTINGS, breakdown
    if clash := [name for name in breakdown.columns if name.lower() == result.target.lower()]:
        raise InputError(f'"{clash[0]}" is the code that is counted. For coarser codes, use --level.')
    try:
        inputs = find_postings(run, options, result, breakdown.columns)
    except MissingColumnError as error:
        if error.option != _READING.covariate_flag:
            raise
        raise InputError(f"{error} The periods are {', '.join(TIME_UNITS)}.") from error
    if "quarter" in breakdown.by and "quarter" not in breakdown.columns and inputs.source.has(Field("quarter")):
        return read_postings(run, options, result, breakdown.with_column("quarter"))
    postings = load(run, inputs, needs_labels=False, notes_codes=False).postings
    if breakdown.is_timed:
        need_dates(run, postings)
        if run.value("bool_or(n_dated = 0 AND n_postings > 0)", postings.counts):
            raise InputError("totals by or within a period need a date. Name its column with --date.")
    return postings.all, breakdown
