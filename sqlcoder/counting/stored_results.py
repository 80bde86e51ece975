"""Read a result of `code`, with what is known of its run, its codes and its postings."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ..engine.chain import stacked
from ..engine.runner import Runner
from ..engine.templates import Sql
from ..errors import InputError
from ..io.catalogue import find_table, table_names
from ..io.destinations.results import NO_SIDE_ROWS
from ..io.destinations.warehouse import beside, frozen_table, last_run, side_table
from ..io.files.formats import is_file
from ..io.months import Window
from ..io.review_logs import HISTORY
from ..io.reviews import in_force
from ..io.sources import Field, Source, guard
from ..io.tables import our_table
from ..options.commands import DEFAULT_TABLE
from ..options.declaration import Options
from ..reports.origin import source_name
from ..reports.words import counted
from .breakdown import Period
from .cell_sums import CellSums
from .correction import Correction

# The tables beside a frozen run. Those of the other periods make its figures the ones that the whole run gave.
FROZEN_PARTS = ("run", "codes", "postings", "other_periods", "reviews")


@dataclass(frozen=True)
class StoredResult:
    name: str  # for messages
    origin: str  # for reports, with no folder
    id: str
    target: str
    rows: Sql
    likely: Sql = NO_SIDE_ROWS
    correction: Correction | None = None
    is_calibrated: bool = False  # its method has probabilities, whether or not they are here
    tables: Sequence[str] = ()  # that hold its rows, if they are ours
    record: Mapping[str, Any] = field(default_factory=dict)  # its row of sqlcoder_runs, or a frozen run's own
    frozen: Mapping[str, str] = field(default_factory=dict)  # the names of its parts, if it is frozen whole
    later_reviews: Sql | None = None  # the codes decided since its run, which `rows` has
    sum_elsewhere: Callable[..., CellSums] | None = None  # if it is on a cluster, and the tables have only its values

    @property
    def parameters(self) -> dict[str, Any]:
        return json.loads(self.record.get("parameters") or "{}")

    @property
    def sources(self) -> dict[str, Any]:
        """The names of its run's postings, skills, classification and model. A frame has an empty one."""
        return self.parameters.get("sources", {})

    @property
    def window(self) -> Window | None:
        """The months that its run read, if it read only some."""
        return Window(**self.sources["window"]) if "window" in self.sources else None

    @property
    def period(self) -> Period:
        return Period(self.record.get("since"), self.record.get("until"))

    def fields(self, role: str) -> dict[str, Field]:
        keys = {"id": Field(self.id, option="--id"), "code": Field(self.target, option="--target")}
        return keys | (_OF_PROBABILITIES if role == "probabilities" else _OF_ROWS)

    def with_tables(self, run: Runner, rows: Sql, likely: Sql | None) -> StoredResult:
        result = replace(self, rows=rows, is_calibrated=bool(run.value("bool_or(method LIKE 'blend%')", rows)))
        return result if likely is None else replace(result, likely=likely, correction=Correction.read(run, likely))

    def within(self, period: Period) -> Period:
        """A run that was frozen for a period has no other."""
        if (period & self.period).is_empty():
            raise InputError(f"{self.name} was frozen with the postings {self.period} only.")
        return period & self.period


def part_of(frozen: str, part: str) -> str:
    return beside(frozen, f"{{}}__{part}")


def read_result(run: Runner, options: Options, option: str = "coded", by_name: bool = True) -> StoredResult:
    """The table, file or frame that this option names, or `by_name` a frozen run."""
    given, side_option = options.values(), "probabilities" if option == "coded" else f"{option}_probabilities"
    coded, probabilities = given[option], given.get(side_option)
    is_named = probabilities is not None
    name = f'"{coded}"' if isinstance(coded, str) or hasattr(coded, "__fspath__") else "the result"
    result = StoredResult(name, source_name(coded, given["warehouse"]), given["id"], given["target"], Sql())
    parts, sides, is_ours = [coded], [probabilities] if is_named else [], False
    if isinstance(coded, str) and not is_file(coded):
        if coded == DEFAULT_TABLE and find_table(run, coded) is None:
            raise InputError(f'there is no result "{coded}" yet. Run sqlcoder code first, or name another.')
        coded = frozen_table(coded) if by_name and our_table(run, frozen_table(coded)) else coded
        parts = [coded]
        if find_table(run, coded) is None and (names := _frozen_names(run)):
            raise InputError(f'there is no table or frozen run "{coded}". The frozen runs are {", ".join(names)}.')
        if is_ours := our_table(run, coded) is not None:
            result = _describe(run, options, result, coded)
            _guard_sources(run, result)
            parts += filter(None, [result.frozen.get("other_periods")])
            result = replace(result, tables=parts, origin=source_name(coded, given["warehouse"]))
            sides = sides or [side_table(part) for part in parts if our_table(run, side_table(part))]
        elif not sides and find_table(run, side_table(coded)):  # a comment of the user's may have replaced our mark
            sides, is_named = [side_table(coded)], True
    rows = _read_parts(run, parts, "coded", option, result, is_ours)
    are_ours = is_ours and not is_named
    likely = _read_parts(run, sides, "probabilities", side_option, result, are_ours) if sides else None
    if is_named:
        run.check(run.query("totals/probabilities_problem", coded=rows, likely=likely))
    return result.with_tables(run, rows, likely)


