"""Read what `text predict` wrote, and refuse it if it is another model's, whose error rates would not apply."""

from collections.abc import Sequence
from typing import Any

from .. import files
from ..destinations import parquet_mark
from ..errors import InputError
from ..models import Model
from ..runner import Runner
from ..sources import Field, read
from .adverts import text_fields
from .scoring import score


def load_predictions(run: Runner, source: Any, model: Model, ads: Any, id: str, columns: Sequence[str]) -> None:
    """Make `text_scores`. Our Parquet files name their model. Of other predictions, some are made again."""
    fields = {"id": Field(id)} | {name: Field(name, "text") for name in ("probability", "lower", "upper")}
    run.make("text_saved_scores", source=read(run, source, "predictions", fields).relation)
    paths = [each for path in files.paths(source) for each in files.parts(path)] if files.is_file(source) else []
    makers = {parquet_mark(path, "model_id") for path in paths}
    if others := makers - {model.fingerprint, None, ""}:
        raise InputError(f"the predictions are not from this model, {model.fingerprint}, but from {others.pop()}.")
    if makers != {model.fingerprint}:
        _score_some_again(run, model, ads, id, columns)
    else:
        run.note_unused("on predictions that name their model", text=columns != model.parameters["text"])
    run.define("text_scores", run.ref("text_saved_scores"))


def _score_some_again(run: Runner, model: Model, ads: Any, id: str, columns: Sequence[str]) -> None:
    texts = read(run, ads, "ads", {"id": Field(id), **text_fields(columns, required=False)})
    if len(texts.found) <= len(columns):
        run.note("The predictions name no model, and the adverts lack the texts to check that they are this one's.")
        return
    all_adverts = {name: run.ref(name) for name in ("text_rows", "text_adverts")}
    run.make("text_spot_rows", source=texts.relation)
    run.define("text_rows", run.ref("text_spot_rows"))
    run.pipe("text_spot_adverts", into="text_adverts")
    score(run, model, columns)
    run.check("text_other_scores")
    for name, relation in all_adverts.items():
        run.define(name, relation)
