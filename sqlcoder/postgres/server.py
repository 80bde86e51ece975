"""A server as steps see it. Each table is a view in DuckDB, whose rows are copied when it is first read."""

import re
import zlib
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass
from datetime import date
from functools import partial
from typing import Any

from psycopg import pq

from ..engine.runner import Runner
from ..engine.templates import Sql, identifier, literal, render, subquery
from ..errors import InputError
from .catalogue import ROWS_MARK, Catalogue, ServerTable
from .column_types import Column
from .connecting import Address, Connection, Link, ask
from .copying import copy_rows
from .lock import locked

_VIEW = re.compile(r'"(sqlcoder_server_\w+)"')


def _place(view: str) -> list[str]:
    return ["memory", "main", view]


def _view(oid: int) -> str:
    return f"sqlcoder_server_{oid}"


@dataclass
class Mirror:
    """Some rows of a server's table, and which of their columns the job has asked for and has got."""

    view: str
    table: ServerTable
    columns: list[Column]
    condition: Sql
    asked: set[str] | None = None
    copied: set[str] | None = None
    version: str | None = None  # of one of our tables, when it was copied

    @property
    def place(self) -> list[str]:
        return _place(self.view)

    @property
    def is_behind(self) -> bool:
        return self.asked is not None and (self.copied is None or not self.asked <= self.copied)

    def column(self, name: str) -> Column | None:
        return next((column for column in self.columns if column.name.lower() == name.lower()), None)

    def asked_columns(self) -> list[Column]:
        return [column for column in self.columns if column.name in (self.asked or ())]


