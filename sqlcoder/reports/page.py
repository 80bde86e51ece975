"""Sections as one offline HTML page."""

import base64
import io
import math
import re
import warnings
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any

import jinja2
lazy import matplotlib
lazy from matplotlib.figure import Figure

from .. import __version__
from ..engine.folders import FilePath, is_untouched, replacing
from ..engine.runner import Runner
from ..errors import InputError
from .sections import Section
from .words import day

_MARK = '<meta name="generator" content="sqlcoder">'
_CHECKSUM = b"\n<!-- checksum "
_NOT_XML = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f]")  # one in a label would blank the whole chart
_INTERVAL = re.compile(r"([-+\d.,%]+) \(([-+\d.,%]+) to ([-+\d.,%]+)\)")
PAGE_ROWS = 300


@dataclass(frozen=True)
class Page:
    """A report's file. The title tells which command wrote one, and a checksum whether it was edited since."""

    path: Path
    title: str
    heading: str = ""  # shown in place of the title, which has to stay as earlier releases wrote it

    def write(self, findings: Sequence[str], about: Mapping[str, str], sections: Sequence[Section]) -> None:
        """`findings` are the sentences of the opening paragraph. `about` names the data; empty entries are left out."""
        template = jinja2.Template(Path(__file__).with_name("page.html").read_text("utf-8"), autoescape=True)
        page = template.render(
            mark=_MARK,
            title=self.title,
            heading=self.heading or self.title,
            findings=findings,
            about={**about, "Report made": f"{day(date.today())}, with sqlcoder {__version__}"},
            sections=[each for each in sections if each.text or each.chart or len(each.table)],
            draw=_draw,
            cells=_cells,
        ).encode()
        with replacing(self.path) as draft:
            draft.write_bytes(page + _CHECKSUM + b"%08x -->\n" % zlib.crc32(page))


def page_destination(
    run: Runner, report: FilePath | None, title: str, overwrite: bool, heading: str = ""
) -> Page | None:
    def is_ours(path: Path) -> bool:
        with path.open("rb") as file:
            opening = file.read(500)
            if _MARK.encode() not in opening or f"<title>{title}</title>".encode() not in opening:
                return False
            page, has_checksum, checksum = (opening + file.read()).partition(_CHECKSUM)
        return checksum == b"%08x -->\n" % zlib.crc32(page) if has_checksum else is_untouched(path, "")  # format 1

    if report is not None and Path(report).suffix.lower() in (".pdf", ".docx", ".xlsx"):
        raise InputError(f'cannot write "{report}": a report is an .html page. Print it from a browser for a PDF.')
    return None if report is None else Page(run.claim(report, is_ours, overwrite), title, heading)


def _cells(section: Section) -> tuple[list[str], list[list[str]], list[bool], str]:
    """As `Section.cells`. A figure with its interval is aligned as a number, and can break only before the bracket."""
    names, rows, numeric, more = section.cells(PAGE_ROWS)
    numeric = [is_number or name in section.percent for name, is_number in zip(names, numeric, strict=True)]
    for row in rows:
        for place, cell in enumerate(row):
            if interval := _INTERVAL.fullmatch(cell):
                row[place], numeric[place] = interval.expand("\\1 (\\2\N{NBSP}to\N{NBSP}\\3)"), True
    return [section.headings.get(name, name) for name in names], rows, numeric, more


def _draw(section: Section) -> str:
    """The section's chart as a data URL."""
    assert section.chart is not None
    style: Any = {
        "svg.hashsalt": "sqlcoder",
        "svg.fonttype": "none",  # the browser sets the text, and has letters that Matplotlib's font lacks
        "text.parse_math": False,
        "font.size": 9,
        "axes.titlesize": 9,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.grid": True,
        "axes.axisbelow": True,
        "grid.alpha": 0.3,
        "legend.frameon": False,
    }
    across = 2 if section.panels == 4 else min(section.panels, 3)
    down = math.ceil(section.panels / across)
    with matplotlib.rc_context(style), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not support")
        figure = Figure(figsize=(7.5, 2.8 if down == 1 else 2.1 * down), layout="constrained")
        panels = [figure.add_subplot(down, across, place + 1) for place in range(section.panels)]
        section.chart(panels if section.panels > 1 else panels[0])
        image = io.BytesIO()
        figure.savefig(image, format="svg", metadata={"Date": None})
    return "data:image/svg+xml;base64," + base64.b64encode(_NOT_XML.sub(b" ", image.getvalue())).decode()
