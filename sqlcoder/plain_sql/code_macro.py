"""The macro `code`: what `code --model` runs, folded into one query over a copy of the model's tables."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ..engine.printing import Fold
from ..engine.runner import Runner
from ..engine.templates import Sql, identifier, literal, subquery
from ..io import classification
from ..io.columns import Columns, label_column
from ..io.destinations.results import NO_KEPT_ROWS
from ..io.index import group_name_fields
from ..io.labels import first_labels, listed_labels
from ..io.models import Model
from ..io.postings import Sources, canonical, check_skills_known
from ..io.review_logs import MACROS_VIEW, about
from ..io.review_sources import ReviewSources
from ..io.sources import Field, Picked
from ..methods import choose
from ..methods.coarse_codes import predict_within
from ..methods.method import Learned, Method, Task
from ..options.limits import Range
from . import by_name
from .table_macros import rule

NAME = "code"
SIGNATURE = "postings, skills, min_confidence := NULL, target_accuracy := NULL, database := NULL"
_SHARE = Range(0, 1, optional=True)


def table_name(name: str) -> str:
    return f"{NAME}_{name}"


def prepare(run: Runner, model: Model) -> tuple[dict[str, Sql], str]:
    """The tables to copy into the schema, and the macro's body."""
    coder = choose(None, {}, model)
    learned, columns = coder.open(run, model), Columns(**model.parameters["columns"])
    tables, listed = dict(learned.tables), None
    if classification.IN_MODELS in model.tables:
        listed = classification.pick(run, model.tables[classification.IN_MODELS], columns.target)
        tables[classification.IN_MODELS] = listed.relation
    places = {name: _installed(f"sqlcoder.{table_name(name)}") for name in tables}
    listed = listed and replace(listed, relation=places.pop(classification.IN_MODELS))
    body = _body(coder, replace(learned, tables=places), columns, listed, model.tables["model_skills"].num_rows > 0)
    return {table_name(name): table for name, table in tables.items()}, body


def _installed(name: str) -> Sql:
    """A macro finds its own database's tables only while that is the default one."""
    return subquery(f"SELECT * FROM query_table(concat(database || '.', {literal(name)}))")


def _body(coder: Method, learned: Learned, columns: Columns, listed: Picked | None, has_skills: bool) -> str:
    fold = Fold()
    given: Mapping[str, Any] = {
        name: identifier(name) for name in ("postings", "skills", "min_confidence", "target_accuracy")
    }
    rules = [rule(name, given[name], _SHARE) for name in ("min_confidence", "target_accuracy")]
    if not coder.is_calibrated:
        rules.append((Sql(f"{given['target_accuracy']} IS NULL"), "target_accuracy needs a blend model."))
    elif not learned.parameters["evidence"].get("has_labels", True):
        rules.append((Sql(f"{given['target_accuracy']} IS NULL"), "target_accuracy needs a model that has labels."))
    fold.chain("table_macros").check("argument_problems", rules=rules)

    fields = columns.posting_fields()
    fields |= {name: replace(fields[name], required=False) for name in ("code", "date_text", "source_name")}
    skills = _read(fold, given["skills"], columns.skill_fields()) if has_skills else None
    history = subquery(f"SELECT *, TRUE AS is_stored FROM {about(_installed(MACROS_VIEW), columns.target)}")
    reviews = ReviewSources(history, evidence=None)
    sources = learned.added_to(Sources(_read(fold, given["postings"], fields), skills, reviews, listed))
    if "index_entries" in learned.tables and columns.restrictor != "none":
        names = {name: replace(each, other_names=()) for name, each in group_name_fields(columns).items()}
        sources = replace(sources, group_names=by_name.read(given["postings"], names))
    postings = canonical(fold, columns, sources, needs_labels=False)
    check_skills_known(fold, sources, postings)
    found = predict_within(fold, coder, learned, Task.of(postings), postings.codes)

    chain = fold.chain(
        "results", postings=postings.all, reviews=postings.reviews.codes, predictions=found.table, kept=NO_KEPT_ROWS
    )
    chain.make("imputed_rows", run_id="", model_id="")
    reached = chain.query("accuracy_threshold", held_out=coder.held_out(learned), wanted=given["target_accuracy"])
    threshold = Sql(f"review_threshold({given['min_confidence']}, {given['target_accuracy']}, {reached})")
    id_like = subquery(
        f"SELECT {by_name.column(columns.id)} FROM {by_name.table(given['postings'], [columns.id])} LIMIT 0"
    )
    values = {"id": columns.id, "target": columns.target, "id_like": id_like}
    if labels := listed_labels(listed):
        values |= {"label": label_column(columns.target), "labels": first_labels(fold, [labels])}
    rows = chain.query("result", threshold=threshold, run_id="", with_hash=False, levels=[], **values)
    return fold.finish(chain.query("table_macros/without_run_ids", source=rows), "1")


def _read(fold: Fold, name: Sql, fields: Mapping[str, Field]) -> Picked:
    """A column that is missing gets a stand-in, so that the query can be planned and the check can name it."""
    for wanted in (field.column for field in fields.values() if field.column and field.required):
        fold.chain("table_macros", source=by_name.table(name)).check("missing_column", name=name, wanted=wanted)
    return by_name.read(name, {ours: replace(field, required=False) for ours, field in fields.items()})
