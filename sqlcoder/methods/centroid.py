"""Skill profiles, and the centroid coder that scores postings against them."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ..engine.chain import Chain, Engine, Table, stacked
from ..engine.runner import Runner
from ..engine.templates import Sql, literal
from ..options.declaration import Options, option
from ..options.limits import MAX_SKILLS_PER_POSTING, NOT_NEGATIVE, POSITIVE, Range
from . import blocks
from .method import NO_SCORES, Learned, Method, Predictions, Reasons, Task
from .modal import Fallback
from .search import NO_PAIR_BUDGET

# Their formulas are in macros/distances.sql.
DISTANCES = (
    "multinomial_nb", "complement_nb", "bernoulli_nb", "hellinger", "cosine", "dice",
    "l2", "l1", "chisq", "jsd", "tfidf_cosine", "balassa_cosine",
)  # fmt: skip
SMALL_JOB = 2_000_000  # (skill, candidate) cells that are scored in pieces while a class is still being planned
PIECE_WIDTH = 15


class CentroidSettings(Options, group="--method centroid"):
    """The defaults are the best measured setting."""

    distance: str = option("NAME", ", ".join(DISTANCES), default="bernoulli_nb", limits=DISTANCES)
    prior_weight: float = option("X", "the weight of how common a code is", default=1.0, limits=Range(0, 1_000_000))
    smooth_alpha: float = option("X", "added to each count", default=0.1, limits=POSITIVE)
    shrink_beta: float = option("X", "the pull of a profile toward its group's", default=0.0, limits=NOT_NEGATIVE)


class Centroid(Method):
    name, Settings = "centroid", CentroidSettings
    plain_steps = ("plain/centroid/profiles", "plain/centroid/scores", "plain/centroid/winners")
    model_tables = ("model_skills", "pairs", "pair_skills", "pair_sectors")

    def __init__(self, settings: Options, min_support: Any = 1, pair_budget: Any = NO_PAIR_BUDGET) -> None:
        self.settings = {
            name: each if isinstance(each, str) else float(each) for name, each in settings.values().items()
        }
        self._min_support, self._pair_budget = min_support, pair_budget

    def learn(
        self, engine: Engine, task: Task, for_any_posting: bool = False, earlier: Learned | None = None
    ) -> Learned:
        chain = engine.chain("centroid", labelled=task.labelled)
        chain.pipe("crosswalk/candidates", min_n=self._min_support)
        counts = {step: chain.make(step, sector_column=task.columns.sector) for step in self.model_tables[1:]}
        return Learned({"model_skills": task.training_skills, **counts})

    def candidates(self, engine: Engine, learned: Learned, task: Task) -> Table:
        return engine.chain("centroid", **learned.tables).pipe("prior_candidates", **self.settings)

    def predict(self, engine: Engine, learned: Learned, task: Task, with_scores: bool = False) -> Predictions:
        chain, fallback = self._score(engine, learned, task, with_scores)
        return Predictions(
            fallback.complete(engine, chain["winners"]), chain.pipe("scores") if with_scores else NO_SCORES
        )

    def all_scores(self, engine: Engine, learned: Learned, task: Task) -> Table:
        """Every candidate of every posting, with the parts of its score."""
        chain, fallback = self._score(engine, learned, task, with_scores=True)
        return chain.query("explained_scores", modal_predictions=fallback.predictions, **self.settings)

    def explain(self, run: Runner, learned: Learned, task: Task, likely: Table) -> Reasons:
        """What a skill adds is found by scoring the posting without it, which holds for every distance."""
        whole = run.store(self.all_scores(run, learned, task))
        tables = {"to_code": task.to_code, "skill_names": task.skill_names, "pairs": learned.tables["pairs"]}
        chain = run.chain("explain/centroid", explained_scores=whole, **tables)
        with run.extra_pass("without_skill"):
            lacking = run.store(self.all_scores(run, learned, replace(task, to_code=chain.make("each_skill_left_out"))))
        evidence = chain.pipe("explain/contrasts", likely=likely, said=chain.pipe("skill_parts", lacking=lacking))
        return Reasons(chain.pipe("score_parts"), evidence)

    def _score(self, engine: Engine, learned: Learned, task: Task, with_scores: bool) -> tuple[Chain, Fallback]:
        """The chain has `winners` and, `with_scores`, `candidate_scores`."""
        is_linear = engine.value(f"is_linear({literal(self.settings['distance'])})", Sql("(SELECT 1)"), False)
        values = self.settings | {"block_size": blocks.BLOCK_SIZE, "is_linear": is_linear}
        fallback = Fallback.of(engine, self.candidates(engine, learned, task), task.to_code)
        tables = {"to_code": task.to_code, "skill_names": task.skill_names, "modal_codes": fallback.codes}
        chain = engine.chain("centroid", **tables, **learned.tables)
        chain.make("skill_weights", "profile_lines", **values)
        chain.pipe("queries", with_scores=with_scores, **values)
        chain.pipe("costs", chunk_bytes=engine.chunk_bytes, pair_budget=self._pair_budget)

        def score_chunk(chunk: Chain) -> list[Table]:
            _gains(chunk, values)
            scores = (chunk.make if with_scores else chunk.pipe)("candidate_scores", **values)
            return [chunk.pipe("winners"), scores] if with_scores else [chunk.pipe("winners")]

        chain.each_chunk(chain.make("chunks/query_chunks"), score_chunk)
        chain.drop("query_chunks")
        return chain, fallback


def _gains(chunk: Chain, values: Mapping[str, Any]) -> None:
    """Ready `gains`, with a row for each of the chunk's postings and each of its candidates."""
    queries = chunk.pipe("chunks/chunk_queries")
    chunk.make("chunk_lines", "group_skills", "candidate_totals", "candidate_blocks", **values)
    chunk.pipe("sector_terms", **values)
    blocks.meet_queries(chunk, queries, "block_profiles", ["sector_code", "n_skills", "mass"], **values)
    classes = blocks.length_classes(chunk, queries, SMALL_JOB, unseen=(7, 15, 31))
    whole = [chunk.apply("piece_gains", shortest=low, longest=high, width=high, **values) for low, high in classes]
    shortest = classes[-1][1] + 1 if classes else 0
    long = chunk.apply("piece_gains", shortest=shortest, longest=MAX_SKILLS_PER_POSTING, width=PIECE_WIDTH, **values)
    chunk.pipe("gains", in_pieces=long, in_one_piece=stacked(whole) if whole else None)
