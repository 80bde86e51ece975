"""Evidence that a job goes without: what was not named and is not there, and what only labelled postings have."""

import shlex
from collections.abc import Collection
from dataclasses import replace

from .errors import InputError
from .postings import Columns
from .runner import Runner
from .sources import closest

NEAR_MISS = 0.9  # of difflib's likeness: about one slip in ten letters
ONE_SIDED, UNEVEN = 0.2, 0.6  # the other postings' share with a value, over the labelled ones'
FEWEST_TO_JUDGE = 5


def refuse_near_miss(usual: str, present: Collection[str], what: str, option: str) -> None:
    """A name that is nearly the usual one was meant to be read."""
    nearest, hint = closest(usual, list(present), NEAR_MISS)
    if nearest is not None:
        without = "--skills none" if option == "--skill" else f"{option} none"
        raise InputError(f'{what} "{usual}".{hint}\nName it with {option} {shlex.quote(nearest)}, or pass {without}.')


def one_sided(run: Runner, columns: Columns, can_leave_out: bool) -> list[str]:
    """The covariates and texts that labelled postings have and the others lack, such as the code's own label.

    Trusting one makes a model sure of itself on labelled postings, and wrong on those that it codes.
    """
    names, found = columns.evidence(), []
    for gap in run.rows("evidence_gaps", columns=list(names)) if names else []:
        name, labelled, others = list(names.values())[gap["place"]], gap["of_labelled"], gap["of_others"]
        shares = f"{labelled:.0%} of the labelled postings have it, and {others:.0%} of the others"
        if gap["is_empty"]:
            run.note(f'"{name}" is empty in all or nearly all postings, so it tells nothing.')
        elif gap["n_others"] < FEWEST_TO_JUDGE or (1 - labelled) ** gap["n_others"] > 0.01:  # it may be chance
            continue
        elif can_leave_out and others < ONE_SIDED * labelled:
            found.append(name)
            run.note(f'Left out "{name}": {shares}, so it would only flatter the model.')
        elif others < UNEVEN * labelled:
            run.note(f'The model reads "{name}", though {shares}. Confidence may run high on those that lack it.')
    return found


def without(columns: Columns, names: Collection[str]) -> Columns:
    return replace(
        columns,
        covariate=[name for name in columns.covariate if name not in names],
        text=[name for name in columns.text if name not in names],
    )
