"""How often the totals' intervals hold the truth, and how far the totals are from it, with labels hidden.

    python benchmarks/totals.py DATA_FOLDER [--seeds 5] [--only naukri,polish,drift] [--window WINDOW.duckdb ...]

The folder is that of accuracy.py. A window comes from make_window.py, and is judged by its table `truth`.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd

import sqlcoder
from sqlcoder.jobs.coding import Coding

HIDDEN, SMALLEST, N_SOURCES, N_MONTHS = 0.55, 30, 6, 6
DRIFT = 0.6  # the standard deviation of the log of a code's growth


@dataclass
class Case:
    name: str
    rows: pd.DataFrame  # id, truth, is_hidden, and the columns to count by
    coding: Coding
    by: list[str]
    levels: dict[int | None, pd.Series]  # each code's ancestor
    options: dict = field(default_factory=dict)


def hide(rows: pd.DataFrame, kin: pd.Series, is_uneven: bool, rng: np.random.Generator) -> pd.DataFrame:
    """Adds a month, and a source that 40% of the postings choose by their `kin`, which the model does not see."""

    def drawn_for_each(values: pd.Series, draw) -> np.ndarray:
        numbers, distinct = pd.factorize(values, sort=True, use_na_sentinel=False)
        return draw(len(distinct))[numbers]

    favourite = drawn_for_each(kin, lambda n: rng.integers(N_SOURCES, size=n))
    source = np.where(rng.random(len(rows)) < 0.4, favourite, rng.integers(N_SOURCES, size=len(rows)))
    rows = rows.assign(source=source, grab_date=[f"2026-0{n + 1}-15" for n in rng.integers(N_MONTHS, size=len(rows))])
    log_odds = np.log(HIDDEN / (1 - HIDDEN))
    for name in [name for name in ("source", "functional_area") if name in rows and is_uneven]:
        log_odds += drawn_for_each(rows[name], lambda n: rng.normal(0, 0.9, n))
    is_hidden = rng.random(len(rows)) < 1 / (1 + np.exp(-log_odds))
    return rows.assign(is_hidden=is_hidden, code=rows.truth.where(~is_hidden), month=rows.grab_date.str[:7])


def naukri_evidence(folder: Path) -> dict:
    skills = {"skills": folder / "naukri_skills.parquet", "skill": "skill"}
    return skills | {"restrictor": "functional_area", "sector": "industry", "text": "title"}


def real_cases(folder: Path, names: list[str], n_seeds: int) -> Iterator[Case]:
    for name, is_uneven, seed in ((n, u, s) for n in names for u in (False, True) for s in range(101, 101 + n_seeds)):
        rng = np.random.default_rng(seed)
        if name == "naukri":
            rows = pd.read_parquet(folder / "naukri_postings.parquet").rename(columns={"role": "truth"})
            rows = hide(rows, rows.truth, is_uneven, rng)
            evidence = naukri_evidence(folder)
            parents = rows.groupby("truth").role_category.min() + " (category)"
            options = {"classification": pd.DataFrame({"code": parents.index, "parent": parents.to_numpy()})}
            levels, by = {1: parents, 2: parents.index.to_series()}, ["source", "industry", "functional_area"]
        else:
            rows = pd.read_parquet(folder / "polish_adverts.parquet").rename(columns={"kzis6": "truth"})
            rows = hide(rows, rows.truth.str[:2], is_uneven, rng)
            rows["length"] = pd.qcut(rows.description.str.len(), 4, labels=False)
            evidence, options, by = {"text": ["title", "description"]}, {}, ["source", "length"]
            levels = {n: rows.truth.drop_duplicates().pipe(lambda c, n=n: c.str[:n].set_axis(c)) for n in (1, 2, 4, 6)}
        coding = sqlcoder.code(postings=rows, id="id", target="code", date="none", **evidence)
        label = f"{name}, hidden {'by group and source' if is_uneven else 'at random'}"
        yield Case(label, rows, coding, ["month", *by], levels, options | {"id": "id", "target": "code"})


def drifting_cases(folder: Path, n_seeds: int) -> Iterator[Case]:
    """Each of Naukri's codes grows or shrinks from one year to the next. A model of the first codes the second."""
    for seed in range(101, 101 + n_seeds):
        rng = np.random.default_rng(seed)
        rows = pd.read_parquet(folder / "naukri_postings.parquet").rename(columns={"role": "truth"})
        rows, numbers = hide(rows, rows.truth, False, rng), pd.factorize(rows.truth, sort=True)[0]
        is_later = rng.logistic(size=len(rows)) < rng.normal(0, DRIFT, numbers.max() + 1)[numbers]
        names, later, codes = {"id": "id", "target": "code"}, rows[is_later], rows.truth.drop_duplicates()
        evidence = naukri_evidence(folder)
        model = sqlcoder.train(postings=rows[~is_later], date="none", **names, **evidence).model
        for name, own in (("with labels", later), ("with none", later.assign(code=None, is_hidden=True))):
            coding = sqlcoder.code(postings=own, skills=evidence["skills"], model=model)
            yield Case(f"naukri a year on, {name}", own, coding, [], {None: codes.set_axis(codes)}, names)


