"""`text train`: choose a classifier by nested cross-validation, and save an ensemble of it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any

from ..arguments import as_list, check_arguments, check_choice
from ..connection import Connection, FilePath, session
from ..errors import InputError
from ..models import Model, is_replaceable
from ..report import Section, as_text, page_destination
from ..runner import Runner
from ..sources import Field, read
from . import stop_words as stop_lists
from .adverts import check_texts, counted, load_adverts, text_fields, written
from .classifiers import CLASSIFIERS, LINEAR, SETTINGS, Setting, fitting_pool, require_scikit_learn
from .features import count_terms, parse_caps
from .ratings import load_ratings
from .scoring import MODEL_TABLES
from .selection import N_FOLDS, choose, cross_validate, fit_ensemble

if TYPE_CHECKING:
    import pyarrow as pa

MIN_PER_CLASS = 2 * N_FOLDS
MAX_TEXT_COLUMNS = 100
TOP_TERMS = 12


@dataclass
class Training:
    """The ensemble, the cross-validated figures of each classifier, and the terms that weigh most."""

    model: Model = field(repr=False)
    metrics: pa.Table
    terms: pa.Table
    findings: list[str]
    notes: list[str]

    def sections(self) -> list[Section]:
        return [
            Section(f"{N_FOLDS} x {N_FOLDS} nested cross-validation", table=self.metrics),
            Section(text="\n".join(self.findings)),
            Section("The terms that weigh most", table=self.terms),
            Section(text="\n".join(self.notes)),
        ]

    def __str__(self) -> str:
        return as_text(self.sections())


def train(
    warehouse: FilePath | Connection | None = None,
    *,
    text: str | Sequence[str],
    ads: Any = "adverts",
    id: str = "id",
    label: str = "label",
    labels: Any = None,
    ratings: Any = None,
    model: FilePath | None = None,
    classifier: str | Sequence[str] = LINEAR,
    min_precision: float = 0.9,
    threshold: float | None = None,
    models: int = 100,
    max_terms: Any = None,
    stop_words: Any = stop_lists.DEFAULT,
    seed: int = 0,
    report: FilePath | None = None,
    overwrite: bool = False,
    encoding: str | None = None,
    con: Connection | None = None,
    memory_limit: str | None = None,
    threads: int | None = None,
) -> Training:
    """Learn a yes-or-no question from the column `label` of `ads` or of `labels`, or from `ratings`.

    Without `threshold`, the one with the highest recall at a precision above `min_precision` is chosen.
    """
    columns, settings = list(dict.fromkeys(as_list(text))), _settings(classifier)
    if not 1 <= len(columns) <= MAX_TEXT_COLUMNS:
        raise InputError(f"the number of text columns must be from 1 to {MAX_TEXT_COLUMNS}, not {len(columns)}.")
    check_arguments(min_precision=min_precision, threshold=threshold, models=models, seed=seed)
    given_caps = parse_caps(max_terms, columns)
    require_scikit_learn()
    with session(warehouse, con, memory_limit=memory_limit, threads=threads, encoding=encoding) as run:
        notes = run.notes
        notes += _load_labelled(run, ads, id, columns, label, labels, ratings)
        stop_lists.load_stop_words(run, stop_words)
        page = page_destination(run, report, "Choice of model", overwrite)
        file = None if model is None else run.claim(model, partial(is_replaceable, kinds=["text"]), overwrite)
        caps = count_terms(run, columns, given_caps)
        notes += _check_examples(run)
        with fitting_pool(run) as pool:
            lines = cross_validate(run, pool, settings, caps, int(seed))
            choices = choose(run, min_precision, threshold)
            best = choices["ensemble"]
            setting = settings[best["setting"]]
            intercepts = fit_ensemble(run, pool, setting, lines[best["setting"]], caps, int(models), int(seed))
        parameters = {
            "id": id,
            "text": columns,
            "classifier": setting.classifier,
            "setting": str(setting),
            "threshold": best["threshold"],
            "min_precision": min_precision,
            "reaches_floor": best["reaches_floor"],
            "max_terms": caps,
            "seed": seed,
            "intercepts": intercepts,
        }
        learned = Model.from_run(run, "text", parameters, MODEL_TABLES)
        metrics = _metrics(run, choices, settings)
        terms = run.arrow("text_top_terms", columns=columns, n_terms=TOP_TERMS)
    if file is not None:
        learned.save(file, overwrite=overwrite)
    notes.append(written("the model", model, "--model"))
    training = Training(learned, metrics, terms, _findings(learned, metrics), notes)
    if page is not None:
        page.write(training.sections())
    return training


def _settings(classifier: str | Sequence[str]) -> list[Setting]:
    names = as_list(classifier)
    for name in names:
        check_choice("classifier", name, [*CLASSIFIERS, "all"])
    settings = [setting for setting in SETTINGS if setting.classifier in names or "all" in names]
    if not any(setting.is_linear for setting in settings):
        raise InputError(f"the ensemble is linear, so the classifiers must include {' or '.join(LINEAR)}.")
    return settings


def _load_labelled(
    run: Runner, ads: Any, id: str, columns: Sequence[str], label: str, labels: Any, ratings: Any
) -> list[str]:
    if labels is not None and ratings is not None:
        raise InputError("give --labels or --ratings, not both.")
    run.note_unused("with --ratings", label=ratings is not None and label != "label")
    unit, answer = Field(id, other_names=["unit"]), {"label": Field(label, "text", option="--label")}
    notes = load_adverts(run, ads, id, (answer if labels is None and ratings is None else {}) | text_fields(columns))
    source = run.ref("text_rows")
    if labels is not None:
        source = read(run, labels, "labels", {"id": unit, **answer}).relation
    elif ratings is not None:
        notes += load_ratings(run, ratings, "study", unit)
        run.make("text_consensus")
        run.make("text_agreed", id="id")
        source = run.ref("text_agreed")
        notes += counted(("Rated adverts with no agreed label", run.count("text_consensus") - run.count("text_agreed")))
    if empty := check_texts(run, columns):
        raise InputError(f"there is no text to learn from. {empty[0]}")
    run.make("text_labels", source=source)
    run.pipe("text_labelled")
    n_labels, n_labelled = run.count("text_labels"), run.count("text_labelled")
    if not n_labelled:
        cause = f'No id of the labels is in the column "{id}" of the adverts.' if n_labels else "Every label is empty."
        raise InputError(f"no advert has a label to learn from. {cause}")
    return notes + counted(
        ("Adverts left out for having no label", run.count("text_index") - n_labelled),
        ("Labels left out for having no advert", n_labels - n_labelled),
    )


def _check_examples(run: Runner) -> list[str]:
    (counts,) = run.rows("text_example_counts")
    n, n_positive = counts["n_examples"], counts["n_positive"]
    n_yes, n_no = counts["n_distinct_yes"], counts["n_distinct_no"]
    if n_positive in (0, n):
        raise InputError(f"every label is {'yes' if n_positive else 'no'}. Training needs adverts of both classes.")
    if min(n_yes, n_no) < MIN_PER_CLASS:
        raise InputError(
            f"too few labels: {n_yes:,} yes and {n_no:,} no, counting copies of an advert once. "
            f"Nested cross-validation needs at least {MIN_PER_CLASS} of each, and a useful model needs hundreds."
        )
    return [
        *counted(
            ("Labelled adverts left out for having no word", run.count("text_labelled") - n),
            ("Copies kept in the fold of their original", n - n_yes - n_no),
        ),
        f"Learned from {n:,} adverts, of which {n_positive:,} are positive.",
    ]


def _metrics(run: Runner, choices: dict[str, dict[str, Any]], settings: Sequence[Setting]) -> pa.Table:
    import pyarrow as pa

    measured = {row["classifier"]: row for row in run.read("text_metrics").to_pylist()}
    return pa.Table.from_pylist(
        [
            {"classifier": name, "setting": str(settings[choices[name]["setting"]])} | measured[name]
            for name in (*CLASSIFIERS, "ensemble")
            if name in measured
        ]
    )


def _findings(model: Model, metrics: pa.Table) -> list[str]:
    about, floor = model.parameters, model.parameters["min_precision"]
    *rivals, ensemble = metrics.to_pylist()

    def merit(row: dict[str, Any]) -> tuple[bool, float]:
        return row["precision"] > floor, row["recall" if row["precision"] > floor else "f1"]

    findings = [
        f"The ensemble is {len(about['intercepts'])} {about['classifier']} models ({about['setting']}) on "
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
    winner = max(rivals, key=merit)
    if winner["classifier"] not in LINEAR:
        findings.append(
            f"A tree model did better by the same rule: {winner['classifier']}, with precision "
            f"{winner['precision']:.3f} and recall {winner['recall']:.3f}. Only linear models are scored in SQL."
        )
    return findings
