"""Evidence that a job goes without: what was not named and is not there, and what only labelled postings have."""

import shlex
from collections.abc import Collection, Mapping
from dataclasses import replace

from ..engine.runner import Runner
from ..errors import InputError
from ..names import closest
from .columns import Columns
from .postings import Postings, step_on_all
from .sources import NEAR_MISS

ONE_SIDED, UNEVEN = 0.2, 0.6  # the other postings' share with a value, over the labelled ones'
FEWEST_TO_JUDGE, CHANCE = 5, 0.01  # a gap among few postings may be an accident


def refuse_near_miss(usual: str, present: Collection[str], what: str, option: str) -> None:
    """A name that is nearly the usual one was meant to be read."""
    nearest, hint = closest(usual, list(present), NEAR_MISS)
    if nearest is not None:
        otherwise = {"--skill": ", or pass --skills none", "--target": ""}.get(option, f", or pass {option} none")
        raise InputError(f'{what} "{usual}".{hint}\nName it with {option} {shlex.quote(nearest)}{otherwise}.')


def shares_to_keep(run: Runner, postings: Postings, can_change: bool) -> dict[str, float]:
    """For evidence that labelled postings have more often than the others, the share of its values to learn from.

    Trusting it, as with the code's own label, makes a model right on labelled postings and wrong on those it codes.
    """
    columns = postings.columns
    shares: dict[str, float] = {}
    if not (names := _judged(columns)):
        return {}
    counts = step_on_all(run, postings, "inputs/evidence_counts", input_counts=postings.counts, columns=list(names))
    for gap in run.rows("inputs/evidence_gaps", evidence_counts=counts):
        field, name = list(names.items())[gap["place"]]
        labelled, others = gap["of_labelled"], gap["of_others"]
        found = f"{labelled:.0%} of the labelled postings have it, and {others:.0%} of the others"
        again = "" if can_change else " Train the model again without it."
        if gap["is_empty"] and field in columns.evidence():
            run.note(f'"{name}" is empty in all or nearly all postings, so it tells nothing.{again}')
        elif gap["n_others"] < FEWEST_TO_JUDGE:
            if gap["names_the_code"] and field != "group_code":
                run.note(f'"{name}" has one value for each code. If it is their label, leave it out.')
        elif others >= UNEVEN * labelled or (1 - labelled) ** (gap["n_others"] * (1 - others / labelled)) > CHANCE:
            continue
        elif field == "group_code" or not can_change:
            run.note(f'"{name}" is read, though {found}. Figures from labelled postings do not hold for the others.')
        elif others < ONE_SIDED * labelled:
            shares[field] = 0.0
            run.note(f'Left out "{name}": {found}, so it misleads.')
        elif field != "sector_code":
            shares[field] = round(others / labelled, 2)
            run.note(f'"{name}" is hidden on some labelled postings, to make them like the others: {found}.')
    return shares


def _judged(columns: Columns) -> dict[str, str]:
    keys = {"group_code": columns.restrictor, "sector_code": columns.sector}
    return {field: name for field, name in keys.items() if name and name != "none"} | columns.evidence()


def left_out(columns: Columns, shares: Mapping[str, float]) -> list[str]:
    return [name for field, name in _judged(columns).items() if shares.get(field) == 0]


def without(columns: Columns, names: Collection[str]) -> Columns:
    return replace(
        columns,
        sector="none" if columns.sector in names else columns.sector,
        covariate=[name for name in columns.covariate if name not in names],
        text=[name for name in columns.text if name not in names],
    )
