"""Decisions go into the warehouse: from a sheet, from edits in a result, or as withdrawals."""

from collections.abc import Mapping, Sequence
from typing import Any

from ..counting.stored_results import StoredResult
from ..engine.chain import no_rows
from ..engine.runner import LiveChain, Runner
from ..engine.templates import Sql, literal, subquery
from ..errors import InputError
from ..io.catalogue import find_table
from ..io.changes import changing
from ..io.finding import FoundInputs
from ..io.review_logs import HISTORY, SAMPLES
from ..io.review_sources import DECISION, Written, find_history, written_fields
from ..io.reviews import NO_IDS, Unsaved, check_decisions, in_force, with_decisions
from ..io.sources import Field, Source, read
from ..io.tables import OURS, is_edited, mark_of
from ..reports.words import counted
from .desk import Desk, open_desk, showing

SEALED_SHARE = 0.01  # of the imputed rows. By chance, one in 65,536 fits its seal
NO_CODES = no_rows(spelling="VARCHAR", code="VARCHAR", n="BIGINT", is_learned="BOOLEAN")


def load_sheet(run: Runner, result: StoredResult, inputs: FoundInputs, sheet: Any, reviewer: str) -> None:
    """Copies are those that are equal in all that the sheet showed."""
    wanted = written_fields(result.id, Field(DECISION))
    source = Source.open(run, sheet, "sheet", wanted)
    written = Written(source.pick(wanted).relation, source.label, reviewer, "sheet")
    desk = open_desk(run, result, showing(inputs, source.columns))
    _check(desk, written, SAMPLES.rows(run, result.target))
    _check_ids(desk.chain, written)
    desk.make_adverts()
    _store(desk, written, desk.chain.apply("copies"))


def _check(desk: Desk, written: Written, drawn: Sql = NO_IDS) -> None:
    codes = desk.postings.codes
    check_decisions(desk.chain, written, codes.given, codes.is_classified, desk.result.id, drawn)


def _check_ids(chain: LiveChain, written: Written) -> None:
    """A posting may have left since the sheet was made, but not all of them, and not by losing its zeros."""
    run, unknown = chain.engine, chain.rows("unknown_ids")
    if not unknown:
        return
    first = unknown[0]
    example = f'"{first["id"]}"' + (f" in row {first['row_number']}" if first["row_number"] else "")
    refusal = f"{written.label} cannot be used, and nothing of it was stored:"
    if first["meant"]:
        raise InputError(f'{refusal} the id {example} has lost the zeros of "{first["meant"]}". Keep the ids as text.')
    if len(unknown) == run.count(chain["decisions"]):
        raise InputError(f"{refusal} no posting has any of its ids, such as {example}. Is it of another warehouse?")
    run.note(
        f"No posting has the id of {counted(len(unknown), 'decision')}, such as {example}. "
        "Such a decision is kept, and counts if the posting comes back."
    )


def adopt_edits(run: Runner, result: StoredResult, inputs: FoundInputs, reviewer: str) -> None:
    """The table is then marked as unedited, so that the next run may replace it."""
    entry = find_table(run, result.tables[0]) if result.tables else None
    if entry is None or mark_of(entry) != OURS:
        raise InputError(f"--adopt reads edits in a result table of the warehouse, and {result.name} is none.")
    if is_edited(run, entry) is False:
        run.note(f"Nothing in {result.name} was edited.")
        return
    desk, table = open_desk(run, result, inputs, is_edited=True), result.tables[0]
    fields = {"id": Field(result.id), "code": Field(result.target, "text"), "method": Field("method", "raw")}
    fields |= {"input_hash": Field("input_hash", "raw"), "given_code": Field("given_code", "raw", required=False)}
    rows = read(run, result.tables[0], "coded", fields).relation
    is_sealed = run.value(f"avg((input_hash = sealed(input_hash, code))::INTEGER) > {SEALED_SHARE}", rows)
    unweighed = desk.chain.query("totals/unweighed")
    known = desk.chain.tables("postings", "history", "in_force")
    chain = run.chain("reviews", coded=rows, unweighed=unweighed, **known)
    edits = chain.make("edits", is_sealed=bool(is_sealed))
    is_readable = is_sealed or run.count(result.likely) or not run.value("count(input_hash)", rows)
    if not is_readable:
        run.note(
            f"Release 0.1.0 wrote {result.name} without probabilities, so an imputed code that was changed cannot be "
            "told. Set its method to 'reviewed' and adopt it."
        )
    if not run.count(edits):
        run.note(f"No code in {result.name} was changed. To drop any other edits, run code with --overwrite.")
        return
    written = Written(edits, f"what was edited in {result.name}", reviewer, "edit")
    _check(desk, written)
    _store(desk, written, NO_IDS, table)
    run.note(f"The next run replaces {result.name}. Of the edits, it keeps only these codes.")


