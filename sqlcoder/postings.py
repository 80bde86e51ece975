"""Bind the user's postings and skills to the canonical table `postings`, which every method reads."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from . import classification
from .arguments import MAX_CODES, MAX_SKILLS_PER_POSTING, MAX_TEXT_LENGTH, as_list
from .chain import Chain
from .errors import InputError
from .input_notes import note_codes
from .progress import say
from .runner import Runner
from .sources import Field, Picked, Source
from .templates import Sql, literal, subquery

NO_GROUP = "Unclassifiable"
SKILL_LABEL, SKILL_ID = "escoskill_level_3", "idescoskill_level_3"  # the vendor's current deliveries have only the id
ROW_BYTES_WHILE_GROUPING = 20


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

    def for_seed(self) -> "Columns":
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
        has_parent = self.restrictor != "none" and self.target.lower() != "idesco_level_4"
        return {
            "id": Field(self.id, option="--id"),
            "group_code": _optional(self.restrictor, None, "restrictor"),
            "code": Field(self.target, option="--target"),
            "sector_code": _optional(self.sector, None if self.target.lower() == "idsector" else "idsector", "sector"),
            "parent_code": _optional(self.parent, "idesco_level_4" if has_parent else None, "parent"),
            "source_name": replace(_optional(self.source, "source", "source"), kind="text"),
            "date_text": replace(_optional(self.date, "grab_date", "date"), kind="date"),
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


def seed_sentinels(restrictor: str | None, restrictor_na: Any) -> list[str]:
    """skillviz's rule: by default only a level-5 restrictor has a sentinel."""
    if restrictor_na is None:
        return [NO_GROUP] if str(restrictor).lower().endswith("level_5") else []
    return [str(value) for value in as_list(restrictor_na)]


def is_none(source: Any) -> bool:
    return isinstance(source, str) and source == "none"


def with_ids(chain: Chain, picked: Picked) -> Picked:
    """For a job that needs no id: where the source has none, each row is a posting."""
    if "id" in picked.found:
        return picked
    return replace(picked, relation=subquery(chain.render("identified_rows", source=picked.relation)))


def canonical(
    chain: Chain,
    columns: Columns,
    picked: Mapping[str, Picked],
    needs_labels: bool = True,
    shares: Mapping[str, float] | None = None,
) -> None:
    """Make `postings`, and its two parts `labelled` and `to_code`, with any reviews and classification applied.

    `shares` has the evidence that is to be kept on only a share of the labelled postings.
    """
    for name, source in picked.items():
        source.define(chain, name)
    extras: dict[str, Any] = {"covariates": len(columns.covariate), "texts": len(columns.text)}
    has_group = Sql(f"(coalesce({literal(columns.restrictor)}, 'none') <> 'none')")  # it may be a macro's parameter
    rows = picked["picked_postings"]
    has_parts = "date_year" in rows.found
    is_day = not has_parts and rows.has_type("date_text", lambda type: type == "DATE")
    values = {"has_group": has_group, "sentinels": columns.restrictor_na, "max_text": MAX_TEXT_LENGTH, "is_day": is_day}
    (chain.make if rows.is_costly else chain.pipe)("posting_rows", id_name=columns.id, **values, **extras)
    column = rows.found.get("date_text", "year_, month_ and day_grab_date" if has_parts else "grab_date")
    chain.make("typed_dates" if is_day else "dates", into="dates", source=chain.ref("posting_rows"), column=column)
    chain.make("date_problem")
    if chain.may_have_rows("date_problem"):
        chain.check("merging_problem")
    _gather_skills(chain, columns, picked.get("picked_skills"))
    chain.make("postings", "row_counts", **extras)
    # Either is quick to scan. In a macro, waiting for `postings` would hold all of it in memory.
    _judge_codes(chain, columns, picked, chain.ref("posting_rows" if rows.is_costly else "postings"))
    chain.drop("posting_rows")
    chain.make("changed_keys")
    has_spare_rows = chain.peek("has_spare_rows", True)
    if chain.may_have_rows("changed_keys"):
        (chain.pipe if has_spare_rows else chain.make)("recoded_postings", into="postings")
    if has_spare_rows:
        chain.make("merged_postings", into="postings", **extras)
    chain.make("input_counts")
    chain.check("input_problems", names=columns, needs_labels=needs_labels, max_codes=MAX_CODES)
    chain.drop("skill_sets")
    if "picked_reviews" in picked:
        chain.check("review_problem")
        chain.make("reviews")
        chain.make("reviewed_postings", into="postings")
    else:
        chain.pipe("no_reviews", into="reviews")
    if shares:
        chain.make("evened_postings", into="postings", shares=shares)
    chain.pipe("labelled", "to_code")
    if "picked_reviews" in picked:
        chain.pipe("valid_labelled", into="labelled")


