"""The warehouse's tables of reviews. Rows are only ever added to them."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass

from ..engine.chain import no_rows
from ..engine.runner import Runner
from ..engine.templates import Sql, identifier, literal, subquery
from ..errors import InputError
from .catalogue import find_table, name_parts, warehouse_tables, with_columns
from .changes import Changes
from .tables import REVIEW_LOGS

MARK = "reviews kept by sqlcoder"
MACROS_VIEW = "sqlcoder.code_reviews"  # by which the installed macro `code` reads the history


@dataclass(frozen=True)
class Log:
    """Each row also has the `target` that it is about. A log is known by its columns, so that a copy of one serves."""

    name: str
    columns: Mapping[str, str]
    time: str | None = None  # the column that says when a row was added

    def find(self, run: Runner) -> str | None:
        """Its qualified name."""
        alike = (with_columns(run, table) for table in warehouse_tables(run) if table["name"].lower() == self.name)
        return next((name for name, _, columns in alike if {"target", *self.columns} <= set(columns)), None)

    def rows(self, run: Runner, target: str) -> Sql:
        entry = (name := self.find(run)) and find_table(run, name)
        return about(identifier(*entry["place"]), target) if entry else no_rows(**self.columns)

    def add(self, changes: Changes, rows: Sql, target: str, beside: str) -> None:
        """A new log goes into the schema of the table `beside`."""
        run = changes.run
        if not run.count(rows):
            return
        now = datetime.datetime.now(datetime.UTC).replace(tzinfo=None, microsecond=0)
        values = [f"{literal(target)} AS target", *(f"{name}::{type} AS {name}" for name, type in self.columns.items())]
        values += [f"{literal(now)} AS {self.time}"] if self.time else []
        select = f"SELECT {', '.join(values)} FROM {rows} ORDER BY ALL"
        found = self.find(run)
        name = found or str(identifier(*name_parts(beside)[:-1], self.name))
        if not found and find_table(run, name):
            raise InputError(f'the table "{self.name}" exists, and sqlcoder did not make it. Rename it.')
        changes.append(name, select, MARK)
        if not found and not run.server and (view := find_table(run, MACROS_VIEW)):
            write_macros_view(run, view["comment"])


def about(log: Sql, target: str) -> Sql:
    return subquery(f"SELECT * FROM {log} WHERE lower(target) = lower({literal(target)})")


def _texts(*names: str) -> dict[str, str]:
    return dict.fromkeys(names, "VARCHAR")


HISTORY = Log(
    REVIEW_LOGS[0],
    {"load_number": "INTEGER"} | _texts("id", "decision", "reviewer", "origin", "copy_of"),
    "reviewed_at",
)
EVIDENCE = Log(REVIEW_LOGS[1], _texts("id", "column_name", "value"))
SAMPLES = Log(REVIEW_LOGS[2], _texts("run_id", "id", "code") | {"confidence": "DOUBLE"}, "drawn_at")


def write_macros_view(run: Runner, comment: str) -> None:
    """It does not name the database, whose file may be renamed."""
    rows = HISTORY.find(run) or no_rows(target="VARCHAR", **HISTORY.columns)
    run.execute(f"CREATE OR REPLACE VIEW {MACROS_VIEW} AS SELECT * FROM {rows}", "publish")
    run.execute(f"COMMENT ON VIEW {MACROS_VIEW} IS {literal(comment)}", "publish")
