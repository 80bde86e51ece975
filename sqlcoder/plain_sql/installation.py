"""Put the macros into a warehouse's schema `sqlcoder`, and take them out again."""

from collections.abc import Iterator
from contextlib import contextmanager

from ..engine import formulas
from ..engine.connection import session
from ..engine.runner import Runner
from ..engine.templates import identifier, literal
from ..errors import InputError
from ..options.commands import InstallOptions, UninstallOptions
from ..options.declaration import command
from ..options.shared import Warehouse
from .table_macros import TABLE_MACROS

HELPERS = ("cp_level", "set_jaccard")
MARK = " (Installed by sqlcoder.)"


def _statements() -> Iterator[str]:
    yield "CREATE SCHEMA IF NOT EXISTS sqlcoder"
    for helper in (formulas.formulas()[name] for name in HELPERS):
        yield f"CREATE OR REPLACE MACRO sqlcoder.{helper.signature} AS\n{formulas.inline(helper.body, portable=True)}"
        yield f"COMMENT ON MACRO sqlcoder.{helper.name} IS {literal(helper.comment + MARK)}"
    for macro in TABLE_MACROS:
        defaults = [f"{identifier(name)} := {literal(value)}" for name, value in macro.defaults().items()]
        parameters = ", ".join([*macro.sources, *defaults])
        yield f"CREATE OR REPLACE MACRO sqlcoder.{macro.name}({parameters}) AS TABLE\n{macro.body()}"
        yield f"COMMENT ON MACRO TABLE sqlcoder.{macro.name} IS {literal(macro.comment + MARK)}"


def install_script() -> str:
    return "".join(f"{statement};\n\n" for statement in _statements())


@contextmanager
def _without_our_macros(options: Warehouse) -> Iterator[tuple[Runner, list[str]]]:
    """A transaction in which ours are dropped. It yields the names of the user's own macros in the schema."""
    if not options.given():
        raise InputError("name a warehouse.")
    with session(options.warehouse, options.con, write=True) as run, run.transaction():
        if run.execute("SELECT lower(current_database())", "install") == [("sqlcoder",)]:
            raise InputError(
                'in a database named "sqlcoder", sqlcoder.predict_cp5_knn() would be ambiguous. Rename the file.'
            )
        macros = run.rows("system/installed_macros", mark=MARK)
        for macro in macros:
            if macro["is_ours"]:
                kind = "MACRO TABLE" if macro["is_table"] else "MACRO"
                run.execute(f"DROP {kind} {identifier('sqlcoder', macro['function_name'])}", "install")
        yield run, [macro["function_name"] for macro in macros if not macro["is_ours"]]


@command(InstallOptions)
def install(options: InstallOptions) -> str:
    """Install or update the macros. Any DuckDB client can then call them, also on a read-only connection."""
    names = [*(macro.name for macro in TABLE_MACROS), *HELPERS]
    with _without_our_macros(options) as (run, others):
        if taken := set(names).intersection(name.lower() for name in others):
            raise InputError(
                f"the macro sqlcoder.{min(taken)} exists, and sqlcoder did not make it. Drop or rename it."
            )
        for statement in _statements():
            run.execute(statement, "install")
    return f"Installed {', '.join(names)}.\nTry: FROM sqlcoder.predict_cp5_knn('postings', 'skills', k := 7);"


@command(UninstallOptions)
def uninstall(options: UninstallOptions) -> str:
    """Remove the macros, and their schema if nothing else is in it."""
    with _without_our_macros(options) as (run, others):
        if not others and not run.peek(run.query("system/schema_objects")):
            run.execute("DROP SCHEMA IF EXISTS sqlcoder", "install")
    return "The macros are removed."
