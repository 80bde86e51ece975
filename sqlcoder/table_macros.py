"""The methods as table macros. Each is the chain that Python runs, folded, with parameters in place of values."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from . import by_name
from .arguments import RANGES
from .candidates import PARENT, build_esco_cp_crosswalk, crosswalk_chain
from .centroid import (
    DISTANCES,
    CentroidSettings,
    build_cp_profiles,
    centroid_chain,
    predict_cp5_centroid,
    profiles_chain,
)
from .chain import Fold
from .knn import KnnSettings, knn_chain, predict_cp4_knn, predict_cp5_knn
from .naive_bayes import SEED_COLUMNS, classify_esco_to_cpi, naive_bayes_chain
from .postings import NO_GROUP, Columns, canonical, with_ids
from .sources import Field
from .templates import Sql, identifier, literal

Parameters = Mapping[str, Any]


@dataclass(frozen=True)
class TableMacro:
    name: str
    comment: str
    functions: tuple[Callable[..., Any], ...]  # whose arguments and defaults it takes
    chain: Callable[[Fold, Parameters], str]
    sources: tuple[str, ...] = ("postings", "skills")

    def defaults(self) -> dict[str, Any]:
        """Where two functions share an argument, the first one's default stands."""
        found: dict[str, Any] = {}
        for function in self.functions:
            for name, parameter in inspect.signature(function).parameters.items():
                if parameter.kind is parameter.KEYWORD_ONLY and name != "con":
                    found.setdefault(name, parameter.default)
        return found

    def body(self, spell: Callable[[str], Sql] = identifier) -> str:
        parameters, fold = {name: spell(name) for name in (*self.sources, *self.defaults())}, Fold()
        rules = [
            (_in_range(name, value), f"{name} must be {RANGES[name]}.")
            for name, value in parameters.items()
            if name in RANGES
        ]
        if "distance" in parameters:
            known = Sql(f"list_contains({literal(DISTANCES)}, {parameters['distance']})")
            rules.append((known, f"distance must be one of {', '.join(DISTANCES)}."))
        if self.name == "predict_cp5_centroid":
            rules.append(
                (Sql(f"NOT {parameters['explain']}"), "a macro's columns are fixed: call explain_cp5_centroid.")
            )
        fold.check("argument_problems", rules=rules)
        return self.chain(fold, parameters)


def _in_range(name: str, value: Sql) -> Sql:
    allowed = RANGES[name]
    whole = f" AND {value} % 1 = 0" if allowed.whole else ""
    within = f"{value} BETWEEN {literal(allowed.low)} AND {literal(allowed.high)}{whole}"
    return Sql(f"coalesce({within}, {literal(allowed.optional)})")


def _as_list(value: Sql) -> Sql:
    return Sql(f"if(typeof({value}) LIKE '%]', try_cast({value} AS VARCHAR[]), [{value}::VARCHAR])")


def _seed_columns(given: Parameters, **names: Any) -> Columns:
    usual = f"if(suffix(lower({given['restrictor']}), 'level_5'), {literal([NO_GROUP])}, [])"
    sentinels = Sql(f"if({given['restrictor_na']} IS NULL, {usual}, {_as_list(given['restrictor_na'])})")
    return Columns(restrictor=given["restrictor"], restrictor_na=sentinels, **names).for_seed()


def _finish(
    fold: Fold, given: Parameters, step: str, headings: Mapping[str, Any], hidden: Any = "", **values: Any
) -> str:
    fold.make(step, **values)
    columns = [by_name.column(name) for name in headings.values()]
    order = Sql("1, rank" if step not in ("named_predictions", "crosswalk_groups") else "1")
    return fold.finish(
        "headed",
        order,
        source=by_name.table(given["postings"]),
        result=fold.ref(step),
        headings=columns,
        replaced=list(headings),
        hidden=hidden,
    )


def _knn(target: str, fold: Fold, given: Parameters) -> str:
    columns = _seed_columns(given, target=target)
    canonical(fold, columns, by_name.pick(columns, given["postings"], given["skills"]))
    names = ("k", "sector_boost", "max_train", "dense_budget", "rescue_no_match", "rescue_k", "rescue_max_train")
    knn_chain(fold, KnnSettings(*(given[name] for name in names)))
    return _finish(fold, given, "named_predictions", {"general_id": columns.id, "code": target})


