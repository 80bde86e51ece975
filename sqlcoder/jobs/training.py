"""`train`: learn a model that later runs can use."""

from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import partial

from ..engine.runner import Runner
from ..errors import InputError
from ..io import classification
from ..io.models import Model, is_replaceable
from ..methods import METHODS, SAVED_METHODS, SavedSettings, choose
from ..methods.method import Task
from ..options.commands import TrainOptions
from ..options.declaration import command
from ..reports.sections import Section, as_text
from ..reports.words import counted
from .opening import UNCHECKED, find_method_inputs, load_for_method, open_job


@dataclass
class Training:
    model: Model
    notes: list[str]

    def __str__(self) -> str:
        return as_text([Section(text="\n".join(self.notes))])


@command(TrainOptions)
def train(options: TrainOptions) -> Training:
    """Learn from the labelled postings, and save the model to the file `model` if one is named."""
    return train_in(options, open_job(options))


def train_in(options: TrainOptions, job: AbstractContextManager[Runner]) -> Training:
    coder = choose(options.method, options.given(SavedSettings))
    if not coder.model_tables:
        raise InputError(f"{coder.name} has no model to save. Train {' or '.join(SAVED_METHODS)}.")
    with job as run:
        inputs = find_method_inputs(run, options, coder)
        if options.model is not None:
            run.claim(options.model, partial(is_replaceable, kinds=METHODS), options.overwrite)
        loaded, _ = load_for_method(run, inputs, coder)
        n_labelled = run.count(loaded.postings.labelled)
        if not n_labelled and loaded.postings.index is None:
            raise InputError("there is no labelled posting to learn from.")
        if not n_labelled:
            run.note(UNCHECKED)
        learned = coder.learn(run, Task.of(loaded.postings), for_any_posting=True)
        n_rows = coder.n_postings_held(run, learned)
        parameters = {
            "settings": coder.settings,
            **learned.parameters,
            "columns": loaded.postings.columns.stored(),
            "n_labelled": n_labelled,
            "n_postings_held": n_rows,
        } | ({"left_out": loaded.left_out} if loaded.left_out else {})
        tables = coder.to_save(learned)
        tables |= classification.for_model(run, inputs.sources.classification)
        trained = Model.from_run(run, coder.name, parameters, tables)
    if n_rows:
        held = counted(n_rows, "posting")
        run.note(f"This model holds rows of your data: the ids, skills, sectors and codes of {held}.")
        run.note("Check your licence before you share it, or train with --counts-only.")
    else:
        run.note("This model holds counts only: no row of your data. A count may be of a single posting.")
    where = ""
    if options.model is not None:
        trained.save(options.model, overwrite=True)  # it was claimed above
        where = f' It is in "{options.model}".'
    run.note(f"Trained {coder.name} model {trained.fingerprint} on {counted(n_labelled, 'posting')}.{where}")
    return Training(trained, run.notes)
