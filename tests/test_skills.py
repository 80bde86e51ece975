"""Skills in one cell, or typed in other ways, are the skills of the clean source."""

import json

import duckdb
import pandas as pd
import pytest
from definitions import CODE, GROUP, ID, SKILL
from reading import read_postings

import sqlcoder


def skills_read(postings, **options):
    return [set(row["skills"]) for row in read_postings(postings=postings, **options)[0]]


def long_form(jobs):
    return jobs[[ID, SKILL]].explode(SKILL)


CELLS = {
    "JSON": json.dumps,
    "Python": repr,
    "PostgreSQL": lambda names: (
        "{" + ",".join(json.dumps(n, ensure_ascii=False) if " " in n else n for n in names) + "}"
    ),
    "R": lambda names: f"c({json.dumps(names, ensure_ascii=False)[1:-1]})" if names else "character(0)",
    "bars": lambda names: " | ".join(names) or "NA",
    "semicolons": ";".join,
    "lines": "\r\n".join,
}


@pytest.mark.parametrize("form", CELLS)
def test_all_skills_in_one_cell(jobs, form):
    jobs.at[0, SKILL], jobs.at[1, SKILL] = [], ["🙂 😀"]
    postings = jobs.assign(**{SKILL: jobs[SKILL].map(CELLS[form])})
    expected = list(map(set, jobs[SKILL]))
    reversed_again = jobs.assign(**{SKILL: [CELLS[form](names[::-1]) for names in jobs[SKILL]]})
    assert skills_read(pd.concat([postings, reversed_again])) == expected
    assert skills_read(jobs.drop(columns=SKILL), skills=postings[[ID, SKILL]]) == expected


@pytest.mark.slow
def test_macros_read_cells_too(jobs):
    with duckdb.connect() as con:
        con.from_df(jobs.assign(**{SKILL: jobs[SKILL].map(json.dumps)})).create("as_text")
        con.from_df(jobs).create("as_lists")
        con.from_df(long_form(jobs)).create("as_rows")
        con.execute(f"CREATE TABLE as_ids AS SELECT {ID}, hash({SKILL}) AS IDESCOSKILL_LEVEL_3 FROM as_rows")
        con.execute("CREATE TABLE as_both AS SELECT 1 AS idescoskill_level_3, * FROM as_rows")
        sqlcoder.install(con=con)
        for table in ("as_text", "as_lists", "as_rows", "as_ids", "as_both"):
            found = con.sql(f"SELECT {CODE}, confidence FROM sqlcoder.predict_cp5_knn('as_text', '{table}')").fetchall()
            assert found == [(code, 1) for code in jobs.truth[60:]]


def test_commas_are_never_guessed(jobs):
    jobs[SKILL] = [[name.replace(",", "") for name in names] for names in jobs[SKILL]]
    postings = jobs.assign(**{SKILL: jobs[SKILL].map(", ".join)})
    with pytest.raises(sqlcoder.InputError, match="--skill-separator"):
        skills_read(postings)
    assert skills_read(postings, skill_separator=",") == list(map(set, jobs[SKILL]))
    assert skills_read(postings, skill_separator="none") == [{cell} for cell in postings[SKILL]]


@pytest.mark.parametrize("mark", [";", "|", ","])
def test_with_several_rows_for_an_id_a_cell_is_one_skill(jobs, mark):
    jobs[SKILL] = [[f"{name}{mark} basic" for name in names] for names in jobs[SKILL]]
    assert skills_read(jobs.explode(SKILL)) == list(map(set, jobs[SKILL]))


@pytest.mark.parametrize("as_text", [False, True])
def test_records_need_a_field(jobs, as_text):
    records = jobs[SKILL].map(lambda names: [{"uri": len(name), "label": name} for name in names])
    postings = jobs.drop(columns=SKILL).assign(tags=records.map(json.dumps) if as_text else records)
    with pytest.raises(sqlcoder.InputError, match=r"holds records.*uri.*label.*--skill tags\."):
        skills_read(postings, skill="tags")
    assert skills_read(postings, skill="tags.label") == list(map(set, jobs[SKILL]))


@pytest.mark.slow
@pytest.mark.parametrize(
    "typed",
    [str.upper, '="{}"'.format, "{}\r\n".format, lambda name: name.replace(" ", " \xa0\n"), "\u200b{}".format, lambda name: name.replace("é", "e\u0301")],
)  # fmt: skip
def test_skills_typed_otherwise(jobs, typed):
    other = jobs.assign(
        **{SKILL: [*jobs[SKILL][:60], *([typed(name) for name in names] for names in jobs[SKILL][60:])]}
    )
    assert skills_read(other) == list(map(set, jobs[SKILL]))
    model = sqlcoder.train(postings=jobs, method="centroid").model
    assert sqlcoder.code(postings=other[60:], model=model).table[CODE].to_pylist() == list(jobs.truth[60:])


def test_the_vendors_deliveries_old_and_new(jobs, tmp_path):
    skills = long_form(jobs).assign(IDESCOSKILL_LEVEL_3=lambda rows: "KS" + rows[SKILL].str[::-1].str.replace(",", ""))
    for month, rows, columns in ((1, jobs[:60], []), (2, jobs[60:], [SKILL])):
        rows[[ID, GROUP, CODE]].to_csv(
            f"ITC4_2026_{month}_postings.zip", index=False, compression={"method": "zip", "archive_name": "p.csv"}
        )
        rows[[ID]].to_csv(f"ITC4_2026_{month}_postings_raw.zip", compression={"method": "zip", "archive_name": "r.csv"})
        skills.merge(rows[[ID]]).drop(columns=columns).to_csv(
            f"ITC4_2026_{month}_skills.zip", compression={"method": "zip", "archive_name": "s.csv"}
        )
    job = {"postings": "ITC4_*_postings*.zip", "skills": "ITC4_*_skills.zip"}
    assert sqlcoder.code(**job, method="knn").table[CODE].to_pylist() == list(jobs.truth)
    by_ids = sqlcoder.train(**job, method="centroid").model
    assert sqlcoder.code(**job, model=by_ids).table[CODE].to_pylist() == list(jobs.truth)
    by_labels = sqlcoder.train(postings=jobs, method="centroid").model
    with pytest.raises(sqlcoder.InputError, match="knows none of these 12 skills"):
        sqlcoder.code(**job, model=by_labels, skill="idescoskill_level_3")
