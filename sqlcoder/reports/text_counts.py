"""The text study's totals, and how they are shown."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

lazy from matplotlib.ticker import MaxNLocator

from ..arrays import ArrowTable
from .origin import notes_section
from .sections import Section, as_text
from .words import counted, percent

MOST_IN_OWN_ORDER = 24  # groups: among more, a reader looks for the largest, and a page may cut off the last
_COUNTS = ("positive", "lower", "upper")
_SHARES = ("share", "share_lower", "share_upper")
_CORRECTED_COUNTS = ("corrected", "corrected_lower", "corrected_upper")
_CORRECTED_SHARES = ("corrected_share", "corrected_share_lower", "corrected_share_upper")


@dataclass
class Totals:
    """`table` has a row for all adverts, then one for each year and for each value of each `by` column."""

    table: ArrowTable
    threshold: float
    recall: float
    false_positive_rate: float
    title_words: str
    by_year: bool
    notes: list[str]
    subject: str | None = None

    def __str__(self) -> str:
        return as_text(self.sections())

    def sections(self) -> list[Section]:
        by_group = [self._terminal_table(name, rows) for name, rows in self._breakdowns().items()]
        method = replace(self._method(), title="")
        return [Section(text=" ".join(self.findings())), method, *by_group, Section(text="\n".join(self.notes))]

    def page_sections(self) -> list[Section]:
        by_group = [self._page_table(place, *each) for place, each in enumerate(self._breakdowns().items())]
        n_first = int(self.by_year)  # the other tables can run to pages, and would bury the assumptions
        return [*by_group[:n_first], self._method(), *by_group[n_first:], notes_section(self.notes)]

    def findings(self) -> list[str]:
        """The estimate, the count behind it, and the first and last years' shares."""
        row, meaning = self._whole(), f"positive, that is, {self.subject or 'of the kind that the study looks for'}"
        adverts, marked = counted(row["adverts"], "advert"), f"{row['positive']:,}"
        if row["corrected_lower"] is None:
            why = (
                "in its test the model was not clearly better than chance"
                if row["corrected"] is None
                else "no true number fits that count and the model's tested error rates, so it errs otherwise here"
            )
            return [
                f"A model that reads their text marked {marked} of {adverts} ({row['share']:.1%}) as {meaning}.",
                f"The true number cannot be estimated from this: {why}.",
            ]
        findings = [
            f"An estimated {row['corrected']:,} of {adverts} ({row['corrected_share']:.1%}) are {meaning}; "
            f"the 95% interval is {row['corrected_lower']:,} to {row['corrected_upper']:,}.",
            f"A model that reads their text marked {marked} ({row['share']:.1%}) as positive, and the estimate "
            "corrects that count for the adverts that it misses or marks wrongly.",
        ]
        if len(years := _known(self._years(), _CORRECTED_SHARES)) > 1:
            first, last = (f"{each['corrected_share']:.1%} in {each['value']}" for each in (years[0], years[-1]))
            findings.append(f"The estimated share was {first} and {last}.")
        return findings

    def _whole(self) -> dict[str, Any]:
        return dict(self.table[:1].to_pylist()[0])

    def _breakdowns(self) -> dict[str, list[dict[str, Any]]]:
        breakdowns: dict[str, list[dict[str, Any]]] = {}
        for row in self.table[1:].to_pylist():
            breakdowns.setdefault(row["breakdown"], []).append(row)
        return breakdowns

    def _years(self) -> list[dict[str, Any]]:
        return next(iter(self._breakdowns().values())) if self.by_year else []

    def _method(self) -> Section:
        row = self._whole()
        lines = [
            f"The model scores each advert from 0 to 1, and marks those with {self.threshold:.4g} or more. It is the "
            f"average of repeated fits, whose differences put the number marked between {row['lower']:,} and "
            f"{row['upper']:,}. That range leaves out the errors that the fits share.",
            f"In a test on adverts whose answer was known, it found {self.recall:.1%} of the positive ones (its "
            f"recall) and wrongly marked {self.false_positive_rate:.1%} of the others (its false positive rate).",
        ]
        if row["corrected"] is not None:
            lines[-1] += (
                " The estimates correct for both. They and their intervals assume that the known answers are right, "
                "and that the model errs as often on these adverts, and in each group of them, as in the test. Each "
                "group is corrected on its own, so groups need not add up to the whole."
            )
        if self.title_words and row["positive"]:
            lines.append(
                f"{row['with_title_words']:,} of the marked adverts ({row['share_with_title_words']:.1%}) have all "
                f'the words "{self.title_words}" in their title.'
            )
        return Section("How the figures were made", "\n".join(lines))

    def _terminal_table(self, name: str, rows: list[dict[str, Any]]) -> Section:
        shown = [
            {
                "value": "(missing)" if row["value"] is None else row["value"],
                "adverts": row["adverts"],
                "positive": _ranged(row, _COUNTS),
                "share": _ranged(row, _SHARES),
                "corrected share": _ranged(row, _CORRECTED_SHARES),
                "of positives": row["share_of_positives"],
            }
            | ({"title words": row["share_with_title_words"]} if self.title_words else {})
            for row in rows
        ]
        return Section(f"By {name}", table=shown, percent=["of positives", "title words"])

    def _page_table(self, place: int, column: str, rows: list[dict[str, Any]]) -> Section:
        name, has_estimates = column.replace("_", " "), any(row["corrected_lower"] is not None for row in rows)
        headings = {"value": name[:1].upper() + name[1:], "adverts": "Adverts"}
        if has_estimates:
            headings |= {"number": "Estimated positive (95% interval)", "part": "Estimated share (95% interval)"}
        headings |= {"positive": "Marked by the model", "share": "Share marked"}
        if self.title_words:
            headings["share_with_title_words"] = f"Of those marked, title has “{self.title_words}”"
        is_of_years = self.by_year and place == 0
        is_ranked = len(rows) > MOST_IN_OWN_ORDER and not is_of_years
        cells = [
            row
            | {
                "value": "Not given" if row["value"] is None else row["value"],
                "number": _ranged(row, _CORRECTED_COUNTS) or "no estimate",
                "part": _ranged(row, _CORRECTED_SHARES) or "no estimate",
            }
            for row in (sorted(rows, key=lambda row: -row["positive"]) if is_ranked else rows)
        ]
        section = Section(
            f"Positive adverts by {name}",
            "The groups with most marked adverts come first." if is_ranked else "",
            table=[{each: row[each] for each in headings} for row in cells],
            percent=["share", "share_with_title_words"],
            headings=headings,
        )
        if has_estimates and any(row["corrected_lower"] is None for row in rows):
            footnote = "There is no estimate where no true number fits both the count and the model's error rates."
            section = replace(section, footnote=footnote)
        if is_of_years and len(years := _known(rows, _SHARES)) > 1:
            first, last = (f"{each['share']:.1%} in {each['value']}" for each in (years[0], years[-1]))
            alt = f"Line chart of the share of positive adverts by year. The model marked {first} and {last}."
            section = replace(section, chart=partial(_draw_trend, rows), alt=alt)
        return section


