"""An explanation's tables, and how they are shown."""

from dataclasses import dataclass
from typing import Any

lazy import pyarrow as pa

from ..arrays import ArrowTable
from .sections import Section, as_text

N_SHOWN = 6
_FALLBACKS = {
    "single_candidate": "All labelled postings of its group have that code.",
    "frequency": "That is the commonest code of its group, and no neighbour or skill spoke for any.",
    "no_match": "No labelled posting gave it one: it may have no group, or none with a code that it can get.",
}


@dataclass
class Explanation:
    """`posting` has its facts and its code. `evidence` has what spoke for each of the `candidates`.

    If it `adds_up`, it is complete, and a code's weights sum to its `score`.
    """

    posting: dict[str, Any]
    candidates: ArrowTable
    evidence: ArrowTable
    neighbours: ArrowTable
    notes: list[str]
    compared_with: str
    tie_rule: str
    is_calibrated: bool
    adds_up: bool = False

    def __str__(self) -> str:
        share = "probability" if self.is_calibrated else "share"
        candidates = _named(self.candidates).rename_columns({"probability": share})
        return as_text(
            [
                Section(f"Posting {self.posting['id']}", "\n".join(self._facts())),
                Section("Candidates", "" if candidates.num_rows else "None.", candidates, percent=[share]),
                Section("What spoke for each", "\n".join(self._spoken()) or "Nothing."),
                Section("Nearest labelled postings" if self.neighbours.num_rows else "", table=_named(self.neighbours)),
                Section(text="\n".join(self.notes)),
            ]
        )

    def _spoken(self) -> list[str]:
        by_code: dict[str, list[dict[str, Any]]] = {}
        for row in self.evidence.to_pylist():
            by_code.setdefault(row["code"], []).append(row)
        return [f"{code}: {_summed(rows) if self.adds_up else _listed(rows)}" for code, rows in by_code.items()]

    def _facts(self) -> list[str]:
        posting = self.posting
        facts = [f"{name}: {posting[name]}" for name in ("group", "sector", "skills", "text") if posting[name]]
        if posting["given"]:
            origin = "A reviewer gave it" if posting["is_reviewed"] else "It came with"
            facts.append(f"{origin} the code {posting['given']}, which it keeps. What follows is a second opinion.")
        elif posting["set_aside"]:
            facts.append(f'It came with "{posting["set_aside"]}", which is no full code.')
        method = posting["method"]
        answer = f"{posting['code']}, with confidence {posting['confidence']:.1%}" if posting["code"] else "no code"
        why = _FALLBACKS.get(method, f"It is compared with {self.compared_with}.")
        shares = self.candidates["probability"].to_pylist()
        if len(shares) > 1 and abs(shares[0] - shares[1]) < 1e-9:
            why += f" The first two are tied, and {self.tie_rule} wins."
        return [*facts, f"The answer is {answer} (method {method}). {why}"]


def _listed(rows: list[dict[str, Any]]) -> str:
    tokens = ["" if row["token"] is None else f' "{row["token"]}"' for row in rows]
    return ", ".join(f"{row['kind']}{token} ({row['weight']:+.2f})" for row, token in zip(rows, tokens, strict=True))


def _summed(rows: list[dict[str, Any]]) -> str:
    """The largest parts, the rest as one, the calibration, and their sum."""
    last = [row for row in rows if (row["kind"], row["token"]) == ("calibration", None)]
    parts = sorted((row for row in rows if row not in last), key=lambda row: -abs(row["weight"]))
    rest = {"kind": "smaller parts", "token": None, "weight": sum(row["weight"] for row in parts[N_SHOWN:])}
    shown = [*parts[:N_SHOWN], *([rest] if parts[N_SHOWN:] else []), *last]
    return f"{_listed(shown)} = {sum(row['weight'] for row in rows):.2f}"


def _named(table: pa.Table) -> pa.Table:
    """Without the column of labels, if the data has none."""
    return table.drop_columns("label") if table["label"].null_count == table.num_rows else table
