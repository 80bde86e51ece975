"""Nothing that a person made is lost, and a caller's connection neither changes a result nor is changed."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.dataset as ds
import pyarrow.parquet as pq
import pytest
from definitions import CODE, ID

import sqlcoder
from sqlcoder.engine.folders import replacing

FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "format_1"
ROUTES = {
    "a replacement scan": "CREATE VIEW v AS FROM 'own.parquet'",
    "a bare name": "CREATE VIEW v AS FROM own.parquet",
    "views on views": 'CREATE SCHEMA s; CREATE VIEW s."in ner" AS FROM read_parquet([\'o*.parquet\']); CREATE VIEW v AS FROM s."in ner"',
    "a folder": "CREATE VIEW v AS FROM read_parquet('.')",
    "a macro": "CREATE MACRO m() AS TABLE FROM 'own.parquet'; CREATE VIEW v AS FROM m()",
    "a query in a string": "CREATE VIEW v AS FROM query('FROM own.parquet')",
    "a computed path": "CREATE VIEW v AS FROM read_parquet('own' || '.parquet')",
}
OBJECTS = {
    "a relation": lambda con: con.read_parquet("own.parquet").limit(1000),
    "another connection's view": lambda con: duckdb.connect().execute(ROUTES["views on views"]).table("v"),
    "a relation in a query": lambda con: in_query(con, con.read_parquet("own.parquet")),
    "a dataset in a query": lambda con: in_query(con, ds.dataset("own.parquet")),
    "a registered dataset": lambda con: con.register("held", ds.dataset("own.parquet")) and "held",
    "a dataset": lambda con: ds.dataset("own.parquet"),
    "a lazy frame": lambda con: pl.scan_parquet("own.parquet"),
}


def in_query(con, variable):
    return con.sql("FROM variable LIMIT 1000")


@pytest.mark.slow
@pytest.mark.parametrize("route", [*ROUTES, *OBJECTS])
def test_an_output_never_lands_on_a_file_behind_a_source(jobs, route, tmp_path_factory):
    jobs.to_parquet("own.parquet")
    with duckdb.connect() as con:
        con.execute(ROUTES.get(route, "SELECT 1")).fetchall()
        job = {"con": con, "postings": OBJECTS[route](con) if route in OBJECTS else "v", "method": "modal"}
        with pytest.raises(sqlcoder.InputError, match="an input of this job"):
            sqlcoder.code(**job, out="own.parquet", overwrite=True)
        for _ in range(2):
            sqlcoder.code(**job, out=tmp_path_factory.getbasetemp() / "coded.parquet")
    assert "truth" in pd.read_parquet("own.parquet")


def test_an_output_never_lands_on_a_table_folder_or_database_that_is_read(jobs):
    with duckdb.connect("w.duckdb") as con:
        con.from_df(jobs).create("old")
        con.execute(f"CREATE TABLE new AS FROM old; CREATE VIEW v AS FROM new UNION ALL FROM old WHERE {ID} > 'z'")
        for postings in ("v", con.table("old"), con.sql("FROM v"), con.cursor().table("v")):
            with pytest.raises(sqlcoder.InputError, match="is an input"):
                sqlcoder.code(con=con, postings=postings, into="old", overwrite=True)
        with pytest.raises(sqlcoder.InputError, match="is an input"):
            sqlcoder.train(con=con, postings="old", model="w.duckdb", overwrite=True)
    jobs.to_parquet("parts", partition_cols=["truth"])
    with pytest.raises(sqlcoder.InputError, match="in a folder that is an input"):
        sqlcoder.code(postings="parts", out="parts/coded.parquet")


@pytest.mark.parametrize("out", ["o.parquet", "o.csv", "o.xlsx"])
def test_one_command_does_not_replace_anothers_file(jobs, out):
    coded = sqlcoder.code(postings=jobs, method="modal").table
    sqlcoder.totals(coded=coded, out=out)
    sqlcoder.totals(coded=coded, out=out, postings=jobs, by="truth")
    before = Path(out).read_bytes()
    for job in (sqlcoder.code, sqlcoder.crosswalk):
        with pytest.raises(sqlcoder.InputError, match="this command did not make it"):
            job(postings=jobs, out=out)
    assert Path(out).read_bytes() == before


def test_a_file_of_format_1_is_known_by_its_columns(jobs):
    with replacing(Path("coded.csv")) as draft:
        shutil.copy(FORMAT_1 / "coded_by_blend.csv", draft)
    with pytest.raises(sqlcoder.InputError, match="did not make it"):
        sqlcoder.crosswalk(postings=jobs, out="coded.csv")
    sqlcoder.code(postings=jobs, method="modal", out="coded.csv")
    assert len(pd.read_csv("coded.csv")) == 90


def test_a_parquet_file_or_a_report_that_was_saved_again_is_kept(jobs):
    sqlcoder.code(postings=jobs, method="modal", out="o.parquet")
    pq.write_table(pq.read_table("o.parquet").slice(1), "o.parquet")
    with pytest.raises(sqlcoder.InputError, match="changed since"):
        sqlcoder.code(postings=jobs, method="modal", out="o.parquet")
    job = {"postings": jobs, "method": "modal", "repeats": 1}
    sqlcoder.evaluate(**job, report="a.html")
    sqlcoder.evaluate(**job, report=shutil.copy("a.html", "b.html"))
    Path("a.html").write_text(Path("a.html").read_text("utf-8").replace("<h2>", "<h2>My "), "utf-8")
    with pytest.raises(sqlcoder.InputError, match="changed since"):
        sqlcoder.evaluate(**job, report="a.html")


EDITS = [
    f"UPDATE coded_postings SET {CODE} = '9.9' WHERE method LIKE 'blend%' AND {ID} LIKE '%1'",
    f"DELETE FROM coded_postings WHERE {ID} LIKE '%1'",
    "UPDATE coded_postings SET method = 'reviewed' WHERE confidence < 0.9",
]


@pytest.mark.slow
@pytest.mark.parametrize("edit", [*EDITS, "UPDATE coded_postings SET needs_review = TRUE", "DELETE FROM coded_postings_probabilities WHERE probability < 0.1"])  # fmt: skip
def test_an_edited_result_is_not_replaced_unasked(warehouse, query, edit):
    sqlcoder.code(warehouse, counts_only=True)
    query(warehouse, edit)
    before = warehouse.read_bytes()
    with pytest.raises(sqlcoder.InputError, match="were edited"):
        sqlcoder.code(warehouse, method="modal", incremental=True)
    assert warehouse.read_bytes() == before
    sqlcoder.code(warehouse, method="modal", overwrite=True)
    sqlcoder.code(warehouse, method="modal")


@pytest.mark.parametrize("edit", [None, *EDITS])
def test_a_result_of_format_1_is_updated_unless_it_was_edited(tmp_path, query, edit):
    warehouse = shutil.copy(FORMAT_1 / "warehouse.duckdb", tmp_path)
    if edit is None:
        assert "Coded 0 new or changed postings, and kept 30" in str(sqlcoder.code(warehouse, incremental=True))
        assert "has no" not in str(sqlcoder.compare(warehouse, before="first", level=2))
        assert query(warehouse, "SELECT count(given_code), count(DISTINCT model_id) FROM coded_postings") == [(60, 1)]
        return
    query(warehouse, edit.replace("< 0.9", "< 1"))
    with pytest.raises(sqlcoder.InputError, match="were edited"):
        sqlcoder.code(warehouse)


@pytest.mark.parametrize("added", [["cp2021_id_level_4"], ["cp2021_id_level_4", "confidence_level_4"]])
def test_a_level_that_a_user_added_to_a_result_of_format_1_is_not_lost(tmp_path, query, added):
    warehouse = shutil.copy(FORMAT_1 / "warehouse.duckdb", tmp_path)
    query(warehouse, "".join(f"ALTER TABLE coded_postings ADD {name} VARCHAR DEFAULT 'mine';" for name in added))
    with pytest.raises(sqlcoder.InputError, match='"cp2021_id_level_4" was added'):
        sqlcoder.code(warehouse, level=4)


def test_a_result_does_not_take_the_place_of_probabilities(warehouse):
    sqlcoder.code(warehouse, counts_only=True)
    with pytest.raises(sqlcoder.InputError, match="probabilities of another result"):
        sqlcoder.code(warehouse, method="modal", into="coded_postings_probabilities")


@pytest.mark.slow
@pytest.mark.parametrize(
    "addition",
    [
        "CREATE SCHEMA mine; CREATE TABLE mine.notes AS SELECT 1",
        "CREATE TABLE notes AS SELECT 1",
        "CREATE MACRO mine() AS 1",
        "COMMENT ON TABLE pairs IS 'approved'",
        "ALTER TABLE sqlcoder_model ADD COLUMN approved_by TEXT",
    ],
)
def test_a_model_file_that_was_added_to_is_not_replaced_unasked(jobs, query, addition):
    job = {"postings": jobs, "method": "centroid", "model": "m.duckdb"}
    for _ in range(2):
        model = sqlcoder.train(**job).model
    query("m.duckdb", addition)
    for save in (lambda: sqlcoder.train(**job), lambda: model.save("m.duckdb")):
        with pytest.raises(sqlcoder.InputError, match="changed since"):
            save()


def test_train_does_not_replace_a_text_model(jobs):
    with pytest.raises(sqlcoder.InputError, match="did not make it"):
        sqlcoder.train(postings=jobs, model=shutil.copy(FORMAT_1 / "text.duckdb", "m.duckdb"))


def is_locked(path):
    opening = f"import duckdb; duckdb.connect({str(path)!r})"
    return b"lock" in subprocess.run([sys.executable, "-c", opening], capture_output=True).stderr


@pytest.mark.parametrize("read_only", [False, True])
def test_the_callers_lock_survives(jobs, read_only):
    model = sqlcoder.train(postings=jobs, method="centroid", model="m.duckdb").model
    with duckdb.connect() as con:
        con.execute(f"ATTACH 'm.duckdb' AS held (READ_ONLY {read_only})")
        assert sqlcoder.load_model("m.duckdb").fingerprint == model.fingerprint
        for job in (
            lambda: sqlcoder.code("m.duckdb"),
            lambda: sqlcoder.demo("m.duckdb"),
            lambda: model.save("m.duckdb", overwrite=True),
            lambda: sqlcoder.evaluate(postings=jobs, report="m.duckdb"),
        ):
            with pytest.raises(sqlcoder.InputError, match="open in this process"):
                job()
        assert is_locked("m.duckdb")


SETTINGS = """
SET default_order = 'DESC'; SET default_null_order = 'NULLS_FIRST'; SET default_collation = 'nocase';
SET GLOBAL integer_division = true; SET TimeZone = 'Pacific/Auckland'; SET SESSION arrow_large_buffer_size = true;
SET preserve_insertion_order = false; SET ieee_floating_point_ops = false
"""
STATE = "SELECT name, value FROM duckdb_settings() ORDER BY name ASC"


@pytest.mark.slow
def test_a_connections_settings_change_nothing_and_are_put_back(warehouse):
    with duckdb.connect(warehouse) as con:
        con.execute(
            "CREATE VIEW v AS SELECT * REPLACE ((grab_date || ' 23:30:00+00')::TIMESTAMPTZ AS grab_date) FROM postings"
        )

        def results():
            coded = sqlcoder.code(con=con, postings="v").table
            totals = sqlcoder.totals(con=con, coded=coded, postings="v", by="month").table
            return coded, totals, sqlcoder.predict_cp5_knn("v", "skills", con=con, dense_budget=50_000)

        expected = results()
        before = con.execute(SETTINGS).execute(STATE).fetchall()
        assert results() == expected
        assert con.execute(STATE).fetchall() == before
        con.execute("BEGIN")
        with pytest.raises(sqlcoder.InputError, match="digits may be lost"):
            sqlcoder.code(con=con, postings=pa.table({ID: [1.5], CODE: ["a"], "idesco_level_5": ["g"]}))
        assert con.execute("ROLLBACK").execute(STATE).fetchall() == before
        con.execute("SET GLOBAL default_order = 'ASC'")
        assert con.execute("SELECT prefix(current_setting('default_order'), 'ASC')").fetchall() == [(True,)]


def test_a_macro_refuses_settings_that_would_change_it(warehouse, query):
    sqlcoder.install(warehouse)
    call = "FROM sqlcoder.build_esco_cp_crosswalk('postings')"
    for setting in SETTINGS.split(";")[:3]:
        with pytest.raises(duckdb.Error, match="would change the result"):
            query(warehouse, f"{setting}; {call}")
    with duckdb.connect(warehouse) as con:
        expected = con.execute(call).fetchall()
        con.execute("SET integer_division = true")  # it acts when SQL is parsed, which a macro has been
        assert con.execute(call).fetchall() == expected
        with pytest.raises(duckdb.Error, match="would change the result"):
            con.execute(sqlcoder.sql(method="modal"))


def test_the_machines_time_zone_changes_nothing(jobs):
    jobs.assign(grab_date=pd.Timestamp("2026-01-31 23:30", tz="UTC")).to_parquet("p.parquet")
    sqlcoder.code(postings="p.parquet", method="modal", out="o.parquet")
    command = [
        sys.executable,
        "-m",
        "sqlcoder",
        "totals",
        "--coded",
        "o.parquet",
        "--postings",
        "p.parquet",
        "--by",
        "month",
    ]
    printed = subprocess.run(command, env=os.environ | {"TZ": "Europe/Rome"}, capture_output=True, text=True).stdout
    assert "2026-01" in printed and "2026-02" not in printed


def test_a_sheet_holds_every_cell_or_is_refused(tmp_path):
    ads = pa.table({"id": ["a"], "tags": [["x"]], "number": [2**60], "text": ["word " * 10_000], "salary": ["30000"]})
    with pytest.raises(sqlcoder.InputError, match='column "text" has 50,000 in the row of "a"'):
        sqlcoder.text.eligible(ads=ads, out=tmp_path / "o.xlsx")
    assert not list(tmp_path.iterdir())
    sqlcoder.text.eligible(ads=ads.drop_columns("text"), out=tmp_path / "o.xlsx")
    (row,) = sqlcoder.text.eligible(ads=tmp_path / "o.xlsx").table.to_pylist()
    assert row == {"id": "a", "tags": "['x']", "number": str(2**60), "salary": "30000"}


def test_a_source_that_the_method_does_not_read_is_still_an_input(warehouse, query, tmp_path):
    query(warehouse, f"COPY skills TO '{tmp_path / 's.parquet'}'")
    for job in ({"into": "skills"}, {"skills": tmp_path / "s.parquet", "out": tmp_path / "s.parquet"}):
        with pytest.raises(sqlcoder.InputError, match="is an input"):
            sqlcoder.code(warehouse, method="modal", overwrite=True, **job)


def test_indexes_and_comments_on_a_result_survive(warehouse, query):
    sqlcoder.code(warehouse, method="modal")
    query(
        warehouse,
        f"CREATE UNIQUE INDEX by_id ON coded_postings ({ID}); COMMENT ON COLUMN coded_postings.method IS 'how'",
    )
    sqlcoder.code(warehouse, method="knn")
    assert query(warehouse, "SELECT index_name, is_unique FROM duckdb_indexes()") == [("by_id", True)]
    assert query(warehouse, "SELECT column_name, comment FROM duckdb_columns() WHERE comment <> ''") == [
        ("method", "how")
    ]


def test_profiles_do_not_replace_a_blend_model(jobs):
    with pytest.raises(sqlcoder.InputError, match="did not make it"):
        sqlcoder.build_cp_profiles(jobs).save(shutil.copy(FORMAT_1 / "blend.duckdb", "m.duckdb"))
