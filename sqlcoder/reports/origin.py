"""Where a report's data came from. A report is sent to others, so it names files and never their folders."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ..addresses import is_server
from ..io.files.formats import is_file
from .sections import Section
from .words import listed

MOST_FILES = 3
_VENDOR_CODES = re.compile(r"(?:id)?(cp2021|cp2011|esco)(?:_id)?_level_(\d)", re.IGNORECASE)
# How the notes start that concern only whoever ran the job, or that a page says in its own words.
_NOT_FOR_READERS = ("--", "Not named and not there", "Read the itaposts", "Copies kept in the fold", "Learned from")


def source_name(source: Any, warehouse: Any = None) -> str:
    """`source` is what an option such as --postings holds. None is the warehouse's usual table."""
    database = Path(warehouse).name if isinstance(warehouse, str | os.PathLike) else "a database"
    database = "a PostgreSQL database" if is_server(warehouse) else database
    if source is None:
        return database
    if is_file(source):
        names = [Path(each).name for each in (source if isinstance(source, list | tuple) else [source])]
        return listed(names if len(names) <= MOST_FILES else [names[0], f"{len(names) - 1:,} other files"])
    return f'table "{source}" of {database}' if isinstance(source, str) else "a table passed from Python"


def classification_name(column: str) -> str | None:
    """What a vendor's column of codes stands for, as idesco_level_4 does for "ESCO level 4"."""
    codes = _VENDOR_CODES.fullmatch(column)
    return f"{codes[1].upper()} level {codes[2]}" if codes else None


def column_names(*columns: str) -> str:
    named = listed([f'"{column}"' for column in columns])
    if len(columns) == 1 and (classification := classification_name(columns[0])):
        return f"{classification} (column {named})"
    return f"column{'s' if len(columns) > 1 else ''} {named}" if columns else ""


def notes_section(notes: Sequence[str]) -> Section:
    def without_folder(quoted: re.Match[str]) -> str:
        return f'"{Path(quoted[1]).name}"' if os.path.exists(quoted[1]) else quoted[0]  # "n/a" is no path

    kept = [re.sub(r'"([^"]+)"', without_folder, note) for note in notes if not note.startswith(_NOT_FOR_READERS)]
    return Section("Notes on the data", "\n".join(kept))
