"""`evaluate`: methods side by side on labelled postings that they have not seen."""

from collections.abc import Hashable, Iterator, Sequence

from ..engine.chain import Table
from ..engine.runner import LiveChain, Runner
from ..engine.templates import subquery
from ..errors import InputError
from ..io import classification
from ..io.destinations.files import file_destination, write_arrow
from ..io.finding import FoundInputs, Reading, find_inputs
from ..io.labels import find_labels, first_labels, listed_labels, with_labels
from ..io.loading import load, need_dates
from ..io.postings import Postings
from ..methods import MethodSettings
from ..options.commands import EvaluateOptions
from ..options.declaration import command
from ..reports.evaluation import Evaluation
from ..reports.evaluation_page import EvaluationPage
from ..reports.origin import column_names, source_name
from ..reports.page import page_destination
from ..reports.words import counted, period
from .opening import note_idle_settings, open_job
from .splits import HOLDOUT, OF_COPIES, Splits, make_splits, pick_folds
from .variants import Variant, name_variants, note_idle_parts

FEW_COPIES = 0.005  # of the postings to code: under this share with a labelled copy, no split is made for them
HEADING = "How well can job postings be given occupation codes?"
CONFUSED = {"truth": "truth_label", "predicted": "predicted_label"}
TABLES = ("summary", "breakdown", "levels", "confusions", "risk_coverage", "thresholds", "paired", "estimate")


@command(EvaluateOptions)
def evaluate(options: EvaluateOptions) -> Evaluation:
    """Measure each `method`, such as "knn" or "knn:k=5:restrictor=idesco_level_4". The first is the one to beat."""
    variants, given = name_variants(options), options.given()
    with open_job(options) as run:
        coders = [variant.coder for variant in variants]
        reading = Reading(
            set.intersection(*(set(each.reading.needs) for each in coders)),
            any(each.reading.skills for each in coders),
            any(each.reading.evidence for each in coders),
            index=any(each.reading.index for each in coders),
        )
        ignored = sorted(set.intersection(*(set(each.ignores) for each in coders)))
        run.note_unused("on these methods", **{name: given.get(name) for name in ignored})
        changes = dict.fromkeys([(), *(variant.columns for variant in variants)])
        inputs = {columns: find_inputs(run, given | dict(columns), reading) for columns in reversed(changes)}
        note_idle_settings(run, inputs[()])
        note_idle_parts(run, variants, options.given(MethodSettings))
        page = page_destination(run, options.report, "Evaluation of occupation coders", options.overwrite, HEADING)
        file = file_destination(run, options.out, "accuracies", options.overwrite)
        folds = pick_folds(inputs[()], options.fold)

        postings = load(run, inputs[()]).postings
        n_labelled = run.count(postings.labelled)
        if not n_labelled:
            raise InputError("there is no labelled posting to test on. Measure accuracy with sqlcoder review --sample.")
        uses_dates = any(coder.uses_dates(n_labelled) for coder in coders)
        if uses_dates or (options.fold is None and options.split != "holdout"):
            need_dates(run, postings)
        chain = _judge(run, postings)
        tests_copies = run.value(f"sum(n) FILTER (has_twin) >= {FEW_COPIES} * sum(n)", chain["unlabelled_mix"])
        splits = make_splits(run, options, postings, chain["judged"], folds, bool(tests_copies))
        answers = None
        for columns in sorted({variant.columns for variant in variants}, key=lambda each: (len(each), str(each))):
            with run.temporary():
                own = load(run, inputs[columns]).postings if columns else postings
                for outcomes in _answer(run, [each for each in variants if each.columns == columns], own, splits):
                    answers = run.append(answers, outcomes)

        wanted, names = float(options.target_accuracy), [variant.name for variant in variants]
        chain.make("all_outcomes", split_outcomes=answers, variants=names)
        outcomes = chain.pipe("outcomes")
        bins = chain.make("kept_above", "reliability_bins")
        codes = subquery(f"SELECT DISTINCT unnest([code, truth]) AS code FROM {outcomes}")
        levels = classification.cut(run, codes, postings.codes.classification, level=None)
        tables = {name: chain.arrow(name, code_levels=levels, wanted=wanted) for name in TABLES}
        listed = first_labels(run, [listed_labels(inputs[()].sources.classification)])
        tables["confusions"] = with_labels(run, tables["confusions"], listed, CONFUSED)
        evaluation = Evaluation(
            str(splits), wanted, run.notes, reliability=run.read(bins).drop_columns("place"), **tables
        )
        if page is not None:
            of_index = postings.index.sources.labels(run) if postings.index else None
            named = run.read(
                find_labels(run, options.classification, postings.columns.target, inputs[()].source, of_index)
            )
            labels = {row["code"]: row["label"] for row in named.to_pylist()}
            about = _about(run, options, inputs[()], postings) | {"Test": _test(splits, evaluation)}
            page.write(evaluation.findings(), about, EvaluationPage(evaluation, labels).sections())
            run.note(f'The report is in "{options.report}".')
        write_arrow(run, file, evaluation.summary)
    return evaluation


def _about(run: Runner, options: EvaluateOptions, inputs: FoundInputs, postings: Postings) -> dict[str, str]:
    def extent(part: Table) -> str:
        n, dates = run.count(part), period(*run.value("[min(first_seen), max(last_seen)]", part))
        return f"{n:,}, {f'dated {dates}' if dates else 'with no dates'}" if n else "none"

    columns = inputs.columns
    return {
        "Data": source_name(options.postings, options.warehouse),
        "Occupation codes": column_names(columns.target),
        "Groups": "none" if columns.restrictor == "none" else column_names(str(columns.restrictor)),
        "Text available": column_names(*postings.columns.text) if inputs.reading.evidence else "",
        "Postings with a code": extent(postings.labelled),
        "Postings to be coded": extent(postings.to_code),
    }


def _test(splits: Splits, evaluation: Evaluation) -> str:
    rounds, n = [name for name in splits.names if name != OF_COPIES], evaluation.summary["n"][0].as_py()
    size = f"{counted(n, 'posting')} in {counted(len(rounds), 'round')}"
    if splits.kind == HOLDOUT and len(rounds) > 1:
        size += ", counting a posting each time that it is tested"
    return f"{size}. {splits.how}"


def _judge(run: Runner, postings: Postings) -> LiveChain:
    """A chain with `judged` and `unlabelled_mix`."""
    chain, texts = run.chain("evaluation", skill_names=postings.skill_names), len(postings.columns.text)
    chain.make("keyed_labels", keyed=chain.query("copies/keyed", source=postings.labelled, texts=texts))
    chain.make("copies/copy_sets", "judged")
    chain.make("unlabelled_mix", keyed_to_code=chain.query("copies/keyed", source=postings.to_code, texts=texts))
    chain.drop("keyed_labels", "copy_sets")
    return chain


def _answer(run: Runner, variants: Sequence[Variant], postings: Postings, splits: Splits) -> Iterator[Table]:
    """The query `split_outcomes` for each split and variant. It can be run until the next is asked for."""
    together: dict[Hashable, list[Variant]] = {}
    for variant in variants:
        together.setdefault(variant.coder.shared_work(), []).append(variant)
    for split in run.progress.over(splits.names, "split"):
        with run.temporary():
            chain, task = splits.enter(run, postings, split)
            for batch in together.values():
                with run.temporary():
                    answers = batch[0].coder.predict_together(run, [variant.coder for variant in batch], task)
                    for variant, found in zip(batch, answers, strict=True):
                        tables = {"predictions": found.table, "scores": found.scores}
                        yield chain.query("split_outcomes", variant=variant.name, split=split, **tables)
