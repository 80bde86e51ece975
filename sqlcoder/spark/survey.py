"""The first pass: deal the sources' rows by id, and judge on the driver what takes a whole column to tell."""

from dataclasses import dataclass, replace
from functools import cache, partial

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
from .pieces import Pieces, together
from .tasks import Tables


@dataclass(frozen=True)
class JudgedSkills:
    names: Table
    numbers: Table
    separator: Sql | None = None  # the step `skill_separator`, if it has a row

    def sets(self, run: Runner, piece: Tables) -> Table:
        """The step `skill_sets`, from a piece's `hashed_skills` or its `skills`."""
        rows, numbers = _single_skills(run, piece.get("skills", skills.NO_SKILLS), self.separator), Sql(self.numbers)
        if "hashed_skills" in piece:
            rows = subquery(f"SELECT id, unnest(cell_hashes) AS skill FROM {piece['hashed_skills']}")
            numbers = subquery(f"SELECT hash(spelling) AS spelling, skill_id FROM {numbers}")
        return skills.skill_sets(run, rows, numbers, run.count(rows))


@dataclass(frozen=True)
class Judged:
    """What holds for every piece."""

    key_counts: Sql
    telling_dates: Sql
    date_problem: Table
    skills: JudgedSkills
    codes: Codes
    group_names: Sql


def dealt_by_id(run: Runner, source: Sql, n_pieces: int) -> Sql:
    return run.query("spark/dealt_by_id", source=source, n_pieces=n_pieces)


def survey(frames: Frames, columns: Columns, sources: Sources) -> tuple[Pieces, Judged]:
    """The pieces have `postings` as they were picked, and any skills."""
    stages, run, picked, names = frames.stages, frames.stages.run, sources.postings, sources.group_names
    n_rows = frames.count(picked)
    n_pieces = frames.count_pieces(n_rows, frames.count(sources.skills) if sources.skills else 0, len(columns.text))
    work = partial(_deal_postings, columns, picked, names.relation if names else NO_GROUP_NAMES, n_pieces)
    parts = [frames.read(work, [picked, *filter(None, [names])], n_pieces)]
    if sources.skills:
        parts.append(frames.read(partial(_hash_skills, sources.skills.relation, n_pieces), [sources.skills], n_pieces))
    dealt = stages.keep(together(parts))
    seen = stages.gather(dealt.without("postings", "hashed_skills", "skill_cells"))
    rows = dealt.only("postings")

    def refuse(key_spellings: Sql) -> None:
        if run.value("bool_or(looks_like_float(spelling) OR looks_like_date(spelling))", key_spellings):
            stages.ask(partial(_refuse_converted, columns, picked, key_spellings), rows)

    telling = run.store_relation("telling_dates", subquery(f"SELECT DISTINCT * FROM {seen['telling_dates']}"))
    _, date_problem = judge_dates(run, picked, telling)
    separator, cells, texts = None, no_rows(spelling="VARCHAR", n_rows="BIGINT"), None
    if sources.skills:
        separator, cells, texts = _judge_skills(frames, dealt, columns, sources.skills, seen["cell_sample"], n_rows)
    named = JudgedSkills(
        *skills.name_skills(run.chain("inputs/skills", skill_cells=cells), sources.model_skills), separator
    )
    key_counts = run.added_up(seen["key_counts"], ["n"])
    frames.check_codes(picked, key_counts)
    codes = judge_codes(run, columns, key_counts, sources, refuse)
    group_names = run.store_relation("group_names", _first_names(seen["group_names"]))
    rows = rows | texts if texts else dealt.only(*dealt.schemas.keys() & {"postings", "hashed_skills"})
    return rows, Judged(key_counts, telling, date_problem, named, codes, group_names)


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


def _hash_skills(picked_skills: Sql, n_pieces: int, run: Runner, _: Tables) -> Tables:
    chain = run.chain("inputs/skills", picked_skills=picked_skills)
    return {
        "hashed_skills": dealt_by_id(run, chain.query("spark/hashed_skills"), n_pieces),
        "skill_cells": chain.make("skill_cells"),
        "cell_sample": chain.query("cell_sample", source=chain["skill_cells"], size=skills.JUDGED_CELLS),
    }


def _deal_skills(picked_skills: Sql, n_pieces: int, run: Runner, _: Tables) -> Tables:
    return {"skills": dealt_by_id(run, picked_skills, n_pieces)}


def _judge_skills(
    frames: Frames, dealt: Pieces, columns: Columns, picked: Picked, samples: Sql, n_posting_rows: int
) -> tuple[Sql | None, Sql, Pieces | None]:
    """Any separator, the step `skill_cells` for single skills, and the source as text if its hashes will not do.

    That is if the cells may be lists or if two have one hash.
    """
    stages, run = frames.stages, frames.stages.run
    chain = run.chain("inputs/skills", posting_rows=Sql(f"range({n_posting_rows})"))

    @cache
    def texts() -> Pieces:
        return stages.keep(
            frames.read(partial(_deal_skills, picked.relation, dealt.n_pieces), [picked], dealt.n_pieces)
        )

    def count_ids() -> Sql:
        return stages.ask(partial(_count_ids, chain["likely_separator"]), texts())["several_cells"]

    cells = run.added_up(samples, ["n_rows"])  # whose own sample is that of the whole
    if skills.judge_cells(chain, cells, picked, columns, count_ids) and run.count(chain["skill_separator"]):
        separator = chain["skill_separator"]
        cells = stages.ask(partial(_count_split_skills, separator), texts())["skill_cells"]
        return separator, run.added_up(cells, ["n_rows"]), texts()
    if run.value("sum(n_rows) FILTER (spelling = '')", cells):  # the samples lack some
        cells = run.added_up(stages.gather(dealt.only("skill_cells"))["skill_cells"], ["n_rows"])
    are_distinct = run.value("count(DISTINCT hash(spelling)) = count(*)", cells)
    return None, cells, None if are_distinct else texts()


def _single_skills(run: Runner, picked_skills: Sql, separator: Sql | None) -> Sql:
    if separator is None:
        return picked_skills
    return run.query("inputs/skills/split_skills", picked_skills=picked_skills, skill_separator=separator)


def _count_ids(likely_separator: Sql, run: Runner, piece: Tables) -> Tables:
    chain = run.chain("inputs/skills", picked_skills=piece["skills"], likely_separator=likely_separator)
    return {"several_cells": chain.query("several_cells")}


def _count_split_skills(separator: Sql, run: Runner, piece: Tables) -> Tables:
    split = _single_skills(run, piece["skills"], separator)
    return {"skill_cells": run.query("inputs/skills/skill_cells", picked_skills=split)}


def _refuse_converted(columns: Columns, picked: Picked, key_spellings: Sql, run: Runner, piece: Tables) -> Tables:
    refuse_converted(run, columns, read_rows(run, columns, replace(picked, relation=piece["postings"])), key_spellings)
    return {}
