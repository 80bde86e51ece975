"""`code --level`: the columns that a result gets for each level."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ..engine.chain import Table, stacked
from ..engine.runner import Runner
from ..errors import InputError
from ..io import classification
from ..io.postings import Postings
from ..options.limits import COUNT, as_list


@dataclass(frozen=True)
class Level:
    number: int
    code: str | None  # the column's name, unless the target has it
    confidence: str


def wanted_levels(option: Any) -> list[int]:
    for number in as_list(option):
        COUNT.check("level", number)
    return sorted(set(map(int, as_list(option))))


def level_name(target: str, number: int) -> str:
    """The level 4 of cp2021_id_level_5 is cp2021_id_level_4, and that of isco is isco_level_4."""
    numbered = re.fullmatch(r"(.*level_?)\d+", target, re.IGNORECASE)
    return f"{numbered[1] if numbered else f'{target}_level_'}{number}"


def name_levels(wanted: Any, id_name: str, target: str) -> list[Level]:
    levels = [
        Level(number, None if name == target else name, f"confidence_level_{number}")
        for number in wanted_levels(wanted)
        for name in [level_name(target, number)]
    ]
    added = {name.lower() for level in levels for name in (level.code, level.confidence) if name}
    if clash := added & {id_name.lower(), target.lower()}:
        raise InputError(f'--level adds a column "{clash.pop()}". Rename the id or target column.')
    return levels


def cut_codes(run: Runner, postings: Postings, levels: Sequence[Level]) -> Table | None:
    """The step `code_levels` for every code that a posting can get. Codes that cannot be cut are refused."""
    codes = postings.codes
    source = stacked(f"(SELECT code FROM {table})" for table in (codes.given, codes.descendants))
    return classification.cut(run, source, codes.classification, levels[-1].number) if levels else None
