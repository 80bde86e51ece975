"""Blend's last stage with an index: its scores by the labels, weighed with what the index says."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ...engine.chain import Chain, Engine, Table
from ...engine.templates import Sql
from . import index_matching
from .evidence import Evidence
lazy from .logit import fit_weights

# sql/index/expert_features.sql has their meanings. One expert alone gives its own probabilities.
WITHOUT_LABELS = {"title": 1.0, "name": 1.0, "official": 1.0, "name_beside_others": -0.6, "official_beside_title": -0.3}
WITH_LABELS = WITHOUT_LABELS | {
    "title": 0.65, "in_title_list": -1.8, "in_label_list": -1.0, "title_beside_sure_labels": -0.3,
    "labels_beside_title": -0.6, "none_beside_title": -2.4, "kin_by_labels": 0.3, "kin_by_title": 0.6,
    "title_where_novel": 0.6, "labels_beside_group": -0.5, "none_beside_group": 0.0,
}  # fmt: skip
HALF_TRUSTED = 30  # labelled postings
PULL = 8.0  # toward the starting weights
POSTING_BYTES = 6_000  # working memory


@dataclass(frozen=True)
class Experts:
    """What the index says of some postings. `scored` is a chain with `situations`, `final_scores` and `blend_codes`."""

    scored: Chain
    matched: Chain

    @classmethod
    def ask(
        cls, scored: Chain, evidence: Evidence, tables: Mapping[str, Sql], postings: Sql, group_names: Sql
    ) -> Experts:
        engine, own = scored.engine, {name: tables[name] for name in index_matching.TABLES}
        inputs = {
            "situations": scored["situations"],
            "label_scores": scored["final_scores"],
            "group_names": group_names,
        }
        chain = engine.chain("index", index_official=own["index_official"], blend_codes=tables["blend_codes"], **inputs)
        chain.pipe("titled", source=postings, titles=evidence.titles)
        chain.make("code_kin", "asked", index_under=evidence.bounds.index_under)
        return cls(
            scored, chain.branch(**index_matching.match(engine, own, chain["asked"]).tables("texts", "text_odds"))
        )

    def fit(self, held_out: Sql, starting: Mapping[str, float]) -> dict[str, float]:
        def optimise(rows: Mapping[str, Any]) -> dict[str, float]:
            return fit_weights(rows, {name: rows[name] for name in starting}, rows["stands_for"] > 0, starting, PULL)

        chain = self.matched.branch(held_out=held_out)
        rows = chain.pipe("hints", "expert_features", "expert_rows", expert_names=list(WITH_LABELS))
        return chain.engine.fit(rows, optimise, starting)

    def weigh(self, index_weights: Sql) -> Chain:
        """A chain like `scored`, whose `final_scores` are by all the experts."""
        chain = self.matched.branch(index_weights=index_weights)

        def weigh_part(part: Chain) -> Table:
            return part.pipe("hints", "expert_features", "expert_scores", expert_names=list(WITH_LABELS))

        chain.each_part(chain.engine.count(chain["asked"]) * POSTING_BYTES, weigh_part)
        chain.drop("code_kin", "asked", "texts", "text_odds")
        kept = self.scored.tables("situations", "blend_codes")
        return chain.engine.chain("blend", final_scores=chain.pipe("final_scores"), **kept)


def starting_weights(n_labelled: int) -> dict[str, float]:
    """From those of the index alone, which ignore the labels, to those that suited some hundred on public data."""
    trust = n_labelled / (n_labelled + HALF_TRUSTED)
    alone = WITHOUT_LABELS | dict.fromkeys(["labels_beside_title", "labels_beside_group"], -1.0)
    return {name: round(trust * full + (1 - trust) * alone.get(name, 0), 5) for name, full in WITH_LABELS.items()}


def weights_table(engine: Engine, of_experts: Mapping[str, float]) -> Table:
    weights = index_matching.MATCH_WEIGHTS | dict.fromkeys(WITH_LABELS, 0.0) | dict(of_experts)
    return engine.chain("index/model").make("index_weights", weights=weights)


def unscored(engine: Engine, evidence: Evidence, blend_codes: Sql, to_code: Sql) -> Chain:
    """What stands for blend's scores where there is no label."""
    situations = engine.chain("index/without_labels", to_code=to_code).make("situations", has_group=evidence.has_group)
    return engine.chain("blend", situations=situations, final_scores=Sql(situations), blend_codes=blend_codes)
