"""An evaluation as a page, for a reader who does not know the tool."""

import textwrap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import cycle
from typing import Any

lazy import pyarrow as pa

from .evaluation import FEW_TESTS, Evaluation, confidence
from .method_names import decision_name, method_descriptions, method_name
from .origin import notes_section
from .sections import Section
from .words import listed, month, percent, points

MOST_SHOWN = 4  # methods in a chart, or side by side in a table
_COPIES = {"no twin": "No: a new advert", "twin": "Yes: a repeat"}


def _range(band: str) -> str:
    ends = " to ".join(f"{int(end):,}" for end in band.rstrip("+").split("-"))
    return "None" if band == "0" else ends + (" or more" if band.endswith("+") else "")


# For each dimension of `breakdown`: the section's title, the heading of the bands, and the words for one.
_BREAKDOWNS: dict[str, tuple[str, str, Callable[[str], str]]] = {
    "n_skills": ("Accuracy by number of skills", "Skills listed in the posting", _range),
    "pool_size": ("Accuracy by number of examples", "Coded postings in the same group", _range),
    "twin": ("Accuracy on new and repeated adverts", "Had a copy been learned from?", _COPIES.__getitem__),
    "month": ("Accuracy by month", "Month first seen", lambda band: month(date.fromisoformat(f"{band}-01"))),
    "split": ("Accuracy in each round of the test", "Round", str),
}


