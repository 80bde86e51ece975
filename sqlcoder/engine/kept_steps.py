"""`--keep-steps`: a copy of every step's rows, taken as the job makes its result."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

lazy import pyarrow as pa

from ..errors import InputError
from .chain import Table
from .templates import Sql, identifier, literal, step_header, subquery
lazy from .runner import Runner

Place = tuple[str, str, str]  # a step's pass, chain and path
_KEPT_WITHOUT = re.compile(r"It is kept without `(\w+)`")  # in the header of a step that repeats a long list


def _place(table: Sql) -> Place | None:
    return (table.pass_name, table.chain, table.step) if isinstance(table, Table) else None


@dataclass(frozen=True)
class Copy:
    """All of a step's rows, or those of one chunk or of one class of lengths."""

    step: Table
    rows: Sql
    may_repeat: bool  # as the chunks of one pool each have all of it


@dataclass
class KeptSteps:
    copies: list[Copy] = field(default_factory=list)
    chosen: Sql | None = None  # the postings to which the steps are limited
    postings: Sql | None = None
    id_name: str = "id"  # in the result

    def limit(self, run: Runner, postings: Table, ids: Sequence[str], id_name: str) -> None:
        self.id_name = id_name
        self.postings = run.copy(f"SELECT posting_id, id FROM {postings}", "keep")
        self.chosen = run.copy(f"SELECT * FROM {self.postings} WHERE list_contains({literal(ids)}, id)", "keep")
        if unknown := set(ids) - set(run.value("list(id)", self.chosen) or []):
            raise InputError(f'--keep-posting names "{min(unknown)}", which is the id of no posting.')

    def wanted_chunks(self, run: Runner, chunks: Table) -> set[int] | None:
        """Those with a chosen posting, or None for all."""
        if self.chosen is None:
            return None
        return set(run.value("list(chunk)", Sql(f"{chunks} SEMI JOIN {self.chosen} USING (posting_id)")) or [])

    def record(self, run: Runner, table: Table, is_in_chunk: bool) -> None:
        columns = run.describe(f"FROM {table}") if is_in_chunk else {}
        is_of_queries = "posting_id" in columns and "member_id" not in columns
        only = f" SEMI JOIN {self.chosen} USING (posting_id)" if is_of_queries and self.chosen else ""
        bulky = "".join(
            f" EXCLUDE ({name})" for name in _KEPT_WITHOUT.findall(step_header(table.step) if is_in_chunk else "")
        )
        rows = run.copy(f"SELECT *{bulky} FROM {table} AS kept{only}", table.step)
        if only and "searcher_id" in columns:  # its search is that of a chosen posting
            searchers = f"SELECT searcher_id FROM {rows} EXCEPT SELECT posting_id FROM {self.chosen}"
            run.execute(f"INSERT INTO {self.chosen} FROM {self.postings} WHERE posting_id IN ({searchers})", "keep")
        self.copies.append(Copy(table, rows, is_in_chunk and not is_of_queries))

    def tables(self, run: Runner) -> Iterator[tuple[str, pa.Table | pa.RecordBatchReader]]:
        """Each step under its name, and then `steps`, which lists them in order."""
        steps: dict[Any, list[Copy]] = {}
        for each in self.copies:
            steps.setdefault(_place(each.step), []).append(each)
        names, selects = _names(list(steps)), {place: _whole(copies) for place, copies in steps.items()}
        if self.chosen:
            selects = self._limited(run, selects)
        listing: list[dict[str, Any]] = []
        for place, copies in steps.items():
            reads = [read for each in copies for read in each.step.reads.values()]
            listing.append(
                {
                    "place": len(listing) + 1,
                    "name": names[place],
                    "n_rows": run.count(subquery(selects[place])),
                    "reads": list(dict.fromkeys(names[each] for each in map(_place, reads) if each in names)),
                    "file": f"sql/{place[2]}.sql" if place[1] else None,
                    "about": step_header(place[2]) if place[1] else "A table of the saved model.",
                }
            )
            yield names[place], run.con.sql(selects[place]).to_arrow_reader(10_000)
        yield "steps", pa.Table.from_pylist(listing)

    def _limited(self, run: Runner, selects: Mapping[Place, str]) -> dict[Place, str]:
        """Of the steps with a row for each posting, only the chosen ones and their neighbours."""
        columns = {place: run.describe(select) for place, select in selects.items()}

        def key(place: Place, column: str) -> str:  # blend's neighbours go by their ids
            return "id" if columns[place][column] == "VARCHAR" else "posting_id"

        shown = [f"SELECT * FROM {self.chosen}"]
        for place in (place for place in selects if "neighbour_id" in columns[place]):
            neighbours = f"SELECT neighbour_id FROM {subquery(selects[place])}"
            shown.append(f"SELECT * FROM {self.postings} WHERE {key(place, 'neighbour_id')} IN ({neighbours})")
        all_shown, limited = run.copy(" UNION ".join(shown), "keep"), dict(selects)
        for place, select in selects.items():
            if column := next((name for name in ("posting_id", "id", self.id_name) if name in columns[place]), None):
                wanted = f"SELECT {key(place, column)} FROM {all_shown}"
                limited[place] = f"SELECT * FROM {subquery(select)} WHERE {identifier(column)} IN ({wanted})"
        return limited


def _whole(copies: Sequence[Copy]) -> str:
    union = "UNION BY NAME" if copies[0].may_repeat else "UNION ALL BY NAME"
    selects = [f"(SELECT * FROM {each.rows})" for each in copies]
    while len(selects) > 1:  # in pairs, as a long run of unions would be too deep for the parser
        selects = [f"({f' {union} '.join(selects[n : n + 2])})" for n in range(0, len(selects), 2)]
    return selects[0]


def _names(places: Sequence[Place]) -> dict[Any, str]:
    """A step's own name, after that of its pass. Where two have the same, that of its chain comes between."""

    def name(place: Place, is_qualified: bool) -> str:
        pass_name, chain, step = (part.rpartition("/")[2] for part in place)
        return "_".join(filter(None, [pass_name, chain if is_qualified else "", step]))

    uses = Counter(name(place, False) for place in places)
    names = {place: name(place, uses[name(place, False)] > 1) for place in places}
    taken = Counter(names.values())  # blend's scores may meet a step named blend_scores
    return {place: own if taken[own] == 1 else f"{own}_{n}" for n, (place, own) in enumerate(names.items(), 1)}
