"""Where results go. A result appears whole or not at all, and never in place of something that we did not make."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from .connection import FilePath, session
from .errors import InputError, SqlcoderError
from .files import no_glob
from .folders import is_untouched, replacing
from .runner import Runner
from .sources import find_table, name_parts
from .templates import Sql, identifier, literal

if TYPE_CHECKING:
    import pyarrow as pa

OURS = "made by sqlcoder"  # the comment of our tables, and the mark in our Parquet files
FROZEN = "frozen by sqlcoder"
FILE_KINDS = (".parquet", ".csv", ".tsv", ".xlsx")
MAX_SHEET_ROWS = 1_048_575


def table_destination(run: Runner, name: str, overwrite: bool = False) -> Sql:
    """The quoted name of a table that may be written."""
    existing = find_table(run, name)
    if existing is None:
        table = identifier(*name_parts(name))
        place = run.rows("find_schema", parts=name_parts(name)[:-1])
        if not all(name_parts(name)) or not name or not place:
            raise InputError(f'cannot write the table "{name}": there is no such schema.')
        return table
    if tuple(existing["place"]) in run.inputs:
        raise InputError(f'"{name}" is an input of this job. Choose another destination.')
    if existing["is_view"] or existing["comment"] == FROZEN:
        raise InputError(f'"{name}" is a {"view" if existing["is_view"] else "frozen run"}. Choose another name.')
    if existing["comment"] != OURS and not overwrite:
        raise InputError(
            f'the table "{name}" exists, and sqlcoder did not make it. Choose another name, or pass --overwrite.'
        )
    return identifier(*existing["place"])


def write_table(run: Runner, table: Sql, select: str, comment: str = OURS) -> None:
    """Call it inside `run.transaction()`."""
    run.execute(f"CREATE OR REPLACE TABLE {table} AS\n{select}", "publish")
    run.execute(f"COMMENT ON TABLE {table} IS {literal(comment)}", "publish")


def file_destination(run: Runner, out: FilePath, overwrite: bool = False) -> Path:
    """`Runner.claim` for a table."""
    if Path(out).suffix.lower() not in FILE_KINDS:
        raise InputError(f'cannot write "{out}": its name must end in {", ".join(FILE_KINDS)}.')
    return run.claim(out, _is_ours, overwrite)


def check_fits(path: Path | None, n_rows: int) -> None:
    if path is not None and path.suffix.lower() == ".xlsx" and n_rows > MAX_SHEET_ROWS:
        raise InputError(f"a sheet holds {MAX_SHEET_ROWS:,} rows, and the result has {n_rows:,}. Write Parquet or CSV.")


def write_file(run: Runner, path: Path, select: str) -> None:
    with replacing(path) as draft:
        match path.suffix.lower():
            case ".parquet":
                options = f"FORMAT parquet, KV_METADATA {{created_with: {literal(OURS)}}}"
                run.execute(f"COPY (\n{select}\n) TO {literal(draft)} ({options})", "publish")
            case ".xlsx":
                _write_sheet(draft, run.arrow_of(select, "publish"))
            case _:
                rows = run.render("inert_cells", source=Sql(f"(\n{select}\n)"), columns=run.describe(select))
                delimiter = "\t" if path.suffix.lower() == ".tsv" else ","
                options = f"FORMAT csv, HEADER, DELIMITER {literal(delimiter)}"
                run.execute(f"COPY (\n{rows}\n) TO {literal(draft)} ({options})", "publish")


def save_table(run: Runner, table: pa.Table, out: FilePath | None, overwrite: bool = False) -> None:
    """Write a small result to a file, if one is named."""
    if out is not None:
        write_arrow(run, file_destination(run, out, overwrite), table)


def write_arrow(run: Runner, path: Path, table: pa.Table) -> None:
    place = "sqlcoder_row"
    numbered = run.register("saved", table.append_column(place, [list(range(table.num_rows))]))
    write_file(run, path, f"SELECT * EXCLUDE ({place}) FROM {numbered} ORDER BY {place}")


def _is_ours(path: Path) -> bool:
    """People edit sheets and text files in place, so those are ours only while they are untouched."""
    if is_untouched(path):
        return True
    if path.suffix.lower() == ".parquet":
        with suppress(SqlcoderError), session() as run:  # a failure here must not end a caller's transaction
            return run.peek("parquet_mark", path=no_glob(path)) == OURS
    return False


def _write_sheet(path: Path, table: pa.Table) -> None:
    import xlsxwriter

    check_fits(path, table.num_rows)
    options = {"constant_memory": True, "tmpdir": str(path.parent), "default_date_format": "yyyy-mm-dd"}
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
                sheet.write_row(number, 0, row)
    except xlsxwriter.exceptions.XlsxFileError as error:
        raise SqlcoderError(f"cannot write the sheet: {error}") from error
