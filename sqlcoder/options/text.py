"""The options of the commands under `sqlcoder text`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from ..engine.folders import FilePath
from ..io.models import Model
from .declaration import Options, option
from .limits import SEED, SHARE, Range
from .shared import COLUMNS, OUTPUT, SOURCES, AnySource, Out, Overwrite, Report, Session

ALPHA_LEVELS = ("nominal", "ordinal", "interval", "ratio")
LINEAR = ("logistic", "svm")
MAX_TERMS = 24_000


class Adverts(Session, group=SOURCES):
    ads: AnySource = option("SOURCE", "a table, file or glob of adverts", default="adverts", usual="the table adverts")


class NewAdverts(Adverts, group=COLUMNS):
    id: str = option("COLUMN", "the advert's id", default="id")


class EligibleOptions(Out, NewAdverts, group="filters"):
    """filter adverts, and count what each filter drops"""

    example = "sqlcoder text eligible demo.duckdb --require description --date date --out eligible.parquet"
    require: str | Sequence[str] = option("COLUMN", "drop adverts in which this is empty", default=())
    date: str | None = option("COLUMN", "drop adverts without a date", default=None)
    salary: str | Sequence[str] = option(
        "COLUMN", "drop adverts without an amount, or either end of a range", default=()
    )
    employer: str | None = option("COLUMN", "the column that --employers filters", default=None)
    employers: AnySource = option(
        "SOURCE", "the employers to keep, in a column of that name, employer or name", default=None
    )
    role: str | None = option("COLUMN", "the column that --exclude-role filters", default=None)
    exclude_role: str | Sequence[str] = option("NAME", "a role type to drop, such as PhD", default=())


class AgreementOptions(Session, group=COLUMNS):
    """Krippendorff's alpha of ratings on any scale"""

    example = "sqlcoder text agreement demo.duckdb --level nominal"
    level: str = option(
        "NAME", f"for alpha: {', '.join(ALPHA_LEVELS)}", default="ordinal", limits=ALPHA_LEVELS, group="options"
    )
    ratings: AnySource = option(
        "SOURCE", "one row for each rating", default="ratings", usual="the table ratings", group=SOURCES
    )
    unit: str = option("COLUMN", "the advert that was rated", default="unit")
    rater: str = option("COLUMN", "who rated it", default="rater")
    value: str = option("COLUMN", "the rating", default="value")
    order: str | None = option(
        "COLUMN", "a number or date that tells who rated first", default=None, usual="the raters' names"
    )


class LabelsOptions(AgreementOptions, Out, group=OUTPUT):
    """turn ratings into labels, and list the adverts that need a rater"""

    example = "sqlcoder text labels demo.duckdb --out labels.csv"
    pending: FilePath | None = option("FILE", "write the adverts that need another rater to a file", default=None)


class TextTrainOptions(Report, NewAdverts):
    """choose a classifier by nested cross-validation, and save an ensemble of it"""

    example = "sqlcoder text train demo.duckdb --ratings ratings --text description --models 10 --model software.model"
    text: str | Sequence[str] = option("COLUMN", "a text to read")
    model: FilePath | None = option("FILE", "where to save it", default=None, flag="required")
    subject: str | None = option("TEXT", 'what reports call the positive adverts, as in "software jobs"', default=None)
    classifier: str | Sequence[str] = option(
        "NAME", "logistic, svm, forest, tree, boosting or all", default=LINEAR, usual=" and ".join(LINEAR)
    )
    min_precision: float = option("P", "the floor that precision must exceed", default=0.9, limits=SHARE)
    threshold: float | None = option(
        "P", "fix the threshold, such as 0.5", default=None, usual="the best that meets the floor", limits=SHARE
    )
    models: int = option("N", "the size of the ensemble", default=100, limits=Range(2, 1000, whole=True))
    max_terms: str | int | Sequence[str] | Mapping[str, int] | None = option(
        "N", "N, all or COLUMN=N", default=None, usual=f"{MAX_TERMS}, and all for titles"
    )
    stop_words: AnySource | Sequence[AnySource] = option(
        "LIST", "english, italian, none, or a file", default=("english", "italian"), usual="both languages"
    )
    seed: int = option("N", "for the folds and splits", default=0, limits=SEED)
    label: str = option("COLUMN", "yes or no, in the adverts or in --labels", default="label", group=COLUMNS)
    labels: AnySource = option("SOURCE", "ids and labels, if they are not in the adverts", default=None, group=SOURCES)
    ratings: AnySource = option(
        "SOURCE", "ratings to make the labels from, with the columns unit, rater and value", default=None, group=SOURCES
    )


class ScoringOptions(Adverts):
    model: Model | FilePath = option("FILE", "made by `sqlcoder text train`")
    threshold: float | None = option(
        "P", "say yes from this probability", default=None, usual="the model's", limits=SHARE
    )
    id: str | None = option("COLUMN", "the advert's id", default=None, usual="as in training", group=COLUMNS)
    text: str | Sequence[str] = option(
        "COLUMN", "the texts, in the order of training", default=(), usual="as in training", group=COLUMNS
    )


class PredictOptions(ScoringOptions, Overwrite, group=OUTPUT):
    """give each advert a probability, an interval and a decision"""

    example = "sqlcoder text predict demo.duckdb --model software.model --out predictions.parquet"
    out: FilePath | None = option("FILE", Out.declared["out"].help, default=None, flag="required")


class TextTotalsOptions(ScoringOptions, Report, Out):
    """count the positive adverts, with bounds and a correction for errors"""

    example = "sqlcoder text totals demo.duckdb --model software.model --date date --by contract"
    date: str | None = option("COLUMN", "also count by the year of this date", default=None)
    by: str | Sequence[str] = option("COLUMN", "also count by this column", default=())
    title_word: str | Sequence[str] = option(
        "WORD", "count the positive adverts whose title has all of these", default=()
    )
    title: str = option("COLUMN", "the title that --title-word reads", default="title", group=COLUMNS)
    predictions: AnySource = option(
        "SOURCE", "what `predict` wrote with this model", default=None, usual="score the adverts now", group=SOURCES
    )


TEXT_COMMANDS: dict[str, type[Options]] = {
    "eligible": EligibleOptions,
    "labels": LabelsOptions,
    "agreement": AgreementOptions,
    "train": TextTrainOptions,
    "predict": PredictOptions,
    "totals": TextTotalsOptions,
}
