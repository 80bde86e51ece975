"""`sql --plain` against the tuned steps."""

import duckdb
import pytest
from definitions import CODE, GROUP, ID, SKILL, answers, assert_same, random_postings, tables

import sqlcoder
from sqlcoder.methods import search
from sqlcoder.methods.centroid import DISTANCES


@pytest.fixture
def con():
    with duckdb.connect() as connection:
        yield connection


def fill(con, seed):
    for name, table in zip(("postings", "skills"), tables(random_postings(seed, 200)), strict=True):
        con.from_arrow(table).create(name)


def assert_equals_code(con, **options):
    """Returns the script."""
    script = sqlcoder.sql(con=con, plain=True, **options)
    coded = answers(sqlcoder.code(con=con, **options).table)
    expected = {id: row for id, row in coded.items() if row[2] not in ("given", "reviewed")}
    assert_same(answers(con.sql(script).to_arrow_table()), expected, tolerance=1e-7)
    return script


KNN = [
    {},
    {"k": 1, "sector": "none"},
    {"k": 30, "sector_boost": 0.5, "restrictor": "none"},
    {"k": 3, "max_train": 17, "rescue": True, "rescue_k": 4, "rescue_max_train": 40},
    {"max_train": 1, "rescue": True},
]


@pytest.mark.parametrize(("seed", "options"), list(enumerate(KNN)))
def test_knn(con, monkeypatch, seed, options):
    monkeypatch.setattr(search, "SMALL_JOB", 0 if seed == 3 else search.SMALL_JOB)
    fill(con, seed)
    assert len(assert_equals_code(con, method="knn", **options).splitlines()) < 150


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "distance"), list(enumerate(DISTANCES)))
def test_centroid(con, seed, distance):
    fill(con, seed)
    options = {"prior_weight": [0.1, 0, 1][seed % 3], "shrink_beta": [20, 5, 0][seed % 3], "smooth_alpha": 0.3}
    assert len(assert_equals_code(con, method="centroid", distance=distance, **options).splitlines()) < 150


@pytest.mark.parametrize("method", ["knn", "centroid"])
@pytest.mark.parametrize(
    "damage",
    [
        f"UPDATE postings SET {CODE} = 'NA' WHERE {CODE} = '' AND {ID} LIKE '%1'",
        f"INSERT INTO postings SELECT * REPLACE ('g3' AS {GROUP}) FROM postings WHERE {ID} LIKE '%7'",
        f"CREATE OR REPLACE TABLE skills AS SELECT {ID}, string_agg({SKILL}, ';') AS {SKILL} FROM skills GROUP BY ALL",
    ],
    ids=["placeholders", "repeated ids", "lists"],
)
def test_sources_that_need_cleaning_are_cleaned_first(con, method, damage):
    fill(con, 1)
    con.execute(damage)
    assert "need more cleaning" in assert_equals_code(con, method=method)


def test_the_usual_tables_and_single_postings(con):
    fill(con, 2)
    expected = answers(sqlcoder.predict_cp5_knn("postings", "skills", con=con))
    assert_same(answers(con.sql(sqlcoder.sql(plain=True)).to_arrow_table()), expected)
    some = {id: expected[id] for id in sorted(expected)[:2]}
    assert_same(answers(con.sql(sqlcoder.sql(con=con, plain=True, posting=list(some))).to_arrow_table()), some)
    with pytest.raises(sqlcoder.InputError, match='no posting to code has the general_id "x"'):
        sqlcoder.sql(con=con, plain=True, posting="x")
    with pytest.raises(sqlcoder.InputError, match="modal has no plain definition"):
        sqlcoder.sql(con=con, plain=True, method="modal")


def test_the_longest_script_on_clean_files_is_short(con, tmp_path):
    fill(con, 3)
    files = {name: tmp_path / f"{name}.csv" for name in ("postings", "skills")}
    for name, path in files.items():
        con.table(name).to_csv(str(path))
    for options in ({"method": "centroid", "distance": "tfidf_cosine"}, {"method": "knn", "rescue": True}):
        assert len(assert_equals_code(con, **files, **options).splitlines()) < 150
