"""Find a job's sources and their columns, which is quick, and settle which evidence it uses."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any

from ..engine.runner import Runner
from ..errors import InputError
from ..names import closest
from ..options.limits import as_list
from . import classification, optional_evidence, star_schema
from .catalogue import find_table, table_names
from .columns import USUAL_TITLES, Columns, is_none
from .index import IndexSources, find_group_names, find_index
from .models import Model
from .months import Window, latest_months, skills_within, within
from .optional_evidence import refuse_near_miss
from .parents import with_parents
from .postings import Sources, with_ids
from .review_sources import find_reviews
from .sources import NEAR_MISS, Field, Picked, Source, guard

COLUMN_OPTIONS = [each.name for each in fields(Columns) if each.name != "restrictor_na"]
_SOURCE_OPTIONS = ("postings", "skills", "reviewed", "classification", "parents", "index", "official")
_OPTIONAL_COLUMNS = {"parent": "parent_code", "sector": "sector_code"}
_FOR_LEARNING = {"target": "code", "date": "date_text", "source": "source_name"}


@dataclass(frozen=True)
class Reading:
    """What a job reads of the postings. Of "id", "group" and "skills", it `needs` some, and uses others if it can."""

    needs: Collection[str] = ("id", "group", "skills")
    skills: bool = True
    evidence: bool = True  # covariates and text
    covariate_flag: str = "--covariate"  # what messages call the option that names the covariates
    optional: Sequence[str] = ()  # the fields that the postings may lack
    index: bool = False  # and an official crosswalk, and the groups' names
    carried: Sequence[str] = ()  # columns to copy into the result


@dataclass(frozen=True)
class FoundInputs:
    given: Mapping[str, Any]  # the options that were named
    reading: Reading
    columns: Columns
    sources: Sources
    source: Source  # of the postings, from which more columns can be picked
    optional: Sequence[str]  # the fields that it may lack
    model: Model | None
    window: Window | None = None
    has_parents: bool = False  # from a source of their own

    @property
    def needs_labels(self) -> bool:
        return self.model is None and self.sources.reviews is None and self.sources.index is None

    def columns_in_use(self) -> Columns:
        """The columns, with each optional one named or "none", so that a model reads the same ones again."""
        found, usual = self.sources.postings.found, self.columns.posting_fields()
        in_use = {option: usual[name].column if name in found else "none" for option, name in _OPTIONAL_COLUMNS.items()}
        if self.sources.skills is not None:
            skill = self.sources.skills.found["skill"].lower()
            in_use |= {} if skill == self.columns.skill.lower() else {"skill": skill}
        return replace(self.columns, **in_use)  # type: ignore[arg-type]

    def without(self, in_use: Columns, names: Sequence[str]) -> FoundInputs:
        """The same, less the evidence that only labelled postings have."""
        less = self.with_columns(optional_evidence.without(in_use, names))
        _need_evidence(less.columns, less.sources, self.reading, f"only the labelled postings have {', '.join(names)}.")
        return less

    def with_columns(self, columns: Columns) -> FoundInputs:
        sources = replace(self.sources, postings=_pick_postings(self.source, columns, self.optional, self.reading))
        return replace(self, columns=columns, sources=sources)


def find_inputs(
    run: Runner, given: Mapping[str, Any], reading: Reading, usual: Columns | None = None, model: Model | None = None
) -> FoundInputs:
    """The options that were `given` win over a model's columns, and those over the `usual` ones."""
    named, places = _named_columns(given), {name: given.get(name) for name in _SOURCE_OPTIONS}
    usual = Columns(**model.parameters["columns"]) if model else usual or Columns()
    if "restrictor" not in named and str(named.get("target")).lower() == usual.restrictor and not model:
        named["restrictor"] = "none"
    if places["postings"] is None and star_schema.is_present(run):
        star = star_schema.sources(run, named.get("target", usual.target))
        places |= {name: getattr(star, name, None) for name in places if places[name] is None}
        usual = replace(usual, covariate=star.covariates) if reading.evidence and model is None else usual
        covariates = ", ".join(named.get("covariate", usual.covariate)) if reading.evidence else ""
        run.note("Read the itaposts star schema." + (f" Covariates: {covariates}." if covariates else ""))
    columns = replace(usual, **named)
    if model is not None:
        run.inputs.files.update(model.files)
        columns = _held_to_model(columns, usual, model)
        reading = replace(reading, needs=Reading.needs, skills=model.tables["model_skills"].num_rows > 0)
        if places["classification"] is None:
            places["classification"] = model.tables.get(classification.IN_MODELS)
    return _Search(run, given, named, reading, columns, model).pick(places)


