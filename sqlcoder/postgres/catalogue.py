"""The server's tables by name."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ..engine.templates import Sql, identifier
from ..errors import InputError
from ..io.catalogue import name_parts
from .column_types import Column
from .connecting import Link, ask

LONGEST_NAME = 63  # bytes. The server would cut a longer one in silence
ROWS_MARK = "; rows "  # follows a result's comment, with the version of its rows when it was published


@dataclass(frozen=True)
class ServerTable:
    oid: int
    schema: str
    name: str
    comment: str | None
    is_view: bool
    can_be_locked: bool
    is_own: bool

    @property
    def sql(self) -> Sql:
        return identifier(self.schema, self.name)

    @property
    def is_ours(self) -> bool:
        return not self.is_view and " by sqlcoder" in (self.comment or "")

    def __str__(self) -> str:
        return f"{self.schema}.{self.name}"


class Catalogue:
    """As it was when it was first asked."""

    def __init__(self, link: Link) -> None:
        self._link = link
        self._columns: dict[int, list[Column]] = {}

    def ask(self, step: str, **values: Any) -> list[dict[str, Any]]:
        return self._link.attempt(lambda connection: ask(connection, step, **values), "read the catalogue")

    @cached_property
    def tables(self) -> list[ServerTable]:
        return [ServerTable(**row) for row in self.ask("tables")]

    @cached_property
    def schemas(self) -> list[dict[str, Any]]:
        return self.ask("schemas")

    def columns(self, table: ServerTable) -> list[Column]:
        if table.oid not in self._columns:
            self._columns[table.oid] = [Column(**row) for row in self.ask("columns", oid=table.oid)]
        return self._columns[table.oid]

    def find(self, name: str) -> ServerTable | None:
        """In any letter case. A bare name is sought in the search path, and then among our tables in any schema."""
        schema, own = self._split(name)
        alike = [table for table in self.tables if table.name.lower() == own.lower()]
        alike.sort(key=lambda table: (table.name != own, table.name != own.lower()))
        searched = [each["name"] for each in self.schemas if each["is_searched"]] if schema is None else [schema]
        for wanted in searched:
            if found := [table for table in alike if table.schema.lower() == wanted.lower()]:
                return found[0]
        ours = [table for table in alike if table.is_ours and table.is_own and schema is None]
        return ours[0] if len(ours) == 1 else None

    def names(self) -> list[str]:
        """As they must be written."""
        searched = {each["name"] for each in self.schemas if each["is_searched"]}
        return [table.name if table.schema in searched or table.is_ours else str(table) for table in self.tables]

    def place(self, name: str) -> tuple[str, str]:
        """The schema and the name of a table that is to be written. A new one's is in lower case, as in SQL."""
        if table := self.find(name):
            return table.schema, table.name
        schema, own = self._split(name)
        if not 0 < len(own.encode()) <= LONGEST_NAME:
            raise InputError(f'cannot write the table "{own}": PostgreSQL takes names of 1 to {LONGEST_NAME} bytes.')
        if schema is None:
            return self._usual_schema(own), own.lower()
        for each in (each for each in self.schemas if each["name"].lower() == schema.lower()):
            if not each["is_writable"]:
                raise InputError(f'cannot write "{schema}.{own}": this role needs USAGE and CREATE on its schema.')
            return each["name"], own.lower()
        raise InputError(f'cannot write the table "{schema}.{own}": there is no such schema.')

    def _usual_schema(self, name: str) -> str:
        writable = [each for each in self.schemas if each["is_writable"]]
        in_use = [each for each in writable if any(t.is_ours and t.schema == each["name"] for t in self.tables)]
        for choice in ([each for each in writable if each["is_searched"]][:1], writable, in_use):
            if len(choice) == 1:
                return choice[0]["name"]
        raise InputError(f'this role cannot make "{name}" in its search path. Name a schema, as in staging.{name}.')

    def _split(self, name: str) -> tuple[str | None, str]:
        parts = name_parts(name) or [""]
        if len(parts) == 3 and parts[0] == self.schemas[0]["database"]:
            parts = parts[1:]
        return ".".join(parts[:-1]) if parts[:-1] else None, parts[-1]
