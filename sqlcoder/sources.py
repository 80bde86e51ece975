"""The one reader. It finds a source's columns and gives them our names, so no later step sees the user's."""

import csv
import difflib
import glob
import json
import os
import re
import shlex
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import duckdb

from . import files
from .chain import Chain
from .errors import InputError, StepError
from .files import fold_name
from .runner import Runner
from .templates import Sql, identifier, render

NO_VALUE = Sql("NULL::VARCHAR")


@dataclass(frozen=True)
class Field:
    """A column to read.

    A `key` is an id or a code, and a `spelling` is a key that a later step trims. `text` is any value as text,
    and `raw` keeps its type.
    """

    column: str | None
    kind: Literal["key", "spelling", "text", "raw"] = "key"
    required: bool = True
    option: str | None = None  # the option that names it, for messages
    other_names: Sequence[str] = ()
    may_be_none: bool = False  # its option takes "none"
    many: bool = False  # a list column gives one row for each element


@dataclass(frozen=True)
class Pick:
    """How picked_columns.sql reads one field. By default, the field is absent."""

    name: str
    value: Sql = NO_VALUE
    kind: str = "raw"
    label: str = ""  # for messages


@dataclass(frozen=True)
class Relation:
    """SQL that already reads a source, with the words that name it in messages."""

    sql: Sql
    label: str
    holds_text: bool = False


@dataclass(frozen=True)
class Picked:
    relation: Sql
    found: Mapping[str, str]  # the fields that are present, with their types
    is_costly: bool = False  # to scan twice, as a text file is

    def define(self, chain: Chain, name: str) -> "Picked":
        chain.define(name, self.relation)
        return self


def is_file(source: Any) -> bool:
    if isinstance(source, list | tuple):
        return bool(source) and all(map(is_file, source))
    if isinstance(source, str):
        return source.lower().endswith(files.SUFFIXES) or "/" in source or os.sep in source
    return isinstance(source, os.PathLike)


def name_parts(name: str) -> list[str]:
    return next(csv.reader([name], delimiter="."), [""])


def find_table(run: Runner, name: str) -> dict[str, Any] | None:
    """The catalogue's entry for a table or view, whose name may be qualified or quoted."""
    found = run.rows("find_table", whole=name, parts=name_parts(name))
    return found[0] if found else None


def table_relation(run: Runner, name: str, role: str) -> Relation:
    table = find_table(run, name)
    if table is None:
        tables = [row[0] for row in run.execute("SELECT table_name FROM information_schema.tables", "find_table")]
        raise InputError(f'there is no table "{name}".{_closest(name, tables)[1]} Name a table or file with --{role}.')
    run.inputs.add(tuple(table["place"]))
    if table["is_view"]:
        run.inputs.update(_read_by_view(run, table["place"]))
    return Relation(identifier(*table["place"]), f'table "{name}"')


def _read_by_view(run: Runner, view: Sequence[str]) -> Iterator[Path | tuple[str, ...]]:
    """The tables behind a view, from its plan, and the files that its definition names."""
    plan = run.execute(f"EXPLAIN (FORMAT json) FROM {identifier(*view)}", "read")[0][1]
    for scanned in re.findall(r'"Table": ("(?:[^"\\]|\\.)*")', plan):
        if table := find_table(run, json.loads(scanned)):
            yield tuple(table["place"])
    for quoted in re.findall(r"'((?:[^']|'')*)'", run.peek("view_definition", place=view)):
        if quoted.lower().endswith(files.SUFFIXES):
            yield from (Path(name).resolve() for name in glob.glob(quoted.replace("''", "'")))


def read(run: Runner, source: Any, role: str, fields: Mapping[str, Field]) -> Picked:
    """The `fields` of a table, view, file, glob or frame. A field that is absent reads as NULL."""
    selects: list[str] = []
    found: dict[str, str] = {}
    parts = list(relations(run, source, role, fields))
    for relation in parts:
        types = column_types(run, relation)
        columns = {name: _match(relation, types, field) for name, field in fields.items()}
        found |= {name: types[column] for name, column in columns.items() if column is not None}
        picks = [_pick(run, relation, name, fields[name], column, types) for name, column in columns.items()]
        selects.append(render("picked_columns", source=relation.sql, picks=picks))
    stacked = Sql("(\n" + "\nUNION ALL\n".join(f"({select})" for select in selects) + "\n)")
    return Picked(stacked, found, any(relation.holds_text for relation in parts))


