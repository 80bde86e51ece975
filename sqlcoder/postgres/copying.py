"""Rows from the server into Parquet files, a piece at a time."""

import itertools
import select
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import mkdtemp

import duckdb
import psycopg
from psycopg import pq

from ..engine.failures import as_ours
from ..engine.runner import Runner
from ..engine.templates import Sql, literal, no_glob, render, subquery
from .column_types import Column
from .connecting import Connection

PIECE_BYTES = 48_000_000
LONGEST_ROW = 16_000_000


def copy_rows(run: Runner, columns: Sequence[Column], rest: str, connection: Connection) -> Sql:
    """`rest` is the query from its FROM on. Each piece is converted while the next one arrives."""
    folder = Path(mkdtemp(dir=run.folder))
    sent = ", ".join([*(column.sent for column in columns), "''"])  # so that no row is a blank line
    with run.con.cursor() as cursor, ThreadPoolExecutor(1) as converter:
        converting = None
        for piece in _pieces(connection, f"COPY (SELECT {sent} {rest}) TO STDOUT (FORMAT csv)", folder):
            if converting:
                converting.result()
            converting = converter.submit(_convert, cursor, piece, columns)
        assert converting is not None
        converting.result()
    return subquery(f"SELECT * FROM read_parquet({literal(no_glob(folder) + '/*.parquet')}, hive_partitioning = FALSE)")


def _pieces(connection: Connection, statement: str, folder: Path) -> Iterator[Path]:
    """Through psycopg's wrapper of libpq: its `Copy` takes twice as long for each row, and skills are short rows."""
    server = connection.pgconn
    server.send_query(statement.encode())
    _expect(server, pq.ExecStatus.COPY_OUT)
    next_row, size = server.get_copy_data, 0
    for number in itertools.count():
        with (piece := folder / f"{number}.csv").open("wb", buffering=1 << 20) as file:
            write = file.write
            while size >= 0 and file.tell() < PIECE_BYTES:
                size, row = next_row(1)
                while size > 0:
                    write(row)
                    size, row = next_row(1)
                if size == 0:
                    _wait(server)
        if size < 0:
            _expect(server, pq.ExecStatus.COMMAND_OK)
            server.get_result()
        yield piece
        if size < 0:
            return


def _wait(server: pq.abc.PGconn) -> None:
    select.select([server.socket], [], [], 0.1)
    server.consume_input()


def _expect(server: pq.abc.PGconn, status: pq.ExecStatus) -> None:
    while server.flush() or server.is_busy():
        _wait(server)
    result = server.get_result()
    if result is None:
        raise psycopg.OperationalError("the server sent no answer")
    if result.status != status:
        failure = psycopg.errors.error_from_result(result)
        if failure.diag.severity_nonlocalized != "ERROR":  # the server is ending the connection
            server.finish()
        raise failure


def _convert(cursor: duckdb.DuckDBPyConnection, piece: Path, columns: Sequence[Column]) -> None:
    texts = dict.fromkeys([*(column.name for column in columns), "sqlcoder_end"], "VARCHAR")
    rows = render("system/from_copy", path=no_glob(piece), columns=columns, texts=texts, longest=LONGEST_ROW)
    statement = f"COPY {subquery(rows)} TO {literal(piece.with_suffix('.parquet'))} (FORMAT parquet)"
    try:
        cursor.execute(statement)
    except duckdb.Error as error:
        raise as_ours(error, "system/from_copy", statement, {}) from error
    piece.unlink()
