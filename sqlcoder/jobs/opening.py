"""What the commands share: a runner for their options, and the inputs of a method."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from ..addresses import is_server
from ..engine.connection import session
from ..engine.kept_steps import KeptSteps
from ..engine.runner import Runner
from ..errors import InputError, StepError
from ..io.columns import Columns
from ..io.files.formats import is_file
from ..io.finding import FoundInputs, find_inputs
from ..io.loading import Loaded, load, need_dates
from ..io.models import Model, open_model, write_database
from ..io.postings import check_skills_known
from ..io.tables import has_only_our_tables
from ..methods import MethodSettings, choose
from ..methods.method import Learned, Method
from ..options.commands import ModelOptions
from ..options.declaration import Options
from ..options.shared import JobOptions, Session
lazy from ..postgres.server import Server

KEPT_STEP = "a step kept by sqlcoder"
UNCHECKED = (
    "No posting is labelled, so the codes come from the index or the crosswalk alone. The index's weights were fitted "
    "on public data, and the confidence cannot be checked on yours. To get labels, and to measure accuracy, use "
    "sqlcoder review."
)


@contextmanager
def open_session(options: Session, write: bool = False, create: bool = False) -> Iterator[Runner]:
    resources: dict[str, Any] = {"memory_limit": options.memory_limit, "threads": options.threads}
    on_server = is_server(options.warehouse) and options.con is None
    warehouse = None if on_server else options.warehouse
    with session(warehouse, options.con, write=write, create=create, encoding=options.encoding, **resources) as run:
        if on_server:
            _attach_server(run, options.warehouse)
        yield run


def _attach_server(run: Runner, address: Any) -> None:
    if find_spec("psycopg") is None:
        raise InputError('PostgreSQL needs psycopg. In the folder of sqlcoder, run: pip install ".[postgres]"')
    run.server = Server(run, address)


@contextmanager
def open_job(options: JobOptions, write: bool = False, needs_postings: bool = True) -> Iterator[Runner]:
    """The steps are saved, if that is asked for, once the block has ended well."""
    postings, steps = map(options.given().get, ("postings", "keep_steps"))
    if needs_postings and options.warehouse is None and options.con is None and postings is None:
        raise InputError("name a warehouse, or give files with --postings and --skills.")
    with open_session(options, write, create=write and is_file(postings)) as run:
        if steps is None:
            yield run
            return
        path = run.claim(steps, lambda path: has_only_our_tables(path, [KEPT_STEP]), overwrite=False)
        kept = run.kept = KeptSteps()
        try:
            yield run
            run.inputs.refuse_file(path, is_foreign=False)
            write_database(path, kept.tables(run), KEPT_STEP)
        except StepError as error:
            if "out of memory" not in str(error).lower():
                raise
            advice = "Whole steps are large: raise --memory-limit, or name a few postings with --keep-posting."
            raise StepError(f"{error}\n{advice}", error.step, error.sql) from error


def choose_coder(options: ModelOptions) -> tuple[Method, Model | None]:
    saved = None if options.model is None else open_model(options.model)
    return choose(options.method, options.given(MethodSettings), saved), saved


def find_method_inputs(run: Runner, options: Options, coder: Method, saved: Model | None = None) -> FoundInputs:
    given = options.given()
    usual = Columns() if coder.reading.evidence else Columns().for_seed()
    if not coder.is_calibrated:
        run.note_unused(f"on {coder.name}, outside evaluate", source=given.pop("source", None))
    run.note_unused(f"on {coder.name}", **{name: given.get(name) for name in coder.ignores})
    inputs = find_inputs(run, given, replace(coder.reading, carried=given.get("carry", ())), usual, saved)
    note_idle_settings(run, inputs)
    if "keep_steps" in given:  # it was claimed before the inputs were known
        run.inputs.refuse_file(Path(given["keep_steps"]).expanduser(), is_foreign=False)
    return inputs


def note_idle_settings(run: Runner, inputs: FoundInputs) -> None:
    given = inputs.given
    if not given.get("rescue"):
        run.note_unused("without --rescue", **{name: given.get(name) for name in ("rescue_k", "rescue_max_train")})
    if inputs.columns_in_use().sector == "none":
        run.note_unused("without a sector", sector_boost=given.get("sector_boost"))


def load_for_method(run: Runner, inputs: FoundInputs, coder: Method) -> tuple[Loaded, Learned | None]:
    """The postings, and what a saved model has learned if there is one."""
    if inputs.model is not None:
        return _load_for_model(run, inputs, inputs.model, coder)
    loaded = load(run, inputs)
    n_labelled = run.count(loaded.postings.labelled)
    if not n_labelled and run.count(loaded.postings.to_code) and not _can_match(run, loaded):
        raise InputError(
            "there is no labelled posting to learn from: no code is in the classification or the reviews. To code by "
            "titles alone, name an --index and the --text."
        )
    if coder.uses_dates(n_labelled) or (coder.reading.evidence and inputs.given.get("date")):
        need_dates(run, loaded.postings)
    return loaded, None


def _can_match(run: Runner, loaded: Loaded) -> bool:
    """Whether there is an index or a crosswalk, and anything for it to go by."""
    postings, index = loaded.postings, loaded.inputs.sources.index
    if index is None:
        return False
    has_words = run.value("bool_or(regexp_matches(group_code, '\\pL{4}'))", postings.to_code)
    return bool(index.official or postings.columns.text or has_words or run.count(postings.group_names))


def count_learned(run: Runner, loaded: Loaded) -> int:
    """The labelled postings behind the model."""
    saved = loaded.inputs.model
    return run.count(loaded.postings.labelled) if saved is None else saved.parameters.get("n_labelled", 1)


def _load_for_model(run: Runner, inputs: FoundInputs, model: Model, coder: Method) -> tuple[Loaded, Learned]:
    learned = coder.open(run, model)
    loaded = load(run, replace(inputs, sources=learned.added_to(inputs.sources)))
    postings = loaded.postings
    check_skills_known(run, loaded.inputs.sources, postings)
    if coder.later_than(learned) and not run.value("n_dated", postings.counts):
        run.note("The postings have no dates, so each counts as later than those that the model learned.")
    # A saved model cannot unlearn a code. Only one of format 1 can have learned a placeholder.
    for code in run.rows("inputs/codes/unfit_model_code", given_codes=postings.codes.given):
        can_predict = f'model can predict "{code["val"]}", which is {code["reason"]}. Train it again'
        if code["is_ruled_out"]:
            raise InputError(f"the {can_predict} with these options.")
        run.note(f"The {can_predict}.")
    return loaded, learned
