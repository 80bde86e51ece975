"""Results as files. One appears whole or not at all, and replaces only what the same command wrote there."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from datetime import date, time
from decimal import Decimal
from numbers import Number
from pathlib import Path
from typing import TYPE_CHECKING, Any, overload

from ...engine.chain import Table, as_table
from ...engine.connection import session
from ...engine.folders import FilePath, is_untouched, not_ours, replacing
from ...engine.runner import Runner
from ...engine.templates import literal, no_glob
from ...errors import InputError, SqlcoderError
from ..sources import column_types, relations
from ..tables import OURS

if TYPE_CHECKING:
    import pyarrow as pa

FILE_KINDS = (".parquet", ".csv", ".tsv", ".xlsx")
MAX_SHEET_ROWS, MAX_CELL_LENGTH = 1_048_575, 32_767


@dataclass(frozen=True)
class OutFile:
    path: Path
    content: str  # what the file is marked as holding, such as "totals"
    kept_columns: frozenset[str] = frozenset()  # those that the new file must have, to take the old one's place


@overload
def file_destination(run: Runner, out: FilePath, content: str, overwrite: bool) -> OutFile: ...
@overload
def file_destination(run: Runner, out: FilePath | None, content: str, overwrite: bool) -> OutFile | None: ...
def file_destination(run: Runner, out: FilePath | None, content: str, overwrite: bool) -> OutFile | None:
    """`Runner.claim` for a table, if a file is named."""
    if out is None:
        return None
    if Path(out).suffix.lower() not in FILE_KINDS:
        raise InputError(f'cannot write "{out}": its name must end in {", ".join(FILE_KINDS)}.')
    path = run.claim(out, lambda path: _holds(path, content) or _holds(path, ""), overwrite)
    if overwrite or not path.exists() or _holds(path, content):
        return OutFile(path, content)
    with session() as reader:  # format 1 does not say what a file holds, so its columns must tell
        return OutFile(path, content, frozenset(column_types(reader, next(relations(reader, path, content, {})))))


def _holds(path: Path, content: str) -> bool:
    """People edit sheets and text files in place, so those are ours only while they are untouched."""
    return is_untouched(path, content) or parquet_mark(path, "holds") == content


def parquet_mark(path: Path, key: str) -> str | None:
    """What a Parquet file of ours says under this key, or "". None for any other file."""
    if path.suffix.lower() == ".parquet" and path.is_file():
        with suppress(SqlcoderError), session() as run:  # a failure here must not end a caller's transaction
            return run.peek(run.query("system/parquet_mark", path=no_glob(path), key=key, maker=OURS))
    return None


def check_fits(file: OutFile | None, n_rows: int) -> None:
    if file is not None and file.path.suffix.lower() == ".xlsx" and n_rows > MAX_SHEET_ROWS:
        raise InputError(f"a sheet holds {MAX_SHEET_ROWS:,} rows, and the result has {n_rows:,}. Write Parquet or CSV.")


def write_file(run: Runner, file: OutFile, source: Table, model_id: str = "") -> None:
    suffix, select = file.path.suffix.lower(), source.select
    if file.kept_columns and not file.kept_columns <= set(run.describe(select)):
        raise not_ours(file.path)
    with replacing(file.path, file.content) as draft:
        match suffix:
            case ".parquet":
                marks = {"created_with": OURS, "holds": file.content} | ({"model_id": model_id} if model_id else {})
                options = f"FORMAT parquet, KV_METADATA {literal(marks)}"
                run.execute(f"COPY {source} TO {literal(draft)} ({options})", "publish")
            case ".xlsx":
                cells = run.arrow_of(source)
                check_fits(file, cells.num_rows)
                _write_sheet(draft, cells)
            case _:
                rows = run.query("system/inert_cells", source=source, columns=run.describe(select))
                options = f"FORMAT csv, HEADER, DELIMITER {literal(chr(9) if suffix == '.tsv' else ',')}"
                run.execute(f"COPY {rows} TO {literal(draft)} ({options})", "publish")


def write_arrow(run: Runner, file: OutFile | None, table: pa.Table) -> None:
    """Write a small result, if it has a destination."""
    if file is not None:
        place = "sqlcoder_row"
        numbered = run.register("saved", table.append_column(place, [list(range(table.num_rows))]))
        write_file(run, file, as_table("publish", f"SELECT * EXCLUDE ({place}) FROM {numbered} ORDER BY {place}"))


def _cell(value: Any) -> Any:
    """What a sheet has no cell for becomes text, and so does a whole number of more than its 15 digits."""
    is_long = isinstance(value, int | Decimal) and not -(10**15) < value < 10**15
    return str(value) if is_long or not isinstance(value, str | Number | date | time | None) else value


def _length(cell: Any) -> int:
    return len(str(cell).encode("utf-16-le")) // 2  # as a sheet counts


def _write_sheet(path: Path, table: pa.Table) -> None:
    import xlsxwriter

    options = {"constant_memory": True, "tmpdir": str(path.parent), "default_date_format": "yyyy-mm-dd"}
    options |= {"nan_inf_to_errors": True, "remove_timezone": True}
    try:
        with xlsxwriter.Workbook(path, options) as book:
            sheet, as_text = book.add_worksheet(), book.add_format({"num_format": "@"})
            sheet.add_write_handler(
                str, lambda sheet, row, column, text, *_: sheet.write_string(row, column, text, as_text)
            )
            for place, column in enumerate(table.schema):  # so that a code typed in later stays text too
                sheet.set_column(place, place, 18, as_text if column.type == "string" else None)
            sheet.write_row(0, 0, table.column_names)
            rows = (row for batch in table.to_batches(50_000) for row in zip(*batch.to_pydict().values(), strict=True))
            for number, row in enumerate(rows, 1):
                if sheet.write_row(number, 0, map(_cell, row)):  # it stops at a cell that does not fit
                    name, cell = max(zip(table.column_names, row, strict=True), key=lambda each: _length(each[1]))
                    raise InputError(
                        f'a cell of a sheet holds {MAX_CELL_LENGTH:,} characters, and column "{name}" has '
                        f'{_length(cell):,} in the row of "{str(row[0])[:40]}". Write Parquet or CSV.'
                    )
    except xlsxwriter.exceptions.XlsxFileError as error:
        raise SqlcoderError(f"cannot write the sheet: {error}") from error
