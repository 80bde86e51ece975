"""From the labelled postings to blend's tables: counts within scopes, pools of neighbours, and weights."""

import math
from dataclasses import asdict
from functools import partial
from typing import Any

from ...engine.chain import Chain, Engine, Table
from ...engine.templates import Sql
from ..method import Learned, Task
from .evidence import BLEND_TABLES, Evidence
from .scoring import score

GROUP_POOL_CAP = 16_000  # these keep the search linear in the number of postings
OTHER_POOL_CAP = 3_000
HELD_OUT_POSTINGS = 12_000
MIN_FOLDS = 5
NO_FOLD = -2
TOKEN_BYTES = 20  # working memory for each token while they are counted
COUNT_BYTES = 150  # working memory for each row of cell_tokens, in each set of scopes


def learn(engine: Engine, task: Task, counts_only: bool, for_any_posting: bool, earlier: Learned | None) -> Learned:
    """Unless they are `for_any_posting`, the tables serve only the scopes that `task.to_code` asks."""
    chain = engine.chain("blend/model", labelled=task.labelled, skill_names=task.skill_names)
    if earlier is None:
        n_labelled = max(engine.count(task.labelled), 1)
        n_folds = max(MIN_FOLDS, n_labelled // HELD_OUT_POSTINGS)
        n_held = min(n_folds, math.ceil(HELD_OUT_POSTINGS * n_folds / n_labelled - 0.5))
        evidence = Evidence.of(task.columns, n_labelled, chain.peek("has_open_skills", False), counts_only)
        _count_tokens(chain, evidence, n_folds, n_held)
        weights = _fit(chain.branch(), evidence, n_held)
    else:
        evidence, weights = Evidence(**earlier.parameters["evidence"]), earlier.fitted
        _count_tokens(chain, evidence, 1, 1)
    chain.make("blend_weights", weights=weights)
    tables = _rate_scopes(chain, evidence, [NO_FOLD], None if for_any_posting else task.to_code)
    chain.drop("cell_tokens", "celled")
    return Learned(tables, {"evidence": asdict(evidence)}, weights, task.to_code if "asks" in tables else None)


def _count_tokens(chain: Chain, evidence: Evidence, n_folds: int, n_held: int) -> None:
    chain.make("blend_codes", "blend_labelled", n_folds=n_folds, n_held=n_held, **vars(evidence))
    chain.make("cells", "celled", "blend/skill_stems", **vars(evidence))
    chain.drop("blend_labelled")

    def count(part: Chain) -> Table:
        part.pipe("blend/tokens", source=part["celled"], keys=Sql("posting_id, cell_id"), **vars(evidence))
        return part.pipe("cell_tokens")

    chain.each_part(chain.peek("evidence_bytes", 0, token_bytes=TOKEN_BYTES, **vars(evidence)), count)


def _fit(chain: Chain, evidence: Evidence, n_held: int) -> list[dict[str, Any]]:
    """Score held-out postings by counts that lack their fold, and fit the weights to their true codes."""
    from . import weights  # NumPy is slow to import

    engine = chain.engine
    sources = weights.evidence_sources(engine.value("list(DISTINCT kind)", chain["cell_tokens"]) or [])
    starting = weights.starting_weights(sources)
    with engine.temporary():
        chain.make("blend_weights", weights=weights.weight_rows(starting, sources))
        tables = _rate_scopes(chain, evidence, list(range(n_held)), chain.pipe("blend/fit/held_out"), Sql("held_in"))
        (rows,) = score(engine, evidence, tables, lambda chunk: [chunk.pipe("blend/fit/fitting_rows")])
        fitted = engine.fit(rows, partial(weights.fit_weights, sources=sources), starting)
    return weights.weight_rows(fitted, sources)


def _rate_scopes(
    chain: Chain, evidence: Evidence, folds: list[int], asking: Sql | None, left_out: Sql | int = NO_FOLD
) -> dict[str, Sql]:
    """The tables that scoring reads, with a set of scopes that lacks each of the `folds`."""
    chain.make("scope_cells", "blend_priors", left_out=folds, **evidence.bounds)
    wanted = chain.make("blend_scopes")
    if asking is not None:
        chain.make("blend/asks", asking=asking, left_out=left_out, **vars(evidence))
        wanted = chain.make("blend/used_scopes")

    def rate(part: Chain) -> Table:
        part.make("scope_counts", wanted_scopes=wanted)
        return part.pipe("blend_values", **evidence.bounds)

    chain.each_part(chain.engine.count(chain["cell_tokens"]) * len(folds) * COUNT_BYTES, rate)
    caps = {"group_cap": 0 if evidence.counts_only else GROUP_POOL_CAP, "other_cap": OTHER_POOL_CAP}
    chain.make("blend_pool", wanted_scopes=wanted, is_saved=asking is None, **caps)
    names = [*BLEND_TABLES[1:], "skill_names", "skill_stems", *([] if asking is None else ["asks"])]
    return {"model_skills": chain["skill_names"]} | {name: chain[name] for name in names}
