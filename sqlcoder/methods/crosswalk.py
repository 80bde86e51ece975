"""The empirical crosswalk: which codes each group's labelled postings carry."""

from dataclasses import dataclass
from typing import Any

from ..arrays import ArrowTable
from ..engine.chain import Engine, Table, no_rows
from ..engine.runner import Runner
from ..engine.templates import Sql
from ..io.columns import USUAL_PARENT
from ..io.postings import Postings
from ..io.sources import Field, read

NO_GROUPS = no_rows(group_code="VARCHAR", parent_code="VARCHAR")


@dataclass(frozen=True)
class Crosswalk:
    """`candidates` has a row for each (group, code), and `groups` one for each group."""

    candidates: ArrowTable
    groups: ArrowTable


def crosswalk_steps(
    engine: Engine, postings: Postings, listed_groups: Sql, sentinels: Any, min_n: Any, has_strata: Any
) -> tuple[Table, Table]:
    """The queries for the candidates and for the groups. The postings have kept their sentinels."""
    tables = {"postings": postings.all, "labelled": postings.labelled, "to_code": postings.to_code}
    chain = engine.chain("crosswalk", listed_groups=listed_groups, **tables)
    chain.make("candidates", "ranked_candidates", sentinels=sentinels, min_n=min_n)
    chain.pipe("reweighted_modes", has_strata=has_strata)
    candidates = chain.query("crosswalk_candidates", target=postings.columns.target)
    return candidates, chain.query("crosswalk_groups", sentinels=sentinels)


def list_groups(run: Runner, source: Any, role: str, column: str | None) -> tuple[Sql, str | None]:
    """A user's table of groups, and its column of their parents if it has one."""
    if source is None:
        return NO_GROUPS, None
    parent = Field(
        None if str(column).lower() == USUAL_PARENT else USUAL_PARENT, required=False, other_names=["parent"]
    )
    picked = read(run, source, role, {"group_code": Field(column, other_names=["code"]), "parent_code": parent})
    return picked.relation, picked.found.get("parent_code")


def crosswalk_tables(run: Runner, postings: Postings, universe: Any, sentinels: list[str], min_n: int) -> Crosswalk:
    columns = postings.columns
    listed, parent = list_groups(run, universe, "universe", columns.restrictor)
    steps = crosswalk_steps(run, postings, listed, sentinels, min_n, columns.source not in (None, "none"))
    candidates, groups = map(run.arrow_of, steps)
    groups = groups.rename_columns({USUAL_PARENT: parent}) if parent else groups.drop_columns(USUAL_PARENT)
    return Crosswalk(columns.rename(candidates), columns.rename(groups))
