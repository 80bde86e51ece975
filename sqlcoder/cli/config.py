"""Options from a TOML file."""

import os
from collections.abc import Mapping
from functools import reduce
from pathlib import Path
from typing import Any
lazy import tomllib

from ..addresses import is_server
from ..errors import InputError
from ..io.files.formats import is_file
from ..methods import DEFAULT_METHOD, METHODS, MethodSettings
from ..methods.method import Method
from ..names import closest
from ..options.declaration import Option
from ..options.limits import as_list
from .flags import ALL_COMMANDS, Words, flags_of


def read_config(path: Path, words: Words, flagged: Mapping[str, Any]) -> dict[str, Any]:
    """Top-level keys go to each command that has them, and a table such as [code] to that command alone."""
    try:
        written = tomllib.loads(path.read_text("utf-8-sig"))
    except (OSError, ValueError) as error:
        raise InputError(f'cannot read the settings in "{path}": {error}') from error
    sections = {name: written.pop(name) for name in list(written) if isinstance(written[name], dict)}
    own, flags = reduce(lambda table, word: table.get(word, {}), words, sections), flags_of(words)
    anywhere = {name for each in ALL_COMMANDS for name in flags_of(each)}
    for names, known in (
        (written, anywhere),
        (own, flags),
        (sections, {word for each in ALL_COMMANDS for word in each}),
    ):
        for name in names:
            if name.replace("-", "_") not in known:
                raise InputError(
                    f'"{path}" sets "{name}", which is not an option there.{closest(name, list(known))[1]}'
                )
            if "-" in name and name.replace("-", "_") in names:
                raise InputError(f'"{path}" sets "{name}" twice.')
    if words == ("explain",) and "model" not in (chosen := written | own | dict(flagged)):
        # Settings at the top may be for the method that only [code] names.
        method = METHODS.get(str(chosen.get("method", DEFAULT_METHOD)), Method)
        others = MethodSettings.declared.keys() - method.Settings.declared.keys()
        written = {name: value for name, value in written.items() if name.replace("-", "_") not in others}
    values = {name.replace("-", "_"): value for name, value in (written | own).items()}
    return {name: _value(path, flags[name], value) for name, value in values.items() if name in flags}


def _value(path: Path, flag: Option, value: Any) -> Any:
    """Paths are taken from the file's own folder, as cron's working folder is seldom the intended one."""
    try:
        if flag.metavar is None:
            return {True: True, False: False}[value]
        values = [flag.parse(str(each)) for each in as_list(value)]
        if flag.metavar in ("FILE", "WAREHOUSE") or (flag.metavar == "SOURCE" and is_file(values)):
            values = [each if is_server(each) else str(path.parent / os.path.expanduser(each)) for each in values]
        if flag.is_repeatable or (flag.metavar == "SOURCE" and len(values) > 1):
            return values
        (single,) = values
    except (KeyError, TypeError, ValueError) as error:
        wanted = {"bool": "true or false", "int": "one whole number", "float": "one number"}.get(
            flag.types[0], "one value"
        )
        raise InputError(f'"{path}" sets {flag.name} to {value!r}, which is not {wanted}.') from error
    return single