def _judge_codes(chain: Chain, columns: Columns, picked: Mapping[str, Picked], source: Sql) -> None:
    """Make `given_codes`, which says what each value of the target stands for."""
    listed = picked.get("picked_classification")
    classification.load(chain, listed)
    origins = [name for name in ("model_codes", "picked_reviews") if name in picked]
    chain.pipe("other_codes", origins=[*origins, "classification"] if listed else origins)
    chain.make("key_spellings", "judged_codes", source=source, missing=columns.missing)
    chain.check("converted_problem", source=source, names=columns)
    if listed is None:
        chain.define("given_codes", chain.ref("judged_codes"))
        return
    chain.make("full_codes", "descendants", "classified_codes")
    chain.define("given_codes", chain.ref("classified_codes"))
    chain.check("wrong_classification", target=columns.target)


def _gather_skills(chain: Chain, columns: Columns, picked: Picked | None) -> None:
    """Make `skill_names` and `skill_sets`."""
    if picked is None:
        chain.pipe("no_skills", into="picked_skills")
    if not chain.has("model_skills"):
        chain.pipe("no_model_skills", into="model_skills")
    chain.make("skill_cells")
    chain.define("skill_rows", chain.ref("picked_skills"))
    chain.define("single_cells", chain.ref("skill_cells"))
    is_split = picked is not None and picked.has_type("skill", lambda type: type.endswith("]"))
    if picked and not is_split and columns.skill_separator != "none" and _may_hold_lists(chain, columns):
        chain.make("likely_separator", named=columns.skill_separator)
        if chain.may_have_rows("likely_separator"):
            chain.make("skill_separator", column_name=picked.found.get("skill", columns.skill))
            chain.make("split_skills")
            chain.pipe("unless_split", "skill_rows", "single_cells")
            if mark := chain.peek("unsplit_separator", None):
                chain.note(f"Ids have several rows of skills, so each cell is one skill, though most have {mark!r}.")
    chain.make("skill_spellings", "skill_names", "skill_numbers")
    chain.drop("skill_cells")
    n_bytes = chain.peek("skill_row_count", 0) * ROW_BYTES_WHILE_GROUPING
    chain.each_part(n_bytes, lambda part: part.collect("skill_sets", max_skills=MAX_SKILLS_PER_POSTING))
    if chain.has("split_skills"):
        chain.drop("split_skills")


def _may_hold_lists(chain: Chain, columns: Columns) -> bool:
    return columns.skill_separator is not None or bool(chain.peek("has_list_marks", True))


def bind(
    run: Runner, postings: Any, skills: Any, columns: Columns, verbose: bool, needs: Collection[str] = ("id", "labels")
) -> None:
    """`canonical` for skillviz's functions. With `skills` None, they are a column of the postings."""
    fields, skill_fields = columns.posting_fields(), columns.skill_fields(or_id=True)
    fields["id"] = replace(fields["id"], required="id" in needs)
    if not {"labels", "target"}.intersection(needs):  # every posting is to be coded
        fields["code"] = Field(None)
    source = Source.open(run, postings, "postings", skill_fields | fields)
    picked = {"picked_postings": with_ids(run, source.pick(fields))}
    if skills is None and not source.has(skill_fields["skill"]):
        raise InputError(f'the postings have no column "{columns.skill}". Give the skills as a second source.')
    if not is_none(skills):
        source = source if skills is None else Source.open(run, skills, "skills", skill_fields)
        picked["picked_skills"] = source.pick(skill_fields)
    canonical(run, columns, picked, "labels" in needs)
    note_codes(run, with_doubts=False)
    for note in run.notes:
        say(verbose, note)
