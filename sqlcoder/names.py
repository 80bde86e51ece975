"""How a name that a user wrote is matched to those that exist."""

import difflib
import re
from collections.abc import Iterable


def fold_name(name: str) -> str:
    """Column names match in any letter case and with any spaces around them."""
    return name.strip().casefold()


def closest(name: str, names: Iterable[str], likeness: float = 0.6) -> tuple[str | None, str]:
    """The name that is most like this one, and a sentence that offers it."""
    folded = {fold_name(each): each for each in names}
    for match in difflib.get_close_matches(fold_name(name), folded, 1, likeness):
        return folded[match], f' The closest is "{folded[match]}".'
    return None, ""


def level_in_name(column: str) -> str | None:
    """The digits that end a name such as cp2021_id_level_4."""
    found = re.search(r"level_?(\d+)$", column, re.IGNORECASE)
    return found[1] if found else None
