"""Postings that came with a coarser code, such as 25 among codes like 2512, get one of its descendants."""

from dataclasses import replace

from ..engine.chain import Engine
from ..io.codes import Codes
from .method import Learned, Method, Predictions, Task

SMALLEST_PROBABILITY = 0.005  # that is kept, beyond a posting's leading codes


def predict_within(
    engine: Engine, coder: Method, learned: Learned, task: Task, codes: Codes | None, with_scores: bool = False
) -> Predictions:
    """`coder.predict`, and then a pass over the postings that have a coarse code."""
    found = coder.predict(engine, learned, task, with_scores)
    if codes is None or not codes.has_coarse_ones(engine):
        return found
    chain = engine.chain("coarse", to_code=task.to_code, given_codes=codes.given, descendants=codes.descendants)
    coarse = chain.make("coarse_postings")
    if not engine.may_have_rows(coarse):
        return found
    allowed = chain.pipe("allowed_codes")
    with engine.extra_pass("coarse"):
        log_odds = coder.log_odds(engine, learned, replace(task, to_code=coarse), allowed, codes)
    narrowed = chain.make("narrowed", log_odds=log_odds)
    table = chain.pipe("narrowed_predictions", predictions=found.table, has_probabilities=coder.is_calibrated)
    if coder.is_calibrated:
        values = {"probabilities": found.probabilities, "n_leading": 2, "smallest": SMALLEST_PROBABILITY}
        found = replace(found, probabilities=chain.pipe("narrowed_probabilities", **values))
    return replace(found, table=table, narrowed=narrowed)
