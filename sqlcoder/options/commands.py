"""The commands' own options. Each command is the public function of its name."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date
from typing import Any

from ..engine.folders import FilePath
from ..io.models import Model
from ..methods import DEFAULT_METHOD, METHODS, SAVED_METHODS, MethodSettings, SavedSettings
from ..methods.naive_bayes import SEED_COLUMNS
from .declaration import Options, option
from .limits import COUNT, POSITIVE, SEED, SHARE, WHOLE, Range
from .shared import (
    COLUMNS,
    OUTPUT,
    RESOURCES,
    SOURCES,
    AnySource,
    DatedPostings,
    EvidenceOptions,
    GroupedPostings,
    Out,
    Overwrite,
    PostingOptions,
    Report,
    RowOptions,
    Session,
    Warehouse,
)

DEFAULT_TABLE = "coded_postings"
SHEET_ROWS, SHEET_SIZE = 1000, Range(1, 100_000, whole=True)


class DemoOptions(Overwrite):
    """make a synthetic warehouse, code it, and show the result"""

    example = "sqlcoder demo demo.duckdb --scale 0.1"
    warehouse: FilePath = option("WAREHOUSE", "the file to make", default="demo.duckdb", kw_only=False)
    scale: float = option("S", "1 is 50,000 postings", default=1.0, limits=Range(0.01, 1000))


class CoderOptions(PostingOptions, MethodSettings):
    method: str | None = option("NAME", f"one of {', '.join(METHODS)}", default=None, usual=DEFAULT_METHOD)


class ModelOptions(CoderOptions):
    model: Model | FilePath | None = option("FILE", "a saved model to use; it needs no labelled posting", default=None)


class CodeOptions(Out, ModelOptions):
    """fill in the missing codes"""

    example = "sqlcoder code demo.duckdb --text title --target-accuracy 0.9"
    min_confidence: float | None = option("P", "mark rows under this confidence for review", default=None, limits=SHARE)
    target_accuracy: float | None = option(
        "P", "blend: mark rows for review until the rest are this accurate", default=None, limits=SHARE
    )
    level: int | Sequence[int] = option("N", "also give the code cut to this level, with its confidence", default=())
    carry: str | Sequence[str] = option("COLUMN", "copy this column of the postings into the result", default=())
    incremental: bool = option(None, "code only the postings that are new or changed", default=False)
    into: str | None = option(
        "TABLE", "write the result to this table", default=None, usual=DEFAULT_TABLE, group=OUTPUT
    )
    probabilities: FilePath | None = option(
        "FILE", "blend: write each posting's likely codes to a file", default=None, group=OUTPUT
    )
    dry_run: bool = option(None, "do the work and show the summary, but write nothing", default=False, group=OUTPUT)
    keep_posting: str | Sequence[str] = option(
        "ID", "limit --keep-steps to this posting and its neighbours", default=(), group=RESOURCES
    )


class TrainOptions(Overwrite, PostingOptions, SavedSettings):
    """learn a model and save it"""

    example = "sqlcoder train demo.duckdb --text title --model model.duckdb"
    model: FilePath | None = option("FILE", "where to save it", default=None, flag="required")
    method: str = option("NAME", " or ".join(SAVED_METHODS), default=DEFAULT_METHOD)


class EvaluateOptions(Report, Out, PostingOptions, MethodSettings, group="splits"):
    """measure methods on labelled postings that they have not seen"""

    example = "sqlcoder evaluate demo.duckdb --months 2 --method blend --method knn:k=5 --report report.html"
    method: str | Sequence[str] = option(
        "NAME", "may be as in knn:k=5:restrictor=COLUMN", default=tuple(METHODS), usual="all", group="options"
    )
    sweep_k: str | Sequence[int] = option(
        "LIST", "knn with each k, such as 5,7,10, from one search", default=(), group="options"
    )
    sweep_boost: str | Sequence[float] = option(
        "LIST", "knn with each boost, such as 1,3,5", default=(), group="options"
    )
    target_accuracy: float = option(
        "P", "find the confidence that reaches it", default=0.9, limits=SHARE, group="options"
    )
    split: str = option(
        "KIND",
        "walk-forward or holdout",
        default="auto",
        usual="walk-forward if there are dates",
        limits=("auto", "walk-forward", "holdout"),
    )
    months: int = option("N", "walk-forward: how many months to test", default=6, limits=Range(1, 120, whole=True))
    repeats: int = option("N", "holdout: how many splits", default=3, limits=Range(1, 100, whole=True))
    test_share: float = option("P", "holdout: the share tested", default=0.2, limits=Range(0.01, 0.9))
    seed: int = option("N", "holdout: for the draw", default=1, limits=SEED)
    fold: str | None = option("COLUMN", "test each value of this column in turn instead", default=None)


class ExplainOptions(ModelOptions):
    """show why one posting gets its code"""

    example = "sqlcoder explain demo.duckdb --method knn --posting 100000007"
    posting: str | int = option("ID", "the posting")


class SuggestOptions(Session):
    """the likeliest codes for a title, or for each line that is typed"""

    example = "sqlcoder suggest 'junior web developer' --model model.duckdb"
    title: Any = option("TITLE", "a job title; in Python, also a list", default=None, kw_only=False)
    model: Model | FilePath | None = option("FILE", "a blend model with a text or an index", default=None)
    index: AnySource | Sequence[AnySource] = option("SOURCE", "titles with their codes", default=None, group=SOURCES)
    classification: AnySource = option("SOURCE", "codes with their labels, as an index", default=None, group=SOURCES)
    target: str = option("COLUMN", "the index's column of codes", default="code", group=COLUMNS)
    warehouse: FilePath | None = option(
        "WAREHOUSE", "where the index is, if it is a table", default=None, group=SOURCES
    )


class ReviewOptions(Overwrite, EvidenceOptions):
    """have people decide doubtful codes, or check a random sample"""

    example = "sqlcoder review demo.duckdb --out sheet.xlsx --limit 200"
    out: FilePath | None = option("FILE", "write a sheet to this .xlsx or .csv file", default=None, group=OUTPUT)
    limit: int | None = option("N", "the sheet's rows", default=None, usual=str(SHEET_ROWS), limits=SHEET_SIZE)
    sample: int | None = option(
        "N", "a random sample without the machine's codes, to measure accuracy", default=None, limits=SHEET_SIZE
    )
    load: AnySource = option("SOURCE", "store the decisions of this sheet", default=None)
    adopt: bool = option(None, "store the codes that were edited in the result table", default=False)
    withdraw: str | Sequence[str] = option("ID", "take back the reviewer's decision on a posting, or all", default=())
    reviewer: str | None = option("NAME", "whose decisions they are", default=None, usual="your login name")
    text: str | Sequence[str] = option("COLUMN", "a further column to show", default=(), group=COLUMNS)
    coded: AnySource = option("SOURCE", "the result", default=DEFAULT_TABLE, group=SOURCES)
    probabilities: AnySource = option("SOURCE", "its probabilities, if it is a file", default=None, group=SOURCES)


class PeriodOptions(DatedPostings):
    since: str | date | None = option("PERIOD", "from this year, quarter, month or day, as in 2026-01", default=None)
    until: str | date | None = option("PERIOD", "to the end of this one", default=None)


class ResultOptions(Out, PeriodOptions):
    level: int | Sequence[int] = option("N", "cut codes to this level; several give subtotals", default=())
    by: str | Sequence[str] = option("COLUMN", "a column of the postings, region, month, quarter or year", default=())


class TotalsOptions(Report, ResultOptions):
    """postings by code, corrected for the model's errors, with intervals"""

    example = "sqlcoder totals demo.duckdb --level 1 --level 3 --by quarter --out totals.xlsx"
    coded: AnySource = option("SOURCE", "a result, or a frozen run's name", default=DEFAULT_TABLE)
    probabilities: AnySource = option("SOURCE", "its probabilities, if it is a file", default=None)


