"""`text labels` and `text agreement`: what raters decided, and how well they agree."""

from dataclasses import dataclass, field
from typing import Any

lazy import pyarrow as pa

from ..arrays import ArrowTable
from ..engine.connection import Connection, session
from ..engine.runner import LiveChain, Runner
from ..errors import InputError
from ..io.destinations.files import file_destination, write_file
from ..io.postings import read_dates
from ..io.sources import Field, read
from ..jobs.opening import open_session
from ..options.declaration import command
from ..options.limits import check_choice
from ..options.text import ALPHA_LEVELS, AgreementOptions, LabelsOptions
from ..reports.sections import Section, as_text
from .adverts import note_counted, written

TENTATIVE, RELIABLE = 0.667, 0.8
_UNDEFINED = "it needs units with two ratings, and at least two different values among them"


@dataclass
class Agreement:
    """`table` has alpha for all raters and for each unit's first two."""

    level: str
    table: ArrowTable
    notes: list[str]

    def __str__(self) -> str:
        title = f"Krippendorff's alpha ({self.level})"
        return as_text([Section(title, table=self.table), Section(text="\n".join(self.notes))])


@dataclass
class Labels:
    """`table` has the labels, `pending` the units that need another rater, and `outcomes` the counts."""

    outcomes: ArrowTable
    agreement: Agreement
    table: ArrowTable = field(repr=False)
    pending: ArrowTable = field(repr=False)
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
    check_choice("level", level, ALPHA_LEVELS)
    with session(con=con) as run:
        alpha = load_ratings(run, ratings, level, Field(unit), rater, value, order).rows(
            "alpha", level=level, first_two=bool(first_two)
        )[0]["alpha"]
    if alpha is None:
        raise InputError(f"alpha is undefined: {_UNDEFINED}.")
    return alpha


@command(AgreementOptions)
def agreement(options: AgreementOptions) -> Agreement:
    """Krippendorff's alpha on any scale, and how it stands to the customary limits."""
    with open_session(options) as run:
        return _agreement(_load(run, options, options.level), options, run.notes)


@command(LabelsOptions)
def labels(options: LabelsOptions) -> Labels:
    """Turn ratings of most, some, none and not enough information into yes-or-no labels."""
    with open_session(options) as run:
        chain = _load(run, options, "study")
        files = {
            "agreed": file_destination(run, options.out, "labels", options.overwrite),
            "pending": file_destination(run, options.pending, "pending adverts", options.overwrite),
        }
        chain.make("consensus")
        for step, file in files.items():
            if file is not None:
                write_file(run, file, chain.query(step, id=options.unit))
        agreed, waiting = (chain.arrow(step, id=options.unit) for step in files)
        run.note(written("the labels", options.out))
        if waiting.num_rows or options.pending:
            run.note(written("the adverts that need a rater", options.pending, "--pending"))
        return Labels(chain.arrow("outcomes"), _agreement(chain, options, []), agreed, waiting, run.notes)


def _load(run: Runner, options: AgreementOptions, scale: str) -> LiveChain:
    unit = Field(options.unit, option="--unit")
    return load_ratings(run, options.ratings, scale, unit, options.rater, options.value, options.order)


def load_ratings(
    run: Runner,
    source: Any,
    scale: str,
    unit: Field,
    rater: str = "rater",
    value: str = "value",
    order: str | None = None,
) -> LiveChain:
    """A chain that has `ratings`."""
    fields = {
        "unit": unit,
        "rater": Field(rater, option=unit.option and "--rater"),
        "value": Field(value, "text", option=unit.option and "--value"),
        "turn": Field(order, "text", option=unit.option and "--order"),
    }
    rows = run.store_relation("rating_rows", read(run, source, "ratings", fields).relation)
    chain = run.chain("text/ratings", rating_rows=rows)
    chain.check("rating_problems", scale=scale)
    chain.make("ratings", dates=read_dates(run, chain.pipe("turn_dates"), order))
    (counts,) = chain.rows("rating_counts")
    note_counted(
        run,
        ("Ratings left out for having no unit, rater or value", counts["n_incomplete"]),
        ("Repeated ratings counted once", counts["n_repeats"]),
    )
    return chain


def _agreement(chain: LiveChain, options: AgreementOptions, notes: list[str]) -> Agreement:
    rows = [chain.rows("alpha", level=options.level, first_two=first_two)[0] for first_two in (False, True)]
    table = pa.Table.from_pylist([row | {"verdict": _verdict(row["alpha"])} for row in rows])
    if options.order is None:
        notes.append("The first two raters are taken by name. --order names a column with their real order.")
    return Agreement(options.level, table, notes)


def _verdict(alpha: float | None) -> str:
    if alpha is None:
        return f"undefined: {_UNDEFINED}"
    if alpha >= RELIABLE:
        return f"at least {RELIABLE}: reliable"
    if alpha >= TENTATIVE:
        return f"between {TENTATIVE} and {RELIABLE}: fit for tentative conclusions only"
    return f"below {TENTATIVE}: too low to rely on"
