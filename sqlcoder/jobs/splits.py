"""How labelled postings are divided into training and test rows for an evaluation."""

from dataclasses import dataclass, replace

from ..engine.chain import Chain, stacked
from ..engine.runner import Runner
from ..engine.templates import Sql
from ..errors import InputError
from ..io.finding import FoundInputs
from ..io.postings import Postings
from ..io.reviews import NO_TARGETED
from ..io.sources import Field
from ..methods.method import Task
from ..options.commands import EvaluateOptions

MAX_SPLITS = 120
OF_COPIES, MOST_COPIES = "", 5_000  # the split of sql/evaluation/splits/copy_tests.sql, and its size
FEW_REPOSTS = 30  # too few to measure by
HOLDOUT = "Repeated holdout"
_OF_HOLDOUT = ("repeats", "test_share", "seed")


@dataclass(frozen=True)
class Splits:
    names: list[str]
    kind: str  # the term for how they were made, if there is one
    how: str  # a sentence on that
    judged: Sql
    test_rows: Sql
    keeps_copies: bool  # of test rows in training, as the user's own folds do
    repeats_adverts: bool = False  # the split of copies tests postings that it trains on

    def __str__(self) -> str:
        return f"{self.kind}: {self.how[0].lower()}{self.how[1:]}" if self.kind else self.how

    def enter(self, run: Runner, postings: Postings, split: str) -> tuple[Chain, Task]:
        """The split's training rows as the labelled postings, and its test rows, without codes, as those to code."""
        tables = {"postings": postings.all, "labelled": postings.labelled, "skill_names": postings.skill_names}
        chain = run.chain("evaluation/splits", judged=self.judged, test_rows=self.test_rows, **tables)
        is_of_copies = split == OF_COPIES
        keeps = {"keeps_copies": self.keeps_copies or is_of_copies, "keeps_all": self.repeats_adverts and is_of_copies}
        training = chain.pipe("split_training", split=split, **keeps)
        test = chain.make("split_test", split=split)
        if not run.count(training):
            raise InputError(f"the split {split} leaves no labelled posting to learn from.")
        parts = {"labelled": training, "to_code": test, "training_skills": chain.pipe("training_skills")}
        return chain, replace(Task.of(postings), targeted=NO_TARGETED, **parts)  # type: ignore[arg-type]


def pick_folds(inputs: FoundInputs, column: str | None) -> Sql | None:
    fields = {"id": Field(inputs.columns.id), "fold": Field(column, "text", option="--fold")}
    return None if column is None else inputs.source.pick(fields).relation


def _testable(run: Runner, judged: Sql, postings: Postings) -> Sql:
    """Targeted reviews are the hardest postings, so they are learned from and not tested, unless there is no other."""
    chain = run.chain("evaluation/splits", judged=judged, targeted=postings.reviews.targeted)
    n_targeted = run.count(chain["targeted"])
    if not n_targeted:
        return judged
    are_all = n_targeted >= run.count(judged)
    run.note(
        "All labels are reviews that were not drawn at random, so the accuracy on other postings may differ."
        if are_all
        else f"Reviews that were not drawn at random are learned from and not tested: {n_targeted:,}."
    )
    return chain.make("testable", are_all=are_all)


def make_splits(
    run: Runner, options: EvaluateOptions, postings: Postings, judged: Sql, folds: Sql | None, tests_copies: bool
) -> Splits:
    chain = run.chain("evaluation/splits", judged=_testable(run, judged, postings))
    months = chain.make("recent_months", months=options.months)
    if folds is not None:
        tests, idle = chain.make("fold_tests", picked_folds=folds), ["split", "months", *_OF_HOLDOUT]
        kind, how = "", f'Each value of "{options.fold}" is tested on a model of the others.'
    elif options.split == "walk-forward" or (options.split == "auto" and run.count(months)):
        tests, idle = chain.make("month_tests"), list(_OF_HOLDOUT)
        kind, how = "Walk-forward", "Each month is tested on a model of the months before it."
    else:
        tests, idle = chain.make("holdout_tests", **{name: getattr(options, name) for name in _OF_HOLDOUT}), ["months"]
        kind, how = HOLDOUT, f"{options.test_share:.0%} of each code's adverts are tested on a model of the rest."
    run.note_unused("on this kind of split", **dict.fromkeys(options.given(idle), True))
    names = run.value(f"list_sort(list(DISTINCT split))[:{MAX_SPLITS + 1}]", tests) or []
    if len(names) > MAX_SPLITS or (folds is not None and len(names) < 2):
        raise InputError(f'column "{options.fold}" must divide the labelled postings into 2 to {MAX_SPLITS} folds.')
    if not names and options.split == "walk-forward":
        raise InputError("walk-forward needs labelled postings in two months or more. Use --date, or --split holdout.")
    if not names:
        raise InputError("there are too few labelled postings to hold any out.")
    if folds is None:
        how += " No copy of a tested advert is learned from."
    splits = Splits(names, kind, how, judged, tests, keeps_copies=folds is not None)
    if not tests_copies:
        return splits
    are_few = run.value("count(*) FILTER (is_last_copy)", chain["judged"]) < FEW_REPOSTS
    copies = chain.make("copy_tests", most=MOST_COPIES, are_few=are_few)
    return replace(splits, names=[*names, OF_COPIES], test_rows=stacked([tests, copies]), repeats_adverts=are_few)
