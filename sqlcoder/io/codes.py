"""Which values of the target are codes, and what each stands for."""

from collections.abc import Callable
from dataclasses import dataclass

from ..engine.chain import Engine, Table, no_rows
from ..engine.templates import Sql
from . import classification
from .columns import Columns
lazy from .postings import Sources
lazy from .reviews import spellings

Refusal = Callable[[Sql], None]


@dataclass(frozen=True)
class Codes:
    judged: Table  # each distinct value, by its shape
    given: Table  # the same, under the classification if there is one
    changed_keys: Table
    classification: Sql
    full_codes: Sql
    descendants: Sql

    @property
    def is_classified(self) -> bool:
        return self.given is not self.judged

    def coarse_values(self, engine: Engine) -> list[str]:
        """The values of `given_code` within which a posting is coded."""
        return (
            engine.value("list(DISTINCT val ORDER BY val) FILTER (coarse_code IS NOT NULL AND n > 0)", self.given) or []
        )

    def has_coarse_ones(self, engine: Engine) -> bool:
        """Without a classification, no code is known to be coarse."""
        has_some = "bool_or(coarse_code IS NOT NULL AND n > 0)"
        return self.is_classified and bool(engine.value(has_some, self.given, True))


def judge_codes(engine: Engine, columns: Columns, key_counts: Sql, sources: Sources, refuse: Refusal) -> Codes:
    """`refuse` gets the step `key_spellings`, before anything is made of it."""
    listed = classification.list_levels(engine, sources.classification)
    reviewed = spellings(engine, sources.reviews) if sources.reviews else None
    others = {
        "model_codes": sources.model_codes,
        "reviewed_codes": reviewed,
        "classification": sources.classification and listed,
    }
    origins = {name: table for name, table in others.items() if isinstance(table, Sql)}
    chain = engine.chain("inputs/codes", key_counts=key_counts, **origins)
    refuse(chain.make("key_spellings", origins=list(origins)))
    given = judged = chain.make("judged_codes", missing=columns.missing)
    full_codes = descendants = no_rows(code="VARCHAR")
    if sources.classification is not None:
        full_codes, descendants = chain.make("full_codes"), chain.make("descendants")
        given = chain.make("classified_codes")
        chain.check("wrong_classification", given_codes=given, target=columns.target)
        chain.check("own_parent_problem", given_codes=given, picked_classification=sources.classification.relation)
    return Codes(judged, given, chain.make("changed_keys", given_codes=given), listed, full_codes, descendants)


def refuse_converted(engine: Engine, columns: Columns, rows: Sql, key_spellings: Sql) -> None:
    engine.chain("inputs/codes", source=rows, key_spellings=key_spellings).check("converted_problem", names=columns)