def _store(desk: Desk, written: Written, copies: Sql, adopted: str | None = None) -> None:
    run, postings = desk.chain.engine, desk.postings
    history = with_decisions(desk.chain, written, copies)
    unsaved = Unsaved.of(run, history, postings.all, postings.skill_names, postings.columns)
    with changing(run) as changes:
        unsaved.save(changes, beside=next(iter(desk.result.tables), ""))
        if adopted:
            changes.accept(adopted)
    run.note(_summary(desk.chain.rows("addition_counts")[0], written.reviewer))


def withdraw(run: Runner, result: StoredResult, ids: Sequence[str], reviewer: str) -> None:
    """It needs no postings, so it serves for those that have left too."""
    chain = in_force(run, run.store_relation("history", find_history(run, result.target)))
    if list(ids) == ["all"]:
        ids = run.value(f"list(id) FILTER (reviewer = {literal(reviewer)} AND copy_of IS NULL)", chain["standing"])
        if not ids:
            names = ", ".join(run.value("list(DISTINCT reviewer ORDER BY reviewer)", chain["standing"]) or ["none"])
            raise InputError(f'"{reviewer}" has no decision to withdraw. The reviewers are: {names}.')
    for unknown in sorted(set(ids) - set(run.value("list(id)", chain["history"]) or [])):
        raise InputError(f'there is no decision on the posting "{unknown}" to withdraw.')
    rows = f"SELECT unnest({literal(ids)}) AS id, 'withdraw' AS cell, NULL AS row_number, NULL AS suggestion"
    written = Written(subquery(rows), "the withdrawal", reviewer, "sheet")
    check_decisions(chain, written, NO_CODES, False, result.id)
    unsaved = subquery(f"SELECT * FROM {with_decisions(chain, written)} WHERE NOT is_stored")
    with changing(run) as changes:
        HISTORY.add(changes, unsaved, result.target, beside=next(iter(result.tables), ""))
    run.note(_summary(chain.rows("addition_counts")[0], reviewer))


def _summary(counts: Mapping[str, int], reviewer: str) -> str:
    if not counts["n_read"]:
        return "No row has a decision, so nothing was stored."
    n_new = counts["n_codes"] + counts["n_untold"] + counts["n_withdrawn"]
    n_old, n_copies = counts["n_read"] - n_new, counts["n_copies"]
    kinds = {"n_codes": "with a code", "n_untold": '"cannot tell"', "n_withdrawn": "withdrawn"}
    parts = ", ".join(f"{counts[name]:,} {what}" for name, what in kinds.items() if counts[name])
    sentences = {
        f'Stored {counted(n_new, "decision")} by "{reviewer}": {parts}.': n_new,
        f"{counts['n_overruled']:,} of them changed an earlier decision.": counts["n_overruled"],
        f"That also holds for {counted(n_copies, 'further posting')} of the same adverts.": n_copies,
        f'{counted(n_old, "decision")} by "{reviewer}" had been stored before.': n_old,
        f"On {counts['n_outvoted']:,} of those, another reviewer's later decision still counts. To settle them, load "
        "the right codes under a third name, such as --reviewer final.": counts["n_outvoted"],
        "Run sqlcoder code to bring them into the result and the model.": n_new or n_copies,
    }
    return " ".join(sentence for sentence, applies in sentences.items() if applies)
