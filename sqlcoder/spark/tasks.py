"""What runs in an executor: one function of tables, in a DuckDB of its own that goes when the task ends."""

import pickle
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import duckdb
import pyarrow as pa
from pyspark import SparkFiles, TaskContext

from .. import __version__
from ..engine.chain import as_table
from ..engine.connection import session
from ..engine.runner import Runner
from ..engine.templates import Sql, identifier, literal
from ..errors import InputError, SqlcoderError
from . import parcels

Tables = Mapping[str, Sql]
# From a piece's tables, and its own number as `piece`, to other tables. Those with a column `PIECE` are dealt by it.
Work = Callable[[Runner, Tables], Tables]
Batches = Iterator[pa.RecordBatch]
RELEASES = f"sqlcoder {__version__} with DuckDB {duckdb.__version__}"
BATCH_ROWS = 20_000


@dataclass(frozen=True)
class Order:
    """All that a task is told."""

    work: bytes  # a pickled `Work`, whose SQL may name tables of the driver's
    file: str | None  # has those tables
    database: str  # under which the SQL names them
    schemas: Mapping[str, pa.Schema]  # of its inputs
    memory_limit: str
    releases: str

    def on_source(self, name: str, columns: Sequence[str], batches: Batches) -> Batches:
        """A source's rows are worked on lot by lot, under the name that the driver gave them."""

        def outputs(run: Runner, work: Work) -> Batches:
            for lot in parcels.lots(batches):
                run.con.register(name, lot.rename_columns(columns))
                with run.temporary():
                    yield from pack_all(run, work(run, {}), _own_piece())

        return self._packed(outputs)

    def on_piece(self, batches: Batches) -> Batches:
        return self._packed(lambda run, work: pack_all(run, work(run, self._load(run, batches)), _own_piece()))

    def as_rows(self, batches: Batches) -> Batches:
        """The work's one table, as Spark's own rows."""
        with self._opened() as (run, work):
            (table,) = work(run, self._load(run, batches)).values()
            yield from map(numbered, run.batches_of(table, BATCH_ROWS))

    def _packed(self, outputs: Callable[[Runner, Work], Batches]) -> Batches:
        """Bad input is passed on as a parcel: Spark would retry the task, and bury the message."""
        try:
            with self._opened() as (run, work):
                yield from outputs(run, work)
        except InputError as error:
            yield parcels.pack_problem(error)

    @contextmanager
    def _opened(self) -> Iterator[tuple[Runner, Work]]:
        if self.releases != RELEASES:  # they might deal an id to different pieces
            raise SqlcoderError(f"the driver has {self.releases}, and an executor {RELEASES}. Install the same on all.")
        with session(memory_limit=self.memory_limit, threads=_context().cpus()) as run:
            if self.file:
                run.execute(f"ATTACH {literal(SparkFiles.get(self.file))} AS {self.database} (READ_ONLY)", "start")
            yield run, pickle.loads(self.work)
        pa.default_memory_pool().release_unused()  # Spark keeps the worker, which may now be idle

    def _load(self, run: Runner, batches: Batches) -> dict[str, Sql]:
        return load(run, self.schemas, parcels.opened(batches)) | {"piece": literal(_own_piece())}


def load(run: Runner, schemas: Mapping[str, pa.Schema], found: Iterable[tuple[str, Any]] = ()) -> dict[str, Sql]:
    """Scratch tables of these parcels, which are never all in memory."""
    tables: dict[str, Sql] = {name: Sql(run.load(name, schema.empty_table())) for name, schema in schemas.items()}
    held: dict[str, list[pa.RecordBatch]] = {name: [] for name in schemas}

    def store(name: str) -> None:
        run.con.register("sqlcoder_lot", pa.Table.from_batches(held[name], schemas[name]))
        run.append(tables[name], as_table(name, f"SELECT * FROM {identifier('sqlcoder_lot')}"))
        run.con.unregister("sqlcoder_lot")
        held[name], sizes[name] = [], 0

    sizes = dict.fromkeys(schemas, 0)
    for name, content in found:
        for batch in parcels.unpack(content):
            held[name].append(batch)
            sizes[name] += batch.nbytes
        if sizes[name] >= parcels.LOT_BYTES:
            store(name)
    for name in [name for name in schemas if held[name]]:
        store(name)
    return tables


def pack_all(run: Runner, tables: Tables, own_piece: int) -> Batches:
    for name, table in tables.items():
        for lot in parcels.lots(run.batches_of(table, BATCH_ROWS)):
            yield parcels.pack(name, lot, own_piece)


def unpacked(batches: Batches) -> Batches:
    return (numbered(batch) for _, content in parcels.opened(batches) for batch in parcels.unpack(content))


def column_names(n_columns: int) -> list[str]:
    """Spark would read a dot or a backtick in a user's name."""
    return [f"column_{n}" for n in range(n_columns)]


def numbered(batch: pa.RecordBatch) -> pa.RecordBatch:
    return batch.rename_columns(column_names(batch.num_columns))


def _context() -> TaskContext:
    context = TaskContext.get()
    assert context is not None
    return context


def _own_piece() -> int:
    return _context().partitionId()
