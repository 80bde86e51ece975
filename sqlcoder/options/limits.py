"""The limits on arguments and inputs. Python functions and installed macros both check these."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from numbers import Real
from typing import Any

from ..errors import InputError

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

    def check(self, name: str, value: Any) -> None:
        if not self.holds(value):
            raise InputError(f"{name} must be {self}, not {value!r}.")


_TINY, _HUGE = 1e-100, 1e18
WHOLE, COUNT, CAP = Range(0, _HUGE, whole=True), Range(1, _HUGE, whole=True), Range(1, _HUGE, whole=True, optional=True)
POSITIVE, NOT_NEGATIVE, BUDGET = Range(_TINY, _HUGE), Range(0, _HUGE), Range(1, _HUGE)
SHARE, SEED = Range(0, 1), Range(0, 2**31 - 1, whole=True)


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


def is_given(value: Any) -> bool:
    """Whether a value does more than leave an option off."""
    return value is not None and value is not False and not (isinstance(value, list | tuple) and not value)


def as_id(value: Any) -> str:
    return str(value).strip()


def as_ids(value: Any) -> list[str]:
    return [as_id(each) for each in as_list(value)]
