"""Time whole processes, and record their peak memory."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

SQLCODER = [sys.executable, "-m", "sqlcoder"]
RSS_UNIT = 1 if sys.platform == "darwin" else 1024


@dataclass(frozen=True)
class Measure:
    seconds: float
    gigabytes: float
    cpu_seconds: float = 0
    output: str = ""


def once(command: list) -> Measure:
    """A child's peak memory starts from its parent's, so a benchmark leaves all heavy work to children."""
    with tempfile.TemporaryFile("w+") as output:
        started = time.perf_counter()
        process = subprocess.Popen([str(part) for part in command], stdout=output, stderr=subprocess.STDOUT)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        output.seek(0)
        text = output.read()
    if status:
        raise SystemExit(f"{command} failed:\n{text}")
    return Measure(seconds, usage.ru_maxrss * RSS_UNIT / 1e9, usage.ru_utime + usage.ru_stime, text)


def median(command: list, repeats: int) -> Measure:
    return middle([once(command) for _ in range(repeats)])


def middle(runs: list[Measure]) -> Measure:
    """The median times, and the highest peak."""
    seconds, cpu_seconds = (
        statistics.median(getattr(run, name) for run in runs) for name in ("seconds", "cpu_seconds")
    )
    return Measure(seconds, max(run.gigabytes for run in runs), cpu_seconds)


def python(code: str) -> list:
    return [sys.executable, "-c", f"import duckdb, sqlcoder\n{code}"]


def sql(statements: str | Path, database: object = ":memory:", read_only: bool = False) -> list:
    """A process that runs statements, or a file of them, on a bare connection. It prints the result's first value."""
    text = "open(sys.argv[1], encoding='utf-8').read()" if isinstance(statements, Path) else "sys.argv[1]"
    rows = f"duckdb.connect({str(database)!r}, read_only={read_only}).execute({text}).fetchall()"
    return [sys.executable, "-c", f"import duckdb, sys\nprint(*[row[0] for row in {rows}[:1]])", statements]
