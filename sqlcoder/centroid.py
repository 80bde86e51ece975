"""Skill profiles, and the centroid coder that scores postings against them."""

from __future__ import annotations

from dataclasses import asdict, dataclass, replace
from typing import TYPE_CHECKING, Any

from . import blocks
from .arguments import MAX_SKILLS_PER_POSTING, as_list, check_arguments, check_choice
from .chain import Chain
from .connection import Connection, session
from .errors import InputError
from .models import Model
from .postings import Columns, bind, seed_sentinels
from .progress import say
from .runner import Runner
from .search import NO_PAIR_BUDGET

if TYPE_CHECKING:
    import pyarrow as pa

# Their formulas are in macros/distances.sql.
DISTANCES = (
    "multinomial_nb", "complement_nb", "bernoulli_nb", "hellinger", "cosine", "dice",
    "l2", "l1", "chisq", "jsd", "tfidf_cosine", "balassa_cosine",
)  # fmt: skip
WEIGHTINGS = {"none": None, "idf": "tfidf_cosine", "balassa": "balassa_cosine"}
PROFILE_TABLES = ("model_skills", "pairs", "pair_skills", "pair_sectors")
SMALL_JOB = 2_000_000  # (skill, candidate) cells that are scored in pieces while a class is still being planned
PIECE_WIDTH = 15


@dataclass(frozen=True)
class CentroidSettings:
    """The defaults are the best measured setting. In a macro, each value is the name of a parameter."""

    distance: Any = "bernoulli_nb"
    prior_weight: Any = 1.0
    smooth_alpha: Any = 0.1
    shrink_beta: Any = 0.0

    def checked(self) -> CentroidSettings:
        numbers = {name: value for name, value in asdict(self).items() if name != "distance"}
        check_choice("distance", self.distance, DISTANCES)
        check_arguments(**numbers)
        return replace(self, **{name: float(value) for name, value in numbers.items()})


def profiles_chain(chain: Chain, sector: Any, min_support: Any = 1) -> None:
    """From `labelled` to the PROFILE_TABLES."""
    chain.define("model_skills", chain.ref("training_skills" if chain.has("training_skills") else "skill_names"))
    chain.pipe("candidates", min_n=min_support)
    chain.make("pairs", "pair_skills", "pair_sectors", sector=sector)


def centroid_chain(
    chain: Chain, settings: CentroidSettings, with_scores: bool = False, pair_budget: Any = NO_PAIR_BUDGET
) -> None:
    """From the profiles and `to_code` to `predictions` and, `with_scores`, to every candidate's `candidate_scores`."""
    values = {**vars(settings), "block_size": blocks.BLOCK_SIZE}
    values["is_linear"] = chain.peek("is_linear_distance", False, **values)
    chain.pipe("prior_candidates", into="candidates", **values)
    chain.make("modal_codes", "skill_weights", "profile_lines", **values)
    chain.pipe("modal_predictions")
    chain.pipe("centroid_queries", into="queries", with_scores=with_scores, **values)
    chain.pipe("centroid_costs", into="costs", chunk_bytes=chain.chunk_bytes, pair_budget=pair_budget)
    chain.make("query_chunks")

    def score(chunk: Chain) -> None:
        _gains(chunk, values)
        (chunk.make if with_scores else chunk.pipe)("chunk_scores", **values)
        if with_scores:
            chunk.keep("chunk_scores", into="candidate_scores")
        chunk.collect("centroid_winners", into="decided")

    chain.each_chunk("query_chunks", score)
    chain.drop("query_chunks")
    chain.pipe("decided_or_modal", into="predictions")


