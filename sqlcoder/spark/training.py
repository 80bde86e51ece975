"""`spark.train`: the cluster reads and cleans, and the driver learns from the labelled postings."""

from dataclasses import replace
from functools import partial
from typing import Any

from ..engine.chain import Engine
from ..engine.runner import Runner
from ..engine.templates import Sql, subquery
from ..io.columns import Columns
from ..io.postings import Postings, Sources
from ..jobs.training import Training, train_in
from ..methods.blend.evidence import title_order
from ..methods.blend.index_matching import NOISE_SAMPLE
from ..options.declaration import command
from ..options.spark import SparkTrainOptions
from .cleaning import Cluster, open_cluster
from .tasks import Tables


@command(SparkTrainOptions)
def train(options: SparkTrainOptions) -> Training:
    """Learn from the labelled postings of a Spark DataFrame, and save a model to the driver's file `model`."""
    return train_in(options, open_cluster(options, partial(_Labels, most=options.max_labelled)))


class _Labels(Cluster):
    def __init__(self, frames: Any, most: int) -> None:
        super().__init__(frames)
        self._most = most

    def bring(self, counts: Sql) -> Sql:
        n_labelled = self.run.value("n_labelled", counts)
        share = min(self._most / max(n_labelled, 1), 1.0)
        if share < 1:
            self.run.note(
                f"Learned from a sample of {share:.1%} of the {n_labelled:,} labelled postings, drawn by id. "
                "max_labelled sets its size."
            )
        return self.fetch(share)

    def canonical(self, engine: Engine, columns: Columns, sources: Sources, *rest: Any) -> Postings:
        """An index also reads the groups, and a sample of the titles, of all the postings."""
        postings = super().canonical(engine, columns, sources, *rest)
        if postings.index is None:
            return postings
        seen = self.stages.ask(partial(_groups_and_titles, title_order(columns)), self.rows)
        both = self.run.query("spark/groups_and_titles", **seen, texts=len(columns.text))
        return replace(postings, index=replace(postings.index, postings=both))


def _groups_and_titles(titles: list[int], run: Runner, piece: Tables) -> Tables:
    chain = run.chain("index/model", source=piece["rows"])
    return {
        "groups": subquery(f"SELECT DISTINCT group_code, parent_code FROM {piece['rows']}"),
        "titles": chain.pipe("index/titled", "sampled_titles", titles=titles, size=NOISE_SAMPLE),
    }
