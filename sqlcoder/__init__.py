"""Occupation codes for job advertisements, computed in SQL inside a DuckDB warehouse."""

from .errors import BusyError, InputError, SqlcoderError, StepError
from .io.models import Model, load_model
from .skillviz import (
    build_cp_profiles,
    build_esco_cp_crosswalk,
    classify_esco_to_cpi,
    predict_cp4_knn,
    predict_cp5_centroid,
    predict_cp5_knn,
)
lazy from . import text
lazy from .jobs.coding import code
lazy from .jobs.comparison import compare
lazy from .jobs.crosswalk import crosswalk
lazy from .jobs.demo import demo
lazy from .jobs.evaluation import evaluate
lazy from .jobs.explanation import explain
lazy from .jobs.freezing import freeze
lazy from .jobs.reviewing import review
lazy from .jobs.suggesting import suggest
lazy from .jobs.totals import totals
lazy from .jobs.training import train
lazy from .plain_sql.installation import install, uninstall
lazy from .plain_sql.script import sql
lazy from .text import krippendorff_alpha

__version__ = "0.2.0.dev0"
__all__ = [
    "BusyError",
    "InputError",
    "Model",
    "SqlcoderError",
    "StepError",
    "build_cp_profiles",
    "build_esco_cp_crosswalk",
    "classify_esco_to_cpi",
    "code",
    "compare",
    "crosswalk",
    "demo",
    "evaluate",
    "explain",
    "freeze",
    "install",
    "krippendorff_alpha",
    "load_model",
    "predict_cp4_knn",
    "predict_cp5_centroid",
    "predict_cp5_knn",
    "review",
    "sql",
    "suggest",
    "text",
    "totals",
    "train",
    "uninstall",
]