@dataclass
class EvaluationPage:
    found: Evaluation
    labels: Mapping[str, str]  # of the codes

    @cached_property
    def ranking(self) -> list[dict[str, Any]]:
        return [
            row | {"method": method_name(row["variant"]), "gap": _gap(row), "lowest": _lowest(row["threshold"])}
            for row in self.found.ranking()
        ]

    @property
    def best(self) -> dict[str, Any]:
        return self.ranking[0]

    @property
    def shown(self) -> dict[str, str]:
        return {row["variant"]: row["method"] for row in self.ranking[:MOST_SHOWN]}

    def sections(self) -> list[Section]:
        return [
            self._accuracy(),
            self._methods(),
            self._reach(),
            *self._trust(),
            *self._mistakes(),
            *self._levels(),
            *self._breakdowns(),
            *self._decisions(),
            notes_section(self.found.notes),
        ]

    def _table(self, title: str, text: str, headings: Mapping[str, str], **more: Any) -> Section:
        """A row for each method. `headings` chooses the columns, which are shares, or texts that stand for them."""
        rows = [{"method": row["method"]} | {name: row.get(name) for name in headings} for row in self.ranking]
        return Section(title, text, rows, list(headings), headings={"method": "Method", **headings}, **more)

    def _accuracy(self) -> Section:
        text = (
            "A posting is an online job advert. To test a method, the known occupation codes of some postings were "
            "hidden, and the method had to find them after learning from other postings."
        )
        headings, footnotes = {"accuracy": "Right in the test"}, ["A posting that got no code counts as wrong."]
        if self.found.paired.num_rows:
            first = method_name(self.found.paired["against"][0].as_py())
            headings["gap"] = f"Percentage points above or below “{first}”"
            footnotes.append("Brackets hold a 95% interval: if it includes zero, the difference may be chance.")
        if "reweighted" in self.best:
            headings["reweighted"] = "Expected right on postings to be coded"
            footnotes.append(
                "\nThe expected figure adjusts the test to the postings still to be coded: their groups, sources and "
                f"numbers of skills, and the {self.best['with_copy']:.1%} that repeat a coded advert. For "
                f"{self.best['matched']:.1%} of them the test had close matches. It assumes that they are as easy to "
                "code as their matches, which this test cannot confirm."
            )
        headings |= {"top3_accuracy": "Right code among its first three", "coverage": "Given a code"}
        return self._table("How often each method was right", text, headings, footnote=" ".join(footnotes))

    def _methods(self) -> Section:
        text = (
            "A posting's group is a class that it already has, such as its occupation in another classification, and "
            "that narrows the choice of codes. Where no groups are used, all postings form one."
        )
        return Section("What the methods do", text, method_descriptions([row["variant"] for row in self.ranking]))

    def _reach(self) -> Section:
        target = self.found.target
        text = (
            "Each code comes with a confidence, from 0% to 100%. An office can keep the confident codes and check the "
            "others. The chart shows how accuracy changes as more is kept, from the most confident down."
        )
        headings = {
            "share_coded": "Test postings kept",
            "kept_accuracy": "Right among those kept",
            "lowest": "Lowest confidence kept",
        }

        def draw(axes: Any) -> None:
            axes.axhline(self.found.wanted, color="grey", linestyle=":", label=f"Target: {target}")
            self._draw_lines(axes, self.found.risk_coverage, "share_coded")
            axes.set(xlabel="Test postings kept, the most confident first", ylabel="Right among those kept")

        reached = listed([f"{row['method']} {row['share_coded']:.1%}" for row in self.ranking[:MOST_SHOWN]])
        return self._table(
            f"How much can be coded at {target} accuracy",
            text + self._left_out(),
            headings,
            chart=draw,
            alt=f"Line chart of accuracy against the share of postings kept. Kept at {target} accuracy: {reached}.",
            footnote="These figures have no margin of safety: on other postings, accuracy may miss the target.",
        )

    def _trust(self) -> list[Section]:
        def draw(axes: Any) -> None:
            axes.plot([0, 1], [0, 1], color="grey", linestyle=":", label="Perfectly reliable")
            self._draw_lines(axes, self.found.reliability, "confidence")
            axes.set(xlabel="Confidence stated", ylabel="Right in the test")

        errors = {row["method"]: row["calibration_error"] for row in self.ranking}
        gaps = {name: points(error) for name, error in errors.items() if error is not None}
        text = (
            "Of the codes given with a confidence of 80%, about 80% should be right. Each point is a band of postings "
            "with similar confidence. Below the dotted line a method is too sure of itself, and above it too modest."
        )
        alt = "Line chart of accuracy against stated confidence. Average gap: "
        alt += listed([f"{name} {gap}" for name, gap in list(gaps.items())[:MOST_SHOWN]]) + "."
        rows = [{"Method": name, "Average gap between confidence and accuracy": gap} for name, gap in gaps.items()]
        title = "How far the confidence can be trusted"
        return [Section(title, text + self._left_out(), rows, chart=draw, alt=alt)] if rows else []

    def _mistakes(self) -> list[Section]:
        def named(code: str) -> str:
            return f"{self.labels[code]} ({code})" if self.labels.get(code, code) != code else code

        rows = [
            {
                "Right code": named(row["truth"]),
                "Code given": named(row["predicted"]),
                "Times": row["n"],
                "Share of wrong codes": row["share_of_errors"],
            }
            for row in self._of_best(self.found.confusions)
        ]
        title = f"The commonest mistakes of “{self.best['method']}”"
        return [Section(title, table=rows, percent=["Share of wrong codes"])] if rows else []

    def _levels(self) -> list[Section]:
        rows = self.found.levels.to_pylist()
        levels = {row["level"] for row in rows}
        if len(levels) < 2:
            return []
        ends = {min(levels): " (broadest)", max(levels): " (full code)"}
        bands = [row | {"band": f"Level {row['level']}{ends.get(row['level'], '')}"} for row in rows]
        text = "A wrong code may still lie in the right branch of the classification, which is enough for broad totals."
        return [self._side_by_side("Accuracy at broader levels", text, "Level of the classification", bands)]

    def _breakdowns(self) -> list[Section]:
        rows, sections = self.found.breakdown.to_pylist(), []
        bands = {each: {row["band"] for row in rows if row["dimension"] == each} for each in _BREAKDOWNS}
        for dimension, (title, heading, words) in _BREAKDOWNS.items():
            if len(bands[dimension]) > 1 and not (dimension == "split" and bands["split"] == bands["month"]):
                own = [row | {"band": words(row["band"])} for row in rows if row["dimension"] == dimension]
                sections.append(self._side_by_side(title, "", heading, own))
        return sections

    def _decisions(self) -> list[Section]:
        rows = [
            {"How the posting was coded": decision_name(row["band"]), "Tested": row["n"], "Right": row["accuracy"]}
            for row in sorted(self._of_best(self.found.breakdown), key=lambda row: -row["n"])
            if row["dimension"] == "method"
        ]
        title = f"Accuracy by how “{self.best['method']}” decided"
        return [Section(title, table=rows, percent=["Right"])] if len(rows) > 1 else []

    def _side_by_side(self, title: str, text: str, heading: str, rows: Sequence[dict[str, Any]]) -> Section:
        """A row for each band, and a column of accuracies for each method."""
        bands: dict[str, dict[str, Any]] = {}
        for row in (row for row in rows if row["variant"] in self.shown):
            blank = {"band": row["band"]} | ({"n": None} if "n" in row else {}) | dict.fromkeys(self.shown)
            band = bands.setdefault(row["band"], blank)
            band[row["variant"]] = row["accuracy"]
            if "n" in row and row["variant"] == self.best["variant"]:
                band["n"] = row["n"]
        footnotes = [self._left_out().strip()]
        if any(0 < (band.get("n") or 0) < FEW_TESTS for band in bands.values()):
            footnotes.append(f"A share among fewer than {FEW_TESTS} postings is rough.")
        if any(row.get("n") != bands[row["band"]].get("n") for row in rows if row["variant"] in self.shown):
            footnotes.append(f"The numbers tested are those of “{self.best['method']}”; other methods' differ.")
        headings = {"band": heading, "n": "Tested"} | self.shown
        footnote = " ".join(filter(None, footnotes))
        return Section(title, text, list(bands.values()), list(self.shown), headings=headings, footnote=footnote)

    def _of_best(self, table: pa.Table) -> list[dict[str, Any]]:
        return [row for row in table.to_pylist() if row["variant"] == self.best["variant"]]

    def _left_out(self) -> str:
        return f" Only the {MOST_SHOWN} most accurate methods are shown." if len(self.ranking) > MOST_SHOWN else ""

    def _draw_lines(self, axes: Any, table: pa.Table, across: str) -> None:
        """Accuracy against a share. Markers tell the methods apart on a black and white printer."""
        rows = table.to_pylist()
        for (variant, name), marker in zip(self.shown.items(), cycle("os^x")):
            own = sorted((row[across], row["accuracy"]) for row in rows if row["variant"] == variant)
            if own:
                axes.plot(*zip(*own, strict=True), marker=marker, markersize=4, label=textwrap.fill(name, 26))
        axes.set(xlim=(-0.02, 1.02), ylim=(max(axes.get_ylim()[0], -0.02), min(axes.get_ylim()[1], 1.02)))
        axes.xaxis.set_major_formatter(percent)
        axes.yaxis.set_major_formatter(percent)
        axes.legend(loc="upper left", bbox_to_anchor=(1, 1))


def _lowest(threshold: float | None) -> str:
    return "target not reached" if threshold is None else confidence(threshold)


def _gap(row: dict[str, Any]) -> str:
    """A method's paired difference from the first, in percentage points."""
    if "difference" not in row:
        return "reference"
    middle, low, high = (f"{100 * (row[name] or 0):+.1f}" for name in ("difference", "lower", "upper"))
    return middle if row["lower"] is None else f"{middle} ({low} to {high})"
