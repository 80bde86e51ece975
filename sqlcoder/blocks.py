"""The layout that the neighbour search and the centroid coder share.

A block is a run of a pool's members, with one list for each skill. A query sets the lists of its skills side by side,
as columns, so that a row holds all that it needs to know of one member. No join or aggregate is needed for that.
"""

from itertools import pairwise
from typing import Any

from .chain import Chain

BLOCK_SIZE = 256
WIDTHS = (7, 15, 31, 63, 127, 255)  # each range of lengths has a statement with this many columns
WIDEST_UNSEEN = 127  # for a chain that cannot look at the data


def length_classes(chain: Chain, small_job: int) -> list[tuple[int, int]]:
    """The ranges of length that are worth a statement each. Longer queries are left to a plainer one."""
    widest = chain.peek("widest_query", WIDEST_UNSEEN, small_job=small_job)
    return [(low + 1, high) for low, high in pairwise((-1, *WIDTHS)) if max(low, 0) < widest]


def meet_queries(chain: Chain, step: str, facts: list[str], **values: Any) -> None:
    """Make `block_queries` from the step that makes each block's lists. Queries bring along the columns `facts`."""
    chain.pipe("asked_skills")
    chain.make(step, into="block_lists", **values)
    chain.make("block_queries", facts=facts)
    chain.drop("block_lists")
