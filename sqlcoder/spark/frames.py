"""Open a job on Spark DataFrames. The driver finds their columns in empty tables, as it would a file's."""

import copy
import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from pyspark.sql import DataFrame

from ..engine.progress import log
from ..engine.templates import Sql, identifier
from ..errors import InputError
from ..io.columns import is_none
from ..io.sources import Picked, Relation, frame_label
from ..jobs.opening import open_session
from ..names import fold_name
from ..options.declaration import Options
from ..options.spark import OnSpark
from .column_types import as_written, empty_table, is_from_text, quoted, refuse_lost_zeros, small_table
from .pieces import Pieces, Stages
from .tasks import Work

SMALL_SOURCES = ("classification", "reviewed", "parents", "index", "official")
MODEL_ID = "sqlcoder_model_id"  # in the metadata of a result's column `method`, which Spark's Parquet files keep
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
        names = [each for each in frame.columns if fold_name(each) in wanted]
        for repeated in (each for each, n in Counter(map(str.lower, names)).items() if n > 1):
            raise InputError(f'the DataFrame has two columns "{repeated}", as a join may give. Drop one of them.')
        return self.stages.on_source(work, name, frame.select(*map(quoted, names)), n_pieces)

    def check_codes(self, picked: Picked, key_counts: Sql) -> None:
        frame = self.by_name[self.name_in(picked.relation)]
        if "code" in picked.found and picked.has_type("code", lambda type: "INT" in type) and is_from_text(frame):
            codes = self.stages.run.value("list(spelling) FILTER (field = 'code')", key_counts)
            refuse_lost_zeros([int(code) for code in codes or [] if code], picked.found["code"], "postings")


@contextmanager
def open_frames(options: OnSpark) -> Iterator[Frames]:
    """The options then name empty tables in the place of the DataFrames."""
    frames = {role: value for role, value in options.given(options.frames).items() if not is_none(value)}
    for role, frame in frames.items():
        if not isinstance(frame, DataFrame):
            library = type(frame).__module__.partition(".")[0]
            raise InputError(f"{role} must be a Spark DataFrame, not {library}.{type(frame).__name__}.")
    spark = next(iter(frames.values())).sparkSession
    if "connect" in type(spark).__module__:
        raise InputError("Spark Connect cannot send a model to the executors. Run the job with spark-submit.")
    _collect_small_sources(options)
    with open_session(_for_driver(options)) as run:
        by_name = {f"sqlcoder_spark_{role}": as_written(frame) for role, frame in frames.items()}
        for role, (name, frame) in zip(frames, by_name.items(), strict=True):
            run.con.register(name, empty_table(frame))
            setattr(options, role, Relation(identifier(name), frame_label(role)))
        yield Frames(Stages(run, spark, options.memory_limit), by_name, options.postings_per_task)


def tell(notes: Sequence[str]) -> None:
    """A DataFrame has no summary, and Python prints a warning that no handler takes."""
    for note in notes:
        log.warning("sqlcoder: %s", note)


def _collect_small_sources(options: Options) -> None:
    def collected(source: Any, role: str) -> Any:
        if isinstance(source, list | tuple):
            return [collected(each, role) for each in source]
        return small_table(source, role) if isinstance(source, DataFrame) else source

    for role, source in options.given(SMALL_SOURCES).items():
        setattr(options, role, collected(source, role))


def _for_driver(options: Any) -> Any:
    own = copy.copy(options)
    own.memory_limit = options.driver_memory_limit
    return own