def _gains(chunk: Chain, values: dict[str, Any]) -> None:
    """Ready `gains`, with a row for each of the chunk's postings and each of its candidates."""
    chunk.pipe("chunk_queries")
    chunk.make("chunk_lines", "group_skills", "candidate_totals", "candidate_blocks", **values)
    chunk.pipe("sector_terms", **values)
    blocks.meet_queries(chunk, "block_profiles", ["sector_code", "n_skills", "mass"], **values)
    classes = blocks.length_classes(chunk, SMALL_JOB, unseen=(7, 15, 31))
    for shortest, longest in classes:
        chunk.pipe("piece_gains", into=f"gains_{longest}", shortest=shortest, longest=longest, width=longest, **values)
    shortest = classes[-1][1] + 1 if classes else 0
    chunk.pipe("piece_gains", shortest=shortest, longest=MAX_SKILLS_PER_POSTING, width=PIECE_WIDTH, **values)
    chunk.pipe("summed_gains")
    chunk.pipe("stacked", into="gains", parts=["summed_gains", *(f"gains_{longest}" for _, longest in classes)])


def build_cp_profiles(
    postings: Any,
    skills: Any = None,
    *,
    con: Connection | None = None,
    restrictor: str | None = "idesco_level_5",
    target: str = "cp2021_id_level_5",
    restrictor_na: Any = None,
    skill_col: str = "escoskill_level_3",
    min_support: int = 1,
    smooth_alpha: float = 0.1,
    shrink_beta: float = 50,
    weighting: Any = "none",
    sector: bool = False,
    verbose: bool = True,
) -> Model:
    """Count the skills of each (group, code) pair's labelled postings, for `predict_cp5_centroid`."""
    check_arguments(min_support=min_support)
    settings = CentroidSettings(smooth_alpha=smooth_alpha, shrink_beta=shrink_beta).checked()
    for name in as_list(weighting):
        check_choice("weighting", name, WEIGHTINGS)
    columns = Columns(
        restrictor=restrictor,
        target=target,
        skill=skill_col,
        sector="idsector" if sector else "none",
        restrictor_na=seed_sentinels(restrictor, restrictor_na),
    ).for_seed()
    with session(con=con) as run:
        bind(run, postings, skills, columns, verbose)
        profiles_chain(run, bool(sector), min_support)
        weights = [_weights(run, name) for name in as_list(weighting) if WEIGHTINGS[name]]
        parameters = {"columns": columns.stored(), "settings": asdict(settings) | {"min_support": min_support}}
        profiles = Model.from_run(run, "centroid", parameters, [*PROFILE_TABLES, *weights])
        say(verbose, f"build_cp_profiles: {run.count('pairs')} pairs, {run.count('model_skills')} skills")
    return profiles


def _weights(run: Runner, weighting: str) -> str:
    run.pipe("skill_weights", distance=WEIGHTINGS[weighting])
    run.pipe("named_weights", into=f"{weighting}_weights")
    return f"{weighting}_weights"


def predict_cp5_centroid(
    profiles: Model,
    postings: Any,
    skills: Any = None,
    *,
    con: Connection | None = None,
    distance: str = "cosine",
    prior_weight: float = 1.0,
    smooth_alpha: float | None = None,
    shrink_beta: float | None = None,
    dense_budget: float = 2e8,
    explain: bool = False,
    verbose: bool = True,
) -> pa.Table:
    """Give every posting the code whose profile is nearest. An alpha or beta of None is the one it was built with.

    Returns `general_id`, the target, `confidence` and `method`. With `explain` there is a row for each candidate,
    which adds `rank`, `score`, and the score's parts `prior`, `similarity` and `sector_term`.
    """
    if not isinstance(profiles, Model) or profiles.kind != "centroid":
        raise InputError("profiles must come from build_cp_profiles, or from load_model on a centroid model.")
    check_arguments(dense_budget=dense_budget)
    built = profiles.parameters["settings"]
    settings = CentroidSettings(
        distance,
        prior_weight,
        built["smooth_alpha"] if smooth_alpha is None else smooth_alpha,
        built["shrink_beta"] if shrink_beta is None else shrink_beta,
    ).checked()
    columns = Columns(**profiles.parameters["columns"]).for_seed()
    with session(con=con) as run:
        profiles.attach(run, PROFILE_TABLES)
        bind(run, postings, skills, columns, verbose, needs=("id",))
        centroid_chain(run, settings, explain, dense_budget)
        step = "explained_scores" if explain else "named_predictions"
        result = columns.rename(run.arrow(step, **vars(settings)))
        say(verbose, f"predict_cp5_centroid: {run.count('to_code')} predictions")
    return result
