"""`install --model`, and the macro `code`."""

import shutil
from pathlib import Path

import duckdb
import pyarrow as pa
import pytest
from definitions import CODE, ID

import sqlcoder

FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "format_1"
OUR_TABLES = "SELECT count(*) FROM duckdb_tables() WHERE schema_name = 'sqlcoder'"


def expected(con, **options):
    return sqlcoder.code(con=con, **options).table.drop_columns(["run_id", "model_id"]).to_pylist()


def called(con, call):
    return con.sql(f"FROM {call}").to_arrow_table().to_pylist()


@pytest.mark.slow
def test_the_macro_gives_what_the_command_gives_with_no_model_file(warehouse, tmp_path, query):
    listed = pa.table({"code": [code for (code,) in query(warehouse, "SELECT DISTINCT code FROM truth")]})
    query(warehouse, f"UPDATE postings SET {CODE} = '2.1' WHERE {CODE} = '' AND {ID} LIKE '%7'")
    path = tmp_path / "model.duckdb"
    model = sqlcoder.train(warehouse, model=path, text="title", covariate="source", classification=listed).model
    sqlcoder.install(warehouse, model=path)
    path.unlink()
    with duckdb.connect(warehouse, read_only=True) as con:
        rows = expected(con, model=model, target_accuracy=0.9)
    assert {row["needs_review"] for row in rows} == {True, False} and "2.1" in {row["given_code"] for row in rows}
    with duckdb.connect() as con:
        con.execute(f"ATTACH '{warehouse}' AS oja (READ_ONLY)")
        call = "oja.sqlcoder.code('oja.postings', 'oja.skills', target_accuracy := 0.9, database := 'oja')"
        assert called(con, call) == rows


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["blend", "centroid"])
def test_models_of_format_1_are_installed_kept_and_removed(tmp_path, kind):
    model = shutil.copy(FORMAT_1 / f"{kind}.duckdb", tmp_path)
    with duckdb.connect() as con:
        for name in ("postings", "skills"):
            con.execute(f"CREATE TABLE {name} AS FROM read_csv('{FORMAT_1 / name}.csv', all_varchar = TRUE)")
        sqlcoder.install(con, model=model)
        sqlcoder.install(con)
        assert called(con, "sqlcoder.code('postings', 'skills')") == expected(con, model=model)
        con.execute("CREATE VIEW lacking AS SELECT * EXCLUDE (idsector) FROM postings")
        with pytest.raises(duckdb.Error, match='a column "idsector", which lacking does not have'):
            called(con, "sqlcoder.code('lacking', 'skills')")
        sqlcoder.uninstall(con)
        assert con.sql(OUR_TABLES).fetchall() == [(0,)]


def test_a_table_of_the_users_is_not_replaced():
    with duckdb.connect() as con:
        con.execute("CREATE SCHEMA sqlcoder; CREATE TABLE sqlcoder.code_pairs AS SELECT 1 AS mine")
        with pytest.raises(sqlcoder.InputError, match="did not make it"):
            sqlcoder.install(con, model=FORMAT_1 / "centroid.duckdb")
        assert con.sql(OUR_TABLES).fetchall() == con.sql("FROM sqlcoder.code_pairs").fetchall() == [(1,)]
