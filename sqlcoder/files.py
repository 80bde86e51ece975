"""Turn one file into relations that DuckDB can scan. Cells of text files and sheets stay text."""

import csv
import datetime
import gzip
import io
import itertools
import re
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import IO, Any

from .errors import InputError
from .runner import Runner
from .templates import Sql, literal, render

TEXT_SUFFIXES = (".csv", ".tsv", ".txt")
SUFFIXES = (".parquet", ".xlsx", ".gz", ".zip", *TEXT_SUFFIXES)
ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # almost any bytes are valid Windows-1252, so it comes last
BLOCK = 1 << 20
HEADER_ROWS = 50  # how far down the header may be

Opener = Callable[[], IO[bytes]]


def fold_name(name: str) -> str:
    """Column names match in any letter case and with any spaces around them."""
    return name.strip().casefold()


def relations(run: Runner, path: Path, wanted: Collection[str], keys: Collection[str]) -> Iterator[Sql]:
    """`wanted` are the folded names of the columns to be read, and `keys` those that hold ids or codes."""
    try:
        match path.suffix.lower():
            case ".parquet":
                yield Sql(f"read_parquet({literal(no_glob(path))})")
            case ".xlsx":
                yield _sheet(run, path, wanted, keys)
            case ".zip":
                with zipfile.ZipFile(path) as archive:
                    members = [name for name in archive.namelist() if _is_text_member(name)]
                    if not members:
                        raise InputError(f'"{path}" holds no CSV file.')
                    for member in sorted(members):
                        yield _text(run, path, partial(archive.open, member), wanted)
            case ".gz":
                yield _text(run, path, partial(gzip.open, path), wanted)  # type: ignore[arg-type]
            case _:
                yield _text(run, path, lambda: path.open("rb"), wanted)
    except (OSError, EOFError, UnicodeError, RuntimeError, csv.Error, zipfile.BadZipFile, zlib.error) as error:
        raise InputError(f'cannot read "{path}": {error}') from error


def _is_text_member(name: str) -> bool:
    return name.lower().endswith(TEXT_SUFFIXES) and not name.startswith("__MACOSX")


def no_glob(path: Path) -> str:
    return re.sub(r"[*?\[]", r"[\g<0>]", str(path.resolve()))


def _encoding(stream: IO[bytes]) -> str:
    """Judged on the first block that is not ASCII, as a file may be larger than memory."""
    while block := stream.read(BLOCK):
        if not block.isascii():
            from charset_normalizer import from_bytes

            while block[-1] > 127 and (more := stream.read(2)):  # end on a whole character
                block += more
            possible = [match.encoding for match in from_bytes(block, cp_isolation=ENCODINGS, threshold=100)]
            if not possible:
                raise UnicodeError("it is not UTF-8, UTF-16 or Windows-1252 text. Save it as UTF-8.")
            return min(possible, key=ENCODINGS.index)
    return "utf_8"


def _has_odd_lines(path: Path) -> bool:
    """DuckDB refuses mixed line ends, and lines of only spaces."""
    with path.open("rb") as stream:
        blocks = iter(lambda: stream.read(BLOCK) + stream.readline(), b"")
        return any(b"\r" in block or re.search(rb"\n[ \t]+(\n|\Z)", b"\n" + block) for block in blocks)


def _text(run: Runner, path: Path, opener: Opener, wanted: Collection[str]) -> Sql:
    with opener() as stream:
        encoding = _encoding(stream)
    readable = path
    if encoding != "utf_8" or path.suffix.lower() not in TEXT_SUFFIXES or _has_odd_lines(path):
        readable = Path(tempfile.mkdtemp(dir=run.folder)) / f"{path.stem}.csv"
        with io.TextIOWrapper(opener(), encoding) as text, readable.open("w", encoding="utf-8", newline="") as copy:
            while block := text.read(BLOCK) + text.readline():
                copy.write(re.sub(r"\n[ \t]+(?=\n|\Z)", "\n", "\n" + block)[1:])
    with readable.open(encoding="utf-8-sig", newline="") as text:
        lines = [line[:100_000] for line in itertools.islice(text, HEADER_ROWS)]
    readings = [
        (delimiter, [next(csv.reader([line], delimiter=delimiter), []) for line in lines]) for delimiter in ",;\t|"
    ]
    delimiter, rows = max(readings, key=lambda reading: _header(path, reading[1], wanted)[0])
    skip = _header(path, rows, wanted)[1]
    columns = dict.fromkeys(_column_names(path, rows[skip], wanted), "VARCHAR")
    return Sql(f"(\n{render('csv_rows', path=no_glob(readable), delimiter=delimiter, skip=skip, columns=columns)}\n)")


def _header(path: Path, rows: Sequence[Sequence[Any]], wanted: Collection[str]) -> tuple[tuple[int, int], int]:
    """The fit and place of the header: the first row with the most wanted names, or else the most cells."""
    names = [{fold_name(str(cell)) for cell in row} - {""} for row in rows[:HEADER_ROWS]]
    if not any(names):
        raise InputError(f'"{path}" is empty.')
    fits = [(len(row.intersection(wanted)), len(row)) for row in names]
    return max(fits), fits.index(max(fits))


def _column_names(path: Path, header: Sequence[Any], wanted: Collection[str]) -> list[str]:
    names: dict[str, str] = {}
    for position, cell in enumerate(header, 1):
        name = str(cell).strip()
        if fold_name(name) in names and fold_name(name) in wanted:
            raise InputError(f'"{path}" has two columns named "{name}". Rename or remove one.')
        if not name or fold_name(name) in names:
            name = f"unnamed column {position}"
        names[fold_name(name)] = name
    return list(names.values())


def _sheet(run: Runner, path: Path, wanted: Collection[str], keys: Collection[str]) -> Sql:
    import pyarrow as pa
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        with CalamineWorkbook.from_path(path) as book:
            sheets = {name: book.get_sheet_by_name(name).to_python(skip_empty_area=False) for name in book.sheet_names}
    except CalamineError as error:
        raise InputError(f'cannot read "{path}": {error}') from error
    headers = {name: _header(path, rows, wanted) for name, rows in sheets.items() if rows}
    if not headers:
        raise InputError(f'"{path}" is empty.')
    best, *others = sorted(headers, key=lambda name: headers[name][0], reverse=True)
    (matched, _), skip = headers[best]
    if matched and others and headers[others[0]][0][0] == matched:
        raise InputError(f'"{path}" has these columns on two sheets, "{best}" and "{others[0]}". Save each as a file.')
    rows, columns = sheets[best], {}
    for position, name in enumerate(_column_names(path, rows[skip], wanted)):
        cells = [row[position] for row in rows[skip + 1 :]]
        if fold_name(name) in keys:
            _refuse_converted(path, name, cells, skip + 2)
        columns[name] = pa.array([_cell_text(cell) for cell in cells], pa.string())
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
