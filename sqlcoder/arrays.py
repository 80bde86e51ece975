"""Types for the fields of dataclasses, which would import Arrow and NumPy at once if they named them."""

lazy import numpy as np
lazy import pyarrow as pa

type ArrowTable = pa.Table
type Array = np.ndarray
