"""A blend model of format 1 as the tables of format 2, in which it gives the codes that it gave."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from ...engine.chain import no_rows
from ...engine.runner import Runner
from ...io.models import Model
from ..method import Learned
from .evidence import Bounds, Evidence
from .fitting import NO_CHECKS
from .folding import fold_tokens

_KEPT = ("model_skills", "blend_codes", "blend_pool")
_CHANGED = ("scopes", "priors", "values", "weights")
NO_LINEAR_MODEL = no_rows(scope_token="BIGINT", code_id="INTEGER", weight="DOUBLE")
ALWAYS = 2.0  # a doubt that no confidence reaches


def from_format_1(run: Runner, model: Model) -> Learned:
    old = model.attach(run, [*_KEPT, *(f"blend_{name}" for name in _CHANGED)])
    numbers = _kind_numbers(model.parameters["evidence"])
    evidence = _evidence(model.parameters["evidence"], numbers)
    values = evidence.values() | {"numbers": [{"kind": kind, "number": number} for kind, number in numbers.items()]}

    chain = run.chain("blend/migration", **{f"old_{name}": old[f"blend_{name}"] for name in _CHANGED})
    chain.make("blend/model/blend_kinds", kinds=evidence.kind_rows())
    chain.make("counted_scopes", "blend_priors", "blend/model/blend_scopes", "blend_weights", **values)
    chain.make("blend/model/blend_tokens", counted=chain.pipe("named_values", **values))
    chain.pipe("token_features")
    chain.pipe("blend/model/read_features", read_scopes=chain["blend_scopes"], linear_weights=NO_LINEAR_MODEL)
    fold_tokens(chain, read_scopes=chain["blend_scopes"])
    run.drop(*(old[f"blend_{name}"] for name in _CHANGED))

    tables = chain.tables(
        *(f"blend_{name}" for name in ("kinds", "tokens", "scopes", "priors", "weights", "token_weights"))
    )
    tables |= {name: old[name] for name in _KEPT} | NO_CHECKS
    return Learned(tables, {**model.parameters, "evidence": asdict(evidence)})


def _kind_numbers(old: Mapping[str, Any]) -> dict[str, int]:
    numbers = {"skill": 1, "sector": 2} | {f"covariate_{n}": 100 + n for n in range(1, old["covariates"] + 1)}
    if old["uses_names"]:
        numbers["skill_word"] = 3
        numbers |= ({"any_word": 4} if old["texts"] else {}) | (
            {"skill_pair": 5} if old["bounds"]["most_paired"] else {}
        )
    for n in range(1, old["texts"] + 1):
        numbers |= {f"word_{n}": 200 + n, f"opening_{n}": 300 + n, f"letters_{n}": 400 + n}
    return numbers


def _evidence(old: Mapping[str, Any], kinds: Mapping[str, int]) -> Evidence:
    """It searched for every posting, and dropped no candidate before the neighbours had spoken."""
    same = {
        name: old["bounds"][name] for name in ("k", "large_group", "n_head", "n_standing", "min_surprise", "min_share")
    }
    backing = old["bounds"]["min_support"]
    bounds = Bounds(**same, min_support=0.0, min_backing=backing, min_odds=0.0, doubt=ALWAYS, n_letters=5)
    return Evidence(old["has_group"], old["covariates"], old["texts"], dict.fromkeys(kinds, 0.0), bounds)
