"""The errors that sqlcoder raises on purpose. Each message is written for the user."""


class SqlcoderError(Exception):
    """A job could not be done."""


class InputError(SqlcoderError, ValueError):
    """A source, column, argument or destination cannot be used."""


class StepError(SqlcoderError):
    """DuckDB failed while it ran a step."""

    def __init__(self, message: str, step: str, sql: str) -> None:
        super().__init__(message)
        self.step = step
        self.sql = sql
