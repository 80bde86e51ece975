"""Accuracy and calibration on real postings, over their five folds, beside scikit-learn's LinearSVC.

    python benchmarks/accuracy.py DATA_FOLDER

The folder holds naukri_postings.parquet, naukri_skills.parquet, polish_adverts.parquet and polish_hierarchy.tsv.
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.svm import LinearSVC

import sqlcoder


def linear_svc(rows: pd.DataFrame, target: str, *features: tuple) -> float:
    model = make_pipeline(make_column_transformer(*features, sparse_threshold=1), LinearSVC(C=0.4))
    return np.mean(cross_val_predict(model, rows, rows[target], cv=PredefinedSplit(rows["fold"])) == rows[target])


def show(title: str, reference: float, **options: object) -> None:
    for row in sqlcoder.evaluate(id="id", fold="fold", **options).summary.to_pylist():
        print(f"| {title} | {row['variant']} | {row['accuracy']:.1%} | {100 * row['calibration_error']:.1f} |")
    print(f"| {title} | LinearSVC | {reference:.1%} | |", flush=True)


def coarse_codes(data: Path) -> None:
    """Fold 0 is given the first digits of its codes, and blend fills in the rest."""
    print("\n| digits given | accuracy | mean confidence |\n| --- | --- | --- |")
    adverts = pd.read_parquet(data / "polish_adverts.parquet")
    listed = pd.read_csv(data / "polish_hierarchy.tsv", sep="\t", dtype=str).rename(columns={"class": "code"})
    truth = adverts.set_index(adverts["id"].astype(str)).query("fold == 0")["kzis6"]
    for digits in (0, 2, 4):
        given = adverts.assign(kzis6=adverts["kzis6"].where(adverts["fold"] != 0, adverts["kzis6"].str[:digits]))
        coding = sqlcoder.code(
            postings=given, id="id", target="kzis6", text=["title", "description"], classification=listed
        )
        coded = coding.table.to_pandas().set_index("id").loc[truth.index]
        print(f"| {digits} | {(coded['kzis6'] == truth).mean():.1%} | {coded['confidence'].mean():.1%} |", flush=True)


def main(data: Path) -> None:
    print("| data | coder | accuracy | calibration error |\n| --- | --- | --- | --- |")
    files = {"postings": data / "naukri_postings.parquet", "skills": data / "naukri_skills.parquet"}
    naukri = pd.read_parquet(files["postings"]).fillna({"title": ""})
    naukri["skills"] = naukri["id"].map(pd.read_parquet(files["skills"]).groupby("id")["skill"].agg(list))
    columns = {"restrictor": "functional_area", "target": "role", "sector": "industry", "skill": "skill", **files}
    features = [
        (TfidfVectorizer(analyzer=list), "skills"),
        (OneHotEncoder(handle_unknown="ignore"), ["industry", "functional_area"]),
    ]
    show("Naukri", linear_svc(naukri, "role", *features), **columns)
    reference = linear_svc(naukri, "role", *features, (TfidfVectorizer(), "title"))
    show("Naukri with titles", reference, **columns, method="blend", text="title")

    polish = pd.read_parquet(data / "polish_adverts.parquet")
    texts = {"title": None, "description": 24_000}
    features = [
        (TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True, max_features=n), name) for name, n in texts.items()
    ]
    columns = {"postings": polish, "skills": "none", "restrictor": "none", "target": "isco4", "text": list(texts)}
    show("Polish, text alone", linear_svc(polish, "isco4", *features), **columns, method="blend")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
    coarse_codes(Path(sys.argv[1]))
