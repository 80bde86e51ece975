"""The canonical postings of a job on Spark. They stay on the cluster, and the driver gets those that it asks for."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from ..engine.chain import Engine, no_rows
from ..engine.runner import Runner
from ..engine.templates import Sql
from ..io.columns import Columns
from ..io.postings import Merged, Postings, Sources, dated_rows, merge_rows, widths
from ..io.review_sources import ReviewSources
from ..io.reviews import NO_TARGETED, Reviews
from ..io.sources import Picked
from ..options.spark import OnSpark
from . import tasks
from .frames import Frames, open_frames
from .pieces import Pieces
from .survey import Judged, survey
from .tasks import Tables

Dealer = Callable[[Runner, Sql], Sql]


@dataclass(frozen=True)
class Reader:
    """Makes the canonical tables of any piece."""

    columns: Columns
    picked: Picked
    judged: Judged
    reviewed_codes: Sql | None

    def merged(self, rows: Sql, counts: Any = None) -> Merged:
        judged = self.judged
        return Merged(rows, judged.skills.names, judged.skills.numbers, judged.codes, counts, judged.date_problem)

    def postings(self, run: Runner, rows: Sql) -> Postings:
        sources, reviews = Sources(self.picked, group_names=Picked(self.judged.group_names, {})), Reviews()
        if self.reviewed_codes:
            sources = replace(sources, reviews=ReviewSources(Sql(), evidence=None))
            targeted = run.query("reviews/targeted", merged=rows, reviews=self.reviewed_codes, departed=NO_TARGETED)
            reviews = Reviews(self.reviewed_codes, targeted)
        return self.merged(rows).postings(run, self.columns, sources, reviews)


class Cluster:
    """Stands in for `canonical`. It is the `cluster` of the driver's runner."""

    reader: Reader
    rows: Pieces  # the table `rows`, with one for each posting, before any review
    group_counts: Sql

    def __init__(self, frames: Frames) -> None:
        self.frames, self.stages, self.run = frames, frames.stages, frames.stages.run

    def bring(self, counts: Sql) -> Sql:
        """The rows that the driver is to have. `counts` is the step `input_counts`."""
        return self.fetch(0)

    def dealer(self, reader: Reader, n_pieces: int) -> Dealer | None:
        """What gives each cleaned posting another piece than that of its id."""
        return None

    def canonical(
        self, _: Engine, columns: Columns, sources: Sources, needs_labels: bool, shares: Mapping[str, float]
    ) -> Postings:
        run, n_kept = self.run, len(self.stages.kept)
        dealt, judged = survey(self.frames, columns, sources)
        reader = Reader(columns, sources.postings, judged, None)
        if sources.reviews:
            decided = replace(sources, reviews=replace(sources.reviews, evidence=None))
            reader = replace(reader, reviewed_codes=reader.merged(Sql()).reviews(run, columns, decided).codes)
        cleaned = self.stages.keep(
            self.stages.on_each(partial(_clean, reader, self.dealer(reader, dealt.n_pieces)), dealt)
        )
        seen = self.stages.gather(cleaned.without("rows"))
        self.stages.release(slice(n_kept, -1))
        counts = run.chain("spark", parts=seen["input_counts"]).make("input_counts")
        reader.merged(Sql(), counts).check(run, columns, needs_labels)
        self.reader, self.rows, self.group_counts = (
            reader,
            cleaned.only("rows"),
            run.added_up(seen["group_counts"], ["n"]),
        )

        merged = reader.merged(self.bring(counts), counts)
        sources = replace(sources, group_names=Picked(judged.group_names, {}))
        return merged.postings(run, columns, sources, merged.reviews(run, columns, sources), shares)

    def step_on_all(self, step: str, values: Mapping[str, Any]) -> Sql:
        return self.stages.ask(partial(_run_step, self.reader, step, values), self.rows)["found"]

    def fetch(self, share_of_labelled: float) -> Sql:
        """The reviewed postings, and this share of those that came with a code."""
        reviews = self.reader.reviewed_codes
        if reviews is None and not share_of_labelled:
            return tasks.load(self.run, self.rows.schemas)["rows"]
        work = partial(_choose_rows, reviews or no_rows(id="VARCHAR"), share_of_labelled)
        fetched = self.stages.ask(work, self.rows)["rows"]
        numbered = self.run.chain("spark", source=fetched).make("renumbered", by_id=True)
        self.run.drop(fetched)
        return numbered


@contextmanager
def open_cluster(
    options: OnSpark, kind: Callable[[Frames], Cluster] = Cluster, is_lazy: bool = False
) -> Iterator[Runner]:
    """What the executors keep goes at the end, unless a lazy result is to read it."""
    with open_frames(options) as frames, ExitStack() as cleanup:
        cleanup.callback(frames.stages.release)
        frames.stages.run.cluster = kind(frames)
        yield frames.stages.run
        if is_lazy:
            cleanup.pop_all()


def cluster_of(run: Runner) -> Cluster:
    assert isinstance(run.cluster, Cluster)
    return run.cluster


def _clean(reader: Reader, deal: Dealer | None, run: Runner, piece: Tables) -> Tables:
    judged, picked = reader.judged, replace(reader.picked, relation=piece["postings"])
    posting_rows, dates, _ = dated_rows(run, reader.columns, picked, judged.telling_dates)
    sets = judged.skills.sets(run, piece)
    chain = run.chain("inputs", posting_rows=posting_rows, dates=dates, skill_sets=sets)
    rows, _, counts = merge_rows(chain, widths(reader.columns, picked), lambda _: judged.codes)
    postings = reader.postings(run, rows)
    groups = run.query("spark/group_counts", labelled=postings.labelled, to_code=postings.to_code)
    return {"rows": deal(run, rows) if deal else rows, "input_counts": counts, "group_counts": groups}


def _run_step(reader: Reader, step: str, values: Mapping[str, Any], run: Runner, piece: Tables) -> Tables:
    return {"found": run.query(step, postings=reader.postings(run, piece["rows"]).all, **values)}


def _choose_rows(reviews: Sql, share: float, run: Runner, piece: Tables) -> Tables:
    return {"rows": run.query("spark/chosen_rows", merged=piece["rows"], reviews=reviews, share=share)}
