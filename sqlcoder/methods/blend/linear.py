"""A softmax model over all tokens, fitted in SQL. The final model and those without each fold step together."""

import math
from typing import Any

from ...engine.chain import Chain, Table
from ...engine.templates import Sql
from .evidence import Evidence

MOST_ADVERTS, MOST_TOKENS = 50_000, 10_000_000  # in the sample
N_BATCHES, N_STEPS = 3, 9
STEPPING = {"start": 30.0, "margin": 13.0, "rate": 2.5, "damping": 5.0}
MATCH_BYTES = 15  # working memory for each token of an example and each code for which it can stand out
_READS = ("adverts", "blend_scopes", "blend_kinds", "blend_tokens", "skill_stems", "token_features")


def share_to_sample(model: Chain, evidence: Evidence) -> float:
    n_tokens = model.peek("token_count", 0, source=model["adverts"], **evidence.values())
    return min(1.0, MOST_ADVERTS / max(model.engine.count(model["adverts"]), 1), MOST_TOKENS / max(n_tokens, 1))


def fit(model: Chain, evidence: Evidence, share: float) -> Table:
    """The step `linear_weights` after its last round."""
    engine, values = model.engine, evidence.values() | STEPPING | {"n_batches": N_BATCHES}
    chain = engine.chain("blend/linear", **model.tables(*_READS))
    sample = chain.make("sample", share=share)
    weights = chain.make("starting_weights", all_emphasis=math.hypot(*evidence.kinds.values()), **values)
    chain.pipe(
        "blend/tokens", "blend/token_ids", source=sample, keys=Sql("posting_id, code_id, draw, held_in"), **values
    )
    examples = chain.make("examples", **values)
    n_bytes = engine.count(examples) / N_BATCHES * evidence.bounds.n_standing * MATCH_BYTES
    for step in range(N_STEPS):
        with engine.unkept(step < N_STEPS - 1):
            weights = _step(chain.branch(), n_bytes, weights=weights, batch=step % N_BATCHES, **STEPPING)
    chain.drop("sample", "examples")
    return weights


def _step(chain: Chain, n_bytes: float, **values: Any) -> Table:
    residuals = chain.each_part(n_bytes, lambda part: part.pipe("residuals", **values))
    moved = chain.make("linear_weights", **values)
    chain.engine.drop(residuals, values["weights"])
    return moved
