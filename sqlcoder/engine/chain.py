"""A chain: the steps of one folder of sql/, run in order on named inputs.

A method is a function that builds chains on an `Engine`. The engine decides what becomes of them: `Runner` runs them,
`Script` prints them, and `Fold` makes one query of them for a macro.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any, Self

from .templates import Sql, render, step_file, subquery

DEFAULT_CHUNK_BYTES = 450_000_000


class Table(Sql):
    """The SQL by which later steps read a step's rows, with where they came from."""

    step: str = ""  # its path under sql/
    chain: str = ""  # the folder of the chain that ran it
    pass_name: str = ""
    select: str = ""
    is_stored: bool = False
    reads: Mapping[str, Sql] = {}

    @property
    def name(self) -> str:
        return self.step.rpartition("/")[2]

    @property
    def rows_select(self) -> str:
        """Reads the rows if they are stored, and computes them if not."""
        return f"SELECT * FROM {self}" if self.is_stored else self.select

    def read_as(self, sql: str, is_stored: bool = False) -> Table:
        """The same rows, under the name that an engine gave them."""
        table = Table(sql)
        vars(table).update(vars(self), is_stored=is_stored)
        return table


def as_table(name: str, select: str) -> Table:
    """A query that is no step of sql/."""
    table = Table(subquery(select))
    table.step, table.select = name, select
    return table


def no_rows(**types: str) -> Sql:
    """Stands in for an input that a job does not have."""
    return Sql(f"(SELECT {', '.join(f'NULL::{type} AS {name}' for name, type in types.items())} WHERE FALSE)")


def stacked(parts: Iterable[str]) -> Sql:
    return subquery("\nUNION ALL\n".join(f"SELECT * FROM {part}" for part in parts))


class Engine(ABC):
    """What is defined here is for an engine that cannot see data: it plans for any, and works in one chunk."""

    chunk_bytes = DEFAULT_CHUNK_BYTES  # the working memory that one chunk should need
    pass_name = ""
    _chunk: int | None = None
    _n_parts = 1

    def chain(self, folder: str, /, **inputs: Sql) -> Chain:
        return Chain(self, folder, inputs)

    @abstractmethod
    def store(self, table: Table) -> Table:
        """Compute a step's rows once, for later steps to read."""

    def store_relation(self, name: str, relation: Sql) -> Table:
        """`store` for rows that no step makes, such as a source's."""
        return self.store(as_table(name, f"SELECT * FROM {relation}"))

    def pipe(self, table: Table) -> Table:
        """Leave a step's rows to be computed by each step that reads them."""
        return table

    @abstractmethod
    def check(self, table: Table) -> None:
        """Stop with the step's `problem`, if it has a row."""

    def drop(self, *tables: Sql) -> None:  # noqa: B027
        """Free tables that no later step reads. A piped one needs nothing."""

    def note(self, text: str) -> None:  # noqa: B027
        """Add a line to the job's summary, if there is one."""

    def peek(self, table: Table, otherwise: Any = None) -> Any:
        """A step's first value, which a plan may adapt to. Without one, or without data, it is `otherwise`."""
        return otherwise

    def fit(self, table: Table, optimiser: Callable[[dict[str, Any]], Any], otherwise: Any) -> Any:
        """What an optimiser makes of a step's columns, as arrays in the order of the first two."""
        return otherwise

    def value(self, expression: str, table: Sql, otherwise: Any = None) -> Any:
        """`peek` at one aggregate of a table."""
        return self.peek(as_table(getattr(table, "step", "read"), f"SELECT {expression} FROM {table}"), otherwise)

    def count(self, table: Sql) -> int:
        return self.value("count(*)", table, 0)

    def may_have_rows(self, table: Sql) -> bool:
        return self.value("count(*) > 0", table, True)

    def each_chunk(self, chunks: Table, work: Callable[[Any], Sequence[Table]]) -> list[Table]:
        return [table if table.is_stored else self.store(table) for table in work(self)]

    def each_part(self, n_bytes: float, work: Callable[[Any], Sequence[Table]]) -> list[Table]:
        return self.each_chunk(Table(), work)

    @contextmanager
    def temporary(self) -> Iterator[None]:
        """For work whose tables go at the end of the block, and are not part of the result's trail."""
        yield

    @contextmanager
    def unkept(self, is_so: bool = True) -> Iterator[None]:
        """For steps that are not part of the result's trail, such as the early rounds of an iteration."""
        yield

    def keep(self, table: Table) -> Sql:
        """`store` for rows that outlive a temporary block."""
        return self.store(table)

    @contextmanager
    def extra_pass(self, name: str) -> Iterator[None]:
        """For steps that run a second time, on other postings. Kept steps then go by this name."""
        outer, self.pass_name = self.pass_name, name
        yield
        self.pass_name = outer

    def in_chunk(self) -> Sql:
        return Sql("TRUE" if self._chunk is None else f"chunk = {self._chunk}")

    def in_part(self, key: str) -> Sql:
        return Sql("TRUE" if self._n_parts == 1 else f"scatter({key}) % {self._n_parts} = {self._chunk}")


