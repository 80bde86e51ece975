"""Chunks side by side, each on a cursor of its own."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext, suppress

import duckdb

from . import dialect
from .progress import Progress


def run_chunks(
    con: duckdb.DuckDBPyConnection,
    chunks: Sequence[int],
    work: Callable[[int, duckdb.DuckDBPyConnection], None],
    n_workers: int,
    progress: Progress,
) -> None:
    """When one fails, or the user interrupts, the others are stopped."""
    is_parallel = n_workers > 1 and len(chunks) > 1
    cursors: list[duckdb.DuckDBPyConnection] = []

    @contextmanager
    def new_cursor() -> Iterator[duckdb.DuckDBPyConnection]:
        with con.cursor() as cursor, dialect.standard(cursor):
            cursors.append(cursor)
            yield cursor

    def run(chunk: int) -> None:
        with new_cursor() if is_parallel else nullcontext(con) as connection:
            work(chunk, connection)

    with ThreadPoolExecutor(n_workers) as pool:
        try:
            results = pool.map(run, chunks) if is_parallel else map(run, chunks)
            for _ in progress.over(chunks, "chunk"):
                next(results)
        except BaseException:
            pool.shutdown(wait=False, cancel_futures=True)
            for cursor in cursors:
                with suppress(duckdb.Error):  # it is closed already
                    cursor.interrupt()
            raise
