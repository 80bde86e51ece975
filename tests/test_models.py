from pathlib import Path

import duckdb
import pytest
from definitions import CODE, ID

import sqlcoder

FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "format_1"
ANSWERS = [ID, CODE, "confidence", "method", "runner_up"]


@pytest.fixture
def model_file(warehouse, tmp_path):
    sqlcoder.train(warehouse, model=tmp_path / "model.duckdb", method="centroid")
    return tmp_path / "model.duckdb"


@pytest.mark.slow
@pytest.mark.parametrize(
    "options", [{"method": "centroid"}, {"text": "title", "covariate": "source"}, {"counts_only": True}]
)
def test_a_saved_model_gives_what_coding_directly_gives(warehouse, tmp_path, options):
    trained = sqlcoder.train(warehouse, model=tmp_path / "model.duckdb", **options)
    assert ("holds rows of your data" in str(trained)) == ("text" in options)
    assert sqlcoder.load_model(tmp_path / "model.duckdb").fingerprint == trained.model.fingerprint
    with duckdb.connect(warehouse, read_only=True) as con:
        direct = sqlcoder.code(con=con, **options).table
        unlabelled = con.sql(f"SELECT * EXCLUDE ({CODE}) FROM postings WHERE {CODE} = ''")
        reused = sqlcoder.code(con=con, postings=unlabelled, model=tmp_path / "model.duckdb").table
    assert reused.select(ANSWERS).equals(direct.filter(direct["model_id"].is_valid()).select(ANSWERS))
    assert set(reused["model_id"].to_pylist()) == {trained.model.fingerprint}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("UPDATE pairs SET n_c = n_c + 1 WHERE pair_id = 1", "damaged"),
        ("DROP TABLE pair_skills", "damaged"),
        ("UPDATE sqlcoder_model SET format_version = 3", "newer model format"),
        ("DROP TABLE sqlcoder_model", "not a sqlcoder model"),
        ("DROP TABLE pairs; CREATE VIEW pairs AS SELECT error('ran') AS x", "holds a view"),
        ("DROP TABLE pairs; CREATE TABLE pairs (a INT, b AS (a + 1))", "computed column"),
    ],
)
def test_changed_files_are_refused(model_file, query, change, message):
    query(model_file, change)
    with pytest.raises(sqlcoder.InputError, match=message):
        sqlcoder.load_model(model_file)


def test_truncated_and_foreign_files_are_refused(model_file, warehouse):
    model = sqlcoder.load_model(model_file)
    for content, message in (
        (model_file.read_bytes()[:20_000], "damaged"),
        (b"\x80\x04pickle", "not a sqlcoder model"),
    ):
        model_file.write_bytes(content)
        with pytest.raises(sqlcoder.InputError, match=message):
            sqlcoder.load_model(model_file)
    with pytest.raises(sqlcoder.InputError, match="did not make it"):
        model.save(warehouse)


@pytest.mark.parametrize("kind", ["centroid", "blend"])
def test_format_1_models_open_and_code(kind):
    sources = {name: FORMAT_1 / f"{name}.csv" for name in ("postings", "skills")}
    coded = sqlcoder.code(**sources, model=FORMAT_1 / f"{kind}.duckdb").table.select(ANSWERS[:4]).to_pylist()
    expected = (
        duckdb.read_csv(FORMAT_1 / f"coded_by_{kind}.csv", dtype={ID: "VARCHAR"}).to_arrow_table().select(ANSWERS[:4])
    )
    assert coded == [pytest.approx(row) for row in expected.to_pylist()]


def test_a_format_1_text_model_opens_and_scores(tmp_path):
    adverts = FORMAT_1 / "adverts.csv"
    sqlcoder.text.predict(ads=adverts, model=FORMAT_1 / "text.duckdb", out=tmp_path / "scored.csv")
    found, expected = (duckdb.read_csv(path).fetchall() for path in (tmp_path / "scored.csv", FORMAT_1 / "scored.csv"))
    assert found == [pytest.approx(row) for row in expected]


@pytest.mark.parametrize("bounds", ["thorough", "lean"])
def test_migrated_blend_models_give_the_codes_that_they_gave(tmp_path, bounds):
    """With every kind of token and level of scope, under the bounds for few labels and for many."""
    folder = FORMAT_1 / "blend_with_all_evidence"
    model = sqlcoder.load_model(folder / f"{bounds}.duckdb")
    model.save(tmp_path / "again.duckdb")
    coded = sqlcoder.code(postings=folder / "postings.parquet", model=tmp_path / "again.duckdb").table
    expected = duckdb.read_parquet(str(folder / f"coded_by_{bounds}.parquet")).to_arrow_table()
    assert set(expected["method"].to_pylist()) == {"blend", "blend_parent", "blend_global"}
    assert coded.select(expected.column_names).to_pylist() == [pytest.approx(row) for row in expected.to_pylist()]


@pytest.mark.parametrize(
    "change", ["UPDATE pairs SET n_c = n_c + 1 WHERE pair_id = 1", "UPDATE sqlcoder_model SET fingerprint = 'other'"]
)
def test_a_model_is_checked_whether_or_not_its_quick_checksum_holds(warehouse, tmp_path, query, change):
    path = tmp_path / "model.duckdb"
    trained = sqlcoder.train(warehouse, method="centroid", model=path).model
    as_saved = path.read_bytes()
    query(path, "UPDATE sqlcoder_model SET checksum = 'of another release of DuckDB'")
    assert sqlcoder.load_model(path).fingerprint == trained.fingerprint
    path.write_bytes(as_saved)
    query(path, change)
    with pytest.raises(sqlcoder.InputError, match="does not match its fingerprint"):
        sqlcoder.load_model(path)
