"""Kept steps and explanations say what really happened."""

import math

import duckdb
import pyarrow as pa
import pytest
from definitions import CODE, GROUP, ID, SKILL, answers, dense_scores, random_postings, tables

import sqlcoder
from sqlcoder.methods import search


@pytest.fixture
def steps(tmp_path):
    return tmp_path / "steps.duckdb"


def sources(postings):
    return dict(zip(("postings", "skills"), tables(postings), strict=True))


@pytest.mark.slow
def test_kept_steps_are_whole_whatever_the_chunks(steps, query, monkeypatch):
    given = sources(random_postings(1, 300)) | {"method": "knn", "keep_steps": steps}
    names = ("pool", "chunk_pool", "neighbours", "totals", "votes", "predictions")

    def kept():
        coded = answers(sqlcoder.code(**given).table)
        assert {
            row[0]: row[1:] for row in query(steps, f"SELECT {ID}, {CODE}, confidence, method FROM result")
        } == coded
        return [query(steps, f"SELECT COLUMNS(lambda c: c <> 'skill_ids') FROM {name} ORDER BY ALL") for name in names]

    whole = kept()
    monkeypatch.setattr("sqlcoder.engine.runner.DEFAULT_CHUNK_BYTES", 60_000)
    monkeypatch.setattr(search, "SMALL_JOB", 3000)
    assert kept() == whole and all(whole)
    assert query(steps, "SELECT count(DISTINCT chunk) > 2 FROM query_chunks") == [(True,)]
    listed = {name: (n, reads) for name, n, reads in query(steps, "SELECT name, n_rows, reads FROM steps")}
    assert listed["votes"] == (len(whole[4]), ["totals"]) and listed["word_overlaps"][0] > 0
    assert {name for (name,) in query(steps, "SHOW TABLES")} == {*listed, "steps"}


@pytest.mark.slow
def test_blends_kept_steps_come_from_the_pass_that_made_the_result(warehouse, steps, query, monkeypatch):
    monkeypatch.setattr("sqlcoder.engine.runner.DEFAULT_CHUNK_BYTES", 10_000_000)
    sqlcoder.code(warehouse, keep_steps=steps, dry_run=True)
    for name in ("token_sums", "first_scores", "final_scores", "probabilities", "blend_token_ids"):
        assert query(steps, f"SELECT DISTINCT posting_id FROM {name} ORDER BY 1") == query(
            steps, "SELECT posting_id FROM to_code ORDER BY 1"
        )
    softmax = "SELECT posting_id, max(exp(score)) FILTER (code_id > 0) / sum(exp(score)) AS top FROM final_scores GROUP BY ALL"
    gap = f"SELECT max(abs(top - confidence)) FROM ({softmax}) JOIN predictions USING (posting_id)"
    assert query(steps, gap)[0][0] < 1e-8


@pytest.mark.slow
@pytest.mark.parametrize("method", ["knn", "blend", "centroid"])
def test_kept_steps_can_be_limited_to_some_postings(steps, query, method):
    postings = random_postings(2, 300)
    chosen = sorted(p.id for p in postings if p.group == "g1" and p.skills and not p.code)[:2]
    coding = sqlcoder.code(**sources(postings), method=method, keep_steps=steps, keep_posting=chosen)
    assert coding.table.num_rows == 300
    assert query(steps, "SELECT list(id ORDER BY id) FROM predictions JOIN postings USING (posting_id)") == [(chosen,)]
    near = [] if method == "centroid" else query(steps, "SELECT DISTINCT neighbour_id FROM neighbours")
    for name in ("postings", "result"):
        assert query(steps, f"SELECT count(*) FROM {name}") == [(2 + len(near),)]
    if method == "blend":
        assert query(steps, "SELECT count(*) FROM drawn") == [(len(near),)]
    with pytest.raises(sqlcoder.InputError, match='"", which is the id of no posting'):
        sqlcoder.code(**sources(postings), method=method, keep_steps=steps, keep_posting="")


def test_steps_are_kept_inside_a_callers_transaction_and_leave_nothing(steps, query):
    with duckdb.connect() as con:
        con.execute("BEGIN")
        sqlcoder.code(con=con, **sources(random_postings(3, 60)), method="knn", keep_steps=steps)
        assert con.execute("SELECT count(*) FROM duckdb_tables()").fetchall() == [(0,)]
    assert query(steps, "SELECT count(*) FROM result") == [(60,)]


