"""The labelled adverts that a classifier learns from."""

from collections.abc import Sequence

from ..engine.runner import LiveChain, Runner
from ..engine.templates import Sql
from ..errors import InputError
from ..io.sources import Field, read
from ..options.text import TextTrainOptions
from .adverts import check_texts, load_adverts, note_counted, text_fields
from .features import Terms
from .ratings import load_ratings
from .selection import N_FOLDS

MIN_PER_CLASS = 2 * N_FOLDS


def load_labelled(run: Runner, options: TextTrainOptions, columns: Sequence[str]) -> LiveChain:
    """A chain that has the adverts' `labels`, and those that are `labelled`."""
    named = options.given(["labels", "ratings"])
    if len(named) > 1:
        raise InputError("give --labels or --ratings, not both.")
    run.note_unused("with --ratings", label="ratings" in named and "label" in options.given())
    unit, answer = Field(options.id, other_names=["unit"]), {"label": Field(options.label, "text", option="--label")}
    adverts = load_adverts(run, options.ads, options.id, ({} if named else answer) | text_fields(columns))
    source: Sql = adverts.rows
    if "labels" in named:
        source = read(run, options.labels, "labels", {"id": unit, **answer}).relation
    elif "ratings" in named:
        rated = load_ratings(run, options.ratings, "study", unit)
        consensus, source = rated.make("consensus"), rated.make("agreed", id="id")
        note_counted(run, ("Rated adverts with no agreed label", run.count(consensus) - run.count(source)))
    if empty := check_texts(run, adverts.rows, columns):
        raise InputError(f"there is no text to learn from. {empty[0]}")
    chain = run.chain("text/training", adverts=adverts.distinct, advert_index=adverts.index)
    n_labels, n_labelled = run.count(chain.make("labels", source=source)), run.count(chain.pipe("labelled"))
    if not n_labelled:
        unmatched = f'No id of the labels is in the column "{options.id}" of the adverts.'
        raise InputError(f"no advert has a label to learn from. {unmatched if n_labels else 'Every label is empty.'}")
    note_counted(
        run,
        ("Adverts left out for having no label", run.count(adverts.index) - n_labelled),
        ("Labels left out for having no advert", n_labels - n_labelled),
    )
    return chain


def list_examples(labelled: LiveChain, terms: Terms) -> LiveChain:
    """A chain that has the `examples` and their `copies`, if there are enough of them."""
    run, tables = labelled.engine, {name: labelled[name] for name in ("labels", "advert_index")}
    chain = run.chain("text/training", all_terms=terms.all, term_counts=terms.counts, **tables)
    chain.make("examples", "copies", main_field=terms.main_field)
    (counts,) = chain.rows("example_counts")
    n, n_positive = counts["n_examples"], counts["n_positive"]
    n_yes, n_no = counts["n_distinct_yes"], counts["n_distinct_no"]
    if n_positive in (0, n):
        raise InputError(f"every label is {'yes' if n_positive else 'no'}. Training needs adverts of both classes.")
    if min(n_yes, n_no) < MIN_PER_CLASS:
        raise InputError(
            f"too few labels: {n_yes:,} yes and {n_no:,} no, counting copies of an advert once. "
            f"Nested cross-validation needs at least {MIN_PER_CLASS} of each, and a useful model needs hundreds."
        )
    note_counted(
        run,
        ("Labelled adverts left out for having no word", run.count(labelled["labelled"]) - n),
        ("Copies kept in the fold of their original", n - n_yes - n_no),
    )
    run.note(f"Learned from {n:,} adverts, of which {n_positive:,} are positive.")
    return chain
