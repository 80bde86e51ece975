"""From the picked sources to the canonical table `postings`, which every method reads."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from ..engine.chain import Engine, Table
from ..engine.templates import Sql, literal
from ..options.limits import MAX_CODES, MAX_TEXT_LENGTH
from .codes import Codes, judge_codes
from .columns import USUAL_DATE, Columns
from .index import NO_GROUP_NAMES, Index, IndexSources
from .review_sources import ReviewSources
from .reviews import Reviews, apply_reviews, spellings
from .skills import gather_skills
from .sources import Picked


@dataclass(frozen=True)
class Sources:
    """What is read, under our column names."""

    postings: Picked
    skills: Picked | None = None
    reviews: ReviewSources | None = None
    classification: Picked | None = None
    model_skills: Sql | None = None
    model_codes: Sql | None = None
    index: IndexSources | None = None
    group_names: Sql = NO_GROUP_NAMES

    def relations(self) -> list[Sql]:
        picked = [each.relation for each in (self.postings, self.skills, self.classification) if each]
        return [*picked, *(sql for each in (self.reviews, self.index) if each for sql in each.relations())]


@dataclass(frozen=True)
class Postings:
    """The canonical tables. `labelled` and `to_code` are the two parts of `all`, but for reviews that have left it."""

    columns: Columns
    all: Table
    labelled: Table
    to_code: Table
    skill_names: Table
    skill_numbers: Table
    codes: Codes
    reviews: Reviews
    counts: Table
    date_problem: Table
    index: Index | None = None
    group_names: Sql = NO_GROUP_NAMES


def with_ids(engine: Engine, picked: Picked) -> Picked:
    """For a job that needs no id: where the source has none, each row is a posting."""
    if "id" in picked.found:
        return picked
    return replace(picked, relation=engine.chain("inputs").query("identified_rows", source=picked.relation))


def canonical(
    engine: Engine,
    columns: Columns,
    sources: Sources,
    needs_labels: bool = True,
    shares: Mapping[str, float] | None = None,
) -> Postings:
    """`shares` has the evidence that is to be kept on only a share of the labelled postings."""
    widths: dict[str, Any] = {"covariates": len(columns.covariate), "texts": len(columns.text)}
    widths["carried"] = sum(name.startswith("carried_") for name in sources.postings.found)
    posting_rows, dates, date_problem = _dated_rows(engine, columns, sources.postings, widths)
    skills = gather_skills(engine, sources.skills, columns, posting_rows, sources.model_skills)

    chain = engine.chain("inputs", posting_rows=posting_rows, dates=dates, skill_sets=skills.sets)
    rows = numbered = chain.make("numbered_rows", **widths)
    has_spare_rows = engine.value("bool_or(has_spare_rows)", chain.make("row_counts", **widths), True)
    # Either is quick to scan. In a macro, waiting for the numbered rows would hold them all in memory.
    reviewed = spellings(engine, sources.reviews) if sources.reviews else None
    codes = judge_codes(engine, columns, posting_rows if sources.postings.is_costly else numbered, sources, reviewed)
    engine.drop(posting_rows)
    if engine.may_have_rows(codes.changed_keys):
        rows = (chain.pipe if has_spare_rows else chain.make)("recoded_rows", changed_keys=codes.changed_keys)
    if has_spare_rows:
        rows = chain.make("merged_rows", recoded=rows, **widths)
    if rows is not numbered:
        engine.drop(numbered)
    counts = chain.make("input_counts", merged=rows)
    limits = {"names": columns, "needs_labels": needs_labels, "max_codes": MAX_CODES}
    chain.check("input_problems", merged=rows, given_codes=codes.given, **limits)
    engine.drop(skills.sets)

    reviews, has_reviews = Reviews(), sources.reviews is not None
    if sources.reviews:
        indexed = sources.index.cells if sources.index else None
        reviews = apply_reviews(engine, sources.reviews, columns, codes, rows, skills.names, indexed)
    chain = engine.chain("inputs", merged=rows, reviews=reviews.codes)
    if reviews.history or shares:  # not in a macro, which would hold all the postings twice
        postings = chain.make("postings", has_reviews=has_reviews, shares=shares)
        engine.drop(rows)
    else:
        postings = chain.pipe("postings", has_reviews=has_reviews, shares=None)
    labelled = chain.pipe("labelled", has_reviews=has_reviews, departed=reviews.departed, **widths)
    to_code = chain.pipe("to_code", **widths)
    index = Index(sources.index, codes, postings) if sources.index else None
    rest = (codes, reviews, counts, date_problem, index, sources.group_names)
    return Postings(columns, postings, labelled, to_code, skills.names, skills.numbers, *rest)


def check_skills_known(engine: Engine, sources: Sources, postings: Postings) -> None:
    """Refuse postings whose skills a saved model has never seen."""
    chain = engine.chain("inputs/skills", skill_numbers=postings.skill_numbers)
    chain.check("unknown_skills_problem", model_skills=sources.model_skills)


def _dated_rows(
    engine: Engine, columns: Columns, picked: Picked, widths: Mapping[str, int]
) -> tuple[Table, Table, Table]:
    """The steps `posting_rows`, `dates` and `date_problem`."""
    chain = engine.chain("inputs", picked_postings=picked.relation)
    has_parts = "date_year" in picked.found
    is_day = not has_parts and picked.has_type("date_text", lambda type: type == "DATE")
    rows = (chain.make if picked.is_costly else chain.pipe)(
        "posting_rows",
        id_name=columns.id,
        has_group=Sql(f"(coalesce({literal(columns.restrictor)}, 'none') <> 'none')"),  # it may be a macro's parameter
        sentinels=columns.restrictor_na,
        max_text=MAX_TEXT_LENGTH,
        is_day=is_day,
        **widths,
    )
    column = picked.found.get("date_text", "year_, month_ and day_grab_date" if has_parts else USUAL_DATE)
    dates = chain.make("dates", source=rows, column=column, is_day=is_day)
    problem = chain.make("date_problem")
    if engine.may_have_rows(problem):
        chain.check("merging_problem")
    return rows, dates, problem


def read_dates(engine: Engine, source: Sql, column: str | None) -> Table:
    """The day that each `date_text` of the source means. One that cannot be read is an error."""
    chain = engine.chain("inputs", source=source)
    dates = chain.make("dates", column=column, is_day=False)
    chain.check("date_problem")
    return dates
