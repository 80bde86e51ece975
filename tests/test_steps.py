"""Each step against the cases in fixtures/steps, and each formula against those in fixtures/macros."""

import re
from decimal import Decimal

import pytest
from fixture_files import FIXTURES, as_select, cells, is_row, read_cases

from sqlcoder.engine.chain import as_table
from sqlcoder.engine.connection import session

CASES = [
    pytest.param(step, case, id=f"{step}: {case.title}")
    for path in sorted((FIXTURES / "steps").rglob("*.md"))
    for step in [path.relative_to(FIXTURES / "steps").with_suffix("").as_posix()]
    for case in read_cases(path)
]


@pytest.fixture(scope="module")
def run():
    with session(threads=1) as runner:
        yield runner


def mapped(value, of_number):
    if isinstance(value, dict):
        return {name: mapped(each, of_number) for name, each in value.items()}
    if isinstance(value, list | tuple):
        return [mapped(each, of_number) for each in value]
    return of_number(value) if type(value) in (int, float, Decimal) else value


def nearly(value):
    return mapped(value, lambda number: pytest.approx(number, abs=1e-6, rel=0 if number % 1 == 0 else 1e-6))


def plain(value):
    return mapped(value, lambda number: int(number) if number % 1 == 0 else float(number))


def sort_key(row):
    return repr(mapped(row, lambda number: round(float(number), 4) + 0))


@pytest.mark.parametrize(("step", "case"), CASES)
def test_step(run, step, case):
    tables = {name: as_table(name, as_select(run.con, table)) for name, table in case.tables.items()}
    expected = run.arrow_of(tables.pop("expected"))
    with run.temporary():
        stored = {name: run.store(table) for name, table in tables.items()}
        parts = {"parts": [stored.pop(name) for name in case.values["parts"]]} if "parts" in case.values else {}
        query = run.query(step, **stored, **case.values | parts)
        found = run.arrow_of(query)
    assert found.column_names == expected.column_names
    found, expected = plain(found.to_pylist()), plain(expected.to_pylist())
    if not re.search(r"^ORDER BY", query.select, re.MULTILINE):
        found, expected = sorted(found, key=sort_key), sorted(expected, key=sort_key)
    assert found == nearly(expected)


@pytest.mark.parametrize("path", sorted((FIXTURES / "macros").glob("*.md")), ids=lambda path: path.stem)
def test_macro(run, path):
    rows = [cells(line) for line in path.read_text("utf-8").splitlines() if is_row(line)]
    for call, gives in (row for row in rows if row != ["call", "gives"]):
        ((found, expected),) = run.execute(f"SELECT {call}, {gives}", call)
        assert plain(found) == nearly(plain(expected)), call
