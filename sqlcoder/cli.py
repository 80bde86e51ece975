"""The command line: parse flags and the settings file, call one function, print what it returns."""

import argparse
import io
import logging
import os
import signal
import sys
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import sqlcoder

from . import commands, text_commands
from .arguments import as_list
from .errors import InputError, SqlcoderError, StepError
from .files import is_file
from .flags import Command, Flag

_ALL_COMMANDS = [*commands.COMMANDS, *text_commands.COMMANDS]


def main(argv: Sequence[str] | None = None) -> int:
    arguments = vars(_parser().parse_args(argv))
    command, debug = arguments.pop("command"), arguments.pop("debug", False)
    if isinstance(sys.stdout, io.TextIOWrapper):  # under cron it may be ASCII, and a summary quotes the data
        sys.stdout.reconfigure(errors="backslashreplace")
    logging.basicConfig(format="%(message)s")
    logging.getLogger("sqlcoder").setLevel(logging.DEBUG if debug else logging.INFO)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # fits use one, and idle ones spin while DuckDB works
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that a scheduler's stop cleans up too
    try:
        if "config" in arguments:
            arguments = _read_config(Path(arguments.pop("config")), command) | arguments
        for flag in command.flags:
            if flag.required and flag.keyword not in arguments:
                raise InputError(f"{command.name} needs {flag.name} {flag.metavar}.")
        if command.name == "code" and not arguments.keys() & {"warehouse", "out", "dry_run"}:
            raise InputError("name a warehouse, or a file for the result with --out.")
        package = sqlcoder.text if command in text_commands.COMMANDS else sqlcoder
        print(getattr(package, command.name)(**arguments), flush=True)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (SqlcoderError, OSError, MemoryError) as error:
        print(f"error: {str(error) or 'out of memory. Lower --memory-limit.'}", file=sys.stderr)
        if isinstance(error, StepError) and not debug:
            print("Run again with --debug to see its SQL.", file=sys.stderr)
        return 2 if isinstance(error, InputError) else 1
    except KeyboardInterrupt:
        print("interrupted.", file=sys.stderr)
        return 130
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("sqlcoder", description="Occupation codes for job advertisements, in DuckDB SQL.")
    parser.add_argument("--version", action="version", version=f"sqlcoder {sqlcoder.__version__}")
    choices = parser.add_subparsers(required=True, metavar="COMMAND")
    _add_commands(choices, commands.COMMANDS)
    about = "study a yes-or-no question about adverts"
    text = choices.add_parser("text", help=about, description=about)
    _add_commands(text.add_subparsers(required=True, metavar="COMMAND"), text_commands.COMMANDS)
    return parser


class _Once(argparse.Action):
    """argparse would keep the last of two values, in silence."""

    def __call__(self, parser: argparse.ArgumentParser, given: argparse.Namespace, value: Any, _: Any = None) -> None:
        if getattr(given, self.dest, value) != value:
            raise argparse.ArgumentError(self, f"takes one value, not both {getattr(given, self.dest)} and {value}")
        setattr(given, self.dest, value)


def _add_commands(choices: Any, group: Sequence[Command]) -> None:
    for command in group:
        parser = choices.add_parser(
            command.name,
            help=command.help,
            description=command.help,
            argument_default=argparse.SUPPRESS,
            allow_abbrev=False,
        )
        parser.set_defaults(command=command)
        for flag in command.flags:
            how: dict[str, Any] = {"action": "store_true"}
            if flag.metavar:
                how = {"metavar": flag.metavar, "action": "append" if flag.many else _Once}
                how |= {"type": flag.type} if flag.name.startswith("-") else {"nargs": "?"}
            parser.add_argument(flag.name, help=flag.help.replace("%", "%%"), **how)
        parser.add_argument("--config", action=_Once, metavar="FILE", help="a TOML file of these options; flags win")
        parser.add_argument("--debug", action="store_true", help="log each step's time, and the SQL of one that fails")


def _read_config(path: Path, command: Command) -> dict[str, Any]:
    """Top-level keys go to each command that has them, and a table such as [code] to that command alone."""
    try:
        written = tomllib.loads(path.read_text("utf-8-sig"))
    except (OSError, ValueError) as error:
        raise InputError(f'cannot read the settings in "{path}": {error}') from error
    sections = {name: written.pop(name) for name in list(written) if isinstance(written[name], dict)}
    own = (sections.get("text", {}) if command in text_commands.COMMANDS else sections).get(command.name, {})
    flags = {flag.keyword: flag for flag in command.flags}
    anywhere = {flag.keyword for each in _ALL_COMMANDS for flag in each.flags}
    for names, known in ((written, anywhere), (own, flags), (sections, {"text", *(c.name for c in _ALL_COMMANDS)})):
        for name in names:
            if name.replace("-", "_") not in known:
                raise InputError(f'"{path}" sets "{name}", which is not an option there.')
            if "-" in name and name.replace("-", "_") in names:
                raise InputError(f'"{path}" sets "{name}" twice.')
    values = {name.replace("-", "_"): value for name, value in (written | own).items()}
    return {name: _config_value(path, flags[name], value) for name, value in values.items() if name in flags}


def _config_value(path: Path, flag: Flag, value: Any) -> Any:
    """Paths are taken from the file's own folder, as cron's working folder is seldom the intended one."""
    try:
        if flag.metavar is None:
            return {True: True, False: False}[value]
        values = [flag.type(str(each)) for each in as_list(value)]
        if flag.metavar in ("FILE", "WAREHOUSE") or (flag.metavar == "SOURCE" and is_file(values)):
            values = [str(path.parent / os.path.expanduser(each)) for each in values]
        if flag.many or (flag.metavar == "SOURCE" and len(values) > 1):
            return values
        (single,) = values
    except (KeyError, TypeError, ValueError) as error:
        raise InputError(
            f'"{path}" sets {flag.keyword} to {value!r}, which is not a valid {flag.metavar or "switch"}.'
        ) from error
    return single
