import shutil

import duckdb
import pandas as pd
import pytest
from definitions import CODE, GROUP, ID, SKILL

from sqlcoder.cli import main
from sqlcoder.engine import connection
from sqlcoder.jobs.demo import make_warehouse
from sqlcoder.methods.blend import learning, linear

ABOUT_BLEND = (
    "test_blend",
    "test_chains",
    "test_confidence",
    "test_index",
    "test_large_jobs",
    "test_levels",
    "test_given_codes",
)
ABOUT_THREADS = ("test_auditing", "test_faults", "test_large_jobs", "test_safety")


@pytest.fixture(autouse=True)
def quick_blend(request, monkeypatch):
    """Tests of other things than blend's figures fit it in one step, on one held-out fold."""
    if request.path.stem not in ABOUT_BLEND:
        monkeypatch.setattr(linear, "N_STEPS", 1)
        monkeypatch.setattr(learning, "HELD_OUT", 1)


@pytest.fixture(autouse=True)
def one_thread(request, monkeypatch):
    """Tests run side by side, and on their few rows a second thread only costs time."""
    if request.path.stem not in ABOUT_THREADS:
        monkeypatch.setitem(connection.SETTINGS, "threads", 1)


@pytest.fixture(scope="session")
def demo_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("demo") / "demo.duckdb"
    make_warehouse(path, scale=0.04)
    return path


@pytest.fixture
def warehouse(demo_file, tmp_path):
    """A private copy of a 2,000-posting synthetic warehouse."""
    return shutil.copy(demo_file, tmp_path / "oja.duckdb")


@pytest.fixture
def query():
    def run(path, sql):
        with duckdb.connect(path) as con:
            return con.execute(sql).fetchall()

    return run


@pytest.fixture
def cli(capsys):
    """Run the command line. Returns its exit code and all that it printed."""

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        printed = capsys.readouterr()
        return status, " ".join((printed.out + printed.err).split())

    return run


SKILLS_OF = {
    "2512": ["python", "sql", "git", "java, advanced"],
    "2513": ["html", "css", "créer des sites", "l'art du web"],
    "5223": ["cash desk", "sales", "stock", 'the "window"'],
}


@pytest.fixture
def jobs(tmp_path, monkeypatch):
    """90 postings of one group, in an empty folder. The last 30 have no code, and their skills give it away."""
    monkeypatch.chdir(tmp_path)
    truth = [list(SKILLS_OF)[n % 3] for n in range(90)]
    return pd.DataFrame(
        {
            ID: [f"j{n:02}" for n in range(90)],
            GROUP: "1000.1",
            CODE: truth[:60] + [""] * 30,
            "truth": truth,
            SKILL: [[SKILLS_OF[code][n % 4], SKILLS_OF[code][(n + 1) % 4]] for n, code in enumerate(truth)],
        }
    )
