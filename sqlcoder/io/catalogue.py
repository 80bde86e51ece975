"""Tables and views by name, and all that lies behind a view or a relation."""

import csv
import glob
import json
import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import duckdb

from ..engine import dialect
from ..engine.runner import Runner
from ..engine.templates import Sql, identifier, render

# A string, or a name with its qualifiers: either may be a path, as in FROM data.parquet.
_WORD = re.compile(r"""'((?:[^']|'')*)'|((?:"(?:[^"]|"")*"|\w+)(?:\.(?:"(?:[^"]|"")*"|\w+))*)""")
# A call of a reader, with its path or first path unless that is computed.
_READER = re.compile(r"""\b(?:read_\w+|parquet_scan)"?\(\s*(?:(?:\S*list_value\(|\[)?'((?:[^']|'')*)'\s*[,)\]])?""")


# SQL whose reading cannot be followed: of a Python object, as one release or another writes it, or made from a string.
_HIDDEN = re.compile(r"__duckdb_source_|arrow_scan|\bquery\(|^$")
_FILE_SCAN = re.compile("PARQUET|CSV|JSON|ARROW|READ_", re.IGNORECASE)


def name_parts(name: str) -> list[str]:
    return next(csv.reader([name], delimiter="."), [""])


def find_table(run: Runner, name: str) -> dict[str, Any] | None:
    """The catalogue's entry for a table or view, whose name may be qualified or quoted."""
    if run.server:
        return run.server.entry(name)
    found = run.rows("system/find_table", whole=name, parts=name_parts(name) or [""])
    return found[0] if found else None


def warehouse_tables(run: Runner) -> list[dict[str, Any]]:
    """Each table's `schema`, `name` and `comment`."""
    if run.server:
        return [vars(table) for table in run.server.catalogue.tables if not table.is_view]
    return run.rows("system/warehouse_tables")


def with_columns(run: Runner, table: Mapping[str, Any]) -> tuple[str, dict[str, Any], list[str]]:
    """The qualified name, the entry and the columns of one of the `warehouse_tables`."""
    name = str(identifier(table["schema"], table["name"]))
    entry = find_table(run, name) or {}
    return name, entry, list(run.describe(f"FROM {identifier(*entry['place'])}"))


def table_names(run: Runner) -> list[str]:
    if run.server:
        return run.server.catalogue.names()
    return [name for (name,) in run.execute("SELECT table_name FROM information_schema.tables", "find_table")]


def guard_view(run: Runner, view: Sql, label: str) -> None:
    """Add the tables and files behind a view to the job's inputs."""
    plan = _guard_planned_tables(run, view)
    _guard_files(run, view, run.peek(run.query("system/definitions")), plan, label)


def guard_frame(run: Runner, frame: Any, registered: Sql | None, label: str) -> None:
    """`guard_view` for an object, which is `registered` unless it belongs to another connection."""
    if isinstance(frame, duckdb.DuckDBPyRelation):
        # Asked through the relation, the catalogue is that of its own connection.
        (_, definitions), *_ = frame.limit(0).aggregate(f"count(*), (\n{render('system/definitions')}\n)").fetchall()
        plan = frame.explain() if registered is None else _guard_planned_tables(run, registered)
        words = _guard_files(run, frame.sql_query(), definitions, plan, label)
        if registered is None:  # its connection may share our database, as a cursor does
            run.inputs.tables.update(
                tuple(row["place"]) for row in run.rows("system/tables_named", names=sorted(words))
            )
    elif type(frame).__name__ == "FileSystemDataset":
        run.inputs.files.update(map(Path, frame.files))
    elif type(frame).__name__ in ("LazyFrame", "Scanner", "UnionDataset", "RecordBatchReader"):
        run.inputs.opaque_source = label


def _guard_planned_tables(run: Runner, view: Sql) -> str:
    """Returns the plan."""
    with dialect.standard(run.con, {"explain_output": ("ALL",)}):  # the optimiser drops a scan that finds no row
        plan = "".join(text for _, text in run.execute(f"EXPLAIN (FORMAT json) FROM {view}", "read"))
    for scanned in set(re.findall(r'"Table": ("(?:[^"\\]|\\.)*")', plan)):
        if table := find_table(run, json.loads(scanned)):
            run.inputs.tables.add(tuple(table["place"]))
    return plan


def _guard_files(run: Runner, sql: str, definitions: Mapping[str, list[str]] | None, plan: str, label: str) -> set[str]:
    """A plan names no file, so this reads the SQL, and that of each view and macro in it. Returns the names met."""
    if _FILE_SCAN.search(plan) and run.execute("SELECT current_setting('file_search_path')", "read") != [("",)]:
        run.inputs.opaque_source = label
    waiting = [sql]
    names: set[str] = set()
    while waiting:
        text = waiting.pop()
        if _HIDDEN.search(text) and _FILE_SCAN.search(plan):
            run.inputs.opaque_source = label
        for path in _READER.findall(text):
            if path:
                run.inputs.files.update(_files(path), _files(f"{path}/**/*"))  # it may be a folder
            else:
                run.inputs.opaque_source = label
        for word in _words(text):
            run.inputs.files.update(_files(word))
            for name in {word.lower(), word.lower().rpartition(".")[2]} - names:
                names.add(name)
                waiting += (definitions or {}).get(name, [])
    return names


def _files(pattern: str) -> list[Path]:
    if "\0" in pattern:
        return []
    found = glob.glob(os.path.expanduser(pattern.removeprefix("file://")), recursive="**/" in pattern)
    return [Path(path).resolve() for path in found if os.path.isfile(path)]


def _words(sql: str) -> Iterator[str]:
    for string, name in _WORD.findall(sql):
        word = ".".join(name_parts(name)) if name else string.replace("''", "'")
        if word.strip("*?"):  # a bare star is a pattern of columns or text far more often than of files
            yield word
