"""An evaluation's tables, what they come to, and how the terminal shows them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

lazy import pyarrow as pa

from ..arrays import ArrowTable
from .method_names import method_name
from .sections import Section, as_text
from .words import counted, listed, percent, points

METRICS = ("accuracy", "decided_accuracy", "coverage", "top3_accuracy", "macro_f1", "calibration_error")
SHARES = (
    *METRICS,
    "share_coded",
    "threshold",
    "difference",
    "lower",
    "upper",
    "tested",
    "reweighted",
    "matched",
    "with_copy",
)
ASSUMPTION = (
    "Test accuracy, reweighted to the unlabelled postings' mix of groups, sources and numbers of skills, and to the "
    "share of them that has a labelled copy ('with_copy'). It assumes that within such a cell unlabelled postings are "
    "as easy to code as labelled ones, which only codes that arrive later can confirm. 'matched' is the share whose "
    "own cell had five test rows; the others borrow from wider cells."
)
CLOSE, ROUGH = 0.03, 0.08  # the calibration errors up to which a confidence is called reliable, and a rough guide
FEW_TESTS = 100  # an accuracy measured on fewer can be ten points out


@dataclass
class Evaluation:
    """docs/evaluation.md defines each table."""

    how: str
    wanted: float
    notes: list[str]
    summary: ArrowTable
    breakdown: ArrowTable = field(repr=False)
    levels: ArrowTable = field(repr=False)
    confusions: ArrowTable = field(repr=False)
    reliability: ArrowTable = field(repr=False)
    risk_coverage: ArrowTable = field(repr=False)
    thresholds: ArrowTable = field(repr=False)
    paired: ArrowTable = field(repr=False)
    estimate: ArrowTable = field(repr=False)

    def __str__(self) -> str:
        return as_text(self.sections())

    def sections(self) -> list[Section]:
        def section(title: str, text: str, table: pa.Table) -> list[Section]:
            return [Section(title, text, table, SHARES)] if table.num_rows else []

        decided = "Decided rows are those that a model chose, not a fallback. Coverage is the share with any code."
        paired = "Each method minus the first, on the same postings, with a 95% interval and the splits won and lost."
        reach = f"The lowest confidence at which the postings kept are {self.target} right."
        return [
            Section(text=" ".join(self.findings(name=str))),  # methods go by the names that --method takes
            *section("Accuracy", f"{self.how} {decided}", self.summary),
            *section("Paired differences", paired, self.paired),
            *section("Expected accuracy on the postings that are being coded", ASSUMPTION, self.estimate),
            *section("Threshold", reach, self.thresholds),
            Section(text="\n".join(self.notes)),
        ]

    @property
    def target(self) -> str:
        return percent(self.wanted)

    def ranking(self) -> list[dict[str, Any]]:
        """A row for each method from all the tables that have one, the most accurate first. Ties stay as named."""
        rows = {row["variant"]: row for row in self.summary.to_pylist()}
        kept = self.thresholds.drop_columns("accuracy").append_column("kept_accuracy", self.thresholds["accuracy"])
        for table in (kept, self.paired, self.estimate):
            for row in table.to_pylist():
                rows[row["variant"]] |= row
        return sorted(rows.values(), key=lambda row: -row["accuracy"])

    def findings(self, name: Callable[[str], str] = lambda variant: f"“{method_name(variant)}”") -> list[str]:
        """Three sentences: on the best method's accuracy, on its confidence, and on how much it can code."""
        best, *others = self.ranking()
        subject = name(best["variant"]) if others and others[0]["accuracy"] == best["accuracy"] else "it"
        tested = f"only {counted(best['n'], 'test posting')}" if best["n"] < FEW_TESTS else "the test postings"
        accuracy = (
            f"{_contest(best, others, name)}: {subject} gave the right code to {best['accuracy']:.1%} of {tested}"
        )
        if "reweighted" in best:
            to_code = counted(best["n_unlabelled"], "posting")
            accuracy += f", and is expected to get {best['reweighted']:.1%} right among the {to_code} still to be coded"
        reach, widest = _reach(best, self.target), max([best, *others], key=lambda row: row["share_coded"])
        if widest is not best:
            reach += f"; {name(widest['variant'])} could code {widest['share_coded']:.1%} at that accuracy"
        return [f"{accuracy}.", _trust(best["calibration_error"], round(best["n"] * best["coverage"])), f"{reach}."]


def confidence(threshold: float) -> str:
    """An overconfident method's threshold lies so near 1 that one decimal would show it as 100%."""
    return f"{threshold:.1%}" if threshold < 0.999 else f"{100 * threshold:.9g}%"


def _contest(best: dict[str, Any], others: list[dict[str, Any]], name: Callable[[str], str]) -> str:
    winner = name(best["variant"])
    if not others:
        return f"One method was tested, {winner}"
    opening = f"Of {len(others) + 1} methods tested,"
    if tied := [name(row["variant"]) for row in others if row["accuracy"] == best["accuracy"]]:
        return f"{opening} {listed([winner, *tied]) if len(tied) < 3 else len(tied) + 1} tied for first place"
    if best["variant"] == "modal":
        return f"{opening} none beat the baseline, {winner}"
    # Only differences from the first method have an interval, so other leads are not judged.
    for rival in others:
        for one, other in ((best, rival), (rival, best)):
            if one.get("against") == other["variant"] and (one["lower"] is None or one["lower"] <= 0 <= one["upper"]):
                return f"{opening} {winner} did best, though its lead over {name(rival['variant'])} may be chance"
    return f"{opening} {winner} did best"


def _trust(error: float | None, n_coded: int) -> str:
    if error is None:
        return "It gave no posting a code, so its confidence could not be tested."
    if n_coded < FEW_TESTS:
        return "Too few postings got a code to tell how far its confidence can be trusted."
    gap = f"off by {points(error)} on average"
    verdict = "reliable" if error <= CLOSE else "only a rough guide" if error <= ROUGH else "not reliable"
    return f"Its own estimate of how likely a code is to be right (its confidence) was {verdict}: {gap}."


def _reach(best: dict[str, Any], target: str) -> str:
    if best["threshold"] is None:
        return f"Not even its most confident codes reached the target of {target} right"
    if best["share_coded"] == 1:
        return f"In the test it met the target of {target} right without setting any code aside"
    n_kept = round(best["share_coded"] * best["n"])
    doubt = f", but that rests on only {counted(n_kept, 'posting')}" if n_kept < FEW_TESTS else ""
    return (
        f"By keeping only codes with a confidence of {confidence(best['threshold'])} or more, it coded "
        f"{best['share_coded']:.1%} of the test postings at the target of {target} right{doubt}"
    )
