"""`text totals`: how many adverts are positive, as counted and as corrected for the model's errors."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

from ..errors import InputError
from ..io.destinations.files import file_destination, write_file
from ..io.postings import read_dates
from ..io.sources import Field
from ..jobs.opening import open_session
from ..options.declaration import command
from ..options.limits import as_list
from ..options.text import TextTotalsOptions
from ..reports.page import page_destination
from ..reports.sections import Section, as_text
from .adverts import load_adverts, note_counted, text_fields, written
from .saved_predictions import load_predictions
from .scoring import open_ensemble, score, scoring_settings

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
        elif row["corrected_lower"] is None:
            lines.append(
                f"No true total fits this many positives with {rates}: the model errs otherwise on these adverts."
            )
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


@command(TextTotalsOptions)
def totals(options: TextTotalsOptions) -> Totals:
    """Count the positive adverts. They are scored here, unless `predictions` holds what `predict` made of them."""
    groups, words = list(dict.fromkeys(as_list(options.by))), " ".join(as_list(options.title_word))
    if words and not any(map(str.isalpha, words)):
        raise InputError(f'the title words "{words}" hold no letter. Numbers and punctuation are not matched.')
    years = [] if options.date is None else ["year of the date" if "year" in groups else "year"]
    with open_session(options) as run:
        ensemble, is_saved = open_ensemble(run, options.model), options.predictions is not None
        id, columns, cut = scoring_settings(ensemble, options)
        fields = {
            "title": Field(options.title if words else None, "text", option="--title"),
            "date_text": Field(options.date, "date", option="--date"),
            **{f"by_{place}": Field(column, "text", option="--by") for place, column in enumerate(groups)},
        }
        run.note_unused("without --title-word", title="title" in options.given() and not words)
        adverts = load_adverts(run, options.ads, id, text_fields([] if is_saved else columns) | fields)
        scores = load_predictions(run, options, ensemble, adverts.rows, id, columns) if is_saved else None
        file = file_destination(run, options.out, "text totals", options.overwrite)
        page = page_destination(run, options.report, "Positive adverts", options.overwrite)
        dates = read_dates(run, adverts.rows, options.date)
        if scores is None:
            scores, notes = score(run, ensemble, columns, adverts.rows, adverts.distinct)
            run.notes += notes

        chain = run.chain("text/totals", adverts=adverts.distinct, scores=scores, dates=dates)
        n_adverts = run.count(adverts.index)
        n_counted = run.count(chain.make("counted", by_year=bool(years), n_by=len(groups), title_words=words))
        if not n_counted:
            raise InputError("no id of the predictions is among the adverts." if n_adverts else "there are no adverts.")
        note_counted(
            run,
            ("Adverts left out for having no prediction", n_adverts - n_counted),
            ("Predictions left out for having no advert", run.count(scores) - n_counted),
        )
        (held_out,) = ensemble.attach(run, ["text_held_out"]).values()
        chain.make("group_counts", threshold=cut)
        (rates,) = run.rows_of(chain.make("error_rates", held_out=held_out, threshold=options.threshold))
        table = chain.query("totals", names=["all", *years, *groups], has_title_words=bool(words))
        result = Totals(run.arrow_of(table), cut, rates["recall"], rates["false_rate"], words, bool(years), run.notes)
        if file is not None:
            write_file(run, file, table)
    if page is not None:
        page.write([], {}, result.sections())
    files = (("the totals", options.out), ("the report", options.report))
    result.notes += [written(what, path) for what, path in files if path]
    return result


def _ranged(row: dict[str, Any], *names: str) -> str:
    if row[names[1]] is None:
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
        if known := [row for row in rows if row["value"] is not None and row[names[1]] is not None]:
            years = [int(row["value"]) for row in known]
            middle, low, high = ([row[name] for row in known] for name in names)
            axes.plot(years, middle, marker="o", label=label)
            axes.fill_between(years, low, high, alpha=0.18)
            axes.legend(frameon=False)
    axes.set(ylabel="Share of adverts", ylim=(0, None))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
