"""`sqlcoder sql`: the statements of a job, as a script that any DuckDB client can run."""

from collections.abc import Sequence

from ..engine.printing import Script
from ..errors import InputError
from ..io.codes import Codes
from ..io.columns import Columns
from ..io.postings import Postings, canonical
from ..jobs.opening import find_method_inputs, load_for_method, open_job
from ..methods import METHODS, MethodSettings, choose
from ..methods.coarse_codes import predict_within
from ..methods.method import Learned, Method, Task
from ..options.commands import SqlOptions
from ..options.declaration import command
from ..options.limits import as_ids, flag_name
from ..options.shared import PostingOptions
from . import by_name
from .definitions import finish_with, plain_for_sources, plain_for_usual_tables
from .installation import install_script


@command(SqlOptions)
def sql(options: SqlOptions) -> str:
    """A script that makes TEMP tables and ends with the predictions. For blend, it holds weights fitted just now."""
    given = options.given()
    if options.macros:
        if others := sorted(given.keys() - {"macros", "warehouse"}):
            raise InputError(f"{flag_name(others[0])} has no effect with --macros, which are the same for all data.")
        return install_script()
    has_data = bool(given.keys() & {"warehouse", "con", "postings"})
    coder = choose(options.method or (None if has_data and not options.plain else "knn"), options.given(MethodSettings))
    if options.plain and not coder.plain_steps:
        names = " or ".join(name for name, method in METHODS.items() if method.plain_steps)
        raise InputError(f"{coder.name} has no plain definition. Use --method {names}, or leave out --plain.")
    ids = as_ids(options.posting)
    if has_data:
        return _script_for_data(options, coder, ids)
    if coder.is_fitted or options.given(PostingOptions) or (ids and not options.plain):
        raise InputError("name a warehouse or --postings: this script depends on the data.")
    if options.plain:
        return plain_for_usual_tables(coder, ids)
    script, columns = Script(), Columns().for_seed()
    return _finish(script, coder, canonical(script, columns, by_name.pick(columns, "postings", "skills")), None, None)


def _script_for_data(options: SqlOptions, coder: Method, ids: Sequence[str]) -> str:
    with open_job(options) as run:
        if run.server:
            raise InputError("a script is for DuckDB, which cannot read this server. Name a DuckDB file.")
        inputs = find_method_inputs(run, options, coder)
        if any(map(run.is_private, inputs.sources.relations())):
            raise InputError(
                "a script can read tables, Parquet and UTF-8 CSV with LF line ends. Load others into tables first."
            )
        loaded, _ = load_for_method(run, inputs, coder)
        run.note_unused("without --plain", posting=not options.plain and ids)
        has_coarse_codes = loaded.postings.codes.has_coarse_ones(run)
        if options.plain and has_coarse_codes:
            raise InputError("some postings have a coarser code, which the plain definition lacks. Leave out --plain.")
        earlier = coder.learn(run, Task.of(loaded.postings)) if coder.is_fitted else None
        if options.plain:
            return plain_for_sources(run, loaded, coder, ids, earlier)
        script = Script()
        postings = loaded.repeat(script)
        text = _finish(script, coder, postings, earlier, postings.codes if has_coarse_codes else None)
    return "".join(f"-- {' '.join(note.split())}\n" for note in run.notes) + text


def _finish(script: Script, coder: Method, postings: Postings, earlier: Learned | None, codes: Codes | None) -> str:
    task = Task.of(postings)
    found = predict_within(script, coder, coder.learn(script, task, earlier=earlier), task, codes)
    return finish_with(script, postings, found)
