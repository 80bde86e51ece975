"""Put the macros into a warehouse's schema `sqlcoder`, and take them out again."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from ..engine import formulas
from ..engine.connection import session
from ..engine.runner import Runner
from ..engine.templates import Sql, identifier, literal
from ..errors import InputError
from ..io import star_schema
from ..io.models import Model, open_model
from ..io.review_logs import MACROS_VIEW, write_macros_view
from ..io.tables import write_table
from ..options.commands import InstallOptions, UninstallOptions
from ..options.declaration import command
from ..options.shared import Warehouse
from . import code_macro
from .table_macros import TABLE_MACROS

HELPERS = ("cp_level", "set_jaccard")
MARK = " (Installed by sqlcoder.)"
OF_MODEL = "Read by sqlcoder.code." + MARK


def _statements() -> Iterator[str]:
    yield "CREATE SCHEMA IF NOT EXISTS sqlcoder"
    for helper in (formulas.formulas()[name] for name in HELPERS):
        yield f"CREATE OR REPLACE MACRO sqlcoder.{helper.signature} AS\n{formulas.inline(helper.body, portable=True)}"
        yield f"COMMENT ON MACRO sqlcoder.{helper.name} IS {literal(helper.comment + MARK)}"
    for macro in TABLE_MACROS:
        defaults = [f"{identifier(name)} := {literal(value)}" for name, value in macro.defaults().items()]
        yield from _table_macro(macro.name, ", ".join([*macro.sources, *defaults]), macro.body(), macro.comment)


def _table_macro(name: str, parameters: str, body: str, comment: str) -> Iterator[str]:
    yield f"CREATE OR REPLACE MACRO sqlcoder.{name}({parameters}) AS TABLE\n{body}"
    yield f"COMMENT ON MACRO TABLE sqlcoder.{name} IS {literal(comment + MARK)}"


def install_script() -> str:
    return "".join(f"{statement};\n\n" for statement in _statements())


@contextmanager
def _opened(options: Warehouse) -> Iterator[Runner]:
    if options.warehouse is None and options.con is None:
        raise InputError("name a warehouse.")
    with session(options.warehouse, options.con, write=True) as run:
        if run.execute("SELECT lower(current_database())", "install") == [("sqlcoder",)]:
            raise InputError(
                'in a database named "sqlcoder", sqlcoder.predict_cp5_knn() would be ambiguous. Rename the file.'
            )
        yield run


def _drop_ours(run: Runner, with_model: bool) -> set[str]:
    """Returns the names of the macros that are left in the schema."""
    left = set()
    for macro in run.rows("system/installed_macros", mark=MARK):
        name = macro["function_name"]
        if macro["is_ours"] and (with_model or name != code_macro.NAME):
            run.execute(f"DROP MACRO {'TABLE' * macro['is_table']} {identifier('sqlcoder', name)}", "install")
        else:
            left.add(name.lower())
    for each in _objects(run) if with_model else []:
        if each["is_ours"]:
            run.execute(f"DROP {each['kind']} {identifier('sqlcoder', each['name'])}", "install")
    return left


def _objects(run: Runner) -> list[dict[str, Any]]:
    return run.rows("system/schema_objects", mark=OF_MODEL)


def _refuse_taken(kind: str, taken: set[str]) -> None:
    if taken:
        raise InputError(f"the {kind} sqlcoder.{min(taken)} exists, and sqlcoder did not make it. Drop or rename it.")


@command(InstallOptions)
def install(options: InstallOptions) -> str:
    """Install or update the macros. Any DuckDB client can then call them, also on a read-only connection.

    With a `model`, `sqlcoder.code` codes by a copy of it. Without, one that was installed before stays.
    """
    model = None if options.model is None else open_model(options.model)
    names = [*([code_macro.NAME] if model else []), *(macro.name for macro in TABLE_MACROS), *HELPERS]
    call = "predict_cp5_knn('postings', 'skills', k := 7)"
    with _opened(options) as run:
        add_model = model and _model_installer(run, model)  # a transaction cannot write scratch tables too
        with run.transaction():
            _refuse_taken("macro", _drop_ours(run, with_model=model is not None).intersection(names))
            for statement in _statements():
                run.execute(statement, "install")
            call = add_model() if add_model else call
    return f"Installed {', '.join(names)}.\nTry: FROM sqlcoder.{call};"


def _model_installer(run: Runner, model: Model) -> Callable[[], str]:
    """Returns a function that writes the model's tables and its macro, and returns a call to try."""
    tables, body = code_macro.prepare(run, model)
    views: dict[str, Sql] = {}
    if star_schema.is_present(run):  # the model was trained on the facts with their dimensions
        star = star_schema.sources(run, model.parameters["columns"]["target"])
        views = {name: found.sql for name, found in (("postings", star.postings), ("skills", star.skills)) if found}

    def write() -> str:
        present = {each["name"].lower() for each in _objects(run) if each["kind"] in ("TABLE", "VIEW")}
        _refuse_taken("table", present & {*tables, *views, MACROS_VIEW.partition(".")[2]})
        write_macros_view(run, OF_MODEL)
        for name, table in tables.items():
            write_table(run, identifier("sqlcoder", name), f"FROM {table}", OF_MODEL)
        for name, relation in views.items():
            run.execute(
                f"CREATE VIEW sqlcoder.{name} AS {formulas.inline(f'FROM {relation}', portable=True)}", "install"
            )
            run.execute(f"COMMENT ON VIEW sqlcoder.{name} IS {literal(OF_MODEL)}", "install")
        comment = f"Fills in the missing codes, by the {model.kind} model {model.fingerprint}."
        for statement in _table_macro(code_macro.NAME, code_macro.SIGNATURE, body, comment):
            run.execute(statement, "install")
        schema = "sqlcoder." if views else ""
        return f"code('{schema}postings', {literal(f'{schema}skills' if model.tables['model_skills'] else None)})"

    return write


@command(UninstallOptions)
def uninstall(options: UninstallOptions) -> str:
    """Remove the macros and any installed model, and their schema if nothing else is in it."""
    with _opened(options) as run, run.transaction():
        if not _drop_ours(run, with_model=True) and not _objects(run):
            run.execute("DROP SCHEMA IF EXISTS sqlcoder", "install")
    return "The macros are removed."
