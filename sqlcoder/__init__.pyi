from . import text
from .errors import BusyError, InputError, SqlcoderError, StepError
from .io.models import Model, load_model
from .jobs.coding import code
from .jobs.comparison import compare
from .jobs.crosswalk import crosswalk
from .jobs.demo import demo
from .jobs.evaluation import evaluate
from .jobs.explanation import explain
from .jobs.freezing import freeze
from .jobs.reviewing import review
from .jobs.suggesting import suggest
from .jobs.totals import totals
from .jobs.training import train
from .plain_sql.installation import install, uninstall
from .plain_sql.script import sql
from .skillviz import (
    build_cp_profiles,
    build_esco_cp_crosswalk,
    classify_esco_to_cpi,
    predict_cp4_knn,
    predict_cp5_centroid,
    predict_cp5_knn,
)
from .text import krippendorff_alpha

__version__: str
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
