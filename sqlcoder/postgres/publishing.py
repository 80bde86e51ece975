"""Changes to the server's tables, in one transaction that is tried again if its connection drops.

Rows are deleted and added, and no table is dropped or truncated. So a reader sees the old rows or the new and never
waits, and grants, indexes and views stay.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ..engine.chain import as_table
from ..engine.templates import Sql, identifier, literal, subquery
from ..errors import BusyError, InputError, SqlcoderError
from ..io.changes import Changes
from ..io.tables import OURS, checked_mark
from .catalogue import LONGEST_NAME, ROWS_MARK, ServerTable
from .column_types import Column
from .connecting import PATIENT_WAITS, Connection, ask
from .lock import LOCK_CLASS
from .server import Server

BLOCK, KEYS_AT_ONCE = 1 << 20, 500_000


@dataclass
class Change:
    """To one table. All that DuckDB has to do for it is done."""

    table: Sql
    old: ServerTable | None
    columns: Sequence[Column]
    version: str | None = None  # that its rows must still have
    before: list[str] = field(default_factory=list)  # statements
    deleted: Sql | None = None  # the keys whose rows go, in DuckDB
    rows: Path | None = None
    after: list[str] = field(default_factory=list)
    comment: str | None = None
    n_rows: int | None = None  # that a result must have in the end
    is_log: bool = False  # another job may have made it meanwhile


class ServerChanges(Changes):
    def __init__(self, server: Server) -> None:
        super().__init__(server.run)
        self._server = server
        self._changes: list[Change] = []
        self._transaction: str | None = None  # the latest that was begun

    def create(self, name: str, select: str, mark: str, like: Mapping[str, Sql] | None = None) -> None:
        change = self._start(name, select, like)
        change.comment, change.rows = mark, self._as_file(self._typed(select, change.columns), change.columns)
        if change.old:
            emptied = f"DELETE FROM {change.table}"
            change.before = [
                emptied,
                *_reshaped(change.table, self._server.catalogue.columns(change.old), change.columns)[1],
            ]

    def append(self, name: str, select: str, mark: str) -> None:
        self.create(name, select, mark)
        change = self._changes[-1]
        change.is_log, change.before, change.comment = True, [], None if change.old else mark

    def replace(self, name: str, select: str, like: Mapping[str, Sql] | None = None, is_keyed: bool = False) -> None:
        run, change = self.run, self._start(name, select, like)
        old, key = change.old and self._server.whole(change.old), identifier(change.columns[0].name)
        if old:
            change.version = old.version
            change.columns, change.before = _reshaped(change.table, old.columns, change.columns)
        if is_keyed and (not old or old.columns[:2] != change.columns[:2]):
            change.after = [f"ALTER TABLE {change.table} ADD PRIMARY KEY ({key})"]
        if not is_keyed and not old:  # or rows could not be deleted where the server publishes its changes
            change.after = [f"ALTER TABLE {change.table} REPLICA IDENTITY FULL"]
        rows: Sql = run.store(as_table("publish", f"FROM {self._typed(select, change.columns)}"))
        change.comment, change.n_rows, whole = checked_mark(run, rows, OURS), run.count(rows), rows
        if old and old.version and not change.before:
            keys = run.chain("system").make(
                "changed_keys", before=identifier(*old.place), after=rows, key=change.columns[0].name
            )
            if run.value("bool_or(NOT is_changed)", keys):
                change.deleted = run.copy(
                    f"SELECT row_key::VARCHAR AS row_key FROM {keys} WHERE is_changed AND was_there", "publish"
                )
                rows = subquery(f"SELECT * FROM {rows} WHERE {key} IN (SELECT row_key FROM {keys} WHERE is_changed)")
        if old and change.deleted is None:
            change.before.insert(0, f"DELETE FROM {change.table}")
        change.rows = self._as_file(rows, change.columns)
        run.drop(whole)

    def clear(self, name: str) -> None:
        if table := self._server.catalogue.find(name):
            mirror = self._server.whole(table)
            empty = ", ".join(f"NULL::{each.local} AS {identifier(each.name)}" for each in mirror.columns)
            self.replace(
                name, f"SELECT {empty} WHERE FALSE", {each.name: identifier(*mirror.place) for each in mirror.columns}
            )

    def accept(self, name: str) -> None:
        table = self._server.catalogue.find(name)
        assert table is not None
        mirror = self._server.whole(table)
        rows, version = identifier(*mirror.place), mirror.version
        comment = checked_mark(self.run, rows, OURS)
        self._changes.append(Change(table.sql, table, [], version, comment=comment, n_rows=self.run.count(rows)))

    def _start(self, name: str, select: str, like: Mapping[str, Sql] | None) -> Change:
        """A column that is `like` one of a source on the server gets its type."""
        server, columns = self._server, []
        for column, local in self.run.describe(select).items():
            if len(column.encode()) > LONGEST_NAME:
                raise InputError(f'PostgreSQL takes names of {LONGEST_NAME} bytes, and "{column}" is longer.')
            source = server.column((like or {}).get(column, ""), column)
            columns.append(
                Column(column, source.type) if source and source.local == local else Column.like(column, local)
            )
        self._changes.append(Change(identifier(*server.catalogue.place(name)), server.catalogue.find(name), columns))
        return self._changes[-1]

    def _typed(self, select: str, columns: Sequence[Column]) -> Sql:
        """As the rows will be when they are read back. The server's text cannot hold NUL."""
        values = [
            f"if(contains({value}, chr(0)), replace({value}, chr(0), ''), {value}) AS {name}"
            if each.local == "VARCHAR"
            else f"{value} AS {name}"
            for each in columns
            for name in [identifier(each.name)]
            for value in [f"{name}::{each.local}"]
        ]
        return subquery(f"SELECT {', '.join(values)} FROM {subquery(select)}")

    def _as_file(self, rows: Sql, columns: Sequence[Column]) -> Path:
        run, path = self.run, self.run.folder / f"publish_{id(self)}_{len(self._changes)}.csv"
        text = run.query("system/for_copy", source=rows, columns=columns)
        run.execute(f"COPY {text} TO {literal(path)} (FORMAT csv, HEADER FALSE)", "publish")
        return path

    def commit(self) -> None:
        if self._changes:
            with self.run.progress.step("write to the server"):
                self._server.link.close()
                self._server.link.attempt(self._write, "write to the server", PATIENT_WAITS)
            self._server.forget()

    def _write(self, connection: Connection) -> None:
        if self._transaction:  # the server may not have noticed yet that its client is gone
            connection.execute(
                f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE backend_xid = {self._transaction}"
            )
        connection.execute(f"BEGIN ISOLATION LEVEL READ COMMITTED; SELECT pg_advisory_xact_lock({LOCK_CLASS}, 0)")
        present = {row["oid"]: ServerTable(**row) for row in ask(connection, "tables")}
        by_name = {str(table.sql): table for table in present.values()}
        if self._was_committed(connection, by_name):
            connection.execute("COMMIT")
            return
        (row,) = connection.execute("SELECT pg_current_xact_id()::xid::text AS id").fetchall()
        self._transaction = f"{literal(row['id'])}::xid"
        for change in self._changes:
            _check_unchanged(connection, change, by_name.get(str(change.table)))
        for change in self._changes:
            with self.run.progress.step("write a table"):
                self._apply(connection, change, is_new=str(change.table) not in by_name)
        connection.execute("COMMIT")

    def _was_committed(self, connection: Connection, present: Mapping[str, ServerTable]) -> bool:
        """A connection can drop between the commit and its answer."""
        tables = [change.table for change in self._changes if self._transaction and str(change.table) in present]
        asked = (f"SELECT 1 FROM {table} WHERE xmin = {self._transaction} LIMIT 1" for table in reversed(tables))
        return any(connection.execute(query).fetchall() for query in asked)

    def _apply(self, connection: Connection, change: Change, is_new: bool) -> None:
        table = change.table
        if is_new:
            connection.execute(f"CREATE TABLE {table} ({', '.join(map(_declared, change.columns))})")
        for statement in change.before:
            connection.execute(statement)
        for start in range(0, self.run.count(change.deleted) if change.deleted else 0, KEYS_AT_ONCE):
            keys = self.run.value(
                "list(row_key)",
                subquery(f"FROM {change.deleted} WHERE rowid BETWEEN {start} AND {start + KEYS_AT_ONCE - 1}"),
            )
            key = change.columns[0]
            delete = f"DELETE FROM {table} WHERE {identifier(key.name)} IN".replace("%", "%%")
            connection.execute(f"{delete} (SELECT unnest(%b::text[])::{key.type})", [keys])
        if change.rows:
            names = ", ".join(identifier(column.name) for column in change.columns)
            statement = f"COPY {table} ({names}) FROM STDIN (FORMAT csv)"
            with change.rows.open("rb") as file, connection.cursor().copy(statement) as copy:
                while block := file.read(BLOCK):
                    copy.write(block)
        for statement in change.after:
            connection.execute(statement)
        comment = change.comment
        if change.n_rows is not None:
            (found,) = ask(connection, "version", table=table)
            if found["n_rows"] != change.n_rows:
                raise SqlcoderError(
                    f"{table} would have {found['n_rows']:,} rows and not {change.n_rows:,}, so nothing was written."
                )
            comment = f"{comment}{ROWS_MARK}{found['version']}"
        if comment:
            connection.execute(f"COMMENT ON TABLE {table} IS {literal(comment)}")


