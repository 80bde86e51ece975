"""Find what people have decided: in the warehouse, in its earlier results, and in a list or a sheet."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ..engine.chain import no_rows, stacked
from ..engine.runner import Runner
from ..engine.templates import Sql, identifier
from ..errors import InputError
from .catalogue import warehouse_tables, with_columns
from .columns import Columns, is_none
from .files.headers import ROW_NUMBER
from .review_logs import EVIDENCE, HISTORY
from .sources import Field, Source
from .tables import OURS, is_edited, mark_of

LIST = "list"  # the reviewer of what --reviewed gives
DECISION, FIRST_SUGGESTION = "decision", "code_1"  # columns of a sheet


@dataclass(frozen=True)
class Written:
    """Decisions that are not checked yet: `id`, `cell`, `row_number` and `suggestion`."""

    rows: Sql
    label: str
    reviewer: str = LIST
    origin: str = "list"


@dataclass(frozen=True)
class ReviewSources:
    history: Sql
    evidence: Sql | None  # None where nothing is learned
    listed: Written | None = None

    def relations(self) -> list[Sql]:
        return [self.history, *([self.listed.rows] if self.listed else [])]


def find_reviews(run: Runner, listed: Any, columns: Columns) -> ReviewSources | None:
    """None if there are none, or if `listed` is "none"."""
    if is_none(listed):
        return None
    history = find_history(run, columns.target)
    if listed is None and not run.count(history):
        return None
    written = None if listed is None else _read_list(run, listed, columns)
    return ReviewSources(history, EVIDENCE.rows(run, columns.target), written)


def find_history(run: Runner, target: str) -> Sql:
    """The step `history`. A result that was edited carries nothing over, as its edits are not checked yet."""
    chain = run.chain("reviews", stored=HISTORY.rows(run, target))
    carried = [no_rows(id="VARCHAR", code="VARCHAR")]
    for entry, values in [] if run.server else _results(run, target):  # release 0.1.0 wrote to no server
        rows = chain.query("carried", **values)
        carried += [rows] if run.count(rows) and not is_edited(run, entry) else []
    return chain.query("history", carried=stacked(carried), reviewer=LIST)


def _results(run: Runner, target: str) -> Iterator[tuple[dict[str, Any], dict[str, Any]]]:
    """Our results for this target: each one's entry, and the values by which a step reads it."""
    for table in (table for table in warehouse_tables(run) if mark_of(table) == OURS):
        _, entry, columns = with_columns(run, table)
        if "input_hash" in columns and columns[1].lower() == target.lower():
            yield entry, {"result": identifier(*entry["place"]), "id": columns[0], "target": target}


def written_fields(id_name: str, cell: Field) -> dict[str, Field]:
    others = {"row_number": ROW_NUMBER, "suggestion": FIRST_SUGGESTION}
    return {"id": Field(id_name, option="--id"), "cell": cell} | {
        field: Field(name, "text", required=False) for field, name in others.items()
    }


def _read_list(run: Runner, listed: Any, columns: Columns) -> Written:
    fields = written_fields(columns.id, Field(columns.target, other_names=["code"]))
    source = Source.open(run, listed, "reviewed", fields)
    label = source.label

    def has(*names: str) -> bool:
        return all(source.has(Field(name)) for name in names)

    if has(DECISION) and not source.has(fields["cell"]):
        raise InputError(f"{label} is a review sheet. Load it with sqlcoder review --load.")
    if has("confidence", "method") or has("needs_review") or has("probability", "correction"):
        raise _is_a_result(label)
    return Written(source.pick(fields).relation, label)


def refuse_repeated_result(run: Runner, listed: Written, target: str) -> None:
    chain = run.chain("reviews", picked=listed.rows)
    if any(chain.peek("repeats_result", **values) for _, values in _results(run, target)):
        raise _is_a_result(listed.label)


def _is_a_result(label: str) -> InputError:
    return InputError(
        f"{label} is a result of sqlcoder, whose guesses would all become reviewed codes. Give --reviewed only the "
        "ids and codes that people have checked, or use sqlcoder review."
    )
