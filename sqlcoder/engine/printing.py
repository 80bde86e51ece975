"""The engines that need no connection: a script, and a single query."""

from collections import Counter

from . import formulas
from .chain import Engine, Table, as_table
from .templates import literal, render


class Script(Engine):
    """The steps as statements that any DuckDB client can run. A piped step is a view."""

    def __init__(self) -> None:
        self._statements = [render("system/without_races")]
        self._uses: Counter[str] = Counter()
        self.chain("system").check("settings_problem")

    def store(self, table: Table) -> Table:
        is_view = table.startswith("sqlcoder_view_")
        rows = as_table(table.step, f"SELECT * FROM {table}") if is_view else table
        return self._create("TABLE", f"sqlcoder_step_{table.name}", rows)

    def pipe(self, table: Table) -> Table:
        return self._create("VIEW", f"sqlcoder_view_{table.name}", table)

    def check(self, table: Table) -> None:
        self.store(as_table(table.step, f"SELECT error(problem) AS problem FROM {table}"))

    def finish(self, result: Table) -> str:
        body = "\n\n".join([*self._statements, f"{result.select};"])
        macros = [
            f"-- {each.comment}\nCREATE OR REPLACE TEMP MACRO {each.signature} AS\n{each.body};"
            for each in formulas.called_by(body)
        ]
        return "\n\n".join([*macros, body]) + "\n"

    def _create(self, kind: str, name: str, table: Table) -> Table:
        self._uses[name] += 1
        name += f"_{self._uses[name]}" if self._uses[name] > 1 else ""
        self._statements.append(f"CREATE OR REPLACE TEMP {kind} {name} AS  -- sql/{table.step}.sql\n{table.select};")
        return table.read_as(name, is_stored=kind == "TABLE")


class Fold(Engine):
    """The steps as one query, the body of a table macro."""

    def __init__(self) -> None:
        self._tables: list[str] = []
        self._checks: list[str] = []
        self.chain("system").check("settings_problem")

    def store(self, table: Table) -> Table:
        unique = f"sqlcoder_{len(self._tables)}_{table.name}"  # a plain name would capture a user's table
        self._tables.append(f"{unique} AS MATERIALIZED {table}")
        return table.read_as(unique, is_stored=True)

    def check(self, table: Table) -> None:
        # DuckDB runs only what the result depends on, so `finish` makes it depend on each check.
        self._checks.append(f"SELECT problem FROM {table}")

    def finish(self, result: Table, order: str) -> str:
        problems = "\nUNION ALL\n".join(self._checks)
        passed = f"(SELECT count(*) FROM (\n{problems}\n) WHERE error({literal('sqlcoder: ')} || problem)) = 0"
        select = f"SELECT * FROM {result} WHERE {passed} ORDER BY {order}"
        return formulas.inline("WITH " + ",\n".join(self._tables) + "\n" + select, portable=True)