def window_case(path: Path) -> Case:
    with duckdb.connect(path, read_only=True) as con:
        coding = sqlcoder.code(con=con)
        rows = con.sql(
            "SELECT *, coalesce(code, cp2021_id_level_5) AS truth, code IS NOT NULL AS is_hidden, "
            "strftime(grab_date, '%Y-%m') AS month FROM postings LEFT JOIN truth USING (general_id)"
        ).df()
    codes = rows.truth.drop_duplicates()
    levels = {n: codes.str[: 2 * n - 1].set_axis(codes) for n in (1, 2, 3, 4, 5)}
    return Case("window", rows.replace({"idsector": {"": None}}), coding, ["month", "source", "idsector"], levels)


def judge(case: Case, level: int | None, by: str | None) -> dict[str, float]:
    rows, coding, cell = case.rows, case.coding, [by] if by else []
    sources = {"coded": coding.table, "probabilities": coding.probabilities} | ({"postings": rows} if by else {})
    found = sqlcoder.totals(level=level, by=cell, **sources, **case.options).table.to_pandas()
    found = found.assign(cut=found.iloc[:, 0], cell=found[by].fillna("") if by else "").set_index(["cell", "cut"])
    rows = rows.assign(cut=rows.truth.map(case.levels[level]), cell=rows[by].fillna("").astype(str) if by else "")
    labelled = rows[~rows.is_hidden].groupby(["cell", "cut"]).size()
    scaled = labelled / labelled.groupby("cell").transform("sum") * rows.groupby("cell").size()
    both = pd.concat([found, rows.groupby(["cell", "cut"]).size().rename("true"), scaled.rename("scaled")], axis=1)
    both = both[["total", "lower", "upper", "counted", "true", "scaled"]].fillna(0)
    large, rare = both[both.true >= SMALLEST], both[both.true < SMALLEST]
    errors = {name: (both[name] - both.true).abs().sum() for name in ("total", "counted", "scaled")}
    errors |= {"n_rare": len(rare), "rare_held": rare.true.between(rare.lower, rare.upper).sum()}
    return {"n": len(large), "held": large.true.between(large.lower, large.upper).sum(), "runs": 1, **errors}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--only", default="naukri,polish,drift")
    parser.add_argument("--window", type=Path, nargs="*", default=[])
    arguments = parser.parse_args()
    names = [name for name in arguments.only.split(",") if name in ("naukri", "polish")]
    sums: dict[tuple, pd.Series] = defaultdict(int)
    drifting = drifting_cases(arguments.folder, arguments.seeds if "drift" in arguments.only else 0)
    for cases in (real_cases(arguments.folder, names, arguments.seeds), drifting, map(window_case, arguments.window)):
        for case in cases:
            ends = [*case.levels][:1] + [*case.levels][-1:]
            for level, by in [*((n, None) for n in case.levels), *((n, by) for by in case.by for n in ends)]:
                sums[case.name, by or "", level] += pd.Series(judge(case, level, by))
    print("| labels | by | level | intervals | that hold | of rarer codes | error | of winners | of scaling up |")
    print("| --- " * 9 + "|")
    for key, row in sums.items():
        errors = [f"{row[name] / row.runs:,.0f}" for name in ("total", "counted", "scaled")]
        shares = [f"{held / max(n, 1):.1%}" for held, n in ((row.held, row.n), (row.rare_held, row.n_rare))]
        print("|", " | ".join([*map(str, key), f"{row.n:,.0f}", *shares, *errors]), "|")


if __name__ == "__main__":
    main()
