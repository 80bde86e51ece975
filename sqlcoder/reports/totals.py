"""Totals by occupation as a page that an office can send."""

import math
import textwrap
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property, partial
from typing import Any

from ..counting.movers import Mover, find_movers, halves
from .origin import notes_section
from .sections import Section
from .words import counted, month, percent, shortened

Row = Mapping[str, Any]
N_LARGEST, N_MOVERS, N_TRENDS, N_CELLS, N_IN_A_CELL, MOST_MONTHS = 12, 5, 6, 20, 3, 36
_SHARES = ("Share", "Imputed", "Earlier share", "Later share")
_COLUMNS = (
    "Postings: the estimate, with its 95% interval in brackets if there is one. "
    "Imputed: the part of the estimate that rests on postings which came without a code."
)


def meaning(why_no_intervals: str) -> list[str]:
    """What the figures are, for the terminal and for a workbook."""
    if why_no_intervals:
        return [f"'counted' counts each posting's code. There are no intervals: {why_no_intervals}."]
    return [
        "'total' is the estimate to publish, and 'lower' and 'upper' are its 95% interval. 'imputed' is the part of it "
        "that came without a code. 'counted' counts each posting's likeliest code, which understates rare ones."
    ]


@dataclass(frozen=True)
class TotalsReport:
    """Each list has the rows of a table of totals, whose code is in the column `code`."""

    overall: Sequence[Row]
    overview: Sequence[Row]  # at a coarser level, or none
    by_time: Mapping[str, Sequence[Row]]  # by month if there are dates, and by quarter if that is the `trend_unit`
    by_column: Mapping[str, Sequence[Row]]  # the value is in `cell`
    time_units: Sequence[str] = ()  # those of `by_column` that are periods

    @cached_property
    def ranked(self) -> list[Row]:
        return _ranked(self.overall)

    @cached_property
    def names(self) -> dict[str, str]:
        return {row["code"]: _name(row) for row in self.overall}

    @cached_property
    def months(self) -> list[str]:
        return _months(self.by_time.get("month", []))

    @cached_property
    def movers(self) -> list[Mover]:
        return find_movers(self.by_time["month"], *halves(self.months)) if len(self.months) > 1 else []

    def parts(
        self, about: Mapping[str, str], cautions: Sequence[str], notes: Sequence[str]
    ) -> tuple[list[str], Mapping[str, str], list[Section]]:
        """The arguments of `Page.write`."""
        largest, whole = self.ranked[:N_LARGEST], _sum(self.overall)
        listing = partial(Section, percent=_SHARES)
        sections = [
            Section("Read with care", "\n".join(cautions)),
            listing("The main groups", table=_shown(self.overview, whole)),
            listing(
                "The largest occupations",
                table=_shown(largest, whole),
                chart=partial(_draw_bars, largest) if largest else None,
                alt="Bars of the largest occupations' postings, parted into the given and the imputed ones.",
                footnote=_COLUMNS,
            ),
            self._movers(),
            self._trends(),
            *(_by_column(name, rows, name in self.time_units) for name, rows in self.by_column.items()),
            Section("How these figures were made", self._method()),
            notes_section(notes),
        ]
        if len(self.overall) > len(largest):
            rows = [row for row in _ranked(self.overall, with_uncoded=True) if row["total"] >= 0.5]
            sections.append(listing("All occupations, the largest first", table=_shown(rows, whole)))
        return self.findings(), about, sections

    def findings(self) -> list[str]:
        whole = _sum(self.overall)
        if not self.ranked:
            return [f"None of the {counted(round(whole), 'job posting')} has an occupation code."]
        top, imputed = self.ranked[0], _sum(self.overall, "imputed")
        bounds = f" (between {_bounds(top, 'and')})" if top["lower"] is not None and imputed else ""
        findings = [
            f"Of {counted(round(whole), 'job posting')}, the largest occupation is {_name(top)}, with "
            f"{'about ' if imputed else ''}{top['total']:,.0f}{bounds}, or {top['total'] / whole:.1%}."
        ]
        if len(self.months) > 1:
            findings.append(self._moving())
        if imputed:
            caution = (
                "; the intervals include its errors as measured"
                if self.has_intervals
                else " with no measure of its errors"
            )
            findings.append(
                f"{imputed / whole:.0%} of the postings came without a full code, which a model imputed{caution}."
            )
        return findings

    @property
    def has_intervals(self) -> bool:
        return any(row["lower"] is not None for row in self.overall)

    def _spans(self) -> list[str]:
        return [" to ".join(dict.fromkeys(map(_month, (half[0], half[-1])))) for half in halves(self.months)]

    def _moving(self) -> str:
        before, after = self._spans()
        ends = [(self.movers[0], "rose")] if self.movers and self.movers[0].growth > 0 else []
        ends += [(self.movers[-1], "fell")] if self.movers and self.movers[-1].growth < 0 else []
        moves = " and ".join(
            f"{verb} fastest for {self.names[each.code]} ({_share(each.share_before)} to {_share(each.share_after)})"
            for each, verb in ends
        )
        what = (
            f"the share of postings {moves}"
            if ends
            else "no change in an occupation's share stands out from chance and the coding's error"
        )
        return f"In {after}, compared with {before}, {what}."

    def _fastest(self) -> list[Mover]:
        rising, falling = ([each for each in self.movers if (each.growth > 0) == is_up] for is_up in (True, False))
        return rising[:N_MOVERS] + falling[-N_MOVERS:]

    def _movers(self) -> Section:
        if len(self.months) < 2:
            return Section()
        before, after = self._spans()
        rows = [
            {
                "Occupation": self.names[each.code],
                "Earlier share": _share(each.share_before),
                "Later share": _share(each.share_after),
                "Change": "new" if each.growth == math.inf else f"{each.growth:+.0%}",
            }
            for each in self._fastest()
        ]
        text = f"Each occupation's share of all postings in {after}, against that in {before}. "
        text += (
            "Only changes well beyond chance are listed."
            if rows
            else "None stands out, though smaller ones may be real."
        )
        return Section("The fastest-moving occupations", text, rows)

    def _trends(self) -> Section:
        if len(self.months) < 2:
            return Section()
        unit = trend_unit(self.by_time["month"])
        movers = [each.code for each in self._fastest()]
        codes = list(dict.fromkeys([*(row["code"] for row in self.ranked[:N_TRENDS]), *movers[:2], *movers[-1:]]))
        band = " The band is the 95% interval." if self.has_intervals else ""
        return Section(
            "Trends",
            f"The largest {'and the fastest-moving ' if movers else ''}occupations, as a share of each {unit}'s "
            f"postings.{band} Each chart has its own scale.",
            chart=partial(_draw_trends, self.by_time[unit], unit, {code: self.names[code] for code in codes}),
            panels=len(codes),
            alt=f"One line for each occupation, showing its share of the postings by {unit}.",
        ) if codes else Section()  # fmt: skip

    def _method(self) -> str:
        if not _sum(self.overall, "imputed"):
            return "Every posting that has a code came with it, so the figures are plain counts."
        start = "A posting that came with an occupation code counts for that code. For the others, a model "
        if not self.has_intervals:
            return (
                start + "chose the occupation. Its errors were not measured here, so rare occupations may be too low."
            )
        return start + (
            "gave the probability of each occupation, and a posting is divided by those. The sums are corrected for "
            "the errors that the model made on coded postings which it had not seen.\n"
            "An interval says how far the count may be from the one that coding every posting in the same way as the "
            "coded ones would give. The figures describe these postings, not all vacancies."
        )


