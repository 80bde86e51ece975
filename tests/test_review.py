"""The review loop, as an office goes through it."""

import shutil
import subprocess
import zipfile

import duckdb
import numpy as np
import openpyxl
import pandas as pd
import pytest
from definitions import CODE, GROUP, ID, SKILL
from fixture_files import FIXTURES

import sqlcoder
from sqlcoder import InputError
from sqlcoder.engine.connection import session

OTHER = {"2512": "2513", "2513": "5223", "5223": "2512"}


@pytest.fixture
def con(jobs):
    """The 90 jobs, coded by k-NN. j60, j72 and j84 are copies, as are any two that are twelve apart."""
    with duckdb.connect() as con:
        con.from_df(jobs.assign(title=[f"=job {n % 12}" for n in range(90)])).create("postings")
        code(con)
        yield con


def code(con, **options):
    return sqlcoder.code(con=con, into="coded_postings", **{"method": "knn"} | options)


def load(con, reviewer="anna", **decisions):
    sheet = pd.DataFrame({ID: list(decisions), "decision": list(decisions.values())})
    return sqlcoder.review(con=con, load=sheet, reviewer=reviewer)


def reviewed(con):
    return dict(con.sql(f"SELECT {ID}, {CODE} FROM coded_postings WHERE method = 'reviewed'").fetchall())


def n_stored(con):
    return con.sql("SELECT count(*) FROM sqlcoder_reviews").fetchall()[0][0]


def with_copies(number, code):
    return {f"j{n}": code for n in range(number, 90, 12)}


def test_a_sheet_has_each_advert_once_by_the_doubt_that_it_settles(warehouse, query):
    for table in ("postings", "skills"):
        query(
            warehouse, f"INSERT INTO {table} SELECT * REPLACE ('r' || {ID} AS {ID}) FROM {table} WHERE {ID} LIKE '%7'"
        )
    sqlcoder.code(warehouse)
    sheet = sqlcoder.review(warehouse, out=warehouse.with_name("s.xlsx"), limit=50).table.to_pandas()
    adverts = query(
        warehouse,
        f"""SELECT sum(1 - confidence), count(*), list({ID}) FROM coded_postings JOIN postings USING ({ID})
        LEFT JOIN (SELECT {ID}, list_sort(list(DISTINCT {SKILL})) AS held FROM skills GROUP BY 1) USING ({ID})
        WHERE method <> 'given' GROUP BY {GROUP}, title, held, if(coalesce(len(held), 0) < 5, idsector, '')
        HAVING held IS NOT NULL OR title IS NOT NULL ORDER BY 1 DESC""",
    )
    of_advert = {id: (doubt, n) for doubt, n, ids in adverts for id in ids}
    assert [of_advert[id][0] for id in sheet[ID]] == pytest.approx([doubt for doubt, *_ in adverts[:50]])
    assert [of_advert[id][1] for id in sheet[ID]] == list(sheet.copies)
    assert sheet.copies.max() > 1 and sheet.decision.isna().all() and sheet.reason.notna().all()
    best = dict(query(warehouse, f"SELECT {ID}, {CODE} FROM coded_postings"))
    assert list(sheet.code_1) == [best[id] for id in sheet[ID]] and (sheet.probability_1 >= sheet.probability_2).all()
    assert sheet.label_1.notna().all() and {"title", "esco_level_5", SKILL} <= set(sheet.columns)
    with zipfile.ZipFile(warehouse.with_name("s.xlsx")) as book:
        first = book.read("xl/worksheets/sheet1.xml").decode()
    assert all(part in first for part in ('state="frozen"', "<autoFilter", '<dataValidation type="list"'))


