"""An evaluation's tables, and how they are shown."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from .sections import Section, as_text

if TYPE_CHECKING:
    import pyarrow as pa

METRICS = ("accuracy", "decided_accuracy", "coverage", "top3_accuracy", "macro_f1", "calibration_error")
SHARES = (
    *METRICS,
    "confidence",
    "share_coded",
    "threshold",
    "difference",
    "lower",
    "upper",
    "tested",
    "reweighted",
    "matched",
    "with_copy",
    "share_of_errors",
)
BREAKDOWNS = {
    "method": "By how the code was decided",
    "pool_size": "By labelled postings in the group",
    "n_skills": "By number of skills",
    "month": "By month",
    "twin": "With and without a copy in training",
    "split": "By split",
}
ASSUMPTION = (
    "Test accuracy, reweighted to the unlabelled postings' mix of groups, sources and numbers of skills, and to the "
    "share of them that has a labelled copy ('with_copy'). It assumes that within such a cell unlabelled postings are "
    "as easy to code as labelled ones, which only codes that arrive later can confirm. 'matched' is the share whose "
    "own cell had five test rows; the others borrow from wider cells."
)


@dataclass
class Evaluation:
    """docs/evaluation.md defines each table."""

    how: str
    wanted: float
    notes: list[str]
    summary: pa.Table
    breakdown: pa.Table = field(repr=False)
    levels: pa.Table = field(repr=False)
    confusions: pa.Table = field(repr=False)
    reliability: pa.Table = field(repr=False)
    risk_coverage: pa.Table = field(repr=False)
    thresholds: pa.Table = field(repr=False)
    paired: pa.Table = field(repr=False)
    estimate: pa.Table = field(repr=False)

    def __str__(self) -> str:
        return as_text(self.sections())

    def sections(self) -> list[Section]:
        def section(title: str, text: str, table: pa.Table, **more: Any) -> list[Section]:
            return [Section(title, text, table, SHARES, **more)] if table.num_rows else []

        decided = "Decided rows are those that a model chose, not a fallback. Coverage is the share with any code."
        paired = "Each method minus the first, on the same postings, with a 95% interval and the splits won and lost."
        reach = f"The lowest confidence at which the postings kept are {self.wanted:.0%} right."
        sections = [
            *section("Accuracy", f"{self.how} {decided}", self.summary),
            *section("Paired differences", paired, self.paired),
            *section("Expected accuracy on the postings that are being coded", ASSUMPTION, self.estimate),
            *section("Threshold", reach, self.thresholds),
            *section(
                "Accuracy against the share coded",
                "Postings are kept from the most confident down.",
                self.risk_coverage,
                chart=_lines(self.risk_coverage, "share_coded"),
                page_only=True,
            ),
            *section(
                "Reliability",
                "Ten bins of equal count, with tied confidences together. The diagonal is perfect.",
                self.reliability,
                chart=_lines(self.reliability, "confidence", diagonal=True),
                page_only=True,
            ),
            *section("By level of the code", "Codes are cut to each level.", self.levels, page_only=True),
        ]
        dimensions = self.breakdown["dimension"].to_pylist()
        for dimension, title in BREAKDOWNS.items():
            rows = self.breakdown.filter([each == dimension for each in dimensions]).drop_columns("dimension")
            chart = _lines(rows, "band") if dimension in ("pool_size", "n_skills", "month") else None
            sections += section(title, "", rows, chart=chart, page_only=True)
        sections += section("Commonest confusions", "", self.confusions, page_only=True)
        return [*sections, Section(text="\n".join(self.notes))]


def _lines(table: pa.Table, across: str, diagonal: bool = False) -> Callable[[Any], None]:
    """Accuracy against a column, with a line for each method."""

    def draw(axes: Any) -> None:
        from matplotlib.ticker import PercentFormatter

        rows = table.to_pylist()
        if diagonal:
            axes.plot([0, 1], [0, 1], color="grey", linestyle=":")
        for variant in dict.fromkeys(row["variant"] for row in rows):
            own = [row for row in rows if row["variant"] == variant]
            axes.plot([row[across] for row in own], [row["accuracy"] for row in own], marker=".", label=variant)
        axes.set(xlabel="" if across == "band" else across.replace("_", " "), ylabel="accuracy")
        for axis in (axes.yaxis,) if across == "band" else (axes.xaxis, axes.yaxis):
            axis.set_major_formatter(PercentFormatter(1))
        axes.legend()

    return draw
