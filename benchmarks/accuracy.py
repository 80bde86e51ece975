"""Accuracy and calibration on real postings, beside scikit-learn's LinearSVC on the same folds.

    python benchmarks/accuracy.py DATA_FOLDER [--only folds,reposts,targets,levels,coarse_codes,large_bounds]

The folder holds naukri_postings.parquet, naukri_skills.parquet, polish_adverts.parquet and polish_hierarchy.tsv.
"""

import argparse
import sys
from dataclasses import dataclass
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pandas as pd
from sklearn.compose import ColumnTransformer
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.svm import LinearSVC

import sqlcoder
from sqlcoder.methods.blend import evidence

WORDS = TfidfVectorizer().build_analyzer()
# The linear model's blocks: how each is made, from which column, and its weight.
BLOCKS = {
    "skills": (TfidfVectorizer(analyzer=list), "skills", 1),
    "skill words": (TfidfVectorizer(preprocessor=lambda skills: " ".join(skills).lower()), "skills", 0.7),
    "group": (OneHotEncoder(handle_unknown="ignore"), ["functional_area"], 0.7),
    "sector": (OneHotEncoder(handle_unknown="ignore"), ["industry"], 0.3),
    "title words": (TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True), "title", 0.6),
    "title letters": (TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 5), sublinear_tf=True), "title", 1),
    "stems": (TfidfVectorizer(analyzer=lambda text: [w[:6] for w in WORDS(text)], sublinear_tf=True), "description", 1),
}


@dataclass
class Task:
    rows: pd.DataFrame
    options: dict
    blocks: list[str]

    @property
    def target(self) -> str:
        return self.options["target"]

    def linear_svc(self) -> pd.Series:
        """Whether it is right on each row."""
        blocks = [(name, *BLOCKS[name][:2]) for name in self.blocks]
        weights = {name: BLOCKS[name][2] for name in self.blocks}
        model = make_pipeline(
            ColumnTransformer(blocks, transformer_weights=weights, sparse_threshold=1), LinearSVC(C=0.3)
        )
        rows, truth = self.rows.fillna({"title": ""}), self.rows[self.target]
        return cross_val_predict(model, rows, truth, cv=PredefinedSplit(rows["fold"])) == truth

    def postings(self, labelled: pd.DataFrame, tested: pd.DataFrame) -> dict:
        return {"postings": pd.concat([labelled, tested.assign(**{self.target: None})]), "id": "id", **self.options}

    def code(self, labelled: pd.DataFrame, tested: pd.DataFrame, **options: object) -> pd.DataFrame:
        coded = sqlcoder.code(**self.postings(labelled, tested), **options).table.to_pandas()
        coded = coded.set_index("id").loc[tested["id"]].assign(truth=tested[self.target].to_numpy())
        return coded.assign(is_right=coded[self.target] == coded["truth"])

    def fold(self, number: int) -> pd.DataFrame:
        return self.rows[self.rows["fold"] == number]


def tasks(data: Path) -> dict[str, Task]:
    naukri, skills = (pd.read_parquet(data / f"naukri_{name}.parquet") for name in ("postings", "skills"))
    naukri = naukri.assign(skills=naukri["id"].map(skills.groupby("id")["skill"].agg(list))).astype({"id": str})
    polish = pd.read_parquet(data / "polish_adverts.parquet").astype({"id": str})
    grouped = {"restrictor": "functional_area", "target": "role", "sector": "industry", "skill": "skills"}
    of_skills, of_title = ["skills", "skill words", "group", "sector"], ["title words", "title letters"]
    texts = {"text": ["title", "description"]}
    return {
        "Naukri": Task(naukri, grouped | {"text": "title"}, [*of_skills, *of_title]),
        "Naukri without titles": Task(naukri, grouped, of_skills),
        "Polish isco4": Task(polish, texts | {"target": "isco4"}, [*of_title, "stems"]),
        "Polish kzis6": Task(polish, texts | {"target": "kzis6"}, [*of_title, "stems"]),
        "Polish kzis6, titles alone": Task(polish, {"text": "title", "target": "kzis6"}, of_title),
    }


def calibration_error(confidence: pd.Series, is_right: pd.Series) -> float:
    bins = np.array_split((confidence - is_right).to_numpy(float)[np.argsort(confidence.to_numpy())], 10)
    return 100 * np.mean([abs(gaps.mean()) for gaps in bins])


def header(*names: str) -> None:
    print(f"\n| {' | '.join(names)} |\n|{' --- |' * len(names)}")


def folds(data: Path) -> None:
    header("data", "coder", "accuracy", "on folds 0, 3 and 4", "on fold 0", "calibration error")
    for name, task in tasks(data).items():
        methods = {} if name == "Naukri without titles" else {"method": "blend"}
        found = sqlcoder.evaluate(postings=task.rows, id="id", fold="fold", **task.options, **methods)
        splits = found.breakdown.to_pandas().query("dimension == 'split'")
        for row in found.summary.to_pylist():
            own = splits[splits["variant"] == row["variant"]].set_index("band")
            untuned = np.average(own["accuracy"][["0", "3", "4"]], weights=own["n"][["0", "3", "4"]])
            shares = f"{row['accuracy']:.1%} | {untuned:.1%} | {own['accuracy']['0']:.1%}"
            print(f"| {name} | {row['variant']} | {shares} | {100 * row['calibration_error']:.1f} |")
        right, fold = task.linear_svc(), task.rows["fold"]
        shares = " | ".join(f"{right[fold.isin(each)].mean():.1%}" for each in (range(5), [0, 3, 4], [0]))
        print(f"| {name} | LinearSVC | {shares} | |")