def _held_to_model(columns: Columns, trained: Columns, model: Model) -> Columns:
    """Options may rename a model's columns, but not add or remove evidence."""
    columns = optional_evidence.without(columns, model.parameters.get("left_out", []))
    for name in ("covariate", "text"):
        if len(getattr(columns, name)) != len(getattr(trained, name)):
            names = ", ".join(getattr(trained, name)) or "none"
            raise InputError(f"the model was trained with --{name} {names}. Name as many, or train again.")
    for name in ("restrictor", "sector"):
        if (getattr(columns, name) == "none") != (getattr(trained, name) == "none"):
            raise InputError(
                f"the model was trained with --{name} {getattr(trained, name)}. Train again to change that."
            )
    return replace(columns, missing=[*columns.missing, *trained.missing])


@dataclass
class _Search:
    run: Runner
    given: Mapping[str, Any]
    named: Mapping[str, Any]  # the columns among them
    reading: Reading
    columns: Columns
    model: Model | None

    def pick(self, places: Mapping[str, Any]) -> FoundInputs:
        run, named, columns = self.run, self.named, self.columns
        skill_fields = columns.skill_fields(or_id="skill" not in named and self.model is None)
        postings = "postings" if places["postings"] is None else places["postings"]
        self.source = Source.open(run, postings, "postings", columns.posting_fields())
        self.window = self.given.get("window")  # an earlier run's
        if n_months := self.given.get("last_months"):
            self.window = latest_months(self.source, columns, n_months)
        self.source = within(self.source, self.window)
        has_parents = places["parents"] is not None and not is_none(places["parents"]) and columns.parent != "none"
        if has_parents:
            self.source = with_parents(self.source, places["parents"], columns)
        else:
            guard(run, places["parents"])
        absent = self._absent_columns()
        listed, index = self._find_codes(places)
        optional = [] if "id" in named or "id" in self.reading.needs else ["id"]
        if self.model is not None:  # it learns nothing more
            optional += [name for option, name in _FOR_LEARNING.items() if option not in named]
            if columns.target == self.model.parameters["columns"]["target"]:
                optional.append("code")
        elif index:
            optional.append("code")
        if "code" in optional:
            self._check_target()
        optional += self.reading.optional
        skills = self._pick_skills(places["skills"], skill_fields, absent)
        sources = Sources(_pick_postings(self.source, self.columns, optional, self.reading), skills)
        if absent:
            cause = f"none of the usual evidence is there: {', '.join(absent)}."
            _need_evidence(self.columns, sources, self.reading, cause)
            run.note(f"Not named and not there, so not used: {', '.join(absent)}.")
        sources = replace(sources, reviews=find_reviews(run, places["reviewed"], columns))
        sources = replace(sources, classification=listed, index=index)
        if index or (self.reading.index and self.model and "index_entries" in self.model.tables):
            sources = replace(sources, group_names=find_group_names(self.source, self.columns))
        found = (self.columns, sources, self.source, optional, self.model, self.window, has_parents)
        return FoundInputs(self.given, self.reading, *found)

    def _find_codes(self, places: Mapping[str, Any]) -> tuple[Picked | None, IndexSources | None]:
        """The classification and the index. If that is named, or there is no target, titles are read unasked."""
        run, listed, index = self.run, None, None
        if places["classification"] is not None and not is_none(places["classification"]):
            listed = classification.pick(run, places["classification"], self.columns.target)
        if self.model is not None and (named := [name for name in ("index", "official") if name in self.given]):
            raise InputError(f"a saved model keeps what it was trained with. To change its --{named[0]}, train again.")
        if self.reading.index and self.model is None:
            index = find_index(run, places["index"], places["official"], listed, self.columns)
        else:
            guard(run, places["index"])
        if index and not self.columns.text and (index.is_named or not self.source.has(Field(self.columns.target))):
            titles = [name for name in USUAL_TITLES if self.source.has(Field(name))][:1]
            self.columns = replace(self.columns, text=titles)
            for name in titles:
                run.note(f'Read the column "{name}" as --text, to match the index.')
        return listed, index

    def _check_target(self) -> None:
        """A saved model or an index needs none, but one that is misspelt would have the vendor's codes replaced."""
        target = self.columns.target
        if not self.source.has(Field(target)):
            kin = (target[:-1].lower(), target[:-1].lower().replace("_id_", "_"))  # its other levels, and their labels
            others = [name for name in self.source.columns if name[:-1].lower() not in kin]
            refuse_near_miss(target, others, f"{self.source.label} has no column", "--target")
            self.run.note(f'There is no column "{target}", so no posting has a given code.')

    def _absent_columns(self) -> list[str]:
        """Switch off a usual group that is not there, and describe it and a usual sector that is not."""
        if self.model or not self.reading.skills:
            return []
        spoken_for = {str(name).lower() for value in self.named.values() for name in as_list(value)}
        others, absent = [name for name in self.source.columns if name.lower() not in spoken_for], []
        for option, name in (("restrictor", "group_code"), ("sector", "sector_code")):
            wanted = self.columns.posting_fields()[name]
            is_needed = option == "restrictor" and "group" in self.reading.needs
            if wanted.column and option not in self.named and not is_needed and not self.source.has(wanted):
                refuse_near_miss(wanted.column, others, f"{self.source.label} has no column", f"--{option}")
                self.columns = replace(self.columns, **{option: "none"})
                absent.append(f'a {name.removesuffix("_code")} (--{option}, usually "{wanted.column}")')
        return absent

    def _pick_skills(self, source: Any, wanted: Mapping[str, Field], absent: list[str]) -> Picked | None:
        """From their source, or from a column of the postings, or from the usual table."""
        run, of_skills = self.run, {name: self.named.get(name) for name in ("skill", "skill_separator")}
        if not self.reading.skills or is_none(source):
            given = None if is_none(source) else self.given.get("skills")
            run.note_unused("where no skills are read", skills=given, **of_skills)
            guard(run, "skills" if given is None else given)
            return None
        if source is None and self.source.has(wanted["skill"]):
            return self.source.pick(wanted)
        if source is None and find_table(run, "skills") is None:
            refuse_near_miss("skills", table_names(run), "there is no table", "--skills")
            refuse_near_miss(self.columns.skill, self.source.columns, f"{self.source.label} has no column", "--skill")
            if "skills" in self.reading.needs or any(of_skills.values()):
                raise InputError(
                    f'there is no table "skills", and {self.source.label} has no column "{self.columns.skill}". '
                    "Name a table or file with --skills or a column with --skill, or pass --skills none."
                )
            column = closest("skills", self.source.columns, NEAR_MISS)[0]
            hint = f"or --skill {column}" if column else 'usually the table "skills"'
            absent.append(f"skills (--skills, {hint})")
            return None
        skills = Source.open(run, "skills" if source is None else source, "skills", wanted)
        return skills_within(skills, self.window).pick(wanted)


