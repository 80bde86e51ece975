"""Connections to the server, which is expected to drop them. No error of psycopg's leaves this package."""

import os
import re
import time
from collections.abc import Callable, Sequence
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import dict_row

from ..engine.progress import log
from ..engine.templates import render
from ..errors import InputError, SqlcoderError

Connection = psycopg.Connection[dict[str, Any]]

WAITS = (1, 2, 4, 8)  # seconds between tries
PATIENT_WAITS = (*WAITS, 15, 15, 15, 30, 30, 30, 30)  # once there is a result to lose
OLDEST_SERVER = 130000
_DEFAULTS = {"fallback_application_name": "sqlcoder", "keepalives_idle": "30", "keepalives_interval": "10"}
_REFUSED = re.compile(r"password|authentication|pg_hba|does not exist|not found|invalid|certificate|permission denied")
_PASSING = ("40001", "40P01")  # a conflict with a standby's recovery; a deadlock
_MALFORMED = (
    "the server's address is malformed. It is not repeated here, as it may hold a password. Write it as "
    "postgresql://USER@HOST:PORT/DATABASE, and put the password in ~/.pgpass or PGPASSWORD."
)


class Address:
    """What it does not say comes from libpq's variables, service file and password file."""

    def __init__(self, written: Any) -> None:
        try:
            given: dict[str, Any] | None = conninfo_to_dict(os.fspath(written).strip())
        except psycopg.Error, ValueError:
            given = None
        # With an unescaped @ or / in a password, its parts are taken for the host, the port or the database.
        if given is None or any("@" in given.get(name, "")[1:] for name in ("host", "dbname", "port")):
            raise InputError(_MALFORMED)
        if not re.fullmatch(r"[\d,]*", given.get("port", "")) or given.get("host", "").startswith("@"):
            raise InputError(_MALFORMED)
        timeout = {} if "PGCONNECT_TIMEOUT" in os.environ else {"connect_timeout": "10"}
        self._settings: dict[str, Any] = _DEFAULTS | timeout | given | {"client_encoding": "UTF8"}

    def connect(self) -> Connection:
        connection = psycopg.connect(**self._settings, autocommit=True, row_factory=dict_row, prepare_threshold=None)
        try:
            if connection.info.server_version < OLDEST_SERVER:
                raise InputError("the server is older than PostgreSQL 13, which sqlcoder needs.")
            ask(connection, "settings")
        except BaseException:
            connection.close()
            raise
        return connection


def ask(connection: Connection, step: str, /, **values: Any) -> list[dict[str, Any]]:
    """The rows of a query in sql/postgres."""
    return connection.execute(render(f"postgres/{step}", **values)).fetchall()


class Link:
    """A connection that is opened when it is needed, and again when it has dropped."""

    def __init__(self, address: Address) -> None:
        self._address = address
        self._connection: Connection | None = None

    def attempt[Answer](
        self, work: Callable[[Connection], Answer], doing: str, waits: Sequence[float] | None = None
    ) -> Answer:
        """`work` is started again from its beginning until it ends, or fails for a reason that will not pass."""
        for wait in (*(WAITS if waits is None else waits), None):
            is_connected = was_open = self._connection is not None
            try:
                self._connection = self._connection or self._address.connect()
                is_connected = True
                return work(self._connection)
            except psycopg.Error as error:
                cause = " ".join((error.diag.message_primary or str(error).partition("\n")[0]).split())
                is_lost = bool(self._connection and self._connection.closed) or error.sqlstate in _PASSING
                is_refused = isinstance(error, psycopg.errors.InsufficientPrivilege) or (
                    not is_connected and bool(_REFUSED.search(cause))
                )
                self.close()
            except BaseException:
                self.close()
                raise
            failure = f"cannot {doing if is_connected else 'connect to the server'}: {cause.rstrip('.')}."
            if is_refused or wait is None or (is_connected and not is_lost):
                raise (InputError if is_refused else SqlcoderError)(failure)
            log.warning("%s Trying again.", failure[0].upper() + failure[1:])
            time.sleep(0 if was_open else wait)
        raise AssertionError

    def close(self) -> None:
        """The server rolls back whatever is not committed."""
        if self._connection is not None:
            self._connection.close()
        self._connection = None
