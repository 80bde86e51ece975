"""Nested cross-validation, and the ensemble of the setting that it chooses."""

from collections.abc import Sequence
from concurrent.futures import Executor
from functools import partial
from typing import Any

lazy import numpy as np
lazy import pyarrow as pa

from ..engine.runner import LiveChain
from .classifiers import Setting, fit, held_out_scores, scale
from .features import Split, make_split

N_FOLDS = 5
NO_FOLD = -1
WEIGHT_UNITS = 1e6


def cross_validate(
    chain: LiveChain, pool: Executor, settings: Sequence[Setting], caps: Sequence[int | None], seed: int
) -> list[dict[str, float]]:
    """Make `cv_probabilities`. Return each setting's line from scores to log odds, fitted on all the adverts."""
    run = chain.engine
    chain.make("folds", n_folds=N_FOLDS, seed=seed)
    rounds = range(N_FOLDS + 1)
    scores = np.full((len(rounds), len(settings), run.count(chain["examples"])), np.nan)
    labels = np.zeros(scores.shape[2], bool)
    for round, fold in run.progress.over([(round, fold) for round in rounds for fold in range(N_FOLDS)], "fold"):
        with run.temporary():
            split = make_split(chain.branch(), round, fold, caps)
        labels |= split.labels
        scores[round][:, split.held_out] = list(pool.map(partial(_score, split, seed), settings))

    is_scored = ~np.isnan(scores)
    places = dict(zip(("round", "setting", "example"), np.nonzero(is_scored), strict=True))
    tables = {"cv_scores": pa.table({**places, "score": scores[is_scored]})}
    scales = [
        {"round": round, "setting": number}
        | scale(setting, scores[round, number][is_scored[round, number]], labels[is_scored[round, number]])
        for round in rounds
        for number, setting in enumerate(settings)
    ]
    tables["scales"] = pa.Table.from_pylist(scales)
    chain.make("cv_probabilities", n_folds=N_FOLDS, **{name: run.load(name, table) for name, table in tables.items()})
    return scales[-len(settings) :]


def _score(split: Split, seed: int, setting: Setting) -> np.ndarray:
    model = fit(setting, split.matrix[split.learning], split.labels[split.learning], seed)
    return held_out_scores(model, split.matrix[split.held_out])


def choose(
    chain: LiveChain, settings: Sequence[Setting], min_precision: float, threshold: float | None
) -> dict[str, dict[str, Any]]:
    """Make `metrics` and `held_out`. Return the final choice of each classifier and of the ensemble."""
    described = [{"setting": n, "classifier": s.classifier, "is_linear": s.is_linear} for n, s in enumerate(settings)]
    table = chain.engine.load("settings", pa.Table.from_pylist(described))
    choices = chain.make("choices", settings=table, min_precision=min_precision, threshold=threshold)
    chain.make("tested", "metrics", "held_out")
    return {row["contest"]: row for row in chain.engine.rows_of(choices) if row["round"] == N_FOLDS}


def fit_ensemble(
    chain: LiveChain,
    pool: Executor,
    setting: Setting,
    line: dict[str, float],
    caps: Sequence[int | None],
    n_models: int,
    seed: int,
) -> list[float]:
    """Make `terms`, and return the models' intercepts. They share one vocabulary, so one pass scores them all."""
    run, split = chain.engine, make_split(chain, N_FOLDS, NO_FOLD, caps)
    members = [each.values.to_numpy() for each in chain.arrow("members", n_models=n_models, seed=seed)["examples"]]
    models = pool.map(lambda rows: fit(setting, split.matrix[rows], split.labels[rows], seed), members)
    weights, intercepts = np.empty((split.matrix.shape[1], n_models), np.int64), []
    for member in run.progress.over(range(n_models), "model"):
        model = next(models)
        weights[:, member] = np.rint(model.coef_[0] * line["slope"] * WEIGHT_UNITS)
        intercepts.append(round(float(model.intercept_[0]) * line["slope"] + line["shift"], 6))
    lists = pa.ListArray.from_arrays(np.arange(0, weights.size + 1, n_models), weights.ravel())
    chain.make("terms", fitted=run.load("fitted", pa.table({"feature": np.arange(len(weights)), "weights": lists})))
    return intercepts
