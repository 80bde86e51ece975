"""The methods that an evaluation compares, from names such as knn:k=5:restrictor=idesco_level_4."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

from ..engine.runner import Runner
from ..errors import InputError
from ..io.finding import COLUMN_OPTIONS
from ..methods import MethodSettings, choose
from ..methods.method import Method
from ..options.commands import EvaluateOptions
from ..options.limits import as_list, flag_name

_SAME_POSTINGS = ("id", "target", "date", "missing")  # a variant cannot change what is tested


@dataclass(frozen=True)
class Variant:
    """A method with its settings, and the columns in which it differs from the job."""

    name: str
    coder: Method
    columns: tuple[tuple[str, Any], ...]


def name_variants(options: EvaluateOptions) -> list[Variant]:
    shared, swept = options.given(MethodSettings), list(_sweep(options.sweep_k, options.sweep_boost))
    named = ["knn"] if swept and options.method is EvaluateOptions.method else _items(options.method)
    variants = [_parse(name, shared) for name in dict.fromkeys([*named, *swept])]
    if not variants:
        raise InputError("name a method to evaluate.")
    if unused := set(shared) - {name for variant in variants for name in variant.coder.settings}:
        raise InputError(f"no method that is being evaluated takes {flag_name(min(unused))}.")
    return variants


def note_idle_parts(run: Runner, variants: Sequence[Variant], shared: Mapping[str, Any]) -> None:
    for variant in variants:
        ignored = {name: True for name, _ in variant.columns if name in variant.coder.ignores}
        run.note_unused(f'on {variant.coder.name}, as in "{variant.name}"', **ignored)
    unused = {name: all(each.coder.settings.get(name) != value for each in variants) for name, value in shared.items()}
    run.note_unused("where each method has its own", **unused)


def _items(value: Any) -> list[str]:
    return [item.strip() for each in as_list(value) for item in str(each).split(",")]


def _sweep(ks: Any, boosts: Any) -> Iterable[str]:
    choices = [[f"{name}={each}" for each in _items(values)] for name, values in (("k", ks), ("sector_boost", boosts))]
    return (":".join(["knn", *chosen]) for chosen in product(*filter(None, choices)) if chosen)


def _parse(name: str, shared: Mapping[str, Any]) -> Variant:
    method, *parts = name.split(":")
    own = choose(method, {}).settings
    settings, columns = {key: value for key, value in shared.items() if key in own}, {}
    if len({part.partition("=")[0].replace("-", "_") for part in parts}) < len(parts):
        raise InputError(f'the method "{name}" has a setting twice. To compare two values, repeat --method.')
    for part in parts:
        key, _, value = part.partition("=")
        key = key.replace("-", "_")
        if key in COLUMN_OPTIONS and key not in _SAME_POSTINGS and value:
            columns[key] = tuple(value.split("+")) if key in ("covariate", "text") else value
        elif setting := MethodSettings.declared.get(key):
            settings[key] = _number_or_text(value) if setting.metavar else value.lower() not in ("false", "0")
        else:
            raise InputError(
                f'cannot read "{part}" in the method "{name}". Write settings as in knn:k=5:restrictor=COLUMN.'
            )
    return Variant(name, choose(method, settings), tuple(sorted(columns.items())))


def _number_or_text(value: str) -> Any:
    try:
        return int(value) if value.isdigit() else float(value)
    except ValueError:
        return value
