"""Find the header among the first rows of a text file or a sheet."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from ...engine.runner import Runner
from ...errors import InputError
from ...names import fold_name
from ...reports.words import counted

HEADER_ROWS = 50  # how far down the header may be
ROW_NUMBER = "sqlcoder_row"  # a job that wants this column gets each row's number, as a spreadsheet shows it


@dataclass(frozen=True)
class Header:
    place: int
    cells: list[str]
    n_wanted: int  # how many of the wanted names it has
    n_alike: int  # how many rows have as many cells, if that is more than one cell

    @property
    def fit(self) -> tuple[int, int]:
        return self.n_wanted, self.n_alike

    def column_names(self, label: str, wanted: Collection[str]) -> list[str]:
        names: dict[str, str] = {}
        for position, name in enumerate(self.cells, 1):
            if fold_name(name) in names and fold_name(name) in wanted:
                raise InputError(f'{label} has two columns named "{name}". Rename or remove one.')
            if not name or fold_name(name) in names:
                name = f"unnamed column {position}"
            names[fold_name(name)] = name
        return list(names.values())


def note_repeated_headers(run: Runner, n_rows: int, label: str) -> None:
    if n_rows > 0:
        run.note(f"Dropped {counted(n_rows, 'row')} of {label} that repeated its header.")


def find_header(rows: Sequence[Sequence[Any]], wanted: Collection[str]) -> Header | None:
    """The first row with the most wanted names; among equals, one as wide as most rows are, then the fullest."""
    texts = [[str(cell).strip() for cell in row] for row in rows[:HEADER_ROWS]]
    widths = Counter(len(row) for row in texts if any(row) and len(row) > 1)
    headers = [
        Header(place, row, len(set(map(fold_name, row)).intersection(wanted)), widths[len(row)])
        for place, row in enumerate(texts)
        if any(row)
    ]
    return max(headers, key=lambda each: (each.fit, len(set(each.cells) - {""})), default=None)
