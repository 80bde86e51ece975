"""Monthly runs: what a result table held before, the record of each run, and frozen runs."""

from __future__ import annotations

import datetime
import json
import re
from collections.abc import Mapping
from typing import Any

from .catalogue import find_table, name_parts
from .connection import Connection, FilePath, session
from .errors import InputError
from .postings import Columns
from .runner import Runner
from .tables import FROZEN, is_edited, our_table, replace_result, table_destination, write_table
from .templates import Sql, identifier

RUNS = "sqlcoder_runs"
# What a result and its probabilities hold after the id and the target.
RESULT_COLUMNS = (
    "confidence", "method", "runner_up", "runner_up_confidence", "needs_review", "run_id", "model_id", "input_hash",
    "given_code", "probability",
)  # fmt: skip
FALL_WORTH_TELLING = 0.02


def beside(table: str, name: str) -> str:
    """The quoted name of another table in the same schema. `{}` in `name` stands for the table's own name."""
    *schema, own = name_parts(table)
    return str(identifier(*schema, name.replace("{}", own)))


def side_table(table: str) -> str:
    return beside(table, "{}_probabilities")


class History:
    """The past of one result table. With no table as the destination, there is none."""

    def __init__(self, run: Runner, into: str | None, columns: Columns, overwrite: bool) -> None:
        self.run, self.into, self.number = run, into, 0
        self.last: dict[str, Any] | None = None
        self.record: dict[str, Any] = {"started_at": datetime.datetime.now(datetime.UTC).replace(tzinfo=None)}
        run.pipe("no_previous", into="previous")
        run.pipe("no_previous_probabilities", into="previous_probabilities")
        if into is None:
            return
        if name_parts(into)[-1].lower() == RUNS:
            raise InputError(f'"{RUNS}" holds the record of runs. Choose another name.')
        self.table = table_destination(run, into, overwrite)
        self.side = table_destination(run, side_table(into), overwrite)
        self.runs_table = table_destination(run, beside(into, RUNS), overwrite)
        self.runs = our_table(run, beside(into, RUNS))
        self.name = name_parts(into)[-1].lower()
        self.number = 1 + (run.peek("row_count", source=self.runs) if self.runs else 0)
        previous, names = our_table(run, into), {"id": identifier(columns.id), "target": identifier(columns.target)}
        held = list(run.describe(f"FROM {previous}")) if previous else []
        side = our_table(run, side_table(into))
        if self.runs:
            self.last = next(iter(run.rows("last_run", runs=self.runs, destination=self.name)), None)
        change = previous and self._change(into, held, side)
        if change and not overwrite:
            raise InputError(f"{change}, or pass --overwrite.")
        if previous and self.runs and not change and {columns.id, columns.target, "input_hash"} <= set(held):
            run.pipe("previous", source=previous, **names)
            if side:
                run.pipe("previous_probabilities", source=side, **names)
        else:
            self.last = None

    def _change(self, into: str, held: list[str], side: Sql | None) -> str | None:
        """What would be lost with the result or its probabilities, and how to keep it."""
        if "method" not in held and "probability" in held:
            return f'"{into}" holds the probabilities of another result. Choose another name'
        if added := [name for name in held[2:] if name not in RESULT_COLUMNS]:
            return f'the column "{added[0]}" was added to "{into}", and would be lost. Move it'
        if side and "method" in self.run.describe(f"FROM {side}"):
            return f"{side_table(into)}, where the probabilities go, holds another result. Choose another name"
        for name in (into, side_table(into)) if side else (into,):
            edited = is_edited(self.run, find_table(self.run, name) or {})
            if edited is None and name == into and self.last:
                keys = {"id": identifier(held[0]), "target": identifier(held[1])}
                edited = self.run.peek("disagrees_with_record", source=self.table, side=side, **keys, **self.last)
            if edited:
                return (
                    f'rows of "{name_parts(name)[-1]}" were edited since sqlcoder wrote it, and would be lost. Copy '
                    "corrected codes to a source for --reviewed. Then drop the table, choose another with --into"
                )
        return None

    def narrow(self, parameters: Mapping[str, Any], model_id: str, incremental: bool) -> list[str]:
        """Make `kept`, the earlier rows that still hold, and take them out of `to_code`."""
        run, notes = self.run, []
        before = json.loads(self.last["parameters"]) if self.last else {}
        now = json.loads(json.dumps(parameters))
        changed = [name for name in ("method", *now, *before) if before.get(name) != now.get(name)]
        keeps = incremental and not changed
        if incremental and not keeps:
            reason = f"the {changed[0]} has changed" if self.last else "there is no earlier run"
            notes.append(f"Coded every posting, because {reason}.")
        run.make("kept", keeps=keeps)
        if keeps:
            run.pipe("not_kept", into="to_code")
            notes.append(f"Coded {run.count('to_code'):,} new or changed postings, and kept {run.count('kept'):,}.")
            if outdated := run.peek("outdated_count", model_id=model_id):
                notes.append(
                    f"The labelled postings, and so the model, have changed: {outdated:,} kept rows come from an "
                    "earlier one. Run without --incremental to code them again."
                )
        return notes

    def measure(self, record: Mapping[str, Any], parameters: Mapping[str, Any], model_kind: str | None) -> list[str]:
        """Compare the run with the one before and with what the model knows."""
        run = self.run
        run.pipe(f"{model_kind or 'labelled'}_knows", into="known")
        (seen,) = run.rows("run_measures", run_id=record["run_id"])
        self.record |= {**record, **seen, "parameters": json.dumps(parameters, sort_keys=True)}
        notes = []
        if seen["n_verified"]:
            notes.append(
                f"The vendor has since coded {seen['n_verified']:,} postings that were imputed. The imputation was "
                f"right for {seen['n_verified_right'] / seen['n_verified']:.1%} of them, "
                f"at a mean confidence of {seen['verified_confidence']:.1%}."
            )
        if seen["n_unseen_groups"]:
            notes.append(
                f"{seen['n_in_unseen_groups']:,} postings are in {seen['n_unseen_groups']:,} groups unseen in training."
            )
        if seen["n_unseen_skills"]:
            notes.append(f"{seen['n_unseen_skills']:,} of the skills of the postings coded are unseen in training.")
        now, before = seen["mean_confidence"], seen["previous_confidence"]
        comparable = self.last and self.last["method"] == record["method"] and None not in (now, before)
        if comparable and before - now >= FALL_WORTH_TELLING:
            notes.append(f"Mean confidence fell from {before:.1%} to {now:.1%}.")
        return notes

    def publish(self, result: str, probabilities: str | None, seconds: float) -> None:
        run = self.run
        row = run.render("run_record", destination=self.name, number=self.number, seconds=seconds, **self.record)
        with run.transaction():
            if probabilities is not None:  # first, as it reads the table that it replaces
                replace_result(run, self.side, probabilities)
            else:
                run.execute(f"DROP TABLE IF EXISTS {self.side}", "publish")
            replace_result(run, self.table, result)
            if self.runs:
                run.execute(f"INSERT INTO {self.runs} BY NAME\n{row}", "publish")
            else:
                write_table(run, self.runs_table, row)


def frozen_table(name: str) -> str:
    return f"frozen_{name}"


def freeze(
    warehouse: FilePath | Connection | None = None,
    *,
    name: str,
    coded: str = "coded_postings",
    con: Connection | None = None,
) -> str:
    """Copy a result, with its probabilities, to `frozen_NAME`, which no later run changes."""
    if not re.fullmatch(r"[\w-]+", name):
        raise InputError(f'a frozen run\'s name may hold letters, digits, "_" and "-", and "{name}" has others.')
    with session(warehouse, con, write=True) as run:
        if our_table(run, coded) is None:
            raise InputError(f'there is no result "{coded}" to freeze. Run sqlcoder code first.')
        frozen = frozen_table(name)
        pairs = [(coded, frozen), (side_table(coded), side_table(frozen))]
        if any(find_table(run, copy) for _, copy in pairs):
            raise InputError(f'the name "{name}" is taken: a frozen run is never replaced.')
        with run.transaction():
            for original, copy in pairs:
                if source := our_table(run, original):
                    write_table(run, table_destination(run, copy), run.render("all_rows", source=source), FROZEN)
    return f"Froze {coded} as the table {frozen}."
