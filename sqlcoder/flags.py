"""How a command is declared. A flag is a keyword argument of the command's function, which holds its default."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Flag:
    """`metavar` None is a switch. A name without dashes is positional."""

    name: str
    metavar: str | None
    help: str
    type: Callable[[str], Any] = str
    many: bool = False
    required: bool = False

    @property
    def keyword(self) -> str:
        return self.name.lstrip("-").replace("-", "_")


@dataclass(frozen=True)
class Command:
    """It calls the public function of its name, and prints what that returns."""

    name: str
    help: str
    flags: Sequence[Flag]


WAREHOUSE = Flag("warehouse", "WAREHOUSE", "a DuckDB file")
OUT = Flag("--out", "FILE", "write the result to a .parquet, .csv, .tsv or .xlsx file")
REPORT = Flag("--report", "FILE", "also write an offline HTML page with charts")
OVERWRITE = Flag("--overwrite", None, "replace a table or file that sqlcoder did not make")
ENCODING = Flag("--encoding", "NAME", "of text files that are not UTF-8 or UTF-16, such as cp1250 (default: cp1252)")
RESOURCES = (
    Flag("--memory-limit", "SIZE", "such as 4GB; never changes a result"),
    Flag("--threads", "N", "never changes a result", int),
)