def with_later_reviews(run: Runner, result: StoredResult) -> StoredResult:
    """Decisions count as soon as they are loaded. A frozen run keeps those that it was frozen with."""
    if any(our_table(run, table, only_frozen=True) for table in result.tables):
        later = our_table(run, result.frozen["reviews"]) if "reviews" in result.frozen else None
    elif run.count(history := HISTORY.rows(run, result.target)):
        chain = in_force(run, history).branch(coded=result.rows)
        later = chain.make("later_reviews")
        if n_withdrawn := chain.peek("taken_back"):
            withdrawn = counted(n_withdrawn, "withdrawn review counts", "withdrawn reviews count")
            run.note(f"{withdrawn} until {result.name} is coded again.")
    else:
        later = None
    if not later or not (n_later := run.count(later)):
        return result
    run.note(
        f"Reviewers gave a code to {counted(n_later, 'posting')} of {result.name} after its run, and the reviewed "
        "code counts. The other postings gain from those reviews once they are coded again."
    )
    rows = run.query("reviews/with_later_reviews", coded=result.rows, later=later)
    return replace(result, rows=rows, later_reviews=later)


def _guard_sources(run: Runner, result: StoredResult) -> None:
    """Keep outputs off what the run was made from, whether or not this job reads it."""
    for name in ("postings", "skills", "classification", "parents", "index", "official"):
        guard(run, result.sources.get(name) or None)
    if model := result.sources.get("model"):
        run.inputs.files.add(Path(model).resolve())


def is_part(name: str) -> bool:
    """Whether a table of this name would be taken for a part of a frozen run."""
    return name.lower().endswith(("_probabilities", *(f"__{part}" for part in FROZEN_PARTS)))


def _frozen_names(run: Runner) -> list[str]:
    names = (name for name in table_names(run) if not is_part(name))
    return sorted(name.removeprefix("frozen_") for name in names if our_table(run, name, only_frozen=True))


_OF_ROWS = {"method": Field("method", "text")} | {
    name: Field(name, "raw" if name == "confidence" else "text", required=False)
    for name in ("confidence", "given_code", "run_id", "model_id")
}
_OF_PROBABILITIES = {"probability": Field("probability", "raw"), "correction": Field("correction", "text", False)}


def _read_parts(
    run: Runner, sources: Sequence[Any], role: str, option: str, result: StoredResult, is_ours: bool
) -> Sql:
    """Our own tables need no cleaning. A text file is read once."""
    fields, picked = result.fields(role), []
    for source in (Source.open(run, each, option, fields) for each in sources):
        is_text = source.parts[0][1].get(result.id) == "VARCHAR"
        as_they_are = {name: replace(each, kind="raw") for name, each in fields.items() if is_text or name != "id"}
        picked.append(source.pick(fields | as_they_are if is_ours else fields))
    rows = stacked(each.relation for each in picked)
    return rows if is_ours else checked_rows(run, rows, role)


def checked_rows(run: Runner, rows: Sql, role: str) -> Sql:
    """`role` is "coded" or "probabilities"."""
    by_code, chain = role == "probabilities", run.chain("totals")
    rows = chain.make("numbers", source=rows, name="probability" if by_code else "confidence")
    chain.check("repeated_problem", source=rows, by_code=by_code, role=role if by_code else "coded postings")
    return rows


def _describe(run: Runner, options: Options, result: StoredResult, coded: str) -> StoredResult:
    """A table of ours names its own id and target, and has a record."""
    id_name, target, *_ = run.describe(f"FROM {our_table(run, coded)}")
    for name, own in (("id", id_name), ("target", target)):
        if options.given().get(name, own).lower() != own.lower():
            run.note_unused(f'on "{coded}", whose own is "{own}"', **{name: True})
    result = replace(result, id=id_name, target=target)
    if about := our_table(run, part_of(coded, "run"), only_frozen=True):
        frozen = {part: part_of(coded, part) for part in FROZEN_PARTS if our_table(run, part_of(coded, part), True)}
        (record,) = run.rows("frozen/stored_record", source=about)
        return replace(result, record=record, frozen=frozen)
    last = last_run(run, coded)
    return replace(result, record=last) if last else result
