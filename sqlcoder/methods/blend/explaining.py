"""What adds up to the scores of one posting."""

from dataclasses import replace
from typing import Any

from ...engine.chain import Chain, Table
from ...engine.templates import Sql
from ...io.columns import Columns
from ..method import Learned, Reasons
from . import scoring
from .evidence import Evidence

N_NEIGHBOURS_SHOWN = 10
BY_NO_LABEL = Reasons(Sql(), compared_with="the index alone, as no posting is labelled", adds_up=True)
_SCOPES = {
    "group": "the labelled postings of its group",
    "parent": "the labelled postings of its parent, as its group has none",
    "ungrouped": "the labelled postings that also have no group",
    "all": "all labelled postings",
}
_TOGETHER = {"skill_pair": "(pairs)", "letters": "(parts of words)", "root": "(parts of words)"}


def reasons(chain: Chain, evidence: Evidence, columns: Columns) -> Reasons:
    """From a chain that has the `likely` codes, and is ready for `scoring.first_look`."""
    run = chain.engine
    scoring.shortlist(chain, evidence, also=lambda chunk: [chunk.pipe("explain/blend/token_parts")])
    scoring.score(chain, evidence)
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


def with_index(weighed: Chain, learned: Learned, likely: Table, by_labels: Reasons) -> Reasons:
    """From a chain with the `leaders` by all the experts."""
    chain = weighed.branch(blend_priors=learned.tables["blend_priors"], likely=likely)
    facts = chain.make("explain/blend/code_facts")
    chain.pipe("explain/blend/index/contributions", of_labels=by_labels.evidence)
    return replace(by_labels, facts=facts, evidence=chain.pipe("explain/blend/ordered_contributions"))


def _shown(kind: str, columns: Columns) -> dict[str, Any]:
    """A kind under the user's name for its column. Tokens that mean little alone are shown `together`."""
    family, _, number = kind.rpartition("_")
    if number.isdigit():
        label = (columns.covariate if family == "covariate" else columns.text)[int(number) - 1]
    else:
        family, label = kind, {"skill_word": "word", "any_word": "word", "skill_pair": "skill"}.get(kind, kind)
    return {"kind": kind, "label": label, "together": _TOGETHER.get(family)}
