"""The commands under `sqlcoder text`."""

from ..flags import Command

COMMANDS: list[Command] = []
