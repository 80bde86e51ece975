"""`explain`: why blend gives one posting its code."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from . import blend, coarse_codes
from .chain import Chain
from .coding import find_sources, load_postings
from .connection import Connection, FilePath
from .errors import InputError
from .job import Job, open_job
from .methods import Blend, choose, take_settings
from .models import Model, open_model
from .report import Section, as_text
from .sources import Field

if TYPE_CHECKING:
    import pyarrow as pa

SCOPES = {
    "group": "the labelled postings of its group",
    "parent": "the labelled postings of its parent, as its group has none",
    "ungrouped": "the labelled postings that also have no group",
    "all": "all labelled postings",
}


@dataclass
class Explanation:
    """`evidence` has the tokens that spoke most for each of the `candidates`."""

    posting: dict[str, Any]
    candidates: pa.Table
    evidence: pa.Table
    neighbours: pa.Table
    notes: list[str]

    def __str__(self) -> str:
        posting = self.posting
        facts = [f"{name}: {posting[name]}" for name in ("group", "sector", "skills", "text") if posting[name]]
        if posting["given"]:
            facts.append(f"It came with the code {posting['given']}, which it keeps. What follows is a second opinion.")
        elif posting["set_aside"]:
            facts.append(f'It came with "{posting["set_aside"]}", which is no full code.')
        facts.append(f"It is compared with {SCOPES[posting['near_level']]}.")
        spoke: dict[str, list[str]] = {}
        for row in self.evidence.to_pylist():
            spoke.setdefault(row["code"], []).append(f'{row["kind"]} "{row["token"]}" ({row["weight"]:+.2f})')
        return as_text(
            [
                Section(f"Posting {posting['id']}", "\n".join(facts)),
                Section("Candidates", table=self.candidates, percent=["probability"]),
                Section(
                    "What spoke for each",
                    "\n".join(f"{code}: {', '.join(said)}" for code, said in spoke.items()) or "Nothing.",
                ),
                Section("Nearest labelled postings", "" if self.neighbours.num_rows else "None.", self.neighbours),
                Section(text="\n".join(self.notes)),
            ]
        )


def explain(
    warehouse: FilePath | Connection | None = None,
    *,
    posting: str | int,
    model: Model | FilePath | None = None,
    **options: Any,
) -> Explanation:
    """The candidates, evidence and neighbours of one posting. Give it the options that `code` was given."""
    settings, options = take_settings(options)
    saved = None if model is None else open_model(model)
    coder = choose(None, settings, saved)
    if not isinstance(coder, Blend):
        raise InputError("explain reads blend models. For profiles, use predict_cp5_centroid(explain=True).")
    with open_job(warehouse, options) as job:
        run = job.run
        find_sources(job, coder, settings, saved)
        load_postings(job, coder, saved)
        run.make("explained_posting", id=str(posting).strip())
        if not run.count("explained_posting"):
            raise InputError(f'no posting has the {job.columns.id} "{posting}".')
        run.pipe("explained_to_code", into="to_code")
        run.pipe("other_labelled", into="labelled")
        if saved is None:
            if not run.count("labelled"):
                raise InputError("there is no other labelled posting to learn from.")
            coder.learn(run, job.columns)
        run.make("coarse_postings")
        if is_coarse := run.may_have_rows("coarse_postings"):
            coarse_codes.weigh(run, coder, job.columns)
        coder.ask(run)
        _read_labels(job)
        blend.find_neighbours(run, coder.evidence, lambda chunk: chunk.keep("neighbours", into="found"))

        def keep(chunk: Chain) -> None:
            chunk.collect("blend_probabilities", into="probabilities", smallest=blend.SMALLEST_PROBABILITY, n_leading=5)
            chunk.collect("token_weights")

        blend.score(run, coder.evidence, keep)
        if is_coarse:
            run.pipe("narrowed_probabilities", into="probabilities", n_leading=5, smallest=1.0)
        kinds = blend.kind_names(job.columns)
        return Explanation(
            run.rows("explain_posting", texts=len(job.columns.text))[0],
            run.arrow("explain_candidates"),
            run.arrow("explain_evidence", kinds=[{"kind": kind, "name": name} for kind, name in kinds.items()]),
            run.arrow("explain_neighbours"),
            run.notes,
        )


def _read_labels(job: Job) -> None:
    """The vendor names a label's column as the code's without "id": cp2021_id_level_5 has cp2021_level_5."""
    group, target = job.columns.restrictor or "none", job.columns.target
    fields = {
        "group_code": Field(group, required=False),
        "group_label": Field(group[2:] if group.startswith("id") else f"{group}_label", "text", required=False),
        "code": Field(target, required=False),
        "label": Field(target.replace("_id_", "_") if "_id_" in target else f"{target}_label", "text", required=False),
    }
    job.run.make("labels", source=job.source.pick(fields).relation)