class Server:
    def __init__(self, run: Runner, address: Any) -> None:
        self.run, self.address = run, Address(address)
        self.link = run.cleanup.enter_context(closing(Link(self.address)))
        self.catalogue = Catalogue(self.link)
        self.is_digest_current = False  # the sources were copied in the snapshot that `digest` described
        self._mirrors: dict[str, Mirror] = {}
        self._whole: dict[int, Mirror] = {}  # by the table's oid
        self._digested: Connection | None = None
        self._uncopied: set[str] = set()  # of the views that were digested

    def entry(self, name: str) -> dict[str, Any] | None:
        """As `find_table` gives it."""
        if (table := self.catalogue.find(name)) is None:
            return None
        comment = (table.comment or "").partition(ROWS_MARK)[0]
        return {"place": self.whole(table).place, "comment": comment, "is_view": table.is_view, "is_own": table.is_own}

    def whole(self, table: ServerTable) -> Mirror:
        if table.oid not in self._whole:
            self._whole[table.oid] = self._mirror(_view(table.oid), table, Sql("TRUE"))
        return self._whole[table.oid]

    def places_behind(self, name: str) -> list[tuple[str, ...]]:
        """Of the tables that a source reads, which no output may replace."""
        source = self.catalogue.find(name)
        assert source is not None
        if not self.catalogue.columns(source):
            raise InputError(f'this role may not read "{source}". It needs SELECT on it.')
        return [tuple(_place(_view(row["oid"]))) for row in self.catalogue.ask("behind", oid=source.oid)]

    def lock(self, table: str) -> None:
        """Keep other jobs from writing a table, until this one ends."""
        if self.catalogue.schemas[0]["is_read_only"]:
            raise InputError(f'cannot write "{table}": the server is a standby, or this role may only read.')
        self.run.cleanup.enter_context(locked(self.address, ".".join(self.catalogue.place(table))))
        self.forget()  # the job that had the lock may have written it just now

    def _mirror(self, view: str, table: ServerTable, condition: Sql) -> Mirror:
        mirror = Mirror(view, table, self.catalogue.columns(table), condition)
        self._mirrors[mirror.view] = mirror
        self._define(mirror, Sql("range(0)"))
        return mirror

    def _define(self, mirror: Mirror, rows: Sql) -> None:
        """A column that was not copied fails when it is read, so that it is never taken for an empty one."""
        values = [
            f"{name if column.name in (mirror.copied or ()) else unread}::{column.local} AS {name}"
            for column in mirror.columns
            for name, unread in [(identifier(column.name), f"error({literal(f'{column.name} was not copied')})")]
        ]
        select = f"SELECT {', '.join(values) or 'NULL AS unreadable'} FROM {rows}"
        self.run.con.execute(f"CREATE OR REPLACE VIEW {identifier(*mirror.place)} AS {select}")

    def _read_by(self, sql: str) -> list[Mirror]:
        return [self._mirrors[view] for view in dict.fromkeys(_VIEW.findall(sql)) if view in self._mirrors]

    def ask_for(self, relation: str, columns: Iterable[str]) -> None:
        """Note the columns that will be read of a relation. Those that its own SQL names are needed too."""
        names, text = {name.lower() for name in columns}, relation.lower()
        for mirror in self._read_by(relation):
            own = [each.name for each in mirror.columns]
            named = {name for name in own if name.lower() in names or str(identifier(name.lower())) in text}
            mirror.asked = (mirror.asked or set()) | named

    def before(self, sql: str) -> None:
        """Copy what a statement reads. All that has been asked for comes together, in one snapshot."""
        if sql.startswith("DESCRIBE") or not (read := self._read_by(sql)):
            return
        if any(mirror.is_behind for mirror in read):
            self.copy_sources()
        self._copy_whole([mirror for mirror in read if mirror.asked is None])  # ours, which steps read directly

    def copy_whole(self, relation: str) -> None:
        self._copy_whole(self._read_by(relation))

    def _copy_whole(self, mirrors: Sequence[Mirror]) -> None:
        """But for a frozen run's model."""
        for mirror in mirrors:
            mirror.asked = (mirror.asked or set()) | {each.name for each in mirror.columns if each.type != "bytea"}
        if behind := [mirror for mirror in mirrors if mirror.is_behind]:
            self._copy(behind)

    def copy_sources(self) -> None:
        """Then no connection is held, as the work begins."""
        if behind := self._behind():
            self._copy(behind)
        self.link.close()

    def _behind(self) -> list[Mirror]:
        return [mirror for mirror in self._mirrors.values() if mirror.is_behind]

    def _copy(self, mirrors: Sequence[Mirror]) -> None:
        def copy(connection: Connection) -> list[Sql]:
            began = _begin_snapshot(connection, mirrors)
            if connection is not self._digested and self._uncopied.intersection(mirror.view for mirror in mirrors):
                self.is_digest_current = False
            copies = []
            for mirror in mirrors:
                with self.run.progress.step(f"read {mirror.table}"):
                    if mirror.table.is_ours:
                        mirror.version = ask(connection, "version", table=mirror.table.sql)[0]["version"]
                    rest = f"FROM {mirror.table.sql} WHERE {mirror.condition}"
                    copies.append(copy_rows(self.run, mirror.asked_columns(), rest, connection))
            if began:
                connection.execute("COMMIT")
            return copies

        names = ", ".join(str(mirror.table) for mirror in mirrors)
        for mirror, rows in zip(mirrors, self.link.attempt(copy, f"read {names}"), strict=True):
            mirror.copied = set(mirror.asked or ())
            self._uncopied.discard(mirror.view)
            self._define(mirror, rows)

    def digest(self, others: Sequence[ServerTable]) -> list[Any]:
        """Of all the values that have been asked for, and of the `others`. Their snapshot stays open for the copy."""
        mirrors = [each for each in self._mirrors.values() if each.is_behind or (each.asked and not each.table.is_ours)]
        for mirror in mirrors:
            mirror.copied = None
        self._uncopied = {mirror.view for mirror in mirrors}

        def of_all(connection: Connection) -> list[Any]:
            _begin_snapshot(connection, mirrors)
            self._digested, self.is_digest_current = connection, True
            found: list[Any] = [ask(connection, "version", table=table.sql) for table in others]
            for each in mirrors:
                columns, values = each.asked_columns(), {"table": each.table.sql, "condition": each.condition}
                found += [repr(columns), values, ask(connection, "digest", columns=columns, **values)]
            return found

        with self.run.progress.step("look for changes"):
            return self.link.attempt(of_all, "read the sources")

    def is_as_published(self, table: ServerTable) -> bool:
        version = self.catalogue.ask("version", table=table.sql)[0]["version"]
        return (table.comment or "").partition(ROWS_MARK)[2] == version

    def _dated(self, relation: str, names: Sequence[str]) -> tuple[Mirror, list[Column]] | None:
        """The table of a relation that has a year and a month as numbers, or a date, by which the server can select."""
        for mirror in self._read_by(relation):
            columns = list(filter(None, map(mirror.column, names)))
            if len(columns) == len(names) and all(each.is_number if names[1:] else each.is_time for each in columns):
                return mirror, columns
        return None

    def tally(self, relation: str, names: Sequence[str]) -> Sql | None:
        """The distinct months or days of a relation, each with its rows as `sqlcoder_n`."""
        if (found := self._dated(relation, names)) is None:
            return None
        mirror, columns = found
        counted = [Column(each.name, "date") if each.is_time else each for each in columns]
        rows = subquery(render("postgres/tally", table=mirror.table.sql, columns=counted))
        work = partial(copy_rows, self.run, [*counted, Column("sqlcoder_n", "bigint")], f"FROM {rows} AS tally")
        return self.link.attempt(work, f"read {mirror.table}")

    def recent(self, relation: Sql, names: Sequence[str], first_month: int, keeps_undated: bool) -> Sql | None:
        """The relation, of whose table only the rows from this month on are copied."""
        if (found := self._dated(relation, names)) is None:
            return None
        mirror, columns = found
        first = date(first_month // 12, first_month % 12 + 1, 1)
        condition = render(
            "postgres/recent", names=[each.name for each in columns], first=first, keeps_undated=keeps_undated
        )
        view = f"{mirror.view}_{zlib.crc32(condition.encode())}"
        if view not in self._mirrors:
            self._mirror(view, mirror.table, Sql(condition))
        return Sql(str(relation).replace(f'"{mirror.view}"', f'"{view}"'))

    def long_columns(self, relation: str, longest: int) -> list[str]:
        """Its columns of texts that are this long on average, told without copying them."""
        found: dict[str, Any] = {}
        for mirror in self._read_by(relation):
            texts = [each for each in mirror.columns if each.local == "VARCHAR"]
            values = {"table": mirror.table.sql, "condition": mirror.condition, "columns": texts, "longest": longest}
            found |= self.catalogue.ask("long_columns", **values)[0] if texts else {}
        return [name for name, is_long in found.items() if is_long]

    def column(self, relation: str, name: str) -> Column | None:
        """The server's column behind one of a relation's."""
        return next(filter(None, (mirror.column(name) for mirror in self._read_by(relation))), None)

    def forget(self) -> None:
        """After a change, tables are found and copied anew."""
        self.catalogue, self._whole = Catalogue(self.link), {}


def _begin_snapshot(connection: Connection, mirrors: Sequence[Mirror]) -> bool:
    """Unless one is open. The locks come first, as a snapshot sees no row of a table that is truncated after it."""
    if connection.pgconn.transaction_status != pq.TransactionStatus.IDLE:
        return False
    connection.execute("BEGIN ISOLATION LEVEL REPEATABLE READ, READ ONLY")
    if tables := sorted({str(mirror.table.sql) for mirror in mirrors if mirror.table.can_be_locked}):
        connection.execute(f"LOCK TABLE {', '.join(tables)} IN ACCESS SHARE MODE")
    return True
