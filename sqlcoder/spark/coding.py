"""`spark.code`: the result of `code`, as a lazy DataFrame."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from pyspark.sql import DataFrame

from ..counting.correction import CODES_IN_A_PIECE, sum_postings, work_out
from ..engine.runner import LiveChain, Runner
from ..engine.templates import Sql, literal, subquery
from ..errors import InputError
from ..io.destinations.results import NO_KEPT_ROWS, NO_SIDE_ROWS
from ..io.loading import Loaded
from ..io.postings import Postings
from ..jobs.coding import NO_PREDICTIONS
from ..jobs.levels import cut_codes
from ..jobs.opening import UNCHECKED, choose_coder, count_learned, find_method_inputs, load_for_method
from ..jobs.result_columns import AddedColumns, id_like
from ..jobs.runs import note_unseen
from ..methods.coarse_codes import predict_within
from ..methods.knn import Knn
from ..methods.method import Checks, Learned, Method, Task
from ..options.declaration import command
from ..options.limits import MAX_CODES
from ..options.spark import SparkCodeOptions
from .cleaning import Cluster, Dealer, Reader, cluster_of, open_cluster
from .frames import MODEL_ID, tell
from .neighbours import GivenNeighbours, find_neighbours
from .tasks import Tables

MOST_CARRIERS = MAX_CODES // CODES_IN_A_PIECE + 1


@command(SparkCodeOptions)
def code(options: SparkCodeOptions) -> Any:
    """Fill in the missing codes of a Spark DataFrame, by a saved `model` or by `method="knn"`.

    The input is checked at once, and the coding is done when the returned DataFrame is used. With `probabilities`, a
    pair is returned: that DataFrame, and one of each imputed posting's likely codes.
    """
    coder, saved = choose_coder(options)
    if saved is None and not isinstance(coder, Knn):
        raise InputError('on Spark, name a saved model, which sqlcoder.spark.train makes, or pass method="knn".')
    if options.target_accuracy is not None:
        raise InputError("target_accuracy does not run on Spark. Take a threshold from evaluate, as min_confidence.")
    if options.probabilities and not coder.is_calibrated:
        raise InputError(f"probabilities need a blend model, not {coder.name}.")
    with open_cluster(options, _ByGroup if saved else Cluster, is_lazy=True) as run:
        inputs = find_method_inputs(run, options, coder, saved)
        added = AddedColumns.of(options, inputs)
        loaded, learned = load_for_method(run, inputs, coder)
        if learned:
            _note_model(cluster_of(run), loaded, coder.known(run, learned))
        coded, likely = _code(
            cluster_of(run), loaded, coder, learned, _result_values(run, loaded, added, options), options
        )
    tell(run.notes)
    coded = coded.withMetadata("method", {MODEL_ID: saved.fingerprint}) if saved else coded
    return coded if likely is None else (coded, likely)


def _note_model(cluster: Cluster, loaded: Loaded, known: Sql) -> None:
    run, names = cluster.run, loaded.postings.skill_names
    if count_learned(run, loaded):
        (unseen,) = run.rows("spark/unseen", group_counts=cluster.group_counts, skill_names=names, known=known)
        note_unseen(run, unseen, "the postings")
    else:
        run.note(UNCHECKED)


def _result_values(run: Runner, loaded: Loaded, added: AddedColumns, options: SparkCodeOptions) -> dict[str, Any]:
    columns, cut = loaded.postings.columns, cut_codes(run, loaded.postings, added.levels)
    names = {"id": columns.id, "target": columns.target, "id_like": id_like(loaded.inputs.sources.postings)}
    return added.values(run) | names | {"threshold": float(options.min_confidence or 0), "code_levels": cut}


def _code(
    cluster: Cluster,
    loaded: Loaded,
    coder: Method,
    learned: Learned | None,
    values: Mapping[str, Any],
    options: SparkCodeOptions,
) -> tuple[DataFrame, DataFrame | None]:
    reader, stages = replace(cluster.reader, columns=loaded.postings.columns), cluster.stages
    if learned is None:
        assert isinstance(coder, Knn)
        coder, neighbours = find_neighbours(cluster, coder, loaded.postings)
        return stages.rows(_Coder(reader, coder, Learned({}), values).result, cluster.rows | neighbours), None
    piece_coder = _Coder(reader, coder, learned, values)
    if options.probabilities:
        return _with_probabilities(cluster, piece_coder, loaded.postings)
    return stages.rows(piece_coder.result, cluster.rows), None


class _ByGroup(Cluster):
    """A task then reads a model's rows for a few groups only."""

    def dealer(self, reader: Reader, n_pieces: int) -> Dealer:
        judged = reader.judged
        chain = self.run.chain("spark", key_counts=judged.key_counts, changed_keys=judged.codes.changed_keys)
        return partial(_deal_by_group, reader, chain.make("group_spans"), n_pieces)


