"""Where the result of `code` goes. A new kind of place is a `Destination`, and a branch in jobs/coding.py."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from ...arrays import ArrowTable
from ...engine.chain import Table, no_rows
from ...engine.folders import FilePath
from ...engine.runner import Runner
from ...engine.templates import Sql, subquery
from ..reviews import Unsaved
from .files import check_fits, file_destination, write_file

# What a result and its probabilities hold after the id and the target.
RESULT_COLUMNS = (
    "confidence", "method", "runner_up", "runner_up_confidence", "needs_review", "run_id", "model_id", "input_hash",
    "given_code", "probability", "correction",
)  # fmt: skip
NO_PREVIOUS_ROWS = no_rows(
    id="VARCHAR", code="VARCHAR", confidence="DOUBLE", method="VARCHAR", runner_up="VARCHAR",
    runner_up_confidence="DOUBLE", run_id="VARCHAR", model_id="VARCHAR", input_hash="UBIGINT", given_code="VARCHAR",
)  # fmt: skip
NO_KEPT_ROWS = subquery(f"SELECT NULL::INTEGER AS posting_id, * FROM {NO_PREVIOUS_ROWS}")
NO_SIDE_ROWS = no_rows(id="VARCHAR", code="VARCHAR", probability="DOUBLE", correction="VARCHAR")


@dataclass(frozen=True)
class Previous:
    """What a destination holds of earlier runs."""

    run_number: int = 0  # of the run that is to come
    record: Mapping[str, Any] | None = None  # of the last one, if its rows can be built on
    rows: Sql = NO_PREVIOUS_ROWS  # those that a model coded
    probabilities: Sql = NO_SIDE_ROWS
    given: Sql | None = None  # the other rows


@dataclass(frozen=True)
class Result:
    """Queries, in order and under the user's names."""

    rows: Table
    probabilities: Table | None
    record: Mapping[str, Any]  # for sqlcoder_runs
    reviews: Unsaved | None = None
    like: Mapping[str, Sql] | None = None  # the columns that are copies, each with its source


@dataclass(frozen=True)
class Published:
    where: str = ""  # a sentence for the summary
    table: ArrowTable | None = None
    probabilities: ArrowTable | None = None


class Destination(ABC):
    """Making one refuses, before any work, a place that may not be written."""

    keeps_hashes: ClassVar[bool] = False  # of each posting's input, for a later incremental run
    previous = Previous()

    def check_fits(self, n_rows: int) -> None:  # noqa: B027
        """Refuse a result that is too long, as soon as that is known."""

    @abstractmethod
    def publish(self, run: Runner, result: Result) -> Published:
        """All of the result appears, or none of it."""


class ToMemory(Destination):
    def publish(self, run: Runner, result: Result) -> Published:
        side = None if result.probabilities is None else run.arrow_of(result.probabilities)
        return Published(table=run.arrow_of(result.rows), probabilities=side)


class ToFile(Destination):
    def __init__(self, run: Runner, out: FilePath, overwrite: bool) -> None:
        self._out, self._file = out, file_destination(run, out, "coded postings", overwrite)

    def check_fits(self, n_rows: int) -> None:
        check_fits(self._file, n_rows)

    def publish(self, run: Runner, result: Result) -> Published:
        write_file(run, self._file, result.rows)
        return Published(f'The result is in "{self._out}".')
