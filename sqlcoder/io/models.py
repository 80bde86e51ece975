"""Saved models: one DuckDB file of ordinary tables, with a format version and a fingerprint of its content."""

import hashlib
import json
import os
import subprocess
import sys
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import Any

lazy import pyarrow as pa

from ..arrays import ArrowTable
from ..engine.chain import Table, as_table
from ..engine.connection import connect, session
from ..engine.folders import FilePath, check_destination, is_database, is_open_database, replacing
from ..engine.runner import Runner
from ..engine.templates import Sql, identifier, literal
from ..errors import InputError, SqlcoderError
from .tables import write_table

FORMAT_VERSION = 2
ABOUT = "sqlcoder_model"  # the table that describes the others
ABOUT_COLUMNS = ["format_version", "kind", "parameters", "fingerprint", "checksum"]  # format 1 lacks the last


def digest(*parts: Any) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True, default=str).encode()).hexdigest()[:16]


@dataclass(frozen=True, eq=False)
class Model:
    """What a method has learned. `kind` is `centroid`, `blend` or `text`."""

    kind: str
    parameters: Mapping[str, Any]
    tables: Mapping[str, ArrowTable] = field(repr=False)
    files: tuple[Path, ...] = field(default=(), repr=False)  # where it was read from, which no output may land on
    format_version: int = FORMAT_VERSION

    @classmethod
    def from_run(cls, run: Runner, kind: str, parameters: Mapping[str, Any], made: Mapping[str, Sql]) -> Model:
        tables = {name: run.read(table) for name, table in made.items()}
        return cls(kind, json.loads(json.dumps(parameters, default=lambda number: number.item())), tables)

    @property
    def pairs(self) -> pa.Table:
        """The (group, code) pairs under skillviz's names: `grp`, `code`, `pair_id`, `grp_id`, `n_c`."""
        pairs = self.tables["pairs"].select(["group_code", "code", "pair_id", "group_id", "n_c"])
        return pairs.rename_columns(["grp", "code", "pair_id", "grp_id", "n_c"])

    @cached_property
    def fingerprint(self) -> str:
        return self._digest("system/table_digest")

    def checksum(self, fingerprint: str) -> str:
        """Ties a fingerprint to the content. It is many times as quick, but a release of DuckDB may change it."""
        return digest(fingerprint, self._digest("system/table_checksum"))

    def _digest(self, step: str) -> str:
        with session() as run:
            contents = {
                name: [table.column_names, run.peek(run.query(step, source=run.register(name, table)))]
                for name, table in self.tables.items()
            }
        return digest(self.kind, self.parameters, contents)

    def attach(self, run: Runner, names: Collection[str]) -> dict[str, Table]:
        """Give a job the model's tables."""
        for name in names:
            if name not in self.tables:
                raise InputError(f'the model has no table "{name}".')
        return {name: run.load(name, self.tables[name]) for name in names}

    def save(self, path: FilePath, *, overwrite: bool = False) -> None:
        """Write the model atomically. Only such a model, as it was saved, is replaced without `overwrite`."""
        path = check_destination(path, partial(is_replaceable, kinds=[self.kind]), overwrite)
        values = (self.format_version, self.kind, json.dumps(self.parameters, sort_keys=True), self.fingerprint)
        about = dict(zip(ABOUT_COLUMNS, [*values, self.checksum(self.fingerprint)], strict=True))
        write_database(path, [(ABOUT, pa.Table.from_pylist([about])), *self.tables.items()])


def write_database(path: Path, tables: Iterable[tuple[str, pa.Table]], mark: str | None = None) -> None:
    with replacing(path) as draft, connect(draft, write=True, create=True) as con, Runner(con) as run:
        run.execute("SET preserve_insertion_order = true", "save")
        for name, table in tables:
            write_table(run, identifier(name), f"FROM {run.register(name, table)}", mark, with_checksum=bool(mark))
        run.execute("CHECKPOINT", "save")
        Path(f"{path}.wal").unlink(missing_ok=True)  # the old file's log must not be replayed into the new one


def is_replaceable(path: Path, kinds: Collection[str]) -> bool:
    """Whether a file is a model of one of these kinds, with nothing changed or added."""
    try:
        model = load_model(path)
        with _attached(path) as run:
            objects = {
                (*each["place"][1:], each["comment"]) for each in run.rows("system/database_objects", database="model")
            }
            about = list(run.describe(f"FROM model.main.{ABOUT}"))
    except SqlcoderError:
        return False
    is_as_saved = objects == {("main", name, None) for name in (ABOUT, *model.tables)}
    return is_as_saved and about in (ABOUT_COLUMNS, ABOUT_COLUMNS[:-1]) and model.kind in kinds


def load_model(path: FilePath) -> Model:
    """Read a saved model, and check that it is whole. Nothing in the file is ever run."""
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"a model is one file, not {path!r}.")
    path = Path(path).expanduser()
    if not path.is_file():
        raise InputError(f'the model "{path}" does not exist.')
    if not is_database(path):
        raise InputError(f'"{path}" is not a sqlcoder model.')
    try:
        about, tables = _read_tables(path)
        model = Model(
            about["kind"], json.loads(about["parameters"]), tables, (path.resolve(),), about["format_version"]
        )
        if "checksum" in about and about["checksum"] == model.checksum(about["fingerprint"]):
            vars(model)["fingerprint"] = about["fingerprint"]
        if model.fingerprint != about["fingerprint"]:
            raise ValueError("its content does not match its fingerprint")
    except InputError:
        raise
    except (SqlcoderError, ValueError, KeyError, TypeError) as error:
        raise InputError(
            f'the model "{path}" is damaged, or cannot be opened: {error}. Restore it, or train again.'
        ) from error
    return model


def open_model(model: Model | FilePath) -> Model:
    return model if isinstance(model, Model) else load_model(model)


@contextmanager
def _attached(path: Path) -> Iterator[Runner]:
    """Attached beside an empty database, the file's own macros are not on the search path."""
    with session() as run:
        if is_open_database(path):  # only another process can read it and leave the caller's lock alone
            copy = "import shutil, sys; shutil.copyfile(*sys.argv[1:])"
            subprocess.run([sys.executable, "-I", "-c", copy, path, run.folder / "model"], check=True)
            path = run.folder / "model"
        run.execute(f"ATTACH {literal(path.resolve())} AS model (TYPE duckdb, READ_ONLY)", "load")
        run.execute("SET enable_external_access = false", "load")
        yield run


def _read_tables(path: Path) -> tuple[dict[str, Any], dict[str, pa.Table]]:
    with _attached(path) as run:
        if run.peek(run.query("system/model_views")):
            raise InputError(f'"{path}" is not a sqlcoder model: it holds a view. It was not read.')
        contents = {row["name"]: row["runs_sql"] for row in run.rows("system/model_contents")}
        if ABOUT not in contents:
            raise InputError(f'"{path}" is not a sqlcoder model.')
        if any(contents.values()):
            raise InputError(f'"{path}" is not a sqlcoder model: it holds a computed column. It was not read.')

        def read(name: str) -> pa.Table:
            return run.arrow_of(as_table("load", f"SELECT * FROM {identifier('model', 'main', name)}"))

        (about,) = read(ABOUT).to_pylist()
        if about["format_version"] > FORMAT_VERSION:
            raise InputError(
                f'"{path}" has the newer model format {about["format_version"]}. Upgrade sqlcoder to open it.'
            )
        return about, {name: read(name) for name in contents if name != ABOUT}
