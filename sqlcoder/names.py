"""How a name that a user wrote is matched to those that exist, and kept apart from ours."""

import difflib
import re
from collections.abc import Iterable, Sequence


def fold_name(name: str) -> str:
    """Column names match in any letter case and with any spaces around them."""
    return name.strip().casefold()


def closest(name: str, names: Iterable[str], likeness: float = 0.6) -> tuple[str | None, str]:
    """The name that is most like this one, and a sentence that offers it."""
    folded = {fold_name(each): each for each in names}
    for match in difflib.get_close_matches(fold_name(name), folded, 1, likeness):
        return folded[match], f' The closest is "{folded[match]}".'
    return None, ""


def unique_name(name: str, taken: Sequence[str]) -> str:
    """A name for a column of ours that none of the user's has."""
    return unique_name(f"{name}_", taken) if name.lower() in map(str.lower, taken) else name


def level_in_name(column: str) -> str | None:
    """The digits that end a name such as cp2021_id_level_4."""
    found = re.search(r"level_?(\d+)$", column, re.IGNORECASE)
    return found[1] if found else None
