"""From paths to relations that DuckDB can scan. Cells of text files and sheets stay text."""

import codecs
import csv
import glob
import gzip
import os
import re
import zipfile
import zlib
from collections.abc import Collection, Iterator
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from ...engine.runner import Runner
from ...engine.templates import Sql, no_glob, render, subquery
from ...errors import InputError, StepError
from ...names import fold_name
from . import sheets
from .delimited import Delimited
from .text_files import TextFile, blocks, copy

TEXT_SUFFIXES = (".csv", ".tsv", ".txt")
JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
STATISTICAL_SUFFIXES = (".dta", ".sav", ".zsav")
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
SUFFIXES = (".parquet", *WORKBOOK_SUFFIXES, ".gz", ".zip", *TEXT_SUFFIXES, *JSON_SUFFIXES, *STATISTICAL_SUFFIXES)
_NOTES_ON_DATA = re.compile(r"(read.?me|licen[cs]e|leggimi)([\W_].*)?\.txt", re.IGNORECASE)
_GUESSED_TYPE = re.compile(r'(?<![^ ])(DATE|TIME\w*( WITH TIME ZONE)?|UUID|JSON|"NULL")(?![^,)\[])')


def is_file(source: Any) -> bool:
    if isinstance(source, list | tuple):
        return bool(source) and all(map(is_file, source))
    if isinstance(source, str):
        return source.lower().endswith(SUFFIXES) or "/" in source or os.sep in source
    return isinstance(source, os.PathLike)


def paths(source: Any) -> list[Path]:
    """The files, and the folders of Parquet parts, that a path, a glob or a list of them means."""
    if isinstance(source, list | tuple):
        return [path for each in source for path in paths(each)]
    pattern = os.path.expanduser(os.fspath(source))
    found = [pattern] if os.path.exists(pattern) else sorted(glob.glob(pattern, recursive=True))
    if not found:
        raise InputError(f'no file matches "{source}".')
    for name in found:
        if not name.lower().endswith(SUFFIXES) and not os.path.isdir(name):
            raise InputError(f'"{name}" is not a file of a kind that can be read: {", ".join(SUFFIXES)}.')
    # The vendor's NAME_postings_raw.zip has other columns of the postings in NAME_postings.zip.
    others = {name.replace("_postings.", "_postings_raw.") for name in found if "_postings." in name}
    return [Path(name) for name in found if name not in others]


def holds_text(path: Path) -> bool:
    return path.suffix.lower() not in (".parquet", *STATISTICAL_SUFFIXES) and not path.is_dir()


def read_file(run: Runner, path: Path, wanted: Collection[str], keys: Collection[str]) -> Iterator[Sql]:
    """`wanted` are the folded names of the columns to be read, and `keys` those that hold ids or codes."""
    suffix, label = path.suffix.lower(), f'"{path}"'
    try:
        if path.is_dir() or suffix == ".parquet":
            yield _parquet(run, parts(path))
        elif suffix in WORKBOOK_SUFFIXES:
            yield sheets.workbook(run, path, wanted, keys)
        elif suffix in STATISTICAL_SUFFIXES:
            yield sheets.statistical_file(run, path, wanted)
        elif suffix == ".zip":
            yield from _archive(run, path, wanted, keys)
        else:
            is_zipped = suffix == ".gz"
            opener: Any = partial(gzip.open if is_zipped else open, path, "rb")
            file = TextFile(label, opener, None if is_zipped else path)
            if path.name.lower().removesuffix(".gz").endswith(JSON_SUFFIXES):
                yield _json(run, file, keys)
            elif table := Delimited.open(run, file, wanted):
                yield table.relation(run)
            else:
                raise InputError(f"{label} is empty.")
    except UnicodeError as error:
        raise InputError(f"cannot read {label}: {error}. Name its --encoding, or save it as UTF-8.") from error
    except StepError as error:
        raise InputError(f"cannot read {label}: {str(error.__cause__).splitlines()[0]}") from error
    except (OSError, EOFError, RuntimeError, csv.Error, zipfile.BadZipFile, zlib.error) as error:
        raise InputError(f"cannot read {label}: {error}") from error


