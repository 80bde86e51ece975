"""Synthetic adverts and ratings for the demo."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ..runner import Runner

if TYPE_CHECKING:
    import pyarrow as pa

N_ADVERTS, N_RATED = 3_000, 600

DEMO_COMMANDS = (
    "sqlcoder text labels {warehouse} --out labels.csv",
    "sqlcoder text train {warehouse} --labels labels.csv --text title --text description --model software.model",
    "sqlcoder text totals {warehouse} --model software.model --date date --by contract --report software.html",
)


def demo_tables(run: Runner) -> Iterator[tuple[str, pa.Table]]:
    run.make("text_demo_draws", n_adverts=N_ADVERTS)
    yield "adverts", run.arrow("text_demo_adverts")
    yield "ratings", run.arrow("text_demo_ratings", n_rated=N_RATED)
