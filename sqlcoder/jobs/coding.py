"""`code`: the main job."""

import datetime
import json
import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

lazy import pyarrow as pa

from ..arrays import ArrowTable
from ..engine.chain import no_rows, stacked
from ..engine.runner import LiveChain, Runner
from ..engine.templates import Sql, literal
from ..errors import InputError
from ..io.columns import Columns
from ..io.destinations.files import file_destination, write_file
from ..io.destinations.results import Destination, Previous, Published, Result, ToFile, ToMemory
from ..io.destinations.warehouse import ToWarehouse
from ..io.loading import Loaded
from ..io.models import digest
from ..io.reviews import Unsaved
from ..methods.coarse_codes import predict_within
from ..methods.method import NO_HELD_OUT, Learned, Method, Predictions, Task
from ..options.commands import DEFAULT_TABLE, CodeOptions
from ..options.declaration import command
from ..options.limits import as_ids
from ..reports.sections import Section, as_text
from ..reports.words import counted
from .levels import cut_codes
from .opening import UNCHECKED, choose_coder, count_learned, find_method_inputs, load_for_method, open_job
from .quiet_nights import DIGEST, digest_of_sources, run_that_still_holds
from .result_columns import AddedColumns, id_like
from .runs import correction_of_run, keep_unchanged, named_sources, note_changes

NO_PREDICTIONS = Predictions(no_rows(posting_id="INTEGER", code="VARCHAR", confidence="DOUBLE", method="VARCHAR"))


@dataclass
class Coding:
    """What `code` did. `table` and `probabilities` are there when no table or file was the destination."""

    run_id: str
    model_id: str
    method_counts: list[dict[str, Any]]
    notes: list[str]
    destination: str = ""
    seconds: float = 0.0
    table: ArrowTable | None = field(default=None, repr=False)
    probabilities: ArrowTable | None = field(default=None, repr=False)

    @property
    def by_method(self) -> pa.Table:
        columns = {"method": pa.string(), "n": pa.int64(), "mean_confidence": pa.float64()}
        return pa.Table.from_pylist(self.method_counts, pa.schema(columns))

    def __str__(self) -> str:
        n_postings = sum(row["n"] for row in self.method_counts)
        took = f"{counted(n_postings, 'posting')} in {self.seconds:.1f} s. " if self.method_counts else ""
        ending = took + self.destination
        counts = Section(table=self.method_counts, percent=["mean_confidence"])
        return as_text([counts, Section(text="\n".join([*self.notes, ending]))])


