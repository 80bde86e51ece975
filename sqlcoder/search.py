"""The exact Jaccard neighbour search: from `queries` and `pool` to `neighbours`, chunk by chunk."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from . import blocks
from .chain import Chain
from .templates import Sql

SMALL_JOB = 10_000_000  # pairs times skills that the plain join gets through while the bit count is still being planned
LARGE_K = 15  # from here on, trying higher floors saves more than it costs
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
        "pool_costs", into="costs", pair_budget=pair_budget, chunk_bytes=chain.chunk_bytes, block_size=blocks.BLOCK_SIZE
    )
    chain.make("query_chunks")

    def search_chunk(chunk: Chain) -> None:
        chunk.pipe("chunk_queries", into="all_queries")
        chunk.make("twins", are_many=chunk.peek("has_many_twins", False))
        chunk.pipe("searchers", into="chunk_queries")
        chunk.make("chunk_pool")
        classes = blocks.length_classes(chunk, SMALL_JOB, unseen=(7, 11, 15, 23, 31, 63, 127))
        chunk.pipe("joined_matches", into="matches", widest=classes[-1][1] if classes else 0)
        if classes:
            _count_by_bits(chunk, classes)
            chunk.pipe("stacked", into="matches", parts=["matches", "word_matches"])
        chunk.make("nearest")
        chunk.pipe("neighbours")
        use(chunk)

    chain.each_chunk("query_chunks", search_chunk)
    chain.drop("pool_members", "query_chunks")


def _count_by_bits(chain: Chain, classes: list[tuple[int, int]]) -> None:
    chain.make("member_lanes", "words", "blocks", block_size=blocks.BLOCK_SIZE)
    blocks.meet_queries(chain, "block_bitmaps", ["n_wanted", "n_skills"])
    widest = classes[-1][1]
    all_digits = widest.bit_length()
    for shortest, longest in classes:
        chain.pipe("word_overlaps", shortest=shortest, longest=longest, widest=widest, addition=plan_addition(longest))
        chain.pipe("best_words", into=f"best_words_{longest}", digits=longest.bit_length(), all_digits=all_digits)
    chain.make("stacked", into="best_words", parts=[f"best_words_{longest}" for _, longest in classes])
    chain.drop("block_queries")
    chain.pipe("sized_words")
    if chain.peek("most_wanted", 0) >= LARGE_K:
        chain.pipe("trial_floors")
        chain.pipe("reaching_lanes", into="trial_lanes", source=chain.ref("trial_floors"), digits=all_digits)
        chain.pipe("raised_floors", into="sized_words")
    chain.pipe("reaching_lanes", "word_matches", source=chain.ref("sized_words"), digits=all_digits)
