"""A small synthetic warehouse to try things on."""

from __future__ import annotations

from pathlib import Path

from .arguments import check_arguments
from .coding import code
from .connection import FilePath, session
from .folders import check_destination
from .models import write_database
from .report import Section, as_text
from .tables import OURS, has_only_our_tables
from .text import DEMO_COMMANDS, demo_tables

POSTINGS = 50_000
SYNTHETIC = "synthetic data from sqlcoder demo"
TABLES = ("postings", "skills", "truth")  # each is made by the step demo_<name>


def make_warehouse(path: FilePath, scale: float = 1.0) -> None:
    with session() as run:
        run.make("demo_occupations", path=Path(__file__).with_name("demo_occupations.csv"))
        run.make("demo_draws", n_postings=round(POSTINGS * scale))
        tables = [(name, run.arrow(f"demo_{name}")) for name in TABLES]
        write_database(Path(path), [*tables, *demo_tables(run)], SYNTHETIC)


def demo(warehouse: FilePath = "demo.duckdb", *, scale: float = 1.0, overwrite: bool = False) -> str:
    """Make a synthetic warehouse, code it, and describe the result."""
    check_arguments(scale=scale)
    file = check_destination(warehouse, lambda path: has_only_our_tables(path, [SYNTHETIC, OURS]), overwrite)
    make_warehouse(file, scale)
    coding = code(warehouse, text="title")
    with session(warehouse) as run:
        sample = run.arrow("demo_sample")
    query = "SELECT method, count(*), avg(confidence) FROM coded_postings GROUP BY ALL"
    return "\n\n".join(
        [
            f'Made "{warehouse}". Its postings are synthetic: accuracy on them says nothing about real ones.',
            str(coding),
            as_text([Section(table=sample, percent=["confidence"])]),
            f"Try next:\n  sqlcoder explain {warehouse} --text title --posting {sample['general_id'][0]}\n"
            f"  sqlcoder evaluate {warehouse} --text title --report report.html\n"
            f"or, in any DuckDB client:\n  {query};",
            'Or study which of its adverts are software jobs. Training needs pip install ".[text]":\n'
            + "\n".join(f"  {command.format(warehouse=warehouse)}" for command in DEMO_COMMANDS),
        ]
    )
