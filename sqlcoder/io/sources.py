"""The one reader. It finds a source's columns and gives them our names, so no later step sees the user's."""

import os
import shlex
import textwrap
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Literal

import duckdb

from ..engine.runner import Runner
from ..engine.templates import Sql, identifier, literal, render, subquery
from ..errors import InputError, MissingColumnError, StepError
from ..names import closest, fold_name
from ..options.limits import flag_name
from .catalogue import find_table, guard_frame, guard_view, table_names
from .files import formats

NEAR_MISS = 0.9  # of difflib's likeness: about one slip in ten letters
NO_VALUE = Sql("NULL::VARCHAR")
# The simpler kinds that some types can be read as. Text has lost no digits, and the test for that is slow to plan.
_READY = {"VARCHAR": {"key": "text_key", "spelling": "raw"}, "DATE": {"date": "raw"}}
_FRAME_NAMES = {"coded": "result", "before": "earlier result", "after": "later result", "reviewed": "list of reviews"}


@dataclass(frozen=True)
class Field:
    """A column to read.

    A `key` is an id or a code, and a `spelling` is a key that a later step trims. `text` is any value as text,
    `date` is text for dates.sql, and `raw` keeps its type.
    """

    column: str | None
    kind: Literal["key", "spelling", "text", "date", "raw"] = "key"
    required: bool = True
    option: str | None = None  # the option that names it, for messages
    other_names: Sequence[str] = ()
    may_be_none: bool = False  # its option takes "none"
    many: bool = False  # a list column gives one row for each element

    @property
    def names(self) -> list[str]:
        return [self.column, *self.other_names] if self.column else []


@dataclass(frozen=True)
class Pick:
    """How picked_columns.sql reads one field. By default, the field is absent."""

    name: str
    value: Sql = NO_VALUE
    kind: str = "raw"
    label: str = ""  # for messages
    type: str = ""  # of the column, if it is known


@dataclass(frozen=True)
class Relation:
    """SQL that already reads a source, with the words that name it in messages."""

    sql: Sql
    label: str
    holds_text: bool = False


@dataclass(frozen=True)
class Picked:
    relation: Sql
    found: Mapping[str, str]  # the fields that are present, with their columns
    is_costly: bool = False  # to scan twice, as a text file is
    types: Mapping[str, set[str]] | None = None  # of the fields' columns, in any part, if they can be looked at
    whole: Sql | None = None  # the source itself, if it is one relation in which each field is a column

    def has_type(self, name: str, test: Callable[[str], bool]) -> bool:
        """Whether a field is known to pass the test wherever it is present."""
        return self.types is not None and all(map(test, self.types.get(name, ())))


def table_relation(run: Runner, name: str, role: str) -> Relation:
    table = find_table(run, name)
    if table is None:
        tables = table_names(run)
        if "ducklake_table" in tables:
            raise InputError("this file is a DuckLake catalogue. ATTACH and USE it, and pass that connection as con=.")
        hint = closest(name, tables)[1]
        raise InputError(f'there is no table "{name}".{hint} Name a table or file with {flag_name(role)}.')
    relation = Relation(identifier(*table["place"]), f'table "{name}"')
    run.inputs.tables.add(tuple(table["place"]))
    if run.server:
        run.inputs.tables.update(run.server.places_behind(name))
    elif table["is_view"]:
        guard_view(run, relation.sql, f'the view "{name}"')
    return relation


def is_table(run: Runner, source: Any) -> bool:
    return isinstance(source, str) and not formats.is_file(source) and find_table(run, source) is not None


def guard(run: Runner, source: Any) -> None:
    """Keep outputs off a table or file that is a source of the user's, though this job does not read it."""
    with suppress(InputError):
        if formats.is_file(source):
            run.inputs.files.update(formats.paths(source))
        elif is_table(run, source):
            table_relation(run, source, "source")


def read(run: Runner, source: Any, role: str, fields: Mapping[str, Field]) -> Picked:
    """The `fields` of a table, view, file, glob or frame. A field that is absent reads as NULL."""
    return Source.open(run, source, role, fields).pick(fields)


