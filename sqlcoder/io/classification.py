"""A classification: the valid codes, and their levels."""

import re
from collections.abc import Sequence
from typing import Any

from ..engine.chain import Engine, Table, no_rows
from ..engine.runner import Runner
from ..engine.templates import Sql
from ..errors import InputError
from ..reports.words import counted
from .columns import label_column
from .official_columns import code_column, title_columns
from .sources import Field, Picked, Source, find_column

LEVELS = range(1, 9)
_OF_LABELS = re.compile("label|name|nome|desc|title", re.IGNORECASE)
_PLAIN_LABEL = re.compile(r"(label|title|name)([_ ].*)?|description", re.IGNORECASE)
IN_MODELS = "model_classification"  # the table in which a saved model keeps the one that it was trained with


def code_fields(target: str) -> dict[str, Field]:
    """Its codes, with their parents or with a column for each level: the target's name with a smaller number."""
    fields = {
        "code": Field(target, other_names=["code"]),
        "parent": Field("parent", "text", required=False, other_names=["parent_code"]),
    }
    numbered = re.fullmatch(r"(.*)(\d)", target)
    for level in LEVELS:
        like_target = [f"{numbered[1]}{level}"] if numbered and level < int(numbered[2]) else []
        fields[f"level_{level}"] = Field(f"level_{level}", required=False, other_names=[*like_target, f"level{level}"])
    return fields


def pick(run: Runner, source: Any, target: str) -> Picked:
    listed = Source.open(run, source, "classification", code_fields(target))
    return listed.pick(fields_in(listed, target))


def fields_in(listed: Source, target: str) -> dict[str, Field]:
    """Under the names that this source has, with its `label`."""
    fields = code_fields(target)
    if not listed.has(fields["code"]):
        numbered = numbered_columns(listed, target)
        fields = code_fields(numbered[max(numbered)] if numbered else code_column(listed) or target)
    plain = [name for name in listed.columns if _PLAIN_LABEL.fullmatch(name) and not name[-1].isdecimal()]
    label = label_field(fields["code"], plain)
    if not listed.has(label):
        keys = [
            find_column(types, name) for each in fields.values() for name in each.names for _, types in listed.parts
        ]
        label = label_field(fields["code"], title_columns(listed, list(filter(None, keys)))[:1])
    return fields | {"label": label}


def label_field(of: Field, other_names: Sequence[str]) -> Field:
    first, *more = [*map(label_column, of.names), *other_names]
    return Field(first, "text", required=False, other_names=more)


def numbered_columns(source: Source, like: str) -> dict[int, str]:
    """Its one set of columns that differ only in a last digit, up to that of `like`: cp3, cp4 and cp5 for level 5."""
    sets: dict[str, dict[int, str]] = {}
    for name in sorted(source.columns):
        if name[-1:].isdecimal() and name[-1] <= like[-1] and not _OF_LABELS.search(name):
            sets.setdefault(name[:-1].lower(), {})[int(name[-1])] = name
    fitting = {stem: names for stem, names in sets.items() if len(names) > 1 and str(max(names)) == like[-1]}
    fitting = {stem: names for stem, names in fitting.items() if re.search("id|cod", stem)} or fitting
    return fitting.popitem()[1] if len(fitting) == 1 else {}


def list_levels(engine: Engine, picked: Picked | None) -> Sql:
    """Each listed code's levels. Without a classification, there is no row."""
    if picked is None:
        return no_rows(code="VARCHAR", levels="VARCHAR[]")
    n_levels = max((level for level in LEVELS if f"level_{level}" in picked.found), default=0)
    chain = engine.chain("inputs/codes", picked_classification=picked.relation)
    return chain.make("listed_codes", "digit_levels", "classification", n_levels=n_levels)


def for_model(run: Runner, picked: Picked | None) -> dict[str, Sql]:
    """The tables that a model needs in order to judge later postings' codes in the same way."""
    if picked is None:
        return {}
    columns = list(picked.found)
    return {IN_MODELS: run.query(f"inputs/codes/{IN_MODELS}", picked_classification=picked.relation, columns=columns)}


def cut(run: Runner, source: Sql, listed: Sql, level: int | None) -> Table:
    """The step `code_levels` for the source's codes. A level to which they cannot be cut is refused."""
    chain = run.chain("inputs/codes", source=source, classification=listed)
    levels = chain.make("code_levels", cut_to=level)
    if level is None:
        return levels
    (counts,) = chain.rows("level_counts")
    if counts["n_unlisted"] * 2 > counts["n_codes"] and run.count(listed):
        raise InputError(f'the classification lacks most of the codes, such as "{counts["unlisted"]}". Is it another?')
    if counts["n_unknown"] * 2 > counts["n_codes"]:
        raise InputError(
            f'the levels of codes such as "{counts["example"]}" cannot be told from their shape. '
            "Name a --classification that has a column parent, or columns level_1, level_2 and so on."
        )
    if counts["n_unknown"]:
        codes = counted(counts["n_unknown"], "code has no levels, and was", "codes have no levels, and were")
        run.note(f'{codes} not cut, such as "{counts["example"]}".')
    if counts["deepest"] and level > counts["deepest"]:
        run.note(f"--level {level} has no effect on codes of {counted(counts['deepest'], 'level')}.")
    return levels
