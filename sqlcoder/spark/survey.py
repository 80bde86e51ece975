"""The first pass: deal the sources' rows by id, and judge on the driver what takes a whole column to tell."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial

from ..engine.chain import Table, no_rows
from ..engine.runner import Runner
from ..engine.templates import Sql, subquery
from ..io import skills
from ..io.codes import Codes, judge_codes, refuse_converted
from ..io.columns import Columns
from ..io.index import NO_GROUP_NAMES
from ..io.postings import Sources, judge_dates, read_rows
from ..io.sources import Picked
from .frames import Frames
from .pieces import Pieces, Stages, together

Tables = Mapping[str, Sql]


@dataclass(frozen=True)
class Judged:
    """What holds for every piece."""

    telling_dates: Sql
    date_problem: Table
    separator: Sql | None  # the step `skill_separator`, if it has a row
    skill_names: Table
    skill_numbers: Table
    codes: Codes
    group_names: Sql


def dealt_by_id(run: Runner, source: Sql, n_pieces: int) -> Sql:
    return run.query("spark/dealt_by_id", source=source, n_pieces=n_pieces)


def survey(frames: Frames, columns: Columns, sources: Sources) -> tuple[Pieces, Judged]:
    """The pieces are kept, and have `postings` and any `skills`, as they were picked."""
    stages, run, picked = frames.stages, frames.stages.run, sources.postings
    n_rows = frames.count(picked)
    n_pieces = frames.count_pieces(n_rows, frames.count(sources.skills) if sources.skills else 0, len(columns.text))
    names = sources.group_names
    work = partial(_deal_postings, columns, picked, names.relation if names else NO_GROUP_NAMES, n_pieces)
    parts = [frames.read(work, [picked, *filter(None, [names])], n_pieces)]
    if sources.skills:
        parts.append(frames.read(partial(_deal_skills, sources.skills.relation, n_pieces), [sources.skills], n_pieces))
    dealt = frames.keep(together(parts))
    seen = stages.gather(
        dealt.only(*(name for name in dealt.schemas if name not in ("postings", "skills", "skill_cells")))
    )

    def refuse(key_spellings: Sql) -> None:
        if run.value("bool_or(looks_like_float(spelling) OR looks_like_date(spelling))", key_spellings):
            stages.ask(partial(_refuse_converted, columns, picked, key_spellings), dealt.only("postings"))

    _, date_problem = judge_dates(run, picked, seen["telling_dates"])
    telling = run.store_relation("telling_dates", subquery(f"SELECT DISTINCT * FROM {seen['telling_dates']}"))
    separator, cells = None, no_rows(spelling="VARCHAR", n_rows="BIGINT")
    if sources.skills:
        separator, cells = _single_skills(stages, dealt, columns, sources.skills, seen["cell_sample"], n_rows)
    named = skills.name_skills(run.chain("inputs/skills", skill_cells=cells), sources.model_skills)
    codes = judge_codes(run, columns, run.added_up(seen["key_counts"], ["n"]), sources, refuse)
    group_names = run.store_relation("group_names", _first_names(seen["group_names"]))
    return dealt, Judged(telling, date_problem, separator, *named, codes, group_names)


def single_skills(run: Runner, picked_skills: Sql, separator: Sql | None) -> Sql:
    if separator is None:
        return picked_skills
    return run.query("inputs/skills/split_skills", picked_skills=picked_skills, skill_separator=separator)


def _deal_postings(columns: Columns, picked: Picked, group_names: Sql, n_pieces: int, run: Runner, _: Tables) -> Tables:
    picked = replace(picked, relation=run.store_relation("picked", picked.relation))
    rows = read_rows(run, columns, picked)
    dates, _problem = judge_dates(run, picked, rows)
    return {
        "postings": dealt_by_id(run, picked.relation, n_pieces),
        "key_counts": run.query("inputs/codes/key_counts", source=rows),
        "telling_dates": subquery(f"SELECT date_text FROM {dates} WHERE is_telling"),
        "group_names": _first_names(group_names),
    }


def _first_names(group_names: Sql) -> Sql:
    return subquery(f"SELECT group_code, min(label) AS label FROM {group_names} GROUP BY group_code")


def _deal_skills(picked_skills: Sql, n_pieces: int, run: Runner, _: Tables) -> Tables:
    chain = run.chain("inputs/skills", picked_skills=picked_skills)
    cells = chain.make("skill_cells")
    sample = chain.query("cell_sample", source=cells, size=skills.JUDGED_CELLS)
    return {"skills": dealt_by_id(run, picked_skills, n_pieces), "skill_cells": cells, "cell_sample": sample}


def _single_skills(
    stages: Stages, dealt: Pieces, columns: Columns, picked: Picked, samples: Sql, n_posting_rows: int
) -> tuple[Sql | None, Sql]:
    """Any separator, and the step `skill_cells` for single skills. The sample of all samples is that of the whole."""
    run, sample = stages.run, stages.run.added_up(samples, ["n_rows"])
    chain = run.chain("inputs/skills", posting_rows=Sql(f"range({n_posting_rows})"))

    def count_ids() -> Sql:
        likely = chain["likely_separator"]
        return stages.ask(partial(_count_ids, likely), dealt.only("skills"))["several_cells"]

    if skills.judge_cells(chain, sample, picked, columns, count_ids) and run.count(chain["skill_separator"]):
        separator = chain["skill_separator"]
        cells = stages.ask(partial(_count_split_skills, separator), dealt.only("skills"))["skill_cells"]
        return separator, run.added_up(cells, ["n_rows"])
    if run.value("sum(n_rows) FILTER (spelling = '')", sample):  # it lacks some
        return None, run.added_up(stages.gather(dealt.only("skill_cells"))["skill_cells"], ["n_rows"])
    return None, sample


def _count_ids(likely_separator: Sql, run: Runner, piece: Tables) -> Tables:
    chain = run.chain("inputs/skills", picked_skills=piece["skills"], likely_separator=likely_separator)
    return {"several_cells": chain.query("several_cells")}


def _count_split_skills(separator: Sql, run: Runner, piece: Tables) -> Tables:
    split = single_skills(run, piece["skills"], separator)
    return {"skill_cells": run.query("inputs/skills/skill_cells", picked_skills=split)}


def _refuse_converted(columns: Columns, picked: Picked, key_spellings: Sql, run: Runner, piece: Tables) -> Tables:
    refuse_converted(run, columns, read_rows(run, columns, replace(picked, relation=piece["postings"])), key_spellings)
    return {}
