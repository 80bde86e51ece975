"""Read adverts: one row for each id, with a count of what was left out."""

from collections.abc import Mapping, Sequence
from typing import Any

from ..arguments import MAX_TEXT_LENGTH
from ..connection import FilePath
from ..errors import InputError
from ..runner import Runner
from ..sources import Field, read


def load_adverts(run: Runner, source: Any, id: str, fields: Mapping[str, Field]) -> list[str]:
    """Make `text_adverts`, and return notes for the summary."""
    picked = read(run, source, "ads", {"id": Field(id, option="--id"), **fields})
    run.make("text_read", into="text_rows", source=picked.relation)
    run.make("text_index", prefer=list(fields))
    run.pipe("text_adverts")
    (counts,) = run.rows("text_row_counts")
    if counts["n_without_id"] and not run.count("text_index"):
        raise InputError(f'the id column "{id}" is empty in every advert. Name another with --id.')
    return counted(
        ("Rows left out for having no id", counts["n_without_id"]),
        ("Rows merged with another of the same id", counts["n_repeats"]),
    )


def text_fields(columns: Sequence[str], required: bool = True) -> dict[str, Field]:
    return {f"text_{place}": Field(column, "text", required, "--text") for place, column in enumerate(columns)}


def check_texts(run: Runner, columns: Sequence[str]) -> list[str]:
    """Refuse a text that is too long, and return a note on each column that is empty throughout."""
    extents = run.rows("text_extents", columns=columns, max_length=MAX_TEXT_LENGTH)
    for each in extents:
        if each["too_long"] is not None:
            limit = f"the limit of {MAX_TEXT_LENGTH:,} characters"
            raise InputError(f'column "{each["name"]}" of advert {each["too_long"]} is longer than {limit}.')
    return [f'The text column "{each["name"]}" is empty in every advert.' for each in extents if each["is_empty"]]


def counted(*counts: tuple[str, int]) -> list[str]:
    """A note for each count that is not zero."""
    return [f"{what}: {n:,}." for what, n in counts if n]


def written(what: str, path: FilePath | None, option: str = "--out") -> str:
    return f'Wrote {what} to "{path}".' if path is not None else f"To keep {what}, give {option} FILE."
