"""From the labelled postings to blend's tables: adverts, counts within scopes, and one weight for each token."""

import math
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any

from ...engine.chain import Chain, Engine, Table, no_rows
from ...engine.templates import Sql
from ...errors import InputError
from ...io.columns import Columns
from ..method import Learned, Task
from . import fitting, index_matching, index_weighing, linear, scoring
from .evidence import Bounds, Evidence, choose_bounds, choose_kinds, title_order
from .folding import fold
from .weights import Weights

FOLD_SIZE, MIN_FOLDS = 10_000, 5
HELD_OUT = 4_000  # folds are held out until they have this many adverts
MOST_LATE, MOST_SPLIT = 4_000, 3_000  # held-out adverts that are late, and that leave a copy behind
ALL_ASKED, SMALLEST_ASKED_SHARE = 200_000, 0.25  # with more adverts, only a share of the groups is asked
FEWEST_TARGETED = 200  # so many targeted reviews are asked, or as many as there are other labels
MOST_CODES = 65_535  # what the formula score_key has room for
TOKEN_BYTES = 20  # working memory for each token while they are counted
COUNT_BYTES = 150  # working memory for each row of cell_counts, in each set of scopes
NO_COUNTS = {
    "blend_scopes": no_rows(scope_id="INTEGER", level="VARCHAR", name="VARCHAR"),
    "blend_priors": no_rows(scope_id="INTEGER", code_id="INTEGER", n_code="INTEGER"),
    "blend_pool": no_rows(id="VARCHAR"),
}


@dataclass(frozen=True)
class Folds:
    """How adverts are held out. The steps `placed` and `held_out` take these as values."""

    n_folds: int = 1
    n_held: int = 1
    late_after: str | None = None
    late_share: float = 0.0
    split_share: float = 0.0
    asked_share: float = 1.0
    targeted_share: float = 1.0


@dataclass(frozen=True)
class Fitted:
    """What a script, which cannot look at the data, must be told in order to make the same tables."""

    weights: Weights
    linear_share: float
    of_experts: Mapping[str, float]


def learn(engine: Engine, task: Task, counts_only: bool, for_any_posting: bool, earlier: Learned | None) -> Learned:
    """Unless they are `for_any_posting`, the tables serve only the scopes that `task.to_code` asks."""
    chain = engine.chain("blend/model", labelled=task.labelled, skill_names=task.skill_names, targeted=task.targeted)
    index = _number_codes(chain, task)
    if index and not (earlier.parameters["evidence"]["has_labels"] if earlier else engine.may_have_rows(task.labelled)):
        return without_labels(
            engine, task.columns, {"model_skills": task.skill_names, **chain.tables("blend_codes"), **index}
        )
    _find_copies(chain, task, counts_only)
    if earlier is None:
        folds, later_than = _plan_folds(chain)
        _place(chain, folds)
        evidence = _choose_evidence(chain, task, counts_only, later_than)
    else:
        folds, evidence = Folds(), Evidence.stored(earlier.parameters["evidence"])
        _place(chain, folds)
    _count_tokens(chain, evidence)
    held_out = None if earlier else chain.make("blend/fit/held_out", **vars(folds))
    _rate_tokens(chain, evidence, folds.n_held if held_out else 0, held_out, None if for_any_posting else task.to_code)
    share = earlier.fitted.linear_share if earlier else linear.share_to_sample(chain, evidence)
    linear_weights = linear.fit(chain, evidence, share)

    tables = chain.tables(*fitting.READS, "skill_names") | {"linear_weights": linear_weights}
    if earlier is None:
        weights, of_experts, results = fitting.fit(
            engine, evidence, tables | index, chain["held_out"], task, folds.n_held
        )
    else:
        weights, of_experts, results = earlier.fitted.weights, earlier.fitted.of_experts, fitting.NO_RESULTS
    model = fold(engine, evidence, tables, weights.rows(folds=[0]), is_saved=for_any_posting)
    chain.drop("adverts", "token_features")
    engine.drop(linear_weights)
    model |= results | chain.tables("blend_labels")
    if index:
        model |= index | {"index_weights": index_weighing.weights_table(engine, of_experts)}
    fitted = Fitted(weights, share, of_experts)
    return Learned({"model_skills": task.skill_names, **model}, {"evidence": asdict(evidence)}, fitted)


def without_labels(engine: Engine, columns: Columns, tables: Mapping[str, Sql]) -> Learned:
    """A model of an index's tables alone."""
    shape = (columns.restrictor != "none", len(columns.covariate), len(columns.text))
    evidence = Evidence(*shape, {}, Bounds(), has_labels=False, has_index=True, titles=title_order(columns))
    weights = index_weighing.weights_table(engine, index_weighing.WITHOUT_LABELS)
    return Learned(
        {**tables, **fitting.NO_CHECKS, **NO_COUNTS, "index_weights": weights}, {"evidence": asdict(evidence)}
    )


