"""The names of codes, for tables and reports."""

from collections.abc import Mapping, Sequence
from typing import Any

lazy import pyarrow as pa
lazy import pyarrow.compute as pc

from ..engine.chain import Engine, no_rows
from ..engine.runner import Runner
from ..engine.templates import Sql, subquery
from .catalogue import find_table
from .classification import LEVELS, code_fields, fields_in, label_field
from .columns import is_none
from .sources import Field, Picked, Source

NO_LABELS = no_rows(code="VARCHAR", label="VARCHAR")


def find_labels(
    run: Runner, classification: Any, target: str, postings: Source | None = None, of_index: Sql | None = None
) -> Sql:
    """From the classification, or else `dim_cp2021`, then from the postings' own columns, and then from an index."""
    fields, parts = code_fields(target), []
    if classification is None and target.lower().startswith("cp2021") and find_table(run, "dim_cp2021"):
        classification = "dim_cp2021"
    if classification is not None and not is_none(classification):
        listed = Source.open(run, classification, "classification", fields)
        parts += _labelled_columns(listed, fields_in(listed, target))
    if postings is not None:
        parts += _labelled_columns(postings, fields)
    return first_labels(run, [*parts, of_index])


def first_labels(engine: Engine, parts: Sequence[Sql | None]) -> Sql:
    """The step `code_labels`."""
    present = [part for part in parts if part]
    return engine.chain("inputs/codes").make("code_labels", parts=present) if present else NO_LABELS


def listed_labels(classification: Picked | None) -> Sql | None:
    if classification is None or "label" not in classification.found:
        return None
    return subquery(f"SELECT code, label FROM {classification.relation}")


def with_labels(run: Runner, table: pa.Table, labels: Sql, columns: Mapping[str, str]) -> pa.Table:
    """The table with a column of labels, under the name given, for each of these columns of codes that it has."""
    named = run.read(labels)
    for of_codes, name in columns.items():
        if named.num_rows and of_codes in table.column_names and name not in table.column_names:
            table = table.append_column(name, named["label"].take(pc.index_in(table[of_codes], named["code"])))
    return table


def _labelled_columns(source: Source, fields: dict[str, Field]) -> list[Sql]:
    """A relation of `code` and `label` for each level that has both."""
    labels = {"code": fields.get("label") or label_field(fields["code"], [])}
    labels |= {f"level_{level}": label_field(fields[f"level_{level}"], [f"label_{level}"]) for level in LEVELS}
    return [
        source.pick({"code": fields[name], "label": label}).relation
        for name, label in labels.items()
        if source.has(fields[name]) and source.has(label)
    ]
