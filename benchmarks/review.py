"""What reviewing gains, and whether the figures stay right, with the experts' codes standing in for a reviewer.

    python benchmarks/review.py DATA_FOLDER [--seeds 3] [--only gain,samples,totals]

The folder is that of accuracy.py.
"""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
from accuracy import header

import sqlcoder

LABELS, ROUNDS, ROWS = 300, 5, 200
WAYS = {"the sheet": "limit", "at random": "sample"}


class Office:
    """A warehouse of real postings, of which only some have their code."""

    def __init__(self, rows: pd.DataFrame, is_labelled: pd.Series, **options: object) -> None:
        self.truth, self.hidden = rows.set_index("id")["code"], rows["id"][~is_labelled]
        self.con, self.options = duckdb.connect(), {"id": "id", "target": "code", "date": "none", **options}
        self.con.from_df(rows.assign(code=rows["code"].where(is_labelled))).create("postings")

    def code(self) -> pd.DataFrame:
        """The postings that came without a code."""
        sqlcoder.code(con=self.con, into="coded_postings", **self.options)
        coded = self.con.table("coded_postings").df().set_index("id").loc[self.hidden]
        return coded.assign(is_right=coded["code"] == self.truth[coded.index])

    def review(self, **size: int) -> object:
        shown = {"classification": self.options.get("classification")}
        ids = sqlcoder.review(con=self.con, **size, **shown).table["id"].to_pandas()
        sheet = pd.DataFrame({"id": ids, "decision": self.truth[ids].to_numpy()})
        return sqlcoder.review(con=self.con, load=sheet, reviewer="experts", **shown)


def polish(data: Path, seed: int, n_labels: int = LABELS) -> Office:
    rows = pd.read_parquet(data / "polish_adverts.parquet").astype({"id": str}).rename(columns={"kzis6": "code"})
    listed = pd.read_csv(data / "polish_hierarchy.tsv", sep="\t", dtype=str)["class"]
    codes = pd.DataFrame({"code": pd.concat([listed, rows["code"]]).unique()})
    is_labelled = rows["id"].isin(rows["id"].sample(n_labels, random_state=seed))
    return Office(rows, is_labelled, text=["title", "description"], classification=codes)


def naukri(data: Path, seed: int, n_labels: int) -> Office:
    rows = pd.read_parquet(data / "naukri_postings.parquet").astype({"id": str}).rename(columns={"role": "code"})
    evidence = {"restrictor": "functional_area", "sector": "industry", "text": "title", "skill": "skill"}
    is_labelled = rows["id"].isin(rows["id"].sample(n_labels, random_state=seed))
    listed = rows[["code"]].drop_duplicates()
    return Office(rows, is_labelled, skills=data / "naukri_skills.parquet", classification=listed, **evidence)


def rounds(office: Office, way: str) -> Iterator[dict]:
    for number in range(ROUNDS + 1):
        if number:
            office.review(**{WAYS[way]: ROWS})
        coded = office.code()
        rest = coded[coded["method"] != "reviewed"]
        figures = {
            "all": coded["is_right"].mean(),
            "rest": rest["is_right"].mean(),
            "claimed": rest["confidence"].mean(),
        }
        yield {"reviews": number * ROWS, "way": way, "settled": len(coded) - len(rest), **figures}


def gain(data: Path, seeds: range) -> None:
    found = pd.DataFrame(row | {"seed": s} for s in seeds for way in WAYS for row in rounds(polish(data, s), way))
    header("reviews", "drawn by", "postings settled", "right, of all", "from", "to", "right, of the rest", "confidence")
    for (n, way), rows in found.groupby(["reviews", "way"]):
        shares = [*rows["all"].agg(["mean", "min", "max"]), rows["rest"].mean(), rows["claimed"].mean()]
        print(f"| {n:,} | {way} | {rows['settled'].mean():,.0f} | {' | '.join(f'{share:.1%}' for share in shares)} |")


def samples(data: Path, seeds: range) -> None:
    """After a targeted round, 100 samples of 200 in turn. Each is withdrawn, and its run renamed for another draw."""
    header("data", "true accuracy", "mean of the samples", "intervals that hold")
    for name, office in (("Polish", polish(data, seeds[0])), ("Naukri", naukri(data, seeds[0], 3000))):
        office.code()
        office.review(limit=ROWS)
        truth, found = office.code().query("method != 'reviewed'")["is_right"].mean(), []
        office.con.execute("CREATE TABLE before AS FROM sqlcoder_reviews")
        for number in range(100):
            office.con.execute(f"UPDATE sqlcoder_runs SET run_id = '9-{number}'")
            found += office.review(sample=ROWS).accuracy.to_pylist()
            office.con.execute(
                "DROP TABLE sqlcoder_review_samples; CREATE OR REPLACE TABLE sqlcoder_reviews AS FROM before"
            )
        held = np.mean([row["lower"] <= truth <= row["upper"] for row in found])
        print(f"| {name} | {truth:.1%} | {np.mean([row['accuracy'] for row in found]):.1%} | {held:.0%} |")


def totals(data: Path, seeds: range) -> None:
    """The totals before 1,000 targeted reviews, once those are loaded, and after the next run."""
    header("data", "labels", "when", "intervals", "that hold", "error")
    for name, make, n_labels, level in (("Polish, 2 digits", polish, 300, 2), ("Polish, 2 digits", polish, 4400, 2), ("Naukri", naukri, 7000, None)):  # fmt: skip
        found = []
        for office in (make(data, seed, n_labels) for seed in seeds):
            true = office.truth.str[:level].value_counts().rename("true")
            for when, act in (("before", office.code), ("loaded", lambda: office.review(limit=1000)), ("coded again", office.code)):  # fmt: skip # noqa: B023
                act()
                table = sqlcoder.totals(con=office.con, level=level).table.to_pandas()
                both = pd.concat([table.set_index(table.columns[0])[["total", "lower", "upper"]], true], axis=1).fillna(
                    0
                )
                large = both[both["true"] >= 30]
                held = large["true"].between(large["lower"], large["upper"]).sum()
                found.append(
                    {"when": when, "n": len(large), "held": held, "error": (both["total"] - both["true"]).abs().sum()}
                )
        for when, row in pd.DataFrame(found).groupby("when", sort=False).sum().iterrows():
            print(
                f"| {name} | {n_labels:,} | {when} | {row.n:.0f} | {row.held / row.n:.1%} | {row.error / len(seeds):,.0f} |"
            )


if __name__ == "__main__":
    suites = {suite.__name__: suite for suite in (gain, samples, totals)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--only", default=",".join(suites))
    given = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    for chosen in given.only.split(","):
        suites[chosen](given.data, range(101, 101 + given.seeds))
