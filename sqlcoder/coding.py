"""`code` and `train`: the main job, and the model that it can reuse."""

from __future__ import annotations

import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any

from . import classification, coarse_codes
from .arguments import check_arguments
from .connection import Connection, FilePath
from .destinations import check_fits
from .errors import InputError
from .job import Job, open_job
from .methods import METHODS, Method, choose, take_settings
from .models import Model, digest, is_replaceable, open_model
from .outputs import Outputs
from .postings import Columns
from .report import Section, as_text
from .runner import Runner
from .runs import History
from .sources import Picked

if TYPE_CHECKING:
    import pyarrow as pa

DEFAULT_TABLE = "coded_postings"


@dataclass
class Coding:
    """What `code` did. `table` and `probabilities` are there when no table or file was the destination."""

    run_id: str
    model_id: str
    method_counts: list[dict[str, Any]]
    notes: list[str]
    destination: str = ""
    seconds: float = 0.0
    table: pa.Table | None = field(default=None, repr=False)
    probabilities: pa.Table | None = field(default=None, repr=False)

    @property
    def by_method(self) -> pa.Table:
        import pyarrow as pa

        columns = {"method": pa.string(), "n": pa.int64(), "mean_confidence": pa.float64()}
        return pa.Table.from_pylist(self.method_counts, pa.schema(columns))

    def __str__(self) -> str:
        n_postings = sum(row["n"] for row in self.method_counts)
        ending = f"{n_postings:,} postings in {self.seconds:.1f} s. {self.destination}"
        counts = Section(table=self.method_counts, percent=["mean_confidence"])
        return as_text([counts, Section(text="\n".join([*self.notes, ending]))])


def code(
    warehouse: FilePath | Connection | None = None,
    *,
    method: str | None = None,
    model: Model | FilePath | None = None,
    into: str | None = None,
    out: FilePath | None = None,
    probabilities: FilePath | None = None,
    min_confidence: float | None = None,
    target_accuracy: float | None = None,
    incremental: bool = False,
    dry_run: bool = False,
    overwrite: bool = False,
    **options: Any,
) -> Coding:
    """Fill in the missing codes. `options` are the command's other flags.

    The result goes to the table `into` or the file `out`. With neither, it goes to `coded_postings` if a warehouse is
    named, and otherwise it is returned as `.table`.
    """
    started = time.perf_counter()
    check_arguments(min_confidence=min_confidence, target_accuracy=target_accuracy)
    settings, options = take_settings(options)
    saved = None if model is None else open_model(model)
    coder = choose(method, settings, saved)
    if into is None and out is None and warehouse is not None:
        into = DEFAULT_TABLE
    outputs = Outputs(into, out, probabilities, overwrite)
    if into is not None and warehouse is None and options.get("con") is None:
        raise InputError("--into needs a warehouse.")
    if incremental and into is None:
        raise InputError("--incremental updates a table of the warehouse, so it cannot go with --out.")
    if not coder.is_calibrated and (probabilities is not None or target_accuracy is not None):
        raise InputError(f"--probabilities and --target-accuracy need blend's probabilities, not {coder.name}.")
    with open_job(warehouse, options, write=into is not None and not dry_run) as job:
        find_sources(job, coder, settings, saved)
        outputs.claim(job.run, job.columns)
        load_postings(job, coder, saved)
        check_fits(outputs.file, job.run.count("postings"))
        coding = _code_postings(job, coder, saved, outputs.history, incremental)
        threshold = _review_threshold(job, min_confidence, target_accuracy)
        if dry_run:
            coding.destination = "Dry run: nothing was written."
        elif into is None and out is None:
            coding.table, coding.probabilities = outputs.as_arrow(threshold, coder.is_calibrated)
        else:
            coding.destination = outputs.write(threshold, coder.is_calibrated, time.perf_counter() - started)
    coding.seconds = time.perf_counter() - started
    return coding


def _code_postings(job: Job, coder: Method, saved: Model | None, history: History, incremental: bool) -> Coding:
    """Make `imputed_rows` and `probabilities`."""
    run, columns = job.run, job.columns_in_use()
    parameters = {"method": coder.name, **coder.settings, "model": saved and saved.fingerprint, **columns.stored()}
    parameters["classification"] = run.peek("classification_digest") if "picked_classification" in job.picked else None
    run.make("posting_hashes", covariates=len(columns.covariate), texts=len(columns.text))
    (inputs,) = run.rows("input_digests")
    model_id = saved.fingerprint if saved else digest(parameters, inputs["labelled"])
    run_id = f"{history.number}-{digest(model_id, inputs)[:8]}"
    run.notes += history.narrow(parameters, model_id, incremental)
    run.pipe("no_probabilities", into="probabilities")
    run.pipe("no_predictions", into="predictions")
    if run.count("to_code"):
        if saved is None:
            coder.learn(run, columns)
        coarse_codes.predict(run, coder, columns, run.peek("has_coarse_codes"))
    run.make("imputed_rows", run_id=run_id, model_id=model_id)
    run.pipe("given_rows", "coded_methods")
    record = {"run_id": run_id, "model_id": model_id, "input_id": digest(inputs), "method": coder.name}
    run.notes += history.measure(record, parameters, saved.kind if saved else None)
    return Coding(run_id, model_id, run.rows("method_counts", source=run.ref("coded_methods")), job.run.notes)


