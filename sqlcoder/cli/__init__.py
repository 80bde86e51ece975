"""The command line: read the flags and the settings file, call one function, and print what it returns."""

import io
import logging
import os
import signal
import sys
from collections.abc import Sequence
from functools import reduce
from pathlib import Path

import sqlcoder

from ..addresses import without_password
from ..errors import BusyError, InputError, SqlcoderError, StepError
from ..options.limits import flag_name
from .config import read_config
from .flags import build_parser, flags_of


def main(argv: Sequence[str] | None = None) -> int:
    arguments = vars(build_parser().parse_args(argv))
    words, debug = arguments.pop("command"), arguments.pop("debug", False)
    if isinstance(sys.stdout, io.TextIOWrapper):  # under cron it may be ASCII, and a summary quotes the data
        sys.stdout.reconfigure(errors="backslashreplace")
    logging.basicConfig(format="%(message)s")
    logging.getLogger("sqlcoder").setLevel(logging.DEBUG if debug else logging.INFO)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # fits use one, and idle ones spin while DuckDB works
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that a scheduler's stop cleans up too
    try:
        if "config" in arguments:
            arguments = read_config(Path(arguments.pop("config")), words, arguments) | arguments
        for each in flags_of(words).values():
            if each.flag == "required" and each.name not in arguments:
                raise InputError(f"{words[-1]} needs {flag_name(each.name)} {each.metavar}.")
        if words == ("code",) and not arguments.keys() & {"warehouse", "out", "dry_run"}:
            raise InputError("name a warehouse, or a file for the result with --out.")
        print(reduce(getattr, words, sqlcoder)(**arguments), flush=True)  # type: ignore[operator]
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (SqlcoderError, OSError, MemoryError) as error:
        print(f"error: {without_password(str(error)) or 'out of memory. Lower --memory-limit.'}", file=sys.stderr)
        if isinstance(error, StepError) and not debug:
            print("Run again with --debug to see its SQL.", file=sys.stderr)
        return 2 if isinstance(error, InputError) else 3 if isinstance(error, BusyError) else 1
    except KeyboardInterrupt:
        print("interrupted.", file=sys.stderr)
        return 130
    return 0
