"""The options of `sqlcoder.spark`: those of the command of each name that make sense on a cluster."""

from __future__ import annotations

from typing import Any, ClassVar

from .commands import CodeOptions, TotalsOptions, TrainOptions
from .declaration import Options, option
from .limits import COUNT

_OF_ONE_MACHINE = ("con", "threads", "keep_steps", "last_months")
_OF_A_STORED_RUN = ("out", "overwrite", "into", "incremental", "dry_run", "keep_posting")


class OnSpark(Options):
    frames: ClassVar[tuple[str, ...]] = ("postings", "skills")  # the options that take a large DataFrame
    memory_limit: Any = option("SIZE", "of DuckDB in each task; never changes a result", default="500MB")
    driver_memory_limit: str = option("SIZE", "of DuckDB on the driver", default="4GB")
    postings_per_task: int = option("N", "the size of a piece; never changes a result", default=500_000, limits=COUNT)


class SparkPostings(OnSpark):
    postings: Any = option("", "a Spark DataFrame", kw_only=False)
    skills: Any = option(
        "", "a Spark DataFrame, or none", default=None, usual="the postings' own column", kw_only=False
    )
    warehouse: Any = option("", "a DuckDB file or a PostgreSQL URL, whose stored reviews count", default=None)


class SparkCodeOptions(SparkPostings, CodeOptions, without=(*_OF_ONE_MACHINE, *_OF_A_STORED_RUN)):
    probabilities: bool = option(None, "blend: also return each posting's likely codes", default=False)  # type: ignore[assignment]


class SparkTrainOptions(SparkPostings, TrainOptions, without=_OF_ONE_MACHINE):
    max_labelled: int = option(
        "N", "of more labelled postings, learn from a sample of about this many", default=3_000_000, limits=COUNT
    )


class SparkTotalsOptions(OnSpark, TotalsOptions, without=("warehouse", *_OF_ONE_MACHINE)):
    frames = ("coded", "probabilities", "postings")
    coded: Any = option("", "a result, as a Spark DataFrame", kw_only=False)  # type: ignore[misc]
    probabilities: Any = option(
        "", "its probabilities, for the correction and the intervals", default=None, kw_only=False
    )
    postings: Any = option("", "a Spark DataFrame, for a breakdown or a period", default=None)