def trend_unit(monthly: Sequence[Row]) -> str:
    return "month" if len(_months(monthly)) <= MOST_MONTHS else "quarter"


def _months(monthly: Sequence[Row]) -> list[str]:
    return sorted({row["month"] for row in monthly if row["month"]})


def _sum(rows: Sequence[Row], column: str = "total") -> float:
    return math.fsum(row[column] for row in rows)


def _ranked(rows: Sequence[Row], with_uncoded: bool = False) -> list[Row]:
    return sorted((row for row in rows if with_uncoded or row["code"] is not None), key=lambda row: -row["total"])


def _name(row: Row) -> str:
    if row["code"] is None:
        return "No code"
    return f"{row['label']} [{row['code']}]" if row.get("label") else row["code"]


def _share(share: float) -> str:
    return f"{share:.1%}" if share >= 0.01 else f"{share:.2%}"


def _month(name: str) -> str:
    return month(date.fromisoformat(f"{name}-01"))


def _bounds(row: Row, word: str) -> str:
    return f"{math.floor(row['lower'] + 1e-6):,} {word} {math.ceil(row['upper'] - 1e-6):,}"


def _shown(rows: Sequence[Row], whole: float) -> list[dict[str, Any]]:
    return [
        {
            "Occupation": _name(row),
            "Postings": f"{row['total']:,.0f}" + (f" ({_bounds(row, 'to')})" if row["lower"] != row["upper"] else ""),
            "Share": row["total"] / whole,
            "Imputed": row["imputed"] / row["total"] if row["total"] else None,
        }
        for row in rows
    ]


