"""How labelled postings are divided into training and test rows for an evaluation."""

from dataclasses import dataclass

from .arguments import check_arguments, check_choice
from .errors import InputError
from .job import Job
from .runner import Runner

MAX_SPLITS = 120


@dataclass(frozen=True)
class Splitting:
    split: str = "auto"
    months: int = 6
    repeats: int = 3
    test_share: float = 0.2
    seed: int = 1
    fold: str | None = None

    def __post_init__(self) -> None:
        check_choice("split", self.split, ("auto", "walk-forward", "holdout"))
        check_arguments(months=self.months, repeats=self.repeats, test_share=self.test_share, seed=self.seed)

    @property
    def needs_dates(self) -> bool:
        return self.fold is None and self.split != "holdout"

    def make(self, job: Job) -> tuple[list[str], str]:
        """Make `test_rows` from `judged`. Returns the splits' names, and a sentence on how they were made."""
        run, changed = job.run, {name: value != getattr(Splitting, name) for name, value in vars(self).items()}
        run.make("recent_months", months=self.months)
        if self.fold is not None:
            run.make("fold_tests", into="test_rows")
            how, reads = f'Each value of "{self.fold}" is tested on a model of the others.', ["fold"]
        elif self.split == "walk-forward" or (self.split == "auto" and run.count("recent_months")):
            run.make("month_tests", into="test_rows")
            how, reads = "Walk-forward: each month is tested on a model of the months before it.", ["split", "months"]
        else:
            run.make("holdout_tests", into="test_rows", **vars(self))
            how = f"Repeated holdout: {self.test_share:.0%} of each code's postings are tested on a model of the rest."
            reads = ["split", "repeats", "test_share", "seed"]
        run.note_unused("on this kind of split", **(changed | dict.fromkeys(reads, False)))
        names = [row["split"] for row in run.rows("split_names", most=MAX_SPLITS + 1)]
        if len(names) > MAX_SPLITS or (self.fold is not None and len(names) < 2):
            raise InputError(f'column "{self.fold}" must divide the labelled postings into 2 to {MAX_SPLITS} folds.')
        if not names and self.split == "walk-forward":
            raise InputError(
                "walk-forward needs labelled postings in two months or more. Use --date, or --split holdout."
            )
        if not names:
            raise InputError("there are too few labelled postings to hold any out.")
        return names, how


def enter_split(run: Runner, split: str) -> None:
    """Make `labelled` the split's training rows and `to_code` its test rows, which have no code."""
    run.pipe("split_training", into="labelled", split=split)
    run.make("split_test", into="to_code", split=split)
    run.pipe("training_skills")
