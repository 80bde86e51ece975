import shutil

import duckdb
import pytest

from sqlcoder.cli import main
from sqlcoder.demonstration import make_warehouse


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
