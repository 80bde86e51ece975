"""`evaluate`: methods side by side on labelled postings that they have not seen."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

from .arguments import as_list, check_arguments, flag_name
from .coding import note_idle_settings
from .connection import Connection, FilePath
from .destinations import file_destination, write_arrow
from .errors import InputError
from .evaluation_report import Evaluation
from .job import COLUMN_OPTIONS, Job, Reading, open_job
from .knn import KnnSettings, knn_neighbours
from .methods import METHODS, SETTINGS, Knn, Method, choose, take_settings
from .report import page_destination
from .runner import Runner
from .sources import Field
from .splits import Splitting, enter_split

TABLES = (
    "summary",
    "breakdown",
    "levels",
    "confusions",
    "reliability",
    "risk_coverage",
    "thresholds",
    "paired",
    "estimate",
)
_SWITCHES = ("rescue", "counts_only")
_SAME_POSTINGS = ("id", "target", "date", "missing")  # a variant cannot change what is tested


@dataclass(frozen=True)
class Variant:
    """A method with its settings, and the columns in which it differs from the job."""

    name: str
    method: str
    settings: Mapping[str, Any]
    columns: tuple[tuple[str, Any], ...]

    def coder(self) -> Method:
        return choose(self.method, self.settings)


def evaluate(
    warehouse: FilePath | Connection | None = None,
    *,
    method: str | Sequence[str] = tuple(METHODS),
    split: str = "auto",
    months: int = 6,
    repeats: int = 3,
    test_share: float = 0.2,
    seed: int = 1,
    fold: str | None = None,
    sweep_k: str | Sequence[int] = (),
    sweep_boost: str | Sequence[float] = (),
    target_accuracy: float = 0.9,
    report: FilePath | None = None,
    out: FilePath | None = None,
    overwrite: bool = False,
    **options: Any,
) -> Evaluation:
    """Measure each `method`, such as "knn" or "knn:k=5:restrictor=idesco_level_4". The first is the one to beat."""
    check_arguments(target_accuracy=target_accuracy)
    splitting = Splitting(split, months, repeats, test_share, seed, fold)
    settings, options = take_settings(options)
    is_sweep = bool(as_list(sweep_k) or as_list(sweep_boost))
    named = ["knn"] if is_sweep and method == tuple(METHODS) else _items(method)
    variants = [_parse(name, settings) for name in dict.fromkeys([*named, *_sweep(sweep_k, sweep_boost)])]
    if unused := set(settings) - {name for variant in variants for name in METHODS[variant.method].accepts}:
        raise InputError(f"no method that is being evaluated takes {flag_name(min(unused))}.")
    with open_job(warehouse, options) as job:
        run = job.run
        methods = [METHODS[variant.method] for variant in variants]
        reading = Reading(
            set.intersection(*(set(each.reading.needs) for each in methods)),
            any(each.reading.skills for each in methods),
            any(each.reading.evidence for each in methods),
        )
        ignored = sorted(set.intersection(*(set(each.ignores) for each in methods)))
        run.note_unused("on these methods", **{name: options.get(name) for name in ignored})
        for columns in reversed(dict.fromkeys([(), *(variant.columns for variant in variants)])):
            job.find(reading, **dict(columns))  # refuses a bad column before any work, and ends on the job's own
        note_idle_settings(job, settings)
        _note_idle_parts(run, variants, settings)
        page = page_destination(run, report, "Evaluation of occupation coders", overwrite)
        file = file_destination(run, out, "accuracies", overwrite)
        if fold is not None:
            fields = {"id": Field(job.columns.id), "fold": Field(fold, "text", option="--fold")}
            job.source.pick(fields).define(run, "picked_folds")
        job.load()
        if splitting.needs_dates or any(each.coder().uses_dates(run.count("labelled")) for each in variants):
            job.need_dates()
        run.make("judged", "unlabelled_mix", texts=len(job.columns.text))
        names, how = splitting.make(job)
        _run_variants(job, variants, names, reading)
        values: dict[str, Any] = {"variants": [variant.name for variant in variants], "wanted": float(target_accuracy)}
        run.make("outcomes", "reliability_bins", "kept_above", **values)
        run.pipe("outcome_codes")
        run.make("code_levels", sources=["outcome_codes"])
        tables = {name: run.arrow(f"metric_{name}", **values) for name in TABLES}
        evaluation = Evaluation(how, target_accuracy, run.notes, **tables)
        if page is not None:
            page.write(evaluation.sections())
            run.note(f'The report is in "{report}".')
        write_arrow(run, file, evaluation.summary)
    return evaluation


def _note_idle_parts(run: Runner, variants: Sequence[Variant], shared: Mapping[str, Any]) -> None:
    for variant in variants:
        ignored = {name: True for name, _ in variant.columns if name in METHODS[variant.method].ignores}
        run.note_unused(f'on {variant.method}, as in "{variant.name}"', **ignored)
    unused = {name: all(each.settings.get(name) != value for each in variants) for name, value in shared.items()}
    run.note_unused("where each method has its own", **unused)


def _items(value: Any) -> list[str]:
    return [item.strip() for each in as_list(value) for item in str(each).split(",")]


def _sweep(ks: Any, boosts: Any) -> Iterable[str]:
    choices = [[f"{name}={each}" for each in _items(values)] for name, values in (("k", ks), ("sector_boost", boosts))]
    return (":".join(["knn", *chosen]) for chosen in product(*filter(None, choices)) if chosen)


def _parse(name: str, shared: Mapping[str, Any]) -> Variant:
    method, *parts = name.split(":")
    accepts = choose(method, {}).accepts
    settings, columns = {key: value for key, value in shared.items() if key in accepts}, {}
    if len({part.partition("=")[0].replace("-", "_") for part in parts}) < len(parts):
        raise InputError(f'the method "{name}" has a setting twice. To compare two values, repeat --method.')
    for part in parts:
        key, _, value = part.partition("=")
        key = key.replace("-", "_")
        if key in COLUMN_OPTIONS and key not in _SAME_POSTINGS and value:
            columns[key] = tuple(value.split("+")) if key in ("covariate", "text") else value
        elif key in SETTINGS:
            settings[key] = value.lower() not in ("false", "0") if key in _SWITCHES else _number_or_text(value)
        else:
            raise InputError(
                f'cannot read "{part}" in the method "{name}". Write settings as in knn:k=5:restrictor=COLUMN.'
            )
    variant = Variant(name, method, settings, tuple(sorted(columns.items())))
    variant.coder()
    return variant


def _number_or_text(value: str) -> Any:
    try:
        return int(value) if value.isdigit() else float(value)
    except ValueError:
        return value


def _run_variants(job: Job, variants: Sequence[Variant], splits: Sequence[str], reading: Reading) -> None:
    run = job.run
    for columns in sorted({variant.columns for variant in variants}, key=lambda each: (len(each), str(each))):
        if columns:
            run.pipe("no_model_skills", into="model_skills")  # not those of the last split's model
            job.find(reading, **dict(columns))
            job.load()
        run.define("all_labelled", run.ref("labelled"))
        alike = [variant for variant in variants if variant.columns == columns]
        for split in run.progress.over(splits, "split"):
            enter_split(run, split)
            if not run.count("labelled"):
                raise InputError(f"the split {split} leaves no labelled posting to learn from.")
            for search, voters in _shared_searches(alike).items():
                _run_knn(run, search, voters, split)
            for variant in (each for each in alike if each.method != "knn"):
                coder = variant.coder()
                coder.learn(run, job.columns_in_use())
                coder.predict(run, job.columns, with_scores=True)
                run.append("split_outcomes", variant=variant.name, split=split)


def _shared_searches(variants: Sequence[Variant]) -> dict[tuple[Any, ...], list[tuple[Variant, KnnSettings]]]:
    """k-NN variants that differ only in k and boost need one search between them."""
    searches: dict[tuple[Any, ...], list[tuple[Variant, KnnSettings]]] = {}
    for variant in variants:
        if isinstance(coder := variant.coder(), Knn):
            search = tuple((name, value) for name, value in coder.settings.items() if name not in ("k", "sector_boost"))
            searches.setdefault(search, []).append((variant, coder.knn))
    return searches


def _run_knn(run: Runner, search: tuple[Any, ...], voters: Sequence[tuple[Variant, KnnSettings]], split: str) -> None:
    widest = KnnSettings(k=max(settings.k for _, settings in voters), **dict(search))
    knn_neighbours(run, widest, lambda chunk: chunk.keep("neighbours", into="neighbours"))
    for variant, settings in voters:
        run.make("knn_totals", **vars(settings))
        run.pipe("knn_votes", into="decided")
        run.pipe("decided_or_modal", into="predictions")
        run.pipe("knn_code_scores", into="code_scores")
        run.append("split_outcomes", variant=variant.name, split=split)
