"""What every command shares: its options for sources and columns, and the postings that they lead to."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any

from . import classification, optional_evidence, star_schema
from .arguments import as_list
from .catalogue import find_table, table_names
from .chain import Chain
from .connection import Connection, FilePath, session
from .errors import InputError
from .files import is_file
from .input_notes import note_codes, note_counts
from .models import Model, write_database
from .optional_evidence import refuse_near_miss
from .postings import Columns, canonical, is_none, with_ids
from .runner import Runner
from .sources import NEAR_MISS, Field, Picked, Source, closest, guard, read
from .tables import has_only_our_tables

COLUMN_OPTIONS = [each.name for each in fields(Columns) if each.name != "restrictor_na"]
_SOURCE_OPTIONS = ("postings", "skills", "reviewed", "classification")
_SESSION_OPTIONS = ("con", "memory_limit", "threads", "encoding", "keep_steps")
_OPTIONAL_COLUMNS = {"parent": "parent_code", "sector": "sector_code"}
_FOR_LEARNING = {"target": "code", "date": "date_text"}
KEPT_STEP = "a step kept by sqlcoder"


@dataclass(frozen=True)
class Reading:
    """What a job reads of the postings. Of "id", "group" and "skills", it `needs` some, and uses others if it can."""

    needs: Collection[str] = ("id", "group", "skills")
    skills: bool = True
    evidence: bool = True  # covariates and text


@dataclass
class Job:
    run: Runner
    options: Mapping[str, Any]
    columns: Columns = field(default_factory=Columns)
    picked: dict[str, Picked] = field(default_factory=dict)
    left_out: list[str] = field(default_factory=list)  # evidence that only labelled postings have

    def find(self, reading: Reading, usual: Columns | None = None, model: Model | None = None, **changes: Any) -> None:
        """Find the sources and their columns, which is quick. Options win over a model's columns and the usual ones."""
        options = {**self.options, **changes}
        named, sources = _named_columns(options), {name: options.get(name) for name in _SOURCE_OPTIONS}
        usual = Columns(**model.parameters["columns"]) if model else usual or Columns()
        if "restrictor" not in named and str(named.get("target")).lower() == usual.restrictor and not model:
            named["restrictor"] = "none"
        if sources["postings"] is None and star_schema.is_present(self.run):
            star = star_schema.sources(self.run, named.get("target", usual.target))
            sources |= {name: getattr(star, name, None) for name in sources if sources[name] is None}
            usual = replace(usual, covariate=star.covariates) if reading.evidence and model is None else usual
            covariates = ", ".join(named.get("covariate", usual.covariate)) if reading.evidence else ""
            self.run.note("Read the itaposts star schema." + (f" Covariates: {covariates}." if covariates else ""))
        self.columns, self._reading, self._model = replace(usual, **named), reading, model
        if model is not None:
            self._hold_to_model(model, usual)
            if sources["classification"] is None:
                sources["classification"] = model.tables.get(classification.IN_MODELS)
        self._shares: dict[str, float] = {}
        self._needs_labels = model is None and sources["reviewed"] is None
        self._pick(sources, named)

    def _hold_to_model(self, model: Model, trained: Columns) -> None:
        """Options may rename a model's columns, but not add or remove evidence."""
        self.run.inputs.files.update(model.files)
        columns = optional_evidence.without(self.columns, model.parameters.get("left_out", []))
        self.columns = replace(columns, missing=[*columns.missing, *trained.missing])
        for name in ("covariate", "text"):
            if len(getattr(columns, name)) != len(getattr(trained, name)):
                names = ", ".join(getattr(trained, name)) or "none"
                raise InputError(f"the model was trained with --{name} {names}. Name as many, or train again.")
        for name in ("restrictor", "sector"):
            if (getattr(columns, name) == "none") != (getattr(trained, name) == "none"):
                raise InputError(
                    f"the model was trained with --{name} {getattr(trained, name)}. Train again to change that."
                )
        has_skills = model.tables["model_skills"].num_rows > 0
        self._reading = replace(self._reading, needs=Reading.needs, skills=has_skills)

    def _pick(self, sources: Mapping[str, Any], named: Mapping[str, Any]) -> None:
        run, columns = self.run, self.columns
        skill_fields = columns.skill_fields(or_id="skill" not in named and self._model is None)
        postings = "postings" if sources["postings"] is None else sources["postings"]
        self.source = Source.open(run, postings, "postings", columns.posting_fields())
        self._optional = [] if "id" in named or "id" in self._reading.needs else ["id"]
        if self._model is not None:  # it learns nothing more
            self._optional += [name for option, name in _FOR_LEARNING.items() if option not in named]
            self._check_target()
        absent = self._absent_columns(named)
        self.picked = self._pick_skills(sources["skills"], skill_fields, named, absent)
        self._pick_postings()
        if absent:
            self._need_evidence(f"none of the usual evidence is there: {', '.join(absent)}.")
            run.note(f"Not named and not there, so not used: {', '.join(absent)}.")
        if sources["reviewed"] is not None:
            review = {"id": Field(columns.id), "code": Field(columns.target, other_names=["code"])}
            self.picked["picked_reviews"] = read(run, sources["reviewed"], "reviewed", review)
        if sources["classification"] is not None and not is_none(sources["classification"]):
            self.picked["picked_classification"] = classification.pick(run, sources["classification"], columns.target)

    def _check_target(self) -> None:
        """A saved model needs none, but one that is misspelt would have the vendor's codes replaced."""
        target = self.columns.target
        if "code" in self._optional and not self.source.has(Field(target)):
            kin = (target[:-1].lower(), target[:-1].lower().replace("_id_", "_"))  # its other levels, and their labels
            others = [name for name in self.source.columns if name[:-1].lower() not in kin]
            refuse_near_miss(target, others, f"{self.source.label} has no column", "--target")
            self.run.note(f'There is no column "{target}", so every posting is coded.')

    def _absent_columns(self, named: Mapping[str, Any]) -> list[str]:
        """Switch off a usual group that is not there, and describe it and a usual sector that is not."""
        if self._model or not self._reading.skills:
            return []
        spoken_for = {str(name).lower() for value in named.values() for name in as_list(value)}
        others, absent = [name for name in self.source.columns if name.lower() not in spoken_for], []
        for option, name in (("restrictor", "group_code"), ("sector", "sector_code")):
            wanted = self.columns.posting_fields()[name]
            is_needed = option == "restrictor" and "group" in self._reading.needs
            if wanted.column and option not in named and not is_needed and not self.source.has(wanted):
                refuse_near_miss(wanted.column, others, f"{self.source.label} has no column", f"--{option}")
                self.columns = replace(self.columns, **{option: "none"})
                absent.append(f'a {name.removesuffix("_code")} (--{option}, usually "{wanted.column}")')
        return absent

    def _pick_skills(
        self, source: Any, wanted: Mapping[str, Field], named: Mapping[str, Any], absent: list[str]
    ) -> dict[str, Picked]:
        """From their source, or from a column of the postings, or from the usual table."""
        run, of_skills = self.run, {name: named.get(name) for name in ("skill", "skill_separator")}
        if not self._reading.skills or is_none(source):
            given = None if is_none(source) else self.options.get("skills")
            run.note_unused("where no skills are read", skills=given, **of_skills)
            guard(run, "skills" if given is None else given)
            return {}
        if source is None and self.source.has(wanted["skill"]):
            return {"picked_skills": self.source.pick(wanted)}
        if source is None and find_table(run, "skills") is None:
            refuse_near_miss("skills", table_names(run), "there is no table", "--skills")
            refuse_near_miss(self.columns.skill, self.source.columns, f"{self.source.label} has no column", "--skill")
            if "skills" in self._reading.needs or any(of_skills.values()):
                raise InputError(
                    f'there is no table "skills", and {self.source.label} has no column "{self.columns.skill}". '
                    "Name a table or file with --skills or a column with --skill, or pass --skills none."
                )
            column = closest("skills", self.source.columns, NEAR_MISS)[0]
            hint = f"or --skill {column}" if column else 'usually the table "skills"'
            absent.append(f"skills (--skills, {hint})")
            return {}
        return {"picked_skills": read(run, "skills" if source is None else source, "skills", wanted)}

    def _pick_postings(self) -> None:
        wanted = self.columns.posting_fields()
        wanted |= {name: replace(wanted[name], required=False) for name in self._optional}
        self.picked["picked_postings"] = with_ids(self.run, self.source.pick(wanted))

    def _need_evidence(self, cause: str) -> None:
        has_sector = "sector_code" in self.picked["picked_postings"].found
        has_more = self._reading.evidence and (has_sector or self.columns.evidence())
        if self.columns.restrictor == "none" and "picked_skills" not in self.picked and not has_more:
            raise InputError(f"there is nothing to code from, as {cause}\nName some, such as --text or --restrictor.")

    def prepare(self, chain: Chain, needs_labels: bool = True) -> None:
        shares = {name: self._shares[each] for name, each in self.columns.evidence().items() if each in self._shares}
        canonical(chain, self.columns, self.picked, needs_labels and self._needs_labels, shares)

    def _even_out(self) -> bool:
        """Leave out, or thin, the evidence that labelled postings have and others lack. Returns whether any was."""
        columns = self.columns_in_use()
        shares = optional_evidence.shares_to_keep(self.run, columns, can_change=self._model is None)
        self._shares = {name: shares[field] for field, name in columns.evidence().items() if field in shares}
        if names := optional_evidence.left_out(columns, shares):
            self.columns, self.left_out = optional_evidence.without(columns, names), names
            self._pick_postings()
            self._need_evidence(f"only the labelled postings have {', '.join(names)}.")
        return bool(shares)

    def load(self, needs_labels: bool = True, notes_codes: bool = True) -> None:
        """`prepare` the job's own tables, and note what was dropped, merged or left out."""
        run = self.run
        self.prepare(run, needs_labels)
        if self._reading.evidence and self._even_out():
            self.prepare(run, needs_labels)
        note_counts(run, self.picked)
        if notes_codes:
            note_codes(run, with_doubts="picked_classification" not in self.picked)
        if named := as_list(self.options.get("missing")):
            for each in run.rows("unmet_missing", missing=Columns(missing=named).missing):
                run.note(f'--missing {each["val"]} has no effect: "{self.columns.target}" has no such value.')
        if problem := run.peek("date_problem"):
            run.note(f"No dates were used, as {problem}")

    def need_dates(self) -> None:
        if problem := self.run.peek("date_problem"):
            raise InputError(f"{problem} Or pass --date none.")

    def columns_in_use(self) -> Columns:
        """The columns, with each optional one named or "none", so that a model reads the same ones again."""
        found, usual = self.picked["picked_postings"].found, self.columns.posting_fields()
        in_use = {option: usual[name].column if name in found else "none" for option, name in _OPTIONAL_COLUMNS.items()}
        if "picked_skills" in self.picked:
            skill = self.picked["picked_skills"].found["skill"].lower()
            in_use |= {} if skill == self.columns.skill.lower() else {"skill": skill}
        return replace(self.columns, **in_use)  # type: ignore[arg-type]


