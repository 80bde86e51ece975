"""What every command shares: its options for sources and columns, and the postings that they lead to."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any

from . import star_schema
from .arguments import as_list, flag_name
from .chain import Chain
from .connection import Connection, FilePath, session
from .errors import InputError
from .files import is_file
from .models import Model, write_database
from .postings import Columns, canonical, pick
from .runner import Runner
from .sources import Field, Picked, read
from .tables import has_only_our_tables

COLUMN_OPTIONS = [each.name for each in fields(Columns) if each.name != "restrictor_na"]
_SOURCE_OPTIONS = ("postings", "skills", "reviewed", "classification")
_OPTIONS = (*_SOURCE_OPTIONS, *COLUMN_OPTIONS, "con", "memory_limit", "threads", "keep_steps")  # see docs/commands.md
_OPTIONAL_COLUMNS = {"parent": "parent_code", "sector": "sector_code"}


@dataclass
class Job:
    run: Runner
    options: Mapping[str, Any]
    columns: Columns = field(default_factory=Columns)
    postings: Any = None
    notes: list[str] = field(default_factory=list)
    picked: dict[str, Picked] = field(default_factory=dict)
    _needs_labels: bool = True

    def find(
        self,
        usual: Columns | None = None,
        model: Model | None = None,
        skills: bool = True,
        evidence: bool = True,
        **changes: Any,
    ) -> None:
        """Find the sources and their columns, which is quick. Options win over a model's columns and the usual ones."""
        options = {**self.options, **changes}
        named, sources = _named_columns(options), {name: options.get(name) for name in _SOURCE_OPTIONS}
        usual = Columns(**model.parameters["columns"]) if model else usual or Columns()
        if is_star := sources["postings"] is None and star_schema.is_present(self.run):
            star = star_schema.sources(self.run, named.get("target", usual.target))
            sources |= {name: getattr(star, name, None) for name in sources if sources[name] is None}
            usual = replace(usual, covariate=star.covariates) if evidence and model is None else usual
        self.columns = replace(usual, **named)
        if model is not None:
            _check_against_model(self.columns, usual)
            self.run.inputs.files.update(model.files)
        if is_star:
            covariates = ", ".join(self.columns.covariate) if evidence else ""
            self.note("Read the itaposts star schema." + (f" Covariates: {covariates}." if covariates else ""))
        self._needs_labels = model is None and sources["reviewed"] is None
        self._pick(sources if skills else sources | {"skills": "none"}, model is None or "target" in named)

    def _pick(self, sources: Mapping[str, Any], needs_target: bool) -> None:
        run, columns = self.run, self.columns
        self.postings = "postings" if sources["postings"] is None else sources["postings"]
        target = {} if needs_target else {"code": Field(columns.target, required=False)}
        self.picked = pick(run, self.postings, sources["skills"], columns, target, usual_skills="skills")
        code = {"code": Field(columns.target, other_names=["code"])}
        if sources["reviewed"] is not None:
            self.picked["picked_reviews"] = read(run, sources["reviewed"], "reviewed", {"id": Field(columns.id)} | code)
        if sources["classification"] is not None:
            self.picked["classification"] = read(run, sources["classification"], "classification", code)

    def prepare(self, chain: Chain, needs_labels: bool = True) -> None:
        """Make `postings`, `labelled` and `to_code`, with the reviews and the classification applied."""
        canonical(chain, self.columns, self.picked, needs_labels and self._needs_labels)
        if "picked_reviews" in self.picked:
            chain.make("reviews")
            chain.make("reviewed_postings", into="postings")
            chain.pipe("labelled", "to_code")
        else:
            chain.pipe("no_reviews", into="reviews")
        chain.make("odd_codes", has_classification="classification" in self.picked)
        if "classification" in self.picked:
            chain.pipe("classified_postings", into="labelled")

    def load(self, needs_labels: bool = True) -> None:
        """`prepare` the job's own tables, and note what was dropped or merged."""
        run = self.run
        self.prepare(run, needs_labels)
        (counts,) = run.rows("all_of", source=run.ref("input_counts"))
        for name, what in _COUNTED.items():
            if counts[name] and (name != "postings_without_skills" or "picked_skills" in self.picked):
                self.note(f"{counts[name]:,} {what}.")
        if unknown := run.peek("unknown_reviews"):
            self.note(f"{unknown:,} reviewed codes have an id that no posting has, and were ignored.")
        for odd in run.rows("odd_code_counts"):
            fate = (
                "They are kept as given, and never predicted." if run.has("classification") else _NAME_A_CLASSIFICATION
            )
            self.note(f'{odd["n"]:,} postings have a code that is {odd["reason"]}, such as "{odd["example"]}". {fate}')

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

    def note_unused(self, why: str, **given: Any) -> None:
        """Say so if an option that was given does nothing in this job."""
        for name in filter(given.get, given):
            self.note(f"{flag_name(name)} has no effect {why}.")

    def columns_in_use(self) -> Columns:
        """The columns, with each optional one named or "none", so that a model reads the same ones again."""
        found, usual = self.picked["picked_postings"].found, self.columns.posting_fields()
        return replace(
            self.columns,
            **{option: usual[name].column if name in found else "none" for option, name in _OPTIONAL_COLUMNS.items()},  # type: ignore[arg-type]
        )


