"""`text eligible`: the adverts that a study counts, and how many each filter drops."""

from dataclasses import dataclass, field
from typing import Any

from ..arrays import ArrowTable
from ..engine.runner import Runner
from ..errors import InputError
from ..io.destinations.files import check_fits, file_destination, write_file
from ..io.postings import read_dates
from ..io.sources import Field, column_types, read, relations
from ..jobs.opening import open_session
from ..options.declaration import command
from ..options.limits import as_list
from ..options.text import EligibleOptions
from ..reports.sections import Section, as_text
from .adverts import load_adverts, written


@dataclass
class Eligible:
    """`steps` counts what each filter dropped. `table` is there when no file was the destination."""

    steps: ArrowTable
    notes: list[str]
    table: ArrowTable | None = field(default=None, repr=False)

    def __str__(self) -> str:
        return as_text([Section(table=self.steps), Section(text="\n".join(self.notes))])


@command(EligibleOptions)
def eligible(options: EligibleOptions) -> Eligible:
    """Keep the adverts that pass each filter that is named, with all their columns."""
    date, employer, role, roles = options.date, options.employer, options.role, as_list(options.exclude_role)
    if (role is None) == bool(roles):
        raise InputError("--role names the column of role types, and --exclude-role those to drop. Give both.")
    if (employer is None) != (options.employers is None):
        raise InputError("--employer names the column of employers, and --employers the list to keep. Give both.")
    fields = {
        f"required_{n}": Field(name, "text", option="--require") for n, name in enumerate(as_list(options.require))
    }
    filters = [{"kind": "require", "field": name, "step": f"has {each.column}"} for name, each in fields.items()]
    salaries = {f"salary_{n}": Field(name, "text", option="--salary") for n, name in enumerate(as_list(options.salary))}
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

    with open_session(options) as run:
        ads, columns = _all_columns(run, options.ads, {"id": Field(options.id), **fields})
        employers = None
        if options.employers is not None:
            listed = Field(employer, "text", other_names=["employer", "name"])
            employers = read(run, options.employers, "employers", {"name": listed}).relation
        file = file_destination(run, options.out, "eligible adverts", options.overwrite)
        adverts = load_adverts(
            run, ads, options.id, fields | {name: Field(each, "raw") for name, each in columns.items()}
        )
        chain = run.chain("text/adverts", adverts=adverts.distinct, dates=read_dates(run, adverts.rows, date))
        chain.make("verdicts", employers=employers, filters=filters, salaries=list(salaries), roles=roles)
        steps = chain.arrow("funnel", names=["distinct adverts", *(each["step"] for each in filters)])
        run.note(written("the eligible adverts", options.out))
        if file is None:
            return Eligible(steps, run.notes, chain.arrow("eligible", columns=columns))
        check_fits(file, steps["remaining"][-1].as_py())
        write_file(run, file, chain.query("eligible", columns=columns))
        return Eligible(steps, run.notes)


def _all_columns(run: Runner, source: Any, fields: dict[str, Field]) -> tuple[Any, dict[str, str]]:
    """The source, in a form that can be read again, and its columns under our names."""
    first, *others = relations(run, source, "ads", fields)
    return source if others else first, {f"column_{n}": name for n, name in enumerate(column_types(run, first))}
