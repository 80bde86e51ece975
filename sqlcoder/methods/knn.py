"""The Jaccard k-NN coder of skillviz."""

from collections.abc import Hashable, Iterator, Sequence
from functools import partial
from typing import Any, Self

from ..engine.chain import Engine, Table
from ..engine.runner import Runner
from ..options.declaration import Options, option
from ..options.limits import CAP, MAX_K, Range
from .method import Learned, Method, Predictions, Reasons, Task
from .modal import Fallback
from .search import NO_PAIR_BUDGET, UseNeighbours, search

_NEIGHBOURS = Range(1, MAX_K, whole=True)
_OF_THE_VOTE = ("k", "sector_boost")  # the settings that do not change the search


class KnnSettings(Options, group="--method knn"):
    k: int = option("N", "neighbours", default=7, limits=_NEIGHBOURS)
    sector_boost: float = option(
        "X", "the weight of a neighbour in the same sector", default=5.0, limits=Range(1e-6, 1_000_000)
    )
    max_train: int | None = option("N", "cap each pool", default=None, usual="no cap", limits=CAP)
    rescue: bool = option(None, "code postings without a group from all labelled postings", default=False)
    rescue_k: int = option("N", "neighbours in the rescue pass", default=10, limits=_NEIGHBOURS)
    rescue_max_train: int | None = option("N", "the rescue pass's pool", default=200_000, limits=CAP)


class Knn(Method):
    name, Settings = "knn", KnnSettings
    plain_steps = ("plain/knn/pool", "plain/knn/neighbours", "plain/knn/votes")

    def __init__(self, settings: Options, pair_budget: Any = NO_PAIR_BUDGET) -> None:
        super().__init__(settings)
        self._pair_budget = pair_budget

    def predict(self, engine: Engine, learned: Learned, task: Task, with_scores: bool = False) -> Predictions:
        fallback, (votes, *scores) = self._search(engine, task, partial(self._vote, with_scores=with_scores))
        return Predictions(fallback.complete(engine, votes), *scores)

    def _search(self, engine: Engine, task: Task, use: UseNeighbours) -> tuple[Fallback, list[Table]]:
        fallback = Fallback.of(engine, self.candidates(engine, Learned({}), task), task.to_code)
        chain = engine.chain("knn", labelled=task.labelled, to_code=task.to_code, modal_codes=fallback.codes)
        queries, pool = chain.pipe("queries", **self.settings), chain.pipe("pool", **self.settings)
        tables = {"queries": queries, "pool": pool, "skill_names": task.skill_names}
        return fallback, search(engine, **tables, use=use, pair_budget=self._pair_budget)

    def _vote(self, engine: Engine, neighbours: Table, with_scores: bool) -> list[Table]:
        chain = engine.chain("knn", neighbours=neighbours)
        (chain.make if with_scores else chain.pipe)("totals", **self.settings)
        return [chain.pipe("votes"), chain.pipe("scores")] if with_scores else [chain.pipe("votes")]

    def shared_work(self) -> Hashable:
        return self.name, *(value for name, value in self.settings.items() if name not in _OF_THE_VOTE)

    @classmethod
    def predict_together(cls, engine: Engine, methods: Sequence[Self], task: Task) -> Iterator[Predictions]:
        """One search, with the largest k, serves them all."""
        widest = max(methods, key=lambda method: method.settings["k"])
        fallback, (neighbours,) = widest._search(engine, task, lambda _, found: [found])
        for method in methods:
            with engine.temporary():
                votes, scores = method._vote(engine, neighbours, with_scores=True)
                yield Predictions(fallback.complete(engine, votes), scores)

    def explain(self, run: Runner, learned: Learned, task: Task, likely: Table) -> Reasons:
        _, (neighbours,) = self._search(run, task, lambda _, found: [found])
        is_rescued = bool(run.value("bool_or(is_global)", neighbours))
        counts = self._group_counts(run, task, of_all=is_rescued)
        chain = run.chain(
            "explain/knn", likely=likely, neighbours=neighbours, labelled=task.labelled, group_counts=counts
        )
        voters = chain.make("voters", **self.settings)
        pool = "all labelled postings" if is_rescued else Reasons.compared_with
        tie_rule = "the code of the nearest neighbour" if run.count(voters) else Reasons.tie_rule
        return Reasons(chain.pipe("vote_counts"), chain.pipe("votes_cast"), voters, pool, tie_rule)
