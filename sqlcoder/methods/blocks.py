"""The layout that the neighbour search and the centroid coder share.

A block is a run of a pool's members, with one list for each skill. A query sets the lists of its skills side by side,
as columns, so that a row holds all that it needs to know of one member, with no join or aggregate.
"""

from typing import Any

from ..engine.chain import Chain, Table
from ..engine.templates import Sql

BLOCK_SIZE = 256
# Queries are taken in classes of length, each by a statement with this many columns.
MAIN_WIDTHS = (7, 15, 31, 63, 127, 255)
WIDTHS = (7, 11, 15, 23, 31, 47, 63, 95, 127, 191, 255)


def length_classes(chain: Chain, askers: Table, small_job: int, unseen: tuple[int, ...]) -> list[tuple[int, int]]:
    """The ranges of length that are worth a statement each. Longer queries are left to a plainer one.

    An engine that cannot look at the data takes the widths `unseen`.
    """
    values = {"askers": askers, "widths": WIDTHS, "main_widths": MAIN_WIDTHS, "small_job": small_job}
    widths = chain.peek("chunks/class_widths", unseen, **values)
    return list(zip([0, *(width + 1 for width in widths)], widths, strict=False))


def meet_queries(chain: Chain, askers: Sql, step: str, facts: list[str], **values: Any) -> None:
    """Make `block_queries` from the step that makes each block's lists. Queries bring along the columns `facts`."""
    chain.pipe("chunks/asked_skills", askers=askers)
    lists = chain.make(step, **values)
    chain.make("chunks/block_queries", askers=askers, block_lists=lists, facts=facts)
    chain.engine.drop(lists)
