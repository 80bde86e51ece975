"""The five classifiers and the settings that are tried. scikit-learn fits them."""

import warnings
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.util import find_spec
from typing import Any

lazy import numpy as np
lazy from scipy.special import logit
lazy from sklearn.ensemble import GradientBoostingClassifier, RandomForestClassifier
lazy from sklearn.exceptions import ConvergenceWarning
lazy from sklearn.linear_model import LogisticRegression
lazy from sklearn.svm import LinearSVC
lazy from sklearn.tree import DecisionTreeClassifier
lazy from threadpoolctl import threadpool_limits

from ..engine.runner import Runner
from ..errors import SqlcoderError
from ..options.text import LINEAR


@dataclass(frozen=True)
class Setting:
    classifier: str
    parameter: str
    value: float

    @property
    def is_linear(self) -> bool:
        return self.classifier in LINEAR

    def __str__(self) -> str:
        return f"{self.parameter} = {self.value:g}"


SETTINGS = (  # in a tie, the earlier wins
    *(Setting("logistic", "C", value) for value in (10_000, 100, 1)),
    *(Setting("svm", "C", value) for value in (1, 0.1)),
    *(Setting("forest", "min_samples_leaf", value) for value in (1, 3)),
    *(Setting("tree", "max_depth", value) for value in (8, 32)),
    *(Setting("boosting", "max_depth", value) for value in (3, 6)),
)
CLASSIFIERS = tuple(dict.fromkeys(setting.classifier for setting in SETTINGS))


def require_scikit_learn() -> None:
    if find_spec("sklearn") is None:
        raise SqlcoderError('training needs scikit-learn. In the folder of sqlcoder, run: pip install ".[text]"')


@contextmanager
def fitting_pool(run: Runner) -> Iterator[ThreadPoolExecutor]:
    """Fits run side by side, each on one thread, as the sums of threaded BLAS depend on the number of threads."""
    pool = ThreadPoolExecutor(run.threads)
    # Cross-validation judges a fit that has not converged like any other. The limit comes once scikit-learn is loaded.
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning), threadpool_limits(1):
        try:
            yield pool
        finally:
            pool.shutdown(cancel_futures=True)


def fit(setting: Setting, matrix: Any, labels: np.ndarray, seed: int) -> Any:
    kinds: dict[str, tuple[Any, dict[str, Any]]] = {
        "logistic": (LogisticRegression, {"class_weight": "balanced", "max_iter": 1000}),
        # The dual solver shares one random generator among threads.
        "svm": (LinearSVC, {"class_weight": "balanced", "dual": False}),
        "forest": (RandomForestClassifier, {"class_weight": "balanced"}),
        "tree": (DecisionTreeClassifier, {"class_weight": "balanced"}),
        "boosting": (GradientBoostingClassifier, {"max_features": "sqrt", "n_estimators": 200}),
    }
    kind, fixed = kinds[setting.classifier]
    tuned = penalty(setting.value) if kind is LogisticRegression else {setting.parameter: setting.value}
    return kind(**fixed, **tuned, random_state=seed).fit(matrix, labels)


def penalty(c: float) -> dict[str, float]:
    """Logistic regression's C as scikit-learn takes it."""
    return {"alpha": 1 / c}


def held_out_scores(model: Any, matrix: Any) -> np.ndarray:
    """Log odds, or an SVM's margins."""
    if hasattr(model, "decision_function"):
        return model.decision_function(matrix)
    return logit(model.predict_proba(matrix)[:, 1].clip(1e-9, 1 - 1e-9))


def scale(setting: Setting, scores: np.ndarray, labels: np.ndarray) -> dict[str, float]:
    """The line from a setting's scores to log odds. Only an SVM needs one, and Platt's method fits it."""
    if setting.classifier != "svm":
        return {"slope": 1.0, "shift": 0.0}
    line = LogisticRegression(**penalty(100)).fit(scores[:, None], labels)
    return {"slope": float(line.coef_[0, 0]), "shift": float(line.intercept_[0])}
