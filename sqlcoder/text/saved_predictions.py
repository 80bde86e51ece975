"""Read what `text predict` wrote, and refuse it if it is another model's, whose error rates would not apply."""

from collections.abc import Sequence
from typing import Any

from ..engine.chain import Table
from ..engine.runner import LiveChain, Runner
from ..engine.templates import Sql
from ..errors import InputError
from ..io.destinations.files import parquet_mark
from ..io.files import formats
from ..io.models import Model
from ..io.sources import Field, read
from ..options.text import TextTotalsOptions
from .adverts import text_fields
from .scoring import score


def load_predictions(
    run: Runner, options: TextTotalsOptions, model: Model, rows: Sql, id: str, columns: Sequence[str]
) -> Table:
    """Our Parquet files name their model. Of other predictions, some are made again."""
    source, chain = options.predictions, run.chain("text/totals", advert_rows=rows)
    fields = {"id": Field(id)} | {name: Field(name, "text") for name in ("probability", "lower", "upper")}
    saved = chain.make("saved_scores", source=read(run, source, "predictions", fields).relation)
    paths = [each for path in formats.paths(source) for each in formats.parts(path)] if formats.is_file(source) else []
    makers = {parquet_mark(path, "model_id") for path in paths}
    if others := makers - {model.fingerprint, None, ""}:
        raise InputError(f"the predictions are not from this model, {model.fingerprint}, but from {others.pop()}.")
    if makers != {model.fingerprint}:
        _score_some_again(chain, model, options.ads, id, columns)
    else:
        run.note_unused("on predictions that name their model", text=columns != model.parameters["text"])
    return saved


def _score_some_again(chain: LiveChain, model: Model, ads: Any, id: str, columns: Sequence[str]) -> None:
    run = chain.engine
    texts = read(run, ads, "ads", {"id": Field(id), **text_fields(columns, required=False)})
    if len(texts.found) <= len(columns):
        run.note("The predictions name no model, and the adverts lack the texts to check that they are this one's.")
        return
    scores, _ = score(run, model, columns, chain.make("spot_rows", source=texts.relation), chain.pipe("spot_adverts"))
    chain.check("other_scores", scores=scores)