def column_types(run: Runner, relation: Relation) -> dict[str, str]:
    try:
        return run.describe(f"SELECT * FROM {relation.sql}")
    except StepError as error:
        raise InputError(f"cannot read {relation.label}: {str(error.__cause__).splitlines()[0]}") from error


def _pick(
    run: Runner, relation: Relation, name: str, field: Field, column: str | None, types: Mapping[str, str]
) -> Pick:
    if column is None:
        return Pick(name)
    value, label = identifier(column), f'column "{column}" of {relation.label}'
    if types[column].endswith("]") and field.many:
        value = Sql(f"unnest({value})")
    elif types[column].endswith("]") and field.kind == "key":
        raise InputError(f"{label} holds lists, where one id or code for each row is needed.")
    elif relation.holds_text and field.kind == "key" and run.peek("saved_as_floats", source=relation.sql, value=value):
        value = Sql(f"regexp_replace({value}, '[.,]0\\s*$', '')")
    # Text has lost no digits, and the test for that is slow to plan.
    untested = {"key": "text", "spelling": "raw"} if types[column] == "VARCHAR" else {}
    return Pick(name, value, untested.get(field.kind, field.kind), label)


def _match(relation: Relation, types: Mapping[str, str], field: Field) -> str | None:
    if field.column is None:
        return None
    for name in (field.column, *field.other_names):
        if name in types:
            return name
        if matches := [column for column in types if fold_name(column) == fold_name(name)]:
            return matches[0]
    if not field.required:
        return None
    closest, hint = _closest(field.column, list(types))
    hint = hint or f" It has {textwrap.shorten(', '.join(types), 200)}."
    if field.option:
        hint += f"\nName it with {field.option} {shlex.quote(closest or 'COLUMN')}"
        hint += ", or pass none." if field.may_be_none and not closest else "."
    raise InputError(f'{relation.label} has no column "{field.column}".{hint}')


def _closest(name: str, names: Sequence[str]) -> tuple[str | None, str]:
    folded = {fold_name(each): each for each in names}
    for match in difflib.get_close_matches(fold_name(name), folded, 1):
        return folded[match], f' The closest is "{folded[match]}".'
    return None, ""


def relations(run: Runner, source: Any, role: str, fields: Mapping[str, Field]) -> Iterator[Relation]:
    if isinstance(source, Relation):
        yield source
    elif is_file(source):
        names = {
            fold_name(name): field for field in fields.values() for name in (field.column, *field.other_names) if name
        }
        keys = [name for name, field in names.items() if field.kind in ("key", "spelling")]
        for path in paths(source):
            run.inputs.add(path.resolve())
            for sql in files.relations(run, path, names, keys):
                yield Relation(sql, f'"{path}"', holds_text=path.suffix.lower() != ".parquet")
    elif isinstance(source, str):
        yield table_relation(run, source, role)
    else:
        yield Relation(_register(run, source, role), f"the {role}")


def paths(source: Any) -> list[Path]:
    if isinstance(source, list | tuple):
        return [path for each in source for path in paths(each)]
    pattern = os.path.expanduser(os.fspath(source))
    found = [pattern] if os.path.exists(pattern) else sorted(glob.glob(pattern, recursive=True))
    if not found:
        raise InputError(f'no file matches "{source}".')
    for name in found:
        if not name.lower().endswith(files.SUFFIXES) or os.path.isdir(name):
            raise InputError(f'"{name}" is not a file of a kind that can be read: {", ".join(files.SUFFIXES)}.')
    return [Path(name) for name in found]


def _register(run: Runner, frame: Any, role: str) -> Sql:
    if hasattr(frame, "read_all"):  # a stream can be scanned only once
        frame = frame.read_all()
    try:
        return run.register(role, frame)
    except duckdb.Error as error:
        if isinstance(frame, duckdb.DuckDBPyRelation):  # it belongs to another connection
            return run.register(role, frame.to_arrow_table())
        kinds = "a table name, a file, an Arrow table, a pandas or Polars frame or a DuckDB relation"
        raise InputError(f"{role} must be {kinds}, not {type(frame).__name__}.") from error
