"""Which evidence a blend model reads, and the bounds on its work."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from ...io.columns import Columns

BLEND_TABLES = (
    "model_skills",
    "blend_codes",
    "blend_scopes",
    "blend_priors",
    "blend_values",
    "blend_pool",
    "blend_weights",
)

FEW_LABELLED = 50_000
# With few labels every hint helps, and with many the weak ones only cost time. docs/methods.md has the meanings.
THOROUGH = {
    "k": 20,
    "large_group": FEW_LABELLED,
    "most_paired": 15,
    "n_head": 16,
    "n_standing": 10,
    "min_surprise": 0.5,
    "min_share": 0.01,
    "min_support": 0.0,
}
LEAN = {
    "k": 7,
    "large_group": 400,
    "most_paired": 0,
    "n_head": 6,
    "n_standing": 4,
    "min_surprise": 1.5,
    "min_share": 0.05,
    "min_support": 0.1,
}


@dataclass(frozen=True)
class Evidence:
    """Which evidence a model reads. The steps take these as values."""

    has_group: bool
    covariates: int
    texts: int
    uses_names: bool = False
    counts_only: bool = False
    bounds: Mapping[str, Any] = field(default_factory=dict)

    @classmethod
    def of(cls, columns: Columns, n_labelled: int, uses_names: bool, counts_only: bool) -> "Evidence":
        bounds = LEAN if n_labelled > FEW_LABELLED else THOROUGH
        return cls(
            columns.restrictor != "none", len(columns.covariate), len(columns.text), uses_names, counts_only, bounds
        )
