"""`suggest`: the likeliest codes for typed titles."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from ..arrays import ArrowTable
from ..engine.chain import no_rows
from ..engine.runner import Runner
from ..engine.templates import Sql
from ..errors import InputError
from ..io import classification
from ..io.columns import Columns
from ..io.index import Index, find_index
from ..io.labels import first_labels, listed_labels
from ..io.models import Model, open_model
from ..methods.blend.evidence import title_order
from ..methods.blend.method import Blend, BlendSettings, by_index_alone
from ..methods.method import Learned, Task
from ..options.commands import SuggestOptions
from ..options.declaration import command
from ..options.limits import as_list
from ..reports.sections import Section, as_text
from .opening import open_session

NO_SKILLS = no_rows(skill_id="INTEGER", skill="VARCHAR")
NO_POSTINGS = no_rows(
    posting_id="INTEGER", code="VARCHAR", group_code="VARCHAR", parent_code="VARCHAR", text_1="VARCHAR"
)
UNCHECKED = "These probabilities rest on no label of yours, so they are not checked."


@dataclass
class Suggestions:
    """`table` has `title`, `code`, `label` and `probability`, with each title's likeliest code first."""

    titles: Sequence[str]
    table: ArrowTable
    notes: list[str]

    def __str__(self) -> str:
        rows, sections = self.table.to_pylist(), []
        for title in dict.fromkeys(self.titles):
            own = [{name: row[name] for name in list(row)[1:]} for row in rows if row["title"] == title]
            sections.append(Section(title, "" if own else "No code has a title like it.", own, ["probability"]))
        return as_text([*sections, Section(text="\n".join(self.notes))])


@dataclass(frozen=True)
class Suggester:
    run: Runner
    columns: Columns
    learned: Learned
    labels: Sql

    def answer(self, titles: Sequence[str]) -> Suggestions:
        run, columns, titles = self.run, self.columns, list(dict.fromkeys(titles))
        for title in (title for title in titles if title != title.encode(errors="replace").decode()):
            raise InputError(f"the title {title!a} is not UTF-8. Save or type it as that.")
        shape = {"covariates": len(columns.covariate), "texts": len(columns.text), "title": title_order(columns)[0]}
        with run.temporary():
            chain = run.chain("suggest", labels=self.labels)
            typed = chain.make("typed_postings", titles=titles, has_group=columns.restrictor != "none", **shape)
            skills = self.learned.tables["model_skills"]
            found = Blend(BlendSettings()).predict(
                run, self.learned, Task(columns, NO_POSTINGS, typed, skills, skills), with_scores=True
            )
            return Suggestions(titles, chain.arrow("suggested", probabilities=found.probabilities, titles=titles), [])


@command(SuggestOptions)
def suggest(options: SuggestOptions) -> Suggestions:
    """The five likeliest codes for each title. With no title, it prints them for each line of the standard input."""
    with _opened(options) as suggester:
        notes = suggester.run.notes
        if titles := as_list(options.title):
            return replace(suggester.answer([str(title) for title in titles]), notes=notes)
        for line in filter(None, map(str.strip, sys.stdin)):
            print(suggester.answer([line]), end="\n\n", flush=True)
        return replace(suggester.answer([]), notes=notes)


@contextmanager
def _opened(options: SuggestOptions) -> Iterator[Suggester]:
    if (options.model is None) == (not options.given(["index", "classification"])):
        raise InputError("give either a --model, or an --index or a --classification with labels.")
    model = None if options.model is None else open_model(options.model)
    with open_session(options) as run:
        suggester = _of_index(run, options) if model is None else _of_model(run, model)
        if not suggester.learned.parameters["evidence"].get("has_labels", True):
            run.note(UNCHECKED)
        yield suggester


def _of_index(run: Runner, options: SuggestOptions) -> Suggester:
    columns = Columns(restrictor="none", target=options.target, text=["title"])
    listed = (
        None if options.classification is None else classification.pick(run, options.classification, columns.target)
    )
    if (sources := find_index(run, options.index, None, listed, columns)) is None:
        raise InputError("the classification has no labels. Name an --index.")
    index = Index(replace(sources, is_named=True), None, NO_POSTINGS)
    task = Task(columns, NO_POSTINGS, NO_POSTINGS, NO_SKILLS, NO_SKILLS, index=index)
    learned = Blend(BlendSettings()).learn(run, task, for_any_posting=True)
    return Suggester(run, columns, learned, learned.tables["index_labels"])


def _of_model(run: Runner, model: Model) -> Suggester:
    if model.kind != Blend.name or not (model.parameters["columns"]["text"] or "index_entries" in model.tables):
        raise InputError("this model reads no title. Train blend with --text or --index.")
    learned, columns = Blend(BlendSettings()).open(run, model), Columns(**model.parameters["columns"])
    if not columns.text:
        learned, columns = by_index_alone(run, learned), replace(columns, text=["title"])
    kept = model.tables.get(classification.IN_MODELS)
    listed = None if kept is None else classification.pick(run, kept, columns.target)
    return Suggester(
        run, columns, learned, first_labels(run, [listed_labels(listed), learned.tables.get("index_labels")])
    )
