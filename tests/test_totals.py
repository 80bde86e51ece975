"""Totals as they are published: what adds up, how tables are shaped, and when there is no interval."""

import re
import shutil
from pathlib import Path

import duckdb
import pandas as pd
import pytest
from definitions import CODE, ID
from python_calamine import CalamineWorkbook

import sqlcoder
from sqlcoder.counting import estimator
from sqlcoder.counting.movers import find_movers, halves

FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "format_1"
# Cities differ by occupation, which the model cannot see.
PLACES = f"""
ALTER TABLE postings ADD idcity VARCHAR;
UPDATE postings SET idcity = {ID}::INT % 3;
UPDATE postings SET idcity = 0 FROM (SELECT {ID} AS id, code FROM truth UNION SELECT {ID}, nullif({CODE}, '') FROM postings)
    WHERE id = {ID} AND code < '4' AND {ID}::INT % 5 > 0;
CREATE TABLE dim_geography AS FROM (VALUES ('0', 'Lodi', 'North'), ('1', 'Como', 'North'), ('2', 'Bari', 'South'))
    AS places (idcity, province, region);
CREATE TABLE dim_cp2021 AS SELECT DISTINCT {CODE}, left({CODE}, 1) AS cp2021_id_level_1,
    '=Group ' || left({CODE}, 1) AS cp2021_level_1 FROM postings WHERE {CODE} <> '';
"""


@pytest.fixture(scope="module")
def coded_file(demo_file, tmp_path_factory):
    path = shutil.copy(demo_file, tmp_path_factory.mktemp("coded") / "oja.duckdb")
    with duckdb.connect(path) as con:
        con.execute(PLACES)
    sqlcoder.train(path, model=path.with_name("model.duckdb"))
    sqlcoder.code(path, model=path.with_name("model.duckdb"))
    return path


@pytest.fixture
def coded(coded_file, tmp_path):
    return shutil.copy(coded_file, tmp_path / "oja.duckdb")


def totals(*arguments, **options):
    return sqlcoder.totals(*arguments, **options).table.to_pandas()


def assert_same_sums(one, other, *keys):
    one, other = (each.groupby(list(keys)).total.sum() for each in (one, other))
    assert one.sub(other, fill_value=0).abs().max() < 1e-4


@pytest.mark.slow
def test_codes_levels_and_cells_add_up(coded, query):
    whole, both = totals(coded), totals(coded, by=["region", "quarter"])
    assert whole.total.sum() == pytest.approx(2000) and whole.counted.sum() == 2000 and whole[CODE].notna().all()
    assert_same_sums(whole, both, CODE)
    assert_same_sums(both, totals(coded, by="region"), CODE, "region")
    sizes = "SELECT region, count(*) FROM postings NATURAL JOIN dim_geography GROUP BY 1"
    assert both.groupby("region").total.sum().to_dict() == pytest.approx(dict(query(coded, sizes)))
    months = totals(coded, by="month")
    months["quarter"] = pd.PeriodIndex(months.month, freq="Q").strftime("%Y-Q%q")
    assert_same_sums(both, months, CODE, "quarter")
    assert_same_sums(
        totals(coded, since="2025-Q2", until="2025-05"), months[months.month.isin(["2025-04", "2025-05"])], CODE
    )
    assert (both.lower >= both.total - both.imputed - 1e-9).all() and (both.lower <= both.total).all()
    assert (both.total <= both.upper).all() and (both.lower < both.upper)[both.imputed > 0].all()


