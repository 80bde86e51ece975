"""The errors that sqlcoder raises on purpose. Each message is written for the user."""

from .addresses import without_password


class SqlcoderError(Exception):
    """A job could not be done."""

    def __init__(self, message: str) -> None:
        super().__init__(without_password(message))


class BusyError(SqlcoderError):
    """Another run is writing the same table."""


class InputError(SqlcoderError, ValueError):
    """A source, column, argument or destination cannot be used."""


class MissingColumnError(InputError):
    """A source lacks a column. `option` is the flag that names it, if one does."""

    def __init__(self, message: str, option: str | None = None) -> None:
        super().__init__(message)
        self.option = option


class StepError(SqlcoderError):
    """DuckDB failed while it ran a step."""

    def __init__(self, message: str, step: str, sql: str) -> None:
        super().__init__(message)
        self.step = step
        self.sql = sql
