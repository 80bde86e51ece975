"""`freeze`: keep a result as it was published, with all that its totals need."""

import datetime
import json
import re
from pathlib import Path

from ..counting.breakdown import Breakdown, Period, note_lost
from ..counting.context import find_postings, read_codes, read_postings
from ..counting.stored_results import FROZEN_PARTS, StoredResult, is_part, part_of, read_result, with_later_reviews
from ..engine.chain import stacked
from ..engine.runner import LiveChain, Runner
from ..engine.templates import Sql, identifier, no_glob, subquery
from ..errors import InputError
from ..io.catalogue import find_table
from ..io.changes import changing
from ..io.destinations.warehouse import frozen_table, side_table
from ..io.files.formats import is_file
from ..io.models import open_model
from ..io.tables import FROZEN, check_writable, our_table
from ..options.commands import FreezeOptions
from ..options.declaration import command
from ..reports.sections import Section, as_text
from .opening import open_job

LONG_TEXT = 200  # characters, on average
_RECORDED = ("run_id", "started_at", "method", "model_id")


@command(FreezeOptions)
def freeze(options: FreezeOptions) -> str:
    """Copy a result to `frozen_NAME`, with its probabilities, postings, labels and model. No later run changes them."""
    name, coded, period = options.name, options.coded, Period.parse(options.since, options.until)
    if not re.fullmatch(r"[\w-]+", name):
        raise InputError(f'a frozen run\'s name may hold letters, digits, "_" and "-", and "{name}" has others.')
    if is_part(name):
        raise InputError(f'"{name}" ends as the tables beside a frozen run do. Choose another name.')
    with open_job(options, write=True, needs_postings=False) as run:
        if is_file(coded):
            raise InputError(f'"{coded}" is a file. Only a result in the warehouse can be frozen: code without --out.')
        if our_table(run, coded) is None:
            raise InputError(f'there is no result "{coded}" to freeze. Name its table, or run sqlcoder code first.')
        frozen, rest = frozen_table(name), part_of(frozen_table(name), "other_periods")
        names = [frozen, side_table(frozen), side_table(rest), *(part_of(frozen, part) for part in FROZEN_PARTS)]
        if any(find_table(run, each) for each in names):
            raise InputError(f'the name "{name}" is taken: a frozen run is never replaced.')
        for each in names:
            check_writable(run, each)
        result, chain = with_later_reviews(run, read_result(run, options, by_name=False)), run.chain("frozen")
        period = result.within(period)
        codes = read_codes(run, options, [result], [])
        parts = {
            "codes": chain.query("codes", listed=codes.listed, labels=codes.labels),
            "postings": _postings(chain, options, result),
            "run": _record(chain, options, result, period),
            "reviews": result.later_reviews,
        }
        tables = {part_of(frozen, part): table for part, table in parts.items() if table}
        inside = _inside(chain, options, result, period) if period else None
        for named in (str, side_table):
            if sources := [f"{table}" for each in result.tables if (table := our_table(run, named(each)))]:
                if run.server:
                    run.server.copy_whole(stacked(sources))
                values = {"source": stacked(sources), "inside": inside, "id": result.id}
                for copy in (frozen, rest) if period else (frozen,):
                    tables[named(copy)] = chain.query("period_rows", is_inside=copy == frozen, **values)
        with changing(run) as changes:
            for copy, rows in tables.items():
                changes.create(copy, f"FROM {rows}", FROZEN, like={result.id: result.rows})
    done = f"Froze {' '.join(filter(None, [coded, str(period)]))} as the table {frozen}."
    return as_text([Section(text="\n".join([*run.notes, done]))])


def _postings(chain: LiveChain, options: FreezeOptions, result: StoredResult) -> Sql | None:
    """The source's rows as they are, so that a breakdown reads them in the same way."""
    run = chain.engine
    try:
        inputs = find_postings(run, options, result, [])
    except InputError as error:
        if options.given(["postings", "date", "since", "until"]):
            raise
        run.note(f"The postings were not frozen, so totals --by will need --postings: {str(error).splitlines()[0]}")
        return None
    source = subquery(" UNION ALL BY NAME ".join(f"SELECT * FROM {part.sql}" for part, _ in inputs.source.parts))
    types = run.describe(f"FROM {source}")
    left_out = [name for name in types if types[name].endswith("]")]
    if run.server:
        left_out += run.server.long_columns(source, LONG_TEXT)
        run.server.ask_for(source, types.keys() - left_out)
    texts = [name for name in types if types[name] == "VARCHAR" and name not in left_out]
    left_out += chain.peek("long_columns", source=source, names=texts, longest=LONG_TEXT) or []
    lost = subquery(f"SELECT id FROM {result.rows} ANTI JOIN {inputs.sources.postings.relation} USING (id)")
    note_lost(run, run.count(lost), result.name, Breakdown(["date or other columns"]))
    if left_out:
        run.note(f"Long texts and lists are not frozen: {', '.join(left_out)}.")
    return subquery(f"SELECT {', '.join(identifier(name) for name in types if name not in left_out)} FROM {source}")


def _inside(chain: LiveChain, options: FreezeOptions, result: StoredResult, period: Period) -> Sql:
    postings, _ = read_postings(chain.engine, options, result, Breakdown(period=period))
    inside = chain.branch().make("inside", postings=postings, **vars(period))
    if not chain.engine.count(subquery(f"SELECT id FROM {result.rows} SEMI JOIN {inside} USING (id)")):
        raise InputError(f"no posting of {result.name} is dated {period}.")
    return inside


def _record(chain: LiveChain, options: FreezeOptions, result: StoredResult, period: Period) -> Sql:
    model_file = _copy_of_model(chain.engine, options, result)
    return chain.query(
        "record",
        frozen_at=datetime.datetime.now(datetime.UTC).replace(tzinfo=None),
        parameters=json.dumps(result.parameters | options.given(["date"]), sort_keys=True),
        model_file=model_file and no_glob(model_file),
        **vars(period),
        **{name: result.record.get(name) for name in _RECORDED},
    )


def _copy_of_model(run: Runner, options: FreezeOptions, result: StoredResult) -> Path | None:
    """Of the saved model that coded the run. Its own file may be trained over next month."""
    wanted, source = result.parameters.get("model"), options.model or result.sources.get("model")
    if not wanted:
        run.note_unused("on a run that used no saved model", model=options.model)
        return None
    try:
        if not source:
            raise InputError("the run does not say where it is.")
        model = open_model(source)
        if model.fingerprint != wanted:
            raise InputError(f"that model is {model.fingerprint}, and the run's was {wanted}.")
    except InputError as error:
        if options.model is not None:
            raise
        run.note(
            f"The run's model was not frozen: {error} The totals do not need it. To keep it, name it with --model."
        )
        return None
    model.save(run.folder / "model.duckdb")
    return run.folder / "model.duckdb"
