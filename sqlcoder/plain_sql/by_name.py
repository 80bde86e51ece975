"""Read tables that are known only by name, as in a macro: their columns cannot be looked at first."""

from collections.abc import Mapping, Sequence
from typing import Any

from ..engine.templates import Sql, literal, render, subquery
from ..io.columns import Columns
from ..io.postings import Sources
from ..io.sources import Field, Pick, Picked


def column(name: Any) -> Sql:
    """The column of this name, which may be a parameter."""
    wanted = f"lower(coalesce(nullif({literal(name)}, 'none'), 'sqlcoder_none'))"
    return Sql(f"COLUMNS(lambda sqlcoder_column: lower(trim(sqlcoder_column)) = {wanted})")


def table(name: Any, padded: Sequence[str] = ()) -> Sql:
    return subquery(render("table_macros/padded_source", name=name, padded=padded))


def read(name: Any, fields: Mapping[str, Field]) -> Picked:
    optional = {field.column.lower(): field.column for field in fields.values() if field.column and not field.required}
    source = table(name, list(optional.values()))
    picks = []
    for ours, field in fields.items():
        value = column(field.column)
        if field.other_names:
            source = subquery(render("table_macros/either_column", source=source, names=field.names))
            value = Sql(f"coalesce({', '.join(f'sqlcoder_either[{literal(each)}]' for each in field.names)})")
        picks.append(Pick(ours, value, field.kind, _label(field.column, name)) if field.column else Pick(ours))
    return Picked(subquery(render("inputs/sources/picked_columns", source=source, picks=picks)), {}, is_costly=True)


def pick(columns: Columns, postings: Any, skills: Any) -> Sources:
    return Sources(read(postings, columns.posting_fields()), read(skills, columns.skill_fields(or_id=True)))


def _label(column_name: Any, table_name: Any) -> Sql:
    return Sql(f"concat('column ', {literal(column_name)}, ' of ', {literal(table_name)})")
