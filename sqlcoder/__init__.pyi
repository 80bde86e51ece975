from . import text
from .candidates import build_esco_cp_crosswalk
from .centroid import build_cp_profiles, predict_cp5_centroid
from .coding import code, train
from .crosswalk_job import crosswalk
from .demonstration import demo
from .errors import InputError, SqlcoderError, StepError
from .evaluation import evaluate
from .explanation import explain
from .figures import compare, totals
from .installation import install, uninstall
from .knn import predict_cp4_knn, predict_cp5_knn
from .models import Model, load_model
from .naive_bayes import classify_esco_to_cpi
from .runs import freeze
from .script import sql
from .text import krippendorff_alpha

__version__: str
__all__ = [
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
    "sql",
    "text",
    "totals",
    "train",
    "uninstall",
]
