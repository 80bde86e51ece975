"""The empirical crosswalk: which codes each group's labelled postings carry."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from .arguments import as_list, check_arguments
from .chain import Chain
from .connection import Connection, session
from .postings import NO_GROUP, Columns, bind
from .progress import say
from .runner import Runner
from .sources import Field, read

if TYPE_CHECKING:
    import pyarrow as pa

PARENT = "idesco_level_4"
REWEIGHTED = ["code_modal_rw", "modal_share_rw", "modal_stable"]


@dataclass(frozen=True)
class Crosswalk:
    """`candidates` has a row for each (group, code), and `groups` one for each group."""

    candidates: pa.Table
    groups: pa.Table


def modal_chain(chain: Chain) -> None:
    """From `labelled` and `to_code` to `modal_predictions`."""
    chain.make("candidates", "modal_codes", min_n=0)
    chain.pipe("modal_predictions")


def crosswalk_chain(chain: Chain, sentinels: Any, min_n: Any, has_strata: Any) -> None:
    """Ready the steps `crosswalk_candidates` and `crosswalk_groups`. The postings keep their sentinels."""
    chain.make("candidates", "ranked_candidates", sentinels=sentinels, min_n=min_n)
    chain.pipe("reweighted_modes", has_strata=has_strata)


def list_groups(run: Runner, source: Any, role: str, column: str | None) -> str | None:
    """Make `listed_groups` from a user's table of groups. Returns its column of their parents, if it has one."""
    if source is None:
        run.pipe("no_listed_groups", into="listed_groups")
        return None
    parent = Field(None if str(column).lower() == PARENT else PARENT, required=False, other_names=["parent"])
    picked = read(run, source, role, {"group_code": Field(column, other_names=["code"]), "parent_code": parent})
    return picked.define(run, "listed_groups").found.get("parent_code")


def crosswalk_tables(run: Runner, columns: Columns, universe: Any, sentinels: list[str], min_n: int) -> Crosswalk:
    parent = list_groups(run, universe, "universe", columns.restrictor)
    crosswalk_chain(run, sentinels, min_n, columns.source not in (None, "none"))
    groups = run.arrow("crosswalk_groups", sentinels=sentinels)
    groups = groups.rename_columns({PARENT: parent}) if parent else groups.drop_columns(PARENT)
    candidates = run.arrow("crosswalk_candidates", target=columns.target)
    return Crosswalk(columns.rename(candidates), columns.rename(groups))


def build_esco_cp_crosswalk(
    postings: Any,
    *,
    con: Connection | None = None,
    restrictor_col: str = "idesco_level_5",
    target_col: str = "cp2021_id_level_5",
    universe: Any = None,
    strata_col: str | None = None,
    restrictor_na: Any = NO_GROUP,
    min_n: int = 0,
    verbose: bool = True,
) -> Crosswalk:
    """Count the codes of each group's labelled postings. docs/methods.md defines every column."""
    check_arguments(min_n=min_n)
    columns = Columns(
        restrictor=restrictor_col, target=target_col, parent="none", source=strata_col or "none", restrictor_na=()
    )
    with session(con=con) as run:
        bind(run, postings, "none", columns, verbose, needs=("target",))
        crosswalk = crosswalk_tables(run, columns, universe, [str(each) for each in as_list(restrictor_na)], min_n)
    say(verbose, f"build_esco_cp_crosswalk: {crosswalk.groups.num_rows} groups, {crosswalk.candidates.num_rows} pairs")
    return crosswalk
