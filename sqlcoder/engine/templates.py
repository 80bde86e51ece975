"""Render the steps in sql/. Every value becomes a SQL literal unless it is marked as `Sql`."""

import datetime
import itertools
import re
from functools import cache
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup as Sql

_PACKAGE = Path(__file__).parents[1]
ROOT = _PACKAGE if (_PACKAGE / "sql").is_dir() else _PACKAGE.parent  # a wheel, or a checkout

__all__ = ["ROOT", "Sql", "identifier", "literal", "no_glob", "render", "step_file", "step_header", "subquery"]


def identifier(*parts: str) -> Sql:
    return Sql(".".join('"' + part.replace('"', '""') + '"' for part in parts))


def subquery(select: str) -> Sql:
    """On lines of its own, as it may end in a comment."""
    return Sql(f"(\n{select}\n)")


def no_glob(path: Path) -> str:
    """A path that DuckDB takes as one file, whatever its characters."""
    return re.sub(r"[*?\[]", r"[\g<0>]", str(path.resolve()))


def literal(value: Any) -> Sql:
    match value:
        case Sql():
            return value
        case jinja2.Undefined():
            return Sql(str(value))  # raises, naming the variable
        case None:
            return Sql("NULL")
        case bool():
            return Sql(str(value).upper())
        case int():
            return Sql(f"({value})" if value < 0 else value)
        case float():
            text = repr(float(value))
            text += "" if "e" in text else "e0"  # 0.1 would be a DECIMAL
            return Sql(f"({text})" if value < 0 else text)
        case str() | Path():
            return Sql("'" + str(value).replace("'", "''") + "'")
        case datetime.date():
            return Sql(f"{'TIMESTAMP' if isinstance(value, datetime.datetime) else 'DATE'} '{value}'")
        case list() | tuple():
            return Sql("[" + ", ".join(map(literal, value)) + "]")
        case dict():
            return Sql("{" + ", ".join(f"{literal(key)}: {literal(item)}" for key, item in value.items()) + "}")
    if hasattr(value, "tolist"):  # NumPy numbers and arrays
        return literal(value.tolist())
    raise TypeError(f"{value!r} has no SQL form")


def step_file(step: str) -> Path:
    """A step is known by its path under sql/, as in "knn/votes"."""
    return ROOT / "sql" / f"{step}.sql"


@cache
def step_header(step: str) -> str:
    """The comment that opens a step, as one paragraph."""
    comments = itertools.takewhile(lambda line: line.startswith("--"), step_file(step).read_text("utf-8").splitlines())
    return " ".join(word for line in comments if "noqa" not in line for word in line[2:].split())


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(ROOT / "sql"),
        auto_reload=False,
        undefined=jinja2.StrictUndefined,
        autoescape=True,  # makes Jinja macros return Sql; `literal` leaves nothing for it to escape
        finalize=literal,
        optimized=False,  # a template is compiled once and rendered a few times
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["identifier"] = identifier
    return environment


def render(step: str, /, **values: Any) -> str:
    """Outside a chain, `ref` reads the values."""
    return _environment().get_template(f"{step}.sql").render({"ref": values.__getitem__} | values).strip()
