"""A small synthetic warehouse to try things on."""

from pathlib import Path

from ..engine.connection import session
from ..engine.folders import FilePath, check_destination
from ..io.models import write_database
from ..io.tables import OURS, has_only_our_tables
from ..options.commands import DemoOptions
from ..options.declaration import command
from ..reports.sections import Section, as_text
from .coding import code

POSTINGS, ADVERTS, RATED = 50_000, 3_000, 600
SYNTHETIC = "synthetic data from sqlcoder demo"
TABLES = ("postings", "skills", "truth", "adverts", "ratings")  # each is made by the step of its name
NEXT_STEPS = """\
  sqlcoder explain {warehouse} --text title --posting {posting}  # why it got that code
  sqlcoder review {warehouse} --out sheet.xlsx --limit 20  # fill in its column "decision"
  sqlcoder review {warehouse} --load sheet.xlsx
  sqlcoder code {warehouse} --text title  # learns from your decisions
  sqlcoder totals {warehouse} --level 1 --by year --report totals.html"""
DEMO_COMMANDS = (
    "sqlcoder text labels {warehouse} --out labels.csv",
    "sqlcoder text train {warehouse} --labels labels.csv --text title --text description --model software.model",
    "sqlcoder text totals {warehouse} --model software.model --date date --by contract --report software.html",
)


def make_warehouse(path: FilePath, scale: float = 1.0) -> None:
    with session() as run:
        chain = run.chain("demo")
        chain.make("occupations", path=Path(__file__).with_name("demo_occupations.csv"))
        chain.make("draws", "advert_draws", n_postings=round(POSTINGS * scale), n_adverts=ADVERTS)
        write_database(Path(path), [(name, chain.arrow(name, n_rated=RATED)) for name in TABLES], SYNTHETIC)


@command(DemoOptions)
def demo(options: DemoOptions) -> str:
    """Make a synthetic warehouse, code it, and describe the result."""
    warehouse = options.warehouse
    file = check_destination(warehouse, lambda path: has_only_our_tables(path, [SYNTHETIC, OURS]), options.overwrite)
    make_warehouse(file, options.scale)
    coding = code(warehouse, text="title")
    with session(warehouse) as run:
        sample = run.chain("demo").arrow("sample")
    return "\n\n".join(
        [
            f'Made "{warehouse}". Its postings are synthetic: accuracy on them says nothing about real ones.',
            str(coding),
            as_text([Section(table=sample, percent=["confidence"])]),
            "Try next:\n" + NEXT_STEPS.format(warehouse=warehouse, posting=sample["general_id"][0]),
            'Or study which of its adverts are software jobs. Training needs pip install ".[text]":\n'
            + "\n".join(f"  {command.format(warehouse=warehouse)}" for command in DEMO_COMMANDS),
        ]
    )
