"""Open a warehouse, or borrow the caller's connection, for one job."""

import os
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import duckdb

from ..addresses import is_server
from ..errors import InputError
from .folders import FilePath, is_database, is_open_database, private_folder
from .runner import Runner
from .runner import memory_limit as current_memory_limit
from .templates import literal

Connection = duckdb.DuckDBPyConnection

SETTINGS: dict[str, Any] = {
    "storage_compatibility_version": "v1.0.0",  # files must open in R's DuckDB
    "autoinstall_known_extensions": False,
    # Memory that is handed back to the system between steps must be faulted in again.
    "allocator_flush_threshold": "1GB",
    "allocator_bulk_deallocation_flush_threshold": "1GB",
}
# DuckDB's default is 80% of the machine's or container's memory, and the process needs some beyond the limit.
SHARE_OF_DEFAULT_LIMIT = 0.7
REUSED_BYTES = 1_000_000_000  # of table blocks, which DuckDB then keeps for the next step
_ALREADY_OPEN = '"{}" is already open in this process. Pass that connection as con=, or close it.'


@contextmanager
def session(
    warehouse: FilePath | Connection | None = None,
    con: Connection | None = None,
    *,
    write: bool = False,
    create: bool = False,
    memory_limit: str | None = None,
    threads: int | None = None,
    encoding: str | None = None,
) -> Iterator[Runner]:
    """A runner on the warehouse, on `con`, or else on a private in-memory database."""
    if isinstance(warehouse, Connection) and con is None:
        warehouse, con = None, warehouse
    with ExitStack() as stack:
        if con is not None:
            if warehouse is not None or not isinstance(con, Connection):
                raise InputError("give either the path of a warehouse, or a DuckDB connection as con=.")
            if memory_limit or threads:
                raise InputError("memory_limit and threads would change your connection. SET them on it yourself.")
        else:
            if warehouse is not None and not isinstance(warehouse, str | os.PathLike):
                raise InputError("the first argument is the path of a warehouse. Pass a frame by its keyword.")
            con = stack.enter_context(connect(warehouse, write=write, create=create))
            _limit(con, memory_limit, threads)
        runner = stack.enter_context(Runner(con, encoding))
        runner.inputs.files.update(Path(row["path"]) for row in runner.rows("system/database_files"))
        yield runner
        runner.note_unused("where every file is UTF-8 or UTF-16", encoding=None if runner.has_decoded else encoding)


@contextmanager
def connect(path: FilePath | None = None, *, write: bool = False, create: bool = False) -> Iterator[Connection]:
    """A connection that spills to a private folder. A file that it created goes again if the block fails."""
    if is_server(path):
        raise InputError("this command needs a DuckDB file. Its macros and scripts do not run in PostgreSQL.")
    file = None if path is None else Path(path).expanduser().resolve()
    is_new = file is not None and not file.exists()
    if is_new and not create:
        raise InputError(f'the warehouse "{path}" does not exist.')
    if file is not None and not is_new and not is_database(file):
        raise InputError(f'"{path}" is not a DuckDB warehouse. Files of postings go after --postings.')
    if file is not None and is_open_database(file):
        raise InputError(_ALREADY_OPEN.format(path))
    with private_folder() as folder:
        settings = {**SETTINGS, "temp_directory": str(folder / "spill"), "preserve_insertion_order": False}
        try:
            con = duckdb.connect(file or ":memory:", read_only=file is not None and not write, config=settings)
        except duckdb.Error as error:
            raise InputError(_why_closed(str(path), str(error))) from error
        try:
            with con:
                con.execute("SET enable_progress_bar = false")
                yield con
        except BaseException:
            if file is not None and is_new:
                file.unlink(missing_ok=True)
            raise


def _why_closed(path: str, cause: str) -> str:
    if "Could not set lock" in cause or "used by another process" in cause:
        holder = re.search(r"held in (.*?\(PID \d+\))", cause)
        return (
            f'"{path}" is locked by another process{f", {holder[1]}" if holder else ""}. Close it there and run again.'
        )
    if "different configuration" in cause or "file handle conflict" in cause:
        return _ALREADY_OPEN.format(path)
    return f'cannot open "{path}": {cause}'


def _limit(con: Connection, memory_limit: str | None, threads: int | None) -> None:
    if threads is not None:
        con.execute(f"SET threads = {threads:d}")
    limit = memory_limit or f"{int(current_memory_limit(con) * SHARE_OF_DEFAULT_LIMIT)}B"
    try:
        con.execute(f"SET memory_limit = {literal(limit)}")
    except duckdb.Error as error:
        raise InputError(f'the memory limit "{limit}" cannot be set. Give a size such as 1500MB or 4GB.') from error
    con.execute(f"SET block_allocator_memory = '{min(current_memory_limit(con) // 4, REUSED_BYTES)}B'")