@command(CodeOptions)
def code(options: CodeOptions) -> Coding:
    """Fill in the missing codes.

    The result goes to the table `into` or the file `out`. With neither, it goes to `coded_postings` if a warehouse is
    named, and otherwise it is returned as `.table`.
    """
    started, started_at = time.perf_counter(), datetime.datetime.now(datetime.UTC).replace(tzinfo=None)
    coder, saved = choose_coder(options)
    into = _checked_table(options, coder)
    with open_job(options, write=into is not None and not options.dry_run) as run:
        if run.server and into and not options.dry_run:
            run.server.lock(into)
        inputs = find_method_inputs(run, options, coder, saved)
        added = AddedColumns.of(options, inputs)
        sources_digest = digest_of_sources(run, options, inputs) if into else None
        if into and (last := run_that_still_holds(run, options, into, sources_digest)):
            where = f'Nothing has changed since run {last["run_id"]}, which is in the table "{into}".'
            return Coding(last["run_id"], last["model_id"], [], run.notes, where, time.perf_counter() - started)
        destination = _destination(run, options, into, inputs.columns, added.names)
        side_file = file_destination(run, options.probabilities, "probabilities", options.overwrite)
        loaded, learned = load_for_method(run, inputs, coder)
        postings = loaded.postings
        if not count_learned(run, loaded) and run.count(postings.to_code):
            _without_labels(run, options)
        destination.check_fits(run.count(postings.all))
        if run.kept and options.keep_posting:
            run.kept.limit(run, postings.all, as_ids(options.keep_posting), postings.columns.id)

        cut = cut_codes(run, postings, added.levels)

        chain, record, learned = _code_postings(run, loaded, coder, learned, destination.previous, options)
        picked = loaded.inputs.sources.postings
        names = {"id": postings.columns.id, "target": postings.columns.target, "id_like": id_like(picked)}
        threshold = _review_threshold(chain, options, NO_HELD_OUT if learned is None else coder.held_out(learned))
        if added.levels:
            chain.make("level_confidences", code_levels=cut, levels=added.levels)
            if not coder.is_calibrated:
                run.note(f"{coder.name} has no probabilities to sum, so its codes have no confidence at other levels.")
        values = added.values(run) | {"threshold": threshold, "with_hash": destination.keeps_hashes, "code_levels": cut}
        unchanged = destination.previous.given if options.incremental else None
        rows = chain.pipe("result", run_id=record["run_id"], unchanged=unchanged, **values, **names)
        side = None
        if _keeps_probabilities(options, coder):
            correction = correction_of_run(chain, postings, coder, learned, destination.previous, record)
            pieces = correction.pieces(most=run.count(chain["likely_codes"])) if correction else []
            chain.make("totals/correction/carriers", pieces=pieces)
            side = chain.pipe("result_probabilities", **names)
        published = Published("Dry run: nothing was written.")
        if not options.dry_run:
            if side_file is not None and side is not None:
                write_file(run, side_file, side)
            record |= {"started_at": started_at, "seconds": time.perf_counter() - started}
            if sources_digest and run.server and run.server.is_digest_current:
                record["parameters"] = json.dumps(
                    json.loads(record["parameters"]) | {DIGEST: sources_digest}, sort_keys=True
                )
            like = dict.fromkeys([postings.columns.id, *added.carried], picked.relation)
            history = postings.reviews.history if into else None
            unsaved = history and Unsaved.of(run, history, postings.all, postings.skill_names, postings.columns)
            published = destination.publish(run, Result(rows, side, record, unsaved or None, like))
        methods = stacked(f"(SELECT method, confidence FROM {chain[name]})" for name in ("given_rows", "imputed_rows"))
        counts = chain.rows("method_counts", source=methods)
    ids, seconds = (record["run_id"], record["model_id"]), time.perf_counter() - started
    return Coding(*ids, counts, run.notes, published.where, seconds, published.table, published.probabilities)


def _checked_table(options: CodeOptions, coder: Method) -> str | None:
    """The table to write, if the options go together."""
    into = options.into
    if into is None and options.out is None and options.warehouse is not None:
        into = DEFAULT_TABLE
    if into is not None and options.out is not None:
        raise InputError("give --into or --out, not both.")
    if into is not None and options.warehouse is None and options.con is None:
        raise InputError("--into needs a warehouse.")
    if options.incremental and into is None:
        raise InputError("--incremental updates a table of the warehouse, so it cannot go with --out.")
    if not coder.is_calibrated and options.given(["probabilities", "target_accuracy"]):
        raise InputError(f"--probabilities and --target-accuracy need blend's probabilities, not {coder.name}.")
    if options.keep_posting and options.keep_steps is None:
        raise InputError("--keep-posting limits the steps that --keep-steps FILE saves. Give both.")
    return into


def _without_labels(run: Runner, options: CodeOptions) -> None:
    if options.target_accuracy is not None:
        raise InputError(
            "--target-accuracy goes by labelled postings, and there is none. Get some with sqlcoder review, or use "
            "--min-confidence."
        )
    run.note(UNCHECKED)


def _keeps_probabilities(options: CodeOptions, coder: Method) -> bool:
    return coder.is_calibrated and (options.out is None or options.probabilities is not None)


def _destination(
    run: Runner, options: CodeOptions, into: str | None, columns: Columns, added: Sequence[str]
) -> Destination:
    if into is not None:
        return ToWarehouse(run, into, columns, added, options.overwrite)
    return ToMemory() if options.out is None else ToFile(run, options.out, options.overwrite)


