"""The coding methods behind one face: each learns from `labelled`, and turns `to_code` into `predictions`."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, fields
from typing import Any, ClassVar

from . import blend
from .arguments import check_choice, flag_name
from .candidates import modal_chain
from .centroid import PROFILE_TABLES, CentroidSettings, centroid_chain, profiles_chain
from .chain import Chain
from .errors import InputError
from .job import Reading
from .knn import KnnSettings, knn_chain, knn_neighbours
from .models import Model
from .postings import Columns
from .runner import Runner


class Method:
    name: ClassVar[str]
    accepts: ClassVar[tuple[str, ...]] = ()
    tables: ClassVar[tuple[str, ...]] = ()  # what a saved model holds
    codes_table: ClassVar[str] = "pairs"  # the one of them that lists the codes
    reading: ClassVar[Reading] = Reading(needs=("id", "skills"), evidence=False)
    ignores: ClassVar[tuple[str, ...]] = ("parent", "covariate", "text")  # of the options for columns
    is_calibrated: ClassVar[bool] = False

    def __init__(self, settings: Mapping[str, Any]) -> None:
        self.settings = dict(settings)

    def learn(self, run: Runner, columns: Columns, for_any_posting: bool = False) -> None:
        """Make the model's tables."""

    def predict(self, chain: Chain, columns: Columns, with_scores: bool = False) -> None:
        """Make `predictions` and, `with_scores`, the `code_scores` by which it ranks other codes."""
        raise NotImplementedError

    def weigh_allowed(self, chain: Chain, columns: Columns) -> None:
        """Make `log_odds`, with a row for those of the `allowed_codes` that it could give to `to_code`."""
        raise NotImplementedError

    def uses_dates(self, n_labelled: int) -> bool:
        """Whether what it learns from so many postings depends on their dates."""
        return False

    def parameters(self) -> dict[str, Any]:
        """All that a saved model needs besides its tables and columns."""
        return {"settings": self.settings}

    def restore(self, run: Runner, model: Model) -> None:
        model.attach(run, self.tables)


class Modal(Method):
    name, reading = "modal", Reading(needs=("id", "group"), skills=False, evidence=False)
    ignores = (*Method.ignores, "sector")

    def weigh_allowed(self, chain: Chain, columns: Columns) -> None:
        modal_chain(chain)
        chain.pipe("modal_log_odds", into="log_odds", is_fallback=False)

    def predict(self, chain: Chain, columns: Columns, with_scores: bool = False) -> None:
        modal_chain(chain)
        chain.define("predictions", chain.ref("modal_predictions"))
        chain.pipe("no_code_scores", into="code_scores")


class Knn(Method):
    name, accepts = "knn", tuple(each.name for each in fields(KnnSettings) if each.name != "dense_budget")

    def __init__(self, settings: Mapping[str, Any]) -> None:
        self.knn = KnnSettings(**settings).checked()
        super().__init__({name: getattr(self.knn, name) for name in self.accepts})

    def predict(self, chain: Chain, columns: Columns, with_scores: bool = False) -> None:
        knn_chain(chain, self.knn)

    def weigh_allowed(self, chain: Chain, columns: Columns) -> None:
        knn_neighbours(chain, self.knn, lambda chunk: chunk.collect("knn_totals", **vars(self.knn)))
        chain.pipe("knn_log_odds", into="log_odds")
        chain.pipe("modal_log_odds", into="log_odds", is_fallback=True)


class Centroid(Method):
    name, tables, accepts = "centroid", PROFILE_TABLES, tuple(each.name for each in fields(CentroidSettings))

    def __init__(self, settings: Mapping[str, Any]) -> None:
        self.centroid = CentroidSettings(**settings).checked()
        super().__init__(asdict(self.centroid))

    def learn(self, run: Chain, columns: Columns, for_any_posting: bool = False) -> None:
        profiles_chain(run, sector=columns.sector != "none")

    def predict(self, chain: Chain, columns: Columns, with_scores: bool = False) -> None:
        centroid_chain(chain, self.centroid, with_scores=with_scores)
        if with_scores:
            chain.pipe("centroid_code_scores", into="code_scores")

    def weigh_allowed(self, chain: Chain, columns: Columns) -> None:
        self.predict(chain, columns, with_scores=True)
        chain.pipe("centroid_log_odds", into="log_odds")
        chain.pipe("modal_log_odds", into="log_odds", is_fallback=True)