@pytest.mark.parametrize("form", ["csv", "xlsx", "ods"])
def test_a_sheet_comes_back_however_it_was_saved(con, form, tmp_path):
    sqlcoder.review(con=con, out="sheet.xlsx")
    book = openpyxl.load_workbook("sheet.xlsx")
    header, *rows = book.worksheets[0].rows
    rows = {row[0].value: {name.value: cell for name, cell in zip(header, row, strict=True)} for row in rows}
    assert len(rows) == 12 and {row["title"].data_type for row in rows.values()} == {"s"}
    assert rows["j60"]["choice_1"].value == "2512" and rows["j60"]["decision"].number_format == "@"
    for id, decision in (("j60", "5223 | Shop assistants"), ("j61", " Cannot tell"), ("j62", 2512)):
        rows[id]["decision"].value = decision
    book.save("done.xlsx")
    if form == "csv":
        sheet = pd.read_excel("done.xlsx", dtype=str, engine="openpyxl").sort_values("title").iloc[:, ::-1]
        sheet.replace("2512", "2512.0").to_csv("done.csv", sep=";", encoding="utf-16")
    if form == "ods":
        if shutil.which("soffice") is None:
            pytest.skip("install LibreOffice to test the round trip")
        profile = f"-env:UserInstallation={(tmp_path / 'office').as_uri()}"
        subprocess.run(
            ["soffice", profile, "--headless", "--convert-to", form, "done.xlsx"], capture_output=True, check=True
        )
    sqlcoder.review(con=con, load=f"done.{form}", reviewer="anna")
    code(con, incremental=True)
    assert reviewed(con) == with_copies(60, "5223") | with_copies(62, "2512")
    assert not {"j60", "j61", "j73"} & set(sqlcoder.review(con=con, limit=99).table[ID].to_pylist())


def test_one_advert_of_a_new_group_goes_first(con):
    con.execute("INSERT INTO postings SELECT 'n' || n, '7', '', '', ['s' || n], 'welder' FROM range(20) AS t (n)")
    con.execute("INSERT INTO postings SELECT 'c' || n, '8', '', '', ['s'], 'cook' FROM range(4) AS t (n)")
    code(con)
    sheet = sqlcoder.review(con=con, limit=3).table.to_pandas()
    assert list(zip(sheet[GROUP], sheet.copies, strict=True)) == [("7", 1), ("8", 4), ("7", 1)]


def test_any_fault_stores_nothing_and_names_its_row(con):
    rows = ["j60,2512", "j61,25122", "j62,2512", "j62,2513", ",2512", "j63,02/01/2001"]
    with open("sheet.csv", "w") as file:
        file.write("\n".join(["Reviewed in May", f"{ID},decision", *rows]))
    with pytest.raises(InputError) as refusal:
        sqlcoder.review(con=con, load="sheet.csv")
    for part in (
        'row 4, posting j61: "25122"',
        "Closest: 2512,",
        "in rows 5 and 6",
        "row 7 has a",
        "row 8, posting j63",
    ):
        assert part in str(refusal.value)
    with pytest.raises(InputError, match="no posting has any of its ids"):
        load(con, x1="2512")
    assert not con.sql("FROM duckdb_tables() WHERE table_name LIKE '%review%'").fetchall()
    listed = pd.DataFrame({"code": ["25", "2511", "2512", "2513", "5223"]})
    with pytest.raises(InputError, match='"25" is no full code of the classification. Closest: 2511'):
        sqlcoder.review(con=con, load=pd.DataFrame({ID: ["j60"], "decision": ["25"]}), classification=listed)
    sqlcoder.review(con=con, load=pd.DataFrame({ID: ["j60"], "decision": ["2511"]}), classification=listed)
    code(con)
    assert reviewed(con) == with_copies(60, "2511")


def test_the_latest_decision_wins_and_can_be_withdrawn(con):
    load(con, j60="2512", j61="2513", j62="5223", j63="2512")
    found = load(con, "bo", j60="2513", j61="2513", j62="5223", j63="cannot tell")
    before = n_stored(con)
    load(con, j60="2512", j61="2513", j62="5223", j63="2512")
    assert n_stored(con) == before
    assert set(found.disagreements[ID].to_pylist()) == {"j60", "j63"}
    assert found.alpha == pytest.approx(1 - 5 * 2 / (36 - 1 - 9 - 4)) and "0.545" in str(found)
    code(con)
    assert reviewed(con) == with_copies(60, "2513") | with_copies(61, "2513") | with_copies(62, "5223")
    with pytest.raises(InputError, match='is by "anna"'):
        load(con, "cy", j60="withdraw")
    for _ in range(2):
        load(con, "bo", j60="withdraw")
    sqlcoder.review(con=con, withdraw=["j61", "j62", "j63"], reviewer="anna")
    sqlcoder.review(con=con, withdraw="all", reviewer="bo")
    code(con, incremental=True)
    assert reviewed(con) == with_copies(60, "2512")


