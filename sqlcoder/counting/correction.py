"""The correction of a run's totals. `code` works it out, and the first rows of the probabilities carry it."""

import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from ..engine.chain import Chain
from ..engine.runner import Runner
from ..engine.templates import Sql
from ..io.codes import Codes
from ..io.columns import Columns
from ..io.postings import Postings
from ..methods.method import Checks

FORMAT_VERSION = 1
CODES_IN_A_PIECE = 300  # so that a piece fits a spreadsheet's cell
COLUMNS = ("code", "keep", "spread", "chance", "sampling", "unknown")


@dataclass(frozen=True)
class Correction:
    codes: Sequence[Sequence[Any]]  # the rows of the step `correction`
    dispersion: Sequence[float]  # by level. The first is that of the codes themselves
    coarse_codes: Sequence[str]  # the values of `given_code` within which a posting was coded
    restrictor: str
    n_unseen: int  # imputed postings whose group has no label

    def dispersion_at(self, level: int | None) -> float:
        return (self.dispersion or [1.0])[level if level and level < len(self.dispersion) else 0]

    def pieces(self, most: int) -> list[str]:
        n_pieces = max(min(math.ceil(len(self.codes) / CODES_IN_A_PIECE), most), 1)
        about = asdict(self) | {"format": FORMAT_VERSION, "pieces": n_pieces}
        return [json.dumps(about | {"codes": self.codes[n::n_pieces]}, separators=(",", ":")) for n in range(n_pieces)]

    @classmethod
    def read(cls, run: Runner, probabilities: Sql) -> Correction | None:
        """None unless the column `correction` holds all of one."""
        texts = run.value("list(DISTINCT correction) FILTER (correction IS NOT NULL)", probabilities) or []
        try:
            first, *_ = pieces = [json.loads(text) for text in texts]
            if first["format"] > FORMAT_VERSION or any(piece["pieces"] != len(pieces) for piece in pieces):
                return None
            codes = sorted([str(code), *map(float, rest)] for piece in pieces for code, *rest in piece["codes"])
            about = {name: first[name] for name in ("coarse_codes", "restrictor", "n_unseen")}
            return cls(codes, list(map(float, first["dispersion"])), **about)
        except ValueError, KeyError, TypeError:
            return None


def sum_postings(
    run: Runner, postings: Postings, likely_codes: Sql, checks: Checks, n_open: int | None = None
) -> dict[str, Sql]:
    """All that `work_out` reads of a run's rows. A part of them must keep copies together, and name `n_open`."""
    tables = {"labelled": postings.labelled, "to_code": postings.to_code, "targeted": postings.reviews.targeted}
    chain = run.chain("totals/correction", skill_names=postings.skill_names, likely_codes=likely_codes, **tables)
    chain.pipe("copies/keyed", source=postings.to_code, texts=len(postings.columns.text))
    keys = chain.make("keys", coarse_codes=postings.codes.coarse_values(run))
    chain.make("copies/copy_sets", keyed_labels=keys, n_all=n_open)
    chain.make("open_postings", "open_counts", "mixed_pairs", "probability_sums", labelled_copies=checks.copies)
    chain.drop("keys", "copy_sets", "open_postings")
    chain.pipe("label_counts", "imputed_counts")
    return chain.tables("open_counts", "mixed_pairs", "probability_sums", "label_counts", "imputed_counts")


def work_out(
    run: Runner,
    columns: Columns,
    codes: Codes,
    targeted: Sql,
    sums: Mapping[str, Sql],
    checks: Checks,
    is_saved: bool,
    outdated_share: float = 0,
) -> Correction:
    """`outdated_share` of the imputed rows were kept from an earlier model, which the checks do not describe."""
    chain = run.chain("totals/correction", **sums)
    newer_labels = _newer_labels(chain.branch(learned=checks.labels)) if is_saved else None
    chain = chain.branch(labels=newer_labels or checks.labels, residuals=checks.residuals)
    chain.make("togetherness", "settled", targeted=targeted)
    chain.make("label_weights", "group_sums", "tail_shares", "model_totals")
    chain.pipe(
        "scaled_labels", "model_errors", "estimates", outdated_share=outdated_share, newer_labels=bool(newer_labels)
    )
    rows = [_rounded(row) for row in run.rows_of(chain.pipe("correction"))]
    dispersion = run.value("list(round(dispersion, 4) ORDER BY level)", checks.dispersion) or []
    n_unseen = round(run.value("exact_sum(if(part = 'unseen', modelled, 0))", chain["model_totals"]) or 0)
    return Correction(rows, dispersion, codes.coarse_values(run), str(columns.restrictor), n_unseen)


def _newer_labels(chain: Chain) -> Sql | None:
    """A saved model's labels may be a year old, and the run's own then say more of its postings."""
    labels = chain.make("own_labels")
    return labels if chain.peek("has_newer_labels") else None


def _rounded(row: Mapping[str, Any]) -> list[Any]:
    return [row["code"], *(float(f"{row[name]:.5g}") for name in COLUMNS[1:])]
