"""The names of codes, for tables and reports."""

import re
from typing import Any

from ..engine.chain import no_rows
from ..engine.runner import Runner
from ..engine.templates import Sql
from .catalogue import find_table
from .classification import LEVELS, code_fields, fields_in
from .columns import is_none
from .sources import Field, Source

NO_LABELS = no_rows(code="VARCHAR", label="VARCHAR")
_PLAIN_NAME = re.compile(r"(label|title|name)([_ ].*)?|description", re.IGNORECASE)


def label_column(code_column: str) -> str:
    """The vendor names a label's column as the code's without "id": cp2021_id_level_5 has cp2021_level_5."""
    if "_id_" in code_column:
        return code_column.replace("_id_", "_")
    return code_column[2:] if code_column.startswith("id") else f"{code_column}_label"


def find_labels(run: Runner, classification: Any, target: str, postings: Source | None = None) -> Sql:
    """The step `code_labels`: from the classification, or else `dim_cp2021`, and from the postings' own columns."""
    fields, sources = code_fields(target), []
    if classification is None and target.lower().startswith("cp2021") and find_table(run, "dim_cp2021"):
        classification = "dim_cp2021"
    if classification is not None and not is_none(classification):
        listed = Source.open(run, classification, "classification", fields)
        plain = [name for name in listed.columns if _PLAIN_NAME.fullmatch(name) and not re.search(r"\d$", name)]
        sources.append((listed, fields_in(listed, target), plain))
    if postings is not None:
        sources.append((postings, fields, []))
    parts = [part for each in sources for part in _labelled_columns(*each)]
    return run.chain("inputs/codes").make("code_labels", parts=parts) if parts else NO_LABELS


def _labelled_columns(source: Source, fields: dict[str, Field], plain_names: list[str]) -> list[Sql]:
    """A relation of `code` and `label` for each level that has both."""
    others = {"code": plain_names} | {f"level_{level}": [f"label_{level}"] for level in LEVELS}
    parts = []
    for name, other_names in others.items():
        first, *more = [*map(label_column, fields[name].names), *other_names]
        label = Field(first, "text", required=False, other_names=more)
        if source.has(fields[name]) and source.has(label):
            parts.append(source.pick({"code": fields[name], "label": label}).relation)
    return parts
