"""`explain`: why a method gives one posting its code."""

from dataclasses import replace

from ..engine.runner import Runner
from ..engine.templates import Sql
from ..errors import InputError
from ..io.columns import label_column
from ..io.finding import FoundInputs
from ..io.labels import first_labels, listed_labels
from ..io.sources import Field
from ..methods.coarse_codes import predict_within
from ..methods.method import Learned, Method, Predictions, Task
from ..options.commands import ExplainOptions
from ..options.declaration import command
from ..options.limits import as_id
from ..reports.explanation import Explanation
from .opening import choose_coder, find_method_inputs, load_for_method, open_job


@command(ExplainOptions)
def explain(options: ExplainOptions) -> Explanation:
    """The candidates, evidence and neighbours of one posting. Give it the options that `code` was given."""
    coder, saved = choose_coder(options)
    with open_job(options) as run:
        inputs = find_method_inputs(run, options, coder, saved)
        own_labels = _labels(inputs)
        loaded, learned = load_for_method(run, inputs, coder)
        postings = loaded.postings
        chain = run.chain(
            "explain", postings=postings.all, labelled=postings.labelled, skill_names=postings.skill_names
        )
        posting = chain.make("explained_posting", id=as_id(options.posting))
        if not run.count(posting):
            raise InputError(f'no posting has the {postings.columns.id} "{options.posting}".')
        task = replace(Task.of(postings), labelled=chain.pipe("other_labelled"), to_code=posting)
        if learned is None:
            if not run.count(task.labelled) and task.index is None:
                raise InputError("there is no other labelled posting to learn from.")
            learned = coder.learn(run, task)

        found = predict_within(run, coder, learned, task, postings.codes, with_scores=True)
        likely = chain.make("likely", shares=_shares(run, coder, learned, task, found), predictions=found.table)
        with run.extra_pass("explain"):
            reasons = coder.explain(run, learned, task, likely)
        listed = [listed_labels(inputs.sources.classification), learned.tables.get("index_labels")]
        chain.make("labels", source=own_labels, listed=first_labels(run, listed))
        texts = len(postings.columns.text)
        (facts,) = chain.rows("facts", predictions=found.table, reviews=postings.reviews.codes, texts=texts)
        return Explanation(
            facts,
            chain.arrow("candidates", code_facts=reasons.facts),
            run.arrow_of(reasons.evidence),
            chain.arrow("nearest_postings", found=reasons.neighbours),
            run.notes,
            reasons.compared_with,
            reasons.tie_rule,
            coder.is_calibrated,
            reasons.adds_up,
        )


def _shares(run: Runner, coder: Method, learned: Learned, task: Task, found: Predictions) -> Sql:
    """Each code's rank and share. Without probabilities, that is its share of the method's odds."""
    if found.narrowed is not None or coder.is_calibrated:
        return found.narrowed or found.probabilities
    odds = coder.odds_or_counts(run, learned, task, found.scores, allowed=None)
    return run.chain("coarse", log_odds=odds).pipe("narrowed")


def _labels(inputs: FoundInputs) -> Sql:
    group, target = inputs.columns.restrictor or "none", inputs.columns.target
    fields = {
        "group_code": Field(group, required=False),
        "group_label": Field(label_column(group), "text", required=False),
        "code": Field(target, required=False),
        "label": Field(label_column(target), "text", required=False),
    }
    return inputs.source.pick(fields).relation
