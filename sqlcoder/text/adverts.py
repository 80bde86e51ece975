"""Read adverts: one row for each id, with a count of what was left out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ..engine.chain import Table
from ..engine.folders import FilePath
from ..engine.runner import Runner
from ..engine.templates import Sql
from ..errors import InputError
from ..io.sources import Field, read
from ..options.limits import MAX_TEXT_LENGTH


@dataclass(frozen=True)
class AdvertTables:
    rows: Table  # as they were read
    index: Sql  # a number for each id, with the row that counts
    distinct: Table


def load_adverts(run: Runner, source: Any, id: str, fields: Mapping[str, Field]) -> AdvertTables:
    picked = read(run, source, "ads", {"id": Field(id, option="--id"), **fields})
    rows = run.store_relation("advert_rows", picked.relation)
    chain = run.chain("text/adverts", advert_rows=rows)
    index = chain.make("advert_index", prefer=list(fields))
    (counts,) = chain.rows("row_counts")
    if counts["n_without_id"] and not run.count(index):
        raise InputError(f'the id column "{id}" is empty in every advert. Name another with --id.')
    note_counted(
        run,
        ("Rows left out for having no id", counts["n_without_id"]),
        ("Rows merged with another of the same id", counts["n_repeats"]),
    )
    return AdvertTables(rows, index, chain.pipe("adverts"))


def text_fields(columns: Sequence[str], required: bool = True) -> dict[str, Field]:
    return {f"text_{place}": Field(column, "text", required, "--text") for place, column in enumerate(columns)}


def check_texts(run: Runner, rows: Sql, columns: Sequence[str]) -> list[str]:
    """Refuse a text that is too long, and return a note on each column that is empty throughout."""
    extents = run.rows("text/adverts/extents", advert_rows=rows, columns=columns, max_length=MAX_TEXT_LENGTH)
    for each in extents:
        if each["too_long"] is not None:
            limit = f"the limit of {MAX_TEXT_LENGTH:,} characters"
            raise InputError(f'column "{each["name"]}" of advert {each["too_long"]} is longer than {limit}.')
    return [f'The text column "{each["name"]}" is empty in every advert.' for each in extents if each["is_empty"]]


def note_counted(run: Runner, *counts: tuple[str, int]) -> None:
    """A note for each count that is not zero."""
    for what, n in counts:
        if n:
            run.note(f"{what}: {n:,}.")


def written(what: str, path: FilePath | None, option: str = "--out") -> str:
    return f'Wrote {what} to "{path}".' if path is not None else f"To keep {what}, give {option} FILE."