def _check_unchanged(connection: Connection, change: Change, now: ServerTable | None) -> None:
    if change.is_log and (now is None or now.is_ours or now == change.old):
        return
    is_same = (now and now.oid) == (change.old and change.old.oid)
    if is_same and now:
        connection.execute(f"LOCK TABLE {change.table} IN SHARE ROW EXCLUSIVE MODE")
        is_same = change.version in (
            None,
            change.version and ask(connection, "version", table=change.table)[0]["version"],
        )
    if not is_same:
        raise BusyError(f"someone else has written {change.table} since this job read it, so this job wrote nothing.")


def _declared(column: Column) -> str:
    return f"{identifier(column.name)} {column.type}"


def _reshaped(table: Sql, old: Sequence[Column], new: Sequence[Column]) -> tuple[list[Column], list[str]]:
    """The columns in the order that they will have, and how they get it. The id and the target must come first."""
    kept = [column for column in old if column in new] if list(old[:2]) == list(new[:2]) else []
    added = [column for column in new if column not in kept]
    steps = [f"DROP COLUMN {identifier(column.name)}" for column in old if column not in kept]
    steps += [f"ADD COLUMN {_declared(column)}" for column in added]
    return [*kept, *added], [f"ALTER TABLE {table} {', '.join(steps)}"] if steps else []


def check_replaceable(server: Server, name: str, columns: Sequence[str]) -> None:
    """Refuse before any work what would stop a result with these columns from taking a table's place."""
    if (table := server.catalogue.find(name)) is None:
        return
    old, new = [column.name for column in server.catalogue.columns(table)], list(columns)
    kept = new if old[:2] == new[:2] else []
    for each in server.catalogue.ask("dependents", oid=table.oid):
        if each["column_name"] is None:
            raise InputError(
                f'a foreign key of {each["dependent"]} refers to "{table}", whose rows a run replaces. Drop it.'
            )
        if each["column_name"] not in kept:
            raise InputError(
                f'the view {each["dependent"]} reads the column "{each["column_name"]}" of "{table}", which this run '
                "would drop. Change the view, or the options."
            )
