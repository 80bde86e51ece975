"""The settings that change what SQL means. A job sets them for its own session, and then puts the caller's back."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress

import duckdb

from ..errors import InputError
from .templates import literal

# Each with the values that will do, as one release or another writes them. The first is set.
SETTINGS = {
    "default_order": ("ASC", "ASCENDING"),
    "default_null_order": ("NULLS_LAST",),
    "default_collation": ("",),
    "integer_division": ("false",),
    "ieee_floating_point_ops": ("true",),
    "old_implicit_casting": ("false",),
    "scalar_subquery_error_on_multiple_rows": ("true",),
    "preserve_identifier_case": ("true", "preserve_case"),
    "TimeZone": ("UTC", "Etc/UTC"),
    "Calendar": ("gregorian",),
    "disable_timestamptz_casts": ("false",),
    "binary_as_string": ("false",),
    "pandas_analyze_sample": ("1000",),
    "errors_as_json": ("false",),
    "arrow_large_buffer_size": ("false",),
    "arrow_lossless_conversion": ("false",),
    "arrow_output_list_view": ("false",),
    "arrow_output_version": ("1.0",),
    "produce_arrow_string_view": ("false",),
    "dialect_compatibility_mode": ("NONE",),
}


@contextmanager
def standard(con: duckdb.DuckDBPyConnection, wanted: Mapping[str, tuple[str, ...]] = SETTINGS) -> Iterator[None]:
    """No other connection to the database notices, as only this session's settings change."""
    changed: dict[str, str] = {}
    try:
        for name, value in _current(con, list(wanted)).items():
            if value not in wanted[name]:
                try:
                    con.execute(f"SET SESSION {name} = {literal(wanted[name][0])}")
                except duckdb.Error as error:
                    if name == "TimeZone":  # the steps read instants in UTC anyway
                        continue
                    raise InputError(f"your connection's {name} would change the result, and is locked.") from error
                changed[name] = value
        yield
    finally:
        if changed:
            with _outside_failed_transaction(con):
                _restore(con, changed)


def _current(con: duckdb.DuckDBPyConnection, names: list[str]) -> dict[str, str]:
    (values,) = con.execute("SELECT " + ", ".join(f"current_setting('{name}')::VARCHAR" for name in names)).fetchall()
    return dict(zip(names, values, strict=True))


def _restore(con: duckdb.DuckDBPyConnection, before: Mapping[str, str]) -> None:
    for name in before:
        con.execute(f"RESET SESSION {name}")  # so that one which followed the database's follows it again
    for name, value in _current(con, list(before)).items():
        if value != before[name]:
            con.execute(f"SET SESSION {name} = {literal(before[name])}")


@contextmanager
def _outside_failed_transaction(con: duckdb.DuckDBPyConnection) -> Iterator[None]:
    """A failed transaction takes only ROLLBACK. The caller gets another failed one in its place, to roll back."""
    try:
        con.execute("SELECT 1").fetchall()
    except duckdb.TransactionException:
        con.execute("ROLLBACK")
        yield
        with suppress(duckdb.Error):
            con.execute("BEGIN").execute("SELECT error('the job failed')").fetchall()
    else:
        yield
