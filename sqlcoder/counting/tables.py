"""Figures as a table that can be published, and what to say of where they come from."""

from collections.abc import Mapping, Sequence

lazy import pyarrow as pa

from ..engine.runner import Runner
from ..engine.templates import Sql, subquery
from ..methods import METHODS
from ..names import unique_name
from ..reports.method_names import method_name
from ..reports.origin import column_names
from ..reports.words import day, listed, period
from .breakdown import Breakdown
from .context import CodeHierarchy
from .stored_results import StoredResult

_OWN_NAMES = ("level", "label", "imputed")


def named_table(
    run: Runner,
    parts: Sequence[Sql],
    wider: Sql,
    by: Sequence[str],
    codes: CodeHierarchy,
    headings: Mapping[int | None, str],
    largest_first: bool = False,
) -> pa.Table:
    """`parts` has the figures of each level in `headings`. There is a column `label` if any of their codes has one."""
    measures = list(run.describe(f"FROM {parts[0]}"))[2:]
    headings = {level: unique_name(name, by) for level, name in headings.items()}
    taken = [*by, *headings.values()]
    labelled = (subquery(f"SELECT 1 FROM {part} JOIN {codes.labels} USING (code) WHERE label <> ''") for part in parts)
    return run.chain("totals", wider=wider, code_levels=codes.levels, labels=codes.labels).arrow(
        "table",
        parts=parts,
        levels=[{"number": number, "name": name} for number, name in headings.items()],
        by=by,
        measures=measures,
        names={name: unique_name(name, taken) for name in (*_OWN_NAMES, *measures)},
        has_labels=any(map(run.count, labelled)),
        largest_first=largest_first,
    )


def describe(
    run: Runner, result: StoredResult, postings: Sql, breakdown: Breakdown, levels: Sequence[int]
) -> dict[str, str]:
    """Which run, model, period and method made a result's figures."""
    (found,) = run.rows("totals/about", coded=result.rows, postings=postings, **vars(breakdown.period))
    record, asked = result.record, breakdown.period
    method = record.get("method") or ("blend" if result.is_calibrated else found["methods"] or "")
    dates = {name: day(record[name]) if record.get(name) else "" for name in ("started_at", "frozen_at")}
    limited = " ".join(f"{word} {day(when)}" for word, when in (("from", asked.since), ("to", asked.until)) if when)
    return {
        "Data": result.origin,
        "Codes": column_names(result.target),
        "Shown at level": listed(list(map(str, levels))),
        "Period": period(found["first_day"], found["last_day"]) or "all of the run's postings",
        "Limited to": limited,
        "Run": record.get("run_id") or found["runs"] or "",
        "Coded on": dates["started_at"],
        "Frozen on": dates["frozen_at"],
        "Method": f"{method_name(method)} ({method})" if method in METHODS else method,
        "Model": found["models"] or "",
    }