_NAME_A_CLASSIFICATION = "With --classification they would never be predicted."
_COUNTED = {
    "rows_without_id": "rows have no id, and were dropped",
    "merged_rows": "rows repeat an id, and were merged",
    "repeated_skill_rows": "skill rows are repeats, and count once",
    "skill_rows_of_unknown_ids": "skill rows have an id that no posting has, and were ignored",
    "postings_without_skills": "postings have no skills",
}


def _named_columns(options: Mapping[str, Any]) -> dict[str, Any]:
    named = {name: options[name] for name in COLUMN_OPTIONS if options.get(name) not in (None, [], ())}
    if options.get("restrictor", "") is None:  # as in skillviz
        named["restrictor"] = "none"
    if "none" in as_list(named.get("covariate")):
        named["covariate"] = ()
    return named


def _check_against_model(columns: Columns, trained: Columns) -> None:
    """Options may rename a model's columns, but not add or remove evidence."""
    for name in ("covariate", "text"):
        if len(getattr(columns, name)) != len(getattr(trained, name)):
            raise InputError(
                f"the model was trained with --{name} {', '.join(getattr(trained, name)) or 'none'}. Name as many."
            )
    for name in ("restrictor", "sector"):
        if (getattr(columns, name) == "none") != (getattr(trained, name) == "none"):
            raise InputError(
                f"the model was trained with --{name} {getattr(trained, name)}. Train again to change that."
            )


@contextmanager
def open_job(warehouse: FilePath | Connection | None, options: Mapping[str, Any], write: bool = False) -> Iterator[Job]:
    if unknown := sorted(set(options) - set(_OPTIONS)):
        raise InputError(f'there is no option "{unknown[0]}".')
    if warehouse is None and options.get("con") is None and options.get("postings") is None:
        raise InputError("name a warehouse, or give files with --postings and --skills.")
    steps = options.get("keep_steps")
    with session(
        warehouse,
        options.get("con"),
        write=write,
        create=write and is_file(options.get("postings")),
        memory_limit=options.get("memory_limit"),
        threads=options.get("threads"),
        keep=steps is not None,
    ) as run:
        if steps is not None:
            steps = run.claim(steps, _holds_steps, overwrite=False)
        yield Job(run, options)
        if steps is not None:
            tables = ((name, run.arrow_of(f"FROM {table}", name)) for name, table in run.tables.items())
            write_database(steps, tables, KEPT_STEP)


KEPT_STEP = "a step kept by sqlcoder"


def _holds_steps(path: Path) -> bool:
    return has_only_our_tables(path, [KEPT_STEP])
