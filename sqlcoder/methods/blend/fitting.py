"""The pass over held-out postings, which are scored by counts and a linear model that lack their fold."""

from collections.abc import Mapping
from functools import partial

from ...engine.chain import Chain, Engine, Table, no_rows
from ...engine.templates import Sql
from ..coarse_codes import SMALLEST_PROBABILITY
from ..method import NO_HELD_OUT, Task
from . import index_weighing, scoring
from .evidence import Evidence
from .folding import SHARED_TABLES, fold_tokens, make_pool
from .weights import Weights, fit_final, fit_first, starting_weights

READS = (*SHARED_TABLES, "blend_scopes", "blend_priors", "adverts", "scope_cells", "used_scopes", "token_features")
NO_RESULTS = {
    "blend_held_out": NO_HELD_OUT,
    "blend_residuals": no_rows(
        group_code="VARCHAR", source_name="VARCHAR", code="VARCHAR", residual="DOUBLE", doubt="DOUBLE"
    ),
    "blend_dispersion": no_rows(level="INTEGER", dispersion="DOUBLE"),
}
NO_CHECKS = NO_RESULTS | {
    "blend_copies": no_rows(copy_key="UBIGINT", code_id="INTEGER", n_copies="INTEGER"),
    "blend_labels": no_rows(group_code="VARCHAR", source_name="VARCHAR", code="VARCHAR", n="BIGINT", n_copies="BIGINT"),
}


def fit(
    engine: Engine, evidence: Evidence, counted: Mapping[str, Sql], held_out: Sql, task: Task, n_held: int
) -> tuple[Weights, Mapping[str, float], dict[str, Sql]]:
    """Blend's weights, those of the index's experts, and the tables that say how the held-out postings fared."""
    values, weights, of_experts = evidence.values(), starting_weights(evidence), {}
    with engine.temporary():
        model = engine.chain("blend/model", **counted)
        model.make("read_scopes", "read_features", held_out=True)
        make_pool(model, evidence, is_saved=False)

        def asked(weights: Weights) -> Chain:
            folded = model.branch()
            folded.make("blend_weights", **weights.rows(range(n_held + 1)))
            fold_tokens(folded)
            own = ("blend_scopes", "blend_priors", "blend_weights", "blend_token_weights", "blend_pool", "skill_names")
            return scoring.ask(engine, evidence, folded.tables(*SHARED_TABLES, *own), held_out)

        def first_rows(chunk: Chain) -> list[Table]:
            chunk.make("blend/fit/picked")
            columns = ["code_id", "lift", "share", "profile", "fitted"]
            matches = chunk.apply("token_matches", said=model["read_features"], columns=columns, any_wide=True)
            return [chunk.pipe("blend/fit/first_rows", feature_matches=matches, **values)]

        with engine.temporary():
            (rows,) = scoring.first_look(asked(weights), evidence, first_rows)
            weights = engine.fit(rows, partial(fit_first, starting=weights, n_held=n_held), weights)

        chain = asked(weights)
        scoring.shortlist(chain, evidence)
        rows = chain.branch(held_out=held_out).pipe("final_features", "blend/fit/final_rows", **values)
        weights = engine.fit(rows, partial(fit_final, first=weights), weights)

        sets = scoring.weight_sets(engine, model.make("blend_weights", **weights.rows([0])))
        listed = chain.tables("situations", "shortlists", "further_features", "blend_codes")
        chain = engine.chain("blend", weight_sets=sets, **listed)
        scoring.score(chain, evidence)
        if evidence.has_index:
            of_experts = index_weighing.starting_weights(engine.count(counted["adverts"]))
            index = {**counted, "index_weights": index_weighing.weights_table(engine, of_experts)}
            experts = index_weighing.Experts.ask(chain, evidence, index, held_out, task.group_names)
            of_experts = experts.fit(held_out, of_experts)
            chain = experts.weigh(index_weighing.weights_table(engine, of_experts))
        chain = chain.branch(held_out=held_out)
        scoring.decide(chain, evidence, n_leading=2)
        chain.pipe("probabilities", smallest=SMALLEST_PROBABILITY)
        chain.make("blend/fit/held_out_errors", targeted=task.targeted, **values)
        results = {name: engine.keep(chain.query(f"blend/fit/{name}")) for name in NO_RESULTS}
    return weights, of_experts, results
