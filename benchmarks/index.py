"""Coding from an index: accuracy with no labels and with few, and speed beside scikit-learn's nearest title.

    python benchmarks/index.py DATA_FOLDER [--only alone,labels,speed,weights] [--seeds 3]

The folder is that of accuracy.py, with the Polish index, MELO's Italian and Polish files and ESCO's occupations.
`weights` fits the weights of a match, and runs only when it is named. Run nothing else during `speed`.
"""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from accuracy import header
from measure import SQLCODER, once
from sklearn.feature_extraction.text import TfidfVectorizer

import sqlcoder
from sqlcoder.engine.connection import session
from sqlcoder.methods.blend import index_matching
from sqlcoder.methods.blend.logit import fit_conditional_logit

JOB = {"id": "id", "target": "code", "text": "title"}


def sets(data: Path, fold: int) -> Iterator[tuple[str, pd.DataFrame, pd.DataFrame]]:
    """Each set's index, and its titles with their true codes. The two English sets are made from other data."""
    adverts = pd.read_parquet(data / "polish_adverts.parquet").rename(columns={"kzis6": "code"})
    yield "Polish adverts", pd.read_csv(data / "polish_index.csv", dtype=str), adverts[adverts["fold"] == fold]
    for language, name in (("it", "MELO Italian"), ("pl", "MELO Polish")):
        titles = pd.read_parquet(data / f"melo_{language}_titles.parquet").rename(columns={"right_code": "code"})
        yield name, pd.read_parquet(data / f"melo_{language}_index.parquet"), titles
    esco = pd.read_csv(data / "esco_occupations.csv", dtype=str).sample(frac=1, random_state=fold)
    esco = pd.DataFrame({"id": esco["code"], "code": esco["isco4"], "title": esco["label_en"]})
    yield "ESCO's English titles, a third against the rest", esco[1000:][["code", "title"]], esco[:1000]
    naukri = pd.read_parquet(data / "naukri_postings.parquet").dropna(subset="title").rename(columns={"role": "code"})
    roles = pd.DataFrame(dict.fromkeys(["code", "title"], naukri["code"].unique()))
    yield "Naukri's titles against its roles' names", roles, naukri[naukri["fold"] == fold]


def nearest_title(index: pd.DataFrame, titles: pd.Series) -> np.ndarray:
    words = TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 5), sublinear_tf=True, strip_accents="unicode")
    entries, asked = words.fit_transform(index["title"]).T.tocsr(), words.transform(titles)
    best = [(asked[first : first + 1000] @ entries).toarray().argmax(axis=1) for first in range(0, len(titles), 1000)]
    return index["code"].to_numpy()[np.concatenate(best)]


def scored(labelled: pd.DataFrame, test: pd.DataFrame, **options: object) -> tuple[float, float]:
    rows = pd.concat([labelled, test.assign(code=None)]).astype({"id": str})
    coded = sqlcoder.code(postings=rows, **JOB | options).table.to_pandas().set_index("id").loc[test["id"].astype(str)]
    return np.mean(coded["code"].to_numpy() == test["code"].to_numpy()), coded["confidence"].mean()


def alone(data: Path, _: range) -> None:
    header("no labels", "titles", "nearest title", "sqlcoder", "its confidence")
    for name, index, test in sets(data, fold=0):
        peer, (right, claimed) = (
            (nearest_title(index, test["title"]) == test["code"]).mean(),
            scored(test[:0], test, index=index),
        )
        print(f"| {name} | {len(test):,} | {peer:.1%} | {right:.1%} | {claimed:.1%} |")


def labels(data: Path, seeds: range) -> None:
    header("labels", "texts", "without the index", "with it", "its confidence")
    (_, index, test), adverts = next(sets(data, fold=0)), pd.read_parquet(data / "polish_adverts.parquet")
    others = adverts[adverts["fold"] != 0].rename(columns={"kzis6": "code"})
    for n, texts in ((30, 1), (300, 1), (300, 2), (1500, 1), (1500, 2), (len(others), 1), (len(others), 2)):
        draws, text = (
            [others.sample(n, random_state=seed) for seed in (seeds if n < len(others) else seeds[:1])],
            ["title", "description"][:texts],
        )
        plain, indexed = (
            np.mean([scored(rows, test, text=text, index=each) for rows in draws], axis=0) for each in (None, index)
        )
        print(f"| {n:,} | {' and '.join(text)} | {plain[0]:.1%} | {indexed[0]:.1%} | {indexed[1]:.1%} |")


