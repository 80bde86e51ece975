"""Features times weights: the tables that scoring reads, which are those of a saved model."""

from collections.abc import Mapping
from typing import Any

from ...engine.chain import Chain, Engine
from ...engine.templates import Sql
from .evidence import Evidence
from .scoring import weight_sets

SHARED_TABLES = ("blend_codes", "blend_kinds", "blend_tokens", "blend_copies")  # the same with any fold left out


def fold(
    engine: Engine, evidence: Evidence, counted: Mapping[str, Sql], weights: Mapping[str, Any], is_saved: bool
) -> dict[str, Sql]:
    """The tables of the scopes that leave out no fold."""
    chain = engine.chain("blend/model", **counted)
    chain.make("read_scopes", held_out=False)
    chain.make("blend_weights", **weights)
    chain.pipe("read_features")
    fold_tokens(chain)
    make_pool(chain, evidence, is_saved)
    own = {"blend_scopes": chain.pipe("model_scopes"), "blend_priors": chain.pipe("model_priors")}
    return chain.tables(*SHARED_TABLES, "blend_weights", "blend_token_weights", "blend_pool") | own


def fold_tokens(chain: Chain, **inputs: Sql) -> None:
    """Make `blend_token_weights` in a chain that has `read_features` and `blend_weights`."""
    sets = weight_sets(chain.engine, chain["blend_weights"])
    chain.make("blend/model/blend_token_weights", weight_sets=sets, **inputs)


def make_pool(chain: Chain, evidence: Evidence, is_saved: bool) -> None:
    bounds = evidence.bounds
    caps = {"group_cap": bounds.group_pool if bounds.doubt else 0, "other_cap": bounds.other_pool}
    chain.make("blend_pool", is_saved=is_saved, **caps)
