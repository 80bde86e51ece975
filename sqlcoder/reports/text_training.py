"""A text model's test, for a reader who does not know the tool."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

lazy import pyarrow as pa

from ..arrays import ArrowTable
from ..io.models import Model
from ..options.text import LINEAR
from .origin import notes_section
from .sections import Section
from .words import counted, listed, percent, shortened

LONGEST_TERM = 30  # characters: a longer label would leave no room for its bar
_CLASSIFIERS = {
    "ensemble": "The final model",
    "logistic": "Logistic regression",
    "svm": "Support vector machine",
    "forest": "Random forest",
    "tree": "Decision tree",
    "boosting": "Gradient boosting",
}
_FIGURES = {
    "recall": "Positive adverts found (recall)",
    "precision": "Right when it marks one (precision)",
    "roc_auc": "Ranks a positive advert above another (AUC)",
}


def better_tree(metrics: pa.Table, floor: float) -> dict[str, Any] | None:
    """The row of a tree model that would have been chosen, were the choice not among linear ones."""

    def merit(row: dict[str, Any]) -> tuple[bool, float]:
        return row["precision"] > floor, row["recall" if row["precision"] > floor else "f1"]

    winner = max(metrics.to_pylist()[:-1], key=merit)
    return None if winner["classifier"] in LINEAR else winner


@dataclass
class TrainingPage:
    model: Model
    metrics: ArrowTable
    terms: ArrowTable
    beats_chance: bool

    @cached_property
    def outcomes(self) -> dict[tuple[bool, bool], int]:
        """The number of tested adverts by their label and the model's decision."""
        counts = self.model.tables["text_held_out"].group_by(["label", "predicted"]).aggregate([([], "count_all")])
        none = {(label, marked): 0 for label in (True, False) for marked in (True, False)}
        return none | {(row["label"], row["predicted"]): row["count_all"] for row in counts.to_pylist()}

    @property
    def n_positive(self) -> int:
        return self.outcomes[True, True] + self.outcomes[True, False]

    @property
    def floor(self) -> str:
        return percent(self.model.parameters["min_precision"])

    def findings(self) -> list[str]:
        """How many positive adverts it finds, how often it is right, and what follows for counts."""
        final, n_marked = self.metrics.to_pylist()[-1], self.outcomes[True, True] + self.outcomes[False, True]
        subject = self.model.parameters.get("subject", "those of the kind that the study looks for")
        found = (
            f"In a test on {sum(self.outcomes.values()):,} adverts, a model that reads their text found "
            f"{final['recall']:.1%} of the positive ones, that is, {subject}."
        )
        aim = "meets" if final["precision"] > self.model.parameters["min_precision"] else "falls short of"
        if aim != "meets" and self.model.parameters["min_precision"] - final["precision"] < 0.01:
            aim = "falls just short of"  # rounded, the two may look equal
        right = (
            f"Of the adverts that it marked as positive, {final['precision']:.1%} truly were, "
            f"which {aim} the aim of more than {self.floor}."
        )
        if not self.beats_chance:
            right = right if n_marked else "It marked no advert as positive."
            return [found, right, "It is not clearly better than chance, so it should not be used for counting."]
        count = f"It marked {counted(n_marked, 'advert')} where {self.n_positive:,} were positive"
        if n_marked == self.n_positive:
            return [found, right, f"{count}, as its misses and wrong marks happened to cancel out."]
        return [found, right, f"{count}, so its counts need correcting before they are used as totals."]

    def sections(self, notes: Sequence[str]) -> list[Section]:
        return [self._test(), *self._terms(), self._choice(), notes_section(notes)]

    def _test(self) -> Section:
        rows = [
            {
                "Known answer": name,
                "Adverts": self.outcomes[label, True] + self.outcomes[label, False],
                "Marked as positive": self.outcomes[label, True],
                "Not marked": self.outcomes[label, False],
            }
            for name, label in (("Positive", True), ("Not positive", False))
        ]
        missed, wrong = counted(self.outcomes[True, False], "positive advert"), self.outcomes[False, True]
        text = (
            "The adverts were divided into parts, and each part was judged by a model that was chosen and trained on "
            f"the other parts alone (nested cross-validation). It missed {missed}, and wrongly marked "
            f"{counted(wrong, 'other')}."
        )
        footnote = (
            "This holds for adverts like these. Where positive ones are rarer, a larger share of the marks is wrong."
        )
        return Section("How the model did in the test", text, rows, footnote=footnote)

    def _terms(self) -> list[Section]:
        rows = sorted(self.terms.to_pylist(), key=lambda row: -abs(row["weight"]))
        sides = {
            "Point to positive": [row for row in rows if row["weight"] > 0],
            "Point to not positive": [row for row in rows if row["weight"] < 0],
        }
        sides = {title: own for title, own in sides.items() if own}
        has_several = len(self.model.parameters["text"]) > 1

        def label(row: dict[str, Any]) -> str:
            term = shortened(row["term"], LONGEST_TERM)
            return f"{term} ({shortened(row['column'].replace('_', ' '), 12)})" if has_several else term

        def draw(panels: Any) -> None:
            panels = panels if len(sides) > 1 else [panels]
            for axes, (title, own), colour in zip(panels, sides.items(), ("C0", "dimgrey"), strict=False):
                weights = [abs(row["weight"]) for row in own]
                axes.barh(range(len(own)), weights, tick_label=[label(row) for row in own], color=colour)
                axes.set(xlabel="Weight", xlim=(0, 1.05 * abs(rows[0]["weight"])))
                axes.set_title(title, loc="right")  # long labels can leave the bars less room than the title
                axes.invert_yaxis()
                axes.grid(False, axis="y")

        text = "The model adds up the weights of an advert's words and pairs of words. These weigh most."
        text += " In brackets is the part of the advert in which each counts." if has_several else ""
        alt = " ".join(f"{title}: {listed([label(row) for row in own])}." for title, own in sides.items())
        section = Section("The words that it goes by", text, chart=draw, panels=len(sides), alt=f"Bar chart. {alt}")
        return [section] if sides else []

    def _choice(self) -> Section:
        about, (*rivals, final) = self.model.parameters, self.metrics.to_pylist()
        rule = (
            f"The choice fell on the model that found most positive adverts while being right about more than "
            f"{self.floor} of those that it marked."
            if about["reaches_floor"]
            else f"No model that could be chosen was right about more than {self.floor} of the adverts that it marked, "
            "so the one with the best balance of finding and being right (F1) was taken."
        )
        if about["reaches_floor"] and final["precision"] <= about["min_precision"]:
            rule += " It cleared that bar on the adverts that it was chosen by, but not in the test."
        lines = [
            rule,
            f"The final model is a {_CLASSIFIERS[about['classifier']].lower()}, averaged over "
            f"{counted(len(about['intercepts']), 'fit')}, that knows {self.model.tables['text_terms'].num_rows:,} "
            f"words and pairs of words. It scores adverts from 0 to 1, and marks those with "
            f"{about['threshold']:.4g} or more.",
        ]
        if tree := better_tree(self.metrics, about["min_precision"]):
            name = _CLASSIFIERS[tree["classifier"]].lower()
            lines.append(
                f"By the same rule, the {name} model did better, but such models are tested only for comparison."
            )
        rows = [
            {"classifier": _CLASSIFIERS[row["classifier"]]} | {name: row[name] for name in _FIGURES}
            for row in (final, *rivals)
        ]
        footnote = (
            "The first row gives the figures to expect. It tests the whole procedure, with the choice made anew for "
            "each part, so it can differ from the row of the kind that was chosen. In the last column, 50% is chance."
        )
        headings = {"classifier": "Kind of model", **_FIGURES}
        title = "How the model was chosen"
        return Section(title, "\n".join(lines), rows, list(_FIGURES), headings=headings, footnote=footnote)