@pytest.mark.slow
def test_a_review_outlives_its_posting(con):
    con.execute("INSERT INTO postings VALUES ('old', '7', '', '', ['weld', 'cut'], 'welder')")
    code(con)
    load(con, old="5223")
    con.execute(f"UPDATE postings SET {ID} = 'new' WHERE {ID} = 'old'")
    model = sqlcoder.train(con=con, method="centroid").model
    for options in ({"method": "modal"}, {"method": None, "model": model}, {"method": "blend", "text": "title"}):
        coding = code(con, **options)
        assert con.sql(f"SELECT {ID}, {CODE} FROM coded_postings WHERE {ID} > 'k'").fetchall() == [("new", "5223")]
    assert "1 reviewed posting has left the source" in str(coding)
    assert sqlcoder.evaluate(con=con, method="modal", repeats=1, test_share=0.5).summary["n"][0].as_py() == 30
    con.execute(f"UPDATE postings SET {ID} = 'old' WHERE {ID} = 'new'")
    code(con)
    assert reviewed(con) == {"old": "5223"}


def test_a_list_is_checked_and_remembered_and_no_result_passes_for_one(con, warehouse):
    with pytest.raises(InputError, match='posting j60: "2152" is not among the codes in use. Closest: 2512'):
        code(con, reviewed=pd.DataFrame({ID: ["j60"], CODE: ["2152"]}))
    with pytest.raises(InputError, match="is a result of sqlcoder"):
        code(con, reviewed=con.table("coded_postings").df().head(3))
    for _ in range(2):
        code(con, reviewed=pd.DataFrame({ID: ["j00", "j60"], CODE: "5223"}))
    code(con, method="modal")
    assert reviewed(con) == {"j00": "5223", "j60": "5223"} and n_stored(con) == 2
    code(con, reviewed="none")
    assert not reviewed(con)
    with pytest.raises(InputError, match="where reviews are kept"):
        sqlcoder.code(con=con, method="modal", into="sqlcoder_reviews", overwrite=True)
    with duckdb.connect(warehouse) as other:
        code(other, method="modal")
        with pytest.raises(InputError, match="is a result of sqlcoder"):
            code(other, method="modal", reviewed=other.sql(f"SELECT {ID}, {CODE} FROM coded_postings").df())


def test_edits_in_the_result_are_adopted(con):
    con.execute(f"UPDATE coded_postings SET {CODE} = '2513' WHERE {ID} IN ('j00', 'j60', 'j61')")  # j61 had it
    con.execute(f"UPDATE coded_postings SET {CODE} = '9' WHERE {ID} = 'j62'")
    with pytest.raises(InputError, match="review --adopt"):
        code(con)
    with pytest.raises(InputError, match='posting j62: "9"'):
        sqlcoder.review(con=con, adopt=True)
    con.execute(f"UPDATE coded_postings SET {CODE} = '5223' WHERE {ID} = 'j62'")
    sqlcoder.review(con=con, adopt=True, reviewer="anna")
    code(con, incremental=True)
    assert reviewed(con) == {"j00": "2513", "j60": "2513"}


def test_the_first_release_s_reviews_and_edits_are_carried_over(tmp_path):
    with duckdb.connect(shutil.copy(FIXTURES / "format_1" / "warehouse.duckdb", tmp_path)) as con:
        imputed = f"SELECT min({ID}), max({ID}) FROM coded_postings WHERE method LIKE 'blend%'"
        edited, listed = con.sql(imputed).fetchall()[0]
        con.execute(f"UPDATE coded_postings SET method = 'reviewed', confidence = 1 WHERE {ID} = '{listed}'")
        con.execute("UPDATE sqlcoder_runs SET n_given = n_given + 1")
        carried = reviewed(con)
        (other,) = con.sql(f"SELECT min({CODE}) FROM coded_postings WHERE {CODE} NOT IN (SELECT {CODE} FROM coded_postings WHERE {ID} = '{edited}')").fetchall()[0]  # fmt: skip
        assert sqlcoder.code(con=con, method="modal").table["method"].to_pylist().count("reviewed") == len(carried)
        con.execute(f"UPDATE coded_postings SET {CODE} = '{other}' WHERE {ID} = '{edited}'")
        sqlcoder.review(con=con, adopt=True, reviewer="anna")
        code(con, method="modal")
        assert reviewed(con) == carried | {edited: other}