def _named_columns(options: Mapping[str, Any]) -> dict[str, Any]:
    named = {name: options[name] for name in COLUMN_OPTIONS if options.get(name) not in (None, [], ())}
    if options.get("restrictor", "") is None:  # as in skillviz
        named["restrictor"] = "none"
    if "none" in as_list(named.get("covariate")):
        if len(as_list(named["covariate"])) > 1:
            raise InputError("--covariate none cannot go with other covariates.")
        named["covariate"] = ()
    return named


@contextmanager
def open_job(
    warehouse: FilePath | Connection | None,
    options: Mapping[str, Any],
    write: bool = False,
    accepts: Collection[str] = (*_SOURCE_OPTIONS, *COLUMN_OPTIONS),
    needs_postings: bool = True,
) -> Iterator[Job]:
    """docs/commands.md has the `options`. One that the command never `accepts` is named in its summary."""
    if unknown := sorted(set(options) - {*_SOURCE_OPTIONS, *COLUMN_OPTIONS, *_SESSION_OPTIONS}):
        raise InputError(f'there is no option "{unknown[0]}".')
    if needs_postings and warehouse is None and options.get("con") is None and options.get("postings") is None:
        raise InputError("name a warehouse, or give files with --postings and --skills.")
    steps = options.get("keep_steps")
    with session(
        warehouse,
        options.get("con"),
        write=write,
        create=write and is_file(options.get("postings")),
        memory_limit=options.get("memory_limit"),
        threads=options.get("threads"),
        encoding=options.get("encoding"),
        keep=steps is not None,
    ) as run:
        if steps is not None:
            steps = run.claim(steps, _holds_steps, overwrite=False)
        taken = {name: value for name, value in options.items() if name in (*accepts, *_SESSION_OPTIONS)}
        run.note_unused("on this command", **{name: options[name] for name in options if name not in taken})
        yield Job(run, taken)
        if steps is not None:
            run.inputs.refuse_file(steps, is_foreign=False)
            tables = ((name, run.arrow_of(f"FROM {table}", name)) for name, table in run.tables.items())
            write_database(steps, tables, KEPT_STEP)


def _holds_steps(path: Path) -> bool:
    return has_only_our_tables(path, [KEPT_STEP])
