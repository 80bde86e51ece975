"""What `review` returns, and how it is shown."""

from dataclasses import dataclass, field
from typing import Any

from ..arrays import ArrowTable
from .sections import Section, as_text
from .words import counted

SHARES = ("accuracy", "lower", "upper", "claimed", "claimed_for_rest")


@dataclass
class Review:
    """`table` is the sheet, if one was made. The other tables describe all decisions so far."""

    reviewers: ArrowTable = field(repr=False)
    disagreements: ArrowTable = field(repr=False)
    accuracy: ArrowTable = field(repr=False)  # a row for each run whose sample has decisions
    alpha: float | None
    n_shared: int  # the postings to which two reviewers or more gave a code
    notes: list[str]
    table: ArrowTable | None = field(default=None, repr=False)

    def __str__(self) -> str:
        sections = [Section(text="\n".join(self.notes))]
        if self.table is None:
            sections += [Section("Decisions", "" if self.reviewers.num_rows else "None yet.", self.reviewers)]
            sections += [self._agreement()] if self.n_shared or self.disagreements.num_rows else []
            sections += [self._accuracy()] if self.accuracy.num_rows else []
        return as_text(sections)

    def _agreement(self) -> Section:
        n_disputed = len(self.disagreements.column(0).unique())
        text = f"Reviewers disagree on {counted(n_disputed, 'posting')}, where the latest decision counts."
        text = text if n_disputed else "Reviewers disagree on no posting."
        if self.n_shared:
            alpha = "undefined, as all have one code" if self.alpha is None else f"{self.alpha:.3f}"
            text += f" On the {self.n_shared:,} that several gave a code, Krippendorff's alpha is {alpha}."
        return Section("Agreement", text, self.disagreements)

    def _accuracy(self) -> Section:
        rows = self.accuracy.to_pylist()
        return Section("Accuracy of the imputed codes, from random samples", _finding(rows[-1]), rows, SHARES)


def _finding(row: dict[str, Any]) -> str:
    if not row["decided"]:
        return f"No posting of the sample of run {row['run_id']} was given a code."
    verdict = (
        "too high"
        if row["claimed"] > row["upper"]
        else "too low"
        if row["claimed"] < row["lower"]
        else "within that interval"
    )
    decided = counted(row["decided"], "imputed code is", "imputed codes are")
    text = (
        f"In run {row['run_id']}, {row['accuracy']:.1%} of {decided} right, with a 95% "
        f"interval of {row['lower']:.1%} to {row['upper']:.1%}. Their mean confidence is {row['claimed']:.1%}, which "
        f"is {verdict}."
    )
    if row["skipped"]:
        text += f" That interval is wider, as the reviewer skipped {counted(row['skipped'], 'row')} on the way."
    if n_open := row["drawn"] - row["decided"]:
        rest = counted(n_open, "that was drawn has", "that were drawn have")
        text += f" The other {rest} no code from a reviewer, and a mean confidence of {row['claimed_for_rest']:.1%}."
    return text
