"""A server's types as DuckDB's and back, so that what is written reads as it was."""

import re
from dataclasses import dataclass

from ..engine.templates import Sql, identifier

_LOCAL = {
    "smallint": "SMALLINT",
    "integer": "INTEGER",
    "bigint": "BIGINT",
    "real": "FLOAT",
    "double precision": "DOUBLE",
    "boolean": "BOOLEAN",
    "date": "DATE",
    "timestamp without time zone": "TIMESTAMP",
    "timestamp with time zone": "TIMESTAMP WITH TIME ZONE",
    "uuid": "UUID",
    "bytea": "BLOB",
    "text": "VARCHAR",
}
_SERVER = {local: server for server, local in _LOCAL.items()} | {
    "TINYINT": "smallint",
    "UTINYINT": "smallint",
    "USMALLINT": "integer",
    "UINTEGER": "bigint",
    "UBIGINT": "numeric(20,0)",
    "HUGEINT": "numeric(38,0)",
    "TIMESTAMP_NS": "timestamp without time zone",
    "TIMESTAMP_MS": "timestamp without time zone",
    "TIMESTAMP_S": "timestamp without time zone",
}


@dataclass(frozen=True)
class Column:
    name: str
    type: str  # the server's

    @classmethod
    def like(cls, name: str, local: str) -> Column:
        if local.endswith("]"):
            return cls(name, "text[]")
        return cls(name, local.replace("DECIMAL", "numeric") if "DECIMAL(" in local[:8] else _SERVER.get(local, "text"))

    @property
    def local(self) -> Sql:
        """Any type that DuckDB lacks is text. So is a numeric of no stated size, which loses no digit that way."""
        if self.type.endswith("]"):
            return Sql("VARCHAR[]")
        if (size := re.fullmatch(r"numeric\((\d+),(\d+)\)", self.type)) and int(size[2]) <= int(size[1]) <= 38:
            return Sql("UBIGINT" if self.name == "input_hash" else f"DECIMAL({size[1]},{size[2]})")
        return Sql(_LOCAL.get(re.sub(r"\(\d\)", "", self.type), "VARCHAR"))

    @property
    def is_number(self) -> bool:
        return (
            self.type.startswith(("smallint", "integer", "bigint", "numeric", "real", "double"))
            and "[" not in self.type
        )

    @property
    def is_time(self) -> bool:
        return self.local.startswith(("DATE", "TIMESTAMP"))

    @property
    def sent(self) -> Sql:
        """What the server is asked for."""
        name = identifier(self.name)
        if self.type.endswith("]"):
            return Sql(f"array_to_json({name}::text[])::text")
        if self.type == "bytea":
            return Sql(f"encode({name}, 'hex')")
        if self.local == "VARCHAR":
            return Sql(f"trim_scale({name})::text" if self.is_number else f"{name}::text")
        return name

    @property
    def received(self) -> Sql:
        """The value of the text that was `sent`."""
        name = identifier(self.name)
        if self.type == "bytea":
            return Sql(f"unhex({name})")
        return Sql(f"{name}{'::JSON' * self.type.endswith(']')}::{self.local}")

    @property
    def hashed(self) -> Sql:
        """The opening of a call that mixes its value into a seed. Whole numbers are not made into text first."""
        if self.type in ("smallint", "integer", "bigint"):
            return Sql(f"hashint8extended(coalesce({identifier(self.name)}, -7046029254386353131), ")
        return Sql(f'hashtextextended(coalesce({self.sent}::text, chr(1)) COLLATE "C", ')
