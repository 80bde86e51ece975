"""Which codes have gained or lost share between the earlier and the later half of a period."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

SMALLEST_MOVER = 30  # postings, in the larger half
CLEAR = 3  # standard errors


@dataclass(frozen=True)
class Mover:
    code: str
    share_before: float
    share_after: float

    @property
    def growth(self) -> float:
        return self.share_after / self.share_before - 1 if self.share_before else math.inf


def halves(months: Sequence[str]) -> tuple[list[str], list[str]]:
    """As many months each, and at most twelve, so that two years compare like seasons."""
    size = min(len(months) // 2, 12)
    return list(months[len(months) - 2 * size : len(months) - size]), list(months[len(months) - size :])


def find_movers(monthly: Sequence[Mapping[str, Any]], before: Sequence[str], after: Sequence[str]) -> list[Mover]:
    """The clear changes, the fastest rise first. A change must exceed both the coding's error and a count's chance."""
    totals: dict[tuple[str, bool], float] = defaultdict(float)
    variances: dict[tuple[str, bool], float] = defaultdict(float)
    for row in monthly:
        if row["month"] in (*before, *after):
            key, width = (row["code"], row["month"] in after), (row["upper"] or 0) - (row["lower"] or 0)
            totals[key] += row["total"]
            variances[key] += row["total"] + (width / (2 * 1.96)) ** 2
    sizes = [sum(total for (_, is_after), total in totals.items() if is_after == half) for half in (False, True)]
    movers = []
    for code in sorted({code for code, _ in totals if code is not None}) if all(sizes) else []:
        counts = [totals[code, half] for half in (False, True)]
        shares = [count / size for count, size in zip(counts, sizes, strict=True)]
        error = math.sqrt(sum(variances[code, half] / sizes[half] ** 2 for half in (False, True)))
        if max(counts) >= SMALLEST_MOVER and abs(shares[1] - shares[0]) > CLEAR * error:
            movers.append(Mover(code, *shares))
    return sorted(movers, key=lambda mover: -mover.growth)
