"""Where the result of `code` and its probabilities go."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .connection import FilePath
from .destinations import file_destination, write_file
from .errors import InputError
from .postings import Columns
from .runner import Runner
from .runs import RESULT_COLUMNS, History
from .templates import identifier

if TYPE_CHECKING:
    import pyarrow as pa


class Outputs:
    def __init__(self, into: str | None, out: FilePath | None, probabilities: FilePath | None, overwrite: bool) -> None:
        if into is not None and out is not None:
            raise InputError("give --into or --out, not both.")
        if not isinstance(into, str | None):
            raise InputError(f"--into names one table, not {into!r}.")
        self._into, self._out, self._probabilities, self._overwrite = into, out, probabilities, overwrite

    def claim(self, run: Runner, columns: Columns) -> None:
        """Refuse, before any work, a destination that may not be written."""
        if clash := {columns.id.lower(), columns.target.lower()}.intersection(RESULT_COLUMNS):
            raise InputError(f'the result has a column "{clash.pop()}" of its own. Rename the id or target column.')
        self._run, self._names = run, {"id": identifier(columns.id), "target": identifier(columns.target)}
        self.history = History(run, self._into, columns, self._overwrite)
        self.file = file_destination(run, self._out, "coded postings", self._overwrite)
        self._side_file = file_destination(run, self._probabilities, "probabilities", self._overwrite)

    def write(self, threshold: float, has_probabilities: bool, seconds: float) -> str:
        """Publish the result, and say where it is."""
        result, side = self._selects(threshold)
        if self.file is not None:
            write_file(self._run, self.file, result)
            return f'The result is in "{self._out}".'
        self.history.publish(result, side if has_probabilities else None, seconds)
        return f'Run {self.history.record["run_id"]} is in the table "{self._into}".'

    def as_arrow(self, threshold: float, has_probabilities: bool) -> tuple[pa.Table, pa.Table | None]:
        result, side = self._selects(threshold)
        return self._run.arrow_of(result, "result"), self._run.arrow_of(side, "result") if has_probabilities else None

    def _selects(self, threshold: float) -> tuple[str, str]:
        """The queries for the result and its probabilities. The latter go to their file now, if one is named."""
        side = self._run.render("result_probabilities", **self._names)
        if self._side_file is not None:
            write_file(self._run, self._side_file, side)
        values = {"threshold": threshold, "run_id": self.history.record["run_id"], "with_hash": self._into is not None}
        return self._run.render("result", **values, **self._names), side
