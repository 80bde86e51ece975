"""A review sheet as a workbook that people can work in."""

from pathlib import Path
from typing import Any

lazy import pyarrow as pa
lazy from xlsxwriter.utility import xl_col_to_name

from ..review_sources import DECISION, FIRST_SUGGESTION
from .workbooks import new_workbook

CANNOT_TELL = "cannot tell"
N_OFFERED = 4  # three codes, and "cannot tell"
LINE_HEIGHT, MOST_LINES = 14, 8
HELP = (
    'Fill in the column "decision" of the first sheet. Nothing else that you change there is read.',
    'Choose from the cell\'s list, or type any code of the sheet "codes".',
    "If the right code is not there, type it too, and tell whoever sent you the sheet: the list may need it first.",
    f'Write "{CANNOT_TELL}" if the posting does not say enough. An empty cell is no decision.',
    'To take back a decision that was loaded, write "withdraw".',
    "You may sort and filter the rows, and save as xlsx, ods or CSV. Keep the first column as it is.",
)
OF_DOUBTFUL = "The rows that settle the most doubt come first. A decision holds for all of a row's copies."
OF_SAMPLE = (
    "This is a random sample. Work from the top and skip no row: each one that is skipped makes the figure less sure."
)


def write_review_sheet(path: Path, rows: pa.Table, codes: pa.Table) -> None:
    is_sample = FIRST_SUGGESTION not in rows.column_names
    with new_workbook(path) as book:
        sheet, lookup, notes = map(book.add_worksheet, ("review", "codes", "help"))
        offers = [] if is_sample else list(map(_offers, rows.to_pylist()))
        _write_rows(book, sheet, rows, offers)
        _write_rows(book, lookup, codes, [])
        _offer_codes(sheet, rows, f"=codes!$A$2:$A${codes.num_rows + 1}" if is_sample else None)
        notes.set_column(0, 0, 120)
        notes.write_column(0, 0, [*HELP, OF_SAMPLE if is_sample else OF_DOUBTFUL])


def _offers(row: dict[str, Any]) -> list[str]:
    codes = (" | ".join(filter(None, [row[f"code_{n}"], row.get(f"label_{n}")])) for n in range(1, N_OFFERED))
    return [*filter(None, codes), CANNOT_TELL]


def _offer_codes(sheet: Any, rows: pa.Table, source: str | None) -> None:
    """A list stays in place when rows are sorted, so it points at hidden cells, which move with their row."""
    first, last = (xl_col_to_name(rows.num_columns + n) for n in (0, N_OFFERED - 1))
    rule = {"validate": "list", "source": source or f"=${first}2:${last}2", "show_error": False}
    column = rows.column_names.index(DECISION)
    sheet.data_validation(1, column, max(rows.num_rows, 1), column, rule)


def _write_rows(book: Any, sheet: Any, table: pa.Table, offers: list[list[str]]) -> None:
    names, columns = table.column_names, [column.to_pylist() for column in table.columns]
    widths = list(map(_width, names, columns, strict=True))
    styles = [book.add_format(_style(field.name, str(field.type))) for field in table.schema]
    hidden = [f"choice_{n}" for n in range(1, N_OFFERED + 1)] if offers else []
    for place, (width, style) in enumerate(zip(widths, styles, strict=True)):
        sheet.set_column(place, place, width, style)
    if hidden:
        sheet.set_column(len(names), len(names) + len(hidden) - 1, None, styles[0], {"hidden": True})
    heading = book.add_format({"bold": True, "bottom": 1, "bg_color": "#E7EBF0"})
    for place, name in enumerate([*names, *hidden]):
        sheet.write_string(0, place, name, heading)
    for number, row in enumerate(zip(*columns, strict=True), 1):
        lines = max(len(str(cell or "")) * 1.1 // width + 1 for cell, width in zip(row, widths, strict=True))
        sheet.set_row(number, LINE_HEIGHT * min(lines, MOST_LINES) + 3)
        for place, (cell, style) in enumerate(zip(row, styles, strict=True)):
            (sheet.write_string if isinstance(cell, str) else sheet.write)(number, place, cell, style)
        for place, offer in enumerate(offers[number - 1] if offers else [], len(names)):
            sheet.write_string(number, place, offer, styles[0])
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, table.num_rows, len(names) + len(hidden) - 1)


def _style(name: str, type: str) -> dict[str, Any]:
    """Text cells, so that a code that is typed in stays as it is typed."""
    number_format = {"double": "0%", "int64": "0"}.get(type, "@")
    style = {"num_format": number_format, "align": "left", "valign": "top", "text_wrap": True}
    return style | ({"bg_color": "#FFF8DC", "border": 1, "border_color": "#D0D0D0"} if name == DECISION else {})


def _width(name: str, cells: list[Any]) -> int:
    """Wide enough for most cells on one line or, if they are long, on a few."""
    lengths = sorted(len(str(cell)) for cell in cells if isinstance(cell, str))
    usual = lengths[len(lengths) * 9 // 10] if lengths else 0
    wanted = 28 if name == DECISION else 70 if usual > 400 else 45 if usual > 60 else min(usual + 2, 28)
    return max(wanted, min(len(name) + 2, 22))
