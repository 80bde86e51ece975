"""A result with all that a reviewer sees of its postings, read as its run read them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from typing import Any

from ..counting.context import index_of_run, recorded
from ..counting.stored_results import StoredResult
from ..engine.chain import stacked
from ..engine.runner import LiveChain, Runner
from ..engine.templates import Sql
from ..errors import InputError
from ..io import classification, star_schema
from ..io.columns import USUAL_TITLES, Columns
from ..io.finding import FoundInputs, Reading, find_inputs
from ..io.index import Index
from ..io.models import open_model
from ..io.postings import Postings, canonical
from ..io.review_sources import find_history
from ..io.reviews import in_force
from ..options.commands import ReviewOptions
from ..options.limits import as_list

USUAL_TEXTS = (*USUAL_TITLES, "description")  # shown whether or not the run read them


@dataclass(frozen=True)
class Desk:
    result: StoredResult
    inputs: FoundInputs
    postings: Postings  # with the vendor's codes alone
    chain: LiveChain  # with `history`, `standing`, `in_force`, `coded`, `likely`, `postings` and `labelled`
    index_labels: Sql | None

    @property
    def coarse_codes(self) -> list[str]:
        return self.postings.codes.coarse_values(self.chain.engine)

    def make_adverts(self) -> Sql:
        values: dict[str, Any] = {"texts": len(self.postings.columns.text), "coarse_codes": self.coarse_codes}
        self.chain.pipe("copies/keyed", source=self.postings.to_code, **values)
        return self.chain.make("adverts", **values)


def find_desk_inputs(run: Runner, options: ReviewOptions, result: StoredResult, with_covariates: bool) -> FoundInputs:
    """Options that are given win over those of the run. What the run said of its input is not said again."""
    n_notes, of_run = len(run.notes), result.parameters
    usual = Columns(**{each.name: of_run[each.name] for each in fields(Columns) if each.name in of_run})
    given = {name: value for name, value in options.given().items() if name not in ("id", "target", "text")}
    for name in ("postings", "skills", "classification", "parents"):
        given[name] = given[name] if name in given else _source_of_run(run, result, name)
    given |= {"id": result.id, "target": result.target, "reviewed": "none", "window": result.window}
    given["covariate"] = (with_covariates and (given.get("covariate") or usual.covariate)) or "none"
    usual = replace(usual, text=[*usual.text, *as_list(options.text)])
    inputs = find_inputs(run, given, Reading(needs=("id",), optional=("code",)), usual)
    del run.notes[n_notes:]
    return showing(inputs, USUAL_TEXTS)


def _source_of_run(run: Runner, result: StoredResult, name: str) -> Any:
    source = recorded(run, result, name)
    if source is None and (named := result.sources.get(name)):
        raise InputError(f"the run's {name} came from {named!r}, which is gone. Name it with --{name}.")
    is_in_model = name == "classification" and result.parameters.get(name) and not star_schema.is_present(run)
    if source is None and is_in_model and result.sources.get("model"):
        with suppress(InputError):
            return open_model(result.sources["model"]).tables.get(classification.IN_MODELS)
    return source


def showing(inputs: FoundInputs, names: Sequence[str]) -> FoundInputs:
    """With those of these columns that the postings have, and that are not read yet, as further texts."""
    read = {
        name.lower()
        for each in (inputs.sources.postings, inputs.sources.skills)
        if each
        for name in each.found.values()
    }
    read -= {name.lower() for name in inputs.columns.covariate}
    own = {column.lower(): column for column in inputs.source.columns if column.lower() not in read}
    texts = [own[name.lower()] for name in names if name.lower() in own]
    return inputs.with_columns(replace(inputs.columns, text=[*inputs.columns.text, *texts]))


def open_desk(run: Runner, result: StoredResult, inputs: FoundInputs, is_edited: bool = False) -> Desk:
    """The result's codes are in use, unless it `is_edited`."""
    chain = in_force(run, run.store_relation("history", find_history(run, result.target)))
    in_use = [
        f"(SELECT DISTINCT code FROM {table})" for table in (result.likely, *([] if is_edited else [result.rows]))
    ]
    in_use.append(f"(SELECT decision FROM {chain['history']} WHERE is_code(decision))")
    index = None if inputs.sources.classification else index_of_run(run, result)
    if index:
        entries = Index(replace(index, is_named=False), None, result.rows).read(run, labelled=result.rows)["entries"]
        in_use.append(f"(SELECT DISTINCT code FROM {entries})")
    postings = canonical(run, inputs.columns, replace(inputs.sources, model_codes=stacked(in_use)), needs_labels=False)
    postings = replace(postings, columns=inputs.columns_in_use())
    tables = {"postings": postings.all, "labelled": postings.labelled, "skill_names": postings.skill_names}
    return Desk(
        result,
        inputs,
        postings,
        chain.branch(coded=result.rows, likely=result.likely, **tables),
        index.labels(run) if index else None,
    )
