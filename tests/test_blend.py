import random

import duckdb
import numpy as np
import pyarrow as pa
import pytest
from definitions import CODE, GROUP, ID, SKILL
from sklearn.linear_model import LogisticRegression

import sqlcoder
from sqlcoder.engine import chain
from sqlcoder.methods.blend.logit import fit_conditional_logit
from sqlcoder.text.classifiers import penalty

SCORE = f"""
SELECT avg((coalesce({CODE}, '') = code)::INT), avg(confidence) FROM coded_postings JOIN truth USING ({ID})
"""


def test_conditional_logit_on_two_candidates_is_logistic_regression():
    rng = np.random.default_rng(1)
    x = rng.normal(size=(500, 3))
    y = rng.random(500) < 1 / (1 + np.exp(-x @ [1, -2, 0.5]))
    features = np.stack([x, np.zeros_like(x)], axis=1).reshape(-1, 3)
    is_true = np.stack([y, ~y], axis=1).ravel()
    found = fit_conditional_logit(features, np.zeros(1000), np.arange(0, 1000, 2), is_true, np.zeros(3), pull=2)
    assert found == pytest.approx(
        LogisticRegression(**penalty(0.5), fit_intercept=False, tol=1e-9).fit(x, y).coef_[0], abs=0.03
    )


def test_blend_beats_knn_and_its_confidence_matches_its_accuracy(warehouse, query):
    sqlcoder.code(warehouse, method="knn", rescue=True)
    [(knn, _)] = query(warehouse, SCORE)
    sqlcoder.code(warehouse, text="title")
    [(accuracy, confidence)] = query(warehouse, SCORE)
    assert accuracy > knn + 0.05
    assert confidence == pytest.approx(accuracy, abs=0.04)
    assert query(warehouse, "SELECT count(*) FROM coded_postings WHERE runner_up_confidence > confidence") == [(0,)]


def test_confidence_recovers_a_known_probability():
    """The covariate names the code 70% of the time, and nothing else says anything."""
    rng = random.Random(1)
    hints = [rng.choice("abc") for _ in range(4000)]
    codes = [hint if rng.random() < 0.7 else rng.choice("abc".replace(hint, "")) for hint in hints]
    postings = pa.table({ID: range(4000), "hint": hints, CODE: codes[:3900] + [None] * 100})
    coded = sqlcoder.code(postings=postings, skills="none", restrictor="none", covariate="hint").table.to_pylist()
    imputed = [row for row in coded if row["method"] == "blend"]
    assert [row[CODE] for row in imputed] == hints[3900:]
    assert [row["confidence"] for row in imputed] == pytest.approx([0.7] * 100, abs=0.04)


def test_groups_fall_back_to_their_parent_and_then_to_all(warehouse, query):
    query(warehouse, f"UPDATE postings SET {GROUP} = '5120.9' WHERE {GROUP} = '5120.1' AND {CODE} = ''")
    query(warehouse, f"UPDATE postings SET {CODE} = '' WHERE {GROUP} = '7411.1'")
    sqlcoder.code(warehouse)
    found = f"SELECT DISTINCT {GROUP}, method FROM coded_postings JOIN postings USING ({ID}) WHERE method <> 'given'"
    methods = dict(query(warehouse, found))
    assert [methods[group] for group in ("2512.4", "5120.9", "7411.1", "Unclassifiable")] == [
        "blend",
        "blend_parent",
        "blend_global",
        "blend_global",
    ]


def test_one_labelled_posting_is_not_certainty():
    postings = pa.table({ID: ["1", "2"], GROUP: ["g", "g"], CODE: ["x", None]})
    coded = sqlcoder.code(postings=postings, skills=pa.table({ID: ["1"], SKILL: ["a"]})).table.to_pylist()[1]
    assert coded[CODE] == "x" and coded["confidence"] < 0.7


