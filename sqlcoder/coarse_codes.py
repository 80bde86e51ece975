"""Postings that came with a coarser code, such as 25 among codes like 2512, get one of its descendants."""

from .blend import SMALLEST_PROBABILITY
from .chain import Chain
from .methods import Method
from .postings import Columns


def weigh(chain: Chain, coder: Method, columns: Columns) -> None:
    """From `coarse_postings` to `narrowed`, by a pass of the method over them alone."""
    to_code = chain.ref("to_code")
    chain.pipe("allowed_codes")
    chain.pipe("coarse_to_code", into="to_code")
    coder.weigh_allowed(chain, columns)
    chain.make("narrowed")
    chain.define("to_code", to_code)


def predict(chain: Chain, coder: Method, columns: Columns, has_coarse_codes: bool) -> None:
    """`coder.predict`, within the coarse codes."""
    if not has_coarse_codes:
        coder.predict(chain, columns)
        return
    chain.make("coarse_postings")
    weigh(chain, coder, columns)
    coder.predict(chain, columns)
    chain.pipe("narrowed_predictions", into="predictions", has_probabilities=coder.is_calibrated)
    if coder.is_calibrated:
        chain.pipe("narrowed_probabilities", into="probabilities", n_leading=2, smallest=SMALLEST_PROBABILITY)
