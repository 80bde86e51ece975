"""DuckDB's errors in the user's words."""

import re
from collections.abc import Mapping
from pathlib import Path

import duckdb

from ..errors import InputError, SqlcoderError, StepError


def as_ours(error: Exception, step: str, sql: str, file_labels: Mapping[Path, str]) -> SqlcoderError:
    text = str(error)
    if refusal := re.search(r"sqlcoder: (.*?)(\n\nLINE|\Z)", text, re.DOTALL):
        return InputError(refusal[1])
    if "CSV Error" in text:
        cause = " ".join(text.split("Possible ")[0].split("Error: ", 1)[-1].split())[:400]
        file = re.search(r"file = (.*)", text)
        label = file_labels.get(Path(file[1].strip())) if file else None
        return InputError(f"{label or 'a file'} is not well-formed CSV. {cause}")
    cause = text.split("\n")[0]
    if "No space left" in text or "max_temp_directory_size" in text:
        cause = f"the disk is full. Free some space, or point TMPDIR at a larger disk. ({cause})"
    elif isinstance(error, duckdb.OutOfMemoryException):
        cause = f"out of memory. Raise --memory-limit or lower --threads. ({cause})"
    return StepError(f"step {step} failed: {cause}", step, sql)