@pytest.mark.slow
@pytest.mark.parametrize(
    "options", [{"method": "knn", "rescue": True}, {"method": "centroid"}, {"method": "modal"}], ids=str
)
def test_explain_gives_what_code_gives_for_each_outcome(options):
    given = sources(random_postings(4, 200)) | options
    examples = {row[2]: (id, row) for id, row in answers(sqlcoder.code(**given).table).items() if row[2] != "given"}
    assert len(examples) >= 3
    for id, (code, confidence, method) in examples.values():
        found = sqlcoder.explain(**given, posting=id)
        assert [found.posting[name] for name in ("code", "confidence", "method")] == [
            code,
            pytest.approx(confidence),
            method,
        ]
        best = [(row["code"], row["probability"]) for row in found.candidates.to_pylist()[:1]]
        assert best == ([(code, pytest.approx(confidence))] if code else [])
        assert f"(method {method})" in " ".join(str(found).split())


def test_knns_neighbours_and_votes_are_those_of_the_definition():
    postings = random_postings(5, 200)
    own = next(p for p in postings if p.group == "g1" and len(p.skills) > 3 and not p.code)
    found = sqlcoder.explain(**sources(postings), method="knn", k=12, posting=own.id)
    pool = [
        (len(p.skills & own.skills) / len(p.skills | own.skills), p) for p in postings if p.group == "g1" and p.code
    ]
    expected = [
        (
            p.id,
            near,
            near * (5 if (p.sector or "") == (own.sector or "") else 1),
            ", ".join(sorted(p.skills & own.skills)),
        )
        for near, p in sorted(pool, key=lambda pair: (-pair[0], pair[1].id))[:12]
    ]
    assert [(n["id"], n["similarity"], n["vote"], n["shared_skills"]) for n in found.neighbours.to_pylist()] == expected
    assert sum(found.candidates["votes"].to_pylist()) == pytest.approx(sum(row[2] for row in expected))


@pytest.mark.parametrize("distance", ["bernoulli_nb", "cosine"])
def test_a_skill_weighs_what_the_centroid_score_loses_without_it(distance):
    postings = random_postings(6, 200)
    own = next(p for p in postings if p.group == "g1" and len(p.skills) > 3 and not p.code)
    found = sqlcoder.explain(**sources(postings), method="centroid", distance=distance, posting=own.id)

    def scores(skills):
        return dense_scores(postings, type(own)(own.id, "g1", None, own.sector, skills), distance, 0.1, 0, sector=True)

    whole = scores(own.skills)
    assert {row["code"]: row["score"] for row in found.candidates.to_pylist()} == pytest.approx(whole)
    said = [row for row in found.evidence.to_pylist() if row["kind"] == "skill"]
    assert said
    for row in said:
        lost = {code: whole[code] - score for code, score in scores(own.skills - {row["token"]}).items()}
        own_loss = lost.pop(row["code"])
        assert row["weight"] == pytest.approx(own_loss - math.fsum(lost.values()) / len(lost))


@pytest.mark.parametrize("method", ["knn", "centroid"])
@pytest.mark.slow
def test_a_coarse_posting_is_explained_and_kept_within_its_code(steps, query, method):
    codes = ["111", "112", "211", "211", "211", "1"]
    postings = pa.table({ID: list("abcdef"), GROUP: ["g"] * 6, CODE: codes, SKILL: ["x", "y", "x", "x", "x", "x"]})
    given = {"postings": postings, "classification": pa.table({"code": codes[:3]}), "method": method}
    found = sqlcoder.explain(**given, posting="f")
    assert found.posting["code"] == found.candidates["code"][0].as_py() == "111"
    assert "211" not in found.candidates["code"].to_pylist()
    sqlcoder.code(**given, keep_steps=steps)
    assert query(steps, "SELECT code FROM coarse_predictions") == [("211",)]
    assert query(steps, "SELECT code FROM narrowed_predictions") == [("111",)]


def test_a_repost_is_kept_with_the_posting_that_searched_for_it(steps, query):
    postings = pa.table({ID: list("abcde"), GROUP: ["g"] * 5, CODE: ["1", "2", None, None, None], SKILL: ["x"] * 5})
    sqlcoder.code(postings=postings, method="knn", keep_steps=steps, keep_posting="e")
    assert query(steps, "SELECT DISTINCT id FROM joined_matches JOIN postings USING (posting_id)") == [("c",)]
    said = " ".join(str(sqlcoder.explain(postings=postings, method="knn", posting="e")).split())
    assert "tied, and the code of the nearest neighbour wins" in said
