"""From blend's tables and the postings that ask them to each candidate's score."""

from collections.abc import Callable, Mapping, Sequence

from ...engine.chain import Chain, Engine, Table
from ...engine.templates import Sql
from ..search import UseNeighbours, search
from .evidence import Evidence


def find_neighbours(engine: Engine, evidence: Evidence, tables: Mapping[str, Sql], use: UseNeighbours) -> Table:
    chain = engine.chain("blend", asks=tables["asks"], blend_pool=tables["blend_pool"])
    queries, pool = chain.pipe("neighbour_queries", **evidence.bounds), chain.pipe("neighbour_pool")
    (found,) = search(engine, queries=queries, pool=pool, skill_names=tables["skill_names"], use=use)
    return found


def score(
    engine: Engine,
    evidence: Evidence,
    tables: Mapping[str, Sql],
    use: Callable[[Chain], Sequence[Table]],
    keeps_evidence: bool = True,
) -> list[Table]:
    """Gather what `use` makes of each chunk of `asks`, from a chain that has its `candidate_scores`."""
    features = find_neighbours(
        engine,
        evidence,
        tables,
        lambda chunk, found: [chunk.chain("blend", neighbours=found).pipe("neighbour_features")],
    )
    chain = engine.chain("blend", neighbour_features=features, **tables)
    chain.make("scope_heads")
    chain.pipe("queries")
    chain.pipe("costs", chunk_bytes=engine.chunk_bytes, **vars(evidence))
    chunks = chain.make("chunks/query_chunks")
    engine.drop(features)

    def score_chunk(chunk: Chain) -> Sequence[Table]:
        queries = chunk.make("chunks/chunk_queries")
        chunk.pipe("tokens", source=queries, keys=Sql("posting_id, near_id, wide_id"), **vars(evidence))
        chunk.pipe("token_matches")
        (chunk.make if keeps_evidence else chunk.pipe)("evidence")
        chunk.make("candidate_evidence", **evidence.bounds)
        chunk.pipe("prior_features")
        chunk.make("candidate_scores")
        return use(chunk)

    gathered = chain.each_chunk(chunks, score_chunk)
    engine.drop(chunks)
    return gathered
