"""On most nights nothing is new. The server can tell that from digests, and then no row is copied."""

import json
from typing import Any

from .. import __version__
from ..engine.runner import Runner
from ..io.destinations.warehouse import last_run, side_table
from ..io.files.formats import is_file, parts
from ..io.finding import FoundInputs
from ..io.models import digest
from ..io.review_logs import EVIDENCE, HISTORY
from ..methods import METHODS
from ..options.commands import CodeOptions
from ..options.shared import Session

DIGEST = "sources_digest"  # its key in the run's parameters
_OF_NO_ROW = {*Session.declared, "incremental", "overwrite", "model"} - {"encoding"}


def digest_of_sources(run: Runner, options: CodeOptions, inputs: FoundInputs) -> str | None:
    """Of all that decides a result. None off a server, for a job that writes a file too, and with a frame."""
    if run.server is None or options.given(["dry_run", "probabilities", "keep_steps"]):
        return None
    given = {name: value for name, value in options.given().items() if name not in _OF_NO_ROW}
    sources = [given[name] for name, each in options.declared.items() if each.metavar == "SOURCE" and name in given]
    listed = [each for source in sources for each in (source if isinstance(source, list | tuple) else [source])]
    if not all(isinstance(source, str) or is_file(source) for source in listed):
        return None
    model = inputs.model
    paths = sorted(part for path in run.inputs.files.difference(model.files if model else ()) for part in parts(path))
    files = [(str(path), path.stat().st_size, path.stat().st_mtime_ns) for path in paths]
    logs = [run.server.catalogue.find(name) for log in (HISTORY, EVIDENCE) if (name := log.find(run))]
    tables = run.server.digest([table for table in logs if table])
    return digest(__version__, repr(sorted(given.items())), model and model.fingerprint, files, repr(tables))


def run_that_still_holds(run: Runner, options: CodeOptions, into: str, sources_digest: str | None) -> Any:
    """The record of the last run, if an incremental one would change nothing, and nobody has touched its tables."""
    if not (run.server and options.incremental and sources_digest):
        return None
    last = last_run(run, into)
    if last is None or json.loads(last["parameters"]).get(DIGEST) != sources_digest:
        return None
    names = [into, *([side_table(into)] if METHODS[last["method"]].is_calibrated else [])]
    tables = map(run.server.catalogue.find, names)
    return last if all(table and run.server.is_as_published(table) for table in tables) else None
