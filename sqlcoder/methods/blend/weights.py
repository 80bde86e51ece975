"""Blend's weights: where they start, and how they are fitted to the features of held-out postings."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from .evidence import FINAL_FEATURES, PRIOR_FEATURES, TOKEN_FEATURES, Evidence
lazy from .logit import fit_weights

LEVELS = ("group", "parent", "ungrouped", "all")
SITUATIONS = ("plain", "searched", "copied")
# With nothing to fit on, a code is about as likely as it is common, and evidence tilts that gently.
STARTING: dict[str, dict[str, float]] = {
    "prior": {"near_rate": 0.5, "other": 0.5, "other_novelty": 0.5},
    "near": {"lift": 0.05, "share": 0.05, "profile": 0.3, "fitted": 0.25, "peak": 0.05},
    "wide": {"lift": 0.02, "profile": 0.1, "fitted": 0.25},
    "plain": {"first_score": 1.0},
    "searched": {
        "first_score": 0.9, "neighbour_share": 0.05, "neighbour_best": 0.3,
        "neighbour_vote": 0.3, "neighbour_sector": 0.3,
    },
    "copied": {"first_score": 0.8, "copy_share": 2.0, "copy_count": 0.5},
}  # fmt: skip
FIRST_PULL, FINAL_PULL = 20.0, 8.0  # toward the starting weights
OF_OTHER = [("prior", "other"), ("prior", "other_novelty"), ("prior", "other_size")]
SHARPNESS = ("all", "sharpness")
Name = tuple[str, str]  # a kind of evidence, and a feature
Rows = Mapping[str, Any]  # a step's columns, as arrays


@dataclass(frozen=True)
class Weights:
    """For each fold that is left out and each level of near scope, a weight for each name."""

    sets: Mapping[tuple[int, str], Mapping[Name, float]]

    def rows(self, folds: Iterable[int]) -> dict[str, Any]:
        """The values of the step `blend_weights`. A fold with no weights of its own has the model's."""
        names = list(self.sets[0, "all"])
        sets = [
            {"left_out": fold, "near_level": level, "weights": [float(weights[name]) for name in names]}
            for fold in folds
            for level in LEVELS
            for weights in [self.sets.get((fold, level), self.sets[0, level])]
        ]
        return {"evidence": [name[0] for name in names], "features": [name[1] for name in names], "sets": sets}


def starting_weights(evidence: Evidence) -> Weights:
    features: dict[str, Iterable[str]] = {"prior": PRIOR_FEATURES}
    features |= {source.name: TOKEN_FEATURES for source in evidence.sources()}
    features |= dict.fromkeys(SITUATIONS, FINAL_FEATURES)
    weights = {
        (name, feature): STARTING[name.partition("_")[0]].get(feature, 0.0)
        for name in features
        for feature in features[name]
    }
    return Weights({(0, level): weights for level in LEVELS})


def fit_first(rows: Rows, starting: Weights, n_held: int) -> Weights:
    """From the step `first_rows`. A parent has few postings, so it starts from the groups' weights.

    Where several folds are held out, each also gets weights fitted without it, so that no posting scores itself.
    """
    sets = dict(starting.sets)
    for fold in range(n_held + 1 if n_held > 1 else 1):
        for level in LEVELS:
            prior = sets[fold, "group"] if level == "parent" else starting.sets[0, level]
            chosen = (rows["near_level"] == level) & (rows["left_out"] != fold)
            sets[fold, level] = _rank_and_scale(rows, chosen, prior) if chosen.any() else prior
    return Weights(sets)


def _rank_and_scale(rows: Rows, chosen: Any, prior: Mapping[Name, float]) -> dict[Name, float]:
    """The weights that tell the contenders apart, and then one factor on all of them, with the weights of code 0.

    Fitted at once, they would serve to explain far-off and mistaken codes, at the cost of the first choice.
    """
    features = {name: rows[key] for name in prior if (key := ".".join(name)) in rows}
    of_other = {name: features.pop(name) for name in OF_OTHER}
    ranking = fit_weights(rows, features, chosen & rows["is_contender"], prior, FIRST_PULL)
    score = sum(ranking[name] * column.astype(float) for name, column in features.items())
    scale = fit_weights(rows, {SHARPNESS: score, **of_other}, chosen, {**prior, SHARPNESS: 1.0}, FINAL_PULL)
    return {name: round(ranking[name] * scale[SHARPNESS], 5) if name in features else scale[name] for name in prior}


def fit_final(rows: Rows, first: Weights) -> Weights:
    """From the step `final_rows`."""
    sets = {level: first.sets[0, level] for level in LEVELS}
    for situation in SITUATIONS:
        features = {(situation, feature): rows[feature] for feature in FINAL_FEATURES}
        for level in LEVELS:
            prior = {**sets[level], **{name: sets["group"][name] for name in features if level == "parent"}}
            chosen = (rows["near_level"] == level) & (rows["situation"] == situation)
            sets[level] = fit_weights(rows, features, chosen, prior, FINAL_PULL)
    return Weights({(0, level): weights for level, weights in sets.items()})
