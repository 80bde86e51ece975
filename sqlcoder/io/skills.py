"""From the skills source to a number for each skill, and each id's set of them."""

from collections.abc import Callable
from dataclasses import dataclass

from ..engine.chain import Chain, Engine, Table, no_rows
from ..engine.templates import Sql
from ..options.limits import MAX_SKILLS_PER_POSTING
from .columns import Columns
from .sources import Picked

ROW_BYTES_WHILE_GROUPING = 20
JUDGED_CELLS = 20_000
NO_SKILLS = no_rows(id="VARCHAR", skill="VARCHAR")
NO_MODEL_SKILLS = no_rows(skill_id="INTEGER", skill="VARCHAR")


@dataclass(frozen=True)
class Skills:
    names: Table
    numbers: Table  # of each spelling
    sets: Table


def gather_skills(
    engine: Engine, picked: Picked | None, columns: Columns, posting_rows: Table, model_skills: Sql | None
) -> Skills:
    rows = NO_SKILLS if picked is None else picked.relation
    chain = engine.chain("inputs/skills", picked_skills=rows, posting_rows=posting_rows)
    cells = chain.make("skill_cells")
    may_be_split = picked is not None and judge_cells(
        chain, cells, picked, columns, lambda: chain.query("several_cells")
    )
    if may_be_split:
        chain.make("split_skills")
        rows = chain.pipe("skill_rows")
    names, numbers = name_skills(chain, model_skills, may_be_split)
    chain.drop("skill_cells")
    sets = skill_sets(engine, rows, numbers, engine.value("coalesce(sum(n_rows), 0)", chain["skill_spellings"], 0))
    if may_be_split:
        chain.drop("split_skills")
    return Skills(names, numbers, sets)


def judge_cells(chain: Chain, cells: Sql, picked: Picked, columns: Columns, count_ids: Callable[[], Sql]) -> bool:
    """Make `skill_separator` if the cells may hold several skills each, and say whether they may.

    `count_ids` gives the step `several_cells`.
    """
    engine, named = chain.engine, columns.skill_separator
    if named == "none" or picked.has_type("skill", lambda type: type.endswith("]")):
        return False
    if named is None and not engine.value("bool_or(has_list_mark(spelling))", cells, True):
        return False
    chain.make("cell_sample", source=cells, size=JUDGED_CELLS)
    likely = chain.make("likely_separator", named=named)
    if not engine.may_have_rows(likely):
        return False
    column_name = picked.found.get("skill", columns.skill)
    separator = chain.make("skill_separator", several_cells=count_ids(), column_name=column_name)
    chain.pipe("unless_split")
    if not engine.may_have_rows(separator) and (mark := engine.value("min(separator) FILTER (share > 0.5)", likely)):
        engine.note(f"Ids have several rows of skills, so each cell is one skill, though most have {mark!r}.")
    return True


def name_skills(chain: Chain, model_skills: Sql | None, may_be_split: bool = False) -> tuple[Table, Table]:
    """From `skill_cells`, the steps `skill_names` and `skill_numbers`. A saved model's skills keep their numbers."""
    chain.make("skill_spellings", may_be_split=may_be_split)
    return chain.make("skill_names", model_skills=model_skills or NO_MODEL_SKILLS), chain.make("skill_numbers")


def skill_sets(engine: Engine, rows: Sql, numbers: Sql, n_rows: int) -> Table:
    chain = engine.chain("inputs/skills", single_skills=rows, skill_numbers=numbers)
    return chain.each_part(
        n_rows * ROW_BYTES_WHILE_GROUPING, lambda part: part.pipe("skill_sets", max_skills=MAX_SKILLS_PER_POSTING)
    )