def _number_codes(chain: Chain, task: Task) -> dict[str, Sql]:
    """Make `blend_codes`. Returns the tables of any index."""
    engine = chain.engine
    if task.index is None:
        chain.make("blend_codes")
        return {}
    read = task.index.read(engine, task.labelled)
    codes = chain.make("blend_codes", other_codes=[read["entries"], read["official_codes"]])
    if (n_codes := engine.count(codes)) > MOST_CODES:
        raise InputError(f"the labels and the index have {n_codes:,} codes together. The limit is {MOST_CODES:,}.")
    tables = index_matching.learn(engine, read, codes, task.index.postings, title_order(task.columns))
    return tables | {"index_labels": engine.store_relation("index_labels", task.index.sources.labels(engine))}


def _find_copies(chain: Chain, task: Task, counts_only: bool) -> None:
    columns = task.columns
    widths: Mapping[str, Any] = {"covariates": len(columns.covariate), "texts": len(columns.text)}
    chain.pipe("copies/keyed", source=task.labelled, **widths)
    labels = chain.make("labels", has_group=columns.restrictor != "none", **widths)
    chain.make("copies/copy_sets", keyed_labels=labels)
    chain.make("drawn", "blend_copies", "blend_labels", counts_only=counts_only)
    chain.drop("labels", "copy_sets")


def _plan_folds(chain: Chain) -> tuple[Folds, str | None]:
    """Also returns the day after which a posting is later than the labelled ones."""
    engine, period = chain.engine, chain.peek("period", {"late_after": None, "later_than": None})
    n_adverts = max(engine.value("count(*) FILTER (is_learned)", chain["drawn"], 0), 1)
    n_reposted = max(engine.value("count(*) FILTER (is_last_copy)", chain["drawn"], 0), 1)
    asked = min(1.0, max(SMALLEST_ASKED_SHARE, ALL_ASKED / n_adverts))
    n_folds = max(MIN_FOLDS, int(n_adverts * asked) // FOLD_SIZE)
    n_held = min(n_folds, math.ceil(HELD_OUT * n_folds / n_adverts / asked))
    shares = min(1.0, MOST_LATE / (0.15 * n_adverts * asked)), min(0.25, MOST_SPLIT / n_reposted / asked), asked
    n_targeted = engine.count(chain["targeted"])
    targeted = min(1.0, max(n_adverts - n_targeted, FEWEST_TARGETED) / max(n_targeted, 1))
    return Folds(n_folds, n_held, period["late_after"], *shares, targeted), period["later_than"]


def _place(chain: Chain, folds: Folds) -> None:
    chain.make("placed", "cells", "adverts", **vars(folds))
    chain.drop("drawn")


def _choose_evidence(chain: Chain, task: Task, counts_only: bool, later_than: str | None) -> Evidence:
    columns, n_adverts = task.columns, chain.engine.count(chain["adverts"])
    are_long = chain.peek("text_lengths", [False] * len(columns.text), texts=len(columns.text)) if columns.text else []
    kinds = choose_kinds(columns, chain.peek("has_open_skills", False), n_adverts, are_long)
    bounds = choose_bounds(n_adverts)
    if counts_only:
        bounds = replace(bounds, doubt=0.0)
    shape = (columns.restrictor != "none", len(columns.covariate), len(columns.text), kinds, bounds, later_than)
    return Evidence(*shape, has_index=task.index is not None, titles=title_order(columns))


def _count_tokens(chain: Chain, evidence: Evidence) -> None:
    values = evidence.values()
    chain.make("blend_kinds", kinds=evidence.kind_rows())
    chain.make("blend/skill_stems", **values)

    def count(part: Chain) -> Table:
        part.pipe("blend/tokens", source=part["adverts"], keys=Sql("cell_id"), **values)
        return part.pipe("cell_tokens", source=part["adverts"])

    n_bytes = TOKEN_BYTES * chain.peek("token_count", 0, source=chain["adverts"], **values)
    chain.make("blend_tokens", counted=chain.each_part(n_bytes, count))
    chain.make("cell_counts", **values)
    chain.drop("cell_tokens")


def _rate_tokens(chain: Chain, evidence: Evidence, n_held: int, held_out: Table | None, to_code: Sql | None) -> None:
    """Make `token_features` for the model's scopes, and for those that lack each held-out fold."""
    engine, values = chain.engine, evidence.values()
    chain.make("scope_cells", "blend_priors", "counted_scopes", "blend_scopes", n_held=n_held, **values)
    asking = [held_out, to_code and scoring.as_asking(engine, evidence, to_code, chain["skill_names"])]
    asks = [chain.apply("blend/asks", asking=each, **values) for each in asking if each]
    chain.make("used_scopes", all_asks=asks, for_any_posting=to_code is None)

    def rate(part: Chain) -> Table:
        part.make("scope_counts", **values)
        return part.pipe("token_features", **values)

    chain.each_part(engine.count(chain["cell_counts"]) * (n_held + 1) * COUNT_BYTES, rate)
    chain.drop("cell_counts", "placed")
