"""The exact Jaccard neighbour search: from `queries` and `pool` to `neighbours`, chunk by chunk."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from ..engine.chain import Chain, Engine, Table
from ..engine.templates import Sql
from . import blocks

SMALL_JOB = 10_000_000  # pairs times skills that the plain join gets through while the bit count is still being planned
LARGE_K = 15  # from here on, trying higher floors saves more than it costs
NO_PAIR_BUDGET = 1e18
UseNeighbours = Callable[[Engine, Table], Sequence[Table]]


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


def search(
    engine: Engine, *, queries: Sql, pool: Sql, skill_names: Sql, use: UseNeighbours, pair_budget: Any = NO_PAIR_BUDGET
) -> list[Table]:
    """Gather what `use` makes of each chunk's `neighbours`."""
    chain = engine.chain("search", queries=queries, pool=pool, skill_names=skill_names)
    chain.make("pool_members", "pool_sizes")
    chain.pipe("costs", pair_budget=pair_budget, chunk_bytes=engine.chunk_bytes, block_size=blocks.BLOCK_SIZE)

    def search_chunk(chunk: Chain) -> Sequence[Table]:
        chunk.pipe("chunks/chunk_queries")
        chunk.make("repeated_queries", are_many=chunk.peek("has_many_repeats", False))
        searchers, members = chunk.pipe("searchers"), chunk.make("chunk_pool")
        classes = blocks.length_classes(chunk, searchers, SMALL_JOB, unseen=(7, 11, 15, 23, 31, 63, 127))
        chunk.pipe("joined_matches", widest=classes[-1][1] if classes else 0)
        by_bits = _count_by_bits(chunk.engine, searchers, members, classes) if classes else None
        chunk.make("nearest", word_matches=by_bits)
        return use(chunk.engine, chunk.pipe("neighbours"))

    gathered = chain.each_chunk(chain.make("chunks/query_chunks"), search_chunk)
    chain.drop("pool_members", "query_chunks")
    return gathered


def _count_by_bits(engine: Engine, searchers: Table, chunk_pool: Table, classes: list[tuple[int, int]]) -> Table:
    chain = engine.chain("search/bits", chunk_pool=chunk_pool)
    chain.make("member_lanes", "words", "blocks", block_size=blocks.BLOCK_SIZE)
    blocks.meet_queries(chain, searchers, "block_bitmaps", ["n_wanted", "n_skills"])
    widest = classes[-1][1]
    digits, parts = widest.bit_length(), []
    for low, high in classes:
        overlaps = chain.apply("word_overlaps", shortest=low, longest=high, widest=widest, addition=plan_addition(high))
        parts.append(chain.query("best_words", word_overlaps=overlaps, digits=high.bit_length(), all_digits=digits))
    chain.make_stacked(parts)
    chain.drop("block_queries")

    words = chain.pipe("sized_words")
    if (engine.value("max(n_wanted)", searchers) or 0) >= LARGE_K:
        floors = engine.chain("search/floors", sized_words=words)
        floors.pipe("search/bits/reaching_lanes", source=floors.pipe("trial_floors"), digits=digits)
        words = floors.pipe("raised_floors")
    return chain.pipe("reaching_lanes", "word_matches", source=words, digits=digits)
