"""Dates as tools write them, and when a column that cannot be read stops a job."""

import datetime

import pandas as pd
import pyarrow as pa
import pytest
from definitions import CODE, ID

import sqlcoder
from sqlcoder.engine.connection import session

FIRST_OF_APRIL = [
    "2026-04-01", "20260401", "202604", "2026-04", "2026m4", "Apr 2026", "01apr2026", "01APR26", "1st April 2026",
    "01APR2026:23:30:00", "01apr2026 23:30:00", "46113", "46113.98", "46113,5", "1775086200", "1775086200.0",
    "1775086200000", "1775086200000000", "1775086200000000000", "202604012330", "20260401233000", "20260401T233000Z",
    "2026-04-01T23:30:00-05:00", "2026-04-01 00:30:00+02", "2026-04-01+02:00", "2026-04-01Z", "2026.0-4.0-1.0",
    "Wed, 01 Apr 2026 23:30:00 -0500", "Wednesday, April 1, 2026", "Wed Apr  1 23:30:00 2026", "Wed 2026-04-01",
    "Wed Apr 01 23:30:00 CEST 2026", "Wed Apr 01 2026 23:30:00 GMT+0200 (CEST)",
]  # fmt: skip
MISSING = ["NaT", "0000-00-00", "0000-00-00 00:00:00", "None", "NA-NA-NA", "0"]


def read(texts):
    with session() as run:
        return run.rows(
            "inputs/dates", source=run.register("texts", pa.table({"date_text": texts})), column="day", is_day=False
        )


def test_spellings():
    found = {row["date_text"]: row["problem"] or row["calendar_day"] for row in read(FIRST_OF_APRIL + MISSING)}
    assert found == dict.fromkeys(FIRST_OF_APRIL, datetime.date(2026, 4, 1))


@pytest.mark.parametrize("text", ["20544", "2026", "202613", "12345678901", "31feb2026"])
def test_numbers_that_could_mean_anything_are_no_dates(text):
    """20544 is that day to R, and one of 1956 to a spreadsheet."""
    assert "which is not a date" in read([text])[0]["problem"]


def test_bad_dates_stop_only_a_job_that_uses_them(jobs):
    postings = jobs.assign(grab_date="01/02/2026")
    coding = sqlcoder.code(postings=postings, method="knn")
    assert coding.table[CODE].to_pylist() == list(jobs.truth)
    assert "No dates were used" in str(coding)
    sqlcoder.evaluate(postings=postings, method="modal", split="holdout")
    for job in (
        lambda: sqlcoder.evaluate(postings=postings, method="modal"),
        lambda: sqlcoder.totals(coded=coding.table, postings=postings, by="month"),
        lambda: sqlcoder.code(postings=postings, date="grab_date"),
        lambda: sqlcoder.code(postings=pd.concat([postings, postings.assign(grab_date="02/01/2026")]), method="knn"),
    ):
        with pytest.raises(sqlcoder.InputError, match="day-first or month-first"):
            job()


def test_a_year_and_a_month_are_enough(jobs):
    coded = sqlcoder.code(postings=jobs, method="modal").table
    postings = jobs.assign(year_grab_date=2026.0, month_grab_date=[1 + int(each[1:]) // 60 for each in jobs[ID]])
    totals = sqlcoder.totals(coded=coded, postings=postings, by="month").table.to_pandas()
    assert totals.groupby("month").counted.sum().to_dict() == {"2026-01": 60, "2026-02": 30}
