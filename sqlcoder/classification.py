"""A classification: the valid codes, and their levels."""

import re
from typing import Any

from .chain import Chain
from .errors import InputError
from .runner import Runner
from .sources import Field, Picked, read

LEVELS = range(1, 9)
IN_MODELS = "model_classification"  # the table in which a saved model keeps the one that it was trained with


def pick(run: Runner, source: Any, target: str) -> Picked:
    """Its codes, with their parents or with a column for each level: the target's name with a smaller number."""
    fields = {
        "code": Field(target, other_names=["code"]),
        "parent": Field("parent", "text", required=False, other_names=["parent_code"]),
    }
    numbered = re.fullmatch(r"(.*)(\d)", target)
    for level in LEVELS:
        like_target = [f"{numbered[1]}{level}"] if numbered and level < int(numbered[2]) else []
        fields[f"level_{level}"] = Field(f"level_{level}", required=False, other_names=[*like_target, f"level{level}"])
    return read(run, source, "classification", fields)


def load(chain: Chain, picked: Picked | None) -> None:
    """Make `classification`, which has each listed code's levels. Without one, it is empty."""
    if picked is None:
        chain.pipe("no_classification", into="classification")
        return
    picked.define(chain, "picked_classification")
    n_levels = max((level for level in LEVELS if f"level_{level}" in picked.found), default=0)
    chain.make("listed_codes", "digit_levels", "classification", n_levels=n_levels)


def for_model(run: Runner, picked: Picked | None) -> list[str]:
    """The tables that a model needs in order to judge later postings' codes in the same way."""
    if picked is None:
        return []
    run.pipe(IN_MODELS, columns=list(picked.found))
    return [IN_MODELS]


def cut(run: Runner, sources: list[str], level: int | None) -> None:
    """Make `cut_codes` for the codes of these steps, and refuse a level to which they cannot be cut."""
    run.make("code_levels", "cut_codes", sources=sources, cut_to=level)
    if level is None:
        return
    (counts,) = run.rows("level_counts")
    if counts["n_unlisted"] * 2 > counts["n_codes"] and run.count("classification"):
        raise InputError(f'the classification lacks most of the codes, such as "{counts["unlisted"]}". Is it another?')
    if counts["n_unknown"] * 2 > counts["n_codes"]:
        raise InputError(
            f'the levels of codes such as "{counts["example"]}" cannot be told from their shape. '
            "Name a --classification that has a column parent, or columns level_1, level_2 and so on."
        )
    if counts["n_unknown"]:
        run.note(f'{counts["n_unknown"]:,} codes such as "{counts["example"]}" have no levels, and were not cut.')
    if counts["deepest"] and level > counts["deepest"]:
        run.note_unused(f"on codes of {counts['deepest']} levels", level=level)
