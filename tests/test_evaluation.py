import re
from unittest.mock import Mock

import duckdb
import numpy as np
import pytest
from definitions import CODE, ID, random_postings, tables
from sklearn.metrics import f1_score

import sqlcoder
from sqlcoder.methods import knn


def outcomes(path, query):
    return query(path, "SELECT variant, split, id, code, confidence FROM outcomes ORDER BY ALL")


def test_metrics_equal_those_of_coding_each_fold_by_hand():
    postings, skills = tables(random_postings(8, n=400))
    postings = postings.append_column("fold", [[int(each) % 3 for each in postings[ID].to_pylist()]])
    truth = {row[ID]: row[CODE] for row in postings.to_pylist() if row[CODE]}
    rows = []
    for fold in range(3):
        hidden = duckdb.sql(
            f"SELECT * REPLACE (if(fold = {fold}, '', {CODE}) AS {CODE}) FROM postings WHERE {CODE} <> ''"
        )
        rows += sqlcoder.predict_cp5_knn(hidden, skills).to_pylist()
    right = np.array([row[CODE] == truth[row[ID]] for row in rows])
    confidence, has_code = (
        np.round([row["confidence"] for row in rows], 9),
        np.array([row[CODE] is not None for row in rows]),
    )
    bins = np.array([10 * (confidence[has_code] < each).sum() // has_code.sum() for each in confidence[has_code]])
    error = sum(abs((confidence - right)[has_code][bins == each].sum()) for each in set(bins)) / has_code.sum()
    found = sqlcoder.evaluate(
        postings=postings, skills=skills, fold="fold", method=["modal", "knn"], target_accuracy=0.4
    )
    modal, summary = found.summary.to_pylist()
    assert summary["top3_accuracy"] > summary["accuracy"]
    assert summary == pytest.approx(
        {
            "variant": "knn",
            "n": len(truth),
            "accuracy": right.mean(),
            "coverage": has_code.mean(),
            "calibration_error": error,
            "decided_accuracy": right[[row["method"] == "knn" for row in rows]].mean(),
            "top3_accuracy": summary["top3_accuracy"],
            "macro_f1": f1_score(
                [truth[r[ID]] for r in rows],
                [r[CODE] or "" for r in rows],
                labels=sorted(set(truth.values())),
                average="macro",
            ),
        }
    )
    (paired,) = found.paired.to_pylist()
    assert paired["lower"] < paired["difference"] == pytest.approx(summary["accuracy"] - modal["accuracy"])
    lowest = min(each for each in confidence if right[confidence >= each].mean() >= 0.4)
    assert found.thresholds["threshold"][1].as_py() == pytest.approx(lowest)


@pytest.mark.slow
def test_nothing_of_a_test_row_or_a_later_month_reaches_training(warehouse, tmp_path, query):
    """Wreck every label from the tested month on, and all else of the last month: that month's answers must stay."""
    steps = tmp_path / "steps.duckdb"
    job = {"months": 2, "method": ["blend", "knn", "centroid"], "keep_steps": steps}
    sqlcoder.evaluate(warehouse, **job)
    before = [row for row in outcomes(steps, query) if row[1] == "2026-05"]
    query(
        warehouse,
        f"""
        UPDATE postings SET {CODE} = '9.9.9.9.9' WHERE grab_date >= '2026-05-01' AND {CODE} <> '';
        INSERT INTO skills SELECT {ID}, 'new ' || {ID} FROM postings WHERE grab_date >= '2026-06-01'""",
    )
    sqlcoder.evaluate(warehouse, **job)
    assert len(before) > 100
    assert [row for row in outcomes(steps, query) if row[1] == "2026-05"] == before


@pytest.mark.slow
def test_holdout_is_stratified_and_random_labels_score_at_chance(warehouse, tmp_path, query):
    query(warehouse, f"UPDATE postings SET {CODE} = (hash({ID}) // 99 % 4)::VARCHAR")
    steps = tmp_path / "steps.duckdb"
    found = sqlcoder.evaluate(warehouse, split="holdout", repeats=2, method=["blend", "knn"], keep_steps=steps)
    assert found.summary["accuracy"].to_pylist() == pytest.approx([0.23, 0.23], abs=0.06)
    adverts = "SELECT truth, count(*) FROM"
    tested = dict(
        query(steps, f"{adverts} outcomes WHERE posting_id = advert_id AND place = 1 AND split = '1' GROUP BY ALL")
    )
    every = query(steps, f"{adverts} judged WHERE posting_id = advert_id GROUP BY ALL")
    assert tested == pytest.approx({code: n / 5 for code, n in every}, abs=1)
    assert query(steps, "SELECT bool_or(has_twin), bool_or(posting_id <> advert_id) FROM outcomes") == [(False, True)]


def test_a_sweep_searches_once_and_equals_separate_runs(warehouse, monkeypatch):
    monkeypatch.setattr(knn, "search", search := Mock(wraps=knn.search))
    swept = sqlcoder.evaluate(warehouse, months=1, sweep_k=[1, 9], sweep_boost="1,5").summary.to_pylist()
    assert (len(swept), search.call_count) == (5, 2)  # the month, and the split of copies
    assert sqlcoder.evaluate(warehouse, months=1, method="knn:k=1:sector_boost=5").summary.to_pylist() == [swept[2]]


def test_the_estimate_follows_the_unlabelled_mix():
    """Group e is always right and group h half the time, and all that is to be coded is in h."""
    rows = "SELECT i AS general_id, if(i < 200, 'e', 'h') AS idesco_level_5, "
    rows += f"CASE WHEN i < 200 THEN 'x' WHEN i < 400 THEN ['y', 'z'][i % 2 + 1] END AS {CODE} FROM range(500) t(i)"
    (found,) = sqlcoder.evaluate(postings=duckdb.sql(rows), skills="none", method="modal").estimate.to_pylist()
    assert (found["tested"], found["reweighted"], found["matched"]) == pytest.approx((0.75, 0.5, 1))


def test_the_report_is_one_offline_page_in_which_text_stays_text(cli, warehouse, tmp_path, query):
    query(warehouse, f"UPDATE postings SET {CODE} = '<script>' || {CODE} WHERE {CODE} <> ''")
    arguments = ["--months", 2, "--method", "centroid,centroid:restrictor=none", "--report", tmp_path / "r.html"]
    status, printed = cli("evaluate", warehouse, *arguments)
    page = (tmp_path / "r.html").read_text()
    assert status == 0 and "Paired differences" in printed
    assert "&lt;script&gt;" in page and "<script" not in page and "http" not in page
    assert page.count("data:image/svg+xml") == 2
    assert printed.startswith("Of 2 methods tested, centroid") and "Of 2 methods tested, “Skill profiles" in page
    assert "<dd>oja.duckdb</dd>" in page and str(tmp_path) not in page
    first, last = query(warehouse, f"SELECT min(grab_date), max(grab_date) FROM postings WHERE {CODE} <> ''")[0]
    assert f"dated {first.day} {first:%B %Y} to {last.day} {last:%B %Y}" in page
    assert re.search(r"[a-z] \(&lt;script&gt;[\d.]+\)</td>", page)  # the confused codes have their labels
