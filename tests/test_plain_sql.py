"""Installed macros and printed scripts give what Python gives, through a bare connection."""

import re
import shutil

import duckdb
import pytest

import sqlcoder
from sqlcoder.engine.templates import Sql, literal
from sqlcoder.plain_sql.table_macros import TABLE_MACROS


@pytest.fixture(scope="module")
def bare(demo_file, tmp_path_factory):
    """Read-only, and attached under another name."""
    path = shutil.copy(demo_file, tmp_path_factory.mktemp("macros") / "oja.duckdb")
    with duckdb.connect(path) as con:
        con.execute("CREATE TABLE official AS SELECT unnest(['2512', '5223', '9999']) AS idesco_level_4")
        con.execute("CREATE TABLE pairs AS SELECT * EXCLUDE (idsector, grab_date), 1 AS k FROM postings")
    sqlcoder.install(path)
    sqlcoder.install(path)
    with duckdb.connect() as con:
        con.execute(f"ATTACH '{path}' AS other (READ_ONLY)")
        yield con


def call(con, macro, *sources, **arguments):
    written = [literal(f"other.{name}") for name in sources] + [
        f"{name} := {literal(value)}" for name, value in arguments.items()
    ]
    return con.sql(f"FROM other.sqlcoder.{macro}({', '.join(written)})").to_arrow_table()


def assert_equal(found, expected):
    assert found.column_names == expected.column_names
    assert found.num_rows > 0
    assert found.to_pylist() == [pytest.approx(row, abs=1e-9) for row in expected.to_pylist()]


@pytest.mark.parametrize(
    ("name", "table", "arguments"),
    [
        ("predict_cp5_knn", "postings", {"k": 3, "sector_boost": 2.0, "rescue_no_match": True, "max_train": 50}),
        ("predict_cp4_knn", "pairs", {"restrictor_na": "2512"}),
        ("classify_esco_to_cpi", "postings", {"top_k": 2, "alpha": 0.5, "crosswalk": "other.official"}),
    ],
)
def test_macro_equals_python(bare, name, table, arguments):
    expected = getattr(sqlcoder, name)(f"other.{table}", "other.skills", con=bare, **arguments)
    assert_equal(call(bare, name, table, "skills", **arguments), expected)


@pytest.mark.parametrize(
    ("building", "scoring"),
    [({}, {}), ({"sector": True, "shrink_beta": 0}, {"distance": "tfidf_cosine", "dense_budget": 500})],
)
def test_centroid_macros_equal_python(bare, building, scoring):
    profiles = sqlcoder.build_cp_profiles("other.postings", "other.skills", con=bare, **building)
    unlabelled = bare.sql("FROM other.postings WHERE cp2021_id_level_5 = ''")
    for name, explain in (("predict_cp5_centroid", False), ("explain_cp5_centroid", True)):
        expected = sqlcoder.predict_cp5_centroid(
            profiles, unlabelled, "other.skills", con=bare, explain=explain, **scoring
        )
        assert_equal(call(bare, name, "postings", "skills", **building, **scoring), expected)


def test_crosswalk_macros_equal_python(bare):
    arguments = {"restrictor_col": "idesco_level_4", "universe": "other.official", "strata_col": "source", "min_n": 20}
    expected = sqlcoder.build_esco_cp_crosswalk("other.postings", con=bare, **arguments)
    assert_equal(call(bare, "build_esco_cp_crosswalk", "postings", **arguments), expected.candidates)
    assert_equal(call(bare, "esco_cp_crosswalk_groups", "postings", **arguments), expected.groups)


def test_helpers_comments_and_checks(bare):
    helpers = "other.sqlcoder.cp_level('2.1.1.4.1', 3), other.sqlcoder.cp_level('0110', 2), other.sqlcoder.cp_level('2512.4.1', 2), other.sqlcoder.cp_level('2512.4.1', 5), other.sqlcoder.set_jaccard([1, 2], [2, 3])"
    assert bare.execute(f"SELECT {helpers}").fetchall() == [("2.1.1", "01", "25", "2512.4", 1 / 3)]
    comments = bare.execute("SELECT comment FROM duckdb_functions() WHERE schema_name = 'sqlcoder'").fetchall()
    assert len(comments) == len(TABLE_MACROS) + 2
    assert all(len(comment) > 40 for (comment,) in comments)
    levels = "SELECT other.sqlcoder.cp_level(code, 2) FROM (SELECT unnest(?) AS code)"
    known = {"15-1252.00": "15-1200", "M1805": "M18", "Unclassifiable": "Unclassifiable", "": None}
    assert [level for (level,) in bare.execute(levels, [list(known)]).fetchall()] == list(known.values())
    with pytest.raises(duckdb.Error, match='levels of "cook" cannot be told'):
        bare.execute(levels, [["cook"]]).fetchall()
    with pytest.raises(duckdb.Error, match="distance must be one of"):
        call(bare, "predict_cp5_centroid", "postings", "skills", distance="taxicab")


@pytest.mark.parametrize("macro", TABLE_MACROS, ids=lambda macro: macro.name)
def test_no_column_is_named_like_a_parameter(macro):
    """DuckDB would silently put the parameter in its place."""
    body = re.sub(r"--.*|'[^']*'", "", macro.body(spell=lambda name: Sql(f"parameter_{name}")))
    bare_names = set(re.findall(r"(?<![\w.])(?<!FROM )(?<!JOIN )(?<!AS )(\w+)\b(?![.(]| AS \()", body))
    assert not bare_names & {*macro.sources, *macro.defaults()}


def test_uninstall_leaves_what_is_not_ours(warehouse, query):
    sqlcoder.install(warehouse)
    query(warehouse, "CREATE MACRO sqlcoder.mine() AS 1")
    sqlcoder.uninstall(warehouse)
    assert query(warehouse, "SELECT function_name FROM duckdb_functions() WHERE schema_name = 'sqlcoder'") == [
        ("mine",)
    ]
    query(warehouse, "CREATE MACRO sqlcoder.cp_level() AS 1")
    with pytest.raises(sqlcoder.InputError, match="did not make it"):
        sqlcoder.install(warehouse)
    with pytest.raises(sqlcoder.InputError, match="ambiguous"):
        sqlcoder.install(shutil.copy(warehouse, warehouse.with_name("sqlcoder.duckdb")))


@pytest.mark.slow
@pytest.mark.parametrize("method", ["blend", "knn", "centroid", "modal"])
def test_script_equals_python(warehouse, method):
    script = sqlcoder.sql(warehouse, method=method)
    with duckdb.connect(warehouse, read_only=True) as con:
        found = con.sql(script).to_arrow_table()
        coded = sqlcoder.code(con=con, method=method).table
    assert_equal(
        found, coded.filter([each != "given" for each in coded["method"].to_pylist()]).select(found.column_names)
    )


def test_script_without_a_warehouse_reads_the_usual_tables(warehouse):
    with duckdb.connect(warehouse, read_only=True) as con:
        assert_equal(
            con.sql(sqlcoder.sql(method="knn")).to_arrow_table(),
            sqlcoder.predict_cp5_knn("postings", "skills", con=con),
        )
