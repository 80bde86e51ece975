"""Code Spark DataFrames, by running the same DuckDB SQL on each piece of them. docs/spark.md is the manual."""

from importlib.util import find_spec

lazy from .coding import code
lazy from .counting import totals
lazy from .training import train

if find_spec("pyspark") is None:
    raise ModuleNotFoundError('sqlcoder.spark needs PySpark. In the folder of sqlcoder, run: pip install ".[spark]"')

__all__ = ["code", "totals", "train"]
