"""An index says what codes are called. An official crosswalk says which codes a group may have."""

from dataclasses import dataclass
from typing import Any

from ..engine.chain import Chain, Engine, no_rows, stacked
from ..engine.runner import Runner
from ..engine.templates import Sql, subquery
from ..errors import InputError
from ..options.limits import MAX_CODES
from . import classification
from .codes import Codes
from .columns import USUAL_PARENT, Columns, is_none, label_column
from .official_columns import OF_SYNONYMS, title_columns
from .sources import Field, Picked, Source

NO_GROUP_NAMES: Sql = no_rows(group_code="VARCHAR", label="VARCHAR")
NO_CELLS = no_rows(code="VARCHAR", parent="VARCHAR", cell="VARCHAR", place="INTEGER")
NO_PAIRS = no_rows(group_code="VARCHAR", code="VARCHAR")


@dataclass(frozen=True)
class IndexSources:
    cells: Sql  # code, parent, cell, and the `place` of the cell's column
    official: Sql | None = None  # group_code, code
    is_named: bool = False  # by --index, and not just a classification's labels

    def relations(self) -> list[Sql]:
        return [self.cells, self.official or NO_PAIRS]

    def digest(self, engine: Engine) -> str:
        rows = [f"(SELECT concat_ws(chr(31), code, cell) AS pair FROM {self.cells})"]
        rows.append(f"(SELECT concat_ws(chr(30), group_code, code) FROM {self.official or NO_PAIRS})")
        return engine.value("sum(DISTINCT stable_hash(pair))::VARCHAR", stacked(rows))

    def labels(self, engine: Engine) -> Sql:
        return engine.chain("inputs/index").query("index_labels", source=self.cells)


@dataclass(frozen=True)
class Index:
    """With what its codes are judged by, and the postings from whose titles noise is learned."""

    sources: IndexSources
    codes: Codes | None
    postings: Sql

    def read(self, engine: Engine, labelled: Sql) -> Chain:
        """A chain with `entries` and `official_codes`."""
        codes, cells = self.codes, engine.store_relation("index_cells", self.sources.cells)
        is_classified = codes is not None and codes.is_classified
        known = {"classification": classification.list_levels(engine, None)}
        if codes and is_classified:
            known = {"classification": codes.classification, "full_codes": codes.full_codes}
        listed = classification.list_levels(engine, Picked(cells, {}))
        chain = engine.chain("inputs/index", labelled=labelled, listed=listed, postings=self.postings, **known)
        chain.make("titles", "targets", "entries", source=cells, is_classified=is_classified)
        if self.sources.is_named:
            chain.check("index_problem", max_codes=MAX_CODES)
        if self.sources.official is None:
            return chain.branch(official_codes=NO_PAIRS)
        chain.make("official_codes", source=self.sources.official, is_classified=is_classified)
        chain.check("official_problem")
        if unused := chain.peek("unused_official", source=self.sources.official):
            engine.note(unused)
        return chain


def find_index(run: Runner, named: Any, official: Any, listed: Picked | None, columns: Columns) -> IndexSources | None:
    """A classification's labels are entries too, unless the index is "none"."""
    sources = list(named) if isinstance(named, list | tuple) else [] if named is None else [named]
    parts = [] if listed is None or "label" not in listed.found else [_cells(listed.relation, Sql("label"), 0)]
    if any(map(is_none, sources)):
        sources, parts = [], []
    for source in sources:
        parts += _read_cells(run, source, columns.target, first_place=len(parts) + 1)
    pairs = None if official is None or is_none(official) else _read_official(run, official, columns)
    return IndexSources(stacked(parts) if parts else NO_CELLS, pairs, bool(sources)) if parts or pairs else None


def _cells(rows: Sql, cell: Sql, place: int) -> Sql:
    return subquery(f"SELECT code, parent, {cell} AS cell, {place} AS place FROM {rows}")


def _read_cells(run: Runner, source: Any, target: str, first_place: int) -> list[Sql]:
    """A relation for each column of titles or synonyms."""
    opened = Source.open(run, source, "index", classification.code_fields(target) | {"title": Field("title", "text")})
    fields = classification.fields_in(opened, target)
    keys = {name: fields[name] for name in ("code", "parent")}
    found = opened.pick(keys).found
    beside = [name for name in [label_column(found["code"])] if opened.has(Field(name))]
    if not (names := list(dict.fromkeys([*beside, *title_columns(opened, list(found.values()))]))):
        raise InputError(
            f'{opened.label} has no column of titles. Name it "title". It has {", ".join(opened.columns)}.'
        )
    return [
        _cells(
            opened.pick(keys | {"title": Field(name, "text", required=False, many=True)}).relation,
            Sql("replace(title, ',', ';')" if OF_SYNONYMS.search(name) else "title"),
            place,
        )
        for place, name in enumerate(names, first_place)
    ]


def _read_official(run: Runner, source: Any, columns: Columns) -> Sql:
    if columns.restrictor == "none":
        raise InputError("--official gives the codes of groups, and the postings have no group. Name the --restrictor.")
    levels = classification.code_fields(columns.target)
    coarser = [name for level in reversed(classification.LEVELS) for name in levels[f"level_{level}"].other_names]
    fields = {
        "group_code": Field(columns.restrictor, other_names=["group", "group_code", columns.parent or USUAL_PARENT]),
        "code": Field(columns.target, other_names=["code", *(name for name in coarser if name[:5] != "level")]),
    }
    return Source.open(run, source, "official", fields).pick(fields).relation


def group_name_fields(columns: Columns) -> dict[str, Field]:
    group = str(columns.restrictor)
    label = Field(label_column(group), "text", required=False, other_names=[f"{group}_name"])
    return {"group_code": Field(group, required=False), "label": label}


def find_group_names(postings: Source, columns: Columns) -> Picked | None:
    fields = group_name_fields(columns)
    if columns.restrictor == "none" or not postings.has(fields["label"]):
        return None
    return postings.pick(fields)