def find_sources(job: Job, coder: Method, settings: Mapping[str, Any], saved: Model | None = None) -> None:
    """`settings` are those that were given."""
    run, given = job.run, job.options
    usual = Columns(source="none") if coder.reading.evidence else Columns().for_seed()
    run.note_unused("outside evaluate. As evidence, name it with --covariate", source=given.get("source"))
    run.note_unused(f"on {coder.name}", **{name: given.get(name) for name in coder.ignores})
    job.find(coder.reading, usual, saved, source=None)
    note_idle_settings(job, settings)


def note_idle_settings(job: Job, settings: Mapping[str, Any]) -> None:
    run, columns = job.run, job.columns_in_use()
    if not settings.get("rescue"):
        run.note_unused("without --rescue", **{name: settings.get(name) for name in ("rescue_k", "rescue_max_train")})
    if columns.sector == "none":
        run.note_unused("without a sector", sector_boost=settings.get("sector_boost"))


def load_postings(job: Job, coder: Method, saved: Model | None) -> None:
    run = job.run
    if saved is not None:
        coder.restore(run, saved)  # first, so that its skills keep their numbers
        job.picked["model_codes"] = Picked(run.ref(coder.codes_table), {})
    job.load()
    if saved is not None:
        _check_model(run)
        return
    n_labelled = run.count("labelled")
    if not n_labelled and run.count("to_code"):
        raise InputError("there is no labelled posting to learn from: no code is in the classification or the reviews.")
    if coder.uses_dates(n_labelled) or (coder.reading.evidence and job.options.get("date")):
        job.need_dates()


def _check_model(run: Runner) -> None:
    """A saved model cannot unlearn a code. Only one of format 1 can have learned a placeholder."""
    run.check("unknown_skills_problem")
    for code in run.rows("unfit_model_code"):
        can_predict = f'model can predict "{code["val"]}", which is {code["reason"]}. Train it again'
        if code["is_ruled_out"]:
            raise InputError(f"the {can_predict} with these options.")
        run.note(f"The {can_predict}.")


def _review_threshold(job: Job, min_confidence: float | None, target_accuracy: float | None) -> float:
    threshold = float(min_confidence or 0)
    if target_accuracy is not None:
        threshold = max(threshold, job.run.peek("accuracy_threshold", 2.0, wanted=float(target_accuracy)))
    if min_confidence is not None or target_accuracy is not None:
        bar = f"confidence under {threshold:.3f}" if threshold <= 1 else "no threshold reaches that accuracy"
        job.run.note(f"{job.run.peek('review_count', threshold=threshold):,} postings need review: {bar}.")
    return threshold


@dataclass
class Training:
    model: Model
    notes: list[str]

    def __str__(self) -> str:
        return as_text([Section(text="\n".join(self.notes))])


def train(
    warehouse: FilePath | Connection | None = None,
    *,
    model: FilePath | None = None,
    method: str = "blend",
    overwrite: bool = False,
    **options: Any,
) -> Training:
    """Learn from the labelled postings, and save the model to the file `model` if one is named."""
    settings, options = take_settings(options)
    coder = choose(method, settings)
    if not coder.tables:
        raise InputError(f"{method} has no model to save. Train blend or centroid.")
    with open_job(warehouse, options) as job:
        run = job.run
        find_sources(job, coder, settings)
        if model is not None:
            run.claim(model, partial(is_replaceable, kinds=METHODS), overwrite)
        load_postings(job, coder, None)
        n_labelled = run.count("labelled")
        if not n_labelled:
            raise InputError("there is no labelled posting to learn from.")
        columns = job.columns_in_use()
        coder.learn(run, columns, for_any_posting=True)
        n_rows = run.peek("pool_posting_count") if run.has("blend_pool") else 0
        parameters = coder.parameters() | {
            "columns": columns.stored(),
            "n_labelled": n_labelled,
            "n_postings_held": n_rows,
        }
        parameters |= {"left_out": job.left_out} if job.left_out else {}
        listed = classification.for_model(run, job.picked.get("picked_classification"))
        trained = Model.from_run(run, coder.name, parameters, [*coder.tables, *listed])
    if n_rows:
        job.run.note(f"This model holds rows of your data: the ids, skills, sectors and codes of {n_rows:,} postings.")
        job.run.note("Check your licence before you share it, or train with --counts-only.")
    else:
        job.run.note("This model holds counts only: no row of your data. A count may be of a single posting.")
    where = ""
    if model is not None:
        trained.save(model, overwrite=True)  # it was claimed above
        where = f' It is in "{model}".'
    job.run.note(f"Trained {coder.name} model {trained.fingerprint} on {n_labelled:,} postings.{where}")
    return Training(trained, job.run.notes)
