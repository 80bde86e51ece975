"""What every coding method offers. A new one needs only a `name` and `predict`: the rest has defaults."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Self

from ..engine.chain import Engine, Table, as_table, no_rows
from ..engine.runner import Runner
from ..engine.templates import Sql
from ..io.codes import Codes
from ..io.columns import Columns
from ..io.finding import Reading
from ..io.index import NO_GROUP_NAMES, Index
from ..io.models import Model
from ..io.postings import Postings, Sources
from ..io.reviews import NO_TARGETED
from ..options.declaration import Options

NO_SCORES = no_rows(posting_id="INTEGER", code="VARCHAR", score="DOUBLE", method="VARCHAR")
NO_PROBABILITIES = no_rows(posting_id="INTEGER", code="VARCHAR", probability="DOUBLE")
NO_HELD_OUT = no_rows(from_confidence="DOUBLE", n="BIGINT", n_right="BIGINT", n_expected="DOUBLE")
NO_EVIDENCE = as_table("evidence", f"FROM {no_rows(code='VARCHAR', kind='VARCHAR', token='VARCHAR', weight='DOUBLE')}")
NO_NEIGHBOURS = no_rows(
    nearness="INTEGER", id="VARCHAR", code="VARCHAR", similarity="DOUBLE", same_sector="BOOLEAN", skill_ids="INTEGER[]"
)


@dataclass(frozen=True)
class Task:
    """Postings to learn from, and postings to code. docs/architecture.md has their columns."""

    columns: Columns
    labelled: Sql
    to_code: Sql
    skill_names: Sql
    training_skills: Sql  # those of the names that a model may know of
    targeted: Sql = NO_TARGETED  # the labelled postings that were picked for review, and so stand for no others
    index: Index | None = None
    group_names: Sql = NO_GROUP_NAMES

    @classmethod
    def of(cls, postings: Postings) -> Task:
        names, targeted = postings.skill_names, postings.reviews.targeted
        of_index = (postings.index, postings.group_names)
        return cls(postings.columns, postings.labelled, postings.to_code, names, names, targeted, *of_index)


@dataclass(frozen=True)
class Learned:
    tables: Mapping[str, Sql]
    parameters: Mapping[str, Any] = field(default_factory=dict)  # saved with a model
    fitted: Any = None  # what an optimiser found, for a script to repeat

    def added_to(self, sources: Sources) -> Sources:
        """A saved model's first two tables are its skills and its codes."""
        skills, codes, *_ = self.tables.values()
        return replace(sources, model_skills=skills, model_codes=codes)


@dataclass(frozen=True)
class Checks:
    """What a calibrated model knows of its labels and its errors, by which totals are corrected."""

    labels: Sql
    copies: Sql
    residuals: Sql
    dispersion: Sql


@dataclass(frozen=True)
class Predictions:
    table: Sql  # posting_id, code, confidence, method: a row for each posting to code
    scores: Sql = NO_SCORES  # the log odds of the codes that were weighed
    probabilities: Sql = NO_PROBABILITIES
    narrowed: Sql | None = None  # the shares within coarse codes, if a posting had one


@dataclass(frozen=True)
class Reasons:
    """What `explain` shows of one posting."""

    facts: Sql  # code, n_labelled, and whatever else the method knows of each candidate
    evidence: Table = NO_EVIDENCE  # a query, in the order to show
    neighbours: Sql = NO_NEIGHBOURS
    compared_with: str = "the labelled postings of its group"
    tie_rule: str = "the smaller code"
    adds_up: bool = False  # the weights of `evidence`, to each code's `score`


def named_predictions(engine: Engine, postings: Postings, found: Predictions) -> Table:
    """The query for the predictions under the postings' own ids."""
    return engine.chain("results", predictions=found.table, postings=postings.all).query("named_predictions")


