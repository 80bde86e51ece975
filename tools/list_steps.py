"""Write each method's steps, in the order in which the code runs them, into docs/architecture.md."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlcoder.engine.chain import Engine, Table
from sqlcoder.engine.templates import step_header
from sqlcoder.io.columns import Columns
from sqlcoder.io.postings import canonical
from sqlcoder.methods import METHODS
from sqlcoder.methods.method import Task
from sqlcoder.plain_sql import by_name

PAGE = Path(__file__).parents[1] / "docs" / "architecture.md"
START = "<!-- From here on, tools/list_steps.py writes the page. -->\n"
SHARED = {"search": "the neighbour search", "inputs": "reading"}  # listed once, under these names


class Outline(Engine):
    """Lists the steps. As it sees no data, it takes each branch that some data could need."""

    def __init__(self) -> None:
        self.steps: list[Table] = []

    def store(self, table: Table) -> Table:
        return self.pipe(table).read_as(table.name, is_stored=True)

    def pipe(self, table: Table) -> Table:
        self.steps.append(table)
        return table.read_as(table.name)

    @contextmanager
    def temporary(self) -> Iterator[None]:
        """Of a pass that only fits weights, the steps that the main pass has too are left out."""
        start = len(self.steps)
        yield
        self.steps[start:] = [table for table in self.steps[start:] if "/fit/" in table.step]

    @contextmanager
    def unkept(self, is_so: bool = True) -> Iterator[None]:
        """Of the rounds of an iteration, only the last is listed."""
        start = len(self.steps)
        yield
        if is_so:
            del self.steps[start:]

    def check(self, table: Table) -> None:
        pass

    def value(self, expression: str, table: Any, otherwise: Any = None) -> Any:
        return 1000 if "n_wanted" in expression else otherwise  # a large k takes more steps


def part_of(table: Table) -> str:
    return table.chain.partition("/")[0]


def row(table: Table) -> str:
    """An input is followed by the step that it is, where that has another name."""
    reads = [
        name if getattr(read, "name", name) == name else f"{name} = {getattr(read, 'name', '')}"
        for name, read in table.reads.items()
    ]
    about = re.split(r"\. |\.$", step_header(table.step))[0]
    return f"| [{table.step}](../sql/{table.step}.sql) | {', '.join(reads)} | {about} |"


def section(title: str, steps: list[Table], own: str) -> str:
    lines: list[str] = []
    for table in steps:
        part = part_of(table)
        is_listed_elsewhere = part in SHARED and part != own
        line = f"| [{SHARED[part]}](#{SHARED[part].replace(' ', '-')}) | | |" if is_listed_elsewhere else row(table)
        if line not in lines[-2:]:  # as it is for each class of lengths
            lines.append(line)
    return "\n".join([f"### {title}", "", "| step | reads | gives |", "| --- | --- | --- |", *lines, ""])


def listing() -> str:
    reading, columns = Outline(), Columns()
    task = Task.of(canonical(reading, columns, by_name.pick(columns, "postings", "skills")))
    sections = [section("Reading", reading.steps, "inputs")]
    for name, method in METHODS.items():
        outline, coder = Outline(), method(method.Settings())
        coder.predict(outline, coder.learn(outline, task), task)
        sections.append(section(f"`--method {name}`", outline.steps, name))
        if name == "knn":
            searching = [table for table in outline.steps if part_of(table) == "search"]
            sections.append(section("The neighbour search", searching, "search"))
    return "\n".join(sections)


def page() -> str:
    return PAGE.read_text("utf-8").partition(START)[0] + START + "\n" + listing()


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
