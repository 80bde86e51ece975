"""One style for all that is shown: sections of words, a table and a chart."""

import re
import textwrap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

lazy import pyarrow as pa
lazy from tabulate import tabulate

from ..arrays import ArrowTable
from ..engine.folders import FilePath
from .words import counted

TERMINAL_ROWS = 30


@dataclass(frozen=True)
class Section:
    title: str = ""
    text: str = ""
    table: ArrowTable | Sequence[dict[str, Any]] = ()
    percent: Sequence[str] = ()  # the columns that hold shares
    chart: Callable[[Any], None] | None = None  # draws on a Matplotlib Axes, or on a list of several `panels`
    are_counts: bool = False  # its fractions are of postings, and need one decimal only
    headings: Mapping[str, str] = field(default_factory=dict)  # words for the columns' names, on the page
    panels: int = 1
    alt: str = ""  # what the chart shows, for a reader who cannot see it
    footnote: str = ""  # under the table, on the page: what its columns mean

    def cells(self, limit: int) -> tuple[list[str], list[list[str]], list[bool], str]:
        """The table's header, rows as text, which columns are numbers, and a word on the rows left out."""
        rows = self.table[:limit] if isinstance(self.table, Sequence) else self.table[:limit].to_pylist()
        names = list(rows[0])
        numeric = [any(type(row[name]) in (int, float) for row in rows) for name in names]
        more = f"... and {counted(len(self.table) - limit, 'more row')}" if len(self.table) > limit else ""
        least = 0 if self.are_counts else 100
        is_large = {name: any(type(row[name]) is float and abs(row[name]) >= least for row in rows) for name in names}
        cells = [[_cell(row[name], name in self.percent, is_large[name]) for name in names] for row in rows]
        return names, cells, numeric, more


@dataclass
class Listing:
    """A table, with what the job had to say."""

    table: ArrowTable
    notes: Sequence[str]
    percent: Sequence[str] = ()
    are_counts: bool = False

    @classmethod
    def of(cls, table: pa.Table, notes: Sequence[str], out: FilePath | None, **style: Any) -> Listing:
        they_are, them = ("It is", "it") if table.num_rows == 1 else ("They are", "them")
        where = f'{they_are} in "{out}".' if out else f"--out FILE saves {them}."
        return cls(table, [*notes, f"{counted(table.num_rows, 'row')}. {where}"], **style)

    def __str__(self) -> str:
        rows = Section(table=self.table, percent=self.percent, are_counts=self.are_counts)
        return as_text([rows, Section(text="\n".join(self.notes))])


def _cell(value: Any, is_share: bool = False, is_large: bool = False) -> str:
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case int() | float() if is_share:
            return f"{value:.1%}"
        case int():
            return f"{value:,}"
        case float():
            return f"{value:,.1f}" if is_large else f"{value:.3f}"
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", str(value))  # users' text must not drive the terminal


def as_text(sections: Sequence[Section]) -> str:
    blocks = []
    for section in sections:
        lines = [section.title] if section.title else []
        lines += [
            textwrap.fill(_cell(line), 110, break_long_words=False, break_on_hyphens=False)
            for line in section.text.splitlines()
        ]
        if len(section.table):
            names, rows, numeric, more = section.cells(TERMINAL_ROWS)
            sides = ["right" if is_number else "left" for is_number in numeric]
            lines += [tabulate(rows, names, disable_numparse=True, colalign=sides), *filter(None, [more])]
        blocks.append("\n".join(lines))
    return "\n\n".join(filter(None, blocks))
