"""`code` from end to end: destinations, the caller's connection, and the star schema."""

import csv

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from definitions import CODE, GROUP, ID
from python_calamine import CalamineWorkbook

import sqlcoder

STAR = """
CREATE TABLE dim_esco_skill AS
    SELECT 'k' || row_number() OVER () AS idescoskill_level_3, * FROM (SELECT DISTINCT escoskill_level_3 FROM skills);
CREATE TABLE fact_skills AS SELECT 's' AS snapshot_id, general_id, idescoskill_level_3 FROM skills NATURAL JOIN dim_esco_skill;
CREATE TABLE dim_esco_occupation AS SELECT DISTINCT idesco_level_5, esco_level_5, idesco_level_4 FROM postings;
CREATE TABLE dim_cp2021 AS SELECT DISTINCT COLUMNS('cp2021') FROM postings WHERE cp2021_id_level_5 <> '';
CREATE TABLE fact_postings AS SELECT snapshot_id, general_id, grab_date, idesco_level_5, cp2021_id_level_5, idsector, source
    FROM postings, (VALUES ('a'), ('b')) AS snapshots (snapshot_id);
DROP TABLE postings;
DROP TABLE skills;
"""
ANSWERS = f"SELECT {ID}, {CODE}, confidence, method FROM coded_postings ORDER BY ALL"


def test_the_command_codes_a_warehouse(cli, warehouse, query):
    status, printed = cli("code", warehouse, "--method", "knn")
    assert status == 0
    assert "2,000 postings" in printed and "coded_postings" in printed and "no_match" in printed
    given = "SELECT count(*) FROM coded_postings NATURAL JOIN postings WHERE method = 'given'"
    assert query(warehouse, given) == query(warehouse, f"SELECT count(*) FROM postings WHERE {CODE} <> ''")
    tables = " ".join(name for (name,) in query(warehouse, "SHOW TABLES"))
    assert tables == "adverts coded_postings postings ratings skills sqlcoder_runs truth"


@pytest.mark.parametrize(
    "arguments",
    [
        ["--restrictor", "nope"],
        ["--method", "nope"],
        ["--method", "knn", "--k", "0"],
        ["--rescue"],
        ["--memory-limit", "lots"],
        ["--into", "postings", "--overwrite"],
        ["--into", "truth"],
        ["--into", "nowhere.t"],
        ["--out", "x.pdf"],
        ["--sector", "nope"],
        ["--postings", "missing.csv"],
        ["--text", CODE],
        ["--model", "missing.duckdb"],
    ],
)
def test_a_bad_request_gets_one_message_and_changes_nothing(cli, warehouse, arguments):
    before = warehouse.read_bytes()
    status, printed = cli("code", warehouse, *arguments)
    assert status == 2
    assert printed.startswith("error: ") and "Traceback" not in printed
    assert warehouse.read_bytes() == before


@pytest.mark.parametrize("suffix", ["parquet", "csv", "xlsx"])
def test_files_keep_codes_as_text_and_only_ours_are_replaced(tmp_path, suffix):
    postings = pa.table({ID: ["007", "=1+1", "-aB"], GROUP: ["g"] * 3, CODE: ["0110", None, None]})
    out = tmp_path / f"coded.{suffix}"
    job = {"postings": postings, "skills": "none", "method": "modal", "out": out}
    out.write_text("my notes")
    with pytest.raises(sqlcoder.InputError, match="did not make it"):
        sqlcoder.code(**job)
    sqlcoder.code(**job, overwrite=True)
    sqlcoder.code(**job)
    rows = {
        "parquet": lambda: [list(row.values()) for row in pq.read_table(out).to_pylist()],
        "csv": lambda: list(csv.reader(out.read_text().splitlines()))[1:],
        "xlsx": lambda: CalamineWorkbook.from_path(out).get_sheet_by_index(0, load_merged_cells=False).to_python()[1:],
    }[suffix]()
    assert [row[:2] for row in rows] == [
        ["-aB", "0110"],
        ["007", "0110"],
        ["'=1+1" if suffix == "csv" else "=1+1", "0110"],
    ]
    with pytest.raises(sqlcoder.InputError, match="is an input"):
        sqlcoder.code(**job | {"postings": out, "restrictor": "none"}, overwrite=True)
    assert list(tmp_path.iterdir()) == [out]


def test_a_table_behind_a_source_view_is_an_input(warehouse, query):
    query(warehouse, "CREATE VIEW recent AS FROM postings")
    with pytest.raises(sqlcoder.InputError, match="is an input"):
        sqlcoder.code(warehouse, postings="recent", into="postings", overwrite=True)


@pytest.mark.parametrize("method", ["blend", "knn", "centroid", "modal"])
def test_nothing_to_code_and_no_rows(method):
    postings = pa.table({ID: ["1"], GROUP: ["g"], CODE: ["x"]})
    for rows, expected in ((postings, ["given"]), (postings.slice(0, 0), [])):
        assert sqlcoder.code(postings=rows, skills="none", method=method).table["method"].to_pylist() == expected


@pytest.mark.parametrize("read_only", [True, False])
def test_a_connection_is_left_as_it_was(warehouse, read_only):
    state = "SELECT table_name FROM information_schema.tables UNION ALL SELECT database_name FROM duckdb_databases() "
    state += "UNION ALL SELECT name || value FROM duckdb_settings() ORDER BY ALL"
    with duckdb.connect(warehouse, read_only=read_only) as con:
        before = con.execute(state).fetchall()
        expected = sqlcoder.predict_cp5_knn(con.table("postings"), "skills", con=con)
        with pytest.raises(sqlcoder.InputError):
            sqlcoder.predict_cp5_knn("postings", pa.table({ID: ["?"], "escoskill_level_3": ["a"]}), con=con)
        assert con.execute(state).fetchall() == before
        con.execute("BEGIN")
        assert sqlcoder.predict_cp5_knn("postings", "skills", con=con, dense_budget=50_000).equals(expected)
        assert con.execute(state).fetchall() == before
        con.execute("COMMIT")