class CompareOptions(ResultOptions):
    """which codes and totals changed between two runs, and why"""

    example = "sqlcoder compare demo.duckdb --before june --level 3 --revisions revisions.xlsx"
    before: AnySource = option("SOURCE", "a frozen run's name, or a result")
    after: AnySource = option("SOURCE", "the same, for the later run", default=DEFAULT_TABLE)
    before_probabilities: AnySource = option("SOURCE", "its probabilities, if --before is a file", default=None)
    after_probabilities: AnySource = option("SOURCE", "the same for --after", default=None)
    revisions: FilePath | None = option("FILE", "write the totals and their changes", default=None, group=OUTPUT)


class GroupOptions(Options, group="without --unmapped"):
    groups: bool = option(None, "one row for each group, not for each (group, code)", default=False)
    universe: AnySource = option("SOURCE", "all the restrictor's codes, to list those that are absent", default=None)
    strata: str | None = option(
        "COLUMN", "check the modal code against the unlabelled postings' mix of this column", default=None
    )
    min_n: int = option("N", "drop pairs with fewer postings", default=0, limits=WHOLE)


class UnmappedOptions(Options, group="with --unmapped"):
    official: AnySource = option("SOURCE", "the official crosswalk, whose groups count as mapped", default=None)
    label: str | None = option("COLUMN", "the class's name", default=None, usual=SEED_COLUMNS.covariate[0])
    top_k: int = option("N", "classes for each group", default=3, limits=COUNT)
    alpha: float = option("X", "smoothing", default=1.0, limits=POSITIVE)


