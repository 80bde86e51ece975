"""What users bring gives the same result as a clean file, or a message that names the cause."""

import datetime
import gzip
import json
import zipfile

import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pyreadstat
import pytest
import xlsxwriter
from definitions import CODE, GROUP, ID, SKILL
from reading import read_postings

import sqlcoder

POSTINGS = [
    [ID, GROUP, CODE, "idsector", "grab_date"],
    ["001", "7412.1", "0110", "NA", "2026-01-31"],
    ["002", "7412.1", "0120", "qualità", "2026-02-01"],
    ["003", "7412.10", "2.1.1", "", "2026-02-02"],
    ["9007199254740993", "7412.1", "", "qualità", "2026-03-04"],
    ["005", "7412.10", "", "", "2026-03-05"],
]
SKILLS = pa.table({ID: ["001", "002", "9007199254740993"], SKILL: ["a", "a", "a"]})


def text(rows=POSTINGS, delimiter=",", end="\n"):
    return "".join(delimiter.join(row) + end for row in rows)


def canonical(postings, skills=SKILLS, **options):
    rows, notes = read_postings(postings=postings, skills=skills, **options)
    kept = ("id", "group_code", "code", "sector_code", "first_seen", "skills")
    return [tuple(row[name] for name in kept) for row in rows], [n for n in notes if not n.startswith("Not named")]


CLEAN = [
    ("001", "7412.1", "0110", "NA", datetime.date(2026, 1, 31), ["a"]),
    ("002", "7412.1", "0120", "qualità", datetime.date(2026, 2, 1), ["a"]),
    ("003", "7412.10", "2.1.1", "", datetime.date(2026, 2, 2), []),
    ("005", "7412.10", None, "", datetime.date(2026, 3, 5), []),
    ("9007199254740993", "7412.1", None, "qualità", datetime.date(2026, 3, 4), ["a"]),
]


def with_dates(spell, header=("grab_date",)):
    rows = [[*row[:4], *spell(*row[4].split("-"))] for row in POSTINGS[1:]]
    return text([[*POSTINGS[0][:4], *header], *rows]).encode()


def with_titles(delimiter, titles):
    return text(
        [[row[0], title, *row[1:]] for row, title in zip(POSTINGS, ["title", *titles], strict=True)], delimiter
    ).encode()


