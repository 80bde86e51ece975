"""The coding methods. Each is a `Method`, and is known to every command once it is in `METHODS`."""

from collections.abc import Mapping
from typing import Any

from ..errors import InputError
from ..io.models import Model
from ..options.limits import check_choice, flag_name
from .blend.method import Blend, BlendSettings
from .centroid import Centroid, CentroidSettings
from .knn import Knn, KnnSettings
from .method import Method
from .modal import Modal

METHODS: dict[str, type[Method]] = {method.name: method for method in (Blend, Knn, Centroid, Modal)}
DEFAULT_METHOD = Blend.name
SAVED_METHODS = [name for name, method in METHODS.items() if method.model_tables]


class SavedSettings(BlendSettings, CentroidSettings):
    """The settings of the methods that `train` can save."""


class MethodSettings(SavedSettings, KnnSettings):
    """The settings of all methods."""


def choose(name: str | None, given: Mapping[str, Any], model: Model | None = None) -> Method:
    """The method of this name, or the model's, with the settings that were given."""
    if model is not None and (model.kind not in METHODS or name not in (None, model.kind)):
        raise InputError(f"this is a {model.kind} model, which cannot code with {name or 'any method'}.")
    name = model.kind if model is not None else name or DEFAULT_METHOD
    check_choice("method", name, METHODS)
    method = METHODS[name]
    for setting in (setting for setting in given if setting not in method.Settings.declared):
        owner = next(each.name for each in METHODS.values() if setting in each.Settings.declared)
        raise InputError(f"{flag_name(setting)} belongs to --method {owner}, and the method is {name}.")
    built = {} if model is None else model.parameters["settings"]
    for setting in (setting for setting in method.fixed_by_training if built and given.get(setting)):
        if given[setting] != built[setting]:
            raise InputError(f"the model was trained without {flag_name(setting)}. Train again to change that.")
    return method(
        method.Settings(**{key: built[key] for key in built if key in method.Settings.declared} | dict(given))
    )
