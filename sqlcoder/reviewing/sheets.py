"""The postings that most need a person, or a random sample of them, as a sheet."""

from dataclasses import dataclass
from typing import Any

lazy import pyarrow as pa

from ..arrays import ArrowTable
from ..engine.runner import LiveChain
from ..engine.templates import Sql, literal, subquery
from ..io import star_schema
from ..io.columns import label_column
from ..io.labels import find_labels
from ..io.review_logs import SAMPLES
from ..io.sources import Field, Relation, Source
from ..names import unique_name
from ..reports.words import counted
from .desk import Desk

OWN_COLUMNS = [
    "decision",
    "copies",
    "reason",
    *(f"{name}_{n}" for name in ("code", "label", "probability") for n in "123"),
]


@dataclass(frozen=True)
class Sheet:
    rows: ArrowTable
    codes: ArrowTable  # to look up
    summary: str
    drawn: Sql | None = None  # the rows of a sample that the warehouse does not have yet


def doubtful_sheet(desk: Desk, limit: int) -> Sheet:
    chain = _undecided(desk)
    chain.make("new_kinds", texts=len(desk.result.parameters.get("text", ())))
    chosen, run = chain.make("doubtful", size=limit), chain.engine
    rows, codes = _show(desk, chain, chosen, is_blind=False)
    n_postings, settled = run.value("[sum(copies), steady_sum(doubt)]", chosen)
    if not rows.num_rows:
        return Sheet(rows, codes, "No imputed posting is left to review.")
    summary = (
        f"The sheet has {counted(rows.num_rows, 'row')} for {counted(round(n_postings), 'posting')}. By their "
        f"confidence, {settled:,.0f} of these have a wrong code, of "
        f"{run.value('count_sum(1 - confidence)', chain['undecided']):,.0f} among all that are undecided."
    )
    return Sheet(rows, codes, summary)


def sample_sheet(desk: Desk, size: int) -> Sheet:
    chain, run_id = _undecided(desk), _run_id(desk)
    sampled, run = chain.make("sampled", size=size, run_id=run_id), chain.engine
    rows, codes = _show(desk, chain, subquery(f"SELECT place, posting_id FROM {sampled}"), is_blind=True)
    summary = (
        f"The sheet has a random sample of {rows.num_rows:,} of the {run.count(chain['undecided']):,} imputed postings "
        f"of run {run_id} that are undecided. Its rows are to be decided from the top, with none skipped."
    )
    return Sheet(rows, codes, summary, subquery(f"SELECT * FROM {sampled} ANTI JOIN {chain['drawn']} USING (id)"))


def _run_id(desk: Desk) -> str:
    latest = "arg_max(run_id, (try_cast(split_part(run_id, '-', 1) AS INTEGER), run_id))"
    return desk.result.record.get("run_id") or desk.chain.engine.value(latest, desk.result.rows) or "unknown"


def _undecided(desk: Desk) -> LiveChain:
    run = desk.chain.engine
    desk.make_adverts()
    desk.chain.make("undecided")
    drawn = subquery(f"SELECT id FROM {SAMPLES.rows(run, desk.result.target)} WHERE run_id = {literal(_run_id(desk))}")
    tables = desk.chain.tables("undecided", "in_force", "coded", "likely", "postings", "labelled", "skill_names")
    return run.chain("reviews/sheet", drawn=drawn, **tables)


def _show(desk: Desk, chain: LiveChain, chosen: Sql, is_blind: bool) -> tuple[pa.Table, pa.Table]:
    run, columns, inputs = chain.engine, desk.postings.columns, desk.inputs
    labels = find_labels(run, inputs.given.get("classification"), columns.target, inputs.source, desk.index_labels)
    named, evidence = _evidence(desk)
    values: dict[str, Any] = {"texts": len(columns.text), "coarse_codes": desk.coarse_codes, "labels": Sql(labels)}
    shown = chain.make("shown", chosen=chosen, named=named, **values)
    if not is_blind:
        chain.make("suggestions", "reasons", **values)
    codes = desk.postings.codes
    valid = desk.chain.query("valid_codes", given_codes=codes.given, has_classification=codes.is_classified)
    lookup = chain.arrow("lookup", valid_codes=valid, **values)
    has_labels = lookup["label"].null_count < lookup.num_rows
    rows = chain.arrow(
        "sheet", id=columns.id, evidence=_short_first(desk, shown, evidence), is_blind=is_blind, has_labels=has_labels
    )
    return rows, lookup if has_labels else lookup.drop_columns("label")


def _evidence(desk: Desk) -> tuple[Sql, dict[str, str]]:
    """The names of groups and sectors, and the user's name for each column of the step `shown` that is to be seen."""
    run, columns, inputs = desk.chain.engine, desk.postings.columns, desk.inputs
    joined = star_schema.with_dimensions(run, inputs.given.get("postings"), columns.target)
    source = Source.open(run, joined, "postings", {}) if isinstance(joined, Relation) else inputs.source
    wanted, found = {"id": Field(columns.id)}, inputs.sources.postings.found
    for key in ("group", "sector"):
        name = found.get(f"{key}_code")
        wanted |= {f"{key}_code": Field(name), f"{key}_label": Field(name and label_column(name), "text", False)}
    named = source.pick(wanted)
    shown = {field: name for field, name in found.items() if field.startswith("text_")}
    shown |= {field: name for field, name in named.found.items() if field != "id"}
    if "sector_label" in shown:
        del shown["sector_code"]
    if inputs.sources.skills:
        shown["skills"] = inputs.sources.skills.found["skill"]
    evidence: dict[str, str] = {}
    for field, name in shown.items():
        if name.lower() not in map(str.lower, evidence.values()):
            evidence[field] = unique_name(name, OWN_COLUMNS)
    return named.relation, evidence


def _short_first(desk: Desk, shown: Sql, evidence: dict[str, str]) -> dict[str, str]:
    """A title comes before the group and the skills, and a description after them."""
    texts = [field for field in evidence if field.startswith("text_")]
    long = [field for field in texts if desk.chain.engine.value(f"bool_or(is_long_text({field}))", shown)]
    return dict(sorted(evidence.items(), key=lambda item: item[0] in long))