class CrosswalkOptions(GroupOptions, UnmappedOptions, Out, RowOptions, GroupedPostings):
    """each group's codes; with --unmapped, naive Bayes for those without"""

    example = "sqlcoder crosswalk demo.duckdb --groups --strata source"
    unmapped: bool = option(None, "classify idesco_level_4 codes that have no cp2021_id_level_3", default=False)


class FreezeOptions(PeriodOptions):
    """keep a result, and all that its totals need, under a name"""

    example = "sqlcoder freeze demo.duckdb --name june --until 2026-06"
    name: str = option("NAME", "the copy is the table frozen_NAME")
    coded: str = option("TABLE", "the result", default=DEFAULT_TABLE)
    model: Model | FilePath | None = option("FILE", "its saved model, if that has moved", default=None)


class InstallOptions(Warehouse):
    """put the SQL macros into a warehouse"""

    example = "sqlcoder install demo.duckdb --model model.duckdb"
    model: Model | FilePath | None = option("FILE", "a saved model, by which sqlcoder.code() then codes", default=None)


class UninstallOptions(Warehouse):
    """take the SQL macros out again"""

    example = "sqlcoder uninstall demo.duckdb"


class SqlOptions(CoderOptions):
    """print the SQL that `code` would run"""

    example = "sqlcoder sql demo.duckdb --method knn --plain"
    method: str | None = option(
        "NAME", CoderOptions.declared["method"].help, default=None, usual="blend, or knn with --plain or without data"
    )
    plain: bool = option(None, "print the method's short definition, which gives the same rows slowly", default=False)
    posting: str | Sequence[str] = option("ID", "with --plain: code only this posting", default=())
    macros: bool = option(None, "print what `install` would run instead", default=False)


COMMANDS: dict[str, type[Options]] = {
    "demo": DemoOptions,
    "code": CodeOptions,
    "train": TrainOptions,
    "evaluate": EvaluateOptions,
    "explain": ExplainOptions,
    "suggest": SuggestOptions,
    "review": ReviewOptions,
    "totals": TotalsOptions,
    "freeze": FreezeOptions,
    "compare": CompareOptions,
    "crosswalk": CrosswalkOptions,
    "install": InstallOptions,
    "uninstall": UninstallOptions,
    "sql": SqlOptions,
}