class Blend(Method):
    name, tables, accepts = "blend", blend.BLEND_TABLES, ("counts_only",)
    codes_table = "blend_codes"
    reading, ignores, is_calibrated = Reading(needs=("id",)), (), True

    def __init__(self, settings: Mapping[str, Any]) -> None:
        super().__init__({"counts_only": bool(settings.get("counts_only"))})
        self._has_asked = False

    def learn(self, run: Runner, columns: Columns, for_any_posting: bool = False) -> None:
        self.evidence, _ = blend.learn(run, blend.Evidence.of(columns, self.settings["counts_only"]))
        blend.finish_model(run, self.evidence, for_any_posting)
        self._has_asked = not for_any_posting

    def repeat(self, chain: Chain, evidence: blend.Evidence, weights: list[dict[str, Any]]) -> None:
        """`learn`, with weights that are fitted already."""
        self.evidence, self._has_asked = evidence, True
        blend.count_cells(chain, evidence)
        chain.make("weight_rows", into="blend_weights", weights=weights)
        blend.finish_model(chain, evidence, for_any_posting=False)

    def ask(self, chain: Chain) -> None:
        if not self._has_asked:
            blend.ask(chain, self.evidence)

    def predict(self, chain: Chain, columns: Columns, with_scores: bool = False) -> None:
        self.ask(chain)
        blend.predict(chain, self.evidence, n_leading=3 if with_scores else 2)
        chain.pipe("blend_code_scores", into="code_scores")

    def weigh_allowed(self, chain: Chain, columns: Columns) -> None:
        self._has_asked = False  # only for these postings, and then again for all
        self.ask(chain)
        blend.predict(chain, self.evidence, smallest=0.0)
        chain.pipe("blend_log_odds", into="log_odds")

    def uses_dates(self, n_labelled: int) -> bool:
        return n_labelled > blend.OTHER_POOL_CAP and not self.settings["counts_only"]

    def parameters(self) -> dict[str, Any]:
        return super().parameters() | {"evidence": asdict(self.evidence)}

    def restore(self, run: Runner, model: Model) -> None:
        super().restore(run, model)
        self.evidence = blend.Evidence(**model.parameters["evidence"])


METHODS: dict[str, type[Method]] = {method.name: method for method in (Blend, Knn, Centroid, Modal)}
SETTINGS = {name: method.name for method in METHODS.values() for name in method.accepts}  # and whose each one is


def take_settings(options: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """Split keyword options into the methods' settings that were given, and the rest."""
    settings = {name: value for name, value in options.items() if name in SETTINGS}
    rest = {name: value for name, value in options.items() if name not in settings}
    return {name: value for name, value in settings.items() if value is not None and value is not False}, rest


def choose(name: str | None, settings: Mapping[str, Any], model: Model | None = None) -> Method:
    """The method of this name, or the model's, with its settings checked."""
    if model is not None and (model.kind not in METHODS or name not in (None, model.kind)):
        raise InputError(f"this is a {model.kind} model, which cannot code with {name or 'any method'}.")
    name = model.kind if model is not None else name or "blend"
    check_choice("method", name, METHODS)
    method = METHODS[name]
    for setting in settings:
        if setting not in method.accepts:
            raise InputError(f"{flag_name(setting)} belongs to --method {SETTINGS[setting]}, and the method is {name}.")
    if model is not None and settings.get("counts_only") and not model.parameters["settings"]["counts_only"]:
        raise InputError("the model was trained without --counts-only. Train again to change that.")
    built = {} if model is None else model.parameters["settings"]
    return method({name: value for name, value in built.items() if name in method.accepts} | dict(settings))