FORMS = {
    "clean": text().encode(),
    "semicolons, CRLF, Windows-1252": text(delimiter=";", end="\r\n").encode("cp1252"),
    "tabs, UTF-16": text(delimiter="\t", end="\r\n").encode("utf-16"),
    "mixed line ends, a line of spaces": (text(POSTINGS[:3], end="\r\n") + "  \n" + text(POSTINGS[3:])).encode(),
    "a row of totals": (text() + "Total,,,,\n").encode(),
    "UTF-16 without a mark": text().encode("utf-16-le"),
    "R's row names": text([POSTINGS[0], *([str(n), *row] for n, row in enumerate(POSTINGS[1:], 1))], "\t").encode(),
    "byte order mark": text().encode("utf-8-sig"),
    "title and empty rows": (
        "Postings, March\n\n" + text(POSTINGS[:3]) + "\n,,,,\n" + text(POSTINGS[3:]) + "\n"
    ).encode(),
    "capitals and spaces": text([[f" {name.upper()} " for name in POSTINGS[0]], *POSTINGS[1:]]).encode(),
    "padded cells": text([POSTINGS[0], *([f" {cell}\xa0" for cell in row] for row in POSTINGS[1:])]).encode(),
    "from R": text(
        [
            [f'"{n or ""}"', *(f'"{c}"' if c or i != 2 else "NA" for i, c in enumerate(row))]
            for n, row in enumerate(POSTINGS)
        ]
    ).encode(),
    "joined with cat": text(POSTINGS[:3]).encode("utf-8-sig") + text([POSTINGS[0], *POSTINGS[3:]]).encode("utf-8-sig"),
    "guarded for Excel": text(
        [POSTINGS[0], *([f'="{c}"' for c in row[:3]] + row[3:] for row in POSTINGS[1:])]
    ).encode(),
    "backslashes": with_titles(",", [r'"a \"b\", c"', r'"5\""', "x", r'"\\"', '"y"']),
    "bare quotes, tabs": with_titles("\t", ['"Top chef', "cook", 'pipes of 5"', '"Top" chef', '"in ""quotes"""']),
    "bare quotes that close in their cell": with_titles("\t", ['"Top" chef', "a", "b", "c", "d"]),
    "a bare quote that never closes": with_titles(",", ['"Top chef', "a", "b", "c", "d"]),
    "cells of several lines": with_titles("\t", ['"one\ntwo"', '"a\tb\nc"', "x", r'"C:\"', "z"]),
    "day first": with_dates(lambda y, m, d: [f"{d}/{m}/{y}"]),
    "month first": with_dates(lambda y, m, d: [f"{int(m)}/{int(d)}/{y} 9:30 AM"]),
    "timestamps": with_dates(lambda y, m, d: [f"{y}-{m}-{d}T10:00:00Z"]),
    "vendor's dates": with_dates(
        lambda *parts: [str(int(p)) for p in parts], [f"{p}_grab_date" for p in ("year", "month", "day")]
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_text_files(tmp_path, form):
    path = tmp_path / "it's [a] {{ file }};.csv"
    path.write_bytes(FORMS[form])
    assert canonical(path)[0] == CLEAN


def write_sheet(path, rows):
    with xlsxwriter.Workbook(path, {"default_date_format": "dd/mm/yyyy"}) as book:
        book.add_worksheet("Notes").write(0, 0, "About this file")
        sheet = book.add_worksheet("Data")
        for number, row in enumerate([["A title"], *rows]):
            sheet.write_row(number, 0, row)
    return path


def test_archives_globs_and_sheets(tmp_path):
    for month, rows in enumerate((POSTINGS[1:3], POSTINGS[3:])):
        with zipfile.ZipFile(tmp_path / f"ITC4_2026_{month}_postings.zip", "w") as archive:
            archive.writestr("postings.csv", text([POSTINGS[0], *rows], ";,"[month]).encode("cp1252"))
    (tmp_path / "p.csv.gz").write_bytes(gzip.compress(text().encode()))
    dated = [POSTINGS[0], *([*row[:4], datetime.date.fromisoformat(row[4])] for row in POSTINGS[1:])]
    for source in (
        str(tmp_path / "ITC4_*_postings.zip"),
        tmp_path / "p.csv.gz",
        write_sheet(tmp_path / "p.xlsx", dated),
    ):
        assert canonical(source)[0] == CLEAN


def test_late_quotes_codes_and_accents(tmp_path):
    early = "".join(f"{n},1,1,1\n" for n in range(120_000))
    path = tmp_path / "late.csv"
    path.write_bytes(f'{ID},{GROUP},{CODE},idsector\n{early}x,7412.10,0110,"qualità,\nsì"\n'.encode("cp1252"))
    assert canonical(path, "none")[0][-1] == ("x", "7412.10", "0110", "qualità,\nsì", None, [])


def test_frames_relations_and_list_columns():
    frame = pd.DataFrame(POSTINGS[1:], columns=POSTINGS[0])
    for source in (frame, pl.from_pandas(frame), duckdb.from_df(frame), pa.Table.from_pandas(frame).to_reader()):
        assert canonical(source)[0] == CLEAN
    assert canonical(frame.assign(**{SKILL: [["a"], ["a", "a"], [], ["a"], None]}), None)[0] == CLEAN


def test_whole_numbers_are_the_same_key_in_any_type(tmp_path):
    frame = pd.DataFrame({ID: [1234.0, 7.0], GROUP: [10, 10], CODE: [2512.0, None]})
    frame.to_csv(tmp_path / "p.csv")
    for source in (frame, tmp_path / "p.csv"):
        rows, _ = canonical(source, pa.table({ID: ["1234"], SKILL: [5]}))
        assert rows == [("1234", "10", "2512", "", None, ["5"]), ("7", "10", None, "", None, [])]


def test_repeats_are_merged_and_counted():
    rows = [
        ("a", "g3", "", "2026-05-01"),
        ("a", "g2", "y", "2026-03-01"),
        ("a", "g1", "z", "2026-01-01"),
        ("a", "g2", "x", "2026-03-01"),
    ]
    rows += [("b", "Unclassifiable", " ", "2026-01-01"), (None, "g1", "x", None)]
    postings = pd.DataFrame(rows, columns=[ID, GROUP, CODE, "grab_date"])
    found, notes = canonical(postings, pa.table({ID: ["a", "a", " a", "nobody"], SKILL: ["s", "s ", "t", "s"]}))
    first = datetime.date(2026, 1, 1)
    assert found == [("a", "g2", "x", "", first, ["s", "t"]), ("b", None, None, "", first, [])]
    assert [note.split(",")[0] for note in notes] == [
        "1 row has no id",
        "3 rows repeat an id",
        "1 skill row is a repeat",
        "1 skill row has an id that no posting has",
        "1 posting has no skills.",
    ]


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({GROUP: [7412.1, 7412.1]}, "idesco_level_5.*7412.1.*digits may be lost"),
        ({ID: [2.0**53, 1.0]}, "general_id.*digits may be lost"),
        ({ID: ["3.6E+07", "2"]}, r"3.6E\+07.*digits may be lost"),
        ({CODE: ["02/01/2001", None]}, "cp2021_id_level_5.*02/01/2001"),
        ({"grab_date": ["01/02/2026", "03/04/2026"]}, "grab_date.*day-first or month-first"),
        ({"grab_date": ["13/02/2026", "02/14/2026"]}, "mixes day-first and month-first"),
        ({"grab_date": ["soon", None]}, '"soon", which is not a date'),
        ({ID: ["1", "2"]}, "leading zeros"),
        ({CODE: ["", "NA"]}, "no labelled posting"),
        ({GROUP: None, "idesco_level5": ["g", "g"]}, 'closest is "idesco_level5"'),
    ],
)
def test_refusals_name_the_cause(columns, message):
    postings = {ID: ["001", "002"], GROUP: ["g", "g"], CODE: ["x", None]} | columns
    with pytest.raises(sqlcoder.InputError, match=message):
        canonical(pa.table({name: values for name, values in postings.items() if values}))


