"""How options are declared. A function's signature, its flags, their help and the TOML keys all come from one class."""

from __future__ import annotations

import inspect
import itertools
import os
import re
from collections.abc import Callable, Collection, Hashable, Iterable
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, ClassVar, dataclass_transform

from ..engine.templates import Sql
from ..errors import InputError
from ..names import closest
from .limits import Range, as_list, check_choice, is_given

REQUIRED: Any = inspect.Parameter.empty
_PARSERS = {"int": int, "float": float}


@dataclass
class Option:
    metavar: str | None  # None for a switch
    help: str
    default: Any
    usual: str | None  # what help calls the default, where its value does not say it
    limits: Range | Collection[str] | None
    kw_only: bool
    flag: str  # "optional", "required" or "none"
    none_means: str | None
    group: str
    name: str = ""
    annotation: str = ""
    place: int = field(default_factory=itertools.count().__next__)  # in the order of declaration

    @property
    def types(self) -> list[str]:
        return [name for name in self.annotation.split(" | ") if name != "None"]

    @property
    def is_repeatable(self) -> bool:
        return any(name.startswith("Sequence[") for name in self.types)

    @property
    def parse(self) -> Callable[[str], Any]:
        """From the text of a flag or a TOML key to a value."""
        return _PARSERS.get(self.types[0], str)

    def described(self) -> str:
        is_plain = type(self.default) in (int, float, str)
        usual = self.usual or (f"{self.default:g}" if type(self.default) is float else is_plain and str(self.default))
        words = "; ".join(filter(None, [self.help, "repeatable" if self.is_repeatable else ""]))
        return f"{words} (default: {usual})" if usual else words

    def is_off(self, value: Any) -> bool:
        """An empty list of sources is not, as it is seldom meant to stand for the usual one."""
        return value is None or ((self.is_repeatable or self.metavar is None) and not is_given(value))

    def checked(self, value: Any) -> Any:
        if isinstance(value, Sql):  # a macro's parameter, which the macro checks
            return value
        if getattr(value, "ndim", None) == 0:  # a NumPy number
            value = value.item()
        if isinstance(self.limits, Range):
            self.limits.check(self.name, value)
            return int(value) if self.limits.whole and value is not None else value
        if self.limits is not None:
            check_choice(self.name, value, self.limits)
        elif self.types == ["bool"]:
            if not (isinstance(value, Hashable) and value in {True, False}):
                raise InputError(f"{self.name} must be true or false, not {value!r}.")
            return bool(value)
        elif self.is_repeatable and self.types[0] == "str" and len(self.types) == 2:
            return as_list(value)
        elif self.types == ["FilePath"] and not isinstance(value, str | os.PathLike):
            raise InputError(f"{self.name} takes one file, not {value!r}.")
        elif self.types == ["str"] and not isinstance(value, str):
            raise InputError(f"{self.name} takes one text, not {value!r}.")
        return value


def option(
    metavar: str | None,
    help: str,
    *,
    default: Any = REQUIRED,
    usual: str | None = None,
    limits: Range | Collection[str] | None = None,
    kw_only: bool = True,
    flag: str = "optional",
    none_means: str | None = None,
    group: str = "",
) -> Any:
    """`flag` says whether the command line needs the option too, or lacks it. `group` is its heading in the help."""
    return Option(
        metavar, help, default, usual, limits, kw_only, "required" if default is REQUIRED else flag, none_means, group
    )


def _written(annotation: Any) -> str:
    """A type as it stands in the source."""
    return (
        annotation if isinstance(annotation, str) else re.sub(r"\b[a-z_.]+\.", "", inspect.formatannotation(annotation))
    )


@dataclass_transform(kw_only_default=True, field_specifiers=(option,))
class Options:
    """A subclass declares options as annotated attributes.

    A command's class has its summary as its docstring, and an `example`. Of the options that it inherits, it can do
    `without` some, which then keep their defaults.
    """

    declared: ClassVar[dict[str, Option]] = {}
    example: ClassVar[str] = ""

    def __init_subclass__(cls, group: str = "options", without: Collection[str] = ()) -> None:
        own = {name: each for name, each in vars(cls).items() if isinstance(each, Option)}
        for name, each in own.items():
            each.name, each.group = name, each.group or group
            each.annotation = _written(inspect.get_annotations(cls)[name])
            setattr(cls, name, each.default)
        cls.declared = own
        for name, each in (item for base in cls.__bases__ for item in getattr(base, "declared", {}).items()):
            if name not in without:
                own.setdefault(name, each)

    def __init__(self, **values: Any) -> None:
        self.refuse_unknown(values)
        for name, each in self.declared.items():
            if name in values:
                setattr(self, name, each.checked(values[name]))
            elif each.default is REQUIRED:
                raise InputError(f"the option {name} is needed.")

    @classmethod
    def refuse_unknown(cls, names: Iterable[str]) -> None:
        for name in sorted(set(names) - set(cls.declared)):
            raise InputError(f'there is no option "{name}" here.{closest(name, cls.declared, 0.7)[1]}')

    def given(self, among: type[Options] | Iterable[str] | None = None) -> dict[str, Any]:
        """The options that were named, and not left to their defaults."""
        names: Any = self.declared if among is None else getattr(among, "declared", among)
        named = {name: vars(self)[name] for name in names if name in vars(self)}
        return {name: value for name, value in named.items() if not self.declared[name].is_off(value)}

    def values(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.declared}


def command[**Arguments, Declared: Options, Returned](
    options: Callable[Arguments, Declared],
) -> Callable[[Callable[[Declared], Returned]], Callable[Arguments, Returned]]:
    """Give a function of one `Options` those options as its arguments. None stands for an option's default."""
    kind: Any = options
    declared = sorted(kind.declared.values(), key=lambda each: each.kw_only)
    signature = inspect.Signature(
        [
            inspect.Parameter(
                each.name,
                inspect.Parameter.KEYWORD_ONLY if each.kw_only else inspect.Parameter.POSITIONAL_OR_KEYWORD,
                default=each.default,
                annotation=each.annotation,
            )
            for each in declared
        ]
    )

    def decorate(function: Callable[[Declared], Returned]) -> Callable[Arguments, Returned]:
        @wraps(function)
        def call(*positional: Any, **named: Any) -> Returned:
            kind.refuse_unknown(named)
            given = signature.bind(*positional, **named).arguments
            given = {name: kind.declared[name].none_means if value is None else value for name, value in given.items()}
            return function(kind(**{name: value for name, value in given.items() if value is not None}))

        listed = "\n".join(f"{each.name}: {each.described()}" for each in declared)
        call.__doc__ = f"{inspect.getdoc(function)}\n\n{listed}"
        call.__annotations__ = {each.name: each.annotation for each in declared}
        vars(call)["__signature__"] = signature.replace(return_annotation=function.__annotations__["return"])
        return call

    return decorate
