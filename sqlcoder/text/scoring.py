"""`text predict`: score adverts with the ensemble, in SQL and in chunks."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from ..arguments import as_list, check_arguments
from ..connection import Connection, FilePath, session
from ..destinations import check_fits, file_destination, write_file
from ..errors import InputError
from ..models import Model, open_model
from ..report import Section, as_text
from ..runner import Runner
from .adverts import check_texts, counted, load_adverts, text_fields, written
from .features import find_terms

if TYPE_CHECKING:
    import pyarrow as pa

MODEL_TABLES = ("text_terms", "text_stop_words", "text_held_out")
RESULT_COLUMNS = ("probability", "lower", "upper", "predicted")
BYTES_PER_TEXT_BYTE, BYTES_PER_SCORE = 25, 60  # working memory


@dataclass
class Prediction:
    """What `predict` did. `table` is there when no file was the destination."""

    n_adverts: int
    n_positive: int
    threshold: float
    notes: list[str]
    table: pa.Table | None = field(default=None, repr=False)

    def __str__(self) -> str:
        found = f"{self.n_positive:,} of {self.n_adverts:,} adverts have a probability of {self.threshold:.4g} or more."
        return as_text([Section(text="\n".join([found, *self.notes]))])


def predict(
    warehouse: FilePath | Connection | None = None,
    *,
    model: Model | FilePath,
    ads: Any = "adverts",
    id: str | None = None,
    text: str | Sequence[str] = (),
    threshold: float | None = None,
    out: FilePath | None = None,
    overwrite: bool = False,
    encoding: str | None = None,
    con: Connection | None = None,
    memory_limit: str | None = None,
    threads: int | None = None,
) -> Prediction:
    """Give each advert a probability, an interval and a decision. Columns and threshold default to the model's."""
    check_arguments(threshold=threshold)
    with session(warehouse, con, memory_limit=memory_limit, threads=threads, encoding=encoding) as run:
        notes = run.notes
        ensemble = open_ensemble(run, model)
        id, columns = id or ensemble.parameters["id"], text_columns(ensemble, text)
        cut = ensemble.parameters["threshold"] if threshold is None else threshold
        if id.lower() in RESULT_COLUMNS:
            raise InputError(f'the result has a column "{id}" of its own. Rename the id column.')
        notes += load_adverts(run, ads, id, text_fields(columns))
        file = file_destination(run, out, "text predictions", overwrite)
        check_fits(file, run.count("text_index"))
        notes += [*score(run, ensemble, columns), written("the predictions", out)]
        (counts,) = run.rows("text_score_counts", threshold=cut)
        prediction = Prediction(counts["n_adverts"], counts["n_positive"], cut, notes)
        if file is None:
            prediction.table = run.arrow("text_predictions", id=id, threshold=cut)
        else:
            write_file(run, file, run.render("text_predictions", id=id, threshold=cut), ensemble.fingerprint)
        return prediction


def open_ensemble(run: Runner, model: Model | FilePath) -> Model:
    model = open_model(model)
    run.inputs.files.update(model.files)
    if model.kind != "text":
        raise InputError(f"this is a {model.kind} model, for `sqlcoder code`. Make one with `sqlcoder text train`.")
    return model


def text_columns(model: Model, text: str | Sequence[str]) -> list[str]:
    learned = model.parameters["text"]
    columns = as_list(text) or learned
    if len(columns) != len(learned):
        raise InputError(f"the model reads the text columns {', '.join(learned)}. Give --text for each, in that order.")
    return columns


def score(run: Runner, model: Model, columns: Sequence[str]) -> list[str]:
    """Make `text_scores` for `text_adverts`, and return notes for the summary."""
    intercepts = model.parameters["intercepts"]
    notes = check_texts(run, columns)
    model.attach(run, ["text_terms", "text_stop_words"])
    run.pipe("text_model_words")
    run.make("text_dictionary", source=run.ref("text_model_words"))
    unit = run.peek("text_weight_unit")
    run.make("text_weights", n_models=len(intercepts), unit=unit)
    run.drop("text_terms")
    sizes: dict[str, Any] = {"text_bytes": BYTES_PER_TEXT_BYTE, "advert_bytes": BYTES_PER_SCORE * len(intercepts)}
    run.make("text_chunks", n_fields=len(columns), chunk_bytes=run.chunk_bytes, **sizes)

    def score_chunk(chunk: Runner) -> None:
        chunk.make("text_chunk")
        find_terms(chunk, "text_chunk", len(columns))
        chunk.make("text_known_mentions")
        chunk.drop("text_sequence")
        chunk.make("text_lengths")
        chunk.collect("text_scores", intercepts=intercepts, unit=unit)

    run.each_chunk("text_chunks", score_chunk)
    n_unknown = run.rows("text_score_counts", threshold=0)[0]["n_unknown"]
    return notes + counted(("Adverts with no term that the model knows, scored by its intercept", n_unknown))
