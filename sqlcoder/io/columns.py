"""The user's names for the columns that a job reads."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from ..errors import InputError
from ..options.limits import as_list
from .sources import Field

NO_GROUP = "Unclassifiable"
USUAL_PARENT, USUAL_SECTOR, USUAL_DATE, USUAL_SOURCE = "idesco_level_4", "idsector", "grab_date", "source"
USUAL_TITLES = ("title", "job_title")
SKILL_LABEL, SKILL_ID = "escoskill_level_3", "idescoskill_level_3"  # the vendor's current deliveries have only the id


@dataclass(frozen=True)
class Columns:
    """The user's column names. None asks for the usual column if there is one, and "none" for no column."""

    id: str = "general_id"
    restrictor: str | None = "idesco_level_5"
    target: str = "cp2021_id_level_5"
    skill: str = SKILL_LABEL
    parent: str | None = None
    sector: str | None = None
    date: str | None = None
    source: str | None = None
    covariate: Sequence[str] = ()
    text: Sequence[str] = ()
    restrictor_na: Any = field(default=(NO_GROUP,))
    missing: Sequence[str] = ()
    skill_separator: str | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "restrictor", self.restrictor or "none")
        object.__setattr__(self, "missing", sorted({str(each).strip() for each in as_list(self.missing)}))
        for name in ("covariate", "text"):
            object.__setattr__(self, name, tuple(dict.fromkeys(as_list(getattr(self, name)))))
        evidence = [self.id, self.restrictor, self.parent, self.sector, *self.covariate, *self.text]
        others = filter(None, [*evidence, self.date, self.source, self.skill_separator])
        if wrong := [name for name in (self.target, self.skill, *others) if not isinstance(name, str)]:
            raise InputError(f"a column is named by one text, not by {wrong[0]!r}.")
        if self.target.lower() in [name.lower() for name in evidence if name]:
            raise InputError(f'"{self.target}" is the target, so it cannot also be the id, the restrictor or evidence.')

    def for_seed(self) -> Columns:
        """Without the optional columns that skillviz's coders do not read."""
        return replace(self, parent="none", source="none")

    def stored(self) -> dict[str, Any]:
        """For a model or a run's record. What format 1 lacks is left out while unset, so that ids stay the same."""
        return {name: value for name, value in asdict(self).items() if value or name not in _AFTER_FORMAT_1}

    def rename(self, table: Any) -> Any:
        """Give an Arrow table's id, group and code the user's names."""
        names = {"general_id": self.id, "group_code": self.restrictor, "code": self.target}
        return table.rename_columns([names.get(name, name) for name in table.column_names])

    def posting_fields(self) -> dict[str, Field]:
        vendor_date = self.date is None
        has_parent = self.restrictor != "none" and self.target.lower() != USUAL_PARENT
        return {
            "id": Field(self.id, option="--id"),
            "group_code": _optional(self.restrictor, None, "restrictor"),
            "code": Field(self.target, option="--target"),
            "sector_code": _optional(
                self.sector, None if self.target.lower() == USUAL_SECTOR else USUAL_SECTOR, "sector"
            ),
            "parent_code": _optional(self.parent, USUAL_PARENT if has_parent else None, "parent"),
            "source_name": replace(_optional(self.source, USUAL_SOURCE, "source"), kind="text"),
            "date_text": replace(_optional(self.date, USUAL_DATE, "date"), kind="date"),
            **{
                f"date_{part}": Field(f"{part}_grab_date" if vendor_date else None, "text", required=False)
                for part in ("year", "month", "day")
            },
            **{name: Field(each, "text", option="--" + name.split("_")[0]) for name, each in self.evidence().items()},
        }

    def evidence(self) -> dict[str, str]:
        """The covariates and texts, under their names in `postings`."""
        return {f"{kind}_{n}": name for kind in ("covariate", "text") for n, name in enumerate(getattr(self, kind), 1)}

    def skill_fields(self, or_id: bool = False) -> dict[str, Field]:
        other_names = [SKILL_ID] if or_id and self.skill == SKILL_LABEL else []
        return {
            "id": Field(self.id, option="--id"),
            "skill": Field(self.skill, "spelling", option="--skill", other_names=other_names, many=True),
        }


_AFTER_FORMAT_1 = ("missing", "skill_separator")


def _optional(named: str | None, usual: str | None, option: str) -> Field:
    if named is None:
        return Field(usual, required=False)
    return Field(None if named == "none" else named, option=f"--{option}", may_be_none=True)


def label_column(code_column: str) -> str:
    """The vendor names a label's column as the code's without "id": cp2021_id_level_5 has cp2021_level_5."""
    if "_id_" in code_column:
        return code_column.replace("_id_", "_")
    return code_column[2:] if code_column.startswith("id") else f"{code_column}_label"


def is_none(source: Any) -> bool:
    return isinstance(source, str) and source == "none"
