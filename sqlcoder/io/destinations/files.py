"""Results as files. One appears whole or not at all, and replaces only what the same command wrote there."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import overload

lazy import pyarrow as pa

from ...engine.chain import Table, as_table
from ...engine.connection import session
from ...engine.folders import FilePath, is_untouched, not_ours, replacing
from ...engine.runner import Runner
from ...engine.templates import literal, no_glob
from ...errors import InputError, SqlcoderError
from ..sources import column_types, relations
from ..tables import OURS
from .workbooks import MAX_SHEET_ROWS, Notes, write_workbook

FILE_KINDS = (".parquet", ".csv", ".tsv", ".xlsx")


@dataclass(frozen=True)
class OutFile:
    path: Path
    content: str  # what the file is marked as holding, such as "totals"
    kept_columns: frozenset[str] = frozenset()  # those that the new file must have, to take the old one's place

    @property
    def is_workbook(self) -> bool:
        return self.path.suffix.lower() == ".xlsx"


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
    if file is not None and file.is_workbook and n_rows > MAX_SHEET_ROWS:
        raise InputError(f"a sheet holds {MAX_SHEET_ROWS:,} rows, and the result has {n_rows:,}. Write Parquet or CSV.")


def write_file(run: Runner, file: OutFile, source: Table, model_id: str = "", notes: Notes | None = None) -> None:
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
                write_workbook(draft, cells, notes)
            case _:
                rows = run.query("system/inert_cells", source=source, columns=run.describe(select))
                options = f"FORMAT csv, HEADER, DELIMITER {literal(chr(9) if suffix == '.tsv' else ',')}"
                run.execute(f"COPY {rows} TO {literal(draft)} ({options})", "publish")


def write_arrow(run: Runner, file: OutFile | None, table: pa.Table, notes: Notes | None = None) -> None:
    """Write a small result, if it has a destination."""
    if file is not None:
        place = "sqlcoder_row"
        numbered = run.register("saved", table.append_column(place, [list(range(table.num_rows))]))
        rows = as_table("publish", f"SELECT * EXCLUDE ({place}) FROM {numbered} ORDER BY {place}")
        write_file(run, file, rows, notes=notes)