@dataclass(frozen=True)
class Source:
    """A source's files, or its one table, each with the types of its columns."""

    run: Runner
    parts: list[tuple[Relation, dict[str, str]]]

    @classmethod
    def open(cls, run: Runner, source: Any, role: str, fields: Mapping[str, Field]) -> Source:
        """`fields` are those that may be picked, by which a header is found."""
        return cls(run, [(each, column_types(run, each)) for each in relations(run, source, role, fields)])

    @property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(name for _, types in self.parts for name in types))

    @property
    def label(self) -> str:
        return self.parts[0][0].label

    def reading(self, parts: Sequence[Sql]) -> Source:
        """Other SQL in the place of each part, under its label."""
        changed = [replace(relation, sql=sql) for (relation, _), sql in zip(self.parts, parts, strict=True)]
        return Source(self.run, [(each, column_types(self.run, each)) for each in changed])

    def has(self, field: Field) -> bool:
        return any(find_column(types, name) for _, types in self.parts for name in field.names)

    def pick(self, fields: Mapping[str, Field]) -> Picked:
        fields = {name: self._under_one_name(field) for name, field in fields.items()}
        wanted = {fold_name(name) for field in fields.values() for name in field.names}
        selects: list[str] = []
        found: dict[str, str] = {}
        kinds: dict[str, set[str]] = {}
        for relation, types in self.parts:
            spare = [column for column in types if fold_name(column) not in wanted]
            columns = {name: _match(relation, types, field, spare) for name, field in fields.items()}
            for name in (name for name in fields if columns[name] is None and self.has(fields[name])):
                self._note_gap(relation, fields[name], spare)
            found |= {name: column for name, column in columns.items() if column is not None}
            if self.run.server:
                named = filter(None, columns.values())
                self.run.server.ask_for(
                    relation.sql, (each if each in types else each.partition(".")[0] for each in named)
                )
            picks = [_pick(self.run, relation, name, fields[name], column, types) for name, column in columns.items()]
            for pick in picks:
                if pick.type:
                    kinds.setdefault(pick.name, set()).add(pick.type)
            selects.append(render("inputs/sources/picked_columns", source=relation.sql, picks=picks))
        together = subquery("\nUNION ALL\n".join(f"({select})" for select in selects))
        (first, first_types), *others = self.parts
        whole = None if others or not set(found.values()) <= set(first_types) else first.sql
        return Picked(together, found, any(relation.holds_text for relation, _ in self.parts), kinds, whole)

    def _note_gap(self, relation: Relation, field: Field, spare: Sequence[str]) -> None:
        """An optional column that one file lacks and others have."""
        gap = f'{relation.label} has no column "{field.column}", which other files have.'
        if hint := closest(str(field.column), spare, NEAR_MISS)[1]:
            raise InputError(f"{gap}{hint} Rename it.")
        self.run.note(f"{gap} It was read as empty.")

    def _under_one_name(self, field: Field) -> Field:
        """Where some files have a skill's label and all have its id, reading each file's best would mix the two."""
        for name in field.names:
            if all(find_column(types, name) for _, types in self.parts):
                return replace(field, column=name)
        return field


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
    label = f'column "{column}" of {relation.label}'
    value, type = _value(run, relation, column, types, label)
    own_type = type
    if field.kind in ("key", "spelling") and type.startswith(("STRUCT", "MAP")):
        inner = list(run.describe(f"SELECT unnest({value}, recursive := true) FROM {relation.sql}"))
        hint = f" Pick one, as in {field.option} {column}.{closest('label', inner, 0)[0]}." if field.option else ""
        if all(map(str.isdigit, inner)):
            hint = " If pandas wrote it, save it with to_json(orient='records', lines=True)."
        raise InputError(f"{label} holds records, with the fields {textwrap.shorten(', '.join(inner), 200)}.{hint}")
    if type.endswith("]") and field.many:
        value, type = Sql(f"unnest({value})"), type.rpartition("[")[0]
    elif type.endswith("]") and field.kind == "key":
        raise InputError(f"{label} holds lists, where one id or code for each row is needed.")
    elif relation.holds_text and field.kind == "key" and type == "VARCHAR":
        is_floats = run.peek(run.query("inputs/sources/saved_as_floats", source=relation.sql, value=value))
        value = Sql(f"regexp_replace({value}, '[.,]0\\s*$', '')") if is_floats else value
    return Pick(name, value, _READY.get(type, {}).get(field.kind, field.kind), label, own_type)