def _pick_postings(source: Source, columns: Columns, optional: Sequence[str], reading: Reading) -> Picked:
    wanted = columns.posting_fields()
    wanted |= {name: replace(wanted[name], required=False) for name in optional}
    wanted |= {
        name: replace(each, option=reading.covariate_flag) for name, each in wanted.items() if "covariate" in name
    }
    wanted |= {f"carried_{n}": Field(name, "raw", option="--carry") for n, name in enumerate(reading.carried, 1)}
    return with_ids(source.run, source.pick(wanted))


def _need_evidence(columns: Columns, sources: Sources, reading: Reading, cause: str) -> None:
    has_more = reading.evidence and ("sector_code" in sources.postings.found or columns.evidence())
    if columns.restrictor == "none" and sources.skills is None and not has_more:
        raise InputError(f"there is nothing to code from, as {cause}\nName some, such as --text or --restrictor.")


def _named_columns(options: Mapping[str, Any]) -> dict[str, Any]:
    named = {name: options[name] for name in COLUMN_OPTIONS if options.get(name) not in (None, [], ())}
    if "none" in as_list(named.get("covariate")):
        if len(as_list(named["covariate"])) > 1:
            raise InputError("--covariate none cannot go with other covariates.")
        named["covariate"] = ()
    return named
