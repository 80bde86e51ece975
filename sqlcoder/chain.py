"""A chain of steps, and the two forms of it that need no connection: a script and a single query.

A method is a function that calls a `Chain`. The same function runs the method (`runner.Runner`),
prints it (`Script`) or folds it into a table macro (`Fold`).
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

from . import formulas
from .templates import Sql, literal, render, subquery

DEFAULT_CHUNK_BYTES = 450_000_000


class Chain(ABC):
    chunk_bytes = DEFAULT_CHUNK_BYTES  # the working memory that one chunk should need

    def __init__(self) -> None:
        self._relations: dict[str, Sql] = {}
        self._chunk: int | None = None
        self._n_parts = 1

    def ref(self, name: str) -> Sql:
        """The SQL by which a step reads an earlier one."""
        return self._relations[name]

    def has(self, name: str) -> bool:
        return name in self._relations

    def define(self, name: str, relation: Sql) -> None:
        self._relations[name] = relation

    def render(self, step: str, /, **values: Any) -> str:
        in_chunk = Sql("TRUE" if self._chunk is None else f"chunk = {self._chunk}")
        return render(step, ref=self.ref, in_chunk=in_chunk, in_part=self._in_part, **values)

    def _in_part(self, key: str) -> Sql:
        return Sql("TRUE" if self._n_parts == 1 else f"scatter({key}) % {self._n_parts} = {self._chunk}")

    def make(self, *steps: str, into: str | None = None, **values: Any) -> None:
        """Store each step's rows as the table of its name, or as `into`."""
        for step in steps:
            self.define(into or step, self._store(into or step, self.render(step, **values), step))

    def pipe(self, *steps: str, into: str | None = None, **values: Any) -> None:
        """Like `make`, but the rows are computed by whichever step reads them, and never stored."""
        for step in steps:
            self.define(into or step, subquery(self.render(step, **values)))

    def each_chunk(self, table: str, work: Callable[[Any], None]) -> None:
        """Call `work` with a chain for each value of the table's column `chunk`, which steps select by {{ in_chunk }}.

        Only the tables that `work` collects outlive it.
        """
        work(self)

    def each_part(self, n_bytes: float, work: Callable[[Any], None]) -> None:
        """Like `each_chunk`, for work of this size on unsorted rows, which steps select by {{ in_part('key') }}."""
        work(self)

    def collect(self, step: str, /, into: str | None = None, **values: Any) -> None:
        """Like `make`, in the work on a chunk: each chunk adds its rows to one table."""
        self.make(step, into=into, **values)

    def keep(self, name: str, into: str) -> None:
        """`collect` the rows of a step that the work on a chunk has made or piped."""
        self.collect("all_of", into=into, source=self.ref(name))

    def count(self, name: str) -> int:
        """The rows of a step. A chain that cannot see data gets 0."""
        return self.peek("row_count", 0, source=self.ref(name))

    def note(self, text: str) -> None:  # noqa: B027
        """Add a line to the job's summary, if there is one."""

    def may_have_rows(self, name: str) -> bool:
        """Whether a step has a row. A chain that cannot see data must allow for one."""
        return self.peek("row_count", 1, source=self.ref(name)) > 0

    def peek(self, step: str, /, otherwise: Any, **values: Any) -> Any:
        """One value that a plan may adapt to. A chain that cannot see data gets `otherwise`."""
        return otherwise

    def drop(self, *names: str) -> None:
        """Free tables that no later step reads."""
        for name in names:
            del self._relations[name]

    @abstractmethod
    def check(self, step: str, /, **values: Any) -> None:
        """Stop with the step's `problem`, if it returns a row."""

    @abstractmethod
    def _store(self, name: str, sql: str, step: str) -> Sql: ...


class Script(Chain):
    """The chain as statements that any DuckDB client can run."""

    def __init__(self) -> None:
        super().__init__()
        self._statements: list[str] = []
        self.check("settings_problem")

    def check(self, step: str, /, **values: Any) -> None:
        self._store(step, f"SELECT error(problem) AS problem FROM (\n{self.render(step, **values)}\n)", step)

    def _store(self, name: str, sql: str, step: str) -> Sql:
        self._statements.append(f"CREATE OR REPLACE TEMP TABLE sqlcoder_step_{name} AS\n{sql};")
        return Sql(f"sqlcoder_step_{name}")

    def finish(self, step: str, /, **values: Any) -> str:
        body = "\n\n".join([*self._statements, self.render(step, **values) + ";"])
        macros = [
            f"-- {each.comment}\nCREATE OR REPLACE TEMP MACRO {each.signature} AS\n{each.body};"
            for each in formulas.called_by(body)
        ]
        return "\n\n".join([*macros, body]) + "\n"


class Fold(Chain):
    """The chain as one query, the body of a table macro."""

    def __init__(self) -> None:
        super().__init__()
        self._tables: list[str] = []
        self._checks: list[str] = []
        self.check("settings_problem")

    def check(self, step: str, /, **values: Any) -> None:
        # DuckDB runs only what the result depends on, so `finish` makes it depend on each check.
        self._checks.append(f"SELECT problem FROM (\n{self.render(step, **values)}\n)")

    def _store(self, name: str, sql: str, step: str) -> Sql:
        unique = f"sqlcoder_{len(self._tables)}_{name}"  # a plain name would capture a user's table
        self._tables.append(f"{unique} AS MATERIALIZED (\n{sql}\n)")
        return Sql(unique)

    def finish(self, step: str, order: str, /, **values: Any) -> str:
        problems = "\nUNION ALL\n".join(self._checks)
        passed = f"(SELECT count(*) FROM (\n{problems}\n) WHERE error({literal('sqlcoder: ')} || problem)) = 0"
        result = f"SELECT * FROM (\n{self.render(step, **values)}\n) WHERE {passed} ORDER BY {order}"
        return formulas.inline("WITH " + ",\n".join(self._tables) + "\n" + result, portable=True)
