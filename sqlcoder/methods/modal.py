"""Each group's commonest code: a method of its own, and the fallback of others."""

from dataclasses import dataclass

from ..engine.chain import Engine, Table
from ..engine.templates import Sql
from ..io.finding import Reading
from .method import Learned, Method, Predictions, Task


@dataclass(frozen=True)
class Fallback:
    codes: Table  # of each group
    predictions: Table  # for each posting to code

    @classmethod
    def of(cls, engine: Engine, candidates: Sql, to_code: Sql) -> Fallback:
        chain = engine.chain("modal", candidates=candidates, to_code=to_code)
        return cls(chain.make("modal_codes"), chain.pipe("modal_predictions"))

    def complete(self, engine: Engine, decided: Sql) -> Table:
        """Predictions for all postings, from those for the ones that a method has `decided`."""
        return engine.chain("modal", decided=decided, modal_predictions=self.predictions).pipe("predictions")


class Modal(Method):
    name = "modal"
    reading = Reading(needs=("id", "group"), skills=False, evidence=False)
    ignores = (*Method.ignores, "sector")

    def predict(self, engine: Engine, learned: Learned, task: Task, with_scores: bool = False) -> Predictions:
        return Predictions(Fallback.of(engine, self.candidates(engine, learned, task), task.to_code).predictions)
