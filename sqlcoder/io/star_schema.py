"""The itaposts warehouse as sources: its facts joined to their dimensions."""

import re
from dataclasses import dataclass

from ..engine.runner import Runner
from ..engine.templates import identifier
from .catalogue import find_table
from .sources import Relation, column_types, table_relation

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
        for name in (*DIMENSIONS, "dim_esco_skill", "fact_skills")
        if find_table(run, name)
    }
    dimensions = [
        {
            "table": tables[name].sql,
            "key": identifier(key),
            "columns": [identifier(c) for c in _names(run, tables[name]) if c not in own],
        }
        for name, key in DIMENSIONS.items()
        if name in tables and key in own and set(_names(run, tables[name])) - set(own)
    ]
    postings = Relation(run.query("inputs/sources/star_postings", facts=facts.sql, dimensions=dimensions), facts.label)
    skills = tables.get("fact_skills")
    if skills and "escoskill_level_3" not in _names(run, skills):
        names = tables.get("dim_esco_skill")
        label = max(filter(SKILL_LABELS.fullmatch, _names(run, names)), default=None) if names else None
        values = {"names": names.sql, "label": identifier(label)} if names and label else {"names": None}
        skills = Relation(run.query("inputs/sources/star_skills", facts=skills.sql, **values), skills.label)
    codes = tables.get("dim_cp2021")
    lists_target = codes is not None and target.lower() in _names(run, codes)
    return Star(postings, skills, codes if lists_target else None, tuple(name for name in COVARIATES if name in own))


def _names(run: Runner, table: Relation) -> list[str]:
    return [name.lower() for name in column_types(run, table)]
