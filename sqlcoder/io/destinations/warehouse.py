"""A result as a table of the DuckDB warehouse, with its probabilities and the record of its run."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from ...engine.runner import Runner
from ...engine.templates import Sql, identifier
from ...errors import InputError
from ...names import level_in_name
from ..catalogue import find_table, name_parts
from ..changes import changing
from ..columns import Columns, label_column
from ..tables import OURS, check_writable, is_edited, our_table
from .results import NO_SIDE_ROWS, RESULT_COLUMNS, Destination, Previous, Published, Result
lazy from ...postgres.publishing import check_replaceable

RUNS = "sqlcoder_runs"


def beside(table: str, name: str) -> str:
    """The quoted name of another table in the same schema. `{}` in `name` stands for the table's own name."""
    *schema, own = name_parts(table)
    return str(identifier(*schema, name.replace("{}", own)))


def side_table(table: str) -> str:
    return beside(table, "{}_probabilities")


def last_run(run: Runner, table: str) -> dict[str, Any] | None:
    """The record of the latest run into a table."""
    runs = our_table(run, beside(table, RUNS))
    records = run.rows("results/last_run", runs=runs, destination=name_parts(table)[-1].lower()) if runs else []
    return records[0] if records else None


def _is_result_column(name: str, held: list[str]) -> bool:
    """--level adds a code with its confidence. Format 1, which has no `given_code` and no checksum, never does."""
    level = level_in_name(name)
    is_label = name == label_column(held[1]) and "given_code" in held
    return (
        name in RESULT_COLUMNS or is_label or bool(level and {"given_code", f"confidence_level_{level}"} <= set(held))
    )


def frozen_table(name: str) -> str:
    return f"frozen_{name}"


class ToWarehouse(Destination):
    keeps_hashes = True

    def __init__(self, run: Runner, into: str, columns: Columns, added: Sequence[str], overwrite: bool) -> None:
        """`added` are the columns that options add to the result."""
        self._into, self._name = into, name_parts(into)[-1].lower()
        if self._name == RUNS:
            raise InputError(f'"{RUNS}" holds the record of runs. Choose another name.')
        for name in (into, side_table(into)):
            check_writable(run, name, overwrite)
        self._runs = our_table(run, beside(into, RUNS))
        if not self._runs:
            check_writable(run, beside(into, RUNS), overwrite)
        if run.server:
            for name in (into, side_table(into)):
                check_replaceable(run.server, name, [columns.id, columns.target, *RESULT_COLUMNS, *added])
        self.previous = self._read_previous(run, columns, overwrite)

    def _read_previous(self, run: Runner, columns: Columns, overwrite: bool) -> Previous:
        chain, runs = run.chain("results"), self._runs
        table, side = our_table(run, self._into), our_table(run, side_table(self._into))
        number = 1 + (run.count(runs) if runs else 0)
        held = list(run.describe(f"FROM {table}")) if table else []
        last = last_run(run, self._into)
        change = table and self._change(run, held, side, last)
        if change and not overwrite:
            raise InputError(f"{change}, or pass --overwrite.")
        if not runs or change or not {columns.id, columns.target, "input_hash"} <= set(held):
            return Previous(number)
        names = {"id": columns.id, "target": columns.target}
        probabilities = NO_SIDE_ROWS
        if side:
            is_corrected = "correction" in run.describe(f"FROM {side}")
            probabilities = chain.pipe("previous_probabilities", source=side, is_corrected=is_corrected, **names)
        rows = chain.pipe("previous", source=table, has_given_code="given_code" in held, **names)
        given = chain.pipe("previous_given", source=table, **names)
        return Previous(number, last, rows, probabilities, given)

    def _change(self, run: Runner, held: list[str], side: Sql | None, last: Mapping[str, Any] | None) -> str | None:
        """What would be lost with the result or its probabilities, and how to keep it."""
        into = self._into
        if "method" not in held and "probability" in held:
            return f'"{into}" holds the probabilities of another result. Choose another name'
        carried = json.loads(last["parameters"]).get("sources", {}).get("carry", []) if last else []
        if added := [name for name in held[2:] if not _is_result_column(name, held) and name not in carried]:
            return f'the column "{added[0]}" was added to "{into}", and would be lost. Move it'
        if side and "method" in run.describe(f"FROM {side}"):
            return f"{side_table(into)}, where the probabilities go, holds another result. Choose another name"
        for name in (into, side_table(into)) if side else (into,):
            edited = is_edited(run, find_table(run, name) or {})
            if edited is None and name == into and last:
                keys = {"id": held[0], "target": held[1]}
                edited = run.peek(
                    run.query("results/disagrees_with_record", source=our_table(run, into), side=side, **keys, **last)
                )
            if edited:
                return (
                    f'rows of "{name_parts(name)[-1]}" were edited since sqlcoder wrote it, and would be lost. Keep '
                    "corrected codes with sqlcoder review --adopt, choose another table with --into"
                )
        return None

    def publish(self, run: Runner, result: Result) -> Published:
        row = run.query("results/run_record", destination=self._name, number=self.previous.run_number, **result.record)
        into, runs = self._into, beside(self._into, RUNS)
        with changing(run) as changes:
            if result.reviews:
                result.reviews.save(changes, into)
            if result.probabilities is not None:  # first, as it reads the table that it replaces
                changes.replace(side_table(into), result.probabilities.select, result.like)
            else:
                changes.clear(side_table(into))
            changes.replace(into, result.rows.select, result.like, is_keyed=True)
            (changes.create if find_table(run, runs) and not self._runs else changes.append)(runs, row.select, OURS)
        return Published(f'Run {result.record["run_id"]} is in the table "{self._into}".')