@pytest.mark.slow
@pytest.mark.parametrize("label", ["escoskill_level_3", "esco_v010200_label"])
def test_the_star_schema_needs_no_set_up(warehouse, query, label):
    sqlcoder.code(warehouse, covariate="source")
    flat = query(warehouse, ANSWERS)
    query(warehouse, f"{STAR} ALTER TABLE dim_esco_skill RENAME escoskill_level_3 TO {label}")
    assert "Read the itaposts star schema. Covariates: source." in sqlcoder.code(warehouse).notes
    assert query(warehouse, ANSWERS) == flat
    official = pa.table({"idesco_level_4": ["2512"]})
    assert (
        sqlcoder.crosswalk(warehouse, unmapped=True, official=official).table["nome_3"][0].as_py().startswith("Class ")
    )
    assert sqlcoder.explain(warehouse, posting=flat[0][0]).candidates["label"].null_count == 0


def test_settings_file(cli, warehouse, tmp_path):
    config = tmp_path / "monthly.toml"
    config.write_text('warehouse = "oja.duckdb"\nmonths = 2\n[code]\nmethod = "modal"\nout = "coded.csv"\n')
    assert "centroid" in cli("code", "--config", config, "--method", "centroid")[1]
    assert (tmp_path / "coded.csv").exists()
    config.write_text('metod = "knn"')
    assert '"metod", which is not an option' in cli("code", warehouse, "--config", config)[1]


@pytest.mark.slow
def test_the_demo_replaces_only_itself(cli, tmp_path, query):
    path = tmp_path / "demo.duckdb"
    for _ in range(2):
        status, printed = cli("demo", path, "--scale", 0.02)
        assert status == 0 and "synthetic" in printed
    assert query(path, "SELECT tags['storage_version'] FROM duckdb_databases() WHERE database_name = 'demo'") == [
        ("v1.0.0+",)
    ]
    query(path, "CREATE TABLE mine AS SELECT 1")
    assert "did not make it" in cli("demo", path)[1]


def test_options_without_effect_are_named(cli, warehouse):
    assert "--top-k has no effect without --unmapped" in cli("crosswalk", warehouse, "--top-k", 5)[1]
    assert "--text has no effect on modal" in cli("code", warehouse, "--method", "modal", "--text", "title")[1]
    said = cli("evaluate", warehouse, "--method", "modal", "--repeats", 5, "--months", 2)[1]
    assert "--repeats has no effect" in said
    assert "--months" not in said


def test_two_outputs_cannot_share_a_file(cli, warehouse, tmp_path):
    status, said = cli("code", warehouse, "--out", tmp_path / "a.csv", "--probabilities", tmp_path / "." / "a.csv")
    assert (status, "same file" in said, (tmp_path / "a.csv").exists()) == (2, True, False)


def test_paths_may_start_at_home(monkeypatch, warehouse):
    monkeypatch.setenv("HOME", str(warehouse.parent))
    sqlcoder.train("~/oja.duckdb", method="centroid", model="~/model.duckdb")
    sqlcoder.code("~/oja.duckdb", model="~/model.duckdb", out="~/coded.csv")
    assert {"model.duckdb", "coded.csv"} <= {path.name for path in warehouse.parent.iterdir()}


def test_a_file_that_was_edited_in_place_is_kept(warehouse, tmp_path):
    out = tmp_path / "coded.csv"
    sqlcoder.code(warehouse, method="modal", out=out)
    edited = out.read_text().replace("1", "2")
    out.write_text(edited)
    with pytest.raises(sqlcoder.InputError, match="changed since"):
        sqlcoder.code(warehouse, method="modal", out=out)
    assert out.read_text() == edited


def test_a_copied_parquet_result_is_still_ours(warehouse, tmp_path):
    sqlcoder.code(warehouse, method="modal", out=tmp_path / "a.parquet")
    (tmp_path / "b.parquet").write_bytes((tmp_path / "a.parquet").read_bytes())
    assert "b.parquet" in sqlcoder.code(warehouse, method="modal", out=tmp_path / "b.parquet").destination


def test_a_column_added_to_the_result_is_not_lost(warehouse, query):
    sqlcoder.code(warehouse, method="modal")
    query(warehouse, "ALTER TABLE coded_postings ADD COLUMN remark TEXT DEFAULT 'mine'")
    with pytest.raises(sqlcoder.InputError, match='"remark" was added'):
        sqlcoder.code(warehouse, method="modal")
    assert query(warehouse, "SELECT DISTINCT remark FROM coded_postings") == [("mine",)]


def test_totals_refuse_the_probabilities_of_another_run(warehouse, tmp_path):
    files = {"coded": tmp_path / "coded.csv", "probabilities": tmp_path / "likely.csv"}
    sqlcoder.code(warehouse, out=files["coded"], probabilities=files["probabilities"])
    assert sum(sqlcoder.totals(**files).table["total"].to_pylist()) == pytest.approx(2000)
    sqlcoder.code(warehouse, method="modal", out=files["coded"])
    with pytest.raises(sqlcoder.InputError, match="not those of this result"):
        sqlcoder.totals(**files)
