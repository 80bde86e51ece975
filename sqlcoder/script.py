"""`sqlcoder sql`: the statements of a job, as a script that any DuckDB client can run."""

from typing import Any

from . import blend, by_name, coarse_codes
from .arguments import flag_name
from .chain import Script
from .coding import find_sources, load_postings
from .connection import Connection, FilePath
from .errors import InputError
from .installation import install_script
from .job import open_job
from .methods import Blend, Centroid, choose, take_settings
from .postings import Columns, canonical
from .templates import identifier


def sql(
    warehouse: FilePath | Connection | None = None, *, method: str | None = None, macros: bool = False, **options: Any
) -> str:
    """A script that makes TEMP tables and ends with the predictions. For blend, it holds weights fitted just now."""
    if macros:
        if given := [name for name, value in {"method": method, **options}.items() if value is not None]:
            raise InputError(f"{flag_name(given[0])} has no effect with --macros, which are the same for all data.")
        return install_script()
    settings, options = take_settings(options)
    has_data = warehouse is not None or options.get("con") is not None or options.get("postings") is not None
    coder, script = choose(method or ("blend" if has_data else "knn"), settings), Script()
    has_coarse_codes, notes = False, []
    if has_data:
        with open_job(warehouse, options) as job:
            find_sources(job, coder, settings)
            if any(job.run.is_private(picked.relation) for picked in job.picked.values()):
                raise InputError(
                    "a script can read tables, Parquet and UTF-8 CSV with LF line ends. Load others into tables first."
                )
            load_postings(job, coder, None)
            columns, has_coarse_codes, notes = job.columns_in_use(), job.run.peek("has_coarse_codes"), job.run.notes
            job.prepare(script)
            if isinstance(coder, Blend):
                fitted = blend.learn(job.run, blend.Evidence.of(columns, coder.settings["counts_only"]))
                coder.repeat(script, *fitted)
    elif isinstance(coder, Blend) or options:
        raise InputError("name a warehouse or --postings: this script depends on the data.")
    else:
        columns = Columns().for_seed()
        canonical(script, columns, by_name.pick(columns, "postings", "skills"))
    if isinstance(coder, Centroid):
        coder.learn(script, columns)
    coarse_codes.predict(script, coder, columns, has_coarse_codes)
    script.pipe("named_predictions")
    names = {"general_id": identifier(columns.id), "code": identifier(columns.target)}
    heading = "".join(f"-- {' '.join(note.split())}\n" for note in notes)
    return heading + script.finish("renamed", source=script.ref("named_predictions"), names=names)
