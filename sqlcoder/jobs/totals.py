"""`totals`: postings by code, as users publish them."""

from ..engine.chain import Table
from ..engine.runner import Runner
from ..errors import InputError
from ..io.columns import Columns
from ..io.destinations.files import file_destination, write_arrow
from ..io.finding import Reading, find_inputs
from ..io.loading import load, need_dates
from ..io.sources import guard
from ..options.commands import TotalsOptions
from ..options.declaration import command
from ..options.limits import as_list
from ..reports.sections import Listing
from .opening import open_job
from .stored_results import StoredResult, cut_codes, read_result

CAVEAT = (
    "'total' sums each posting's probabilities, and 'counted' counts winners. The row without a code holds postings "
    "that got none, and probability that is spread too thin to place. The 95% intervals cover only the chance in "
    "coding each posting on its own. They leave out errors in the given codes and in the model, errors that reposted "
    "adverts share, any way in which unlabelled postings differ from labelled ones, and adverts the vendor never saw."
)
PERIODS = {"month": "%Y-%m", "year": "%Y"}


@command(TotalsOptions)
def totals(options: TotalsOptions) -> Listing:
    """Postings by code, at any `level` and `by` any columns of the postings, or by month or year."""
    by = list(dict.fromkeys(as_list(options.by)))
    plain = [name for name in by if name not in PERIODS]
    with open_job(options, needs_postings=bool(by)) as run:
        result = read_result(run, options, options.coded, options.probabilities)
        chain = run.chain("results/totals", shares=result.shares, code_levels=cut_codes(run, options, result))
        if len(plain) == len(by):
            run.note_unused("without --by month or --by year", date=options.date)
        if not by:
            run.note_unused("without --by", postings=options.postings)
            guard(run, options.postings)
        postings = _read_postings(run, options, result, plain, is_by_period=len(plain) < len(by)) if by else None
        breakdown = [
            {"name": name, "period": PERIODS.get(name), "number": plain.index(name) + 1 if name in plain else 0}
            for name in by
        ]
        chain.make("code_totals", postings=postings, breakdown=breakdown)
        table = chain.arrow("named_totals", target=result.target, breakdown=breakdown)
        if run.value("bool_or(is_guess)", result.shares):
            run.note(
                "Some imputed rows have no probabilities: they count as certain, and add nothing to the intervals."
            )
        write_arrow(run, file_destination(run, options.out, "totals", options.overwrite), table)
    return Listing.of(table, [CAVEAT, *run.notes], options.out)


def _read_postings(
    run: Runner, options: TotalsOptions, result: StoredResult, by: list[str], is_by_period: bool
) -> Table:
    """The target is read too, as it decides which of an id's rows counts."""
    reading = Reading(needs=("id",), skills=False, evidence=False, covariate_flag="--by")
    named = options.given() | {"id": result.id, "target": result.target, "covariate": by, "classification": "none"}
    inputs = find_inputs(run, named, reading, Columns(restrictor="none"))
    postings = load(run, inputs, needs_labels=False, notes_codes=False).postings
    if is_by_period:
        need_dates(run, postings)
        if run.value("bool_or(n_dated = 0 AND n_postings > 0)", postings.counts):
            raise InputError("totals by month or year need a date. Name its column with --date.")
    return postings.all