@pytest.mark.slow
def test_row_order_chunks_and_threads_change_nothing(warehouse, monkeypatch):
    with duckdb.connect(warehouse, read_only=True) as con:
        shuffled = {
            name: con.sql(f"FROM {name} ORDER BY hash({name})").to_arrow_table() for name in ("postings", "skills")
        }
        expected = sqlcoder.code(con=con, text="title")
    monkeypatch.setattr("sqlcoder.engine.runner.DEFAULT_CHUNK_BYTES", chain.DEFAULT_CHUNK_BYTES // 20)
    found = sqlcoder.code(**shuffled, text="title", threads=3)
    assert found.table.equals(expected.table)
    assert found.probabilities.equals(expected.probabilities)


def test_a_target_accuracy_marks_rows_for_review(warehouse, query):
    sqlcoder.code(warehouse, target_accuracy=0.9, min_confidence=0.1)
    kept = f"""
    SELECT avg(({CODE} = code)::INT), min(confidence) FROM coded_postings JOIN truth USING ({ID}) WHERE NOT needs_review
    """
    [(accuracy, lowest)] = query(warehouse, kept)
    assert 0.9 <= accuracy < 0.97
    assert query(
        warehouse,
        f"SELECT count(*), bool_and(needs_review = (confidence < {lowest}::DOUBLE - 1e-12)) FROM coded_postings",
    ) == [(2000, True)]


@pytest.mark.slow
def test_explain_agrees_with_code(warehouse, query):
    sqlcoder.code(warehouse, text="title")
    [(posting, code, confidence)] = query(
        warehouse,
        f"""
        SELECT {ID}, c.{CODE}, confidence FROM coded_postings c JOIN postings USING ({ID})
        WHERE method = 'blend' AND title = 'barista' AND {ID} IN (SELECT {ID} FROM skills) ORDER BY confidence DESC LIMIT 1""",
    )
    explained = sqlcoder.explain(warehouse, posting=posting, text="title")
    best = explained.candidates.to_pylist()[0]
    assert (best["code"], best["label"], best["probability"]) == (code, "Bartenders", pytest.approx(confidence))
    said = {(row["kind"], row["token"]): row["weight"] for row in explained.evidence.to_pylist() if row["code"] == code}
    assert said["title", "barist"] > 0
    assert '{} "{}"'.format(*max((key for key in said if key[1]), key=said.get)) in str(explained)
    assert explained.neighbours.num_rows == 10
    for candidate in explained.candidates.to_pylist():
        parts = [row["weight"] for row in explained.evidence.to_pylist() if row["code"] == candidate["code"]]
        assert sum(parts) == pytest.approx(candidate["score"], abs=1e-8)
        assert candidate["score"] == pytest.approx(np.log(candidate["probability"]), abs=1e-8)


@pytest.mark.slow
def test_the_plain_definition_gives_what_code_gives(warehouse, query):
    query(warehouse, f"UPDATE postings SET {CODE} = '' WHERE {GROUP} = '7411.1'")
    with duckdb.connect(warehouse) as con:
        job = {"con": con, "covariate": "source"}
        coded = sqlcoder.code(**job).table.select([ID, CODE, "confidence", "method"]).to_pylist()
        defined = con.sql(sqlcoder.sql(**job, method="blend", plain=True)).to_arrow_table().to_pylist()
        situations = con.sql("SELECT DISTINCT situation FROM sqlcoder_step_situations").fetchall()
    assert len(situations) == 3
    assert defined == [pytest.approx(row, abs=1e-5) for row in coded if row["method"] != "given"]


def test_the_linear_model_learns_that_two_skills_say_the_same():
    """Twelve skills always come together and are right 60% of the time, and one alone is right 90% of the time."""
    rng = random.Random(1)
    rows = []
    for n in range(2500):
        code = rng.randrange(2)
        weak, strong = (code if rng.random() < chance else 1 - code for chance in (0.6, 0.9))
        skills = [*(f"weak {weak} {copy}" for copy in range(12)), f"strong {strong}", f"other {n}"]
        rows.append({ID: n, CODE: str(code) if n < 2000 else None, SKILL: skills, "strong": str(strong)})
    coded = sqlcoder.code(postings=pa.Table.from_pylist(rows), restrictor="none", counts_only=True).table.to_pylist()
    assert all(row[CODE] == rows[int(row[ID])]["strong"] for row in coded if row["method"] == "blend")
