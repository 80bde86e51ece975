"""What a job says while it works: a bar on a terminal, and records for `logging`."""

import logging
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

lazy from tqdm import tqdm

log = logging.getLogger("sqlcoder")


def say(verbose: bool, message: str) -> None:
    log.log(logging.INFO if verbose else logging.DEBUG, message)


def _bar(**options: Any) -> Any:
    """A tqdm bar, or None away from a terminal."""
    if not (sys.stderr and sys.stderr.isatty()):
        return None
    return tqdm(leave=False, delay=0.5, dynamic_ncols=True, **options)


class Progress:
    def __init__(self) -> None:
        self._steps = _bar(bar_format="{elapsed} {desc}")

    @contextmanager
    def step(self, name: str) -> Iterator[None]:
        if self._steps is not None:
            self._steps.set_description_str(name.replace("_", " ").replace("/", ": "), refresh=False)
            self._steps.update()
        started = time.perf_counter()
        yield
        seconds = time.perf_counter() - started
        log.debug("%s: %.3f s", name, seconds, extra={"step": name, "seconds": seconds})

    def over[Item](self, items: Sequence[Item], unit: str) -> Iterator[Item]:
        bar = _bar(iterable=items, unit=unit) if len(items) > 1 else None
        return iter(items if bar is None else bar)

    def close(self) -> None:
        if self._steps is not None:
            self._steps.close()