def test_damaged_files_are_refused(tmp_path):
    files = {
        "p.csv": text().encode() + b"1,2\n",
        "p.zip": b"PK",
        "p.parquet": b"PAR1",
        "p.xlsx": b"x",
        "p.gz": b"x",
        "e.csv": b"",
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
        with pytest.raises(sqlcoder.InputError, match=name):
            canonical(tmp_path / name)
    with pytest.raises(sqlcoder.InputError, match="7412.1 in row 3"):
        canonical(write_sheet(tmp_path / "n.xlsx", [POSTINGS[0], ["1", 7412.1, "x"]]))


def test_limits():
    postings = pa.table({ID: ["a", "b"], GROUP: ["g", "g"], CODE: ["x", None], "title": ["w" * 1_000_001, ""]})
    with pytest.raises(sqlcoder.InputError, match="10,001 skills"):
        canonical(postings, pa.table({ID: ["a"] * 10_001, SKILL: range(10_001)}))
    with pytest.raises(sqlcoder.InputError, match="1,000,000 characters"):
        canonical(postings, "none", text="title")
    with pytest.raises(sqlcoder.InputError, match="50,001 distinct codes"):
        canonical(pa.table({ID: range(50_001), GROUP: range(50_001), CODE: range(1, 50_002)}), "none")


@pytest.mark.parametrize("method", ["blend", "knn", "centroid", "modal"])
def test_odd_names_and_values_stay_text(method):
    odd = "a\"b'; {{ 1 }} <script> as_text(x) --"
    postings = pa.table({"select": ["=1", odd], odd: [odd, odd], "order by": [odd, None]})
    coded = sqlcoder.code(
        postings=postings, skills="none", id="select", restrictor=odd, target="order by", method=method
    )
    assert coded.table.select(["select", "order by"]).to_pydict() == {"select": ["=1", odd], "order by": [odd, odd]}


@pytest.mark.parametrize("marker", ["NULL", "#N/A", ".", "nan", "\\N"])
def test_other_tools_missing_values_are_missing(tmp_path, marker):
    rows = [[*row[:2], row[2] or marker, *row[3:]] for row in POSTINGS]
    (tmp_path / "postings.csv").write_text(text(rows), "utf-8")
    assert canonical(tmp_path / "postings.csv")[0] == CLEAN


def test_rows_without_an_id_are_counted_also_without_a_restrictor():
    postings = pa.table({ID: ["1", None, None], CODE: ["a", None, None], "title": ["cook", "baker", None]})
    notes = canonical(postings, "none", restrictor="none", text="title")[1]
    assert notes == ["1 row has no id, and was dropped."]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (with_titles(",", ['"Top chef', "cook", 'pipes of 5"', "a", "b"]), 'rows between would be one cell: "Top chef'),
        ((text() + text([row[::-1] for row in POSTINGS])).encode(), "second header, in another order"),
        (b"class\tname\n1\tOne\n2\tA, b, c, d\n", "It has class, name"),
    ],
)
def test_ambiguous_text_files_are_refused(tmp_path, content, message):
    (tmp_path / "p.csv").write_bytes(content)
    with pytest.raises(sqlcoder.InputError, match=message):
        canonical(tmp_path / "p.csv")


