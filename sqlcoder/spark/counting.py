"""`spark.totals`: each piece of a result gives its sums by cell, and the driver's estimator finishes them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from ..counting.breakdown import Breakdown, note_lost
from ..counting.cell_sums import CellSums, sum_placed
from ..counting.context import NO_POSTINGS
from ..counting.estimator import place
from ..counting.stored_results import StoredResult, checked_rows
from ..engine.runner import LiveChain, Runner
from ..engine.templates import Sql, literal, subquery
from ..errors import InputError
from ..io.destinations.results import NO_SIDE_ROWS
from ..io.sources import read
from ..jobs.totals import count
from ..options.declaration import command
from ..options.spark import SparkTotalsOptions
from ..reports.sections import Listing
from .cleaning import Cluster, cluster_of, open_cluster
from .frames import MODEL_ID
from .pieces import Pieces, together
from .survey import dealt_by_id
from .tasks import Tables

# The columns whose distinct values tell the driver a result's codes, runs and correction.
_TELLING = {"coded": "code, method, run_id, model_id", "probabilities": "code, correction"}


@command(SparkTotalsOptions)
def totals(options: SparkTotalsOptions) -> Listing:
    """Postings by code, as `sqlcoder.totals` gives them, from DataFrames whose rows stay on the cluster."""
    if options.postings is None and options.given(["by", "since", "until"]):
        raise InputError("a breakdown or a period needs the postings. Pass their DataFrame as postings=.")
    return count(options, open_cluster(options, _Places), _read_result)


class _Places(Cluster):
    def bring(self, counts: Sql) -> Sql:
        return self.stages.ask(partial(_places, len(self.reader.columns.covariate)), self.rows)["places"]


def _places(n_columns: int, run: Runner, piece: Tables) -> Tables:
    columns = "".join(f", covariate_{n}" for n in range(1, n_columns + 1))
    return {"places": subquery(f"SELECT DISTINCT '' AS id, first_seen{columns} FROM {piece['rows']}")}


def _read_result(run: Runner, options: SparkTotalsOptions) -> StoredResult:
    frames = cluster_of(run).frames
    result = StoredResult("the result", "a Spark DataFrame", options.id, options.target, Sql())
    picked = {role: read(run, source, role, result.fields(role)) for role, source in options.given(_TELLING).items()}
    n_pieces = frames.count_pieces(frames.count(picked["coded"]))
    parts = [
        frames.read(partial(_deal, role, each.relation, n_pieces), [each], n_pieces) for role, each in picked.items()
    ]
    dealt = frames.stages.keep(together(parts))
    seen = frames.stages.gather(dealt.without(*picked))
    columns = frames.by_name[frames.name_in(picked["coded"].relation)].schema
    model = next((each.metadata[MODEL_ID] for each in columns if MODEL_ID in each.metadata), None)
    own = f"coalesce(model_id, if(method IN ('given', 'reviewed'), NULL, {literal(model)})) AS model_id"
    values = subquery(f"SELECT * REPLACE ({own}) FROM {seen['coded_values']}")
    result = result.with_tables(run, values, seen.get("probabilities_values"))
    return replace(result, sum_elsewhere=partial(_sum_pieces, cluster_of(run), dealt.only(*picked)))


def _deal(role: str, picked: Sql, n_pieces: int, run: Runner, _: Tables) -> Tables:
    values = subquery(f"SELECT DISTINCT '' AS id, {_TELLING[role]} FROM {picked}")
    return {role: dealt_by_id(run, picked, n_pieces), f"{role}_values": values}


def _sum_pieces(
    cluster: Cluster, dealt: Pieces, result: StoredResult, cells: LiveChain, breakdown: Breakdown, levels: Sequence[int]
) -> CellSums:
    run, stages = cluster.run, cluster.stages
    if breakdown.has_cells:
        dealt |= stages.on_each(partial(_deal_postings, dealt.n_pieces), cluster.rows)
    cuts = {level: cells.branch().make("cuts", level=level) for level in levels}
    bare = replace(result, rows=Sql(), likely=Sql(), sum_elsewhere=None)
    sums = stages.ask(partial(_sum_piece, bare, cells["places"], breakdown, cuts), dealt)
    note_lost(run, run.value("sum(n)", sums["lost"]) or 0, result.name, breakdown)
    return CellSums(sums["row_counts"], sums["share_sums"], lambda level, _: sums[f"doubts_{level}"])


def _deal_postings(n_pieces: int, run: Runner, piece: Tables) -> Tables:
    columns = "COLUMNS('^(id|group_code|first_seen|covariate_.*)$')"
    return {"postings": dealt_by_id(run, subquery(f"SELECT {columns} FROM {piece['rows']}"), n_pieces)}


def _sum_piece(
    result: StoredResult, places: Sql, breakdown: Breakdown, cuts: Mapping[int, Sql], run: Runner, piece: Tables
) -> Tables:
    rows, likely = checked_rows(run, piece["coded"], "coded"), NO_SIDE_ROWS
    if "probabilities" in piece:
        likely = checked_rows(run, piece["probabilities"], "probabilities")
        run.check(run.query("totals/probabilities_problem", coded=rows, likely=likely))
    placed = place(
        run, replace(result, rows=rows, likely=likely), piece.get("postings", NO_POSTINGS), places, breakdown
    )
    sums = sum_placed(run, placed, likely)
    return {
        "lost": subquery(f"SELECT count(*) AS n FROM {placed} WHERE NOT is_found"),
        "row_counts": sums.row_counts,
        "share_sums": sums.share_sums,
        **{f"doubts_{level}": sums.level_doubts(level, each) for level, each in cuts.items()},
    }