class Chain:
    """In its steps, {{ ref('x') }} is the step x.sql that it has run, or an input of the chain or of that one step.

    A name is bound once. A step from another folder is named by its path, as in "chunks/query_chunks".
    """

    def __init__(self, engine: Engine, folder: str, inputs: Mapping[str, Sql]) -> None:
        self.engine, self.folder = engine, folder
        self._tables: dict[str, Sql] = {}
        for name, table in inputs.items():
            self._bind(name, table)

    def __getitem__(self, name: str) -> Sql:
        return self._tables[name]

    def make(self, *steps: str, **values: Any) -> Table:
        """Store each step's rows under its name. Returns the last."""
        return [self._add(self.engine.store(self.query(step, **values))) for step in steps][-1]

    def pipe(self, *steps: str, **values: Any) -> Table:
        """Like `make`, but the rows are computed by whichever step reads them."""
        return [self._add(self.apply(step, **values)) for step in steps][-1]

    def apply(self, step: str, /, **values: Any) -> Table:
        """Like `pipe`, for a step that runs more than once, and so takes no name."""
        return self.engine.pipe(self.query(step, **values))

    def make_stacked(self, parts: Sequence[Table]) -> Table:
        """Store the rows of several `query`s of one step under its name."""
        whole = parts[0].read_as(stacked(parts))
        whole.select = f"SELECT * FROM {whole}"
        return self._add(self.engine.store(whole))

    def check(self, step: str, /, **values: Any) -> None:
        self.engine.check(self.query(step, **values))

    def peek(self, step: str, /, otherwise: Any = None, **values: Any) -> Any:
        return self.engine.peek(self.query(step, **values), otherwise)

    def drop(self, *names: str) -> None:
        self.engine.drop(*(self._tables[name] for name in names))

    def tables(self, *names: str) -> dict[str, Sql]:
        """As inputs for another chain."""
        return {name: self._tables[name] for name in names}

    def branch(self, engine: Engine | None = None, /, **inputs: Sql) -> Self:
        """A chain that goes on from here, with any further inputs. What it makes stays unknown to this one."""
        branch = type(self)(engine or self.engine, self.folder, self._tables)
        for name, table in inputs.items():
            branch._bind(name, table)
        return branch

    def each_chunk(self, chunks: Table, work: Callable[[Self], Sequence[Table]]) -> list[Table]:
        """Call `work` with a branch for each value of the column `chunk`, which steps select by {{ in_chunk }}.

        Only the tables that it returns outlive it, each with the rows of all chunks.
        """
        return [self._add(each) for each in self.engine.each_chunk(chunks, lambda engine: work(self.branch(engine)))]

    def each_part(self, n_bytes: float, work: Callable[[Self], Table]) -> Table:
        """Like `each_chunk`, for work of this size on unsorted rows, which steps select by {{ in_part('key') }}."""
        return self._add(*self.engine.each_part(n_bytes, lambda engine: [work(self.branch(engine))]))

    def query(self, step: str, /, **values: Any) -> Table:
        """A step's SQL. Values that are `Sql` may be read by `ref`, and all others become literals."""
        path, reads = step if "/" in step else f"{self.folder}/{step}", {}

        def ref(name: str) -> Sql:
            is_given = isinstance(values.get(name), Sql)
            if is_given == (name in self._tables):
                fault = "is bound already" if is_given else "is neither an earlier step nor an input"
                raise LookupError(f'{path}.sql reads "{name}", which {fault} in the chain {self.folder}')
            reads[name] = values[name] if is_given else self._tables[name]
            return reads[name]

        engine = self.engine
        table = as_table(path, render(path, **values, ref=ref, in_chunk=engine.in_chunk(), in_part=engine.in_part))
        table.chain, table.pass_name, table.reads = self.folder, engine.pass_name, reads
        return table

    def _add(self, table: Table) -> Table:
        self._bind(table.name, table)
        return table

    def _bind(self, name: str, table: Sql) -> None:
        if name in self._tables:
            raise LookupError(f'"{name}" is bound already in the chain {self.folder}')
        if isinstance(table, Table) and table.chain and table.name != name and _is_step(f"{self.folder}/{name}"):
            raise LookupError(f'the input "{name}" would hide {self.folder}/{name}.sql')
        self._tables[name] = table


@cache
def _is_step(step: str) -> bool:
    return step_file(step).exists()
