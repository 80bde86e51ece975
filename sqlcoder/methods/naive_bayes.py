"""Bernoulli naive Bayes for the groups that a crosswalk lacks."""

from typing import Any

lazy import pyarrow as pa

from ..engine.chain import Engine, Table
from ..engine.progress import say
from ..engine.runner import Runner
from ..engine.templates import Sql
from ..io.columns import Columns
from ..io.postings import Postings
from .crosswalk import list_groups

# The class's label travels as the first covariate.
SEED_COLUMNS = Columns(restrictor="idesco_level_4", target="cp2021_id_level_3", covariate=["cp2021_level_3"]).for_seed()


def naive_bayes_steps(
    engine: Engine, postings: Postings, listed_groups: Sql, top_k: Any, alpha: Any, is_official: Any
) -> tuple[Table, Table]:
    """The queries for the best classes and for the job's sizes."""
    tables = {"postings": postings.all, "labelled": postings.labelled, "skill_names": postings.skill_names}
    chain = engine.chain("naive_bayes", listed_groups=listed_groups, **tables)
    values = {"is_official": is_official, "has_label": bool(postings.columns.covariate)}
    chain.make("group_mapping", "classes", "class_skills", "unmapped_skills", **values)
    chain.pipe("class_scores", alpha=alpha)
    return chain.query("top_classes", top_k=top_k), chain.query("mapping_counts")


def classify(run: Runner, postings: Postings, crosswalk: Any, top_k: int, alpha: float, verbose: bool) -> pa.Table:
    listed, _ = list_groups(run, crosswalk, "crosswalk", postings.columns.restrictor)
    classes, counts = naive_bayes_steps(run, postings, listed, top_k, float(alpha), crosswalk is not None)
    (n,) = run.rows_of(counts)
    for line in (
        f"{n['n_mapped']} mapped, {n['n_groups'] - n['n_mapped']} unmapped, {n['n_groups']} total ESCO L4 codes",
        f"{n['n_classes']} training classes, {n['n_documents']} training documents",
        f"vocabulary size = {n['n_skills']}",
        f"classified {n['n_classified']} unmapped ESCO L4 codes",
    ):
        say(verbose, f"classify_esco_to_cpi: {line}")
    return postings.columns.rename(run.arrow_of(classes))