def test_a_sample_measures_the_run_that_it_was_drawn_from(con):
    imputed = con.table("coded_postings").df().set_index(ID)
    first = sqlcoder.review(con=con, limit=12).table.to_pandas()
    sample = sqlcoder.review(con=con, sample=20).table.to_pandas()
    assert list(sample.columns) == [ID, "title", GROUP, SKILL, "decision"]
    assert list(sqlcoder.review(con=con, sample=20).table[ID].to_pylist()) == list(sample[ID])
    assert not sqlcoder.review(con=con, load=first.assign(decision="2512"), reviewer="bo").accuracy.num_rows
    code(con, method="modal")
    codes = list(imputed[CODE][sample[ID]])
    decisions = [*codes[:12], *map(OTHER.get, codes[12:16]), "cannot tell", None, None, None]
    (found,) = sqlcoder.review(con=con, load=sample.assign(decision=decisions)).accuracy.to_pylist()
    assert [found[name] for name in ("drawn", "decided", "cannot_tell", "accuracy")] == [20, 16, 1, 0.75]
    assert [found["lower"], found["upper"]] == pytest.approx([0.505, 0.898], abs=1e-3)
    assert found["claimed"] == pytest.approx(imputed.confidence[sample[ID][:16]].mean())


def test_the_interval_of_a_sample_holds_95_times_in_100():
    rng = np.random.default_rng(1)
    postings = pd.DataFrame({"posting_id": range(3000), "id": map(str, range(3000)), "confidence": 0.5})
    postings["code"] = np.where(np.sort(rng.random(3000)) < 0.7, "right", "wrong")
    with session(threads=1) as run:
        undecided = run.store_relation("undecided", run.register("postings", postings))
        drawn = [run.query("reviews/sheet/sampled", undecided=undecided, size=100, seed=str(n), run_id=str(n)) for n in range(300)]  # fmt: skip
        samples = None
        for each in drawn:
            samples = run.append(samples, each)
        decided = run.register("decided", postings.assign(decision="right", is_sampled=True))
        found = pd.DataFrame(run.rows("reviews/quality/accuracy", samples=samples, in_force=decided))
    truth = (postings.code == "right").mean()
    assert 0.92 <= ((found.lower <= truth) & (truth <= found.upper)).mean() <= 0.985


def test_totals_count_decisions_at_once_and_a_frozen_run_keeps_its_own(con):
    def totals(**options):
        return {row[CODE]: row["total"] for row in sqlcoder.totals(con=con, **options).table.to_pylist()}

    load(con, j60="5223")
    assert totals() == {"2512": 27, "2513": 30, "5223": 33}
    sqlcoder.freeze(con=con, name="may")
    load(con, j61="5223")
    assert totals(coded="may") == {"2512": 27, "2513": 30, "5223": 33} and totals()["5223"] == 36
    assert sorted(sqlcoder.compare(con=con, before="may").totals["reviews"].to_pylist()) == [-3, 0, 3]


def test_targeted_reviews_are_not_scaled_up():
    """A tenth of the postings are b, and reviewers were given those alone. The model cannot see which they are."""
    rows = pd.DataFrame({ID: [f"{n:04}" for n in range(3000)], GROUP: "g", "truth": (["b"] + ["a"] * 9) * 300})
    rows[CODE] = rows.truth.where(rows.index < 1000)
    picked = rows[rows[CODE].isna() & (rows.truth == "b")].head(150)
    with duckdb.connect() as con:
        con.from_df(rows).create("postings")
        code(con, method="blend", reviewed=picked[[ID, "truth"]].rename(columns={"truth": "code"}))
        rare = sqlcoder.totals(con=con).table.to_pylist()[1]
    assert rare["lower"] <= 300 <= rare["upper"] < 450  # scaled up, they would make it 650


def test_totals_follow_a_run_whose_classification_was_a_frame(con):
    code(con, classification=pd.DataFrame({"code": list(OTHER)}))
    assert sqlcoder.totals(con=con).table["total"].to_pylist() == [30, 30, 30]


def test_the_macro_takes_decisions_that_come_after_it(con):
    sqlcoder.install(con=con, model=sqlcoder.train(con=con, method="centroid").model)
    load(con, j60="5223")
    con.execute(f"CREATE TABLE listed AS SELECT {ID}, unnest({SKILL}) AS {SKILL} FROM postings")
    found = con.sql(f"SELECT {ID}, {CODE} FROM sqlcoder.code('postings', 'listed') WHERE method = 'reviewed'")
    assert dict(found.fetchall()) == with_copies(60, "5223")
    sqlcoder.uninstall(con=con)
    assert n_stored(con) == 3
