"""`text eligible`: the adverts that a study counts, and how many each filter drops."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from ..arguments import as_list
from ..connection import Connection, FilePath, session
from ..destinations import check_fits, file_destination, write_file
from ..errors import InputError
from ..report import Section, as_text
from ..runner import Runner
from ..sources import Field, column_types, read, relations
from .adverts import load_adverts, written

if TYPE_CHECKING:
    import pyarrow as pa


@dataclass
class Eligible:
    """`steps` counts what each filter dropped. `table` is there when no file was the destination."""

    steps: pa.Table
    notes: list[str]
    table: pa.Table | None = field(default=None, repr=False)

    def __str__(self) -> str:
        return as_text([Section(table=self.steps), Section(text="\n".join(self.notes))])


def eligible(
    warehouse: FilePath | Connection | None = None,
    *,
    ads: Any = "adverts",
    id: str = "id",
    require: str | Sequence[str] = (),
    date: str | None = None,
    salary: str | Sequence[str] = (),
    employer: str | None = None,
    employers: Any = None,
    role: str | None = None,
    exclude_role: str | Sequence[str] = (),
    out: FilePath | None = None,
    overwrite: bool = False,
    encoding: str | None = None,
    con: Connection | None = None,
    memory_limit: str | None = None,
    threads: int | None = None,
) -> Eligible:
    """Keep the adverts that pass each filter that is named, with all their columns."""
    roles = as_list(exclude_role)
    if (role is None) == bool(roles):
        raise InputError("--role names the column of role types, and --exclude-role those to drop. Give both.")
    if (employer is None) != (employers is None):
        raise InputError("--employer names the column of employers, and --employers the list to keep. Give both.")
    fields = {f"required_{n}": Field(name, "text", option="--require") for n, name in enumerate(as_list(require))}
    filters = [{"kind": "require", "field": name, "step": f"has {each.column}"} for name, each in fields.items()]
    salaries = {f"salary_{n}": Field(name, "text", option="--salary") for n, name in enumerate(as_list(salary))}
    fields |= salaries | {
        "date_text": Field(date, "date", option="--date"),
        "employer": Field(employer, "text", option="--employer"),
        "role": Field(role, "text", option="--role"),
    }
    for kind, is_named, step in (
        ("date", date, "has a date"),
        ("salary", salaries, "has a salary"),
        ("employer", employer, "employer is listed"),
        ("role", role, f"role is not {' or '.join(roles)}"),
    ):
        filters += [{"kind": kind, "field": kind, "step": step}] if is_named else []

    with session(warehouse, con, memory_limit=memory_limit, threads=threads, encoding=encoding) as run:
        notes = run.notes
        ads, columns = _all_columns(run, ads, {"id": Field(id), **fields})
        if employers is not None:
            listed = Field(employer, "text", other_names=["employer", "name"])
            read(run, employers, "employers", {"name": listed}).define(run, "text_employers")
        file = file_destination(run, out, "eligible adverts", overwrite)
        notes += load_adverts(run, ads, id, fields | {name: Field(column, "raw") for name, column in columns.items()})
        run.make("dates", source=run.ref("text_rows"), column=date)
        run.check("date_problem")
        run.make("text_verdicts", filters=filters, salaries=list(salaries), roles=roles)
        steps = run.arrow("text_funnel", names=["distinct adverts", *(each["step"] for each in filters)])
        notes.append(written("the eligible adverts", out))
        if file is None:
            return Eligible(steps, notes, run.arrow("text_eligible", columns=columns))
        check_fits(file, steps["remaining"][-1].as_py())
        write_file(run, file, run.render("text_eligible", columns=columns))
        return Eligible(steps, notes)


def _all_columns(run: Runner, source: Any, fields: dict[str, Field]) -> tuple[Any, dict[str, str]]:
    """The source, in a form that can be read again, and its columns under our names."""
    first, *others = relations(run, source, "ads", fields)
    return source if others else first, {f"column_{n}": name for n, name in enumerate(column_types(run, first))}