def _value(run: Runner, relation: Relation, column: str, types: Mapping[str, str], label: str) -> tuple[Sql, str]:
    """The SQL and the type of a column, or of a field of its records, as in skills.label."""
    if column in types:
        return identifier(column), types[column]
    outer, _, inner = column.rpartition(".")
    value = f"{identifier(outer)}[{literal(inner)}]"
    if types[outer].endswith("]"):
        value = f"list_transform({identifier(outer)}, lambda record: record[{literal(inner)}])"
    elif not types[outer].startswith(("STRUCT", "MAP")):
        value = f"json_extract_string(as_text({identifier(outer)}), {literal(f'$[*].{identifier(inner)}')})"
    try:
        return Sql(value), run.describe(f"SELECT {value} AS value FROM {relation.sql}")["value"]
    except StepError as error:
        raise InputError(f'there is no {label}: "{outer}" is a {types[outer]}.') from error


def find_column(types: Mapping[str, str], name: str) -> str | None:
    """The column of this name in any letter case, or the field of one."""
    if name in types:
        return name
    if matches := [column for column in types if fold_name(column) == fold_name(name)]:
        return matches[0]
    outer, _, inner = name.rpartition(".")
    return f"{found}.{inner}" if outer and (found := find_column(types, outer)) in types else None


def _match(relation: Relation, types: Mapping[str, str], field: Field, spare: Sequence[str]) -> str | None:
    """`spare` are the columns that no field wants, of which one may be meant."""
    if field.column is None:
        return None
    for name in field.names:
        if found := find_column(types, name):
            return found
    if not field.required:
        return None
    nearest, hint = closest(field.column, spare, 0.7)
    hint = hint or f" It has {textwrap.shorten(', '.join(types), 200)}."
    if field.option:
        hint += f"\nName it with {field.option} {shlex.quote(nearest or 'COLUMN')}"
        hint += ", or pass none." if field.may_be_none else "."
    else:
        hint += " Rename the column that you mean."
    names = " or ".join(f'"{name}"' for name in field.names)
    raise MissingColumnError(f"{relation.label} has no column {names}.{hint}", field.option)


def relations(run: Runner, source: Any, role: str, fields: Mapping[str, Field]) -> Iterator[Relation]:
    if isinstance(source, Relation):
        yield source
    elif formats.is_file(source) or (isinstance(source, str) and os.path.isdir(source) and not find_table(run, source)):
        names = {
            fold_name(part): field
            for field in fields.values()
            for name in field.names
            for part in filter(None, (name, name.rpartition(".")[0]))
        }
        keys = [name for name, field in names.items() if field.kind in ("key", "spelling")]
        for path in formats.paths(source):
            run.inputs.files.add(path.resolve())
            for sql in formats.read_file(run, path, names, keys):
                yield Relation(sql, f'"{path}"', holds_text=formats.holds_text(path))
    elif isinstance(source, str):
        yield table_relation(run, source, role)
    else:
        yield Relation(_register(run, source, role), frame_label(role))


def frame_label(role: str) -> str:
    """What messages call a source that has no name. `role` is the option that gave it."""
    return f"the {_FRAME_NAMES.get(role, role.replace('_', ' '))}"


def _register(run: Runner, frame: Any, role: str) -> Sql:
    registered = None
    try:
        registered = run.register(role, frame.read_all() if hasattr(frame, "read_all") else frame)  # a stream runs once
    except duckdb.Error as error:
        if not isinstance(frame, duckdb.DuckDBPyRelation):  # which may belong to another connection
            kinds = "a table name, a file, an Arrow table, a pandas or Polars frame or a DuckDB relation"
            raise InputError(f"{role} must be {kinds}, not {type(frame).__name__}.") from error
    guard_frame(run, frame, registered, frame_label(role))
    return registered or run.register(role, frame.to_arrow_table())
