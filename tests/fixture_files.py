"""Read the fixtures, which are Markdown. fixtures/README.md has the format."""

import ast
import re
from dataclasses import dataclass, field
from pathlib import Path

FIXTURES = Path(__file__).parents[1] / "fixtures"


@dataclass
class Case:
    title: str
    values: dict = field(default_factory=dict)
    tables: dict = field(default_factory=dict)  # each is a header and its rows


def cells(line):
    return [cell.strip().replace(r"\|", "|") for cell in re.split(r"(?<!\\)\|", line.strip())[1:-1]]


def is_row(line):
    return line.startswith("|") and not re.fullmatch(r"(\| ?-{3,} ?)+\|", line.strip())


def read_cases(path):
    """What stands before the first case is shared by all, unless a case has its own."""
    shared = case = Case("")
    cases, rows = [], None
    for line in path.read_text("utf-8").splitlines():
        if line.startswith("## "):
            cases.append(case := Case(line[3:], dict(shared.values), dict(shared.tables)))
        elif values := re.fullmatch(r"Values: `(.*)`", line):
            case.values |= ast.literal_eval(values[1])
        elif name := re.fullmatch(r"`(\w+)`:", line):
            rows = case.tables[name[1]] = []
        elif is_row(line):
            rows.append(cells(line))
    return cases


def as_select(con, table):
    """A column has the type that its header gives after ::, or else that of its cells, with DOUBLE for decimals."""
    header, *rows = table
    names, _, types = zip(*(cell.partition("::") for cell in header), strict=True)
    assert all(len(row) == len(header) for row in rows), f"a row does not fit {header}"
    written = ", ".join(f"({', '.join(cell or 'NULL' for cell in row)})" for row in rows or [[""] * len(header)])
    source = f"(VALUES {written}) AS fixture ({', '.join(f'column_{n}' for n in range(len(header)))})"
    found = [re.sub(r"DECIMAL\(\d+,\d+\)", "DOUBLE", str(each)) for each in con.sql(f"FROM {source}").types]
    columns = [f'column_{n}::{types[n] or found[n]} AS "{name}"' for n, name in enumerate(names)]
    return f"SELECT {', '.join(columns)} FROM {source} WHERE {bool(rows)}"
