"""`--parents`: each group's parent, from a table of its own."""

from typing import Any

from ..engine.templates import Sql, identifier, subquery
from ..errors import InputError
from .classification import numbered_columns
from .columns import USUAL_PARENT, Columns
from .sources import Field, Source, find_column


def with_parents(postings: Source, parents: Any, columns: Columns) -> Source:
    """The postings with the parent's column, in place of any that they have."""
    run, group, parent = postings.run, str(columns.restrictor), columns.parent or USUAL_PARENT
    if group == "none" or not all(find_column(types, group) in types for _, types in postings.parts):
        raise InputError("--parents gives each group's parent, and the postings have no group. Name the --restrictor.")
    fields = {"group_code": Field(group, other_names=["code"]), "parent_code": Field(parent, other_names=["parent"])}
    source = Source.open(run, parents, "parents", fields)
    if not all(map(source.has, fields.values())) and (numbered := numbered_columns(source, group)):
        *_, above, own = numbered.values()
        fields = {"group_code": Field(own), "parent_code": Field(above)}
    pairs = source.pick(fields).relation
    if run.cluster:  # whose tasks cannot read the driver's files
        pairs = run.copy(f"SELECT * FROM {pairs}", "parents")

    def joined(rows: Sql, types: dict[str, str]) -> Sql:
        key, replaced = identifier(find_column(types, group) or ""), find_column(types, parent)
        table = subquery(f"SELECT group_code AS {key}, parent_code AS {identifier(parent)} FROM {pairs}")
        facts = subquery(f"SELECT * EXCLUDE ({identifier(replaced)}) FROM {rows}") if replaced else rows
        dimension = {"table": table, "key": key, "columns": [identifier(parent)]}
        return run.query("inputs/sources/star_postings", facts=facts, dimensions=[dimension])

    return postings.reading([joined(relation.sql, types) for relation, types in postings.parts])
