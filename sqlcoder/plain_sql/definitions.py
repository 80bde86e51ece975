"""`sqlcoder sql --plain`: a method's short definition in sql/plain, which gives the same rows as the fast steps."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, cast

from ..engine.chain import Engine, Table
from ..engine.printing import Script
from ..engine.runner import Runner
from ..engine.templates import Sql, identifier, literal
from ..errors import InputError
from ..io.columns import USUAL_SECTOR, Columns
from ..io.loading import Loaded
from ..io.postings import Postings
from ..io.sources import NO_VALUE, Picked
from ..methods.method import Learned, Method, Predictions, Task, named_predictions

_NEEDS_CLEANING = (
    "-- These sources need more cleaning than trimming spaces, so the steps of sql/inputs come first.\n"
    "-- The definition starts at sqlcoder_step_cleaned_postings.\n"
)
_AFTER_LEARNING = (
    "-- The steps that read the sources and learn the model come first, with weights that were fitted just now.\n"
    "-- The definition of a score starts at sqlcoder_step_all_priors.\n"
)
_ASSUMES_CLEAN = (
    "-- For tables with one row for each posting and no placeholder. Name a warehouse, and that is checked.\n"
)


def plain_for_usual_tables(coder: Method, ids: Sequence[str]) -> str:
    script, columns = Script(), Columns()
    found = {"id": columns.id, "group_code": columns.restrictor, "code": columns.target, "sector_code": USUAL_SECTOR}
    postings = Picked(NO_VALUE, cast(Any, found), whole=identifier("postings"))
    skills = Picked(NO_VALUE, {"id": columns.id, "skill": columns.skill}, whole=identifier("skills"))
    return _ASSUMES_CLEAN + _define(script, coder, columns, ids, *_read_plainly(script, postings, skills))


def plain_for_sources(run: Runner, loaded: Loaded, coder: Method, ids: Sequence[str], earlier: Learned | None) -> str:
    """The sources are read in a few lines, if that gives what the full reading does."""
    script, columns = Script(), loaded.postings.columns
    postings, skills = loaded.inputs.sources.postings, loaded.inputs.sources.skills
    if ids:
        known = run.value(f"list(id) FILTER (list_contains({literal(ids)}, id))", loaded.postings.to_code) or []
        if unknown := set(ids) - set(known):
            raise InputError(f'no posting to code has the {columns.id} "{min(unknown)}".')
    if earlier is not None:
        return _AFTER_LEARNING + _define_scoring(script, loaded.repeat(script), coder, ids, earlier)
    if postings.whole and skills and skills.whole:
        rows, sets = _read_plainly(run, postings, skills)
        cleaned_rows, cleaned_sets = _cleaned(run, loaded.postings)
        chain = run.chain(
            "plain", postings=rows, skills=sets, cleaned_postings=cleaned_rows, cleaned_skills=cleaned_sets
        )
        if chain.peek("reads_the_same"):
            return _define(script, coder, columns, ids, *_read_plainly(script, postings, skills))
    return _NEEDS_CLEANING + _define(script, coder, columns, ids, *_cleaned(script, loaded.repeat(script)))


def _read_plainly(engine: Engine, postings: Picked, skills: Picked) -> tuple[Table, Table]:
    def columns(picked: Picked) -> dict[str, Sql]:
        return {name: identifier(column) for name, column in picked.found.items()}

    chain = engine.chain("plain")
    absent = {"group_code": literal("all"), "sector_code": literal(None), "code": literal(None)}
    rows = chain.make("postings", source=postings.whole, **absent | columns(postings))
    return rows, chain.make("skills", source=skills.whole, **columns(skills))


def _cleaned(engine: Engine, postings: Postings) -> tuple[Table, Table]:
    tables = {"labelled": postings.labelled, "to_code": postings.to_code, "skill_names": postings.skill_names}
    chain = engine.chain("plain", all_postings=postings.all, **tables)
    return chain.make("cleaned_postings"), chain.make("cleaned_skills")


def _define(script: Script, coder: Method, columns: Columns, ids: Sequence[str], postings: Table, skills: Table) -> str:
    chain = script.chain("plain/coding", postings=postings, skills=skills)
    chain.make("candidates", "to_code", ids=ids, prior_weight=coder.settings.get("prior_weight", 1))
    decided = chain.make(*coder.plain_steps, **coder.settings)
    return script.finish(chain.query("predictions", decided=decided, id=columns.id, target=columns.target))


def _define_scoring(script: Script, postings: Postings, coder: Method, ids: Sequence[str], earlier: Learned) -> str:
    task = Task.of(postings)
    learned = coder.learn(script, task, earlier=earlier)
    chosen = script.chain("plain", to_code=task.to_code).make("chosen_postings", ids=ids)
    return finish_with(script, postings, coder.define(script, learned, replace(task, to_code=chosen)))


def finish_with(script: Script, postings: Postings, found: Predictions) -> str:
    """The script, ending in the predictions under the user's names."""
    names = {"general_id": postings.columns.id, "code": postings.columns.target}
    return script.finish(
        script.chain("system").query("renamed", source=named_predictions(script, postings, found), names=names)
    )
