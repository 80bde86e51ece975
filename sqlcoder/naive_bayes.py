"""Bernoulli naive Bayes for the groups that a crosswalk lacks."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .arguments import check_arguments
from .candidates import list_groups
from .chain import Chain
from .connection import Connection, session
from .postings import Columns, bind
from .progress import say
from .runner import Runner

if TYPE_CHECKING:
    import pyarrow as pa

TOP_K = 3
# The class's label travels as the first covariate.
SEED_COLUMNS = Columns(restrictor="idesco_level_4", target="cp2021_id_level_3", covariate=["cp2021_level_3"]).for_seed()


def naive_bayes_chain(chain: Chain, alpha: Any, is_official: Any, has_label: bool = True) -> None:
    """From `postings` and `listed_groups`, ready the step `top_classes`."""
    chain.make(
        "group_mapping", "classes", "class_skills", "unmapped_skills", is_official=is_official, has_label=has_label
    )
    chain.pipe("class_scores", alpha=alpha)


def classify(run: Runner, columns: Columns, crosswalk: Any, top_k: int, alpha: float, verbose: bool) -> pa.Table:
    list_groups(run, crosswalk, "crosswalk", columns.restrictor)
    naive_bayes_chain(run, float(alpha), crosswalk is not None, bool(columns.covariate))
    (n,) = run.rows("mapping_counts")
    for line in (
        f"{n['n_mapped']} mapped, {n['n_groups'] - n['n_mapped']} unmapped, {n['n_groups']} total ESCO L4 codes",
        f"{n['n_classes']} training classes, {n['n_documents']} training documents",
        f"vocabulary size = {n['n_skills']}",
        f"classified {n['n_classified']} unmapped ESCO L4 codes",
    ):
        say(verbose, f"classify_esco_to_cpi: {line}")
    return columns.rename(run.arrow("top_classes", top_k=top_k))


def classify_esco_to_cpi(
    postings: Any,
    skills: Any = None,
    *,
    con: Connection | None = None,
    top_k: int = TOP_K,
    alpha: float = 1.0,
    crosswalk: Any = None,
    verbose: bool = True,
) -> pa.Table:
    """The likeliest CP2021 level-3 classes of each ESCO level-4 code that is not mapped.

    Returns `idesco_level_4`, `cod_3`, `nome_3`, `probability`, `rank`, `n_postings` and `n_skills`.
    """
    check_arguments(top_k=top_k, alpha=alpha)
    with session(con=con) as run:
        bind(run, postings, skills, SEED_COLUMNS, verbose)
        return classify(run, SEED_COLUMNS, crosswalk, top_k, alpha, verbose)
