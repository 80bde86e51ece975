"""Blend as a `Method`."""

from __future__ import annotations

from dataclasses import replace

from ...engine.chain import Chain, Engine, Table
from ...engine.runner import Runner
from ...engine.templates import Sql
from ...io.codes import Codes
from ...io.finding import Reading
from ...io.models import Model
from ...options.declaration import Options, option
from ..coarse_codes import SMALLEST_PROBABILITY
from ..method import NO_SCORES, Checks, Learned, Method, Predictions, Reasons, Task
from . import explaining, learning, migration, scoring
from .evidence import Bounds, Evidence


class BlendSettings(Options, group="--method blend"):
    counts_only: bool = option(
        None, "use no neighbours or copies, so that a model holds no row of your data", default=False
    )


class Blend(Method):
    name, Settings = "blend", BlendSettings
    reading, ignores = Reading(needs=("id",)), ()
    is_calibrated = is_fitted = True
    fixed_by_training = ("counts_only",)
    model_tables = (
        "model_skills", "blend_codes", "blend_kinds", "blend_tokens", "blend_scopes", "blend_priors",
        "blend_token_weights", "blend_weights", "blend_pool", "blend_copies", "blend_held_out", "blend_labels",
        "blend_residuals", "blend_dispersion",
    )  # fmt: skip
    plain_steps = (
        "plain/blend/all_priors",
        "plain/blend/first_scores",
        "plain/blend/shortlists",
        "plain/blend/situations",
        "plain/blend/neighbours",
        "blend/neighbour_features",
        "plain/blend/predictions",
    )

    def learn(
        self, engine: Engine, task: Task, for_any_posting: bool = False, earlier: Learned | None = None
    ) -> Learned:
        return learning.learn(engine, task, self.settings["counts_only"], for_any_posting, earlier)

    def open(self, run: Runner, model: Model) -> Learned:
        if model.format_version > 1:
            return super().open(run, model)
        with run.extra_pass("migration"):
            learned = migration.from_format_1(run, model)
        return replace(learned, tables={name: learned.tables[name] for name in self.model_tables})

    def predict(self, engine: Engine, learned: Learned, task: Task, with_scores: bool = False) -> Predictions:
        chain = _predict(engine, _evidence(learned), learned, task, 5 if with_scores else 2, SMALLEST_PROBABILITY)
        return Predictions(
            chain["predictions"], chain.pipe("scores") if with_scores else NO_SCORES, chain["probabilities"]
        )

    def log_odds(self, engine: Engine, learned: Learned, task: Task, allowed: Sql, codes: Codes) -> Table:
        evidence = _evidence(learned)
        unpruned = replace(evidence, bounds=replace(evidence.bounds, min_odds=0.0))  # as few codes may be allowed
        chain = _predict(engine, unpruned, learned, task, n_leading=2, smallest=0.0)
        return chain.pipe("log_odds", allowed_codes=allowed, full_codes=codes.full_codes)

    def explain(self, run: Runner, learned: Learned, task: Task, likely: Table) -> Reasons:
        evidence = _evidence(learned)
        return explaining.reasons(_asked(run, evidence, learned, task), evidence, task.columns, likely)

    def define(self, engine: Engine, learned: Learned, task: Task) -> Predictions:
        evidence = _evidence(learned)
        chain, values = _asked(engine, evidence, learned, task), evidence.values()
        chain.make("tokens", "token_ids", source=chain["asks"], keys=Sql("posting_id"), **values)
        chain.make("copy_features", queries=chain["asks"])
        plain = engine.chain(
            "plain/blend",
            **chain.tables("asks", "token_ids", "priors", "weight_sets", "copy_features", *self.model_tables),
        )
        return Predictions(plain.make(*self.plain_steps, **values))

    def held_out(self, learned: Learned) -> Sql:
        return learned.tables["blend_held_out"]

    def checks(self, learned: Learned) -> Checks:
        return Checks(*(learned.tables[f"blend_{name}"] for name in ("labels", "copies", "residuals", "dispersion")))

    def later_than(self, learned: Learned) -> str | None:
        return _evidence(learned).later_than

    def uses_dates(self, n_labelled: int) -> bool:
        return n_labelled > Bounds.other_pool and not self.settings["counts_only"]

    def n_postings_held(self, run: Runner, learned: Learned) -> int:
        return run.value("count(DISTINCT id)", learned.tables["blend_pool"])


def _evidence(learned: Learned) -> Evidence:
    return Evidence.stored(learned.parameters["evidence"])


def _asked(engine: Engine, evidence: Evidence, learned: Learned, task: Task) -> Chain:
    asking = scoring.as_asking(engine, evidence, task.to_code, task.skill_names)
    return scoring.ask(engine, evidence, {**learned.tables, "skill_names": task.skill_names}, asking)


def _predict(
    engine: Engine, evidence: Evidence, learned: Learned, task: Task, n_leading: int, smallest: float
) -> Chain:
    """A chain with `probabilities` and `predictions`."""
    chain = _asked(engine, evidence, learned, task)
    scoring.shortlist(chain, evidence)
    scoring.decide(chain, evidence, n_leading)
    chain.pipe("probabilities", smallest=smallest)
    chain.drop("situations", "shortlists", "further_features")
    return chain
