"""The limits on arguments and inputs. Python functions and installed macros both check these."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from numbers import Real
from typing import Any

from .errors import InputError

MAX_SKILLS_PER_POSTING = 10_000  # keeps distinct similarities apart in a neighbour's key
MAX_TEXT_LENGTH = 1_000_000
MAX_CODES = 50_000
MAX_K = 1_000


@dataclass(frozen=True)
class Range:
    low: float
    high: float
    whole: bool = False
    optional: bool = False

    def __str__(self) -> str:
        kind = "a whole number" if self.whole else "a number"
        low = "above 0" if self.low == _TINY else f"of at least {self.low:,}"
        return f"{kind} {low}" + (f" and at most {self.high:,}" if self.high < _HUGE else "")

    def holds(self, value: Any) -> bool:
        if value is None:
            return self.optional
        if isinstance(value, bool) or not isinstance(value, Real):
            return False
        return self.low <= float(value) <= self.high and (not self.whole or value == math.floor(value))


_TINY, _HUGE = 1e-100, 1e18
_COUNT = Range(1, _HUGE, whole=True)
_CAP = Range(1, _HUGE, whole=True, optional=True)
_POSITIVE = Range(_TINY, _HUGE)
_SHARE = Range(0, 1, optional=True)

RANGES = {
    "k": Range(1, MAX_K, whole=True),
    "rescue_k": Range(1, MAX_K, whole=True),
    "sector_boost": Range(1e-6, 1_000_000),
    "max_train": _CAP,
    "rescue_max_train": _CAP,
    "dense_budget": Range(1, _HUGE),
    "min_n": Range(0, _HUGE, whole=True),
    "top_k": _COUNT,
    "alpha": _POSITIVE,
    "min_support": Range(0, _HUGE, whole=True),
    "smooth_alpha": _POSITIVE,
    "shrink_beta": Range(0, _HUGE),
    "prior_weight": Range(0, 1_000_000),
    "threads": Range(1, 4096, whole=True, optional=True),
    "min_confidence": _SHARE,
    "target_accuracy": _SHARE,
    "threshold": _SHARE,
    "min_precision": Range(0, 1),
    "models": Range(2, 1000, whole=True),
    "test_share": Range(0.01, 0.9),
    "repeats": Range(1, 100, whole=True),
    "months": Range(1, 120, whole=True),
    "seed": Range(0, 2**31 - 1, whole=True),
    "level": _CAP,
    "scale": Range(0.01, 1000),
}


def check_arguments(**arguments: Any) -> None:
    for name, value in arguments.items():
        if not RANGES[name].holds(value):
            raise InputError(f"{name} must be {RANGES[name]}, not {value!r}.")


def check_choice(name: str, value: Any, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise InputError(f"{name} must be one of {', '.join(choices)}, not {value!r}.")


def flag_name(keyword: str) -> str:
    return "--" + keyword.replace("_", "-")


def as_list(value: Any) -> list[Any]:
    """None, one value or several, as a list."""
    if value is None:
        return []
    return [value] if isinstance(value, str) or not isinstance(value, Collection) else list(value)