def _known(rows: list[dict[str, Any]], names: tuple[str, ...]) -> list[dict[str, Any]]:
    return [row for row in rows if row["value"] is not None and row[names[1]] is not None]


def _ranged(row: dict[str, Any], names: tuple[str, ...]) -> str:
    if row[names[1]] is None:
        return ""
    middle, low, high = (f"{row[name]:.1%}" if "share" in name else f"{row[name]:,}" for name in names)
    return f"{middle} ({low} to {high})"


def _draw_trend(rows: list[dict[str, Any]], axes: Any) -> None:
    if known := _known(rows, _CORRECTED_SHARES):
        years, middle, low, high = ([float(row[name]) for row in known] for name in ("value", *_CORRECTED_SHARES))
        axes.plot(years, middle, marker="o", label="Estimated share")
        axes.fill_between(years, low, high, alpha=0.18, label="Its 95% interval")
    years, marked = ([float(row[name]) for row in _known(rows, _SHARES)] for name in ("value", "share"))
    axes.plot(years, marked, "s--", color="dimgrey", markersize=4, label="Marked by the model")
    axes.set(ylabel="Share of the year's adverts", ylim=(0, None))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.xaxis.set_major_formatter("{x:.0f}")
    axes.yaxis.set_major_formatter(percent)
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1))
