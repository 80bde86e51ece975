"""Send a task's work to the executors, with the driver's tables that its SQL names: the model, and the judgements."""

import atexit
import io
import pickle
import secrets
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from typing import Any

from pyspark import SparkContext

from ..engine.chain import Table
from ..engine.folders import private_folder
from ..engine.runner import Runner
from ..engine.templates import literal


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        """A table leaves behind the steps that it came from."""
        if not isinstance(value, Table):
            return NotImplemented
        state = {"step": value.step, "is_stored": value.is_stored, "select": "" if value.is_stored else value.select}
        return Table, (str(value),), state


def ship(run: Runner, context: SparkContext, work: Any) -> tuple[bytes, str | None]:
    """The pickled work, and the name of a DuckDB file that Spark copies once to each executor."""
    pickled = io.BytesIO()
    _Pickler(pickled).dump(work)
    named = [table for table in run.scratch_tables() if table.encode() in pickled.getvalue()]
    if not named:
        return pickled.getvalue(), None
    path = _lasting_folder() / f"sqlcoder-{secrets.token_hex(8)}.duckdb"
    # In their order, so that a task reads only the blocks of its own groups.
    run.execute(f"ATTACH {literal(path)} AS sqlcoder_shipped (READ_WRITE); SET preserve_insertion_order = true", "ship")
    for table in named:
        run.execute(f"CREATE TABLE sqlcoder_shipped.{table.rpartition('.')[2]} AS FROM {table}", "ship")
    run.execute("DETACH sqlcoder_shipped; SET preserve_insertion_order = false", "ship")
    context.addFile(str(path))
    return pickled.getvalue(), path.name


@cache
def _lasting_folder() -> Path:
    """An executor that starts late fetches its files from here, so they stay until the program ends."""
    cleanup = ExitStack()
    atexit.register(cleanup.close)
    return cleanup.enter_context(private_folder())
