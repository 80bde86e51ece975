"""From the picked sources to the canonical table `postings`, which every method reads."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from ..engine.chain import Chain, Engine, Table, stacked
from ..engine.runner import Runner
from ..engine.templates import Sql, literal
from ..options.limits import MAX_CODES, MAX_TEXT_LENGTH
from .codes import Codes, judge_codes, refuse_converted
from .columns import USUAL_DATE, Columns
from .index import NO_GROUP_NAMES, Index, IndexSources
from .review_sources import ReviewSources
from .reviews import Reviews, apply_reviews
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
    group_names: Picked | None = None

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
    posting_rows, dates, date_problem = dated_rows(engine, columns, sources.postings)
    skills = gather_skills(engine, sources.skills, columns, posting_rows, sources.model_skills)

    def judge(numbered: Table) -> Codes:
        # Either is quick to scan. In a macro, waiting for the numbered rows would hold them all in memory.
        rows = posting_rows if sources.postings.is_costly else numbered
        counts = engine.chain("inputs/codes").pipe("key_counts", source=rows)
        return judge_codes(engine, columns, counts, sources, partial(refuse_converted, engine, columns, rows))

    chain = engine.chain("inputs", posting_rows=posting_rows, dates=dates, skill_sets=skills.sets)
    rows, codes, counts = merge_rows(chain, widths(columns, sources.postings), judge)
    merged = Merged(rows, skills.names, skills.numbers, codes, counts, date_problem)
    merged.check(engine, columns, needs_labels)
    return merged.postings(engine, columns, sources, merged.reviews(engine, columns, sources), shares)


def widths(columns: Columns, picked: Picked) -> dict[str, Any]:
    """How many columns of each kind the steps read."""
    carried = sum(name.startswith("carried_") for name in picked.found)
    return {"covariates": len(columns.covariate), "texts": len(columns.text), "carried": carried}


def merge_rows(chain: Chain, widths: Mapping[str, Any], judge: Callable[[Table], Codes]) -> tuple[Table, Codes, Table]:
    """From `posting_rows`, `dates` and `skill_sets` to a row for each id, the codes as judged, and `input_counts`."""
    engine = chain.engine
    rows = numbered = chain.make("numbered_rows", **widths)
    has_spare_rows = engine.value("bool_or(has_spare_rows)", chain.make("row_counts", **widths), True)
    codes = judge(numbered)
    chain.drop("posting_rows")
    if engine.may_have_rows(codes.changed_keys):
        rows = (chain.pipe if has_spare_rows else chain.make)("recoded_rows", changed_keys=codes.changed_keys)
    if has_spare_rows:
        rows = chain.make("merged_rows", recoded=rows, **widths)
    if rows is not numbered:
        engine.drop(numbered)
    counts = chain.make("input_counts", merged=rows)
    chain.drop("skill_sets")
    return rows, codes, counts


@dataclass(frozen=True)
class Merged:
    """One row for each posting, before any review, with what is known of them all."""

    rows: Sql
    skill_names: Table
    skill_numbers: Table
    codes: Codes
    counts: Table
    date_problem: Table

    def check(self, engine: Engine, columns: Columns, needs_labels: bool) -> None:
        chain = engine.chain("inputs", input_counts=self.counts, given_codes=self.codes.given)
        chain.check("input_problems", names=columns, needs_labels=needs_labels, max_codes=MAX_CODES)

    def reviews(self, engine: Engine, columns: Columns, sources: Sources) -> Reviews:
        if sources.reviews is None:
            return Reviews()
        indexed = sources.index.cells if sources.index else None
        return apply_reviews(engine, sources.reviews, columns, self.codes, self.rows, self.skill_names, indexed)

    def postings(
        self,
        engine: Engine,
        columns: Columns,
        sources: Sources,
        reviews: Reviews,
        shares: Mapping[str, float] | None = None,
    ) -> Postings:
        chain = engine.chain("inputs", merged=self.rows, reviews=reviews.codes)
        values = widths(columns, sources.postings) | {"has_reviews": sources.reviews is not None, "shares": shares}
        if reviews.history or shares:  # not in a macro, which would hold all the postings twice
            postings = chain.make("postings", **values)
            engine.drop(self.rows)
        else:
            postings = chain.pipe("postings", **values)
        labelled, to_code = chain.pipe("labelled", departed=reviews.departed, **values), chain.pipe("to_code", **values)
        index = Index(sources.index, self.codes, postings) if sources.index else None
        names = sources.group_names.relation if sources.group_names else NO_GROUP_NAMES
        rest = (self.codes, reviews, self.counts, self.date_problem, index, names)
        return Postings(columns, postings, labelled, to_code, self.skill_names, self.skill_numbers, *rest)


def step_on_all(run: Runner, postings: Postings, step: str, /, **values: Any) -> Sql:
    """A step that counts `postings`. From a cluster, it has the rows of each piece, which are to be added up."""
    if run.cluster:
        return run.cluster.step_on_all(step, values)
    return run.query(step, postings=postings.all, **values)


def check_skills_known(engine: Engine, sources: Sources, postings: Postings) -> None:
    """Refuse postings whose skills a saved model has never seen."""
    chain = engine.chain("inputs/skills", skill_numbers=postings.skill_numbers)
    chain.check("unknown_skills_problem", model_skills=sources.model_skills)


def read_rows(engine: Engine, columns: Columns, picked: Picked) -> Table:
    """The step `posting_rows`."""
    chain = engine.chain("inputs", picked_postings=picked.relation)
    return (chain.make if picked.is_costly else chain.pipe)(
        "posting_rows",
        id_name=columns.id,
        has_group=Sql(f"(coalesce({literal(columns.restrictor)}, 'none') <> 'none')"),  # it may be a macro's parameter
        sentinels=columns.restrictor_na,
        max_text=MAX_TEXT_LENGTH,
        is_day=_has_days(picked),
        **widths(columns, picked),
    )


def _has_days(picked: Picked) -> bool:
    return "date_year" not in picked.found and picked.has_type("date_text", lambda type: type == "DATE")


def judge_dates(engine: Engine, picked: Picked, source: Sql) -> tuple[Table, Table]:
    """The steps `dates` and `date_problem`."""
    usual = "year_, month_ and day_grab_date" if "date_year" in picked.found else USUAL_DATE
    chain = engine.chain("inputs", source=source)
    dates = chain.make("dates", column=picked.found.get("date_text", usual), is_day=_has_days(picked))
    return dates, chain.make("date_problem")


def dated_rows(
    engine: Engine, columns: Columns, picked: Picked, other_dates: Sql | None = None
) -> tuple[Table, Table, Table]:
    """The steps `posting_rows`, `dates` and `date_problem`. `other_dates` tell of rows that are not here."""
    rows = read_rows(engine, columns, picked)
    texts = stacked([f"(SELECT date_text FROM {rows})", other_dates]) if other_dates else rows
    dates, problem = judge_dates(engine, picked, texts)
    if engine.may_have_rows(problem):
        engine.chain("inputs", posting_rows=rows, date_problem=problem).check("merging_problem")
    return rows, dates, problem


def read_dates(engine: Engine, source: Sql, column: str | None) -> Table:
    """The day that each `date_text` of the source means. One that cannot be read is an error."""
    chain = engine.chain("inputs", source=source)
    dates = chain.make("dates", column=column, is_day=False)
    chain.check("date_problem")
    return dates
