"""The default coder: counts, neighbours, covariates and text, weighed on held-out evidence."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from .chain import Chain
from .postings import Columns
from .runner import Runner
from .search import search
from .templates import Sql

BLEND_TABLES = (
    "model_skills",
    "blend_codes",
    "blend_scopes",
    "blend_priors",
    "blend_values",
    "blend_pool",
    "blend_weights",
)
GROUP_POOL_CAP = 16_000  # these keep the search linear in the number of postings
OTHER_POOL_CAP = 3_000
HELD_OUT_POSTINGS = 12_000
MIN_FOLDS = 5
SMALLEST_PROBABILITY = 0.005
NO_FOLD = -2
FEW_LABELLED = 50_000
# With few labels every hint helps, and with many the weak ones only cost time. docs/methods.md has the meanings.
THOROUGH = {
    "k": 20,
    "large_group": FEW_LABELLED,
    "most_paired": 15,
    "n_head": 16,
    "n_standing": 10,
    "min_surprise": 0.5,
    "min_share": 0.01,
    "min_support": 0.0,
}
LEAN = {
    "k": 7,
    "large_group": 400,
    "most_paired": 0,
    "n_head": 6,
    "n_standing": 4,
    "min_surprise": 1.5,
    "min_share": 0.05,
    "min_support": 0.1,
}
COUNT_BYTES = 150  # working memory for each row of cell_tokens, in each set of scopes


@dataclass(frozen=True)
class Evidence:
    """Which evidence a model reads. The steps take these as values."""

    has_group: bool
    covariates: int
    texts: int
    uses_names: bool = False
    counts_only: bool = False
    bounds: Mapping[str, Any] = field(default_factory=dict)

    @classmethod
    def of(cls, columns: Columns, counts_only: bool) -> "Evidence":
        return cls(columns.restrictor != "none", len(columns.covariate), len(columns.text), counts_only=counts_only)


def kind_names(columns: Columns) -> dict[int, str]:
    """What `explain` calls the kinds of token in tokens.sql. It leaves out pairs of skills and runs of letters."""
    names = {1: "skill", 2: "sector", 3: "word", 4: "word"}
    names |= {100 + n: name for n, name in enumerate(columns.covariate, 1)}
    return names | {first + n: name for n, name in enumerate(columns.text, 1) for first in (200, 300)}


def learn(run: Runner, evidence: Evidence) -> tuple[Evidence, list[dict[str, Any]]]:
    """Count the labelled postings' tokens, and fit the weights, which are also returned."""
    from . import blend_weights  # NumPy is slow to import

    n_labelled = max(run.count("labelled"), 1)
    n_folds = max(MIN_FOLDS, n_labelled // HELD_OUT_POSTINGS)
    n_held = min(n_folds, math.ceil(HELD_OUT_POSTINGS * n_folds / n_labelled - 0.5))
    evidence = replace(
        evidence, uses_names=run.peek("has_open_skills"), bounds=LEAN if n_labelled > FEW_LABELLED else THOROUGH
    )
    count_cells(run, evidence, n_folds, n_held)
    sources = blend_weights.evidence_sources(run.peek("sources_in_use"))
    starting = blend_weights.weight_rows(blend_weights.starting_weights(sources), sources)
    run.make("weight_rows", into="blend_weights", weights=starting)
    _scopes(run, evidence, list(range(n_held)))
    run.pipe("held_out", into="asking")
    run.make("asks", "used_scopes", **vars(evidence))
    _scope_evidence(run, evidence, n_held)
    score(run, evidence, lambda chunk: chunk.collect("fitting_rows"))
    fitted = blend_weights.fit_weights(run.arrays("fitting_rows"), sources)
    weights = blend_weights.weight_rows(fitted, sources)
    run.drop("fitting_rows")
    run.make("weight_rows", into="blend_weights", weights=weights)
    return evidence, weights


def count_cells(chain: Chain, evidence: Evidence, n_folds: int = 1, n_held: int = 1) -> None:
    chain.define("model_skills", chain.ref("skill_names"))
    chain.make("blend_codes", "blend_labelled", n_folds=n_folds, n_held=n_held, **vars(evidence))
    chain.make("cells", "celled", "skill_stems", **vars(evidence))
    chain.drop("blend_labelled")

    def count(part: Chain) -> None:
        part.pipe("part_of", into="part", source=part.ref("celled"), key="cell_id")
        part.pipe("tokens", source=part.ref("part"), keys=Sql("cell_id"), **vars(evidence))
        part.collect("cell_tokens")

    chain.each_part(chain.peek("evidence_bytes", 0, **vars(evidence)), count)


def finish_model(chain: Chain, evidence: Evidence, for_any_posting: bool) -> None:
    """Make the rest of the BLEND_TABLES: for all scopes, or only for those that `to_code` asks."""
    _scopes(chain, evidence, [NO_FOLD])
    if for_any_posting:
        chain.pipe("all_scopes", into="used_scopes")
    else:
        ask(chain, evidence)
        chain.make("used_scopes")
    _scope_evidence(chain, evidence, 1)
    chain.drop("cell_tokens", "celled")
    if for_any_posting:
        chain.pipe("sorted_pool", into="blend_pool")


def ask(chain: Chain, evidence: Evidence) -> None:
    chain.pipe("fresh_postings", into="asking", no_fold=NO_FOLD)
    chain.make("asks", **vars(evidence))


def predict(chain: Chain, evidence: Evidence, n_leading: int = 2, smallest: float = SMALLEST_PROBABILITY) -> None:
    """From the BLEND_TABLES and `asks` to `probabilities` and `predictions`."""
    values = {"smallest": smallest, "n_leading": n_leading}
    score(chain, evidence, lambda chunk: chunk.collect("blend_probabilities", into="probabilities", **values), False)
    chain.make("blend_predictions", into="predictions", **vars(evidence))
    chain.drop("asks")


def score(chain: Chain, evidence: Evidence, use: Callable[[Any], None], keeps_evidence: bool = True) -> None:
    """Call `use` for each chunk of `asks`, with a chain that has its `blend_scores`."""
    find_neighbours(chain, evidence, lambda chunk: chunk.collect("neighbour_features"))
    chain.make("scope_heads")
    if not chain.has("skill_stems"):  # with a saved model
        chain.make("skill_stems", **vars(evidence))
    chain.pipe("blend_queries", into="queries")
    chain.pipe("blend_costs", into="costs", chunk_bytes=chain.chunk_bytes, **vars(evidence))
    chain.make("query_chunks")
    chain.drop("neighbour_features")

    def score_chunk(chunk: Chain) -> None:
        chunk.make("chunk_queries")
        chunk.pipe(
            "tokens", source=chunk.ref("chunk_queries"), keys=Sql("posting_id, near_id, wide_id"), **vars(evidence)
        )
        chunk.pipe("token_matches")
        (chunk.make if keeps_evidence else chunk.pipe)("evidence")
        chunk.make("candidate_evidence", **evidence.bounds)
        chunk.pipe("prior_features")
        chunk.make("blend_scores")
        use(chunk)

    chain.each_chunk("query_chunks", score_chunk)
    chain.drop("query_chunks")


def find_neighbours(chain: Chain, evidence: Evidence, use: Callable[[Any], None]) -> None:
    chain.pipe("blend_searchers", into="queries", **evidence.bounds)
    chain.pipe("searched_pool", into="pool")
    search(chain, use)


def _scopes(chain: Chain, evidence: Evidence, left_out: list[int]) -> None:
    chain.make("scope_cells", "blend_priors", "blend_scopes", left_out=left_out, **evidence.bounds)


def _scope_evidence(chain: Chain, evidence: Evidence, n_sets: int) -> None:
    def rate(part: Chain) -> None:
        part.make("scope_counts")
        part.collect("blend_values", **evidence.bounds)

    chain.each_part(chain.count("cell_tokens") * n_sets * COUNT_BYTES, rate)
    chain.make("blend_pool", group_cap=0 if evidence.counts_only else GROUP_POOL_CAP, other_cap=OTHER_POOL_CAP)
