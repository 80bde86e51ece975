"""Flags and help, from the declared options."""

import argparse
from typing import Any, NoReturn

import sqlcoder

from ..addresses import without_password
from ..names import closest
from ..options.commands import COMMANDS
from ..options.declaration import Option, Options
from ..options.limits import flag_name
from ..options.shared import COLUMNS, OUTPUT, RESOURCES, SOURCES
from ..options.text import TEXT_COMMANDS

Words = tuple[str, ...]  # a command, as in ("text", "train")
_HEADINGS = {SOURCES: -3, COLUMNS: -2, OUTPUT: -1, RESOURCES: 1}  # all others come between
ALL_COMMANDS: dict[Words, type[Options]] = {
    **{(name,): options for name, options in COMMANDS.items()},
    **{("text", name): options for name, options in TEXT_COMMANDS.items()},
}


def flags_of(words: Words) -> dict[str, Option]:
    return {name: each for name, each in ALL_COMMANDS[words].declared.items() if each.flag != "none"}


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser("sqlcoder", description="Occupation codes for job advertisements, in DuckDB SQL.")
    parser.add_argument("--version", action="version", version=f"sqlcoder {sqlcoder.__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND", parser_class=_CommandParser)
    for name in COMMANDS:
        _add_command(commands, (name,))
    about = "study a yes-or-no question about adverts"
    text = commands.add_parser("text", help=about, description=about).add_subparsers(required=True, metavar="COMMAND")
    for name in TEXT_COMMANDS:
        _add_command(text, ("text", name))
    return parser


def _add_command(commands: Any, words: Words) -> None:
    options = ALL_COMMANDS[words]
    needed = [f"{flag_name(name)} {each.metavar}" for name, each in flags_of(words).items() if each.flag == "required"]
    positional = [f"[{each.metavar}]" for each in flags_of(words).values() if not each.kw_only]
    commands.add_parser(
        words[-1],
        help=options.__doc__,
        usage=" ".join(["sqlcoder", *words, *positional, *needed, "[options]"]),
        description=f"{options.__doc__}\n\nexample:\n  {options.example}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        argument_default=argparse.SUPPRESS,
        allow_abbrev=False,
    ).set_defaults(command=words)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(without_password(message))


class _CommandParser(_Parser):
    """Only the command that is called gets its flags, and it names one that it lacks."""

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        if words := self.get_default("command"):
            self._add_flags(words)
        found, others = super().parse_known_args(args, namespace)
        if others and others[0].startswith("--") and words:
            unknown = others[0].partition("=")[0]
            hint = closest(unknown, [flag_name(name) for name, each in flags_of(words).items() if each.kw_only], 0.75)[
                1
            ]
            self.error(f"there is no option {unknown} here.{hint}")
        return found, others

    def _add_flags(self, words: Words) -> None:
        flags = flags_of(words).values()
        headings = sorted(dict.fromkeys(each.group for each in flags), key=lambda heading: _HEADINGS.get(heading, 0))
        groups = {heading: self.add_argument_group(heading) for heading in headings if heading != "options"}
        for each in sorted(flags, key=_place_in_help):
            how: dict[str, Any] = {"action": "store_true"}
            if each.metavar:
                how = {"metavar": each.metavar, "action": "append" if each.is_repeatable else _Once}
                how |= {"type": each.parse} if each.kw_only else {"nargs": "?"}
            name = flag_name(each.name) if each.kw_only else each.name
            groups.get(each.group, self).add_argument(name, help=each.described().replace("%", "%%"), **how)
        self.add_argument("--config", action=_Once, metavar="FILE", help="a TOML file of these options; flags win")
        debug = "log each step's time, and the SQL of one that fails"
        groups.get(RESOURCES, self).add_argument("--debug", action="store_true", help=debug)


def _place_in_help(flag: Option) -> tuple[bool, bool, int]:
    """Sources first, and what every job uses before what few do."""
    return flag.metavar not in ("WAREHOUSE", "SOURCE"), not flag.usual and not flag.default, flag.place


class _Once(argparse.Action):
    """argparse would keep the last of two values, in silence."""

    def __call__(self, parser: argparse.ArgumentParser, given: argparse.Namespace, value: Any, _: Any = None) -> None:
        if hasattr(given, self.dest) and getattr(given, self.dest) != value:
            raise argparse.ArgumentError(self, f"takes one value, not both {getattr(given, self.dest)} and {value}")
        setattr(given, self.dest, value)
