"""`text labels` and `text agreement`: what raters decided, and how well they agree."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from ..arguments import check_choice
from ..connection import Connection, FilePath, session
from ..destinations import file_destination, write_file
from ..errors import InputError
from ..report import Section, as_text
from ..runner import Runner
from ..sources import Field, read
from .adverts import counted, written

if TYPE_CHECKING:
    import pyarrow as pa

LEVELS = ("nominal", "ordinal", "interval", "ratio")
TENTATIVE, RELIABLE = 0.667, 0.8
_UNDEFINED = "it needs units with two ratings, and at least two different values among them"


@dataclass
class Agreement:
    """`table` has alpha for all raters and for each unit's first two."""

    level: str
    table: pa.Table
    notes: list[str]

    def __str__(self) -> str:
        title = f"Krippendorff's alpha ({self.level})"
        return as_text([Section(title, table=self.table), Section(text="\n".join(self.notes))])


@dataclass
class Labels:
    """`table` has the labels, `pending` the units that need another rater, and `outcomes` the counts."""

    outcomes: pa.Table
    agreement: Agreement
    table: pa.Table = field(repr=False)
    pending: pa.Table = field(repr=False)
    notes: list[str]

    def __str__(self) -> str:
        waiting = [Section("Adverts that need another rater", table=self.pending)] if self.pending.num_rows else []
        return "\n\n".join(
            [as_text([Section(table=self.outcomes), *waiting]), str(self.agreement), "\n".join(self.notes)]
        )


def krippendorff_alpha(
    ratings: Any,
    level: str = "ordinal",
    *,
    first_two: bool = False,
    unit: str = "unit",
    rater: str = "rater",
    value: str = "value",
    order: str | None = None,
    con: Connection | None = None,
) -> float:
    """Krippendorff's alpha of ratings with one row for each (unit, rater). Ratings may be missing.

    With `first_two`, only each unit's first two raters count: by the column `order`, or else by name.
    """
    check_choice("level", level, LEVELS)
    with session(con=con) as run:
        load_ratings(run, ratings, level, Field(unit), rater, value, order)
        alpha = run.rows("text_alpha", level=level, first_two=bool(first_two))[0]["alpha"]
    if alpha is None:
        raise InputError(f"alpha is undefined: {_UNDEFINED}.")
    return alpha


def agreement(
    warehouse: FilePath | Connection | None = None,
    *,
    ratings: Any = "ratings",
    level: str = "ordinal",
    unit: str = "unit",
    rater: str = "rater",
    value: str = "value",
    order: str | None = None,
    encoding: str | None = None,
    con: Connection | None = None,
    memory_limit: str | None = None,
    threads: int | None = None,
) -> Agreement:
    """Krippendorff's alpha on any scale, and how it stands to the customary limits."""
    check_choice("level", level, LEVELS)
    with session(warehouse, con, memory_limit=memory_limit, threads=threads, encoding=encoding) as run:
        notes = run.notes
        notes += load_ratings(run, ratings, level, Field(unit, option="--unit"), rater, value, order)
        return _agreement(run, level, order, notes)


def labels(
    warehouse: FilePath | Connection | None = None,
    *,
    ratings: Any = "ratings",
    level: str = "ordinal",
    unit: str = "unit",
    rater: str = "rater",
    value: str = "value",
    order: str | None = None,
    out: FilePath | None = None,
    pending: FilePath | None = None,
    overwrite: bool = False,
    encoding: str | None = None,
    con: Connection | None = None,
    memory_limit: str | None = None,
    threads: int | None = None,
) -> Labels:
    """Turn ratings of most, some, none and not enough information into yes-or-no labels."""
    check_choice("level", level, LEVELS)
    with session(warehouse, con, memory_limit=memory_limit, threads=threads, encoding=encoding) as run:
        notes = run.notes
        notes += load_ratings(run, ratings, "study", Field(unit, option="--unit"), rater, value, order)
        files = {
            "text_agreed": file_destination(run, out, "labels", overwrite),
            "text_pending": file_destination(run, pending, "pending adverts", overwrite),
        }
        run.make("text_consensus")
        for step, file in files.items():
            if file is not None:
                write_file(run, file, run.render(step, id=unit))
        agreed, waiting = run.arrow("text_agreed", id=unit), run.arrow("text_pending", id=unit)
        notes.append(written("the labels", out))
        if waiting.num_rows or pending:
            notes.append(written("the adverts that need a rater", pending, "--pending"))
        return Labels(run.arrow("text_outcomes"), _agreement(run, level, order, []), agreed, waiting, notes)


def load_ratings(
    run: Runner,
    source: Any,
    scale: str,
    unit: Field,
    rater: str = "rater",
    value: str = "value",
    order: str | None = None,
) -> list[str]:
    """Make `text_ratings`, and return notes for the summary."""
    fields = {
        "unit": unit,
        "rater": Field(rater, option=unit.option and "--rater"),
        "value": Field(value, "text", option=unit.option and "--value"),
        "turn": Field(order, "text", option=unit.option and "--order"),
    }
    run.make("text_read", into="text_rating_rows", source=read(run, source, "ratings", fields).relation)
    run.check("text_rating_problems", scale=scale)
    run.pipe("text_turn_dates")
    run.make("dates", source=run.ref("text_turn_dates"), column=order)
    run.check("date_problem")
    run.make("text_ratings")
    (counts,) = run.rows("text_rating_counts")
    return counted(
        ("Ratings left out for having no unit, rater or value", counts["n_incomplete"]),
        ("Repeated ratings counted once", counts["n_repeats"]),
    )


def _agreement(run: Runner, level: str, order: str | None, notes: list[str]) -> Agreement:
    import pyarrow as pa

    rows = [run.rows("text_alpha", level=level, first_two=first_two)[0] for first_two in (False, True)]
    table = pa.Table.from_pylist([row | {"verdict": _verdict(row["alpha"])} for row in rows])
    if order is None:
        notes.append("The first two raters are taken by name. --order names a column with their real order.")
    return Agreement(level, table, notes)


def _verdict(alpha: float | None) -> str:
    if alpha is None:
        return f"undefined: {_UNDEFINED}"
    if alpha >= RELIABLE:
        return f"at least {RELIABLE}: reliable"
    if alpha >= TENTATIVE:
        return f"between {TENTATIVE} and {RELIABLE}: fit for tentative conclusions only"
    return f"below {TENTATIVE}: too low to rely on"
