"""Conditional logit: the few weights under which a softmax over each posting's candidates best explains its code."""

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

Floats = NDArray[np.float64]
MAX_ITERATIONS = 40


@threadpool_limits.wrap(1)  # BLAS threads gain nothing here, and on a busy machine they spin for many seconds
def fit_conditional_logit(
    features: Floats, offsets: Floats, starts: NDArray[np.intp], is_true: NDArray[np.bool_], prior: Floats, pull: float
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

    weights = prior
    loss, probability = assess(weights)
    for _ in range(MAX_ITERATIONS):
        weighted = features * probability[:, None]
        means = np.add.reduceat(weighted, starts)
        gradient = features[is_true].sum(axis=0) - means.sum(axis=0) - pull * (weights - prior)
        step = np.linalg.solve(features.T @ weighted - means.T @ means + pull * np.eye(len(prior)), gradient)
        if gradient @ step < 1e-2:
            break
        while (trial := assess(weights + step))[0] > loss + 1e-9:
            step /= 2
        weights, (loss, probability) = weights + step, trial
    return weights.round(5)  # the last digits depend on the processor
