"""The DuckDB macros in macros/, which steps call by name.

They are written into a statement before it runs, so that a job creates no macro on a user's
connection and an installed macro works under any database name.
"""

import re
from dataclasses import dataclass
from functools import cache

from .templates import ROOT

_DEFINITION = re.compile(r"((?:^--.*\n)*)^CREATE MACRO (\w+)\((.*?)\) AS\s((?s:.*?));$", re.MULTILINE)
_TOKEN = re.compile(r"""'[^']*'|"[^"]*"|--.*|\.?\w+|\s+|.""")


@dataclass(frozen=True)
class Formula:
    name: str
    parameters: list[str]
    body: str
    comment: str

    @property
    def signature(self) -> str:
        return f"{self.name}({', '.join(self.parameters)})"


# DuckDB 2.0 stores if() as a call to a function that 1.5 lacks.
_PORTABLE = {"if": Formula("if", ["test", "yes", "no"], "CASE WHEN test THEN yes ELSE no END", "")}


@cache
def formulas() -> dict[str, Formula]:
    """Every macro, by name."""
    return {
        name: Formula(name, re.findall(r"\w+", parameters), body.strip(), " ".join(comment.replace("--", "").split()))
        for path in sorted((ROOT / "macros").glob("*.sql"))
        for comment, name, parameters, body in _DEFINITION.findall(path.read_text("utf-8"))
    }


def called_by(sql: str) -> list[Formula]:
    """The macros that `sql` needs, each after those that it calls."""
    needed: dict[str, Formula] = {}
    for token in _TOKEN.findall(sql):
        if token in formulas() and token not in needed:
            formula = formulas()[token]
            needed |= {each.name: each for each in [*called_by(formula.body), formula]}
    return list(needed.values())


def inline(sql: str, portable: bool = False) -> str:
    """Replace each call of a macro by its body. `portable` SQL may be stored by one release and called by another."""
    return _expand(_TOKEN.findall(sql), {}, formulas() | (_PORTABLE if portable else {}))


def _expand(tokens: list[str], arguments: dict[str, str], known: dict[str, Formula]) -> str:
    written, position = [], 0
    while position < len(tokens):
        token = tokens[position]
        position += 1
        if token in known and tokens[position : position + 1] == ["("]:
            parts, position = _split_arguments(tokens, position + 1)
            formula = known[token]
            values = [f"({_expand(part, arguments, known)})" for part in parts]
            named = dict(zip(formula.parameters, values, strict=True))
            token = f"({_expand(_TOKEN.findall(formula.body), named, known)})"
        written.append(arguments.get(token, token))
    return "".join(written)


def _split_arguments(tokens: list[str], start: int) -> tuple[list[list[str]], int]:
    """The arguments of the call that opens before `start`, and the position after it closes."""
    parts: list[list[str]] = [[]]
    depth = 0
    for position in range(start, len(tokens)):
        token = tokens[position]
        depth += (token in "([{") - (token in ")]}")
        if depth < 0:
            return (parts if parts[0] else []), position + 1
        if token == "," and depth == 0:
            parts.append([])
        else:
            parts[-1].append(token)
    raise ValueError("a macro call is not closed")