def _by_column(name: str, rows: Sequence[Row], is_time: bool) -> Section:
    cells = defaultdict(list)
    for row in rows:
        cells[row["cell"]].append(row)
    if is_time:
        chosen = sorted(cells.items(), key=lambda cell: str(cell[0] or ""))[-N_CELLS:]
    else:
        chosen = sorted(cells.items(), key=lambda cell: -round(_sum(cell[1])))[:N_CELLS]
    table = [
        {"value": "" if place else f"{'Not known' if value is None else value} ({_sum(own):,.0f})"} | shown
        for value, own in chosen
        for place, shown in enumerate(
            _shown([each for each in _ranked(own) if each["total"] >= 0.5][:N_IN_A_CELL], _sum(own))
        )
    ]
    words = name.replace("_", " ")
    which = "latest" if is_time else "largest"
    some = f" Only the {N_CELLS} {which} of {len(cells):,} are shown." if len(cells) > N_CELLS else ""
    text = f"The largest occupations in each {words}, with their shares of its postings.{some}"
    return Section(f"By {words}", text, table, _SHARES, headings={"value": f"{words.capitalize()} (postings)"})


def _draw_bars(rows: Sequence[Row], axes: Any) -> None:
    places, given = range(len(rows)), [row["total"] - row["imputed"] for row in rows]
    axes.barh(places, given, color="#1f4e79", label="Came with a code")
    axes.barh(places, [row["imputed"] for row in rows], left=given, color="#9dc3e6", label="Imputed")
    if rows[0]["lower"] is not None:
        axes.hlines(places, *([row[end] for row in rows] for end in ("lower", "upper")), "black", label="95% interval")
    axes.set_yticks(places, [shortened(row.get("label") or row["code"], 48) for row in rows])
    axes.set(xlabel="Postings", ylim=(len(rows) - 0.4, -0.6))
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.locator_params(axis="x", nbins=6, integer=True)
    axes.grid(axis="y", visible=False)
    axes.figure.legend(loc="outside upper right", ncols=3)


def _draw_trends(rows: Sequence[Row], unit: str, names: Mapping[str, str], panels: Any) -> None:
    sizes: dict[str, float] = defaultdict(float)
    for row in rows:
        if row[unit]:
            sizes[row[unit]] += row["total"]
    periods, cells = sorted(sizes), {(row["code"], row[unit]): row for row in rows}
    each_year = 12 if unit == "month" else 4
    places = [int(name[:4]) * each_year + int(name[5:].lstrip("Q")) for name in periods]  # so that a gap stays one
    for (code, name), axes in zip(names.items(), panels if len(names) > 1 else [panels], strict=True):
        label, bracket, rest = name.rpartition("[")
        middle, low, high = (
            [(cells.get((code, period), {}).get(column) or 0) / sizes[period] for period in periods]
            for column in ("total", "lower", "upper")
        )
        axes.plot(places, middle, color="#1f4e79", marker=".", markersize=3)
        axes.fill_between(places, low, high, color="#9dc3e6", alpha=0.6, linewidth=0)
        axes.set(
            title=textwrap.fill(textwrap.shorten(label, 52, placeholder="…") + f" {bracket}{rest}", 34),
            ylim=(0, 1.15 * max(*middle, *high) or 1),
        )
        ticks = sorted({0, len(periods) // 2, len(periods) - 1})
        axes.set_xticks([places[n] for n in ticks], [periods[n] for n in ticks])
        axes.yaxis.set_major_formatter(percent)
