"""Time whole processes, and record their peak memory."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass

SQLCODER = [sys.executable, "-m", "sqlcoder"]


@dataclass(frozen=True)
class Measure:
    seconds: float
    gigabytes: float
    output: str = ""


def once(command: list) -> Measure:
    with tempfile.TemporaryFile("w+") as output:
        started = time.perf_counter()
        process = subprocess.Popen([str(part) for part in command], stdout=output, stderr=subprocess.STDOUT)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        output.seek(0)
        text = output.read()
    if status:
        raise SystemExit(f"{command} failed:\n{text}")
    return Measure(seconds, usage.ru_maxrss * 1024 / 1e9, text)


def median(command: list, repeats: int) -> Measure:
    runs = [once(command) for _ in range(repeats)]
    return Measure(statistics.median(run.seconds for run in runs), max(run.gigabytes for run in runs), runs[-1].output)


def python(code: str) -> list:
    return [sys.executable, "-c", f"import duckdb, sqlcoder\n{code}"]
