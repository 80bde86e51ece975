"""Sections as one offline HTML page."""

import base64
import io
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import jinja2

from ..engine.folders import FilePath, is_untouched, replacing
from ..engine.runner import Runner
from .sections import Section

_MARK = '<meta name="generator" content="sqlcoder">'
_CHECKSUM = b"\n<!-- checksum "
PAGE_ROWS = 300


@dataclass(frozen=True)
class Page:
    """A report's file. The title tells which command wrote one, and a checksum whether it was edited since."""

    path: Path
    title: str

    def write(self, sections: Sequence[Section]) -> None:
        template = jinja2.Template(Path(__file__).with_name("page.html").read_text("utf-8"), autoescape=True)
        page = template.render(mark=_MARK, title=self.title, sections=sections, draw=_draw, limit=PAGE_ROWS).encode()
        with replacing(self.path) as draft:
            draft.write_bytes(page + _CHECKSUM + b"%08x -->\n" % zlib.crc32(page))


def page_destination(run: Runner, report: FilePath | None, title: str, overwrite: bool) -> Page | None:
    def is_ours(path: Path) -> bool:
        with path.open("rb") as file:
            opening = file.read(500)
            if _MARK.encode() not in opening or f"<title>{title}</title>".encode() not in opening:
                return False
            page, has_checksum, checksum = (opening + file.read()).partition(_CHECKSUM)
        return checksum == b"%08x -->\n" % zlib.crc32(page) if has_checksum else is_untouched(path, "")  # format 1

    return None if report is None else Page(run.claim(report, is_ours, overwrite), title)


def _draw(chart: Callable[[Any], None]) -> str:
    """The chart as a data URL."""
    import matplotlib
    from matplotlib.figure import Figure

    style: Any = {
        "svg.hashsalt": "sqlcoder",
        "text.parse_math": False,
        "axes.spines.top": False,
        "axes.spines.right": False,
    }
    with matplotlib.rc_context(style):
        figure = Figure(figsize=(7.5, 4), layout="constrained")
        axes = figure.subplots()
        axes.grid(alpha=0.3)
        chart(axes)
        image = io.BytesIO()
        figure.savefig(image, format="svg", metadata={"Date": None})
    return "data:image/svg+xml;base64," + base64.b64encode(image.getvalue()).decode()
