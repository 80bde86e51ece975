"""Our tables in a user's database. A comment marks each, with a checksum that tells whether it was edited since."""

import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..engine.connection import session
from ..engine.folders import is_database
from ..engine.runner import Runner
from ..engine.templates import Sql, identifier, literal
from ..errors import InputError
from .catalogue import find_table, name_parts

OURS = "made by sqlcoder"
FROZEN = "frozen by sqlcoder"
REVIEW_LOGS = ("sqlcoder_reviews", "sqlcoder_review_evidence", "sqlcoder_review_samples")
_CHECKSUM = "; checksum "


def mark_of(entry: Mapping[str, Any]) -> str:
    return (entry["comment"] or "").partition(_CHECKSUM)[0]


def our_table(run: Runner, name: str, only_frozen: bool = False) -> Sql | None:
    entry = find_table(run, name)
    marks = (FROZEN,) if only_frozen else (OURS, FROZEN)
    return identifier(*entry["place"]) if entry and mark_of(entry) in marks else None


def _checksum(run: Runner, table: Sql) -> str:
    """It opens with a sample of DuckDB's hash(), which is quick but which a later release may change."""
    if run.server:
        run.server.copy_whole(table)
    names = zlib.crc32(repr(list(run.describe(f"FROM {table}"))).encode())
    return f"{run.peek(run.query('system/table_checksum', source=table))}-{names:x}"


def is_edited(run: Runner, entry: Mapping[str, Any]) -> bool | None:
    """None if its comment has no checksum that can be compared."""
    stored = (entry["comment"] or "").partition(_CHECKSUM)[2]
    found = stored and _checksum(run, identifier(*entry["place"]))
    return stored != found if stored and stored.partition("-")[0] == found.partition("-")[0] else None


def check_writable(run: Runner, name: str, overwrite: bool = False) -> None:
    existing, parts = find_table(run, name), name_parts(name)
    if parts and parts[-1].lower() in REVIEW_LOGS:
        raise InputError(f'"{name}" is where reviews are kept. Choose another name.')
    if existing is None:
        if run.server:
            run.server.catalogue.place(name)
        elif not all(parts) or not name or not run.rows("system/find_schema", parts=parts[:-1]):
            raise InputError(f'cannot write the table "{name}": there is no such schema.')
        return
    if tuple(existing["place"]) in run.inputs.tables:
        raise InputError(f'"{name}" is an input of this job. Choose another destination.')
    if existing["is_view"] or mark_of(existing) == FROZEN:
        raise InputError(f'"{name}" is a {"view" if existing["is_view"] else "frozen run"}. Choose another name.')
    if not existing.get("is_own", True):
        raise InputError(f'the table "{name}" belongs to another role. Run as that role, or choose another name.')
    if mark_of(existing) != OURS and not overwrite:
        raise InputError(
            f'the table "{name}" exists, and sqlcoder did not make it, or someone has replaced the comment by which '
            "it knows its own. Choose another name, or pass --overwrite."
        )


def write_table(run: Runner, table: Sql, select: str, mark: str | None = OURS, with_checksum: bool = False) -> None:
    """Call it inside `run.transaction()`."""
    run.execute(f"CREATE OR REPLACE TABLE {table} AS\n{select}", "publish")
    mark_table(run, table, mark, with_checksum)


def checked_mark(run: Runner, rows: Sql, mark: str | None) -> str:
    return f"{mark}{_CHECKSUM}{_checksum(run, rows)}"


def mark_table(run: Runner, table: Sql, mark: str | None, with_checksum: bool) -> None:
    comment = checked_mark(run, table, mark) if with_checksum else mark
    run.execute(f"COMMENT ON TABLE {table} IS {literal(comment)}", "publish")


def replace_result(run: Runner, table: Sql, select: str) -> None:
    """`write_table`, keeping the indexes and column comments that a user gave to the same columns."""
    old = find_table(run, str(table))
    additions = run.rows("system/table_additions", place=old["place"]) if old else []
    fits = bool(additions) and set(run.describe(f"FROM {table}")) <= set(run.describe(select))
    write_table(run, table, select, with_checksum=True)
    for each in additions if fits else []:
        name = identifier(each["name"])
        if each["keys"] is None:
            run.execute(f"COMMENT ON COLUMN {table}.{name} IS {literal(each['comment'])}", "publish")
        else:
            run.execute(f"CREATE {'UNIQUE' * each['is_unique']} INDEX {name} ON {table} {each['keys']}", "publish")


def has_only_our_tables(path: Path, marks: list[str]) -> bool:
    """Whether a file is a database that holds nothing but unedited tables with these marks."""
    if not is_database(path):
        return False
    with session(path) as run:
        objects = run.rows("system/database_objects", database=None)
        return all(mark_of(each) in marks and not is_edited(run, each) for each in objects)
