"""Real processes are killed, starved and locked out. The warehouse stays whole, and the next run works."""

import os
import signal
import subprocess
import sys

import duckdb
import pytest

import sqlcoder

pytestmark = pytest.mark.skipif(os.name != "posix", reason="uses signals and resource limits")

# Sends itself a signal after the n-th time that a step ends, so that no test depends on timing.
SIGNALLED = """
import logging, os, sys
from sqlcoder.cli import main

step, left, number = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])

class Trigger(logging.Handler):
    def emit(self, record):
        global left
        if getattr(record, "step", None) == step and (left := left - 1) == 0:
            os.kill(os.getpid(), number)

logging.getLogger("sqlcoder").addHandler(Trigger())
sys.exit(main([*sys.argv[4:], "--debug"]))
"""
RESULT = "SELECT run_id, count(*), (SELECT count(*) FROM sqlcoder_runs) FROM coded_postings GROUP BY ALL"


@pytest.fixture
def process(tmp_path):
    scratch = tmp_path / "scratch"
    scratch.mkdir()

    def run(*arguments, script=None, **options):
        start = ["-c", script] if script else ["-m", "sqlcoder"]
        environment = os.environ | {"TMPDIR": str(scratch)}
        command = [sys.executable, *start, *map(str, arguments)]
        return subprocess.run(command, capture_output=True, text=True, env=environment, timeout=100, **options)

    return run


@pytest.fixture
def unharmed(warehouse, query, process, tmp_path):
    """Code the warehouse now, and afterwards check that it holds that result and that the next run cleans up."""
    sqlcoder.code(warehouse, method="modal")
    before = query(warehouse, RESULT), query(warehouse, "SHOW ALL TABLES")
    yield
    assert (query(warehouse, RESULT), query(warehouse, "SHOW ALL TABLES")) == before
    assert process("code", warehouse, "--method", "modal", "--out", tmp_path / "out.csv").returncode == 0
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["oja.duckdb", "out.csv", "scratch"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("step", "count", "number"),
    [
        ("search/nearest", 1, signal.SIGKILL),
        ("publish", 3, signal.SIGKILL),
        ("publish", 5, signal.SIGKILL),
        ("search/nearest", 1, signal.SIGINT),
        ("publish", 4, signal.SIGTERM),
    ],
)
def test_signals(process, warehouse, unharmed, step, count, number):
    ended = process(step, count, int(number), "code", warehouse, "--method", "knn", script=SIGNALLED)
    assert ended.returncode == (-number if number == signal.SIGKILL else 130)
    assert "Traceback" not in ended.stderr


@pytest.mark.slow
def test_ctrl_c_inside_a_query(process, warehouse, unharmed):
    script = """
import duckdb, os, sqlcoder, sys, threading
con = duckdb.connect(sys.argv[1])
postings = con.sql("FROM postings WHERE (SELECT count(*) FROM range(3000000000) WHERE range = hash(range)) >= 0")
threading.Timer(0.5, os.kill, [os.getpid(), 2]).start()
try:
    sqlcoder.code(con=con, postings=postings, into="coded_postings")  # DuckDB may finish the step first
except KeyboardInterrupt:
    sys.exit(130)
"""
    assert process(warehouse, script=script).returncode == 130


def test_a_kill_while_a_file_is_written(process, warehouse, unharmed, tmp_path):
    process(
        "publish",
        1,
        int(signal.SIGKILL),
        "code",
        warehouse,
        "--method",
        "knn",
        "--out",
        tmp_path / "out.csv",
        script=SIGNALLED,
    )
    assert not (tmp_path / "out.csv").exists()


def test_no_room_to_write(process, warehouse, unharmed):
    import resource

    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    ended = process("code", warehouse, "--method", "knn", preexec_fn=limit_files)
    assert ended.returncode == 1
    assert ended.stderr.startswith("error: step publish failed")


def test_out_of_memory(process, warehouse, unharmed):
    ended = process("code", warehouse, "--memory-limit", "2MB")
    assert ended.returncode == 1
    assert "out of memory" in ended.stderr and "Traceback" not in ended.stderr


def test_a_locked_warehouse(process, warehouse, unharmed):
    with duckdb.connect(warehouse, read_only=True):
        ended = process("code", warehouse)
    assert ended.returncode == 2
    assert "locked by another process" in ended.stderr
