"""From blend's tables and the postings that ask them to each posting's code. Each function adds steps to a chain."""

from collections.abc import Callable, Mapping, Sequence

from ...engine.chain import Chain, Engine, Table, no_rows
from ...engine.templates import Sql
from ..search import UseNeighbours, search
from .evidence import FINAL_FEATURES, PRIOR_FEATURES, TOKEN_FEATURES, Evidence

CANDIDATE_BYTES, POSTING_BYTES = 40, 250  # working memory, once the postings have their shortlists
NO_NEIGHBOUR_FEATURES = no_rows(
    posting_id="INTEGER", code_id="INTEGER", **{name: "DOUBLE" for name in FINAL_FEATURES if "neighbour" in name}
)
UseChunk = Callable[[Chain], Sequence[Table]]


def weight_sets(engine: Engine, weights: Sql) -> Table:
    features = (*TOKEN_FEATURES, *PRIOR_FEATURES, *FINAL_FEATURES)
    return engine.chain("blend", blend_weights=weights).make("weight_sets", features=features)


def as_asking(engine: Engine, evidence: Evidence, to_code: Sql, skill_names: Sql) -> Table:
    chain = engine.chain("blend", source=to_code, skill_names=skill_names)
    return chain.pipe("copies/keyed", "asking", **evidence.values())


def ask(engine: Engine, evidence: Evidence, tables: Mapping[str, Sql], asking: Sql) -> Chain:
    """A chain with a model's tables, and the postings as `asks`."""
    chain = engine.chain("blend", weight_sets=weight_sets(engine, tables["blend_weights"]), **tables)
    chain.make("skill_stems", "priors", **evidence.values())
    chain.pipe("asks", asking=asking, **evidence.values())
    return chain


def first_look(chain: Chain, evidence: Evidence, use: UseChunk) -> list[Table]:
    """Gather what `use` makes of each chunk's `first_scores`."""
    values = evidence.values()
    chain.make("near_terms", **values)
    chain.pipe("costs", queries=chain["asks"], chunk_bytes=chain.engine.chunk_bytes, **values)
    chunks = chain.make("chunks/query_chunks", queries=chain["asks"])
    chain.make("copy_features", queries=chunks)

    def score_chunk(chunk: Chain) -> Sequence[Table]:
        queries = chunk.make("chunks/chunk_queries")
        chunk.pipe("tokens", "token_ids", source=queries, keys=Sql("posting_id, near_id, wide_id"), **values)
        any_wide = chunk.engine.value("count(wide_id) > 0", queries, True)
        said, columns = chain["blend_token_weights"], ["code_id", "weight", "share"]
        chunk.pipe("token_matches", said=said, columns=columns, any_wide=any_wide)
        own = values | {"peaks": [source for source in values["peaks"] if any_wide or not source.is_wide]}
        chunk.pipe("token_sums", **own)
        chunk.make("first_scores", **own)
        return use(chunk)

    gathered = chain.each_chunk(chunks, score_chunk)
    chain.drop("query_chunks")
    return gathered


def shortlist(chain: Chain, evidence: Evidence, also: UseChunk = lambda _: ()) -> None:
    """Make `situations`, `shortlists` and `further_features`, and gather what `also` makes of each chunk."""

    def list_chunk(chunk: Chain) -> list[Table]:
        chunk.pipe("first_totals", **evidence.values())
        return [chunk.make("situations", **evidence.values()), chunk.pipe("shortlists"), *also(chunk)]

    def features(chunk: Engine, neighbours: Table) -> list[Table]:
        return [chunk.chain("blend", neighbours=neighbours).pipe("neighbour_features")]

    first_look(chain, evidence, list_chunk)
    found = NO_NEIGHBOUR_FEATURES
    if chain.engine.value("count(skill_ids) > 0", chain["situations"], True):
        found = find_neighbours(chain, evidence, chain["situations"], features)
    chain.make("further_features", neighbour_features=found)
    chain.engine.drop(found, chain["copy_features"])


def find_neighbours(chain: Chain, evidence: Evidence, searching: Sql, use: UseNeighbours) -> Table:
    own = chain.branch(searching=searching)
    queries, pool = own.pipe("neighbour_queries", k=evidence.bounds.k), own.pipe("neighbour_pool")
    (found,) = search(chain.engine, queries=queries, pool=pool, skill_names=chain["skill_names"], use=use)
    return found


def score(chain: Chain, evidence: Evidence) -> None:
    """After `shortlist`, make `final_scores`."""

    def score_part(part: Chain) -> Table:
        return part.pipe("final_features", "final_scores", **evidence.values())

    chain.each_part(chain.engine.count(chain["shortlists"]) * CANDIDATE_BYTES, score_part)


def decide(chain: Chain, evidence: Evidence, n_leading: int) -> None:
    """From `final_scores`, make `leaders` and `predictions`."""
    n_bytes = chain.engine.count(chain["situations"]) * POSTING_BYTES
    chain.each_part(n_bytes, lambda part: part.pipe("leaders", n_leading=n_leading))
    chain.make("predictions", **evidence.values())
