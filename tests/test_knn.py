import logging
from dataclasses import replace

import duckdb
import pyarrow as pa
import pytest
from definitions import CODE, GROUP, ID, SKILL, Posting, answers, assert_same, plain_knn, random_postings, tables

import sqlcoder
from sqlcoder.methods import blocks, search


@pytest.fixture
def by_bits(monkeypatch):
    """Count by bits however small the job is, in blocks of a few words."""
    monkeypatch.setattr(search, "SMALL_JOB", 0)
    monkeypatch.setattr(blocks, "BLOCK_SIZE", 5)
    monkeypatch.setattr(blocks, "WIDTHS", (4, 7, 11, 15, 23))


def test_ten_row_example(caplog):
    codes = ["1.1.1.1.1", "1.1.1.1.2", "1.1.1.1.1", None, None, "2.2.2.1.0", "2.2.2.1.0", "2.2.2.2.0", None, None]
    ids = [str(n) for n in range(1, 11)]
    postings = pa.table(
        {ID: ids, GROUP: ["1000.1"] * 5 + ["2000.1"] * 5, CODE: codes, "idsector": ["C"] * 5 + ["F"] * 5}
    )
    skills = pa.table({ID: [each for each in ids for _ in "12"], SKILL: [f"s{n}" for n in "12231213234545564656"]})
    with caplog.at_level(logging.INFO, "sqlcoder"):
        result = sqlcoder.predict_cp5_knn(postings, skills, k=3, sector_boost=1.0)
    assert result.column_names == [ID, CODE, "confidence", "method"]
    assert result[ID].to_pylist() == ["10", "4", "5", "9"]
    # Posting 5 has one twin at 1, and two others at 1/3.
    expected = {"4": ("1.1.1.1.1", 2 / 3), "5": ("1.1.1.1.2", 0.6), "9": ("2.2.2.1.0", 2 / 3), "10": ("2.2.2.2.0", 0.6)}
    assert_same(answers(result), {key: (*value, "knn") for key, value in expected.items()})
    assert caplog.messages == ["predict_cp5_knn: 6 labeled, 4 unlabeled", "predict_cp5_knn: 4 predictions (knn=4)"]


CASES = [
    {},
    {"k": 1, "sector_boost": 1},
    {"k": 50, "sector_boost": 0.5},
    {"k": 3, "max_train": 17, "rescue_no_match": True, "rescue_k": 4, "rescue_max_train": 40},
    {"max_train": 1, "rescue_no_match": True},
]


@pytest.mark.parametrize(("seed", "settings"), list(enumerate(CASES)))
def test_plain_join_equals_the_definition(seed, settings):
    postings = random_postings(seed)
    assert_same(answers(sqlcoder.predict_cp5_knn(*tables(postings), **settings)), plain_knn(postings, **settings))


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "settings"), list(enumerate(CASES)))
@pytest.mark.parametrize(("n", "n_skills", "longest"), [(900, 7, 5), (300, 60, 30)])
def test_bit_count_equals_the_definition(by_bits, seed, settings, n, n_skills, longest):
    postings = random_postings(seed, n, n_skills, longest)
    assert_same(answers(sqlcoder.predict_cp5_knn(*tables(postings), **settings)), plain_knn(postings, **settings))


def test_the_widest_bit_counts_equal_the_definition(monkeypatch):
    monkeypatch.setattr(search, "SMALL_JOB", 0)
    postings = random_postings(5, 150, n_skills=300, longest=280)
    assert_same(answers(sqlcoder.predict_cp5_knn(*tables(postings))), plain_knn(postings))


def test_full_words_of_twins_give_the_smallest_ids(by_bits):
    twins = [Posting(f"{n:03}", "g", f"c{n % 5}", "A", frozenset("abc" if n % 7 else "abd")) for n in range(200)]
    postings = [*twins, Posting("q", "g", None, "A", frozenset("abc")), Posting("r", "g", None, "B", frozenset("a"))]
    assert_same(answers(sqlcoder.predict_cp5_knn(*tables(postings), k=70)), plain_knn(postings, k=70))


@pytest.mark.parametrize("k", [15, 24, 40])
def test_raised_floors_lose_no_neighbour(by_bits, k):
    postings = random_postings(k, 1500, n_skills=20, longest=12)
    assert_same(answers(sqlcoder.predict_cp5_knn(*tables(postings), k=k)), plain_knn(postings, k=k))


def test_reposts_share_a_search_but_keep_their_sector(by_bits):
    postings = random_postings(4, 200)
    copies = [replace(p, id=f"{p.id}-{sector}", sector=sector) for p in postings if not p.code for sector in "ABC"]
    assert_same(answers(sqlcoder.predict_cp5_knn(*tables(postings + copies))), plain_knn(postings + copies))


def test_skills_cannot_be_left_out():
    with pytest.raises(sqlcoder.InputError, match=f'no column "{SKILL}"'):
        sqlcoder.predict_cp5_knn(tables(random_postings(1, 20))[0])


@pytest.mark.parametrize(("budget", "threads"), [(1500, 1), (4000, 4)])
def test_row_order_chunks_and_threads_change_nothing(by_bits, budget, threads):
    postings = random_postings(11, longest=6, n_skills=7)
    with duckdb.connect(config={"threads": threads}) as con:
        chunked = sqlcoder.predict_cp5_knn(*tables(postings, seed=budget), con=con, dense_budget=budget)
    assert chunked.equals(sqlcoder.predict_cp5_knn(*tables(postings)))


def test_level_4_has_its_own_columns_and_boost():
    postings = [replace(p, group=p.group or "g2") for p in random_postings(3)]
    rows, skills = tables(postings)
    result = sqlcoder.predict_cp4_knn(
        rows.rename_columns([ID, "idesco_level_4", "cp2021_id_level_4", "idsector"]), skills
    )
    assert_same(answers(result.rename_columns([ID, CODE, "confidence", "method"])), plain_knn(postings, sector_boost=3))


@pytest.mark.parametrize(
    "argument", [{"k": 0}, {"k": 2.5}, {"k": 1001}, {"sector_boost": float("nan")}, {"max_train": 0}]
)
def test_bad_arguments_are_named(argument):
    with pytest.raises(sqlcoder.InputError, match=f"{next(iter(argument))} must be"):
        sqlcoder.predict_cp5_knn(*tables(random_postings(1, 20)), **argument)
