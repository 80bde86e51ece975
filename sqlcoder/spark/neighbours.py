"""Exact k-NN on a cluster. A pool and its queries are cut into tiles, and each query keeps its best of all tiles."""

import copy
import math
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from ..engine.chain import Engine, Table, stacked
from ..engine.runner import Runner
from ..engine.templates import Sql, subquery
from ..io.postings import Postings
from ..methods.knn import Knn
from ..methods.method import Learned, Task
from ..methods.modal import Fallback
from ..methods.search import UseNeighbours, search
from .cleaning import Cluster, Reader
from .pieces import Pieces
from .tasks import Tables

PAIRS_FOR_A_POSTING = 10_000  # (query, member) pairs that a task may search, for each posting that it may hold
MEMBERS_SHARE = 0.2  # of a task's postings, in one tile
UNCAPPED = {"max_train": None, "rescue_max_train": None}
Members = Callable[[Runner, Sql], Sql]  # from labelled postings to their rows in the tiles


class GivenNeighbours(Knn):
    """k-NN whose search is done, and whose labelled postings are known only by their counts."""

    def __init__(self, knn: Knn, counts: Sql) -> None:
        self.settings, self._counts, self._found = knn.settings, counts, Sql()

    def of_piece(self, found: Sql) -> GivenNeighbours:
        own = copy.copy(self)
        own._found = found
        return own

    def candidates(self, engine: Engine, learned: Learned, task: Task) -> Any:
        return self._counts

    def _search(self, engine: Engine, task: Task, use: UseNeighbours) -> tuple[Fallback, list[Table]]:
        nearest = engine.chain("spark/knn", found=self._found, to_code=task.to_code).pipe("nearest_of_all")
        return Fallback.of(engine, self._counts, task.to_code), list(map(engine.store, use(engine, nearest)))


def find_neighbours(cluster: Cluster, knn: Knn, reviewed: Postings) -> tuple[GivenNeighbours, Pieces]:
    """The coder, and the table `neighbours`, which is in the pieces of its queries."""
    run, stages, settings, size = cluster.run, cluster.stages, knn.settings, cluster.frames.postings_per_task
    departed = _departed(run, reviewed)
    counts = subquery(f"SELECT group_code, code, NULL AS given_code, 1 AS n FROM {departed}")
    chain = run.chain("spark/knn", group_counts=stacked([cluster.group_counts, counts]))
    candidates = chain.make("candidates")
    modal_codes = chain.make("modal/modal_codes")
    pools = chain.make("pools", **settings)
    limits = {"most_pairs": size * PAIRS_FOR_A_POSTING, "most_members": max(int(size * MEMBERS_SHARE), 1)}
    costs = chain.make("tile_costs", most_rows=size, **limits)
    n_pieces = max(math.ceil(run.value("sum(cost)", costs) or 0), cluster.rows.n_pieces)
    tiles = chain.make("tiles", n_pieces=n_pieces)
    members = partial(_members, settings, tiles, _kept_members(cluster, settings, pools, departed))
    dealt = stages.on_each(
        partial(_deal, cluster.reader, settings, modal_codes, tiles, members), cluster.rows, n_pieces
    )
    if run.count(departed):
        dealt |= stages.put({"members": members(run, departed)}, n_pieces)
    found = stages.on_each(partial(_search_tiles, reviewed.skill_names), dealt, cluster.rows.n_pieces)
    return GivenNeighbours(knn, candidates), found


def _departed(run: Runner, reviewed: Postings) -> Sql:
    """The reviewed postings that have left the source. Among equal neighbours, they come after all others."""
    rows = f"SELECT * FROM {reviewed.labelled} ANTI JOIN {reviewed.all} USING (id)"
    return run.store_relation("departed", subquery(f"SELECT * REPLACE (chr(1114111) || id AS id) FROM ({rows})"))


def _by_id(labelled: Sql) -> Sql:
    return subquery(f"SELECT * REPLACE (id AS posting_id) FROM {labelled}")


def _kept_members(cluster: Cluster, settings: Mapping[str, Any], pools: Sql, departed: Sql) -> Sql | None:
    """A capped pool keeps a stride through all its ids, so those come to the driver."""
    run, capped = cluster.run, subquery(f"SELECT pool_name FROM {pools} WHERE is_capped")
    if not run.count(capped):
        return None
    ids = cluster.stages.ask(partial(_labelled_ids, cluster.reader), cluster.rows)["ids"]
    chain = run.chain("knn", queries=capped, ids=stacked([ids, _ids_with_skills(departed)]))
    pool = chain.query("pool", labelled=chain.query("spark/knn/bare_members"), **settings)
    return run.store_relation("kept", subquery(f"SELECT pool_name, posting_id FROM {pool}"))


def _labelled_ids(reader: Reader, run: Runner, piece: Tables) -> Tables:
    return {"ids": _ids_with_skills(reader.postings(run, piece["rows"]).labelled)}


def _ids_with_skills(labelled: Sql) -> Sql:
    return subquery(f"SELECT id, group_code FROM {labelled} WHERE len(skill_ids) > 0")


def _members(settings: Mapping[str, Any], tiles: Sql, kept: Sql | None, run: Runner, labelled: Sql) -> Sql:
    pool = run.query("knn/pool", labelled=_by_id(labelled), queries=tiles, **{**settings, **UNCAPPED})
    return run.query("spark/knn/dealt_members", pool=pool, tiles=tiles, kept=kept)


def _deal(
    reader: Reader,
    settings: Mapping[str, Any],
    modal_codes: Sql,
    tiles: Sql,
    members: Members,
    run: Runner,
    piece: Tables,
) -> Tables:
    postings = reader.postings(run, piece["rows"])
    queries = run.query("knn/queries", to_code=postings.to_code, modal_codes=modal_codes, **settings)
    dealt = run.query("spark/knn/dealt_queries", queries=queries, tiles=tiles, home=piece["piece"])
    return {"queries": dealt, "members": members(run, postings.labelled)}


def _search_tiles(skill_names: Sql, run: Runner, piece: Tables) -> Tables:
    chain = run.chain("spark/knn", dealt_queries=piece["queries"])
    queries = chain.make("tile_queries")
    run.drop(piece["queries"])
    (found,) = search(run, queries=queries, pool=piece["members"], skill_names=skill_names, use=_keep_neighbours)
    return {"neighbours": chain.query("returned", neighbours=found)}


def _keep_neighbours(_: Engine, neighbours: Table) -> list[Table]:
    return [neighbours]