def test_a_zip_may_hold_notes_and_other_tables(tmp_path):
    with zipfile.ZipFile(tmp_path / "p.zip", "w") as archive:
        archive.writestr("delivery/licensed_jobs.txt", text() + text(POSTINGS[:1]))
        archive.writestr("README.txt", "The columns are\n" + text(POSTINGS[:1]) + "and that is all.")
        archive.writestr("codebook.csv", f"column,meaning\n{ID},the id\n")
    rows, notes = canonical(tmp_path / "p.zip")
    assert rows == CLEAN
    assert '"codebook.csv" in' in notes[0] and "was not read" in notes[0]
    assert "Dropped 1 row of" in notes[1] and "repeated its header" in notes[1]


def test_an_encoding_is_named_and_can_be_given(tmp_path):
    path = tmp_path / "p.csv"
    path.write_bytes(text().replace("qualità", "Księgowy").encode("cp1250"))
    assert 'as Windows-1252, which gives words such as "Ksiêgowy"' in canonical(path)[1][0]
    assert canonical(path, encoding="windows-1250")[0][1][3] == "Księgowy"
    path.write_bytes(FORMS["clean"])
    rows, notes = canonical(path, encoding="cp1250")
    assert rows == CLEAN and "--encoding has no effect" in notes[-1]
    path.write_bytes(text().encode("cp1252"))
    with pytest.raises(sqlcoder.InputError, match='no encoding "klingon"'):
        canonical(path, encoding="klingon")


def test_json_stata_and_spss(tmp_path):
    frame = pd.DataFrame(POSTINGS[1:], columns=POSTINGS[0])
    frame.to_json(tmp_path / "p.jsonl.gz", orient="records", lines=True)
    (tmp_path / "p.json").write_text(frame.to_json(orient="records", force_ascii=False), "utf-8-sig")
    dated = frame.assign(grab_date=pd.to_datetime(frame.grab_date))
    dated.astype({GROUP: "category"}).to_stata(tmp_path / "p.dta", version=118, convert_dates={"grab_date": "td"})
    pyreadstat.write_sav(dated, str(tmp_path / "p.sav"))
    for name in ("p.jsonl.gz", "p.json", "p.dta", "p.sav"):
        assert canonical(tmp_path / name)[0] == CLEAN


def test_json_and_stata_keep_keys_as_they_are(tmp_path):
    lines = [{ID: 1, GROUP: "2026-01", CODE: 2512}, {ID: "002", GROUP: "10:30", CODE: "0110"}, {ID: 3, GROUP: "g"}]
    (tmp_path / "p.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
    found = [row[:3] for row in canonical(tmp_path / "p.jsonl", "none")[0]]
    assert found == [("002", "10:30", "0110"), ("1", "2026-01", "2512"), ("3", "g", None)]
    (tmp_path / "p.jsonl").write_text("".join(json.dumps(line) + "\n" for line in [*lines, {ID: 4, CODE: 7412.1}]))
    with pytest.raises(sqlcoder.InputError, match="7412.1.*digits may be lost"):
        canonical(tmp_path / "p.jsonl", "none")
    frame = pd.DataFrame({ID: [1, 2], GROUP: "g", CODE: [2512, 5223]})
    frame.to_stata(tmp_path / "p.dta", value_labels={CODE: {2512: "Developers", 5223: "Sellers"}})
    assert [row[2] for row in canonical(tmp_path / "p.dta", "none")[0]] == ["2512", "5223"]
    frame.assign(**{ID: [2.0**24, 2.0**24 + 2]}).astype({ID: "float32"}).to_stata(tmp_path / "p.dta")
    with pytest.raises(sqlcoder.InputError, match="digits may be lost"):
        canonical(tmp_path / "p.dta", "none")


def test_a_folder_adds_its_columns_and_replaces_none(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    frame = pd.DataFrame(POSTINGS[1:], columns=POSTINGS[0])
    frame.to_parquet("parts", partition_cols=[GROUP, "idsector"])
    (tmp_path / "parts" / "_temporary").mkdir()
    frame.assign(**{ID: "unfinished"}).to_parquet("parts/_temporary/p.parquet")
    assert canonical("parts")[0] == CLEAN
    (tmp_path / f"{CODE}=7").mkdir()
    frame.to_parquet(f"{CODE}=7/p.parquet")
    assert canonical(f"{CODE}=7/p.parquet")[0] == CLEAN
    (tmp_path / "parts" / "_delta_log").mkdir()
    with pytest.raises(sqlcoder.InputError, match="Delta or Iceberg"):
        canonical("parts")


def test_of_files_with_one_name_the_damaged_one_is_named(tmp_path):
    for folder, content in (("a [1]", text() + "1,2\n"), ("b", text())):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "p.csv").write_text(content, "utf-8")
    with pytest.raises(sqlcoder.InputError, match=r'a \[1\].p.csv" is not well-formed'):
        canonical(str(tmp_path / "*" / "p.csv"))