def speed(data: Path, seeds: range) -> None:
    """The indexes together, and titles that join the start of one real title to the end of another."""
    found, random = list(sets(data, fold=0)), np.random.default_rng(seeds[0])
    index = pd.concat(index.assign(code=f"{n}" + index["code"]) for n, (_, index, _) in enumerate(found[:3])).sample(
        30_000, random_state=1
    )
    real = pd.concat([pd.read_parquet(data / "polish_adverts.parquet")["title"], index["title"]]).str.split().tolist()
    pairs = random.integers(len(real), size=(260_000, 2))
    titles = pd.Series([" ".join(real[one][:3] + real[other][-2:]) for one, other in pairs]).drop_duplicates()[:200_000]
    header("job", "seconds", "peak GB")
    with tempfile.TemporaryDirectory() as name:
        postings, entries, model = (Path(name) / file for file in ("titles.parquet", "index.parquet", "model.duckdb"))
        pd.DataFrame({"id": range(len(titles)), "title": titles.to_numpy()}).to_parquet(postings)
        index.to_parquet(entries)
        job = ["--id", "id", "--target", "code", "--text", "title"]
        ours = once(
            [*SQLCODER, "code", "--postings", postings, "--index", entries, *job, "--out", Path(name) / "out.parquet"]
        )
        print(
            f"| {len(titles):,} distinct titles against {len(index):,} entries | {ours.seconds:.1f} | {ours.gigabytes:.2f} |"
        )
        started = time.perf_counter()
        nearest_title(index, titles)
        print(f"| scikit-learn's nearest title | {time.perf_counter() - started:.1f} | |")
        labelled = pd.read_parquet(data / "polish_adverts.parquet").rename(columns={"kzis6": "code"})
        sqlcoder.train(postings=labelled, index=found[0][1], model=model, **JOB)
        for title, source in (
            ("that index", ["--index", entries]),
            ("a model of the Polish adverts with their index", ["--model", model]),
        ):
            first, *others = answer_times([*SQLCODER, "suggest", *source], titles[:21])
            print(
                f"| `suggest` by {title}: the first title, and each further one | {first:.1f}; {statistics.median(others):.2f} | |"
            )


def answer_times(command: list, titles: pd.Series) -> Iterator[float]:
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as typist:
        for title in titles:
            started = time.perf_counter()
            print(title, file=typist.stdin, flush=True)
            while typist.stdout.readline().strip():
                pass
            yield time.perf_counter() - started
        typist.communicate()


def match_features(index: pd.DataFrame, test: pd.DataFrame) -> pd.DataFrame:
    model = sqlcoder.train(postings=test.assign(code=None), index=index, **JOB).model
    with session() as run:
        texts = run.register("texts", pd.DataFrame({"text": test["title"].str.lower()}))
        tables = model.attach(run, index_matching.TABLES)
        chain = index_matching.each_text(run, tables, texts, lambda part: part["match_features"])
        rows = run.read(chain["match_features"]).to_pandas().merge(run.read(chain["texts"]).to_pandas())
    numbers = model.tables["blend_codes"].to_pandas().set_index("code")["code_id"]
    asked = pd.DataFrame(
        {"n": range(len(test)), "text": test["title"].str.lower(), "true_id": test["code"].map(numbers)}
    )
    rows = asked.merge(rows).sort_values(["n", "code_id"])
    is_true = rows["code_id"] == rows["true_id"]
    return rows.assign(
        is_true=is_true | ((rows["code_id"] == 0) & ~is_true.groupby(rows["n"]).transform("any")), size=len(test)
    )


def weights(data: Path, _: range) -> None:
    """On other rows than `alone` scores, where a set has any. Each set is also scored by weights fitted without it."""
    names = list(index_matching.MATCH_WEIGHTS)
    found = {name: match_features(index, test) for name, index, test in sets(data, fold=1)}

    def fit(parts: list[pd.DataFrame]) -> np.ndarray:
        rows = pd.concat(parts)
        starts = np.flatnonzero(rows["code_id"] == 0)
        return fit_conditional_logit(
            rows[names].to_numpy(float),
            np.zeros(len(rows)),
            starts,
            rows["is_true"].to_numpy(),
            np.zeros(len(names)),
            0.5,
        )

    print(dict(zip(names, fit(list(found.values())).round(2).tolist(), strict=True)))
    header("set", "by weights fitted on all", "on the others")
    for name, rows in found.items():
        codes = rows[rows["code_id"] > 0].reset_index()
        fitted = fit(list(found.values())), fit([each for other, each in found.items() if other != name])
        right = [
            codes["is_true"][(codes[names] @ each).groupby(codes["n"]).idxmax()].sum() / rows["size"].max()
            for each in fitted
        ]
        print(f"| {name} | {right[0]:.1%} | {right[1]:.1%} |")


if __name__ == "__main__":
    suites = {suite.__name__: suite for suite in (alone, labels, speed, weights)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--only", default="alone,labels,speed")
    given = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    for chosen in given.only.split(","):
        suites[chosen](given.data, range(101, 101 + given.seeds))
