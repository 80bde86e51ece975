"""Blend as a `Method`."""

from collections.abc import Collection
from dataclasses import replace

from ...engine.chain import Chain, Engine, Table
from ...engine.runner import Runner
from ...engine.templates import Sql
from ...io.codes import Codes
from ...io.columns import Columns
from ...io.finding import Reading
from ...io.models import Model
from ...options.declaration import Options, option
from ..coarse_codes import SMALLEST_PROBABILITY
from ..method import NO_SCORES, Checks, Learned, Method, Predictions, Reasons, Task
from . import explaining, index_matching, index_weighing, learning, migration, scoring
from .evidence import Bounds, Evidence


class BlendSettings(Options, group="--method blend"):
    counts_only: bool = option(
        None, "use no neighbours or copies, so that a model holds no row of your data", default=False
    )


class Blend(Method):
    name, Settings = "blend", BlendSettings
    reading, ignores = Reading(needs=("id",), index=True), ()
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
        "plain/blend/final_scores",
        "plain/blend/predictions",
    )

    def learn(
        self, engine: Engine, task: Task, for_any_posting: bool = False, earlier: Learned | None = None
    ) -> Learned:
        return learning.learn(engine, task, self.settings["counts_only"], for_any_posting, earlier)

    def open(self, run: Runner, model: Model) -> Learned:
        if model.format_version > 1:
            return Learned(model.attach(run, self._held(model.tables)), model.parameters)
        with run.extra_pass("migration"):
            learned = migration.from_format_1(run, model)
        return replace(learned, tables={name: learned.tables[name] for name in self.model_tables})

    def to_save(self, learned: Learned) -> dict[str, Sql]:
        return {name: learned.tables[name] for name in self._held(learned.tables)}

    def _held(self, tables: Collection[str]) -> list[str]:
        """A model may lack an index, or the counts of labels."""
        return [name for name in (*self.model_tables, *index_matching.TABLES) if name in tables]

    def predict(self, engine: Engine, learned: Learned, task: Task, with_scores: bool = False) -> Predictions:
        chain = _predict(engine, _evidence(learned), learned, task, 5 if with_scores else 2, SMALLEST_PROBABILITY)
        return Predictions(
            chain["predictions"], chain.pipe("scores") if with_scores else NO_SCORES, chain["probabilities"]
        )

    def log_odds(self, engine: Engine, learned: Learned, task: Task, allowed: Sql, codes: Codes) -> Table:
        evidence = _evidence(learned)
        unpruned = replace(evidence.bounds, min_odds=0.0, index_under=Bounds.index_under)  # as few codes may be allowed
        chain = _predict(engine, replace(evidence, bounds=unpruned), learned, task, n_leading=2, smallest=0.0)
        counts = {name: learned.tables[name] for name in ("blend_codes", "blend_scopes", "blend_priors")}
        chain = engine.chain("blend", **chain.tables("probabilities", "predictions"), **counts)
        return chain.pipe("log_odds", allowed_codes=allowed, full_codes=codes.full_codes, has_index=evidence.has_index)

    def explain(self, run: Runner, learned: Learned, task: Task, likely: Table) -> Reasons:
        evidence = _evidence(learned)
        if not evidence.has_labels:
            chain = _predict(run, evidence, learned, task, n_leading=2, smallest=0.0)
            return explaining.with_index(chain, learned, likely, explaining.BY_NO_LABEL)
        chain = _asked(run, evidence, learned, task).branch(likely=likely)
        reasons = explaining.reasons(chain, evidence, task.columns)
        if not evidence.has_index:
            return reasons
        weighed = _with_index(chain, evidence, learned, task)
        scoring.decide(weighed, evidence, n_leading=2)
        return explaining.with_index(weighed, learned, likely, reasons)

    def define(self, engine: Engine, learned: Learned, task: Task) -> Predictions:
        evidence = _evidence(learned)
        if not evidence.has_labels:
            return self.predict(engine, learned, task)
        chain, values = _asked(engine, evidence, learned, task), evidence.values()
        chain.make("tokens", "token_ids", source=chain["asks"], keys=Sql("posting_id"), **values)
        chain.make("copy_features", queries=chain["asks"])
        plain = engine.chain(
            "plain/blend",
            **chain.tables("asks", "token_ids", "priors", "weight_sets", "copy_features", *self.model_tables),
        )
        plain.make(*self.plain_steps[:-1], **values)
        decided = _with_index(plain, evidence, learned, task) if evidence.has_index else plain
        return Predictions(decided.make(self.plain_steps[-1], **values))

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
    if evidence.has_labels:
        chain = _asked(engine, evidence, learned, task)
        scoring.shortlist(chain, evidence)
        scoring.score(chain, evidence)
        chain.drop("shortlists", "further_features")
    else:
        chain = index_weighing.unscored(engine, evidence, learned.tables["blend_codes"], task.to_code)
    if evidence.has_index:
        chain = _with_index(chain, evidence, learned, task)
    scoring.decide(chain, evidence, n_leading)
    chain.pipe("probabilities", smallest=smallest)
    if evidence.has_labels:
        chain.drop("situations")
    return chain


def _with_index(scored: Chain, evidence: Evidence, learned: Learned, task: Task) -> Chain:
    experts = index_weighing.Experts.ask(scored, evidence, learned.tables, task.to_code, task.group_names)
    return experts.weigh(learned.tables["index_weights"])


def by_index_alone(engine: Engine, learned: Learned) -> Learned:
    """For titles, which a model that learned from no text cannot read in another way."""
    return learning.without_labels(engine, Columns(restrictor="none", text=["title"]), learned.tables)
