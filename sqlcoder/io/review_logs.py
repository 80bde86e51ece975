"""The warehouse's tables of reviews. Rows are only ever added to them."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass

from ..engine.chain import no_rows
from ..engine.runner import Runner
from ..engine.templates import Sql, identifier, literal, subquery
from ..errors import InputError
from .catalogue import find_table, name_parts

MARK = "reviews kept by sqlcoder"
MACROS_VIEW = "sqlcoder.code_reviews"  # by which the installed macro `code` reads the history


@dataclass(frozen=True)
class Log:
    """Each row also has the `target` that it is about. A log is known by its columns, so that a copy of one serves."""

    name: str
    columns: Mapping[str, str]
    time: str | None = None  # the column that says when a row was added

    def place(self, run: Runner) -> list[str] | None:
        found = run.rows("system/find_log", name=self.name, columns=["target", *self.columns])
        return found[0]["place"] if found else None

    def find(self, run: Runner) -> Sql | None:
        return identifier(*place) if (place := self.place(run)) else None

    def rows(self, run: Runner, target: str) -> Sql:
        return about(table, target) if (table := self.find(run)) else no_rows(**self.columns)

    def add(self, run: Runner, rows: Sql, target: str, beside: str) -> None:
        """Call it inside `run.transaction()`. A new log goes into the schema of the table `beside`."""
        if not run.count(rows):
            return
        now = datetime.datetime.now(datetime.UTC).replace(tzinfo=None, microsecond=0)
        values = [f"{literal(target)} AS target", *(f"{name}::{type} AS {name}" for name, type in self.columns.items())]
        values += [f"{literal(now)} AS {self.time}"] if self.time else []
        select = f"SELECT {', '.join(values)} FROM {rows} ORDER BY ALL"
        if table := self.find(run):
            run.execute(f"INSERT INTO {table} BY NAME {select}", "publish")
            return
        table = identifier(*name_parts(beside)[:-1], self.name)
        if find_table(run, str(table)):
            raise InputError(f'the table "{self.name}" exists, and sqlcoder did not make it. Rename it.')
        run.execute(f"CREATE TABLE {table} AS {select}; COMMENT ON TABLE {table} IS {literal(MARK)}", "publish")
        if view := find_table(run, MACROS_VIEW):
            write_macros_view(run, view["comment"])


def about(log: Sql, target: str) -> Sql:
    return subquery(f"SELECT * FROM {log} WHERE lower(target) = lower({literal(target)})")


def _texts(*names: str) -> dict[str, str]:
    return dict.fromkeys(names, "VARCHAR")


HISTORY = Log(
    "sqlcoder_reviews",
    {"load_number": "INTEGER"} | _texts("id", "decision", "reviewer", "origin", "copy_of"),
    "reviewed_at",
)
EVIDENCE = Log("sqlcoder_review_evidence", _texts("id", "column_name", "value"))
SAMPLES = Log("sqlcoder_review_samples", _texts("run_id", "id", "code") | {"confidence": "DOUBLE"}, "drawn_at")
LOGS = (HISTORY, EVIDENCE, SAMPLES)


def write_macros_view(run: Runner, comment: str) -> None:
    """It does not name the database, whose file may be renamed."""
    place = HISTORY.place(run)
    rows = identifier(*place[1:]) if place else no_rows(target="VARCHAR", **HISTORY.columns)
    run.execute(f"CREATE OR REPLACE VIEW {MACROS_VIEW} AS SELECT * FROM {rows}", "publish")
    run.execute(f"COMMENT ON VIEW {MACROS_VIEW} IS {literal(comment)}", "publish")