def _archive(run: Runner, path: Path, wanted: Collection[str], keys: Collection[str]) -> Iterator[Sql]:
    """A zip's members, except those that are notes on the data or hold something else."""
    with zipfile.ZipFile(path) as archive:
        names = sorted(name for name in archive.namelist() if not name.startswith("__MACOSX"))
        files = {name: TextFile(f'"{name}" in "{path}"', partial(archive.open, name)) for name in names}
        texts = [name for name in names if name.lower().endswith(TEXT_SUFFIXES)]
        data = [name for name in texts if not _NOTES_ON_DATA.fullmatch(Path(name).name)]
        tables = {name: table for name in data if (table := Delimited.open(run, files[name], wanted))}
        if not tables:
            json_names = [name for name in names if name.lower().endswith(JSON_SUFFIXES)]
            if not json_names:
                raise InputError(f'"{path}" holds no CSV or JSON file.')
            yield from (_json(run, files[name], keys) for name in json_names)
        enough = min(2, max((table.header.n_wanted for table in tables.values()), default=0))
        for table in tables.values():
            if table.header.n_wanted >= enough:
                yield table.relation(run)
            else:
                run.note(f"{table.label} does not have the columns, and was not read.")


def parts(folder: Path) -> list[Path]:
    """The Parquet files of a folder. A file is its own one part."""
    if not folder.is_dir():
        return [folder]
    if (folder / "_delta_log").exists() or any(folder.glob("metadata/*.metadata.json")):
        raise InputError(f'"{folder}" is a Delta or Iceberg table, whose files hold deleted rows too. Export it.')
    found = (path for path in sorted(folder.rglob("*")) if path.suffix.lower() == ".parquet" and path.is_file())
    finished = [path for path in found if not any(name[0] in "._" for name in path.relative_to(folder).parts)]
    if not finished:
        raise InputError(f'the folder "{folder}" holds no Parquet file. Name other files by a glob, such as *.csv.')
    return finished


def _parquet(run: Runner, parts: list[Path]) -> Sql:
    """With a column for each folder named column=value, unless the files have that column."""
    files = list(map(no_glob, parts))
    scan = subquery(render("inputs/sources/parquet_rows", files=files, places=None))
    folders = [dict(name.split("=", 1) for name in part.absolute().parent.parts if "=" in name[1:]) for part in parts]
    names = {fold_name(name): name for each in folders for name in each}
    own = set(map(fold_name, run.describe(f"FROM {scan}"))) if names else set()
    if not (added := [name for folded, name in names.items() if folded not in own]):
        return scan
    places = [
        {"sqlcoder_file": str(part.resolve())} | {name: unquote(each.get(name, "")) for name in added}
        for part, each in zip(parts, folders, strict=True)
    ]
    return subquery(render("inputs/sources/parquet_rows", files=files, places=places))


def _json(run: Runner, file: TextFile, keys: Collection[str]) -> Sql:
    """Every record is looked at for the types. Strings stay text, even if they look like dates."""
    path = file.readable(run)
    with path.open("rb") as stream:
        if stream.read(3) == codecs.BOM_UTF8:
            path = copy(run, blocks(path))
    found = run.describe(render("inputs/sources/json_rows", path=no_glob(path), columns=None))
    for name in (name for name, type in found.items() if type == "JSON" and fold_name(name) in keys):
        mixed = subquery(render("inputs/sources/json_rows", path=no_glob(path), columns={name: "JSON"}))
        run.check(
            run.query("inputs/sources/json_fraction", source=mixed, name=name, label=f'column "{name}" of {file.label}')
        )
    columns = {name: _GUESSED_TYPE.sub("VARCHAR", type) for name, type in found.items()}
    return subquery(render("inputs/sources/json_rows", path=no_glob(path), columns=columns))
