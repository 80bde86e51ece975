"""Measure the text study on real adverts: accuracy, training time, and scoring against scikit-learn.

    python benchmarks/text_study.py DATA_FOLDER [--adverts N] [--model FILE]

The folder holds polish_adverts.parquet, with the columns id, title, description, is_software and fold.
Folds 1 to 4 train the model, and fold 0 tests it. Our times are of whole commands, reading and writing included.
scikit-learn's is only that of `transform` and one product, on texts that are already in memory.
"""

import argparse
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import duckdb
from measure import SQLCODER, once

import sqlcoder

TEXTS = ("title", "description")


def command(title: str, *arguments: object) -> float:
    """Time `sqlcoder text ...`, and return its seconds."""
    found = once([*SQLCODER, "text", *arguments])
    print(f"{title}: {found.seconds:.1f} s, peak {found.gigabytes:.2f} GB", flush=True)
    return found.seconds


def make_inputs(source: Path, folder: Path, n_adverts: int) -> None:
    """The two sides of the test, and distinct adverts that each splice two real ones and add a reference."""
    adverts = duckdb.read_parquet(str(source))
    adverts.filter("fold <> 0").to_parquet(str(folder / "train.parquet"))
    adverts.filter("fold = 0").to_parquet(str(folder / "test.parquet"))
    half = "coalesce(length(description), 0) // 2"
    parts = f"title, description[:{half}] AS head, description[{half} + 1:] AS tail"
    adverts.select(f"row_number() OVER (ORDER BY id) - 1 AS place, {parts}").create("parts")
    n = len(adverts)
    pairs = duckdb.sql(f"SELECT range AS id, id % {n} AS a, (id * 7 + id // {n}) % {n} AS b FROM range({n_adverts})")
    joined = pairs.join(duckdb.table("parts").set_alias("one"), "a = one.place")
    joined = joined.join(duckdb.table("parts").set_alias("other"), "b = other.place")
    varied = joined.select("id, one.title, concat(one.head, other.tail, ' ref', id) AS description")
    varied.to_parquet(str(folder / "many.parquet"), row_group_size=20_000)


def scikit_learn_seconds(model_file: Path, adverts: Path) -> float:
    import numpy as np
    import pyarrow.compute as pc
    import pyarrow.parquet as pq
    from sklearn.feature_extraction.text import TfidfVectorizer

    model, seconds = sqlcoder.load_model(model_file), 0.0
    stop_words = model.tables["text_stop_words"]["word"].to_pylist()
    for field, column in enumerate(TEXTS):
        terms = model.tables["text_terms"].filter(pc.field("field") == field)
        vectorizer = TfidfVectorizer(ngram_range=(1, 2), stop_words=stop_words, vocabulary=terms["term"].to_pylist())
        vectorizer.idf_ = terms["idf"].to_numpy()
        weights = np.array(terms["weights"].to_pylist()) / 1e6
        texts = pq.read_table(adverts, columns=[column])[column].fill_null("").to_pylist()
        started = time.perf_counter()
        vectorizer.transform(texts) @ weights
        seconds += time.perf_counter() - started
    return seconds


def accuracy(model_file: Path, test: Path) -> str:
    from sklearn import metrics

    truth = dict(duckdb.read_parquet(str(test)).select("id, is_software").fetchall())
    found = sqlcoder.text.predict(ads=test, model=model_file).table.to_pydict()
    labels = [truth[id] for id in found["id"]]
    whole = sqlcoder.text.totals(ads=test, model=model_file).table.to_pylist()[0]
    return (
        f"average precision {metrics.average_precision_score(labels, found['probability']):.4f}, "
        f"ROC AUC {metrics.roc_auc_score(labels, found['probability']):.4f}, "
        f"precision {metrics.precision_score(labels, found['predicted']):.3f}, "
        f"recall {metrics.recall_score(labels, found['predicted']):.3f}; "
        f"{sum(labels)} of {len(labels):,} are positive, {whole['positive']} were counted, and the corrected total is "
        f"{whole['corrected']} ({whole['corrected_lower']} to {whole['corrected_upper']})"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--adverts", type=int, default=260_000, help="how many to score")
    parser.add_argument("--model", type=Path, help="keep the model here, and do not train if it is there already")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        model, many = options.model or folder / "software.model", folder / "many.parquet"
        with ProcessPoolExecutor(1) as pool:  # a child's peak memory starts from its parent's
            pool.submit(make_inputs, options.data / "polish_adverts.parquet", folder, options.adverts).result()
        if not model.exists():
            learning = ["--ads", folder / "train.parquet", "--label", "is_software", "--model", model]
            command("training", "train", *learning, *(f"--text={column}" for column in TEXTS))
        scoring, scores = ["--ads", many, "--model", model], folder / "scores.parquet"
        seconds = command(f"scoring {options.adverts:,} adverts", "predict", *scoring, "--out", scores)
        command("their totals, from the scores", "totals", *scoring, "--predictions", scores)
        command("filtering them", "eligible", "--ads", many, "--require", "title", "--out", folder / "kept.parquet")
        print(f"fold 0: {accuracy(model, folder / 'test.parquet')}", flush=True)
        baseline = scikit_learn_seconds(model, many)
        print(f"scikit-learn: {baseline:.1f} s, so scoring takes {seconds / baseline:.2f} of its time")


if __name__ == "__main__":
    main()
