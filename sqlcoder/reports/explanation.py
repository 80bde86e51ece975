"""An explanation's tables, and how they are shown."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from .sections import Section, as_text

if TYPE_CHECKING:
    import pyarrow as pa


_FALLBACKS = {
    "single_candidate": "All labelled postings of its group have that code.",
    "frequency": "The code is the commonest of its group: nothing else was weighed.",
    "no_match": "It has no group, or its group has no labelled posting with a code that it may get.",
}


@dataclass
class Explanation:
    """`posting` has its facts and its code. `evidence` has what spoke most for each of the `candidates`."""

    posting: dict[str, Any]
    candidates: pa.Table
    evidence: pa.Table
    neighbours: pa.Table
    notes: list[str]
    compared_with: str
    is_calibrated: bool

    def __str__(self) -> str:
        spoke: dict[str, list[str]] = {}
        for row in self.evidence.to_pylist():
            spoke.setdefault(row["code"], []).append(f'{row["kind"]} "{row["token"]}" ({row["weight"]:+.2f})')
        share = "probability" if self.is_calibrated else "share"
        candidates = self.candidates.rename_columns({"probability": share})
        return as_text(
            [
                Section(f"Posting {self.posting['id']}", "\n".join(self._facts())),
                Section("Candidates", "" if candidates.num_rows else "None.", candidates, percent=[share]),
                Section(
                    "What spoke for each",
                    "\n".join(f"{code}: {', '.join(said)}" for code, said in spoke.items()) or "Nothing.",
                ),
                Section("Nearest labelled postings" if self.neighbours.num_rows else "", table=self.neighbours),
                Section(text="\n".join(self.notes)),
            ]
        )

    def _facts(self) -> list[str]:
        posting = self.posting
        facts = [f"{name}: {posting[name]}" for name in ("group", "sector", "skills", "text") if posting[name]]
        if posting["given"]:
            facts.append(f"It came with the code {posting['given']}, which it keeps. What follows is a second opinion.")
        elif posting["set_aside"]:
            facts.append(f'It came with "{posting["set_aside"]}", which is no full code.')
        method = posting["method"]
        answer = f"{posting['code']}, with confidence {posting['confidence']:.1%}" if posting["code"] else "no code"
        why = _FALLBACKS.get(method, f"It is compared with {self.compared_with}.")
        return [*facts, f"The answer is {answer} (method {method}). {why}"]
