"""`text predict`: score adverts with the ensemble, in SQL and in chunks."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from ..arrays import ArrowTable
from ..engine.chain import Chain, Table
from ..engine.folders import FilePath
from ..engine.runner import Runner
from ..engine.templates import Sql
from ..errors import InputError
from ..io.destinations.files import check_fits, file_destination, write_file
from ..io.models import Model, open_model
from ..jobs.opening import open_session
from ..options.declaration import command
from ..options.limits import as_list
from ..options.text import PredictOptions, ScoringOptions
from ..reports.sections import Section, as_text
from ..reports.words import counted
from .adverts import check_texts, load_adverts, text_fields, written
from .features import find_terms

RESULT_COLUMNS = ("probability", "lower", "upper", "predicted")
BYTES_PER_TEXT_BYTE, BYTES_PER_SCORE = 25, 60  # working memory


@dataclass
class Prediction:
    """What `predict` did. `table` is there when no file was the destination."""

    n_adverts: int
    n_positive: int
    threshold: float
    notes: list[str]
    table: ArrowTable | None = field(default=None, repr=False)

    def __str__(self) -> str:
        adverts, have = counted(self.n_adverts, "advert"), "has" if self.n_positive == 1 else "have"
        found = f"{self.n_positive:,} of {adverts} {have} a probability of {self.threshold:.4g} or more."
        return as_text([Section(text="\n".join([found, *self.notes]))])


@command(PredictOptions)
def predict(options: PredictOptions) -> Prediction:
    """Give each advert a probability, an interval and a decision. Columns and threshold default to the model's."""
    with open_session(options) as run:
        ensemble = open_ensemble(run, options.model)
        id, columns, cut = scoring_settings(ensemble, options)
        if id.lower() in RESULT_COLUMNS:
            raise InputError(f'the result has a column "{id}" of its own. Rename the id column.')
        adverts = load_adverts(run, options.ads, id, text_fields(columns))
        file = file_destination(run, options.out, "text predictions", options.overwrite)
        check_fits(file, run.count(adverts.index))
        scores, notes = score(run, ensemble, columns, adverts.rows, adverts.distinct)
        run.notes += [*notes, written("the predictions", options.out)]
        chain = run.chain("text/scoring", scores=scores)
        (counts,) = chain.rows("score_counts", threshold=cut)
        prediction = Prediction(counts["n_adverts"], counts["n_positive"], cut, run.notes)
        if file is None:
            prediction.table = chain.arrow("predictions", id=id, threshold=cut)
        else:
            write_file(run, file, chain.query("predictions", id=id, threshold=cut), ensemble.fingerprint)
        return prediction


def open_ensemble(run: Runner, model: Model | FilePath) -> Model:
    model = open_model(model)
    run.inputs.files.update(model.files)
    if model.kind != "text":
        raise InputError(f"this is a {model.kind} model, for `sqlcoder code`. Make one with `sqlcoder text train`.")
    return model


def scoring_settings(model: Model, options: ScoringOptions) -> tuple[str, list[str], float]:
    """The id, the text columns and the threshold, which default to the model's."""
    learned = model.parameters["text"]
    columns = as_list(options.text) or learned
    if len(columns) != len(learned):
        raise InputError(f"the model reads the text columns {', '.join(learned)}. Give --text for each, in that order.")
    threshold = model.parameters["threshold"] if options.threshold is None else options.threshold
    return options.id or model.parameters["id"], columns, threshold


def score(run: Runner, model: Model, columns: Sequence[str], rows: Sql, adverts: Sql) -> tuple[Table, list[str]]:
    """The adverts' scores, and notes for the summary."""
    intercepts, notes = model.parameters["intercepts"], check_texts(run, rows, columns)
    terms, stop_words = model.attach(run, ["text_terms", "text_stop_words"]).values()
    chain = run.chain("text/scoring", terms=terms, advert_rows=rows, adverts=adverts)
    dictionary = chain.make("text/features/dictionary", source=chain.pipe("model_words"))
    unit = chain.peek("weight_unit")
    chain.make("weights", n_models=len(intercepts), unit=unit)
    run.drop(terms)
    sizes: dict[str, Any] = {"text_bytes": BYTES_PER_TEXT_BYTE, "advert_bytes": BYTES_PER_SCORE * len(intercepts)}
    chunks = chain.make("chunks", n_fields=len(columns), chunk_bytes=run.chunk_bytes, **sizes)

    def score_chunk(chunk: Chain) -> list[Table]:
        found = find_terms(chunk.engine, chunk.make("chunk_adverts"), len(columns), stop_words, dictionary)
        chunk.make("known_mentions", mentions=found["mentions"])
        found.drop("word_sequence")
        chunk.make("lengths")
        return [chunk.pipe("scores", intercepts=intercepts, unit=unit)]

    (scores,) = chain.each_chunk(chunks, score_chunk)
    if n_unknown := chain.rows("score_counts", threshold=0)[0]["n_unknown"]:
        notes.append(f"Adverts with no term that the model knows, scored by its intercept: {n_unknown:,}.")
    return scores, notes
