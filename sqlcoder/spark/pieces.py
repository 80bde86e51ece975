"""The driver's side: tables that are cut into pieces, and the Spark stages that work on them."""

import re
import secrets
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial, reduce
from typing import Any

import pyarrow as pa
from pyspark import StorageLevel
from pyspark.errors import PythonException
from pyspark.sql import DataFrame, SparkSession, functions
from pyspark.sql.pandas.types import from_arrow_schema

from ..engine.chain import as_table
from ..engine.runner import Runner
from ..engine.templates import Sql, literal
from ..errors import InputError, SqlcoderError
from . import parcels, tasks
from .shipping import ship
from .tasks import Order, Tables, Work

# A task that is repeated packs the same rows in another order. Spark would take that for other rows, and give up.
_CHECKSUMS = [f"spark.sql.shuffle.orderIndependentChecksum.{name}" for name in ("enabled", "enableFullRetryOnMismatch")]


@dataclass(frozen=True)
class Pieces:
    """Named tables, as a lazy DataFrame of parcels."""

    parcels: DataFrame
    schemas: Mapping[str, pa.Schema]
    n_pieces: int
    are_placed: bool = False  # each in the partition of its number

    def only(self, *names: str) -> Pieces:
        wanted = self.parcels.where(functions.col("name").isin(*names, parcels.PROBLEM))
        return replace(self, parcels=wanted, schemas={name: self.schemas[name] for name in names})

    def without(self, *names: str) -> Pieces:
        return self.only(*(name for name in self.schemas if name not in names))

    def __or__(self, other: Pieces) -> Pieces:
        return Pieces(self.parcels.union(other.parcels), {**self.schemas, **other.schemas}, self.n_pieces)

    def as_one(self) -> Pieces:
        return Pieces(self.parcels, self.schemas, 1)

    def placed(self) -> DataFrame:
        return self.parcels if self.are_placed else self.parcels.repartitionById(self.n_pieces, "piece")

    def rows(self, name: str) -> DataFrame:
        return _as_rows(self.only(name).parcels, tasks.unpacked, self.schemas[name])


@dataclass(frozen=True)
class Stages:
    """Each `Work` runs first on the driver, on empty tables, which tells the columns of its outputs."""

    run: Runner
    spark: SparkSession
    memory_limit: str
    kept: list[DataFrame] = field(default_factory=list)

    def keep(self, pieces: Pieces) -> Pieces:
        """Placed, and on the executors' disks once they are made. Spark makes again what a lost executor held."""
        if not pieces.are_placed:
            with self._without_checksums():  # the cached plan keeps these settings
                self.kept.append(pieces.placed().persist(StorageLevel.DISK_ONLY))
            pieces = replace(pieces, parcels=self.kept[-1], are_placed=True)
        return pieces

    def release(self, which: slice = slice(None)) -> None:
        for frame in self.kept[which]:
            frame.unpersist()
        del self.kept[which]

    def on_source(self, work: Work, name: str, rows: DataFrame, n_pieces: int) -> Pieces:
        order, schemas = self._order(work, {})
        numbered = rows.toDF(*tasks.column_names(len(rows.columns)))
        return Pieces(_map(numbered, partial(order.on_source, name, rows.columns), parcels.PARCELS), schemas, n_pieces)

    def on_each(self, work: Work, pieces: Pieces, n_pieces: int | None = None) -> Pieces:
        """The outputs are in `n_pieces`, or in as many as the inputs."""
        order, schemas = self._order(work, pieces.schemas)
        return Pieces(
            _map(self.keep(pieces).parcels, order.on_piece, parcels.PARCELS), schemas, n_pieces or pieces.n_pieces
        )

    def rows(self, work: Work, pieces: Pieces) -> DataFrame:
        order, schemas = self._order(work, pieces.schemas)
        return _as_rows(self.keep(pieces).parcels, order.as_rows, *schemas.values())

    def put(self, tables: Tables, n_pieces: int) -> Pieces:
        """A few rows of the driver's."""
        packed = [row for batch in tasks.pack_all(self.run, tables, 0) for row in batch.to_pylist()]
        rows = self.spark.createDataFrame(pa.Table.from_pylist(packed, parcels.PARCELS))
        return Pieces(rows, self._schemas(tables), n_pieces)

    def gather(self, pieces: Pieces) -> dict[str, Sql]:
        """Do the work, and stream its tables into the driver's DuckDB, or raise the first of its problems."""
        problems = []

        def found() -> Iterator[tuple[str, Any]]:
            for _, name, content in pieces.placed().toLocalIterator(prefetchPartitions=True):
                if name == parcels.PROBLEM:
                    problems.append(content.decode())
                else:
                    yield name, content

        try:
            with self._without_checksums():
                tables = tasks.load(self.run, pieces.schemas, found())
        except PythonException as error:
            if ours := re.search(r"^sqlcoder\.errors\.\w+: (.*)", str(error), re.MULTILINE):
                raise SqlcoderError(ours[1]) from None
            raise
        if problems:
            raise InputError(min(problems))
        return tables

    def ask(self, work: Work, pieces: Pieces) -> dict[str, Sql]:
        return self.gather(self.on_each(work, pieces))

    @contextmanager
    def _without_checksums(self) -> Iterator[None]:
        settings = self.spark.conf
        before = {name: str(settings.get(name)) for name in _CHECKSUMS}
        try:
            for name in before:
                settings.set(name, "false")
            yield
        finally:
            for name, value in before.items():
                settings.set(name, value)

    def _order(self, work: Work, inputs: Mapping[str, pa.Schema]) -> tuple[Order, dict[str, pa.Schema]]:
        run, notes = self.run, list(self.run.notes)
        with run.temporary():
            outputs = self._schemas(work(run, tasks.load(run, inputs) | {"piece": literal(0)}))
        run.notes[:] = notes
        pickled, file = ship(run, self.spark.sparkContext, work)
        # Spark's cache would take an equal plan for the same rows, though its files may have changed.
        unique = pickled + secrets.token_bytes(8)
        return Order(unique, file, run.scratch_database, inputs, self.memory_limit, tasks.RELEASES), outputs

    def _schemas(self, tables: Tables) -> dict[str, pa.Schema]:
        empty = {name: as_table(name, f"SELECT * FROM {table} LIMIT 0") for name, table in tables.items()}
        schemas = {name: self.run.arrow_of(table).schema for name, table in empty.items()}
        return {name: _without_piece(schema) for name, schema in schemas.items()}


def together(parts: Sequence[Pieces]) -> Pieces:
    return reduce(Pieces.__or__, parts)


def _without_piece(schema: pa.Schema) -> pa.Schema:
    return pa.schema([column for column in schema if column.name != parcels.PIECE])


def _as_rows(source: DataFrame, function: Callable[..., Any], schema: pa.Schema) -> DataFrame:
    return _map(source, function, tasks.numbered(pa.RecordBatch.from_pylist([], schema)).schema).toDF(*schema.names)


def _map(source: DataFrame, function: Callable[..., Any], schema: pa.Schema) -> DataFrame:
    def task(batches: Any) -> Any:
        return function(batches)

    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*pandas", FutureWarning)  # no row passes through pandas
        return source.mapInArrow(task, from_arrow_schema(schema, prefer_timestamp_ntz=True))
