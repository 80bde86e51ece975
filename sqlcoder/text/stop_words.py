"""Words that say nothing about a job. "It" and "ai" are not among them, as they also mean IT and AI."""

import os
from pathlib import Path
from typing import Any

lazy import pyarrow as pa

from ..engine.chain import Table
from ..engine.runner import Runner
from ..errors import InputError
from ..io.files.text_files import TextFile
from ..io.sources import Field, read

BUILT_IN = {
    "english": """
        a about above after again all also am an and any are as at be because been before being below between both but
        by can could did do does doing down during each either etc few for from further had has have having he her here
        hers him his how i if in into is its itself just ll may me might more most must my neither no nor not of off on
        once only or other our ours out over own re s same shall she should so some such t than that the their theirs
        them then there these they this those through to too under until up upon us ve very via was we were what when
        where whether which while who whom whose why will with within without would you your yours yourself
    """,
    "italian": """
        a abbiamo ad agli al all alla alle allo anche avere avrà che chi ci ciò coi col come con cui d da dagli dai dal
        dall dalla dalle dallo degli dei del dell della delle dello di dove e ed essere fra già gli ha hai hanno ho i il
        in io l la le lei lo loro lui ma mi mia mio molto ne negli nei nel nell nella nelle nello noi non nostra nostre
        nostri nostro o ogni oppure per perché più poi presso può qual quale quali quando quella quelle quelli quello
        questa queste questi questo sarà saranno se sei si sia siamo sono stata stato su sua sue sugli sui sul sull
        sulla sulle sullo suo suoi ti tra tu tua tuo tutta tutte tutti tutto un una uno vi voi vostra vostro è
    """,
    "none": "",
}
CURRENCIES = "chf czk dkk eur euro euros gbp huf nok pln sek usd zł"


def load_stop_words(run: Runner, lists: Any) -> Table:
    """From built-in lists, .txt files of words, and sources with a column `word`."""
    words = CURRENCIES.split()
    for each in lists if isinstance(lists, list | tuple) else [lists]:
        if isinstance(each, str) and each.lower() in BUILT_IN:
            words += BUILT_IN[each.lower()].split()
        elif isinstance(each, str | os.PathLike) and os.fspath(each).lower().endswith(".txt"):
            words += _read_words(run, Path(each).expanduser())
        else:
            picked = read(run, each, "stop-words", {"word": Field("word", "text")})
            words += run.read(picked.relation)["word"].to_pylist()
    return run.chain("text/features", stop_rows=run.load("stop_rows", pa.table({"word": words}))).make("stop_words")


def _read_words(run: Runner, path: Path) -> list[str]:
    run.inputs.files.add(path.resolve())
    try:
        return TextFile(f'"{path}"', lambda: path.open("rb")).readable(run).read_text("utf-8").split()
    except (OSError, UnicodeError) as error:
        raise InputError(f'the stop words "{path}" do not exist, or are not text.') from error
