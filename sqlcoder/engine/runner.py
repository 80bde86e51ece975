"""Run chains on a connection. The runner alone owns scratch tables, transactions and DuckDB's errors."""

import copy
import itertools
import secrets
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Any

import duckdb
lazy import pyarrow as pa

from ..errors import InputError
from ..options.limits import flag_name, is_given
from . import dialect, formulas
from .chain import DEFAULT_CHUNK_BYTES, Chain, Engine, Table, as_table
from .failures import as_ours
from .folders import FilePath, check_destination, is_open_database, private_folder
from .guard import Inputs
from .kept_steps import KeptSteps
from .progress import Progress, log
from .templates import Sql, identifier
from .workers import run_chunks
lazy from ..postgres.server import Server

CHUNK_SHARE_OF_MEMORY = 0.3  # the rest is for the canonical tables and DuckDB's copies
SMALLEST_PARALLEL_CHUNK = 100_000_000
_TRANSACTION = "SELECT txid_current()"


class LiveChain(Chain):
    """A chain on a `Runner`, whose steps can be fetched."""

    engine: Runner

    def rows(self, step: str, /, **values: Any) -> list[dict[str, Any]]:
        return self.engine.rows_of(self.query(step, **values))

    def arrow(self, step: str, /, **values: Any) -> pa.Table:
        return self.engine.arrow_of(self.query(step, **values))


