"""The itaposts warehouse as sources: its facts joined to their dimensions."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ..engine.runner import Runner
from ..engine.templates import identifier
from .catalogue import find_table
from .columns import SKILL_ID
from .sources import Relation, column_types, is_table, table_relation

COVARIATES = (
    "source",
    "companyname",
    "idcity",
    "idcontract",
    "ideducational_level",
    "idexperience",
    "idworking_hours",
    "idsalary",
)
# Since itaposts 0.3 the label is named for ESCO's version. Of several, the latest version's is read.
SKILL_LABELS = re.compile(r"escoskill_level_3|esco_v\w+_label")
DIMENSIONS = {"dim_esco_occupation": "idesco_level_5", "dim_cp2021": "cp2021_id_level_5"}
FOR_TABLES = {"dim_geography": "idcity", "dim_sector": "idsector"}  # these are no evidence, and only totals read them


@dataclass(frozen=True)
class Star:
    postings: Relation
    skills: Relation | None
    classification: Relation | None
    covariates: tuple[str, ...]


def is_present(run: Runner) -> bool:
    return find_table(run, "postings") is None and find_table(run, "fact_postings") is not None


def sources(run: Runner, target: str) -> Star:
    facts = table_relation(run, "fact_postings", "postings")
    own = _names(run, facts)
    tables = {
        name: table_relation(run, name, "postings")
        for name in ("dim_cp2021", "dim_esco_skill", "fact_skills")
        if find_table(run, name)
    }
    postings = _joined(run, facts, DIMENSIONS)
    skills = tables.get("fact_skills")
    if skills and "escoskill_level_3" not in _names(run, skills):
        names = tables.get("dim_esco_skill")
        label = max(filter(SKILL_LABELS.fullmatch, _names(run, names)), default=None) if names else None
        values = {"names": names.sql, "label": identifier(label)} if names and label else {"names": None}
        skills = Relation(
            run.query("inputs/sources/star_skills", facts=skills.sql, key=identifier(SKILL_ID), **values), skills.label
        )
    codes = tables.get("dim_cp2021")
    lists_target = codes is not None and target.lower() in _names(run, codes)
    return Star(postings, skills, codes if lists_target else None, tuple(name for name in COVARIATES if name in own))


def with_dimensions(run: Runner, source: Any, target: str) -> Any:
    """A table of postings, or the usual one, with the regions and sectors that the warehouse has for it."""
    if source is None and is_present(run):
        return _joined(run, sources(run, target).postings, FOR_TABLES)
    name = "postings" if source is None else source
    return _joined(run, table_relation(run, name, "postings"), FOR_TABLES) if is_table(run, name) else source


def _joined(run: Runner, facts: Relation, keys: Mapping[str, str]) -> Relation:
    own = _names(run, facts)
    tables = {name: table_relation(run, name, "postings") for name in keys if find_table(run, name)}
    names = {name: _names(run, table) for name, table in tables.items()}
    dimensions = [
        {"table": tables[name].sql, "key": identifier(key), "columns": columns}
        for name, key in keys.items()
        if name in tables and key in own and key in names[name]
        if (columns := [identifier(column) for column in names[name] if column not in own])
    ]
    return Relation(run.query("inputs/sources/star_postings", facts=facts.sql, dimensions=dimensions), facts.label)


def _names(run: Runner, table: Relation) -> list[str]:
    return [name.lower() for name in column_types(run, table)]
