"""From written decisions to the history, and from the history to the codes that count."""

from dataclasses import dataclass
from typing import Any

from ..engine.chain import Chain, Engine, no_rows, stacked
from ..engine.runner import Runner
from ..engine.templates import Sql, subquery
from .changes import Changes
from .codes import Codes
from .columns import USUAL_PARENT, USUAL_SECTOR, Columns
from .review_logs import EVIDENCE, HISTORY
from .review_sources import ReviewSources, Written

NO_IDS = no_rows(id="VARCHAR", copy_of="VARCHAR")
NO_TARGETED = no_rows(
    posting_id="INTEGER", group_code="VARCHAR", source_name="VARCHAR", code="VARCHAR", is_present="BOOLEAN"
)


@dataclass(frozen=True)
class Reviews:
    """What reviews do to a job's postings. By default there are none."""

    codes: Sql = no_rows(id="VARCHAR", code="VARCHAR")  # noqa: RUF009
    targeted: Sql = NO_TARGETED
    departed: Sql | None = None
    history: Sql | None = None


@dataclass(frozen=True)
class Unsaved:
    """The rows that a job adds to the warehouse's logs."""

    decisions: Sql
    evidence: Sql
    target: str

    @classmethod
    def of(cls, run: Runner, history: Sql, postings: Sql, skill_names: Sql, columns: Columns) -> Unsaved:
        kept = EVIDENCE.rows(run, columns.target)
        chain = in_force(run, history).branch(postings=postings, skill_names=skill_names, evidence=kept)
        decisions = run.store_relation("unsaved", subquery(f"SELECT * FROM {history} WHERE NOT is_stored"))
        return cls(decisions, chain.make("new_evidence", **_evidence_names(columns)), columns.target)

    def save(self, changes: Changes, beside: str) -> None:
        HISTORY.add(changes, self.decisions, self.target, beside)
        EVIDENCE.add(changes, self.evidence, self.target, beside)


def in_force(engine: Engine, history: Sql) -> Any:
    """A chain with `history`, `standing` and `in_force`."""
    chain = engine.chain("reviews", history=Sql(history))
    chain.make("standing", "in_force", source=history)
    return chain


def spellings(engine: Engine, sources: ReviewSources) -> Sql:
    """The decisions as `code`, to be judged with the postings' own."""
    cells = [f"(SELECT decision AS code FROM {sources.history})"]
    if sources.listed:
        cells.append(f"(SELECT cell FROM {engine.chain('reviews').query('written', picked=sources.listed.rows)})")
    return subquery(f"SELECT code FROM {stacked(cells)} WHERE verdict_of(code) IS NULL")


def check_decisions(
    chain: Chain,
    written: Written,
    given_codes: Sql,
    is_classified: bool,
    id_name: str,
    drawn: Sql = NO_IDS,
    indexed: Sql | None = None,
) -> None:
    """Make `decisions` in a chain from `in_force`, or refuse them all. `drawn` are the ids of the samples."""
    values = {"has_classification": is_classified, "reviewer": written.reviewer, "indexed": indexed}
    chain.make("valid_codes", "written", "understood", given_codes=given_codes, picked=written.rows, **values)
    chain.check("decision_problem", label=written.label, id=id_name, **values)
    chain.make("decisions", drawn=drawn, origin=written.origin)


def with_decisions(chain: Chain, written: Written, copies: Sql = NO_IDS) -> Sql:
    """The history after the chain's `decisions`."""
    return stacked([chain["history"], chain.make("additions", copies=copies, reviewer=written.reviewer)])


def apply_reviews(
    engine: Engine,
    sources: ReviewSources,
    columns: Columns,
    codes: Codes,
    merged: Sql,
    skill_names: Sql,
    indexed: Sql | None,
) -> Reviews:
    """The codes that are `indexed` are in use too."""
    history: Sql = engine.store_relation("history", sources.history)
    chain = in_force(engine, history)
    if sources.listed:
        check_decisions(chain, sources.listed, codes.given, codes.is_classified, columns.id, indexed=indexed)
        history = with_decisions(chain, sources.listed)
        chain = in_force(engine, history)
    chain = chain.branch(given_codes=codes.given, merged=merged, skill_names=skill_names)
    reviews = chain.make("reviews")
    if sources.evidence is None:
        return Reviews(reviews)
    has_group = columns.restrictor != "none"
    departed = chain.make("departed", evidence=sources.evidence, has_group=has_group, **_evidence_names(columns))
    return Reviews(reviews, chain.make("targeted"), departed, history)


def _evidence_names(columns: Columns) -> dict[str, Any]:
    """Evidence is kept under the user's names, so that a job with other options finds what it can use."""
    keys = {
        "group_code": columns.restrictor,
        "parent_code": columns.parent or USUAL_PARENT,
        "sector_code": columns.sector or USUAL_SECTOR,
    }
    named = {
        field: None if name == "none" else str(name).lower() for field, name in (keys | columns.evidence()).items()
    }
    return {"columns": named, "skill": "(skill)", "date": "(date)"}