class Runner(Engine):
    """Use it in a `with` block, which leaves the connection as it was found.

    Scratch tables live in an attached in-memory database, which spills like any other and which all workers see.
    Inside a caller's transaction they are TEMP tables, and chunks run one after another.
    """

    def __init__(self, con: duckdb.DuckDBPyConnection, encoding: str | None = None) -> None:
        self.con = con
        self.progress = Progress()
        self.inputs = Inputs()
        self.encoding = encoding  # of the text files that are not Unicode
        self.has_decoded = False  # such a file
        self.file_labels: dict[Path, str] = {}  # what messages call the files, and their copies, that DuckDB scans
        self.notes: list[str] = []  # for the job's summary
        self.kept: KeptSteps | None = None
        self.server: Server | None = None  # if the warehouse is PostgreSQL
        self.cluster: Any = None  # a `spark.cleaning.Cluster`, if the postings are on Spark
        self.in_callers_transaction = self.execute(_TRANSACTION, "start") == self.execute(_TRANSACTION, "start")
        self._tables: list[str] = []  # those of this job or, in a worker, of its chunk
        self._lasting: list[str] = []  # those that outlive a chunk or a temporary block
        self._numbers = itertools.count()
        self._is_in_chunk = False
        self._claimed: set[Path] = set()
        self._prefix = f"sqlcoder_{secrets.token_hex(4)}"
        self.scratch_database, self._kind = (
            ("temp", "TEMP TABLE") if self.in_callers_transaction else (self._prefix, "TABLE")
        )
        self.cleanup = ExitStack()
        memory = int(memory_limit(con) * CHUNK_SHARE_OF_MEMORY)
        self.threads: int = self.execute("SELECT current_setting('threads')", "start")[0][0]
        self._workers = 1 if self.in_callers_transaction else min(self.threads, memory // SMALLEST_PARALLEL_CHUNK or 1)
        self.chunk_bytes = min(DEFAULT_CHUNK_BYTES, memory // self._workers)

    def __enter__(self) -> Runner:
        self.cleanup.enter_context(dialect.standard(self.con))
        if self.in_callers_transaction:
            self.cleanup.callback(lambda: self._drop_quietly(self.scratch_tables()))
        else:
            self.execute(f"ATTACH ':memory:' AS {self.scratch_database} (READ_WRITE)", "start")
            self.cleanup.callback(self.con.execute, f"DETACH {self.scratch_database}")
        return self

    def __exit__(self, *_: object) -> None:
        self.progress.close()
        with suppress(duckdb.Error):  # in a failed transaction, the caller's rollback cleans up
            self.cleanup.close()

    @cached_property
    def folder(self) -> Path:
        """A private folder for this job's files."""
        return self.cleanup.enter_context(private_folder())

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

    def note_unused(self, why: str, **given: Any) -> None:
        """Say so if an option that was given does nothing in this job."""
        for name, value in given.items():
            if is_given(value):
                self.note(f"{flag_name(name)} has no effect {why}.")

    def chain(self, folder: str, /, **inputs: Sql) -> LiveChain:
        return LiveChain(self, folder, inputs)

    def query(self, step: str, /, **values: Any) -> Table:
        """A chain of one step."""
        return self.chain(step.rpartition("/")[0]).query(step, **values)

    def register(self, name: str, data: Any) -> Sql:
        """Let steps read a frame or an Arrow table."""
        view = f"{self._prefix}_{name}_{next(self._numbers)}"
        self.con.register(view, data)
        self.cleanup.callback(self.con.unregister, view)
        return identifier(view)

    def load(self, name: str, data: pa.Table) -> Table:
        """Copy an Arrow table into a scratch table, which workers can read too."""
        return self.store_relation(name, self.register(name, data))

    def store(self, table: Table) -> Table:
        stored = table.read_as(self._create(table.select, table.step, self._tables), is_stored=True)
        return self.pipe(stored)

    def pipe(self, table: Table) -> Table:
        if self.kept is not None:
            self.kept.record(self, table, self._is_in_chunk)
        return table

    def copy(self, select: str, step: str) -> Sql:
        """A table that lasts as long as the job."""
        return self._create(select, step, self._lasting)

    def append(self, whole: Sql | None, part: Table) -> Sql:
        """Add rows to a table that lasts as long as the job, or start one with them."""
        if whole is None:
            return self.copy(part.select, part.step)
        self.execute(f"INSERT INTO {whole}\n{part.select}", part.step)
        return whole

    def added_up(self, parts: Sql, counts: Sequence[str] = (), sums: Sequence[str] = ()) -> Sql:
        """The rows of `parts` that agree in all other columns, as one."""
        return Sql(self.store(self.query("system/added_up", source=parts, counts=list(counts), sums=list(sums))))

    def scratch_tables(self) -> list[str]:
        return [*self._tables, *self._lasting]

    def drop(self, *tables: Sql) -> None:
        for table in (table for table in tables if table in self._tables):
            self._tables.remove(table)
            self.execute(f"DROP TABLE {table}", "drop")

    def checkpoint(self) -> Callable[[], None]:
        """Returns a function that discards all that was made since."""
        before, n_kept = set(self._tables), len(self.kept.copies) if self.kept else 0

        def discard() -> None:
            self.drop(*(Sql(table) for table in self._tables if table not in before))
            if self.kept:
                del self.kept.copies[n_kept:]

        return discard

    @contextmanager
    def temporary(self) -> Iterator[None]:
        discard = self.checkpoint()
        with self.unkept():
            yield
        discard()

    @contextmanager
    def unkept(self, is_so: bool = True) -> Iterator[None]:
        kept, self.kept = self.kept, None if is_so else self.kept
        yield
        self.kept = kept

    def keep(self, table: Table) -> Sql:
        return self.copy(table.select, table.step)

    def each_chunk(self, chunks: Table, work: Callable[[Any], Sequence[Table]]) -> list[Table]:
        numbers = sorted(self.value("list(DISTINCT chunk)", chunks) or [0])  # once at least, for its tables
        return self._gather(numbers, None, work, self.kept.wanted_chunks(self, chunks) if self.kept else None)

    def each_part(self, n_bytes: float, work: Callable[[Any], Sequence[Table]]) -> list[Table]:
        n_parts = int(n_bytes // (self.chunk_bytes * self._workers)) + 1
        return self._gather(range(n_parts), n_parts, work, None)

    def _gather(
        self, chunks: Sequence[int], n_parts: int | None, work: Callable[[Any], Sequence[Table]], kept: set[int] | None
    ) -> list[Table]:
        gathered: dict[int, Table] = {}

        def run(chunk: int, con: duckdb.DuckDBPyConnection) -> None:
            worker = copy.copy(self)
            worker.con, worker._tables, worker._chunk, worker._n_parts = con, [], chunk, n_parts or 1
            worker._is_in_chunk = n_parts is None
            worker.kept = self.kept if kept is None or chunk in kept else None
            try:
                for place, table in enumerate(work(worker)):
                    worker._add_rows(gathered, place, table, self._tables)
            finally:
                worker._drop_quietly(worker._tables)

        # Parts run on this connection, as they may read a source.
        run_chunks(self.con, chunks, run, 1 if n_parts else self._workers, self.progress)
        return [gathered[place] for place in sorted(gathered)]

    def _add_rows(self, gathered: dict[int, Table], place: int, table: Table, owner: list[str]) -> None:
        if place in gathered:
            self.execute(f"INSERT INTO {gathered[place]}\n{table.rows_select}", table.step)
            return
        own = table.read_as(self._create(table.rows_select, table.step, owner), is_stored=True)
        if gathered.setdefault(place, own) is not own:  # another worker finished first
            self.execute(f"INSERT INTO {gathered[place]} FROM {own}; DROP TABLE {own}", table.step)
            owner.remove(own)

    def _drop_quietly(self, tables: Sequence[str]) -> None:
        with suppress(duckdb.Error):
            for table in tables:
                self.con.execute(f"DROP TABLE IF EXISTS {table}")

    def peek(self, table: Table, otherwise: Any = None) -> Any:
        rows = self.execute(table.select, table.step)
        return rows[0][0] if rows else otherwise

    def check(self, table: Table) -> None:
        if problem := self.peek(table):
            raise InputError(problem)

    def fit(self, table: Table, optimiser: Callable[[dict[str, Any]], Any], otherwise: Any) -> Any:
        sql = f"SELECT * FROM {table} ORDER BY 1, 2"
        with self._running(table.step, sql):  # Arrow's own conversion would import pandas, which is slow
            arrays = self.con.sql(formulas.inline(sql)).fetchnumpy()
        return optimiser(arrays)

    def rows(self, step: str, /, **values: Any) -> list[dict[str, Any]]:
        return self.rows_of(self.query(step, **values))

    def rows_of(self, table: Table) -> list[dict[str, Any]]:
        found = self.execute(table.rows_select, table.step)
        names = [column[0] for column in self.con.description]
        return [dict(zip(names, row, strict=True)) for row in found]

    def arrow_of(self, table: Table) -> pa.Table:
        """A step that is not stored, in its own order."""
        with self._running(table.step, table.select):
            return self.con.sql(formulas.inline(table.select)).to_arrow_table()

    def batches_of(self, table: Sql, n_rows: int) -> Iterator[pa.RecordBatch]:
        """Any table, in no particular order. No other step may run meanwhile."""
        select = f"SELECT * FROM {table}"
        with self._running(getattr(table, "step", "read"), select):
            yield from self.con.sql(formulas.inline(select)).to_arrow_reader(n_rows)

    def read(self, table: Sql) -> pa.Table:
        """Any table, in the order of all its columns."""
        return self.arrow_of(as_table(getattr(table, "step", "read"), f"SELECT * FROM {table} ORDER BY ALL"))

    def describe(self, select: str) -> dict[str, str]:
        """A query's columns and their types."""
        return {row[0]: row[1] for row in self.execute(f"DESCRIBE {select}", "read")}

    def claim(self, destination: FilePath, is_ours: Callable[[Path], bool], overwrite: bool) -> Path:
        """The path of a file that this job may write. Call it once the job's inputs have been found."""
        path = Path(destination).expanduser()
        may_be_input = bool(self.inputs.opaque_source) and path.is_file() and not is_open_database(path)
        self.inputs.refuse_file(path, may_be_input and not is_ours(path))
        if path.resolve() in self._claimed:
            raise InputError(f'two outputs name the same file, "{path}".')
        self._claimed.add(path.resolve())
        return check_destination(path, is_ours, overwrite)

    def execute(self, sql: str, step: str) -> list[tuple[Any, ...]]:
        with self._running(step, sql):
            return self.con.execute(formulas.inline(sql)).fetchall()

    def is_private(self, sql: str) -> bool:
        """Whether `sql` reads a frame or a file that goes with this job."""
        return self._prefix in sql or ("folder" in vars(self) and self.folder.name in sql)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All of the block's changes, or none. Inside a caller's transaction, the caller decides."""
        if self.in_callers_transaction:
            yield
            return
        self.execute("BEGIN", "publish")
        try:
            yield
            self.execute("COMMIT", "publish")
        except BaseException:
            with suppress(duckdb.Error):  # a failed commit has rolled back already
                self.con.execute("ROLLBACK")
            raise

    def _create(self, select: str, step: str, owner: list[str]) -> Sql:
        table = identifier(
            self.scratch_database, "main", f"{self._prefix}_{step.rpartition('/')[2]}_{next(self._numbers)}"
        )
        self.execute(f"CREATE {self._kind} {table} AS\n{select}", step)
        owner.append(table)
        return table

    @contextmanager
    def _running(self, step: str, sql: str) -> Iterator[None]:
        try:
            if self.server:
                self.server.before(sql)
            with self.progress.step(step):
                yield
        except duckdb.InterruptException, KeyboardInterrupt:
            self.con.interrupt()
            raise KeyboardInterrupt from None
        except (duckdb.Error, OSError) as error:  # Arrow reports a failure in mid-stream as OSError
            log.debug("step %s failed:\n%s", step, sql)
            raise as_ours(error, step, sql, self.file_labels) from error
        except RuntimeError as error:
            if str(error) == "Query interrupted":  # how DuckDB reports Ctrl-C
                self.con.interrupt()
                raise KeyboardInterrupt from None
            raise


def memory_limit(con: duckdb.DuckDBPyConnection) -> int:
    """The connection's limit in bytes."""
    amount, _, unit = con.execute("SELECT current_setting('memory_limit')").fetchall()[0][0].partition(" ")
    return int(float(amount) * 1024 ** "bKMGTP".index(unit[0])) if unit else sys.maxsize
