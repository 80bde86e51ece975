"""Conditional logit: the few weights under which a softmax over each posting's candidates best explains its code."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

Floats = NDArray[np.float64]
MAX_ITERATIONS = 40
BLOCK_ROWS = 8192
_THREAD_POOLS = ThreadpoolController()


def fit_weights[Name](
    rows: Mapping[str, Any],
    features: Mapping[Name, Any],
    chosen: NDArray[np.bool_],
    prior: Mapping[Name, float],
    pull: float,
) -> dict[Name, float]:
    """`prior`, with the weights of `features` fitted on the `chosen` rows. Each is a candidate, by posting."""
    names = [name for name, column in features.items() if column[chosen].any()]
    if not names:
        return dict(prior)
    matrix = np.empty((chosen.sum(), len(names)), order="F")
    for place, name in enumerate(names):
        matrix[:, place] = features[name][chosen]
    found = fit_conditional_logit(
        matrix,
        np.log(rows["stands_for"][chosen]),
        np.flatnonzero(np.diff(rows["posting_id"][chosen], prepend=-1)),
        rows["is_true"][chosen],
        np.array([prior[name] for name in names]),
        pull,
    )
    return {**prior, **dict(zip(names, found.tolist(), strict=True))}


def fit_conditional_logit(
    features: Floats,
    offsets: Floats,
    starts: NDArray[np.intp],
    is_true: NDArray[np.bool_],
    prior: Floats,
    pull: float,
) -> Floats:
    """Newton's method, with a ridge of strength `pull` toward `prior`.

    A row is a candidate, and a posting's rows run from its entry in `starts` to the next.
    """
    posting = np.repeat(np.arange(len(starts)), np.diff(starts, append=len(features)))

    def assess(weights: Floats) -> tuple[float, Floats]:
        scores = features @ weights + offsets
        scores -= np.maximum.reduceat(scores, starts)[posting]
        scores -= np.log(np.add.reduceat(np.exp(scores), starts))[posting]
        return pull / 2 * np.sum((weights - prior) ** 2) - scores[is_true].sum(), np.exp(scores)

    with _THREAD_POOLS.limit(limits=1):  # BLAS threads gain nothing here, and on a busy machine they spin
        weights = prior
        loss, probability = assess(weights)
        observed = is_true @ features
        for _ in range(MAX_ITERATIONS):
            means = np.column_stack([np.add.reduceat(column * probability, starts) for column in features.T])
            gradient = observed - means.sum(axis=0) - pull * (weights - prior)
            curvature = pull * np.eye(len(prior)) - means.T @ means
            for first in range(0, len(features), BLOCK_ROWS):  # in blocks, so that the features are not copied whole
                block = features[first : first + BLOCK_ROWS] * np.sqrt(probability[first : first + BLOCK_ROWS, None])
                curvature += block.T @ block
            step = np.linalg.solve(curvature, gradient)
            if gradient @ step < 1e-2:
                break
            while (trial := assess(weights + step))[0] > loss + 1e-9:
                step /= 2
            weights, (loss, probability) = weights + step, trial
    return weights.round(5)  # the last digits depend on the processor
