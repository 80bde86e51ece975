"""The six functions of the R package skillviz, with its names, arguments and defaults."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any, cast

lazy import pyarrow as pa

from .engine.chain import Table
from .engine.connection import Connection, session
from .engine.progress import say
from .engine.runner import Runner
from .engine.templates import Sql
from .errors import InputError
from .io.columns import NO_GROUP, Columns, is_none
from .io.input_notes import note_codes
from .io.models import Model
from .io.postings import Postings, Sources, canonical, with_ids
from .io.sources import Field, Source
from .methods import MethodSettings
from .methods.centroid import Centroid, CentroidSettings
from .methods.crosswalk import Crosswalk, crosswalk_tables
from .methods.knn import Knn, KnnSettings
from .methods.method import Learned, Task, named_predictions
from .methods.naive_bayes import SEED_COLUMNS, classify
from .options.commands import CrosswalkOptions, UnmappedOptions
from .options.limits import BUDGET, WHOLE, Range, as_list, check_choice

WEIGHTINGS = {"none": None, "idf": "tfidf_cosine", "balassa": "balassa_cosine"}
# The macros check the same limits.
LIMITS = {
    name: each.limits for name, each in (MethodSettings.declared | CrosswalkOptions.declared).items() if each.limits
} | {"dense_budget": BUDGET, "min_support": WHOLE}


def _check(**arguments: Any) -> None:
    for name, value in arguments.items():
        cast(Range, LIMITS[name]).check(name, value)


def _sentinels(restrictor: str | None, restrictor_na: Any) -> list[str]:
    """By default only a level-5 restrictor has one."""
    if restrictor_na is None:
        return [NO_GROUP] if str(restrictor).lower().endswith("level_5") else []
    return [str(value) for value in as_list(restrictor_na)]


def _read(
    run: Runner,
    postings: Any,
    skills: Any,
    columns: Columns,
    verbose: bool,
    needs: Collection[str] = ("id", "labels"),
    model_skills: Sql | None = None,
) -> Postings:
    """With `skills` None, they are a column of the postings."""
    fields, skill_fields = columns.posting_fields(), columns.skill_fields(or_id=True)
    fields["id"] = replace(fields["id"], required="id" in needs)
    if not {"labels", "target"}.intersection(needs):  # every posting is to be coded
        fields["code"] = Field(None)
    source = Source.open(run, postings, "postings", skill_fields | fields)
    sources = Sources(with_ids(run, source.pick(fields)), model_skills=model_skills)
    if skills is None and not source.has(skill_fields["skill"]):
        raise InputError(f'the postings have no column "{columns.skill}". Give the skills as a second source.')
    if not is_none(skills):
        source = source if skills is None else Source.open(run, skills, "skills", skill_fields)
        sources = replace(sources, skills=source.pick(skill_fields))
    tables = canonical(run, columns, sources, "labels" in needs)
    note_codes(run, tables, with_doubts=False)
    for note in run.notes:
        say(verbose, note)
    return tables


def build_esco_cp_crosswalk(
    postings: Any,
    *,
    con: Connection | None = None,
    restrictor_col: str = "idesco_level_5",
    target_col: str = "cp2021_id_level_5",
    universe: Any = None,
    strata_col: str | None = None,
    restrictor_na: Any = NO_GROUP,
    min_n: int = 0,
    verbose: bool = True,
) -> Crosswalk:
    """Count the codes of each group's labelled postings. docs/methods.md defines every column."""
    _check(min_n=min_n)
    columns = Columns(
        restrictor=restrictor_col, target=target_col, parent="none", source=strata_col or "none", restrictor_na=()
    )
    with session(con=con) as run:
        tables = _read(run, postings, "none", columns, verbose, needs=("target",))
        crosswalk = crosswalk_tables(run, tables, universe, [str(each) for each in as_list(restrictor_na)], min_n)
    say(verbose, f"build_esco_cp_crosswalk: {crosswalk.groups.num_rows} groups, {crosswalk.candidates.num_rows} pairs")
    return crosswalk


