"""`text train`: choose a classifier by nested cross-validation, and save an ensemble of it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

lazy import pyarrow as pa

from ..arrays import ArrowTable
from ..errors import InputError
from ..io.models import Model, is_replaceable
from ..jobs.opening import open_session
from ..options.declaration import command
from ..options.limits import as_list, check_choice
from ..options.text import LINEAR, TextTrainOptions
from ..reports.origin import column_names, source_name
from ..reports.page import page_destination
from ..reports.sections import Section, as_text
from ..reports.text_training import TrainingPage, better_tree
from ..reports.words import counted
from .adverts import written
from .classifiers import CLASSIFIERS, SETTINGS, Setting, fitting_pool, require_scikit_learn
from .examples import list_examples, load_labelled
from .features import count_terms, parse_caps
from .selection import N_FOLDS, choose, cross_validate, fit_ensemble
from .stop_words import load_stop_words

MAX_TEXT_COLUMNS = 100
TOP_TERMS = 12
HEADING = "How well does the model find the adverts studied?"


@dataclass
class Training:
    """The ensemble, the cross-validated figures of each classifier, and the terms that weigh most."""

    model: Model = field(repr=False)
    metrics: ArrowTable
    terms: ArrowTable
    findings: list[str]
    notes: list[str]
    opening: Sequence[str] = field(default=(), repr=False)  # the sentences that the report opens with

    def sections(self) -> list[Section]:
        return [
            Section(text=" ".join(self.opening)),
            Section(f"{N_FOLDS} x {N_FOLDS} nested cross-validation", table=self.metrics),
            Section(text="\n".join(self.findings)),
            Section("The terms that weigh most", table=self.terms),
            Section(text="\n".join(self.notes)),
        ]

    def __str__(self) -> str:
        return as_text(self.sections())


@command(TextTrainOptions)
def train(options: TextTrainOptions) -> Training:
    """Learn a yes-or-no question from the column `label` of `ads` or of `labels`, or from `ratings`.

    Without `threshold`, the one with the highest recall at a precision above `min_precision` is chosen.
    """
    columns, settings = list(dict.fromkeys(as_list(options.text))), _settings(options.classifier)
    if not 1 <= len(columns) <= MAX_TEXT_COLUMNS:
        raise InputError(f"the number of text columns must be from 1 to {MAX_TEXT_COLUMNS}, not {len(columns)}.")
    given_caps, seed = parse_caps(options.max_terms, columns), options.seed
    require_scikit_learn()
    with open_session(options) as run:
        chain = load_labelled(run, options, columns)
        stop_words = load_stop_words(run, options.stop_words)
        page = page_destination(run, options.report, "Choice of model", options.overwrite, HEADING)
        file = options.model and run.claim(options.model, partial(is_replaceable, kinds=["text"]), options.overwrite)
        terms = count_terms(run, chain["labelled"], stop_words, columns, given_caps)
        chain = list_examples(chain, terms)
        with fitting_pool(run) as pool:
            lines = cross_validate(chain, pool, settings, terms.caps, seed)
            choices = choose(chain, settings, options.min_precision, options.threshold)
            best = choices["ensemble"]
            setting = settings[best["setting"]]
            intercepts = fit_ensemble(chain, pool, setting, lines[best["setting"]], terms.caps, options.models, seed)
        parameters = {
            "id": options.id,
            "text": columns,
            "classifier": setting.classifier,
            "setting": str(setting),
            "threshold": best["threshold"],
            "min_precision": options.min_precision,
            "reaches_floor": best["reaches_floor"],
            "max_terms": terms.caps,
            "seed": seed,
            "intercepts": intercepts,
        } | options.given(["subject"])
        tables = {"text_terms": chain["terms"], "text_stop_words": stop_words, "text_held_out": chain["held_out"]}
        learned = Model.from_run(run, "text", parameters, tables)
        metrics = _metrics(run.read(chain["metrics"]), choices, settings)
        weightiest = chain.arrow("top_terms", columns=columns, n_terms=TOP_TERMS)
        (rates,) = run.rows("text/totals/error_rates", held_out=chain["held_out"], threshold=None)
    if file:
        learned.save(file, overwrite=options.overwrite)
    report = TrainingPage(learned, metrics, weightiest, _beats_chance(rates))
    if page is not None:
        page.write(report.findings(), _about(options, report), report.sections(run.notes))
    run.note(written("the model", options.model, "--model"))
    if page is not None:
        run.note(written("the report", options.report))
    return Training(learned, metrics, weightiest, _findings(learned, metrics), run.notes, report.findings())


def _beats_chance(rates: dict[str, float]) -> bool:
    """The condition on which sql/text/totals/totals.sql corrects a count, so that the two reports agree."""
    margin = 1.959964 * math.sqrt(rates["recall_variance"] + rates["false_variance"])
    return rates["recall"] - rates["false_rate"] > margin


def _about(options: TextTrainOptions, report: TrainingPage) -> dict[str, str]:
    answers = column_names(options.label)
    if options.given(["ratings"]):
        answers = f"those on which raters agree, in {source_name(options.ratings, options.warehouse)}"
    elif options.given(["labels"]):
        answers += f" of {source_name(options.labels, options.warehouse)}"
    return {
        "Data": source_name(options.ads, options.warehouse),
        "Adverts": f"{sum(report.outcomes.values()):,} with a known answer, {report.n_positive:,} of them positive",
        "Known answers": answers,
        "Text read": column_names(*report.model.parameters["text"]),
        "Period": "not known: training reads no dates",
        "Model": Path(options.model).name if options.model else "not saved to a file",
    }


def _settings(classifier: str | Sequence[str]) -> list[Setting]:
    names = as_list(classifier)
    for name in names:
        check_choice("classifier", name, [*CLASSIFIERS, "all"])
    settings = [setting for setting in SETTINGS if setting.classifier in names or "all" in names]
    if not any(setting.is_linear for setting in settings):
        raise InputError(f"the ensemble is linear, so the classifiers must include {' or '.join(LINEAR)}.")
    return settings


def _metrics(figures: pa.Table, choices: dict[str, dict[str, Any]], settings: Sequence[Setting]) -> pa.Table:
    measured = {row["classifier"]: row for row in figures.to_pylist()}
    return pa.Table.from_pylist(
        [
            {"classifier": name, "setting": str(settings[choices[name]["setting"]])} | measured[name]
            for name in (*CLASSIFIERS, "ensemble")
            if name in measured
        ]
    )


def _findings(model: Model, metrics: pa.Table) -> list[str]:
    about, floor = model.parameters, model.parameters["min_precision"]
    ensemble = metrics.to_pylist()[-1]
    members = counted(len(about["intercepts"]), f"{about['classifier']} model")
    findings = [
        f"The ensemble is {members} ({about['setting']}) on "
        f"{model.tables['text_terms'].num_rows:,} terms. It says yes from a probability of {about['threshold']:.4g}.",
        "Its row tests the whole choice of linear classifier, setting and threshold, made anew in each outer fold.",
    ]
    if not about["reaches_floor"]:
        findings.append(
            f"No linear model reaches a precision above {floor:g}, so the one with the highest F1 was taken. "
            "Its counts are no lower bound: use the corrected totals, or label more adverts."
        )
    elif ensemble["precision"] <= floor:
        findings.append(
            f"Precision was above {floor:g} where the choice was made, but {ensemble['precision']:.3f} on the outer "
            "folds, which is the figure to expect. Raise --min-precision for a margin."
        )
    if winner := better_tree(metrics, floor):
        findings.append(
            f"A tree model did better by the same rule: {winner['classifier']}, with precision "
            f"{winner['precision']:.3f} and recall {winner['recall']:.3f}. Only linear models are scored in SQL."
        )
    return findings