class Method(ABC):
    name: ClassVar[str]
    Settings: ClassVar[type[Options]] = Options
    reading: ClassVar[Reading] = Reading(needs=("id", "skills"), evidence=False)
    ignores: ClassVar[tuple[str, ...]] = ("parent", "parents", "covariate", "text", "index", "official")  # options
    is_calibrated: ClassVar[bool] = False  # it gives `probabilities`
    is_fitted: ClassVar[bool] = False  # `learn` needs data at hand, for an optimiser
    plain_steps: ClassVar[tuple[str, ...]] = ()  # its definition under sql/plain. The last one decides
    model_tables: ClassVar[tuple[str, ...]] = ()  # what a saved model holds: `model_skills`, the codes, and any others
    fixed_by_training: ClassVar[tuple[str, ...]] = ()  # the switches that a saved model cannot take up

    def __init__(self, settings: Options) -> None:
        self.settings = settings.values()

    def learn(
        self, engine: Engine, task: Task, for_any_posting: bool = False, earlier: Learned | None = None
    ) -> Learned:
        """`for_any_posting` is for a saved model. `earlier` has what was fitted on the same task."""
        return Learned({})

    def open(self, run: Runner, model: Model) -> Learned:
        """What a saved model of any format has learned, in the order of `model_tables`."""
        return Learned(model.attach(run, self.model_tables), model.parameters)

    def to_save(self, learned: Learned) -> dict[str, Sql]:
        return {name: learned.tables[name] for name in self.model_tables}

    @abstractmethod
    def predict(self, engine: Engine, learned: Learned, task: Task, with_scores: bool = False) -> Predictions:
        """Code `task.to_code`. It must not read `task.labelled` if it has `model_tables`."""

    def candidates(self, engine: Engine, learned: Learned, task: Task) -> Table:
        """The weight `n` of each code in each group, which decides where the method has nothing to go on."""
        return engine.chain("crosswalk", labelled=task.labelled).make("candidates", min_n=0)

    def log_odds(self, engine: Engine, learned: Learned, task: Task, allowed: Sql, codes: Codes) -> Table:
        """Weigh the codes that each posting is `allowed` under its coarse one. A code with no row cannot be given."""
        return self.odds_or_counts(engine, learned, task, self.predict(engine, learned, task, True).scores, allowed)

    def odds_or_counts(self, engine: Engine, learned: Learned, task: Task, scores: Sql, allowed: Sql | None) -> Table:
        chain = engine.chain(
            "coarse", scores=scores, to_code=task.to_code, candidates=self.candidates(engine, learned, task)
        )
        return chain.pipe("log_odds", allowed_codes=allowed)

    def explain(self, run: Runner, learned: Learned, task: Task, likely: Table) -> Reasons:
        """For a task of one posting, whose `likely` codes have a `place` each."""
        return Reasons(self._group_counts(run, task))

    def define(self, engine: Engine, learned: Learned, task: Task) -> Predictions:
        """For a method that `is_fitted`: its `plain_steps`, on what it has learned."""
        raise NotImplementedError

    def held_out(self, learned: Learned) -> Sql:
        """How often held-out postings were right, by confidence."""
        return NO_HELD_OUT

    def checks(self, learned: Learned) -> Checks | None:
        return None

    def later_than(self, learned: Learned) -> str | None:
        """The day after which a posting's date changes its confidence."""
        return None

    def shared_work(self) -> Hashable:
        """Methods for which this is equal go to `predict_together` in an evaluation."""
        return id(self)

    @classmethod
    def predict_together(cls, engine: Engine, methods: Sequence[Self], task: Task) -> Iterator[Predictions]:
        """Learn and predict, with scores, by each method in turn."""
        for method in methods:
            yield method.predict(engine, method.learn(engine, task), task, with_scores=True)

    def uses_dates(self, n_labelled: int) -> bool:
        """Whether dates matter so much to what it learns from so many postings that an unreadable one stops it."""
        return False

    def known(self, run: Runner, learned: Learned) -> Table:
        """For a saved model: the `group_code`s and `skill_id`s that it has seen."""
        return run.chain(self.name, **learned.tables).pipe("known")

    def n_postings_held(self, run: Runner, learned: Learned) -> int:
        """How many rows of the user's data a saved model holds."""
        return 0

    def _group_counts(self, run: Runner, task: Task, of_all: bool = False) -> Table:
        return run.chain("explain", labelled=task.labelled, to_code=task.to_code).pipe("group_counts", of_all=of_all)
