"""Read what `find_inputs` found, and say what was dropped, merged or left out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from ..engine.chain import Engine
from ..engine.runner import Runner
from ..errors import InputError
from ..options.limits import as_list
from . import optional_evidence
from .finding import FoundInputs
from .input_notes import note_codes, note_counts, note_unmet_missing
from .postings import Postings, canonical
from .review_sources import refuse_repeated_result


@dataclass(frozen=True)
class Loaded:
    inputs: FoundInputs  # without the evidence that was left out
    postings: Postings
    shares: Mapping[str, float]  # of the evidence that is thinned
    left_out: Sequence[str]

    def repeat(self, engine: Engine) -> Postings:
        """The same tables on another engine."""
        return _prepare(engine, self.inputs, self.inputs.needs_labels, self.shares)


def load(run: Runner, inputs: FoundInputs, needs_labels: bool = True, notes_codes: bool = True) -> Loaded:
    if run.server:
        run.server.copy_sources()
    if inputs.sources.reviews and inputs.sources.reviews.listed:
        refuse_repeated_result(run, inputs.sources.reviews.listed, inputs.columns.target)
    needs_labels, discard = needs_labels and inputs.needs_labels, run.checkpoint()
    postings, left_out, by_name = _prepare(run, inputs, needs_labels, {}), [], {}
    if inputs.reading.evidence and (shares := optional_evidence.shares_to_keep(run, postings, inputs.model is None)):
        by_name = {name: shares[field] for field, name in postings.columns.evidence().items() if field in shares}
        if left_out := optional_evidence.left_out(postings.columns, shares):
            inputs = inputs.without(postings.columns, left_out)
        discard()
        postings = _prepare(run, inputs, needs_labels, by_name)
    if inputs.has_parents and run.value("n_grouped > 0 AND n_with_parent = 0", postings.counts):
        raise InputError(f'--parents has none of the groups in "{inputs.columns.restrictor}". Is it of another level?')
    note_counts(run, postings, inputs.sources)
    if notes_codes:
        note_codes(run, postings, with_doubts=inputs.sources.classification is None)
    note_unmet_missing(run, postings, as_list(inputs.given.get("missing")))
    if problem := run.value("min(problem)", postings.date_problem):
        run.note(f"No dates were used, as {problem}")
    return Loaded(inputs, postings, by_name, left_out)


def need_dates(run: Runner, postings: Postings) -> None:
    if problem := run.value("min(problem)", postings.date_problem):
        raise InputError(f"{problem} Or pass --date none.")


def _prepare(engine: Engine, inputs: FoundInputs, needs_labels: bool, by_name: Mapping[str, float]) -> Postings:
    shares = {field: by_name[name] for field, name in inputs.columns.evidence().items() if name in by_name}
    prepare = engine.cluster.canonical if isinstance(engine, Runner) and engine.cluster else canonical
    postings = prepare(engine, inputs.columns, inputs.sources, needs_labels, shares)
    return replace(postings, columns=inputs.columns_in_use())
