"""Fit blend's weights on held-out postings: four for each source of evidence, for each level of near scope."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from .logit import Floats, fit_conditional_logit

LEVELS = ("group", "parent", "ungrouped", "all")
FEATURES = ("a", "b", "c", "d")
NEIGHBOURS, COUNTED, OTHER = 0, 1000, 1001
# With nothing to fit on, a code is about as likely as it is common, and evidence tilts that gently.
STARTING = {NEIGHBOURS: (0.05, 0.3, 0.3, 0.3), COUNTED: (0.7, 0, 0, 0), OTHER: (0.5, 0.5, 0, 0)}
STARTING_NEAR, STARTING_WIDE = (0.1, 0.05, 0.3, 0.02), (0.03, 0.05, 0.15, 0.0)
PULL = 8.0


def evidence_sources(kinds: Sequence[int]) -> list[int]:
    return sorted({*kinds, *(-kind for kind in kinds), *STARTING})


def starting_weights(sources: Sequence[int]) -> dict[str, Floats]:
    weights = [STARTING.get(source, STARTING_NEAR if source > 0 else STARTING_WIDE) for source in sources]
    return dict.fromkeys(LEVELS, np.ravel(weights).astype(float))


def fit_weights(rows: Mapping[str, Any], sources: Sequence[int]) -> dict[str, Floats]:
    """`rows` are the step fitting_rows, in order. A parent has few postings, so it starts from the groups' weights."""
    weights = starting_weights(sources)
    for level in LEVELS:
        prior = weights["group" if level == "parent" else level]
        own = rows["near_level"] == level
        columns = {name: column[own] for name, column in rows.items()}
        weights[level] = _fit_level(columns, sources, prior) if own.any() else prior
    return weights


def _fit_level(column: Mapping[str, Any], sources: Sequence[int], prior: Floats) -> Floats:
    opens_posting = np.diff(column["posting_id"], prepend=-1) != 0
    opens_candidate = opens_posting | (np.diff(column["code_id"], prepend=-1) != 0)
    features = np.zeros((opens_candidate.sum(), len(sources), len(FEATURES)))
    cells = np.cumsum(opens_candidate) - 1, np.searchsorted(sources, column["source"])
    features[cells] = np.column_stack([column[name] for name in FEATURES])
    return fit_conditional_logit(
        features.reshape(len(features), -1),
        np.log(column["stands_for"][opens_candidate]),
        np.flatnonzero(opens_posting[opens_candidate]),
        column["is_true"][opens_candidate],
        prior,
        PULL,
    )


def weight_rows(weights: dict[str, Floats], sources: Sequence[int]) -> list[dict[str, Any]]:
    return [
        {"near_level": level, "source": source, **dict(zip(FEATURES, four, strict=True))}
        for level in LEVELS
        for source, four in zip(sources, weights[level].reshape(-1, len(FEATURES)).tolist(), strict=True)
    ]
