"""Open a job on Spark DataFrames. The driver finds their columns in empty tables, as it would a file's."""

import copy
import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from pyspark.sql import DataFrame
from pyspark.sql.pandas.types import to_arrow_schema

from ..engine.progress import log
from ..engine.templates import Sql, identifier
from ..errors import InputError
from ..io.columns import is_none
from ..io.sources import Picked, Relation
from ..jobs.opening import open_session
from ..names import fold_name
from ..options.declaration import Options
from ..options.spark import OnSpark
from .pieces import Pieces, Stages
from .tasks import Work

SMALL_SOURCES = ("classification", "reviewed", "parents", "index", "official")
SKILLS_FOR_A_POSTING = 15  # rows that take as much memory as one posting
POSTINGS_FOR_A_TEXT = 3
SMALLEST_PIECE = 20_000  # fewer postings do not repay a task of their own


@dataclass(frozen=True)
class Frames:
    """A job's DataFrames, by the names that the driver's SQL reads."""

    stages: Stages
    by_name: Mapping[str, DataFrame]
    postings_per_task: int

    def name_in(self, relation: Sql) -> str:
        return next(name for name in self.by_name if identifier(name) in relation)

    def count(self, picked: Picked) -> int:
        return self.by_name[self.name_in(picked.relation)].count()

    def count_pieces(self, n_postings: int, n_skill_rows: int = 0, n_texts: int = 0) -> int:
        """Enough to bound each, and to keep every core at work."""
        size = max(n_postings * (1 + POSTINGS_FOR_A_TEXT * n_texts), n_skill_rows // SKILLS_FOR_A_POSTING)
        cores = min(self.stages.spark.sparkContext.defaultParallelism, size // SMALLEST_PIECE + 1)
        return max(math.ceil(size / self.postings_per_task / cores), 1) * cores

    def read(self, work: Work, picked: Sequence[Picked], n_pieces: int) -> Pieces:
        """Run `work` on the rows behind what was `picked` from one frame. Spark reads no other column."""
        name = self.name_in(picked[0].relation)
        frame = self.by_name[name]
        columns = {fold_name(each) for one in picked for each in one.found.values()}
        wanted = columns | {each.rpartition(".")[0] for each in columns}
        quoted = [f"`{each.replace('`', '``')}`" for each in frame.columns if fold_name(each) in wanted]
        return self.stages.on_source(work, name, frame.select(*quoted), n_pieces)


@contextmanager
def open_frames(options: OnSpark) -> Iterator[Frames]:
    """The options then name empty tables in the place of the DataFrames."""
    frames = {role: value for role, value in options.given(options.frames).items() if not is_none(value)}
    for role, frame in frames.items():
        if not isinstance(frame, DataFrame):
            raise InputError(f"{role} must be a Spark DataFrame, not {type(frame).__name__}.")
    spark = next(iter(frames.values())).sparkSession
    if "connect" in type(spark).__module__:
        raise InputError("Spark Connect cannot send a model to the executors. Run the job with spark-submit.")
    _collect_small_sources(options)
    with open_session(_for_driver(options)) as run:
        by_name = {f"sqlcoder_spark_{role}": frame for role, frame in frames.items()}
        for role, (name, frame) in zip(frames, by_name.items(), strict=True):
            run.con.register(name, to_arrow_schema(frame.schema, timezone="UTC").empty_table())
            setattr(options, role, Relation(identifier(name), f"the {role}"))
        yield Frames(Stages(run, spark, options.memory_limit), by_name, options.postings_per_task)


def tell(notes: Sequence[str]) -> None:
    """A DataFrame has no summary, and Python prints a warning that no handler takes."""
    for note in notes:
        log.warning("sqlcoder: %s", note)


def _collect_small_sources(options: Options) -> None:
    def collected(source: Any) -> Any:
        if isinstance(source, list | tuple):
            return list(map(collected, source))
        return source.toArrow() if isinstance(source, DataFrame) else source

    for name, source in options.given(SMALL_SOURCES).items():
        setattr(options, name, collected(source))


def _for_driver(options: Any) -> Any:
    own = copy.copy(options)
    own.memory_limit = options.driver_memory_limit
    return own
