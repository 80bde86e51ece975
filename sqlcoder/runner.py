"""Run a chain on a connection. The runner alone owns scratch tables, transactions and DuckDB's errors."""

from __future__ import annotations

import copy
import re
import secrets
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import duckdb

from . import dialect, formulas
from .arguments import flag_name
from .chain import DEFAULT_CHUNK_BYTES, Chain
from .errors import InputError, SqlcoderError, StepError
from .folders import FilePath, check_destination, is_open_database, private_folder
from .inputs import Inputs
from .progress import Progress, log
from .templates import Sql, identifier

if TYPE_CHECKING:
    import pyarrow as pa

CHUNK_SHARE_OF_MEMORY = 0.3  # the rest is for the canonical tables and DuckDB's copies
SMALLEST_PARALLEL_CHUNK = 100_000_000
_TRANSACTION = "SELECT txid_current()"


class Runner(Chain):
    """Use it in a `with` block, which leaves the connection as it was found.

    Scratch tables live in an attached in-memory database, which spills like any other and which all workers see.
    Inside a caller's transaction they are TEMP tables, and chunks run one after another.
    """

    def __init__(self, con: duckdb.DuckDBPyConnection, keep: bool = False, encoding: str | None = None) -> None:
        super().__init__()
        self.con = con
        self.progress = Progress()
        self.inputs = Inputs()
        self.encoding = encoding  # of the text files that are not Unicode
        self.has_decoded = False  # such a file
        self.file_labels: dict[Path, str] = {}  # what messages call the files, and their copies, that DuckDB scans
        self.notes: list[str] = []  # for the job's summary
        self.tables: dict[str, Sql] = {}
        self.in_callers_transaction = self.execute(_TRANSACTION, "start") == self.execute(_TRANSACTION, "start")
        self._keep = keep
        self._claimed: set[Path] = set()
        self._prefix = f"sqlcoder_{secrets.token_hex(4)}"
        self._database, self._kind = ("temp", "TEMP TABLE") if self.in_callers_transaction else (self._prefix, "TABLE")
        self._collected: dict[str, Sql] = {}  # the tables to which the chunks of one loop add their rows
        self._cleanup = ExitStack()
        memory = int(memory_limit(con) * CHUNK_SHARE_OF_MEMORY)
        self.threads: int = self.execute("SELECT current_setting('threads')", "start")[0][0]
        self._workers = 1 if self.in_callers_transaction else min(self.threads, memory // SMALLEST_PARALLEL_CHUNK or 1)
        self.chunk_bytes = min(DEFAULT_CHUNK_BYTES, memory // self._workers)

    def __enter__(self) -> Runner:
        self._cleanup.enter_context(dialect.standard(self.con))
        if self.in_callers_transaction:
            self._cleanup.callback(self._drop_tables)
        else:
            self.execute(f"ATTACH ':memory:' AS {self._database} (READ_WRITE)", "start")
            self._cleanup.callback(self.con.execute, f"DETACH {self._database}")
        return self

    def __exit__(self, *_: object) -> None:
        self.progress.close()
        with suppress(duckdb.Error):  # in a failed transaction, the caller's rollback cleans up
            self._cleanup.close()

    @cached_property
    def folder(self) -> Path:
        """A private folder for this job's files."""
        return self._cleanup.enter_context(private_folder())

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

    def note_unused(self, why: str, **given: Any) -> None:
        """Say so if an option that was given does nothing in this job."""
        for name, value in given.items():
            if value is not None and value is not False and not (isinstance(value, list | tuple) and not value):
                self.note(f"{flag_name(name)} has no effect {why}.")

    def register(self, name: str, data: Any) -> Sql:
        """Let steps read a frame or an Arrow table as `name`."""
        view = f"{self._prefix}_{name}_{secrets.token_hex(2)}"
        self.con.register(view, data)
        self._cleanup.callback(self.con.unregister, view)
        self.define(name, identifier(view))
        return self.ref(name)

    def load(self, name: str, table: pa.Table) -> None:
        """Copy an Arrow table into a scratch table, which workers can read too."""
        self.define(name, self._store(name, f"SELECT * FROM {self.register(name, table)}", name))

    def append(self, step: str, /, **values: Any) -> None:
        """Add a step's rows to the table of its name."""
        if step in self.tables:
            self.execute(f"INSERT INTO {self.tables[step]}\n{self.render(step, **values)}", step)
        else:
            self.make(step, **values)

    def each_chunk(self, table: str, work: Callable[[Any], None]) -> None:
        rows = self.execute(f"SELECT DISTINCT chunk FROM {self.ref(table)} ORDER BY chunk", table)
        self._run_chunks([chunk for (chunk,) in rows] or [0], 1, work, self._workers)  # once at least, for its tables

    def each_part(self, n_bytes: float, work: Callable[[Any], None]) -> None:
        n_parts = int(n_bytes // (self.chunk_bytes * self._workers)) + 1
        self._run_chunks(range(n_parts), n_parts, work, 1)  # on this connection, as it may read a source

    def collect(self, step: str, /, into: str | None = None, **values: Any) -> None:
        name, sql = into or step, self.render(step, **values)
        if name in self._collected:
            self.execute(f"INSERT INTO {self._collected[name]}\n{sql}", step)
            return
        own = self._create(f"all_{name}", sql, step)
        if self._collected.setdefault(name, own) != own:  # another worker finished first
            self.execute(f"INSERT INTO {self._collected[name]} FROM {own}; DROP TABLE {own}", step)

    def _run_chunks(self, chunks: Sequence[int], n_parts: int, work: Callable[[Any], None], workers: int) -> None:
        parallel = workers > 1 and len(chunks) > 1
        prefix = f"{self._prefix}_{secrets.token_hex(4)}"
        collected: dict[str, Sql] = {}
        connections: list[duckdb.DuckDBPyConnection] = []

        def run(chunk: int) -> None:
            worker = copy.copy(self)
            worker._relations, worker.tables, worker._collected = dict(self._relations), {}, collected
            worker._chunk, worker._n_parts, worker._prefix = chunk, n_parts, f"{prefix}_{chunk}"
            with self._cursor() if parallel else nullcontext(self.con) as worker.con:
                connections.append(worker.con)
                try:
                    work(worker)
                finally:
                    if self._keep and chunk == chunks[-1]:
                        self.tables |= worker.tables
                    else:
                        worker._drop_tables()

        with ThreadPoolExecutor(workers) as pool:
            try:
                results = pool.map(run, chunks) if parallel else map(run, chunks)
                for _ in self.progress.over(chunks, "chunk"):
                    next(results)
            except BaseException:
                pool.shutdown(wait=False, cancel_futures=True)
                for connection in connections if parallel else []:
                    with suppress(duckdb.Error):  # it is closed already
                        connection.interrupt()
                raise
            finally:
                for name, table in list(collected.items()):
                    self._adopt(name, table)

    @contextmanager
    def _cursor(self) -> Iterator[duckdb.DuckDBPyConnection]:
        with self.con.cursor() as cursor, dialect.standard(cursor):
            yield cursor

    def _adopt(self, name: str, table: Sql) -> None:
        replaced, self.tables[name] = self.tables.get(name), table
        self.define(name, table)
        if replaced not in (None, table):
            self.execute(f"DROP TABLE {replaced}", name)

    def _drop_tables(self) -> None:
        with suppress(duckdb.Error):
            for table in self.tables.values():
                self.con.execute(f"DROP TABLE IF EXISTS {table}")

    def peek(self, step: str, /, otherwise: Any = None, **values: Any) -> Any:
        rows = self.execute(self.render(step, **values), step)
        return rows[0][0] if rows else otherwise

    def check(self, step: str, /, **values: Any) -> None:
        if problem := self.peek(step, **values):
            raise InputError(problem)

    def drop(self, *names: str) -> None:
        super().drop(*names)
        for name in names:
            if name in self.tables and not self._keep:
                self.execute(f"DROP TABLE {self.tables.pop(name)}", name)

    def rows(self, step: str, /, **values: Any) -> list[dict[str, Any]]:
        found = self.execute(self.render(step, **values), step)
        names = [column[0] for column in self.con.description]
        return [dict(zip(names, row, strict=True)) for row in found]

    def arrow(self, step: str, /, **values: Any) -> pa.Table:
        return self.arrow_of(self.render(step, **values), step)

    def read(self, name: str) -> pa.Table:
        """The rows of an earlier step, in the order of all their columns."""
        return self.arrow("all_rows", source=self.ref(name))

    def arrays(self, name: str) -> dict[str, Any]:
        """`read`, as NumPy arrays. Arrow's own conversion would import pandas, which takes longer than a small job."""
        sql = self.render("all_rows", source=self.ref(name))
        with self._running(name, sql):
            return self.con.sql(formulas.inline(sql)).fetchnumpy()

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

    def arrow_of(self, sql: str, step: str) -> pa.Table:
        with self._running(step, sql):
            return self.con.sql(formulas.inline(sql)).to_arrow_table()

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

    def _store(self, name: str, sql: str, step: str) -> Sql:
        self._adopt(name, self._create(name, sql, step))
        return self.ref(name)

    def _create(self, name: str, sql: str, step: str) -> Sql:
        table = identifier(self._database, "main", f"{self._prefix}_{name}")
        self.execute(f"CREATE OR REPLACE {self._kind} {table} AS\n{sql}", step)
        return table

    @contextmanager
    def _running(self, step: str, sql: str) -> Iterator[None]:
        try:
            with self.progress.step(step):
                yield
        except (duckdb.InterruptException, KeyboardInterrupt):
            self.con.interrupt()
            raise KeyboardInterrupt from None
        except (duckdb.Error, OSError) as error:  # Arrow reports a failure in mid-stream as OSError
            log.debug("step %s failed:\n%s", step, sql)
            raise _explain(error, step, sql, self.file_labels) from error
        except RuntimeError as error:
            if str(error) == "Query interrupted":  # how DuckDB reports Ctrl-C
                self.con.interrupt()
                raise KeyboardInterrupt from None
            raise


def memory_limit(con: duckdb.DuckDBPyConnection) -> int:
    """The connection's limit in bytes."""
    amount, _, unit = con.execute("SELECT current_setting('memory_limit')").fetchall()[0][0].partition(" ")
    return int(float(amount) * 1024 ** "bKMGTP".index(unit[0])) if unit else sys.maxsize


def _explain(error: Exception, step: str, sql: str, file_labels: dict[Path, str]) -> SqlcoderError:
    text = str(error)
    if refusal := re.search(r"sqlcoder: (.*?)(\n\nLINE|\Z)", text, re.DOTALL):
        return InputError(refusal[1])
    if "CSV Error" in text:
        cause = " ".join(text.split("Possible ")[0].split("Error: ", 1)[-1].split())[:400]
        file = re.search(r"file = (.*)", text)
        label = file_labels.get(Path(file[1].strip())) if file else None
        return InputError(f"{label or 'a file'} is not well-formed CSV. {cause}")
    cause = text.split("\n")[0]
    if "No space left" in text or "max_temp_directory_size" in text:
        cause = f"the disk is full. Free some space, or point TMPDIR at a larger disk. ({cause})"
    elif isinstance(error, duckdb.OutOfMemoryException):
        cause = f"out of memory. Raise --memory-limit or lower --threads. ({cause})"
    return StepError(f"step {step} failed: {cause}", step, sql)