def classify_esco_to_cpi(
    postings: Any,
    skills: Any = None,
    *,
    con: Connection | None = None,
    top_k: int = UnmappedOptions.top_k,
    alpha: float = 1.0,
    crosswalk: Any = None,
    verbose: bool = True,
) -> pa.Table:
    """The likeliest CP2021 level-3 classes of each ESCO level-4 code that is not mapped.

    Returns `idesco_level_4`, `cod_3`, `nome_3`, `probability`, `rank`, `n_postings` and `n_skills`.
    """
    _check(top_k=top_k, alpha=alpha)
    with session(con=con) as run:
        return classify(run, _read(run, postings, skills, SEED_COLUMNS, verbose), crosswalk, top_k, alpha, verbose)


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
    _check(min_support=min_support)
    coder = Centroid(CentroidSettings(smooth_alpha=smooth_alpha, shrink_beta=shrink_beta), min_support)
    for name in as_list(weighting):
        check_choice("weighting", name, WEIGHTINGS)
    columns = Columns(
        restrictor=restrictor,
        target=target,
        skill=skill_col,
        sector="idsector" if sector else "none",
        restrictor_na=_sentinels(restrictor, restrictor_na),
    ).for_seed()
    with session(con=con) as run:
        counts = coder.learn(run, Task.of(_read(run, postings, skills, columns, verbose))).tables
        weights = {f"{name}_weights": _weights(run, counts, name) for name in as_list(weighting) if WEIGHTINGS[name]}
        parameters = {"columns": columns.stored(), "settings": coder.settings | {"min_support": min_support}}
        profiles = Model.from_run(run, coder.name, parameters, {**counts, **weights})
        say(
            verbose,
            f"build_cp_profiles: {run.count(counts['pairs'])} pairs, {run.count(counts['model_skills'])} skills",
        )
    return profiles


def _weights(run: Runner, counts: Mapping[str, Sql], weighting: str) -> Table:
    return run.chain("centroid", **counts).pipe("skill_weights", "named_weights", distance=WEIGHTINGS[weighting])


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
    _check(dense_budget=dense_budget)
    built = profiles.parameters["settings"]
    settings = CentroidSettings(
        distance=distance,
        prior_weight=prior_weight,
        smooth_alpha=built["smooth_alpha"] if smooth_alpha is None else smooth_alpha,
        shrink_beta=built["shrink_beta"] if shrink_beta is None else shrink_beta,
    )
    coder, columns = Centroid(settings, pair_budget=dense_budget), Columns(**profiles.parameters["columns"]).for_seed()
    with session(con=con) as run:
        learned = Learned(profiles.attach(run, coder.model_tables))
        tables = _read(run, postings, skills, columns, verbose, ("id",), learned.tables["model_skills"])
        if explain:
            found = coder.all_scores(run, learned, Task.of(tables))
        else:
            found = named_predictions(run, tables, coder.predict(run, learned, Task.of(tables)))
        result = columns.rename(run.arrow_of(found))
        say(verbose, f"predict_cp5_centroid: {run.count(tables.to_code)} predictions")
    return result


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
    _check(dense_budget=dense_budget)
    coder = knn_coder(k, sector_boost, max_train, dense_budget, bool(rescue_no_match), rescue_k, rescue_max_train)
    return _predict(5, postings, skills, con, restrictor, restrictor_na, coder, verbose)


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
    _check(dense_budget=dense_budget)
    coder = knn_coder(k, sector_boost, max_train, dense_budget, bool(rescue_no_match), rescue_k, rescue_max_train)
    return _predict(4, postings, skills, con, restrictor, restrictor_na, coder, verbose)


def knn_coder(
    k: Any, boost: Any, max_train: Any, budget: Any, rescue: Any, rescue_k: Any, rescue_max_train: Any
) -> Knn:
    rescuing = {"rescue": rescue, "rescue_k": rescue_k, "rescue_max_train": rescue_max_train}
    return Knn(KnnSettings(k=k, sector_boost=boost, max_train=max_train, **rescuing), budget)


def _predict(
    level: int,
    postings: Any,
    skills: Any,
    con: Connection | None,
    restrictor: str | None,
    restrictor_na: Any,
    coder: Knn,
    verbose: bool,
) -> pa.Table:
    sentinels = _sentinels(restrictor, restrictor_na)
    columns = Columns(restrictor=restrictor, target=f"cp2021_id_level_{level}", restrictor_na=sentinels).for_seed()
    with session(con=con) as run:
        tables = _read(run, postings, skills, columns, verbose)
        n_labelled, n_others = run.count(tables.labelled), run.count(tables.to_code)
        say(verbose, f"predict_cp{level}_knn: {n_labelled} labeled, {n_others} unlabeled")
        found = coder.predict(run, Learned({}), Task.of(tables))
        result = columns.rename(run.arrow_of(named_predictions(run, tables, found)))
        methods = ", ".join(
            f"{row['method']}={row['n']}" for row in run.rows("results/method_counts", source=found.table)
        )
    say(verbose, f"predict_cp{level}_knn: {result.num_rows} predictions ({methods})")
    return result
