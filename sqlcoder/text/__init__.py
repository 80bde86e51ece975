"""A yes-or-no question about adverts, from raters' labels to a count with intervals."""

from .counting import totals
from .eligibility import eligible
from .ratings import agreement, krippendorff_alpha, labels
from .scoring import predict
from .training import train

__all__ = ["agreement", "eligible", "krippendorff_alpha", "labels", "predict", "totals", "train"]
