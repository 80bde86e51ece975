"""`review`: sheets for people to decide, their decisions, and the quality that those show."""

import getpass

from ..counting.stored_results import StoredResult, read_result
from ..engine.folders import replacing
from ..engine.runner import Runner
from ..engine.templates import literal
from ..errors import InputError
from ..io.changes import changing
from ..io.destinations.files import OutFile, file_destination, write_arrow
from ..io.destinations.review_sheets import write_review_sheet
from ..io.destinations.warehouse import beside
from ..io.review_logs import HISTORY, SAMPLES
from ..io.review_sources import find_history
from ..io.reviews import in_force
from ..io.sources import is_table
from ..options.commands import SHEET_ROWS, ReviewOptions
from ..options.declaration import command
from ..options.limits import as_ids, flag_name
from ..reports.review import Review
from ..reviewing import recording
from ..reviewing.desk import find_desk_inputs, open_desk
from ..reviewing.sheets import Sheet, doubtful_sheet, sample_sheet
from .opening import open_job

_STORING, _FOR_A_SHEET = ("load", "adopt", "withdraw"), ("out", "limit", "sample")


@command(ReviewOptions)
def review(options: ReviewOptions) -> Review:
    """Write a sheet of the postings that most need a person, or of a random `sample`; or `load` its decisions.

    With none of these, describe the decisions so far.
    """
    storing, wants_sheet = _checked_task(options)
    with open_job(options, write=bool(storing or options.sample), needs_postings=False) as run:
        if run.server and storing:
            run.server.lock(beside(options.coded, HISTORY.name) if is_table(run, options.coded) else HISTORY.name)
        result, sheet = read_result(run, options), None
        if storing:
            _store(run, options, result)
        else:
            run.note_unused("without --load, --adopt or --withdraw", reviewer=options.reviewer)
        if wants_sheet:
            sheet = _make_sheet(run, options, result)
        return _describe(run, result, sheet)


def _checked_task(options: ReviewOptions) -> tuple[bool, bool]:
    storing, of_sheet = list(options.given(_STORING)), list(options.given(_FOR_A_SHEET))
    if len(clash := [*storing, *of_sheet[:1]]) > 1 or len(clash := list(options.given(["limit", "sample"]))) > 1:
        raise InputError(f"give {flag_name(clash[0])} or {flag_name(clash[1])}, not both.")
    if options.warehouse is None and options.con is None:
        raise InputError("name a warehouse: the decisions are kept there.")
    return bool(storing), bool(of_sheet)


def _store(run: Runner, options: ReviewOptions, result: StoredResult) -> None:
    reviewer = " ".join((options.reviewer or "").split()) or _login()
    as_stored = f"min(reviewer) FILTER (without_case(reviewer) = without_case({literal(reviewer)}))"
    reviewer = run.value(as_stored, HISTORY.rows(run, result.target)) or reviewer
    if options.withdraw:
        recording.withdraw(run, result, as_ids(options.withdraw), reviewer)
        return
    inputs = find_desk_inputs(run, options, result, with_covariates=True)
    if options.adopt:
        recording.adopt_edits(run, result, inputs, reviewer)
    else:
        recording.load_sheet(run, result, inputs, options.load, reviewer)


def _login() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError) as error:  # a container's user may have no name
        raise InputError("name the reviewer with --reviewer.") from error


def _make_sheet(run: Runner, options: ReviewOptions, result: StoredResult) -> Sheet:
    inputs = find_desk_inputs(run, options, result, with_covariates=False)
    file = file_destination(run, options.out, "review sheet", options.overwrite)
    desk = open_desk(run, result, inputs)
    sheet = sample_sheet(desk, options.sample) if options.sample else doubtful_sheet(desk, options.limit or SHEET_ROWS)
    with changing(run) as changes:
        if sheet.drawn:
            SAMPLES.add(changes, sheet.drawn, result.target, beside=next(iter(result.tables), ""))
        _write(run, file, sheet)
    where = f'It is in "{options.out}". Fill in its column "decision", and give it to review --load.'
    run.note(f"{sheet.summary} {where if file else '--out FILE saves it.'}")
    return sheet


def _write(run: Runner, file: OutFile | None, sheet: Sheet) -> None:
    if file is not None and file.is_workbook:
        with replacing(file.path, file.content) as draft:
            write_review_sheet(draft, sheet.rows, sheet.codes)
    else:
        write_arrow(run, file, sheet.rows)


def _describe(run: Runner, result: StoredResult, sheet: Sheet | None) -> Review:
    tables = in_force(run, find_history(run, result.target)).tables("standing", "in_force")
    chain = run.chain("reviews/quality", samples=SAMPLES.rows(run, result.target), **tables)
    chain.pipe("ratings")
    (agreement,) = chain.rows("text/ratings/alpha", level="nominal", first_two=False)
    found = (chain.arrow(step, id=result.id) for step in ("reviewers", "disagreements", "accuracy"))
    reviewers, disagreements, accuracy = found
    rows = sheet and sheet.rows
    return Review(reviewers, disagreements, accuracy, agreement["alpha"], agreement["units"], run.notes, rows)
