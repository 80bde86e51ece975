"""A table as an xlsx workbook."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, time
from decimal import Decimal
from numbers import Number
from pathlib import Path
from typing import Any

lazy import pyarrow as pa
lazy import xlsxwriter

from ... import __version__
from ...errors import InputError, SqlcoderError

MAX_SHEET_ROWS, MAX_CELL_LENGTH = 1_048_575, 32_767
_OUTWARD: Mapping[str, Callable[[float], float]] = {"lower": math.floor, "upper": math.ceil}
_ROUNDING = (
    "Figures are shown as whole postings and held to one decimal, and bounds are rounded outward. "
    "So they may not add up exactly here, as they do in a CSV or Parquet file."
)


@dataclass(frozen=True)
class Notes:
    """For a table of counts that people will read: it is rounded, and these go on a second sheet."""

    about: Mapping[str, str]
    meaning: Sequence[str]


def write_workbook(path: Path, table: pa.Table, notes: Notes | None) -> None:
    with new_workbook(path) as book:
        _write_table(book, table, is_for_reading=notes is not None)
        if notes is not None:
            _write_notes(book, notes)


@contextmanager
def new_workbook(path: Path) -> Iterator[Any]:
    """Each sheet must be written row by row."""
    options = {"constant_memory": True, "tmpdir": str(path.parent), "default_date_format": "yyyy-mm-dd"}
    options |= {"nan_inf_to_errors": True, "remove_timezone": True}
    try:
        with xlsxwriter.Workbook(path, options) as book:
            yield book
    except xlsxwriter.exceptions.XlsxFileError as error:
        raise SqlcoderError(f"cannot write the sheet: {error}") from error


def _write_table(book: Any, table: pa.Table, is_for_reading: bool) -> None:
    sheet, as_text = book.add_worksheet("Totals" if is_for_reading else None), book.add_format({"num_format": "@"})
    as_count = book.add_format({"num_format": "#,##0"}) if is_for_reading else None
    sheet.add_write_handler(str, lambda sheet, row, column, text, *_: sheet.write_string(row, column, text, as_text))
    for place, column in enumerate(table.schema):  # so that a code typed in later stays text too
        width = 60 if is_for_reading and column.name == "label" else 18
        sheet.set_column(place, place, width, as_text if column.type == "string" else as_count)
    sheet.write_row(0, 0, table.column_names)
    if is_for_reading:
        sheet.freeze_panes(1, 0)
    rows = (row for batch in table.to_batches(50_000) for row in zip(*batch.to_pydict().values(), strict=True))
    for number, row in enumerate(rows, 1):
        cells = map(_rounded, table.column_names, row, strict=True) if is_for_reading else map(_cell, row)
        if sheet.write_row(number, 0, cells):  # it stops at a cell that does not fit
            name, cell = max(zip(table.column_names, row, strict=True), key=lambda each: _length(each[1]))
            raise InputError(
                f'a cell of a sheet holds {MAX_CELL_LENGTH:,} characters, and column "{name}" has '
                f'{_length(cell):,} in the row of "{str(row[0])[:40]}". Write Parquet or CSV.'
            )


def _write_notes(book: Any, notes: Notes) -> None:
    sheet = book.add_worksheet("About")
    sheet.set_column(0, 0, 20, book.add_format({"bold": True, "valign": "top"}))
    sheet.set_column(1, 1, 100, book.add_format({"text_wrap": True, "valign": "top"}))
    lines = [*notes.about.items(), ("Made", f"{date.today()}, with sqlcoder {__version__}")]
    lines += [("Figures", text) for text in notes.meaning] + [("Rounding", _ROUNDING)]
    for number, line in enumerate(line for line in lines if line[1]):
        for place, text in enumerate(line):
            sheet.write_string(number, place, text)


def _rounded(name: str, value: Any) -> Any:
    if not isinstance(value, float):
        return _cell(value)
    return _OUTWARD[name](round(value, 6)) if name in _OUTWARD else round(value, 1) + 0


def _cell(value: Any) -> Any:
    """What a sheet has no cell for becomes text, and so does a whole number of more than its 15 digits."""
    is_long = isinstance(value, int | Decimal) and not -(10**15) < value < 10**15
    return str(value) if is_long or not isinstance(value, str | Number | date | time | None) else value


def _length(cell: Any) -> int:
    return len(str(cell).encode("utf-16-le")) // 2  # as a sheet counts
