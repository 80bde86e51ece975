"""Blend as a `Method`."""

from __future__ import annotations

from typing import Any

from ...engine.chain import Chain, Engine, Table
from ...engine.runner import Runner
from ...engine.templates import Sql
from ...io.codes import Codes
from ...io.finding import Reading
from ...options.declaration import Options, option
from ..coarse_codes import SMALLEST_PROBABILITY
from ..method import NO_SCORES, Learned, Method, Predictions, Reasons, Task
from . import learning, scoring
from .evidence import BLEND_TABLES, Evidence

_SCOPES = {
    "group": "the labelled postings of its group",
    "parent": "the labelled postings of its parent, as its group has none",
    "ungrouped": "the labelled postings that also have no group",
    "all": "all labelled postings",
}


class BlendSettings(Options, group="--method blend"):
    counts_only: bool = option(None, "use no neighbours, so that a model holds no row of your data", default=False)


class Blend(Method):
    name, Settings = "blend", BlendSettings
    reading, ignores = Reading(needs=("id",)), ()
    is_calibrated = is_fitted = True
    model_tables, fixed_by_training = BLEND_TABLES, ("counts_only",)

    def learn(
        self, engine: Engine, task: Task, for_any_posting: bool = False, earlier: Learned | None = None
    ) -> Learned:
        return learning.learn(engine, task, self.settings["counts_only"], for_any_posting, earlier)

    def predict(self, engine: Engine, learned: Learned, task: Task, with_scores: bool = False) -> Predictions:
        chain = _predict(engine, learned, task, n_leading=5 if with_scores else 2, smallest=SMALLEST_PROBABILITY)
        return Predictions(
            chain["predictions"], chain.pipe("scores") if with_scores else NO_SCORES, chain["probabilities"]
        )

    def log_odds(self, engine: Engine, learned: Learned, task: Task, allowed: Sql, codes: Codes) -> Table:
        chain = _predict(engine, learned, task, n_leading=2, smallest=0.0)
        return chain.pipe("log_odds", allowed_codes=allowed, full_codes=codes.full_codes)

    def explain(self, run: Runner, learned: Learned, task: Task, likely: Table) -> Reasons:
        evidence, tables = _asked(run, learned, task)
        found = scoring.find_neighbours(run, evidence, tables, lambda _, found: [found])
        (said,) = scoring.score(run, evidence, tables, lambda chunk: [chunk.pipe("explain/blend/token_weights")])
        # The kinds of token in tokens.sql. Pairs of skills and runs of letters are not shown.
        kinds = {1: "skill", 2: "sector", 3: "word", 4: "word"}
        kinds |= {100 + n: name for n, name in enumerate(task.columns.covariate, 1)}
        kinds |= {first + n: name for n, name in enumerate(task.columns.text, 1) for first in (200, 300)}
        chain = run.chain("explain/blend", neighbours=found, token_weights=said, likely=likely, **tables)
        named = chain.pipe("named_tokens", kinds=[{"kind": kind, "name": name} for kind, name in kinds.items()])
        scope = _SCOPES[run.value("min(near_level)", tables["asks"])]
        return Reasons(
            chain.pipe("scope_sizes"), chain.pipe("explain/contrasts", said=named), chain.pipe("near_postings"), scope
        )

    def uses_dates(self, n_labelled: int) -> bool:
        return n_labelled > learning.OTHER_POOL_CAP and not self.settings["counts_only"]

    def n_postings_held(self, run: Runner, learned: Learned) -> int:
        return run.value("count(DISTINCT id)", learned.tables["blend_pool"])


def _asked(engine: Engine, learned: Learned, task: Task) -> tuple[Evidence, dict[str, Sql]]:
    """The model's tables with `asks` for the task's postings, and the stems of all its skills' names."""
    evidence, tables = Evidence(**learned.parameters["evidence"]), dict(learned.tables)
    chain = engine.chain("blend", blend_scopes=tables["blend_scopes"], skill_names=task.skill_names)
    if task.to_code is not learned.made_for:
        tables["asks"] = chain.make("asks", asking=task.to_code, left_out=learning.NO_FOLD, **vars(evidence))
    if "skill_stems" not in tables:  # a saved model does not know the names of new skills
        tables |= {"skill_names": task.skill_names, "skill_stems": chain.make("skill_stems", **vars(evidence))}
    return evidence, tables


def _predict(engine: Engine, learned: Learned, task: Task, **kept: Any) -> Chain:
    """A chain with `probabilities` and `predictions`."""
    evidence, tables = _asked(engine, learned, task)
    (found,) = scoring.score(engine, evidence, tables, lambda chunk: [chunk.pipe("probabilities", **kept)], False)
    chain = engine.chain("blend", probabilities=found, **tables)
    chain.make("predictions", **vars(evidence))
    return chain
