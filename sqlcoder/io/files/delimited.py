"""CSV and its kin. DuckDB reads one dialect and guesses nothing, so a file in another is first mended in a copy."""

import codecs
import csv
import itertools
import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from pathlib import Path

from ...engine.runner import Runner
from ...engine.templates import Sql, no_glob, render, subquery
from ...errors import InputError
from ...names import fold_name
from .headers import HEADER_ROWS, ROW_NUMBER, Header, find_header, note_repeated_headers
from .text_files import MAX_LINE, TextFile, blocks, copy

_BLANK_LINE = re.compile(rb"\n[ \t]+(?=\n|\Z)")
_NEITHER_QUOTE_NOR_LINE_END = bytes(set(range(256)) - set(b'"\n'))
_QUOTED = rb'"(?:[^"\n]|"")*"'

Mend = Callable[[bytes], bytes]  # of a block of whole lines


@dataclass
class Delimited:
    label: str
    path: Path
    delimiter: str
    header: Header
    wanted: Collection[str]
    n_repeated_headers: int = 0

    @classmethod
    def open(cls, run: Runner, file: TextFile, wanted: Collection[str]) -> Delimited | None:
        """None if the file is empty."""
        path = file.readable(run)
        with path.open(encoding="utf-8-sig") as text:
            lines = [line[:100_000] for line in itertools.islice(text, HEADER_ROWS)]
        readings = [
            cls(file.label, path, delimiter, header, wanted)
            for delimiter in ",;\t|"
            if (header := find_header([next(csv.reader([line], delimiter=delimiter), []) for line in lines], wanted))
        ]
        best = max(readings, key=lambda each: (each.header.fit, len(each.header.cells)), default=None)
        if best and _has_row_names(list(csv.reader(lines[best.header.place :], delimiter=best.delimiter))):
            best.header = replace(best.header, cells=["", *best.header.cells])
        return best

    def relation(self, run: Runner) -> Sql:
        columns = dict.fromkeys(self.header.column_names(self.label, self.wanted), "VARCHAR")
        path = self.path
        if mends := self._mends():
            mended = (reduce(lambda block, mend: mend(block), mends, block) for block in blocks(path))
            path = copy(run, mended)
        note_repeated_headers(run, self.n_repeated_headers - 1, self.label)
        values = {"delimiter": self.delimiter, "skip": self.header.place + 1, "columns": columns, "max_line": MAX_LINE}
        run.file_labels[path.resolve()] = self.label
        row_number = ROW_NUMBER if ROW_NUMBER in self.wanted else None
        return subquery(render("inputs/sources/csv_rows", path=no_glob(path), row_number=row_number, **values))

    def _mends(self) -> list[Mend]:
        """What the file needs, from one quick pass over its bytes."""
        has_returns = has_blanks = has_backslashes = has_bare_quotes = has_cells_of_lines = False
        n_headers = 0
        for block in blocks(self.path):
            if b"\r" in block:
                has_returns, block = True, _with_line_feeds(block)
            has_blanks = has_blanks or _has_blank_line(block)
            n_headers += len(self._header_lines(block))
            if b'"' in block:
                has_backslashes = has_backslashes or (b"\\" in block and b'\\"' in block)
                if not has_cells_of_lines and (lines := self._lines_with_stray_quotes(block)):
                    has_cells_of_lines = not all(map(self._is_whole_row, lines))
                    has_bare_quotes = has_bare_quotes or any(map(self._bare_cell.search, lines))
        mends: list[Mend] = [_with_line_feeds] if has_returns else []
        mends += [lambda block: _BLANK_LINE.sub(b"\n", b"\n" + block)[1:]] if has_blanks else []
        mends += [self._without_later_headers] if n_headers > 1 else []
        if has_backslashes and not self._is_well_formed():
            mends.append(lambda block: re.sub(rb'\\"|\\(\\)', lambda escape: escape[1] or b'""', block))
        elif has_bare_quotes and not has_cells_of_lines:
            if self.delimiter != "\t" and self._is_well_formed():
                raise InputError(
                    f"{self.label} has a quote that opens in one row and closes in a later one, so the rows between "
                    f"would be one cell: {self._first_bare_cell()}. Remove the quote, or save the file again as CSV."
                )
            mends.append(lambda block: self._bare_cell.sub(_quoted, block))
        return mends

    @cached_property
    def _mark(self) -> bytes:
        return re.escape(self.delimiter).encode()

    @cached_property
    def _bare_cell(self) -> re.Pattern[bytes]:
        """A cell that opens with a quote, though it is not in quotes."""
        start, end, rest = rb"(?<![^%b\n])" % self._mark, rb"(?![^%b\n])" % self._mark, rb"[^%b\n]*" % self._mark
        return re.compile(start + rb"(?!" + _QUOTED + end + rb')"' + rest)

    def _lines_with_stray_quotes(self, block: bytes) -> list[bytes]:
        """Lines with an odd number of quotes and, where tabs part the cells, those with a bare one."""
        is_odd = b'"' in block.translate(None, _NEITHER_QUOTE_NOR_LINE_END).replace(b'""', b"")
        edges = (b'\t"', b'\n"', b'"\t', b'"\n')
        has_inner = self.delimiter == "\t" and block.count(b'"') > sum(map(block.count, edges)) + (block[:1] == b'"')
        lines = block.split(b"\n") if is_odd or has_inner else []
        return [line for line in lines if line.count(b'"') % 2 or (has_inner and self._bare_cell.search(line))]

    def _is_whole_row(self, line: bytes) -> bool:
        unquoted = re.sub(rb"(?<![^%b])%b(?![^%b])" % (self._mark, _QUOTED, self._mark), b"", line)
        return unquoted.count(self.delimiter.encode()) == len(self.header.cells) - 1

    def _is_well_formed(self) -> bool:
        limit = csv.field_size_limit(MAX_LINE)
        try:
            with self.path.open(encoding="utf-8-sig") as text:
                lines = itertools.islice(text, self.header.place, None)
                rows = csv.reader(lines, delimiter=self.delimiter, strict=True)
                return all(len(row) == len(self.header.cells) or not "".join(row).strip() for row in rows)
        except csv.Error:
            return False
        finally:
            csv.field_size_limit(limit)

    def _first_bare_cell(self) -> str:
        return next(filter(None, map(self._bare_cell.search, blocks(self.path))))[0][:60].decode(errors="ignore")

    def _header_lines(self, block: bytes) -> list[tuple[int, int]]:
        """Where the block has the header, as files joined with cat do."""
        names, spans = sorted(map(fold_name, self.header.cells)), []
        longest = max(self.header.cells, key=len).encode()
        end = 0
        while (found := block.find(longest, end)) >= 0:
            start, end = block.rfind(b"\n", 0, found) + 1, block.find(b"\n", found) + 1 or len(block)
            line = block[start:end][:100_000].removeprefix(codecs.BOM_UTF8).decode(errors="replace")
            cells = [fold_name(cell) for cell in next(csv.reader([line], delimiter=self.delimiter))]
            if sorted(cells) == names:
                if cells != list(map(fold_name, self.header.cells)):
                    raise InputError(f"{self.label} has a second header, in another order. Give the files by a glob.")
                spans.append((start, end))
        return spans

    def _without_later_headers(self, block: bytes) -> bytes:
        pieces, kept_from = [], 0
        for start, end in self._header_lines(block):
            self.n_repeated_headers += 1
            if self.n_repeated_headers > 1:
                pieces.append(block[kept_from:start])
                kept_from = end
        return b"".join([*pieces, block[kept_from:]])


def _has_row_names(rows: list[list[str]]) -> bool:
    """R's write.table numbers the rows in a column that the header lacks. A delimiter after each row is not that."""
    header, *below = filter(None, rows)
    are_numbered = all(len(row) == len(header) + 1 and row[0].isdigit() for row in below)
    return are_numbered and any(row[-1] for row in below) and [row[0] for row in below[:2]] == ["1", "2"]


def _has_blank_line(block: bytes) -> bool:
    """DuckDB refuses a line of only spaces. Most blocks have no line that starts with one, which is quick to see."""
    may_have = block[:1] in b" \t" or block.rfind(b"\n ") >= 0 or (b"\t" in block and block.rfind(b"\n\t") >= 0)
    return may_have and bool(_BLANK_LINE.search(b"\n" + block))


def _with_line_feeds(block: bytes) -> bytes:
    """DuckDB refuses mixed line ends."""
    return block.replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def _quoted(cell: re.Match[bytes]) -> bytes:
    return b'"%b"' % cell[0].replace(b'"', b'""')
