"""A DataFrame's columns as Arrow has them, and what Spark's guess of a text file's types may have done to them."""

import re
from contextlib import suppress

import pyarrow as pa
import pyarrow.compute as pc
from pyspark.errors import PySparkTypeError
from pyspark.sql import DataFrame
from pyspark.sql.pandas.types import to_arrow_type

from ..errors import InputError

_TEXT_FILE = re.compile(r"\.(csv|tsv|txt|jsonl?|ndjson)(\.\w+)?$", re.IGNORECASE)


def empty_table(frame: DataFrame) -> pa.Table:
    """Without the columns that Arrow has no type for, which can be no evidence."""
    fields = []
    for column in frame.schema:
        with suppress(PySparkTypeError):
            fields.append(pa.field(column.name, to_arrow_type(column.dataType, timezone="UTC")))
    return pa.Table.from_batches([], pa.schema(fields))


def is_from_text(frame: DataFrame) -> bool:
    return any(map(_TEXT_FILE.search, frame.inputFiles()))


def as_written(frame: DataFrame) -> DataFrame:
    """Spark takes a text file's times to be in the session's zone, and in UTC they could fall on another day."""
    times = [name for name, type in frame.dtypes if type == "timestamp" and frame.columns.count(name) == 1]
    if not times or not is_from_text(frame):
        return frame
    return frame.withColumns({name: frame[quoted(name)].cast("timestamp_ntz") for name in times})


def quoted(name: str) -> str:
    return f"`{name.replace('`', '``')}`"


def small_table(frame: DataFrame, role: str) -> pa.Table:
    table = frame.toArrow()
    for name, values in zip(table.column_names, table.columns, strict=True):
        if pa.types.is_integer(values.type) and is_from_text(frame):
            refuse_lost_zeros(pc.unique(values.drop_null()).to_pylist(), name, role)
    return table


def refuse_lost_zeros(numbers: list[int], column: str, role: str) -> None:
    """For a column that Spark has read from text as numbers."""
    if len({len(str(number)) for number in numbers if number > 0}) > 1:
        raise InputError(
            f'Spark read the column "{column}" of the {role} as numbers, so a code such as 0110 would have lost its '
            "zero. Read the file without inferSchema."
        )
