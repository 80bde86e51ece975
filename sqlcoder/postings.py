"""Bind the user's postings and skills to the canonical table `postings`, which every method reads."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from .arguments import MAX_CODES, MAX_SKILLS_PER_POSTING, MAX_TEXT_LENGTH, as_list
from .catalogue import find_table
from .chain import Chain
from .errors import InputError
from .runner import Runner
from .sources import Field, Picked, read
from .templates import Sql, literal

NO_GROUP = "Unclassifiable"
ROW_BYTES_WHILE_GROUPING = 20


@dataclass(frozen=True)
class Columns:
    """The user's column names. None asks for the usual column if there is one, and "none" for no column."""

    id: str = "general_id"
    restrictor: str | None = "idesco_level_5"
    target: str = "cp2021_id_level_5"
    skill: str = "escoskill_level_3"
    parent: str | None = None
    sector: str | None = None
    date: str | None = None
    source: str | None = None
    covariate: Sequence[str] = ()
    text: Sequence[str] = ()
    restrictor_na: Any = field(default=(NO_GROUP,))

    def __post_init__(self) -> None:
        object.__setattr__(self, "restrictor", self.restrictor or "none")
        for name in ("covariate", "text"):
            object.__setattr__(self, name, tuple(dict.fromkeys(as_list(getattr(self, name)))))
        evidence = [self.id, self.restrictor, self.parent, self.sector, *self.covariate, *self.text]
        if not all(isinstance(name, str) for name in (self.target, self.skill, *filter(None, evidence))):
            raise InputError("column names must be text.")
        if self.target.lower() in [name.lower() for name in evidence if name]:
            raise InputError(f'"{self.target}" is the target, so it cannot also be the id, the restrictor or evidence.')

    def for_seed(self) -> "Columns":
        """Without the optional columns that skillviz's coders do not read."""
        return replace(self, parent="none", source="none")

    def rename(self, table: Any) -> Any:
        """Give an Arrow table's id, group and code the user's names."""
        names = {"general_id": self.id, "group_code": self.restrictor, "code": self.target}
        return table.rename_columns([names.get(name, name) for name in table.column_names])

    def posting_fields(self) -> dict[str, Field]:
        vendor_date = self.date is None
        has_parent = self.restrictor != "none" and self.target.lower() != "idesco_level_4"
        return {
            "id": Field(self.id, option="--id"),
            "group_code": _optional(self.restrictor, None, "restrictor"),
            "code": Field(self.target, option="--target"),
            "sector_code": _optional(self.sector, None if self.target.lower() == "idsector" else "idsector", "sector"),
            "parent_code": _optional(self.parent, "idesco_level_4" if has_parent else None, "parent"),
            "source_name": replace(_optional(self.source, "source", "source"), kind="text"),
            "date_text": replace(_optional(self.date, "grab_date", "date"), kind="text"),
            **{
                f"date_{part}": Field(f"{part}_grab_date" if vendor_date else None, required=False)
                for part in ("year", "month", "day")
            },
            **{f"covariate_{n}": Field(name, "text") for n, name in enumerate(self.covariate, 1)},
            **{f"text_{n}": Field(name, "text", option="--text") for n, name in enumerate(self.text, 1)},
        }

    def skill_fields(self) -> dict[str, Field]:
        return {
            "id": Field(self.id, option="--id"),
            "skill": Field(self.skill, "spelling", option="--skill", many=True),
        }


def _optional(named: str | None, usual: str | None, option: str) -> Field:
    if named is None:
        return Field(usual, required=False)
    return Field(None if named == "none" else named, option=f"--{option}", may_be_none=True)


def seed_sentinels(restrictor: str | None, restrictor_na: Any) -> list[str]:
    """skillviz's rule: by default only a level-5 restrictor has a sentinel."""
    if restrictor_na is None:
        return [NO_GROUP] if str(restrictor).lower().endswith("level_5") else []
    return [str(value) for value in as_list(restrictor_na)]


def pick(
    run: Runner,
    postings: Any,
    skills: Any,
    columns: Columns,
    overrides: Mapping[str, Field] | None = None,
    usual_skills: str | None = None,
) -> dict[str, Picked]:
    """Find the columns in the sources. With `skills` None, they are a column of the postings, or `usual_skills`."""
    has_list = {"skill_list": Field(columns.skill if skills is None else None, "raw", required=False)}
    picked = {
        "picked_postings": read(run, postings, "postings", columns.posting_fields() | has_list | dict(overrides or {}))
    }
    if skills is None and "skill_list" in picked["picked_postings"].found:
        skills = postings
    elif skills is None:
        if usual_skills is None:
            raise InputError(f'the postings have no column "{columns.skill}". Give the skills as a second source.')
        if find_table(run, skills := usual_skills) is None:
            raise InputError(
                f'there is no table "{skills}". Name a table or file with --skills, or pass --skills none.'
            )
    if not (isinstance(skills, str) and skills == "none"):
        picked["picked_skills"] = read(run, skills, "skills", columns.skill_fields())
    return picked


def canonical(chain: Chain, columns: Columns, picked: Mapping[str, Picked], needs_labels: bool = True) -> None:
    """Make `postings`, and its two parts `labelled` and `to_code`."""
    for name, source in picked.items():
        source.define(chain, name)
    if "picked_skills" not in picked:
        chain.pipe("no_skills", into="picked_skills")
    if not chain.has("model_skills"):
        chain.pipe("no_model_skills", into="model_skills")
    extras: dict[str, Any] = {"covariates": len(columns.covariate), "texts": len(columns.text)}
    has_group = Sql(f"(coalesce({literal(columns.restrictor)}, 'none') <> 'none')")  # it may be a macro's parameter
    ready = chain.make if picked["picked_postings"].is_costly else chain.pipe
    ready("posting_rows", has_group=has_group, sentinels=columns.restrictor_na, max_text=MAX_TEXT_LENGTH, **extras)
    chain.make("dates", source=chain.ref("posting_rows"), column=columns.date or "grab_date")
    chain.make("skill_spellings", "skill_names")
    n_bytes = chain.peek("skill_row_count", 0) * ROW_BYTES_WHILE_GROUPING
    chain.each_part(n_bytes, lambda part: part.collect("skill_sets", max_skills=MAX_SKILLS_PER_POSTING))
    chain.make("postings", "row_counts", **extras)
    chain.drop("posting_rows")
    if chain.peek("has_spare_rows", True):
        chain.make("merged_postings", into="postings", **extras)
    chain.make("input_counts")
    chain.check("input_problems", names=columns, needs_labels=needs_labels, max_codes=MAX_CODES)
    chain.drop("skill_sets")
    chain.pipe("labelled", "to_code")


def bind(
    run: Runner, postings: Any, skills: Any, columns: Columns, needs_labels: bool = True, reads_labels: bool = True
) -> None:
    """`pick`, then `canonical`. Without `reads_labels`, every posting is to be coded."""
    overrides = {} if reads_labels else {"code": Field(None)}
    canonical(run, columns, pick(run, postings, skills, columns, overrides), needs_labels and reads_labels)
