"""The Jaccard k-NN coder of skillviz."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any

from .arguments import check_arguments
from .candidates import modal_chain
from .chain import Chain
from .connection import Connection, session
from .postings import Columns, bind, seed_sentinels
from .progress import say
from .search import NO_PAIR_BUDGET, search

if TYPE_CHECKING:
    import pyarrow as pa


@dataclass(frozen=True)
class KnnSettings:
    """In a macro, each value is the name of a parameter."""

    k: Any = 7
    sector_boost: Any = 5.0
    max_train: Any = None
    dense_budget: Any = NO_PAIR_BUDGET
    rescue: Any = False
    rescue_k: Any = 10
    rescue_max_train: Any = 200_000

    def checked(self) -> KnnSettings:
        check_arguments(**{name: value for name, value in asdict(self).items() if name != "rescue"})
        return self


def knn_neighbours(chain: Chain, settings: KnnSettings, use: Callable[[Any], None]) -> None:
    """Make the fallback, then call `use` for each chunk of `neighbours`."""
    modal_chain(chain)
    chain.pipe("knn_queries", into="queries", **vars(settings))
    chain.pipe("knn_pool", into="pool", **vars(settings))
    search(chain, use, settings.dense_budget)


def knn_chain(chain: Chain, settings: KnnSettings) -> None:
    """From `labelled` and `to_code` to `predictions`."""

    def vote(chunk: Chain) -> None:
        chunk.pipe("knn_totals", **vars(settings))
        chunk.collect("knn_votes", into="decided")

    knn_neighbours(chain, settings, vote)
    chain.pipe("decided_or_modal", into="predictions")


def predict_cp5_knn(
    postings: Any,
    skills: Any = None,
    *,
    con: Connection | None = None,
    restrictor: str | None = "idesco_level_5",
    restrictor_na: Any = None,
    k: int = 7,
    sector_boost: float = 5.0,
    max_train: int | None = 50_000,
    dense_budget: float = 2e8,
    rescue_no_match: bool = False,
    rescue_k: int = 10,
    rescue_max_train: int | None = 200_000,
    verbose: bool = True,
) -> pa.Table:
    """Give each unlabelled posting the CP2021 level-5 code that its k nearest labelled postings vote for.

    Returns `general_id`, `cp2021_id_level_5`, `confidence` and `method`, by id. docs/methods.md has the rules.
    """
    settings = KnnSettings(k, sector_boost, max_train, dense_budget, bool(rescue_no_match), rescue_k, rescue_max_train)
    return _predict(5, postings, skills, con, restrictor, restrictor_na, settings, verbose)


def predict_cp4_knn(
    postings: Any,
    skills: Any = None,
    *,
    con: Connection | None = None,
    restrictor: str | None = "idesco_level_4",
    restrictor_na: Any = None,
    k: int = 7,
    sector_boost: float = 3.0,
    max_train: int | None = 50_000,
    dense_budget: float = 2e8,
    rescue_no_match: bool = False,
    rescue_k: int = 10,
    rescue_max_train: int | None = 200_000,
    verbose: bool = True,
) -> pa.Table:
    """`predict_cp5_knn` one level up: the target is `cp2021_id_level_4`."""
    settings = KnnSettings(k, sector_boost, max_train, dense_budget, bool(rescue_no_match), rescue_k, rescue_max_train)
    return _predict(4, postings, skills, con, restrictor, restrictor_na, settings, verbose)


def _predict(
    level: int,
    postings: Any,
    skills: Any,
    con: Connection | None,
    restrictor: str | None,
    restrictor_na: Any,
    settings: KnnSettings,
    verbose: bool,
) -> pa.Table:
    settings.checked()
    sentinels = seed_sentinels(restrictor, restrictor_na)
    columns = Columns(restrictor=restrictor, target=f"cp2021_id_level_{level}", restrictor_na=sentinels).for_seed()
    with session(con=con) as run:
        bind(run, postings, skills, columns, verbose)
        say(verbose, f"predict_cp{level}_knn: {run.count('labelled')} labeled, {run.count('to_code')} unlabeled")
        knn_chain(run, settings)
        result = columns.rename(run.arrow("named_predictions"))
        methods = ", ".join(
            f"{row['method']}={row['n']}" for row in run.rows("method_counts", source=run.ref("predictions"))
        )
    say(verbose, f"predict_cp{level}_knn: {result.num_rows} predictions ({methods})")
    return result