def reposts(data: Path) -> None:
    """Naukri's fold 1 is labelled, with copies under new ids. Fold 0 is coded, and its new adverts are measured."""
    header("copies of each advert", "accuracy", "confidence", "calibration error", "kept for 90%", "estimate", "truth")
    task, rng = tasks(data)["Naukri"], np.random.default_rng(1)
    labelled, new = task.fold(1), task.fold(0)
    again = labelled.sample(frac=0.3, random_state=1).assign(id=lambda rows: "again " + rows["id"])
    several = np.where(rng.random(len(labelled)) < 0.3, rng.integers(2, 11, len(labelled)), 1)
    for name, times in (("1", 1), ("2 to 10, of 30%", several), ("5", 5), ("10", 10)):
        copies = labelled.loc[labelled.index.repeat(times)]
        copies = copies.assign(id=copies["id"] + "-" + copies.groupby("id").cumcount().astype(str))
        coded = task.code(copies, others := pd.concat([new, again]), target_accuracy=0.9)
        (estimate,) = sqlcoder.evaluate(**task.postings(copies, others), method="blend").estimate.to_pylist()
        own = coded.loc[new["id"]]
        figures = f"{own['is_right'].mean():.1%} | {own['confidence'].mean():.1%}"
        error, kept = calibration_error(own["confidence"], own["is_right"]), coded.query("not needs_review")
        truth = f"{kept['is_right'].mean():.1%} | {estimate['reweighted']:.1%} | {coded['is_right'].mean():.1%}"
        print(f"| {name} | {figures} | {error:.1f} | {truth} |")


def targets(data: Path) -> None:
    """Ten draws of labels from Naukri's folds 1 to 4 code fold 0, for a target of 90%."""
    header("labels", "draws with a threshold", "of which reach 90%", "their accuracy", "share kept", "overconfidence")
    task = tasks(data)["Naukri"]
    for n in (300, 1_000, 3_000):
        draws = (task.rows.query("fold != 0").sample(n, random_state=seed) for seed in range(10))
        runs = [task.code(labelled, task.fold(0), target_accuracy=0.9) for labelled in draws]
        kept = [coded.query("not needs_review")["is_right"] for coded in runs if not coded["needs_review"].all()]
        delivered = pd.Series([each.mean() for each in kept], dtype=float)
        share = sum(map(len, kept)) / sum(map(len, runs))
        gap = 100 * np.mean([(coded["confidence"] - coded["is_right"]).mean() for coded in runs])
        print(
            f"| {n:,} | {len(kept)} | {(delivered >= 0.9).sum()} | {delivered.mean():.1%} | {share:.0%} | {gap:+.1f} |"
        )


def levels(data: Path) -> None:
    header("digits", "accuracy", "mean confidence", "calibration error")
    task = tasks(data)["Polish kzis6"]
    coded = task.code(task.rows.query("fold != 0"), task.fold(0), level=[1, 2, 4])
    for digits in (1, 2, 4):
        is_right = coded[f"kzis6_level_{digits}"] == coded["truth"].str[:digits]
        confidence = coded[f"confidence_level_{digits}"]
        print(
            f"| {digits} | {is_right.mean():.1%} | {confidence.mean():.1%} | {calibration_error(confidence, is_right):.1f} |"
        )


def coarse_codes(data: Path) -> None:
    """Fold 0 is given the first digits of its codes, and blend fills in the rest."""
    header("digits given", "accuracy", "mean confidence")
    adverts = pd.read_parquet(data / "polish_adverts.parquet")
    listed = pd.read_csv(data / "polish_hierarchy.tsv", sep="\t", dtype=str).rename(columns={"class": "code"})
    truth = adverts.set_index(adverts["id"].astype(str)).query("fold == 0")["kzis6"]
    for digits in (2, 4):
        given = adverts.assign(kzis6=adverts["kzis6"].where(adverts["fold"] != 0, adverts["kzis6"].str[:digits]))
        coding = sqlcoder.code(
            postings=given, id="id", target="kzis6", text=["title", "description"], classification=listed
        )
        coded = coding.table.to_pandas().set_index("id").loc[truth.index]
        print(f"| {digits} | {(coded['kzis6'] == truth).mean():.1%} | {coded['confidence'].mean():.1%} |", flush=True)


def large_bounds(data: Path) -> None:
    """No real set here is large, so the bounds of large jobs are forced on small ones."""
    header("data", "as for up to 50,000 adverts", "up to 200,000", "more")
    for name in ("Naukri", "Polish kzis6, titles alone"):
        task, shares = tasks(data)[name], []
        for few, many in ((10**9, 10**9), (0, 10**9), (0, 0)):
            with patch.multiple(evidence, FEW_ADVERTS=few, MANY_ADVERTS=many):
                found = sqlcoder.evaluate(postings=task.rows, id="id", fold="fold", method="blend", **task.options)
            shares.append(f"{found.summary['accuracy'][0].as_py():.1%}")
        print(f"| {name} | {' | '.join(shares)} |")


if __name__ == "__main__":
    suites = {suite.__name__: suite for suite in (folds, reposts, targets, levels, coarse_codes, large_bounds)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", default=",".join(suites))
    given = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    for chosen in given.only.split(","):
        suites[chosen](given.data)
