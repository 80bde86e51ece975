import numpy as np
import pyarrow as pa
import pytest
from definitions import CODE, GROUP, ID, SKILL, answers, dense_scores, random_postings, tables

import sqlcoder
from sqlcoder.methods import blocks, centroid
from sqlcoder.methods.centroid import DISTANCES

POSTINGS = random_postings(2, n=150, n_skills=25, n_codes=13)


@pytest.fixture(scope="module")
def profiles():
    return sqlcoder.build_cp_profiles(*tables(POSTINGS))


def test_worked_value():
    codes = ["1.1.1.1.1", "1.1.1.1.1", "1.1.1.1.2", "2.2.2.2.0", "2.2.2.2.0", "2.2.2.2.0"]
    postings = pa.table({ID: list("123456"), GROUP: ["1000.1"] * 3 + ["2000.1"] * 3, CODE: codes})
    skills = pa.table({ID: list("112233445566"), SKILL: [f"s{n}" for n in "121213454546"]})
    built = sqlcoder.build_cp_profiles(postings, skills)
    assert built.pairs.to_pydict() == {
        "grp": ["1000.1", "1000.1", "2000.1"],
        "code": sorted(set(codes)),
        "pair_id": [1, 2, 3],
        "grp_id": [1, 1, 2],
        "n_c": [2, 1, 3],
    }
    result = sqlcoder.predict_cp5_centroid(built, postings, skills)
    assert result["confidence"].to_pylist() == pytest.approx([0.6685342, 0.6685342, 0.6630519, 1, 1, 1], abs=1e-7)
    assert result["method"].to_pylist() == ["centroid"] * 3 + ["single_candidate"] * 3


@pytest.mark.slow
@pytest.mark.parametrize("distance", DISTANCES)
@pytest.mark.parametrize(("beta", "sector", "min_support"), [(0, True, 1), (5, False, 2)])
def test_scores_equal_the_dense_definition(distance, beta, sector, min_support):
    built = sqlcoder.build_cp_profiles(*tables(POSTINGS), sector=sector, min_support=min_support)
    settings = {"distance": distance, "smooth_alpha": 0.3, "shrink_beta": beta, "prior_weight": 0.5}
    explained = sqlcoder.predict_cp5_centroid(built, *tables(POSTINGS), explain=True, **settings).to_pylist()
    winners = answers(sqlcoder.predict_cp5_centroid(built, *tables(POSTINGS), **settings))
    assert len(winners) == len(POSTINGS)
    for query in POSTINGS[:40]:
        scores = dense_scores(POSTINGS, query, distance, 0.3, beta, 0.5, sector, min_support)
        assert {row[CODE]: row["score"] for row in explained if row[ID] == query.id and row[CODE]} == pytest.approx(
            scores, abs=1e-8
        )
        if scores:
            best = min(code for code in scores if scores[code] >= max(scores.values()) - 1e-9)
            share = 1 / sum(np.exp(score - scores[best]) for score in scores.values())
            method = "single_candidate" if len(scores) == 1 else "centroid" if query.skills else "frequency"
            assert winners[query.id] == (best, pytest.approx(share, abs=1e-8), method)
        else:
            assert winners[query.id] == (None, 0, "no_match")


@pytest.mark.slow
@pytest.mark.parametrize(("place", "distance"), list(enumerate(DISTANCES)))
def test_columns_blocks_and_chunks_change_no_digit(monkeypatch, place, distance):
    built = sqlcoder.build_cp_profiles(*tables(POSTINGS[:100]), sector=True, shrink_beta=place % 2 * 5)
    plain = sqlcoder.predict_cp5_centroid(built, *tables(POSTINGS), distance=distance, explain=True)
    winners = sqlcoder.predict_cp5_centroid(built, *tables(POSTINGS), distance=distance)
    monkeypatch.setattr(centroid, "SMALL_JOB", 0)
    monkeypatch.setattr(blocks, "BLOCK_SIZE", 5)
    monkeypatch.setattr(blocks, "WIDTHS", (2, 7))
    monkeypatch.setattr(centroid, "PIECE_WIDTH", 3)
    monkeypatch.setattr("sqlcoder.engine.runner.DEFAULT_CHUNK_BYTES", 100_000)
    shuffled = tables(POSTINGS, seed=place)
    assert sqlcoder.predict_cp5_centroid(built, *shuffled, distance=distance, explain=True).equals(plain)
    assert sqlcoder.predict_cp5_centroid(built, *shuffled, distance=distance).equals(winners)


@pytest.mark.slow
@pytest.mark.parametrize("distance", DISTANCES)
def test_a_large_beta_gives_the_modal_code(profiles, distance):
    result = answers(sqlcoder.predict_cp5_centroid(profiles, *tables(POSTINGS), distance=distance, shrink_beta=1e15))
    modal = {
        row[GROUP]: row["code_modal"]
        for row in sqlcoder.build_esco_cp_crosswalk(tables(POSTINGS)[0]).groups.to_pylist()
    }
    assert {key: code for key, (code, _, _) in result.items()} == {p.id: modal.get(p.group) for p in POSTINGS}


def test_unknown_skills_are_ignored(profiles):
    postings = pa.table({ID: ["a", "b", "c"], GROUP: ["g1"] * 3})
    skills = pa.table({ID: ["a", "b", "b", "c"], SKILL: ["s1", "s1", "new", "new"]})
    result = answers(sqlcoder.predict_cp5_centroid(profiles, postings, skills))
    assert result["a"] == result["b"]
    assert result["c"][2] == "frequency"


def test_weightings_are_stored_on_request():
    built = sqlcoder.build_cp_profiles(*tables(POSTINGS), weighting=["idf"])
    kept = [p for p in POSTINGS if p.code and p.group]
    first = np.log((1 + len(kept)) / (1 + sum("s0" in p.skills for p in kept)))
    assert built.tables["idf_weights"]["weight"][0].as_py() == pytest.approx(first)
