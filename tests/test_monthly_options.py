"""--last-months, --carry, --parents and the id's type, on DuckDB and on files."""

import datetime

import duckdb
import pandas as pd
import pytest
from definitions import CODE, GROUP, ID, SKILL

import sqlcoder
from sqlcoder import InputError

MONTHS = ["2025-11", "2025-12", "2026-02"]  # January has no posting


@pytest.fixture
def dated(jobs):
    days = [datetime.date.fromisoformat(f"{MONTHS[n // 3 % 3]}-{1 + n % 28:02}") for n in range(len(jobs))]
    return jobs.assign(grab_date=days)


def coded(postings, **options):
    return sqlcoder.code(postings=postings, **{"method": "knn"} | options).table.to_pandas()


@pytest.mark.parametrize("form", ["dates", "text", "numbers"])
def test_the_last_months_give_what_only_those_rows_give(dated, form):
    recent, days = dated.grab_date >= datetime.date(2025, 12, 1), pd.to_datetime(dated.grab_date).dt
    if form == "text":
        dated["grab_date"] = days.strftime("%d/%m/%Y")
    elif form == "numbers":
        dated = dated.drop(columns="grab_date").assign(year_grab_date=days.year, month_grab_date=days.month)
    coding = sqlcoder.code(postings=dated, method="knn", last_months=2)
    assert "Read the months 2025-12 to 2026-02, and left out 30 earlier rows." in coding.notes
    assert coding.table.to_pandas().equals(coded(dated[recent]))


def test_the_last_months_need_dates_and_count_the_rows_without_one(jobs, dated):
    with pytest.raises(InputError, match="--last-months needs the dates"):
        coded(jobs, last_months=2)
    dated.loc[0, "grab_date"] = None
    assert "left out 1 undated row." in str(sqlcoder.code(postings=dated, method="knn", last_months=3))


def test_later_commands_read_the_months_that_the_run_read(dated):
    with duckdb.connect() as con:
        con.from_df(dated).create("postings")
        sqlcoder.code(con=con, into="coded_postings", method="modal", last_months=2)
        con.execute(f"INSERT INTO postings SELECT * REPLACE (DATE '2025-01-01' AS grab_date) FROM postings WHERE {ID} = 'j03'")  # fmt: skip
        totals = sqlcoder.totals(con=con, by="month").table.to_pandas()
    assert totals.groupby("month").counted.sum().to_dict() == {"2025-12": 30, "2026-02": 30}


def test_carried_columns_keep_their_values_and_follow_a_change(dated):
    with duckdb.connect() as con:
        con.from_df(dated.assign(note=["", None, " x "] * 30)).create("postings")
        job = {"con": con, "into": "coded", "method": "knn", "carry": ["grab_date", "note"], "incremental": True}
        for change in ("SELECT 1", f"UPDATE postings SET note = 'new' WHERE {ID} IN ('j00', 'j89')"):
            con.execute(change)
            coding = sqlcoder.code(**job)
            result, source = (con.sql(f"SELECT {ID}, grab_date, note FROM {name} ORDER BY 1") for name in ("coded", "postings"))  # fmt: skip
            assert (result.fetchall(), result.types) == (source.fetchall(), source.types)
    assert "Coded 0 new or changed postings, and kept 30." in coding.notes
    for name, cause in ((CODE, "has such a column already"), ("grab_dat", 'has no column "grab_dat"')):
        with pytest.raises(InputError, match=cause):
            coded(dated, carry=name)


@pytest.mark.slow
@pytest.mark.parametrize("names", [("idlevel_5", "idlevel_4"), (GROUP, "idesco_level_4"), ("code", "parent")])
def test_parents_from_a_table_give_what_a_column_gives(jobs, names):
    jobs.loc[80:, GROUP] = "1000.2"
    parents = pd.DataFrame([("1000.1", "1000"), ("1000.2", "1000")] * 2, columns=names)
    found = coded(jobs, method="blend", parents=parents)
    assert found.equals(coded(jobs.assign(idesco_level_4="1000"), method="blend"))
    with pytest.raises(InputError, match="--parents has none of the groups"):
        coded(jobs.assign(**{GROUP: "7"}), method="blend", parents=parents)


@pytest.mark.slow
@pytest.mark.parametrize("type", ["BIGINT", "DOUBLE", "DECIMAL(20,0)", "VARCHAR"])
def test_the_id_keeps_its_type(jobs, type):
    with duckdb.connect() as con:
        con.from_df(jobs).select(f"(10 ** 15)::BIGINT + {ID}[2:]::INTEGER AS n, {GROUP}, {CODE}, {SKILL}").select(
            f"n::{type} AS {ID}, * EXCLUDE (n)"
        ).create("postings")
        for _ in range(2):
            coding = sqlcoder.code(con=con, into="coded", incremental=True)
        types = con.sql(f"SELECT DISTINCT typeof(coded.{ID}), typeof(likely.{ID}) FROM coded, coded_probabilities AS likely")  # fmt: skip
        assert types.fetchall() == [(type, type)] and "and kept 30." in str(coding)
        assert con.sql(f"SELECT count(*) FROM coded JOIN postings USING ({ID})").fetchall() == [(90,)]
        assert sum(sqlcoder.totals(con=con, coded="coded", by=GROUP).table["counted"].to_pylist()) == 90