def _centroid(step: str, fold: Fold, given: Parameters) -> str:
    sector = Sql(f"if({given['sector']}, 'idsector', 'none')")
    columns = _seed_columns(given, target=given["target"], skill=given["skill_col"], sector=sector)
    canonical(fold, columns, by_name.pick(columns, given["postings"], given["skills"]))
    numbers = {name: Sql(f"{given[name]}::DOUBLE") for name in ("prior_weight", "smooth_alpha", "shrink_beta")}
    profiles_chain(fold, given["sector"], given["min_support"])
    settings = CentroidSettings(given["distance"], **numbers)
    centroid_chain(fold, settings, step == "explained_scores", given["dense_budget"])
    return _finish(fold, given, step, {"general_id": columns.id, "code": columns.target}, **numbers)


def _list_groups(fold: Fold, given: Parameters, source: str, column: Any) -> None:
    name = Sql(f"coalesce({given[source]}, {given['postings']})")
    fold.pipe(
        "listed_by_name",
        into="listed_groups",
        source=by_name.read(name, {"group_code": Field(column), "parent_code": Field(PARENT, required=False)}).relation,
        name=given[source],
    )


def _naive_bayes(fold: Fold, given: Parameters) -> str:
    canonical(fold, SEED_COLUMNS, by_name.pick(SEED_COLUMNS, given["postings"], given["skills"]))
    _list_groups(fold, given, "crosswalk", SEED_COLUMNS.restrictor)
    naive_bayes_chain(fold, Sql(f"{given['alpha']}::DOUBLE"), Sql(f"{given['crosswalk']} IS NOT NULL"))
    return _finish(fold, given, "top_classes", {"group_code": SEED_COLUMNS.restrictor}, top_k=given["top_k"])


def _crosswalk(step: str, fold: Fold, given: Parameters) -> str:
    columns = Columns(restrictor=given["restrictor_col"], target=given["target_col"], restrictor_na=()).for_seed()
    columns = replace(columns, source=given["strata_col"])
    fields = columns.posting_fields() | {"id": Field(columns.id, required=False)}
    picked = with_ids(fold, by_name.read(given["postings"], fields))
    canonical(fold, columns, {"picked_postings": picked}, needs_labels=False)
    _list_groups(fold, given, "universe", columns.restrictor)
    sentinels = _as_list(given["restrictor_na"])
    crosswalk_chain(fold, sentinels, given["min_n"], Sql(f"{given['strata_col']} IS NOT NULL"))
    headings = {"group_code": columns.restrictor} | ({"code": columns.target} if step == "crosswalk_candidates" else {})
    return _finish(fold, given, step, headings, sentinels=sentinels, target=columns.target, hidden=_idle_parent(given))


def _idle_parent(given: Parameters) -> Sql:
    """The name of the column of parents where there is no universe to give any, or where it is the restrictor."""
    is_idle = f"{given['universe']} IS NULL OR lower({given['restrictor_col']}) = {literal(PARENT)}"
    return Sql(f"if({is_idle}, {literal(PARENT)}, '')")


_PROFILES = (build_cp_profiles, predict_cp5_centroid)
TABLE_MACROS = (
    TableMacro(
        "predict_cp5_knn",
        "The CP2021 level-5 code of each unlabelled posting, by Jaccard k-NN.",
        (predict_cp5_knn,),
        partial(_knn, "cp2021_id_level_5"),
    ),
    TableMacro(
        "predict_cp4_knn",
        "The CP2021 level-4 code of each unlabelled posting, by Jaccard k-NN.",
        (predict_cp4_knn,),
        partial(_knn, "cp2021_id_level_4"),
    ),
    TableMacro(
        "predict_cp5_centroid",
        "Builds skill profiles from the labelled postings, and codes the others by them.",
        _PROFILES,
        partial(_centroid, "named_predictions"),
    ),
    TableMacro(
        "explain_cp5_centroid",
        "predict_cp5_centroid with a row and a score for every candidate.",
        _PROFILES,
        partial(_centroid, "explained_scores"),
    ),
    TableMacro(
        "classify_esco_to_cpi",
        "The likeliest CP2021 level-3 classes of each unmapped ESCO level-4 code.",
        (classify_esco_to_cpi,),
        _naive_bayes,
    ),
    TableMacro(
        "build_esco_cp_crosswalk",
        "The codes that each group's labelled postings carry, with their shares.",
        (build_esco_cp_crosswalk,),
        partial(_crosswalk, "crosswalk_candidates"),
        ("postings",),
    ),
    TableMacro(
        "esco_cp_crosswalk_groups",
        "How well each group of the crosswalk is covered, and how clear its code is.",
        (build_esco_cp_crosswalk,),
        partial(_crosswalk, "crosswalk_groups"),
        ("postings",),
    ),
)
