"""Which columns of an official file hold its codes and its titles, whatever the office has called them."""

import re
from collections.abc import Sequence

from ..errors import InputError
from .sources import Field, Source

_OF_CODES = re.compile(r"c[oó]d|kod|class|schl[uü]|isco|kldb|soc\b", re.IGNORECASE)
_OF_TITLES = re.compile(
    r"tit[lro]|t[ií]tul|tytu|label|name|nom|nazw|naam|bezeichn|benenn|libell|denomina|occupation|beruf", re.IGNORECASE
)
OF_SYNONYMS = re.compile(r"s[yi]n[oó]n|alt.*(label|title|name)|alias|thesaur|also", re.IGNORECASE)
_OF_OTHERS = re.compile(r"parent|broader|group|level|\d$|ur[il]$", re.IGNORECASE)


def columns_holding(source: Source, kind: str, but: Sequence[str] = ()) -> list[str]:
    """`kind` is "codes" or "titles"."""
    names = [name for name in source.columns if name not in but and not name.startswith("sqlcoder_")]
    if not names:
        return []
    picked = source.pick({f"column_{n}": Field(name, "text", required=False) for n, name in enumerate(names, 1)})
    found = source.run.rows("inputs/index/column_kinds", picked=picked.relation, names=names)
    return [name for name in names if any(row["name"] == name and row[f"has_{kind}"] for row in found)]


def code_column(source: Source) -> str | None:
    """For a source that has none of the usual names."""
    found = columns_holding(source, "codes")
    own = [name for name in found if not re.search("parent|broader|level|livello|ebene", name, re.IGNORECASE)]
    chosen = [name for name in own if _OF_CODES.search(name)] or own
    if len(chosen) > 1:
        raise InputError(f'{source.label} has codes in {" and ".join(chosen)}. Rename the one that you mean to "code".')
    return next(iter(chosen), None)


def title_columns(source: Source, but: Sequence[str]) -> list[str]:
    """Those that are named as titles, and then as synonyms. If none is, those that look like titles."""
    names = [name for name in source.columns if name not in but and not _OF_OTHERS.search(name)]
    synonyms = [name for name in names if OF_SYNONYMS.search(name)]
    titles = [name for name in names if _OF_TITLES.search(name) and name not in synonyms and not _OF_CODES.match(name)]
    unnamed = [name for name in source.columns if name not in names or name in synonyms]
    return [*(titles or columns_holding(source, "titles", unnamed)), *synonyms]