def test_several_levels_have_subtotals_labels_and_a_workbook(coded, tmp_path):
    found = totals(coded, level=[3, 1], until=2025, out=tmp_path / "t.xlsx", report=tmp_path / "t.html")
    assert list(found)[:4] == ["level", "cp2021_id_level_1", "cp2021_id_level_3", "label"]
    assert found.iloc[:2, :4].fillna("").to_numpy().tolist() == [
        [1, "2", "", "=Group 2"],
        [3, "2", "2.1.1", "Class 2.1.1"],
    ]
    assert_same_sums(found[found.level == 1], found[found.level == 3], "cp2021_id_level_1")
    book = CalamineWorkbook.from_path(tmp_path / "t.xlsx")
    (header, first, *_), about = (
        book.get_sheet_by_index(0, load_merged_cells=False).to_python(),
        dict(book.get_sheet_by_name("About", load_merged_cells=False).to_python()),
    )
    row = dict(zip(header, first, strict=True))
    assert (row["label"], row["total"], row["upper"]) == ("=Group 2", round(found.total[0], 1), -(-found.upper[0] // 1))
    assert about["Period"].endswith("December 2025") and about["Run"].startswith("1-") and "blend" in about["Method"]
    assert about["Model"] == sqlcoder.load_model(coded_model(coded)).fingerprint
    page, top = " ".join((tmp_path / "t.html").read_text("utf-8").split()), found[found.level == 3].nlargest(1, "total")
    assert f"is {top.label.item()} [{top.cp2021_id_level_3.item()}], with about {top.total.item():,.0f} (" in page
    assert page.count("<img") == 2 and str(tmp_path) not in page and not re.search("(src|href)=.http", page)


def coded_model(warehouse):
    with duckdb.connect(warehouse) as con:
        return con.sql("SELECT parameters ->> '$.sources.model' FROM sqlcoder_runs").fetchall()[0][0]


@pytest.mark.slow
def test_the_correction_travels_in_files_and_frames(coded, tmp_path):
    expected, files = totals(coded), {"coded": tmp_path / "coded.csv", "probabilities": tmp_path / "likely.csv"}
    sqlcoder.code(coded, model=coded_model(coded), out=files["coded"], probabilities=files["probabilities"])
    pd.testing.assert_frame_equal(totals(coded, **files), expected)
    frames = {name: pd.read_csv(path, dtype={ID: str}).sample(frac=1, random_state=1) for name, path in files.items()}
    pd.testing.assert_frame_equal(totals(coded, **frames, threads=3), expected)
    for name, frame in frames.items():
        frame.to_csv(files[name], sep=";", decimal=",", index=False)
    pd.testing.assert_frame_equal(totals(coded, **files), expected)
    respelled = {name: frame.replace("8.1.3.1.0", "8.1.3.1") for name, frame in frames.items()}
    for given, message in (
        (respelled, '"8.1.3.1", which'),
        (frames | {"probabilities": [files["probabilities"]] * 2}, "more than once"),
    ):
        with pytest.raises(sqlcoder.InputError, match=message):
            sqlcoder.totals(**given)
    for given, reason in (
        ({"coded": frames["coded"]}, "were not given"),
        (frames | {"probabilities": frames["probabilities"].drop(columns="correction")}, "lack their correction"),
        (frames | {"probabilities": frames["probabilities"].query(f"not {ID}.str.endswith('77')")}, "no probabilities"),
    ):
        found = sqlcoder.totals(**given)
        assert reason in found.notes[0] and found.table["lower"].null_count == found.table.num_rows
        assert sum(found.table["total"].to_pylist()) == pytest.approx(2000)


def test_other_methods_and_runs_of_the_first_release_have_no_bounds(warehouse, tmp_path):
    sqlcoder.code(warehouse, method="modal")
    found = sqlcoder.totals(warehouse)
    assert "only blend" in found.notes[0] and found.table["total"].to_pylist() == found.table["counted"].to_pylist()
    earlier = shutil.copy(FORMAT_1 / "warehouse.duckdb", tmp_path)
    sqlcoder.code(earlier, incremental=True)
    for coded in ("first", "coded_postings"):
        found = sqlcoder.totals(earlier, coded=coded)
        assert "earlier release" in found.notes[0] and set(found.table["upper"].to_pylist()) == {None}
        assert sum(found.table["total"].to_pylist()) == pytest.approx(90)


def test_a_code_that_was_edited_in_the_result_is_certain(coded, query):
    query(coded, f"UPDATE coded_postings SET {CODE} = '9.9' WHERE {ID} IN (SELECT {ID} FROM truth LIMIT 7)")
    assert totals(coded).iloc[-1][[CODE, "total", "lower"]].tolist() == ["9.9", 7, 7]


def test_a_large_table_is_worked_out_at_its_own_level_or_refused(coded, monkeypatch):
    expected = totals(coded, level=1)
    monkeypatch.setattr(estimator, "FINEST_GRID", 10)
    assert_same_sums(totals(coded, level=1, by="year"), expected, "cp2021_id_level_1")
    monkeypatch.setattr(estimator, "MOST_ROWS", 30)
    with pytest.raises(sqlcoder.InputError, match="3 cells by 24 codes"):
        totals(coded, by="year")


@pytest.mark.parametrize(
    ("period", "message"),
    [({"since": "06/2026"}, "takes 2026, 2026-Q2"), ({"until": "2026-13"}, "takes"), ({"since": 2026, "until": 2025}, "is after")],
)  # fmt: skip
def test_a_period_that_cannot_be_is_refused(period, message):
    with pytest.raises(sqlcoder.InputError, match=message):
        sqlcoder.totals(**period)


@pytest.mark.slow
def test_a_frozen_period_gives_the_same_tables_whatever_becomes_of_its_sources(coded, query, tmp_path):
    options, model = {"level": [1, 5], "by": ["province", "month"]}, coded_model(coded)
    published = sqlcoder.totals(coded, since="2025-07", until="2025-12", **options).table
    sqlcoder.freeze(coded, name="h2", since="2025-07", until="2025-12")
    sqlcoder.freeze(coded, name="next", since=2026)
    with pytest.raises(sqlcoder.InputError, match="frozen for different periods"):
        sqlcoder.compare(coded, before="h2", after="next")
    cut = sqlcoder.totals(coded, coded="h2", since=2025, by="quarter", report=tmp_path / "h2.html")
    assert "Only the postings from 2025-07-01 to 2025-12-31 are counted" in " ".join(cut.notes)
    assert re.findall(r"2025-Q\d(?= \()", (tmp_path / "h2.html").read_text("utf-8")) == ["2025-Q3", "2025-Q4"]
    query(coded, "DROP TABLE postings; DROP TABLE dim_geography; DROP TABLE dim_cp2021; DROP TABLE coded_postings")
    assert sqlcoder.totals(coded, coded="h2", postings="skills", **options).table.equals(published)
    assert query(coded, "SELECT count(*) FROM frozen_h2") == [(sum(published["counted"].to_pylist()) / 2,)]
    with pytest.raises(sqlcoder.InputError, match="frozen with the postings from 2025-07-01 to 2025-12-31 only"):
        sqlcoder.totals(coded, coded="h2", since=2026)
    query(coded, f"COPY (SELECT model FROM frozen_h2__run) TO '{tmp_path / 'back.duckdb'}' (FORMAT blob)")
    assert sqlcoder.load_model(tmp_path / "back.duckdb").fingerprint == sqlcoder.load_model(model).fingerprint


@pytest.mark.slow
def test_a_revision_is_split_by_its_causes(coded, query):
    published = totals(coded, level=1, by="year")
    sqlcoder.freeze(coded, name="then")
    ids = [id for (id,) in query(coded, f"SELECT {ID} FROM truth ORDER BY 1")]
    query(
        coded,
        f"""INSERT INTO postings SELECT * REPLACE ('n' || {ID} AS {ID}) FROM postings WHERE {ID} IN {ids[-11:]};
        DELETE FROM postings WHERE {ID} IN {ids[:7]};
        UPDATE postings SET {CODE} = '9.1.1.1.1' WHERE {ID} IN {ids[7:12]};
        UPDATE postings SET idesco_level_5 = '2221.2' WHERE {ID} = '{ids[12]}'""",
    )
    reviewed = pd.DataFrame({ID: ids[20:23], CODE: "9.1.1.1.1"})
    sqlcoder.code(coded, model=coded_model(coded), reviewed=reviewed)
    found = sqlcoder.compare(coded, before="then", level=1, by="year").totals.to_pandas()
    causes = found[["new", "departed", "vendor", "reviews", "recoding", "correction"]]
    assert causes.sum().tolist() == pytest.approx([11, -7, 0, 0, 0, 0], abs=1e-5)
    assert causes.sum(axis=1).tolist() == pytest.approx(found.change.tolist(), abs=1e-6)
    by_code = causes.groupby(found.code).sum()
    assert (by_code.vendor["9"], by_code.reviews["9"]) == (5, 3) and 0.1 < by_code.recoding.abs().sum() <= 2
    for total, expected in (("total_before", published), ("total_after", totals(coded, level=1, by="year"))):
        assert_same_sums(
            found.assign(cp2021_id_level_1=found.code, total=found[total]), expected, "cp2021_id_level_1", "year"
        )


def test_only_a_clear_change_of_share_makes_a_mover():
    counts = {"up": (100, 300), "chance": (100, 125), "tiny": (0, 20), "down": (800, 555)}
    rows = [
        {"code": code, "month": month, "total": total, "lower": None, "upper": None}
        for code, both in counts.items()
        for month, total in zip(("2026-01", "2026-02"), both, strict=True)
    ]
    found = find_movers(rows, *halves(["2025-12", "2026-01", "2026-02"]))
    assert [(each.code, each.share_before, each.share_after) for each in found] == [
        ("up", 0.1, 0.3),
        ("down", 0.8, 0.555),
    ]


def test_a_run_keeps_to_its_own_postings(jobs):
    jobs = jobs.assign(total="a", code="b", grab_date="2026-01-05")
    for name, rows in (("first", jobs[10:]), ("second", jobs[:-10])):
        rows.to_parquet(f"{name}.parquet")
        sqlcoder.code("w.duckdb", postings=f"{name}.parquet", method="modal", into=name)
    found = sqlcoder.compare("w.duckdb", before="first", after="second", since=2026, by="code")
    assert (found.counts["n_before_only"], found.totals.column_names[:2]) == (10, ["code_", "code"])
    assert totals("w.duckdb", coded="first", by="total", report="r.html").total_.sum() == 80
    with pytest.raises(sqlcoder.InputError, match="input"):
        totals("w.duckdb", coded="first", out="first.parquet", overwrite=True)
    Path("first.parquet").unlink()
    with pytest.raises(sqlcoder.InputError, match="which is gone"):
        totals("w.duckdb", coded="first", by="total")
    with pytest.raises(sqlcoder.InputError, match="ends as the tables"):
        sqlcoder.freeze("w.duckdb", coded="second", name="a__run")
