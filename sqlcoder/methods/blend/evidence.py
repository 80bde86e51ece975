"""Which evidence a blend model reads, and the bounds on its work. docs/methods.md has the meanings."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from ...io.columns import Columns

FEW_ADVERTS = 50_000
MANY_ADVERTS = 200_000  # so many have met nearly every word, and runs of letters add little but time
_TITLE = re.compile("tit(le|ol|re|el)|(?<![a-z])t[ií]tul|tytu|(?<!com)position|bezeichn", re.IGNORECASE)

TOKEN_FEATURES = ("lift", "share", "profile", "fitted", "peak")
PRIOR_FEATURES = ("near_rate", "wide_rate", "in_head", "lacked", "other", "other_novelty", "other_size")
FINAL_FEATURES = (
    "first_score", "first_probability", "against_score", "length_score",
    "unlisted", "unlisted_score", "unlisted_unseen", "later_score", "later_unlisted",
    "neighbour_share", "neighbour_best", "neighbour_vote", "neighbour_sector",
    "copy_share", "copy_count", "short_copy_share",
)  # fmt: skip


@dataclass(frozen=True)
class Bounds:
    """The defaults are for few labels, where every hint helps."""

    n_head: int = 6
    n_standing: int = 20
    min_surprise: float = 0.5
    min_share: float = 0.01
    large_group: int = FEW_ADVERTS
    min_support: float = 0.0
    min_backing: float = 0.0  # above 0 only in a migrated model
    min_odds: float = 0.001
    doubt: float = 0.7
    index_under: float = 2.0  # a title is looked up in an index if the first confidence is lower
    k: int = 7
    group_pool: int = 16_000  # these two keep the search linear in the number of postings
    other_pool: int = 3_000
    n_letters: int = 4


# With many labels, weak hints only cost time.
LEAN = Bounds(
    n_head=2,
    n_standing=4,
    min_surprise=1.5,
    min_share=0.03,
    large_group=200,
    min_support=0.35,
    min_odds=0.002,
    doubt=0.65,
    index_under=0.9,
    k=4,
    group_pool=8_000,
    other_pool=0,
)


@dataclass(frozen=True)
class TokenSource:
    """A kind of token, as it is read in the near or in the wide scope."""

    name: str
    kind_id: int
    is_wide: bool
    is_single: bool


@dataclass(frozen=True)
class Evidence:
    has_group: bool
    covariates: int
    texts: int
    kinds: Mapping[str, float]  # each with its emphasis in the linear model
    bounds: Bounds
    later_than: str | None = None
    has_labels: bool = True
    has_index: bool = False
    titles: Sequence[int] = ()  # the texts in which to look for a title, in order

    @classmethod
    def stored(cls, parameters: Mapping[str, Any]) -> Evidence:
        return cls(**{**parameters, "bounds": Bounds(**parameters["bounds"])})

    def kind_rows(self) -> list[dict[str, Any]]:
        return [
            {
                "kind_id": kind_id,
                "kind": kind,
                "is_single": kind.startswith(("group", "sector", "covariate")),
                "emphasis": float(self.kinds[kind]),
            }
            for kind_id, kind in enumerate(sorted(self.kinds), 1)
        ]

    def sources(self) -> list[TokenSource]:
        return [
            TokenSource(f"{reach}_{row['kind']}", row["kind_id"], reach == "wide", row["is_single"])
            for reach in (("near", "wide") if self.has_group else ("near",))
            for row in self.kind_rows()
        ]

    def values(self) -> dict[str, Any]:
        """What the steps' templates read."""
        sources = self.sources()
        return {
            **vars(self),
            **asdict(self.bounds),
            "kind_ids": {row["kind"]: row["kind_id"] for row in self.kind_rows()},
            "ln_min_odds": math.log(self.bounds.min_odds or 1e-300),
            "uses_names": "skill_word" in self.kinds,
            "sources": sources,
            "peaks": [source for source in sources if not source.is_single],
            "token_features": TOKEN_FEATURES,
            "prior_features": PRIOR_FEATURES,
            "final_names": FINAL_FEATURES,
        }


def choose_bounds(n_adverts: int) -> Bounds:
    return Bounds() if n_adverts <= FEW_ADVERTS else LEAN


def choose_kinds(columns: Columns, uses_names: bool, n_adverts: int, are_long: Sequence[bool]) -> dict[str, float]:
    """The kinds of token, each with its emphasis. Those of emphasis 0 are counted, but not in the linear model."""
    kinds = {"skill": 1.0, "sector": 0.3} | {f"covariate_{n}": 0.5 for n, _ in enumerate(columns.covariate, 1)}
    if columns.restrictor != "none":
        kinds["group"] = 0.7
    if uses_names:
        kinds |= {"skill_word": 0.7} | ({"any_word": 0} if are_long else {})
        kinds |= {"skill_pair": 0} if n_adverts <= FEW_ADVERTS else {}
    for n, is_long in enumerate(are_long, 1):
        kinds |= {f"word_{n}": 1.0 if is_long else 0.6, f"opening_{n}": 0}
        if n_adverts > MANY_ADVERTS:
            kinds |= {} if is_long else {f"word_{n}": 1.0, f"root_{n}": 0.6}
        elif not is_long:
            kinds |= {f"letters_{n}": 1.0, f"root_{n}": 0.6, f"spelling_{n}": 0}
        elif all(are_long):  # it may open with the title
            kinds[f"letters_{n}"] = 0.5
    return kinds


def title_order(columns: Columns) -> list[int]:
    """The texts' numbers, with any that is named as a title first."""
    numbers = range(1, len(columns.text) + 1)
    return sorted(numbers, key=lambda n: not _TITLE.search(columns.text[n - 1]))
