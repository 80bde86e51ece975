"""Workbooks, and Stata and SPSS files. They are read into memory."""

import datetime
from collections.abc import Collection
from importlib.util import find_spec
from pathlib import Path
from typing import Any

lazy import pyarrow as pa
lazy import pyreadstat
lazy from python_calamine import CalamineError, CalamineWorkbook

from ...engine.runner import Runner
from ...engine.templates import Sql
from ...errors import InputError
from ...names import fold_name
from .headers import ROW_NUMBER, find_header, note_repeated_headers


def workbook(run: Runner, path: Path, wanted: Collection[str], keys: Collection[str]) -> Sql:
    """The sheet that has the wanted columns, with its cells as text."""
    try:
        with CalamineWorkbook.from_path(path) as book:
            opened = (book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names)
            sheets = {sheet.name: sheet.to_python(skip_empty_area=False) for sheet in opened}
    except CalamineError as error:
        raise InputError(f'cannot read "{path}": {error}') from error
    headers = {name: header for name, rows in sheets.items() if (header := find_header(rows, wanted))}
    if not headers:
        raise InputError(f'"{path}" is empty.')
    best, *others = sorted(headers, key=lambda name: headers[name].fit, reverse=True)
    header = headers[best]
    if header.n_wanted and others and headers[others[0]].n_wanted == header.n_wanted:
        raise InputError(f'"{path}" has these columns on two sheets, "{best}" and "{others[0]}". Save each as a file.')
    first, *below = sheets[best][header.place :]
    rows, columns = [row for row in below if row != first], {}
    note_repeated_headers(run, len(below) - len(rows), f'"{path}"')
    for position, name in enumerate(header.column_names(f'"{path}"', wanted)):
        if fold_name(name) in keys:
            _refuse_converted(path, name, [row[position] for row in below], header.place + 2)
        columns[name] = pa.array([_cell_text(row[position]) for row in rows], pa.string())
    if ROW_NUMBER in wanted:
        numbers = [number for number, row in enumerate(below, header.place + 2) if row != first]
        columns[ROW_NUMBER] = pa.array(numbers, pa.int64())
    return run.register("sheet", pa.table(columns))


def _refuse_converted(path: Path, column: str, cells: list[Any], first_row: int) -> None:
    for row, cell in enumerate(cells, first_row):
        inexact = isinstance(cell, float | int) and (cell % 1 != 0 or abs(cell) >= 1e15)  # Excel keeps 15 digits
        if inexact or isinstance(cell, datetime.date | datetime.time | datetime.timedelta):
            raise InputError(
                f'column "{column}" of "{path}" holds {cell} in row {row} as a number or date, so digits may be lost. '
                "Format the column as Text before the codes go in, and export it again."
            )


def _cell_text(cell: Any) -> str | None:
    if isinstance(cell, float) and cell.is_integer():
        cell = int(cell)
    return None if cell == "" else str(cell)


def statistical_file(run: Runner, path: Path, wanted: Collection[str]) -> Sql:
    """A Stata or SPSS file. A variable that only numbers its labels, as `encode` and factors do, gives those."""
    if find_spec("pyreadstat") is None:
        raise InputError(f'reading "{path}" needs pyreadstat. In the folder of sqlcoder, run: pip install ".[stats]"')
    read = pyreadstat.read_dta if path.suffix.lower() == ".dta" else pyreadstat.read_sav
    try:
        values, about = read(path, output_format="dict")
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError) as error:
        raise InputError(f'cannot read "{path}": {error}') from error
    columns = {}
    for name, cells in values.items():
        is_single = about.readstat_variable_types[name] == "float"  # which has lost digits from 2^24 on
        columns[name] = pa.array(cells, pa.float32() if is_single else None)
        labels = about.variable_value_labels.get(name, {})
        if _only_numbers_labels(cells, labels):
            columns[name] = pa.array([labels.get(cell) for cell in cells], pa.string())
            if fold_name(name) in wanted:
                run.note(f'Read column "{name}" of "{path}" by its value labels, as its values only number them.')
    return run.register("statistics", pa.table(columns))


def _only_numbers_labels(cells: list[Any], labels: dict[Any, str]) -> bool:
    is_numbering = set(labels) in (set(range(len(labels))), set(range(1, len(labels) + 1)))
    return bool(labels) and is_numbering and set(cells) <= {*labels, None}