def _deal_by_group(reader: Reader, spans: Sql, n_pieces: int, run: Runner, rows: Sql) -> Sql:
    lean = subquery(f"SELECT * REPLACE (if(code IS NULL, skill_ids, []) AS skill_ids) FROM {rows}")
    chain = run.chain("spark", source=lean, skill_names=reader.judged.skills.names, group_spans=spans)
    return chain.pipe("copies/keyed", "dealt_by_group", texts=len(reader.columns.text), n_pieces=n_pieces)


@dataclass(frozen=True)
class _Coder:
    """Codes any piece."""

    reader: Reader
    method: Method
    learned: Learned
    values: Mapping[str, Any]  # for the step `result`

    def result(self, run: Runner, piece: Tables) -> Tables:
        return {"result": self._code(run, piece)[0]["without_run_ids"]}

    def with_sums(self, checks: Checks, n_open: int, run: Runner, piece: Tables) -> Tables:
        chain, postings = self._code(run, piece)
        likely = chain.pipe("spark/named_likely")
        return {
            **sum_postings(run, postings, chain["likely_codes"], checks, n_open),
            "first_rows": chain.query("spark/first_rows", home=piece["piece"], size=MOST_CARRIERS),
            "result": chain["without_run_ids"],
            "likely": likely,
        }

    def _code(self, run: Runner, piece: Tables) -> tuple[LiveChain, Postings]:
        method, rows = self.method, piece["rows"]
        if isinstance(method, GivenNeighbours):
            method = method.of_piece(piece["neighbours"])
        else:
            rows = run.chain("spark", source=rows).make("renumbered", by_id=False)
            run.drop(piece["rows"])
        postings, found = self.reader.postings(run, rows), NO_PREDICTIONS
        if run.count(postings.to_code):
            found = predict_within(run, method, self.learned, Task.of(postings), postings.codes)
        tables = {"postings": postings.all, "reviews": postings.reviews.codes, "predictions": found.table}
        chain = run.chain("results", kept=NO_KEPT_ROWS, previous_probabilities=NO_SIDE_ROWS, **tables)
        chain.make("imputed_rows", run_id="", model_id="")
        chain.pipe("likely_codes", probabilities=found.probabilities)
        if self.values["levels"]:
            chain.make("level_confidences", **self.values)
        result = chain.query("result", run_id="", with_hash=False, is_ordered=False, **self.values)
        chain.pipe("table_macros/without_run_ids", source=result)
        return chain, postings


def _with_probabilities(cluster: Cluster, coder: _Coder, postings: Postings) -> tuple[DataFrame, DataFrame]:
    """Each piece gives its sums, one task makes the totals' correction of them, and the first rows carry that."""
    run, stages, checks = cluster.run, cluster.stages, coder.method.checks(coder.learned)
    assert checks is not None
    coarse = f"list_contains({literal(postings.codes.coarse_values(run))}::VARCHAR[], given_code)"
    n_open = run.value(f"sum(n) FILTER (code IS NULL AND {coarse} IS NOT TRUE)", cluster.group_counts) or 0
    coded = stages.keep(stages.on_each(partial(coder.with_sums, checks, n_open), cluster.rows))
    sums = coded.without("result", "likely")
    targeted = run.store_relation("targeted", postings.reviews.targeted)
    work = partial(_correct, coder.reader, targeted, replace(checks, copies=Sql()))
    carriers = stages.on_each(work, sums.as_one(), coded.n_pieces)
    return coded.rows("result"), stages.rows(partial(_probabilities, coder.values), coded.only("likely") | carriers)


def _correct(reader: Reader, targeted: Sql, checks: Checks, run: Runner, piece: Tables) -> Tables:
    sums, pieces = {name: table for name, table in piece.items() if name not in ("piece", "first_rows")}, []
    if (n_rows := run.count(piece["first_rows"])) and run.count(checks.labels):
        correction = work_out(run, reader.columns, reader.judged.codes, targeted, sums, checks, is_saved=True)
        pieces = correction.pieces(most=n_rows)
    carriers = run.query("totals/correction/carriers", likely_codes=piece["first_rows"], pieces=pieces)
    homes = f"(SELECT DISTINCT posting_id, home AS sqlcoder_piece FROM {piece['first_rows']})"
    return {"carriers": subquery(f"SELECT * FROM {carriers} INNER JOIN {homes} USING (posting_id)")}


def _probabilities(values: Mapping[str, Any], run: Runner, piece: Tables) -> Tables:
    ids = subquery(f"SELECT DISTINCT posting_id, posting_id AS id FROM {piece['likely']}")
    chain = run.chain("results", likely_codes=piece["likely"], carriers=piece["carriers"], postings=ids)
    return {"probabilities": chain.query("result_probabilities", **values)}
