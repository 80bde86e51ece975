"""What adds up to the scores of one posting."""

from dataclasses import replace
from typing import Any

from ...engine.chain import Chain, Table
from ...io.columns import Columns
from ..method import Reasons
from . import scoring
from .evidence import Evidence

N_NEIGHBOURS_SHOWN = 10
_SCOPES = {
    "group": "the labelled postings of its group",
    "parent": "the labelled postings of its parent, as its group has none",
    "ungrouped": "the labelled postings that also have no group",
    "all": "all labelled postings",
}
_TOGETHER = {"skill_pair": "(pairs)", "letters": "(parts of words)", "root": "(parts of words)"}


def reasons(chain: Chain, evidence: Evidence, columns: Columns, likely: Table) -> Reasons:
    """From a chain that is ready for `scoring.first_look`."""
    chain, run = chain.branch(likely=likely), chain.engine
    scoring.shortlist(chain, evidence, also=lambda chunk: [chunk.pipe("explain/blend/token_parts")])
    scoring.decide(chain, evidence, n_leading=2)
    chain.pipe("final_features")
    chain.make("explain/blend/contributions", shown=[_shown(kind, columns) for kind in evidence.kinds])
    widely = replace(evidence, bounds=replace(evidence.bounds, k=N_NEIGHBOURS_SHOWN))
    with run.extra_pass("explain_nearest"):
        found = scoring.find_neighbours(chain, widely, chain["asks"], lambda _, found: [found])
    return Reasons(
        chain.pipe("explain/blend/code_facts"),
        chain.pipe("explain/blend/ordered_contributions"),
        chain.pipe("explain/blend/near_postings", neighbours=found),
        _SCOPES[run.value("min(near_level)", chain["situations"])],
        adds_up=True,
    )


def _shown(kind: str, columns: Columns) -> dict[str, Any]:
    """A kind under the user's name for its column. Tokens that mean little alone are shown `together`."""
    family, _, number = kind.rpartition("_")
    if number.isdigit():
        label = (columns.covariate if family == "covariate" else columns.text)[int(number) - 1]
    else:
        family, label = kind, {"skill_word": "word", "any_word": "word", "skill_pair": "skill"}.get(kind, kind)
    return {"kind": kind, "label": label, "together": _TOGETHER.get(family)}