def _code_postings(
    run: Runner, loaded: Loaded, coder: Method, learned: Learned | None, previous: Previous, options: CodeOptions
) -> tuple[LiveChain, dict[str, Any], Learned | None]:
    """A chain with `given_rows`, `imputed_rows` and `likely_codes`, the run's record, and what was learned."""
    postings, saved = loaded.postings, loaded.inputs.model
    columns, task = postings.columns, Task.of(postings)
    tables = {
        "postings": postings.all,
        "labelled": task.labelled,
        "to_code": task.to_code,
        "skill_names": task.skill_names,
    }
    earlier = {"previous": previous.rows, "previous_probabilities": previous.probabilities}
    chain = run.chain("results", reviews=postings.reviews.codes, **tables, **earlier)
    parameters = {"method": coder.name, **coder.settings, "model": saved and saved.fingerprint, **columns.stored()}
    parameters["source"] = "none"  # it weighs the totals, and changes no code
    parameters["classification"] = run.value("sum(stable_hash(code))::VARCHAR", postings.codes.classification)
    if postings.index:
        parameters["index"] = postings.index.sources.digest(run)
    later_than = learned and coder.later_than(learned)
    chain.make("posting_hashes", covariates=len(columns.covariate), texts=len(columns.text), later_than=later_than)
    (digests,) = chain.rows("input_digests", targeted=task.targeted)
    model_id = saved.fingerprint if saved else digest(parameters, digests["labelled"])
    run_id = f"{previous.run_number}-{digest(model_id, digests)[:8]}"

    task = replace(task, to_code=keep_unchanged(chain, previous, parameters, model_id, options.incremental))
    known, found = chain.pipe("known") if learned is None else coder.known(run, learned), NO_PREDICTIONS
    if run.count(task.to_code):
        learned = learned or coder.learn(run, task)
        found = predict_within(run, coder, learned, task, postings.codes)
    elif options.target_accuracy is not None and run.count(chain["kept"]):
        learned = learned or coder.learn(run, task)  # for its held-out results
    (chain.make if _keeps_probabilities(options, coder) else chain.pipe)(
        "likely_codes", probabilities=found.probabilities
    )
    chain.make("imputed_rows", predictions=found.table, run_id=run_id, model_id=model_id)
    chain.pipe("given_rows")
    (record,) = chain.rows("run_measures", seen=known, coded_now=task.to_code, run_id=run_id)
    record |= {"run_id": run_id, "model_id": model_id, "input_id": digest(digests), "method": coder.name}
    if previous.given and (n_left := chain.peek("left_the_source", previous_given=previous.given)):
        run.note(
            f"The source no longer has {counted(n_left, 'posting')} of the earlier result, and nor has the new one."
        )
    note_changes(run, record, previous, has_labels=count_learned(run, loaded) > 0)
    parameters["sources"] = named_sources(options, loaded.inputs.window)
    return chain, record | {"parameters": json.dumps(parameters, sort_keys=True)}, learned


def _review_threshold(chain: LiveChain, options: CodeOptions, held_out: Sql) -> float:
    run, wanted = chain.engine, options.target_accuracy
    reached = None if wanted is None else chain.peek("accuracy_threshold", held_out=held_out, wanted=wanted)
    given = ", ".join(map(literal, [options.min_confidence, wanted, reached]))
    threshold = run.value(f"review_threshold({given})", Sql("(SELECT 1)"))
    if options.given(["min_confidence", "target_accuracy"]):
        doubtful = f"count(*) FILTER (wants_review(code, confidence, {literal(threshold)}))"
        bar = f"confidence under {threshold:.3f}" if threshold <= 1 else "no threshold reaches that accuracy"
        n_doubtful = run.value(doubtful, chain["imputed_rows"])
        run.note(f"{counted(n_doubtful, 'posting needs', 'postings need')} review: {bar}.")
    if wanted is not None and run.count(chain["imputed_rows"]):
        if not (n_held := run.value("sum(n)", held_out)):
            run.note("The model has no held-out results, so that rests on its confidence alone. Train it again.")
        elif reached is None:
            run.note(
                f"The {counted(n_held, 'held-out labelled posting')} cannot vouch for {wanted:.1%} at any "
                "confidence. Label more, add evidence, or lower --target-accuracy."
            )
    return threshold
