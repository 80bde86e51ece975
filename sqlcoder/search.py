"""The exact Jaccard neighbour search: from `queries` and `pool` to `neighbours`, chunk by chunk."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from .chain import Chain
from .templates import Sql

# A query's skills become columns, so queries are searched in classes of length. Longer ones use the plain join.
LENGTHS = (4, 7, 11, 15, 23, 31, 47, 63, 95, 127, 191, 255)
WIDEST_UNSEEN = 127  # for a chain that cannot look at the data
SMALL_JOB = 10_000_000  # pairs times skills that the plain join gets through while the bit count is still being planned
BLOCK_WORDS = 256
NO_PAIR_BUDGET = 1e18


@dataclass(frozen=True)
class Addition:
    """How to add columns of bits. An adder takes three columns, and writes columns `out` and `out + 1`."""

    rounds: list[tuple[list[tuple[Sql, Sql, Sql, int]], list[Sql]]]  # the adders, and the columns that wait
    digits: list[Sql]


def plan_addition(n_columns: int) -> Addition:
    """Add the columns `bits_0`, `bits_1`, ... until one is left for each binary digit."""
    waiting = [[Sql(f"bits_{n}") for n in range(n_columns)]] + [[] for _ in range(n_columns.bit_length())]
    rounds, out = [], n_columns
    while any(len(columns) > 1 for columns in waiting):
        lowest_open = next(digit for digit, columns in enumerate(waiting) if len(columns) > 1)
        if len(waiting[lowest_open]) == 2:  # no further carry can reach this digit
            waiting[lowest_open].append(Sql("0"))
        adders, untouched = [], []
        for digit in reversed(range(len(waiting) - 1)):
            columns, waiting[digit] = waiting[digit], []
            while len(columns) >= 3:
                adders.append((columns.pop(), columns.pop(), columns.pop(), out))
                waiting[digit].append(Sql(f"bits_{out}"))
                waiting[digit + 1].append(Sql(f"bits_{out + 1}"))
                out += 2
            waiting[digit] += columns
            untouched += columns
        rounds.append((adders, untouched))
    return Addition(rounds, [columns[0] for columns in waiting[: n_columns.bit_length()]])


def search(chain: Chain, use: Callable[[Any], None], pair_budget: Any = NO_PAIR_BUDGET) -> None:
    """Call `use` for each chunk, with a chain that has the `neighbours` of that chunk's queries."""
    chain.make("pool_members", "pool_sizes")
    chain.pipe(
        "pool_costs", into="costs", pair_budget=pair_budget, chunk_bytes=chain.chunk_bytes, block_words=BLOCK_WORDS
    )
    chain.make("query_chunks")

    def search_chunk(chunk: Chain) -> None:
        chunk.pipe("chunk_queries")
        chunk.make("chunk_pool")
        widest = chunk.peek("search_width", WIDEST_UNSEEN, small_job=SMALL_JOB)
        classes = [(low + 1, high) for low, high in pairwise((0, *LENGTHS)) if low < widest]
        chunk.pipe("joined_matches", into="matches", shortest=classes[-1][1] + 1 if classes else 1)
        if classes:
            _count_by_bits(chunk, classes)
            chunk.pipe("stacked", into="matches", parts=["matches", "word_matches"])
        chunk.make("nearest")
        chunk.pipe("neighbours")
        use(chunk)

    chain.each_chunk("query_chunks", search_chunk)
    chain.drop("pool_members", "query_chunks")


def _count_by_bits(chain: Chain, classes: list[tuple[int, int]]) -> None:
    chain.make("member_lanes", "words", "blocks", block_words=BLOCK_WORDS)
    chain.make("block_bitmaps", few_queries=chain.peek("has_few_queries", False))
    chain.make("block_queries", longest=classes[-1][1])
    chain.drop("block_bitmaps")
    all_digits = classes[-1][1].bit_length()
    for shortest, longest in classes:
        chain.pipe("word_overlaps", shortest=shortest, longest=longest, addition=plan_addition(longest))
        chain.pipe("best_words", into=f"best_words_{longest}", digits=longest.bit_length(), all_digits=all_digits)
    chain.make("stacked", into="best_words", parts=[f"best_words_{longest}" for _, longest in classes])
    chain.drop("block_queries")
    chain.pipe("word_matches", digits=all_digits)
