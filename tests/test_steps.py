"""Each folder of fixtures/steps is named for a step, and holds its input tables, its values and `expected.csv`."""

import json
from pathlib import Path

import pytest

from sqlcoder.connection import session
from sqlcoder.templates import ROOT, Sql, literal, step_files

FOLDERS = sorted((Path(__file__).parents[1] / "fixtures" / "steps").iterdir())


def typed(path):
    """A header cell is a name and a type, such as `n BIGINT`."""
    columns = dict(cell.split(" ") for cell in path.read_text().splitlines()[0].split(","))
    return Sql(f"(FROM read_csv({literal(path)}, header = true, auto_detect = false, columns = {literal(columns)}))")


def rows(table):
    rounded = [
        {name: round(v, 6) if isinstance(v, float) else v for name, v in row.items()} for row in table.to_pylist()
    ]
    return sorted(rounded, key=repr)


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_step(folder):
    values = json.loads((folder / "values.json").read_text()) if (folder / "values.json").exists() else {}
    with session() as run:
        for path in folder.glob("*.csv"):
            run.define(path.stem, typed(path))
        assert rows(run.arrow(folder.name, **values)) == rows(run.read("expected"))


def test_step_names_are_unique():
    assert len(step_files()) == len(list((ROOT / "sql").glob("*/*.sql")))
