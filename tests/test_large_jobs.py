"""The paths that only large jobs take, on small ones with the sizes lowered."""

import logging
import random
from collections import Counter
from functools import partial

import pyarrow as pa
import pytest
from definitions import CODE, GROUP, ID, SKILL, random_postings, tables

import sqlcoder
from sqlcoder.io import skills
from sqlcoder.methods.blend import evidence, learning, linear, scoring


@pytest.fixture
def times_run(caplog):
    caplog.set_level(logging.DEBUG, "sqlcoder")
    return lambda step: sum(getattr(record, "step", None) == step for record in caplog.records)


@pytest.mark.slow
def test_parts_and_chunks_give_the_same_model_and_result(monkeypatch, caplog, times_run):
    given = dict(zip(("postings", "skills"), tables(random_postings(1, 400)), strict=True))
    expected, model = sqlcoder.code(**given), sqlcoder.train(**given).model
    monkeypatch.setattr("sqlcoder.engine.runner.DEFAULT_CHUNK_BYTES", 1_500_000)
    monkeypatch.setattr(skills, "ROW_BYTES_WHILE_GROUPING", 3_000)
    monkeypatch.setattr(learning, "COUNT_BYTES", 1_500)
    monkeypatch.setattr(learning, "TOKEN_BYTES", 4_000)
    monkeypatch.setattr(linear, "MATCH_BYTES", 150)
    monkeypatch.setattr(scoring, "CANDIDATE_BYTES", 5_000)
    monkeypatch.setattr(scoring, "POSTING_BYTES", 30_000)
    assert sqlcoder.train(**given, threads=1).model.fingerprint == model.fingerprint
    caplog.clear()
    found = sqlcoder.code(**given, threads=2)
    assert found.table.equals(expected.table) and found.probabilities.equals(expected.probabilities)
    for step in ("inputs/skills/skill_sets", "blend/model/cell_tokens", "blend/model/token_features"):
        assert times_run(step) > 1, step
    for step in ("blend/first_scores", "blend/final_scores", "blend/leaders"):
        assert times_run(step) > 3, step
    assert times_run("blend/linear/residuals") > linear.N_STEPS and times_run("search/nearest") >= 2


@pytest.mark.slow
def test_an_evaluation_in_chunks_is_the_same(monkeypatch, times_run):
    given = dict(zip(("postings", "skills"), tables(random_postings(2, 400)), strict=True))
    given |= {"method": ["knn", "knn:k=2", "centroid"], "repeats": 1}
    expected = sqlcoder.evaluate(**given).summary
    monkeypatch.setattr("sqlcoder.engine.runner.DEFAULT_CHUNK_BYTES", 40_000)
    assert sqlcoder.evaluate(**given).summary.equals(expected)
    assert times_run("search/nearest") > 2 and times_run("centroid/candidate_scores") > 3


@pytest.fixture(scope="module")
def many_codes():
    """A group of 900 postings with 20 codes and one of 100, each with skills that hint at its code, and a rare one."""
    rng = random.Random(1)
    codes = [rng.randrange(20) for _ in range(1000)]
    return pa.table(
        {
            ID: [f"{n:04}" for n in range(1000)],
            GROUP: ["large"] * 900 + ["small"] * 100,
            CODE: [f"c{code}" if n % 10 else None for n, code in enumerate(codes)],
            SKILL: [
                [f"own {code}", f"near {code // 7}", f"any {rng.randrange(5)}", f"rare {rng.randrange(300)}"]
                for code in codes
            ],
            "truth": [f"c{code}" for code in codes],
        }
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("few_labelled", "heads", "standing", "share", "has_pairs", "wide_groups"),
    [(50_000, 6, 20, 0.01, True, ["large", "small"]), (500, 2, 4, 0.03, False, ["small"])],
    ids=["few labels", "many labels"],
)
def test_blend_keeps_to_the_bounds_in_the_manual(
    many_codes, monkeypatch, tmp_path, query, few_labelled, heads, standing, share, has_pairs, wide_groups
):
    monkeypatch.setattr(evidence, "FEW_ADVERTS", few_labelled)
    monkeypatch.setattr(learning, "ALL_ASKED", few_labelled)
    coded = sqlcoder.code(postings=many_codes, keep_steps=(steps := tmp_path / "steps.duckdb")).table
    assert Counter(a == b for a, b in zip(coded[CODE], many_codes["truth"], strict=True))[False] <= 2

    def one(sql):
        return query(steps, sql)[0][0]

    assert one("SELECT max(n) FROM (SELECT count(*) AS n FROM blend_priors WHERE is_head GROUP BY scope_id)") == heads
    assert one("SELECT bool_or(kind = 'skill_pair') FROM cell_tokens") == has_pairs
    assert (
        one("SELECT list(DISTINCT group_code ORDER BY group_code) FROM query_chunks WHERE wide_id IS NOT NULL")
        == wide_groups
    )
    assert one("SELECT min(share) FROM token_features WHERE stands_out") >= share
    most = one(
        "SELECT max(n) FROM (SELECT count(DISTINCT share) AS n FROM token_features WHERE stands_out GROUP BY scope_id, token_id)"
    )
    assert min(standing, 5) <= most <= standing  # equal counts tie


@pytest.mark.slow
def test_very_many_labels_read_a_title_by_its_words_alone(many_codes, monkeypatch):
    monkeypatch.setattr(evidence, "MANY_ADVERTS", 500)
    titles = [f"{'abcdefghijklmnopqrst'[int(code[1:])] * 5} wanted" for code in many_codes["truth"].to_pylist()]
    postings = many_codes.drop_columns(SKILL).append_column("title", [titles])
    model = sqlcoder.train(postings=postings, text="title").model
    assert set(model.tables["blend_kinds"]["kind"].to_pylist()) == {
        "group", "sector", "skill", "word_1", "opening_1", "root_1"
    }  # fmt: skip
    assert sqlcoder.code(postings=postings, model=model).table[CODE].equals(many_codes["truth"])


def test_a_pool_above_its_cap_holds_the_latest_postings(warehouse, monkeypatch, query):
    monkeypatch.setattr(evidence, "Bounds", partial(evidence.Bounds, group_pool=20))
    query(warehouse, f"INSERT INTO skills SELECT DISTINCT {ID}, {ID} FROM skills")  # so that none is a copy
    model = sqlcoder.train(warehouse).model
    (scope,) = [row["scope_id"] for row in model.tables["blend_scopes"].to_pylist() if row["name"] == "5223.4"]
    held = {row["id"] for row in model.tables["blend_pool"].to_pylist() if row["scope_id"] == scope}
    where = f"{GROUP} = '5223.4' AND {CODE} <> '' AND {ID} IN (SELECT {ID} FROM skills)"
    days = dict(query(warehouse, f"SELECT {ID}, grab_date FROM postings WHERE {where}"))
    assert len(days) > 20 and sorted(days[id] for id in held) == sorted(days.values())[-20:]
