"""`text totals`: how many adverts are positive, as counted and as corrected for the model's errors."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

from ..arguments import as_list, check_arguments
from ..connection import Connection, FilePath, session
from ..destinations import file_destination, write_file
from ..errors import InputError
from ..models import Model
from ..report import Section, as_text, page_destination
from ..sources import Field
from .adverts import counted, load_adverts, text_fields, written
from .saved_predictions import load_predictions
from .scoring import open_ensemble, score, text_columns

if TYPE_CHECKING:
    import pyarrow as pa

_SHARES = ("share", "share_lower", "share_upper")
_CORRECTED = tuple(f"corrected{kind}{end}" for kind in ("", "_share") for end in ("", "_lower", "_upper"))


@dataclass
class Totals:
    """`table` has a row for all adverts, then one for each year and for each value of each `by` column."""

    table: pa.Table
    threshold: float
    recall: float
    false_positive_rate: float
    title_words: str
    by_year: bool
    notes: list[str]

    def sections(self) -> list[Section]:
        whole, *rows = self.table.to_pylist()
        sections = [Section(text="\n".join(self._headline(whole)))]
        for place, name in enumerate(dict.fromkeys(row["breakdown"] for row in rows)):
            groups = [row for row in rows if row["breakdown"] == name]
            shown = [_shown(row) for row in groups]
            chart = partial(_draw_trend, groups) if self.by_year and place == 0 else None
            sections.append(Section(f"By {name}", table=shown, percent=["of positives", "title words"], chart=chart))
        return [*sections, Section(text="\n".join(self.notes))]

    def _headline(self, row: dict[str, Any]) -> list[str]:
        lines = [
            f"{_ranged(row, 'positive', 'lower', 'upper')} of {row['adverts']:,} adverts are positive at a threshold "
            f"of {self.threshold:.4g}, or {_ranged(row, *_SHARES)}. These bounds show how much the ensemble's models "
            "differ, and leave out the errors that they share."
        ]
        rates = f"a recall of {self.recall:.1%} and a false positive rate of {self.false_positive_rate:.1%}"
        if row["corrected"] is None:
            lines.append(f"There is no corrected total: with {rates}, the model is not clearly better than chance.")
        else:
            lines.append(
                f"Corrected for {rates}, the total is {_ranged(row, *_CORRECTED[:3])}, or "
                f"{_ranged(row, *_CORRECTED[3:])}. This 95% interval assumes that the model errs as often on these "
                "adverts, and in each group, as it did on the labelled ones."
            )
        if self.title_words and row["positive"]:
            lines.append(
                f"{row['with_title_words']:,} of the positive adverts ({row['share_with_title_words']:.1%}) have all "
                f'the words "{self.title_words}" in their title.'
            )
        return lines

    def __str__(self) -> str:
        return as_text(self.sections())


def totals(
    warehouse: FilePath | Connection | None = None,
    *,
    model: Model | FilePath,
    ads: Any = "adverts",
    predictions: Any = None,
    id: str | None = None,
    text: str | Sequence[str] = (),
    threshold: float | None = None,
    date: str | None = None,
    by: str | Sequence[str] = (),
    title: str = "title",
    title_word: str | Sequence[str] = (),
    out: FilePath | None = None,
    report: FilePath | None = None,
    overwrite: bool = False,
    encoding: str | None = None,
    con: Connection | None = None,
    memory_limit: str | None = None,
    threads: int | None = None,
) -> Totals:
    """Count the positive adverts. They are scored here, unless `predictions` holds what `predict` made of them."""
    check_arguments(threshold=threshold)
    groups, words = list(dict.fromkeys(as_list(by))), " ".join(as_list(title_word))
    if words and not any(map(str.isalpha, words)):
        raise InputError(f'the title words "{words}" hold no letter. Numbers and punctuation are not matched.')
    year = "year of the date" if "year" in groups else "year"
    with session(warehouse, con, memory_limit=memory_limit, threads=threads, encoding=encoding) as run:
        notes = run.notes
        ensemble = open_ensemble(run, model)
        id, columns = id or ensemble.parameters["id"], text_columns(ensemble, text)
        cut = ensemble.parameters["threshold"] if threshold is None else threshold
        fields = {
            "title": Field(title if words else None, "text", option="--title"),
            "date_text": Field(date, "date", option="--date"),
            **{f"by_{place}": Field(column, "text", option="--by") for place, column in enumerate(groups)},
        }
        run.note_unused("without --title-word", title=title != "title" and not words)
        notes += load_adverts(run, ads, id, text_fields(columns if predictions is None else []) | fields)
        if predictions is not None:
            load_predictions(run, predictions, ensemble, ads, id, columns)
        file = file_destination(run, out, "text totals", overwrite)
        page = page_destination(run, report, "Positive adverts", overwrite)
        run.make("dates", source=run.ref("text_rows"), column=date)
        run.check("date_problem")
        if predictions is None:
            notes += score(run, ensemble, columns)
        run.make("text_counted", by_year=date is not None, n_by=len(groups), title_words=words)
        n_adverts, n_counted = run.count("text_index"), run.count("text_counted")
        if not n_counted:
            raise InputError("no id of the predictions is among the adverts." if n_adverts else "there are no adverts.")
        notes += counted(
            ("Adverts left out for having no prediction", n_adverts - n_counted),
            ("Predictions left out for having no advert", run.count("text_scores") - n_counted),
        )
        ensemble.attach(run, ["text_held_out"])
        run.make("text_group_counts", threshold=cut)
        run.make("text_error_rates", threshold=threshold)
        values = {"names": ["all", *([year] if date is not None else []), *groups], "has_title_words": bool(words)}
        (rates,) = run.read("text_error_rates").to_pylist()
        table = run.arrow("text_totals", **values)
        result = Totals(table, cut, rates["recall"], rates["false_rate"], words, date is not None, notes)
        if file is not None:
            write_file(run, file, run.render("text_totals", **values))
    if page is not None:
        page.write(result.sections())
    result.notes += [written(what, path) for what, path in (("the totals", out), ("the report", report)) if path]
    return result


def _ranged(row: dict[str, Any], *names: str) -> str:
    if row[names[0]] is None:
        return ""
    middle, low, high = (f"{row[name]:.1%}" if "share" in name else f"{row[name]:,}" for name in names)
    return f"{middle} ({low} to {high})"


def _shown(row: dict[str, Any]) -> dict[str, Any]:
    return {
        "value": "(missing)" if row["value"] is None else row["value"],
        "adverts": row["adverts"],
        "positive": _ranged(row, "positive", "lower", "upper"),
        "share": _ranged(row, *_SHARES),
        "corrected share": _ranged(row, *_CORRECTED[3:]),
        "of positives": row["share_of_positives"],
    } | ({"title words": row["share_with_title_words"]} if "with_title_words" in row else {})


def _draw_trend(rows: list[dict[str, Any]], axes: Any) -> None:
    from matplotlib.ticker import MaxNLocator, PercentFormatter

    for label, names in (("Counted, with the ensemble's bounds", _SHARES), ("Corrected, 95% interval", _CORRECTED[3:])):
        if known := [row for row in rows if row["value"] is not None and row[names[0]] is not None]:
            years = [int(row["value"]) for row in known]
            middle, low, high = ([row[name] for row in known] for name in names)
            axes.plot(years, middle, marker="o", label=label)
            axes.fill_between(years, low, high, alpha=0.18)
            axes.legend(frameon=False)
    axes.set(ylabel="Share of adverts", ylim=(0, None))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
