"""`text totals`: how many adverts are positive, as counted and as corrected for the model's errors."""

from ..engine.runner import LiveChain
from ..errors import InputError
from ..io.destinations.files import file_destination, write_file
from ..io.models import Model
from ..io.postings import read_dates
from ..io.sources import Field
from ..jobs.opening import open_session
from ..options.declaration import command
from ..options.limits import as_list
from ..options.text import TextTotalsOptions
from ..reports.origin import source_name
from ..reports.page import page_destination
from ..reports.text_counts import Totals
from ..reports.words import listed, period
from .adverts import load_adverts, note_counted, text_fields, written
from .saved_predictions import load_predictions
from .scoring import open_ensemble, score, scoring_settings

HEADING = "How many job adverts are of the kind studied?"
TELLING_TERMS = 10


@command(TextTotalsOptions)
def totals(options: TextTotalsOptions) -> Totals:
    """Count the positive adverts. They are scored here, unless `predictions` holds what `predict` made of them."""
    groups, words = list(dict.fromkeys(as_list(options.by))), " ".join(as_list(options.title_word))
    if words and not any(map(str.isalpha, words)):
        raise InputError(f'the title words "{words}" hold no letter. Numbers and punctuation are not matched.')
    years = [] if options.date is None else ["year of the date" if "year" in groups else "year"]
    with open_session(options) as run:
        ensemble, is_saved = open_ensemble(run, options.model), options.predictions is not None
        id, columns, cut = scoring_settings(ensemble, options)
        fields = {
            "title": Field(options.title if words else None, "text", option="--title"),
            "date_text": Field(options.date, "date", option="--date"),
            **{f"by_{place}": Field(column, "text", option="--by") for place, column in enumerate(groups)},
        }
        run.note_unused("without --title-word", title="title" in options.given() and not words)
        adverts = load_adverts(run, options.ads, id, text_fields([] if is_saved else columns) | fields)
        scores = load_predictions(run, options, ensemble, adverts.rows, id, columns) if is_saved else None
        file = file_destination(run, options.out, "text totals", options.overwrite)
        page = page_destination(run, options.report, "Positive adverts", options.overwrite, HEADING)
        dates = read_dates(run, adverts.rows, options.date)
        if scores is None:
            scores, notes = score(run, ensemble, columns, adverts.rows, adverts.distinct)
            run.notes += notes

        chain = run.chain("text/totals", adverts=adverts.distinct, scores=scores, dates=dates)
        n_adverts = run.count(adverts.index)
        n_counted = run.count(chain.make("counted", by_year=bool(years), n_by=len(groups), title_words=words))
        if not n_counted:
            raise InputError("no id of the predictions is among the adverts." if n_adverts else "there are no adverts.")
        note_counted(
            run,
            ("Adverts left out for having no prediction", n_adverts - n_counted),
            ("Predictions left out for having no advert", run.count(scores) - n_counted),
        )
        (held_out,) = ensemble.attach(run, ["text_held_out"]).values()
        chain.make("group_counts", threshold=cut)
        (rates,) = run.rows_of(chain.make("error_rates", held_out=held_out, threshold=options.threshold))
        table = chain.query("totals", names=["all", *years, *groups], has_title_words=bool(words))
        figures, subject = (
            (run.arrow_of(table), cut, rates["recall"], rates["false_rate"]),
            ensemble.parameters.get("subject"),
        )
        result = Totals(*figures, words, bool(years), run.notes, subject)
        if file is not None:
            write_file(run, file, table)
        about = {} if page is None else _about(chain, options, ensemble, n_counted)
    if page is not None:
        page.write(result.findings(), about, result.page_sections())
    files = (("the totals", options.out), ("the report", options.report))
    result.notes += [written(what, path) for what, path in files if path]
    return result


def _about(chain: LiveChain, options: TextTotalsOptions, model: Model, n_adverts: int) -> dict[str, str]:
    """The weightiest terms show what the model takes for positive."""
    run, (days,) = chain.engine, chain.rows("period")
    (terms,) = model.attach(run, ["text_terms"]).values()
    top = run.rows("text/training/top_terms", terms=terms, columns=model.parameters["text"], n_terms=TELLING_TERMS)
    positive = [row["term"] for row in top if row["weight"] > 0]
    paired = {word for term in positive if " " in term for word in term.split()}  # the pair says more
    telling = [f"“{term}”" for term in dict.fromkeys(positive) if term not in paired]
    file = f"{model.files[0].name}, " if model.files else ""
    return {
        "Data": source_name(options.ads, options.warehouse),
        "Adverts": f"{n_adverts:,}",
        "Period": period(days["first_day"], days["last_day"]) or "not known: no dates were read",
        "Model": f"{file}trained on {model.tables['text_held_out'].num_rows:,} adverts whose answer was known",
        "Signs of a positive advert": f"words such as {listed(telling)}" if telling else "",
    }
