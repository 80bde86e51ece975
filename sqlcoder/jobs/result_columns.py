"""The columns of a result that depend on the job: the id's type, levels, a label and carried columns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

from ..engine.runner import Runner
from ..engine.templates import Sql
from ..errors import InputError
from ..io.columns import label_column
from ..io.destinations.results import RESULT_COLUMNS
from ..io.finding import FoundInputs
from ..io.labels import first_labels, listed_labels
from ..io.sources import Picked
from ..options.commands import CodeOptions
from ..options.limits import as_list
from .levels import Level, name_levels

KEY_TYPES = re.compile(r"U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|DECIMAL\(\d+,\d+\)|DOUBLE|FLOAT|UUID")


@dataclass(frozen=True)
class AddedColumns:
    levels: Sequence[Level]
    carried: Sequence[str]
    labels: Sql | None  # the classification's
    label: str | None
    names: Sequence[str]  # of them all

    @classmethod
    def of(cls, options: CodeOptions, inputs: FoundInputs) -> Self:
        """None may have another's name. A carried column takes the label's place."""
        id, target, carried = inputs.columns.id, inputs.columns.target, as_list(options.carry)
        if clash := {id.lower(), target.lower()}.intersection(RESULT_COLUMNS):
            raise InputError(f'the result has a column "{clash.pop()}" of its own. Rename the id or target column.')
        levels = name_levels(options.level, id, target)
        names = [name for level in levels for name in (level.code, level.confidence) if name]
        for name in carried:
            if name.lower() in map(str.lower, [id, target, *RESULT_COLUMNS, *names]):
                raise InputError(f'--carry names "{name}", and the result has such a column already.')
            names.append(name)
        labels, label = listed_labels(inputs.sources.classification), label_column(target)
        if labels is None or label.lower() in map(str.lower, [id, *names]):
            return cls(levels, carried, None, None, names)
        return cls(levels, carried, labels, label, [*names, label])

    def values(self, run: Runner) -> dict[str, Any]:
        """For the step `result`."""
        labels = first_labels(run, [self.labels])
        return {"levels": self.levels, "carried": self.carried, "label": self.label, "labels": labels}


def id_like(postings: Picked) -> Sql:
    """A value of the type that the source's ids have, if that is a number or a UUID."""
    type, *others = (postings.types or {}).get("id") or ["VARCHAR"]
    return Sql(f"NULL::{type if not others and KEY_TYPES.fullmatch(type) else 'VARCHAR'}")
