"""Bytes to UTF-8 text that DuckDB can read. A file that already is such text is read in place."""

import codecs
import io
import re
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO

lazy from charset_normalizer import from_bytes
lazy from charset_normalizer.utils import iana_name

from ...engine.runner import Runner
from ...errors import InputError

UNICODE = ["utf_8", "utf_16"]
USUAL_ENCODING = "cp1252"
BLOCK = 1 << 18  # small enough to stay in the processor's cache while it is searched
MAX_LINE = 8_000_000


@dataclass(frozen=True)
class TextFile:
    label: str
    open_bytes: Callable[[], IO[bytes]]
    path: Path | None = None  # unless it is compressed

    def readable(self, run: Runner) -> Path:
        """The text in UTF-8."""
        encoding, example = self._encoding(run.encoding or USUAL_ENCODING)
        if not encoding.startswith("utf"):
            run.has_decoded = True
            name = re.sub("^cp(?=125)", "Windows-", encoding)
            doubt = "" if run.encoding else " If that is misspelt, name the right one, as in --encoding cp1250."
            run.note(f'Read {self.label} as {name}, which gives words such as "{example}".{doubt}')
        if encoding == "utf_8" and self.path is not None:
            return self.path
        with io.TextIOWrapper(self.open_bytes(), encoding) as text:
            return copy(run, (block.encode() for block in iter(lambda: text.read(BLOCK), "")))

    def _encoding(self, other: str) -> tuple[str, str]:
        """With an example word. It is judged on the first block that is not ASCII, as a file may exceed memory."""
        with self.open_bytes() as stream:
            while (block := stream.read(BLOCK)) and block.isascii() and b"\0" not in block[:2]:
                pass
            if not block:
                return "utf_8", ""
            while block[-1] > 127 and (more := stream.read(2)):  # end on a whole character
                block += more
        try:
            tried = [*UNICODE, iana_name(codecs.lookup(other).name)]  # almost any bytes fit the last
        except (LookupError, ValueError) as error:
            raise InputError(f'there is no encoding "{other}". Name one such as cp1250 or iso-8859-2.') from error
        if b"\0" in block[:2]:  # UTF-16 without a byte order mark, which is valid UTF-8 too
            tried = ["utf_16_be" if block[0] == 0 else "utf_16_le"]
        matches = from_bytes(block, cp_isolation=tried, threshold=100)
        if not matches:
            raise UnicodeError(f"it is not UTF-8, UTF-16 or {other} text")
        best = min(matches, key=lambda match: tried.index(match.encoding))
        word = re.search(r"\w{0,30}[^\0-\x7f]\w{0,30}", str(best))
        return best.encoding, word[0] if word else ""


def blocks(path: Path) -> Iterator[bytes]:
    """A file in pieces of whole lines."""
    with path.open("rb") as stream:
        yield from iter(lambda: stream.read(BLOCK) + stream.readline(MAX_LINE), b"")


def copy(run: Runner, pieces: Iterator[bytes]) -> Path:
    with tempfile.NamedTemporaryFile(dir=run.folder, delete=False) as file:
        for place, piece in enumerate(pieces):
            file.write(piece if place else piece.removeprefix(codecs.BOM_UTF8))
    return Path(file.name)
