"""From the skills source to a number for each skill, and each id's set of them."""

from dataclasses import dataclass

from ..engine.chain import Chain, Engine, Table, no_rows
from ..engine.templates import Sql
from ..options.limits import MAX_SKILLS_PER_POSTING
from .columns import Columns
from .sources import Picked

ROW_BYTES_WHILE_GROUPING = 20
NO_MODEL_SKILLS = no_rows(skill_id="INTEGER", skill="VARCHAR")


@dataclass(frozen=True)
class Skills:
    names: Table
    numbers: Table  # of each spelling
    sets: Table


def gather_skills(
    engine: Engine, picked: Picked | None, columns: Columns, posting_rows: Table, model_skills: Sql | None
) -> Skills:
    """A saved model's skills keep their numbers."""
    rows = no_rows(id="VARCHAR", skill="VARCHAR") if picked is None else picked.relation
    chain = engine.chain(
        "inputs/skills", picked_skills=rows, posting_rows=posting_rows, model_skills=model_skills or NO_MODEL_SKILLS
    )
    chain.make("skill_cells")
    may_be_split = picked is not None and _split_lists(chain, picked, columns)
    if may_be_split:
        rows = chain.pipe("skill_rows")
    spellings = chain.make("skill_spellings", may_be_split=may_be_split)
    names = chain.make("skill_names")
    numbers = chain.make("skill_numbers")
    chain.drop("skill_cells")
    n_bytes = engine.value("coalesce(sum(n_rows), 0)", spellings, 0) * ROW_BYTES_WHILE_GROUPING
    sets = chain.each_part(
        n_bytes, lambda part: part.pipe("skill_sets", single_skills=rows, max_skills=MAX_SKILLS_PER_POSTING)
    )
    if may_be_split:
        chain.drop("split_skills")
    return Skills(names, numbers, sets)


def _split_lists(chain: Chain, picked: Picked, columns: Columns) -> bool:
    """Make `split_skills` if the cells may hold several skills each, and say whether they may."""
    engine, named = chain.engine, columns.skill_separator
    if named == "none" or picked.has_type("skill", lambda type: type.endswith("]")):
        return False
    if named is None and not engine.value("bool_or(has_list_mark(spelling))", chain["skill_cells"], True):
        return False
    likely = chain.make("likely_separator", named=named)
    if not engine.may_have_rows(likely):
        return False
    separator = chain.make("skill_separator", column_name=picked.found.get("skill", columns.skill))
    chain.make("split_skills")
    chain.pipe("unless_split")
    if not engine.may_have_rows(separator) and (mark := engine.value("min(separator) FILTER (share > 0.5)", likely)):
        engine.note(f"Ids have several rows of skills, so each cell is one skill, though most have {mark!r}.")
    return True
