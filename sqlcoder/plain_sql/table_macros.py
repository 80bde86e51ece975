"""The methods as table macros. Each is the chain that Python runs, folded, with parameters in place of values."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from ..engine.chain import Table
from ..engine.printing import Fold
from ..engine.templates import Sql, identifier, literal, subquery
from ..io.columns import NO_GROUP, USUAL_PARENT, Columns
from ..io.postings import Postings, Sources, canonical, with_ids
from ..io.sources import Field
from ..methods.centroid import Centroid, CentroidSettings
from ..methods.crosswalk import crosswalk_steps
from ..methods.method import Learned, Task, named_predictions
from ..methods.naive_bayes import SEED_COLUMNS, naive_bayes_steps
from ..options.limits import Range
from ..skillviz import (
    LIMITS,
    build_cp_profiles,
    build_esco_cp_crosswalk,
    classify_esco_to_cpi,
    knn_coder,
    predict_cp4_knn,
    predict_cp5_centroid,
    predict_cp5_knn,
)
from . import by_name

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
        rules = [rule(name, value, LIMITS[name]) for name, value in parameters.items() if name in LIMITS]
        if self.name == "predict_cp5_centroid":
            rules.append(
                (Sql(f"NOT {parameters['explain']}"), "a macro's columns are fixed: call explain_cp5_centroid.")
            )
        fold.chain("table_macros").check("argument_problems", rules=rules)
        return self.chain(fold, parameters)


def rule(name: str, value: Sql, allowed: Any) -> tuple[Sql, str]:
    """A test of a parameter, and the message if it fails."""
    if not isinstance(allowed, Range):
        return Sql(f"list_contains({literal(allowed)}, {value})"), f"{name} must be one of {', '.join(allowed)}."
    whole = f" AND {value} % 1 = 0" if allowed.whole else ""
    within = f"{value} BETWEEN {literal(allowed.low)} AND {literal(allowed.high)}{whole}"
    return Sql(f"coalesce({within}, {literal(allowed.optional)})"), f"{name} must be {allowed}."


def _as_list(value: Sql) -> Sql:
    return Sql(f"if(typeof({value}) LIKE '%]', try_cast({value} AS VARCHAR[]), [{value}::VARCHAR])")


def _seed_columns(given: Parameters, **names: Any) -> Columns:
    usual = f"if(suffix(lower({given['restrictor']}), 'level_5'), {literal([NO_GROUP])}, [])"
    sentinels = Sql(f"if({given['restrictor_na']} IS NULL, {usual}, {_as_list(given['restrictor_na'])})")
    return Columns(restrictor=given["restrictor"], restrictor_na=sentinels, **names).for_seed()


def _finish(fold: Fold, given: Parameters, result: Table, headings: Mapping[str, Any], hidden: Any = "") -> str:
    headed = fold.chain("table_macros", source=by_name.table(given["postings"]), result=fold.store(result)).query(
        "headed", headings=[by_name.column(name) for name in headings.values()], replaced=list(headings), hidden=hidden
    )
    return fold.finish(headed, "1" if result.name in ("named_predictions", "crosswalk_groups") else "1, rank")


def _read(fold: Fold, given: Parameters, columns: Columns) -> Postings:
    return canonical(fold, columns, by_name.pick(columns, given["postings"], given["skills"]))


def _knn(target: str, fold: Fold, given: Parameters) -> str:
    postings = _read(fold, given, _seed_columns(given, target=target))
    names = ("k", "sector_boost", "max_train", "dense_budget", "rescue_no_match", "rescue_k", "rescue_max_train")
    found = knn_coder(*(given[name] for name in names)).predict(fold, Learned({}), Task.of(postings))
    headings = {"general_id": postings.columns.id, "code": target}
    return _finish(fold, given, named_predictions(fold, postings, found), headings)


def _centroid(explains: bool, fold: Fold, given: Parameters) -> str:
    sector = Sql(f"if({given['sector']}, 'idsector', 'none')")
    columns = _seed_columns(given, target=given["target"], skill=given["skill_col"], sector=sector)
    postings = _read(fold, given, columns)
    numbers: Any = {name: Sql(f"{given[name]}::DOUBLE") for name in ("prior_weight", "smooth_alpha", "shrink_beta")}
    coder = Centroid(
        CentroidSettings(distance=given["distance"], **numbers), given["min_support"], given["dense_budget"]
    )
    task = Task.of(postings)
    learned = coder.learn(fold, task)
    if explains:
        result = coder.all_scores(fold, learned, task)
    else:
        result = named_predictions(fold, postings, coder.predict(fold, learned, task))
    return _finish(fold, given, result, {"general_id": columns.id, "code": columns.target})


def _list_groups(given: Parameters, source: str, column: Any) -> Sql:
    """The groups of an optional table. Without it, the postings stand in for it and give no row."""
    name = Sql(f"coalesce({given[source]}, {given['postings']})")
    fields = {"group_code": Field(column), "parent_code": Field(USUAL_PARENT, required=False)}
    return subquery(f"SELECT * FROM {by_name.read(name, fields).relation} WHERE {given[source]} IS NOT NULL")


def _naive_bayes(fold: Fold, given: Parameters) -> str:
    postings, listed = _read(fold, given, SEED_COLUMNS), _list_groups(given, "crosswalk", SEED_COLUMNS.restrictor)
    alpha, is_official = Sql(f"{given['alpha']}::DOUBLE"), Sql(f"{given['crosswalk']} IS NOT NULL")
    classes, _ = naive_bayes_steps(fold, postings, listed, given["top_k"], alpha, is_official)
    return _finish(fold, given, classes, {"group_code": SEED_COLUMNS.restrictor})


def _crosswalk(by_group: bool, fold: Fold, given: Parameters) -> str:
    columns = Columns(restrictor=given["restrictor_col"], target=given["target_col"], restrictor_na=()).for_seed()
    columns = replace(columns, source=given["strata_col"])
    fields = columns.posting_fields() | {"id": Field(columns.id, required=False)}
    postings = canonical(
        fold, columns, Sources(with_ids(fold, by_name.read(given["postings"], fields))), needs_labels=False
    )
    listed, has_strata = _list_groups(given, "universe", columns.restrictor), Sql(f"{given['strata_col']} IS NOT NULL")
    candidates, groups = crosswalk_steps(
        fold, postings, listed, _as_list(given["restrictor_na"]), given["min_n"], has_strata
    )
    headings = {"group_code": columns.restrictor} | ({} if by_group else {"code": columns.target})
    return _finish(fold, given, groups if by_group else candidates, headings, hidden=_idle_parent(given))


def _idle_parent(given: Parameters) -> Sql:
    """The name of the column of parents where there is no universe to give any, or where it is the restrictor."""
    is_idle = f"{given['universe']} IS NULL OR lower({given['restrictor_col']}) = {literal(USUAL_PARENT)}"
    return Sql(f"if({is_idle}, {literal(USUAL_PARENT)}, '')")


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
        partial(_centroid, False),
    ),
    TableMacro(
        "explain_cp5_centroid",
        "predict_cp5_centroid with a row and a score for every candidate.",
        _PROFILES,
        partial(_centroid, True),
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
        partial(_crosswalk, False),
        ("postings",),
    ),
    TableMacro(
        "esco_cp_crosswalk_groups",
        "How well each group of the crosswalk is covered, and how clear its code is.",
        (build_esco_cp_crosswalk,),
        partial(_crosswalk, True),
        ("postings",),
    ),
)
