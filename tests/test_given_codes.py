"""Which values of the target are codes, and what becomes of the others."""

import duckdb
import pandas as pd
import pyarrow as pa
import pytest
from definitions import CODE, GROUP, ID, SKILL

import sqlcoder

METHODS = ["blend", "knn", "centroid", "modal"]
FULL = ["2511", "2512", "2513", "5223", "7412", "7413"]
ALL_LEVELS = sorted({code[:size] for code in FULL for size in range(1, 5)})
PADDED = [code.ljust(4, "0") for code in ALL_LEVELS]


def listing(codes):
    return pa.table({"code": codes})


def labelled(given, **options):
    """The code that each value is taken as, or None."""
    postings = pa.table({ID: [f"{n:04}" for n in range(len(given))], GROUP: ["g"] * len(given), CODE: given})
    rows = sqlcoder.code(postings=postings, method="modal", **options).table.to_pylist()
    return [row[CODE] if row["method"] == "given" else None for row in rows]


@pytest.mark.parametrize("value", ["-9", "-1.0", "0", "0000", "0.0.0", "Unclassifiable", "unknown", "n/d", "?", "9998"])
def test_a_placeholder_is_filled_in_and_shown(jobs, value):
    coding = sqlcoder.code(postings=jobs.replace({CODE: {"": value}}), method="knn", missing=9998)
    assert coding.table[CODE].to_pylist() == list(jobs.truth)
    assert coding.table["given_code"].to_pylist() == [*jobs.truth[:60], *[value.removesuffix("-1.0") or "-1"] * 30]
    assert "30 postings have" in str(coding)


@pytest.mark.parametrize(
    "codes",
    [
        ["0", "1", "0"],
        ["00", "11", "12"],
        ["cook", "baker", "none", "7"],
        ["cook", "baker", "999", "999", "999"],
        ["7412.0", "7412.1", "7412.10"],
        ["1.0", "2.0"],
        ["2.1.1.4.0", "15-1252.00", "M1805", "A"],
    ],
)
def test_what_only_resembles_a_placeholder_or_a_float_stays(codes):
    assert labelled(codes) == codes


def test_floats_beside_whole_numbers_are_one_key(jobs):
    assert labelled(["7412.0", "7412", "2512.0", "2512,0"]) == ["7412", "7412", "2512", "2512"]
    assert labelled(["2512\r\n", "\u200b2512", "5223", "\n"]) == ["2512", "2512", "5223", None]
    assert labelled(["7412.0", "unknown", "2512.0"]) == ["7412", None, "2512"]
    assert labelled(["7412.0", "7412", "7412.1"]) == ["7412", "7412", "7412.1"]
    postings = jobs.assign(**{GROUP: ["10"] * 60 + ["10.0"] * 30})
    assert sqlcoder.code(postings=postings, method="knn").table[CODE].to_pylist() == list(jobs.truth)


def test_a_labelled_row_wins_over_a_later_placeholder():
    rows = {ID: ["a", "a", "b"], GROUP: ["g"] * 3, CODE: ["2512", "-9", "5223"]}
    postings = pa.table(rows | {"grab_date": ["2026-01-01", "2026-02-01", "2026-01-01"]})
    assert sqlcoder.code(postings=postings, method="modal").table[CODE].to_pylist() == ["2512", "5223"]


def test_a_saved_model_knows_a_placeholder_among_no_codes_and_remembers_missing(jobs):
    model = sqlcoder.train(postings=jobs, method="centroid", missing="9998").model
    new = jobs[60:].assign(**{CODE: ["unknown", "0000", "9998"] * 10})
    assert sqlcoder.code(postings=new, model=model).table[CODE].to_pylist() == list(new.truth)
    for options in ({"missing": "2512"}, {"classification": listing(["2513", "5223"])}):
        with pytest.raises(sqlcoder.InputError, match='can predict "2512"'):
            sqlcoder.code(postings=new, model=model, **options)


@pytest.mark.parametrize(
    ("listed", "given", "taken"),
    [
        (FULL, ["2512", "5223", "9999", "25", "2500"], ["2512", "5223", None, None, None]),
        (ALL_LEVELS, ["2512", "5223", "25"], ["2512", "5223", None]),
        (ALL_LEVELS, ["251", "522", "7412", "2"], ["251", "522", "741", None]),
        (PADDED, ["2512", "5223", "2500"], ["2512", "5223", None]),
        ([*FULL, "25"], ["2512", "5223", "25"], ["2512", "5223", None]),
        ([*FULL, "see the advert"], ["2512", "see the advert"], ["2512", None]),
        (["2.1", "2.1.1", "2.1.2", "3.1"], ["2.1.1", "2.1.2", "2.1", "3.1"], ["2.1.1", "2.1.2", None, "3.1"]),
        (["2512.4", "2512.4.1", "2512.5"], ["2512.4", "2512.4.1", "2512.4.1"], ["2512.4", "2512.4.1", "2512.4.1"]),
        ([str(n) for n in range(1, 200)], ["1", "12", "123", "124"], ["1", "12", "123", "124"]),
        ([str(n) for n in range(1000, 1030)], ["1000", "1010", "1011", "1012"], ["1000", "1010", "1011", "1012"]),
        (["1", "4", "7", "12", "15", "30"], ["1", "12", "15"], ["1", "12", "15"]),
    ],
)
def test_a_classification_decides_what_is_a_full_code(listed, given, taken):
    assert labelled(given, classification=listing(listed)) == taken


def test_the_wrong_classification_is_refused(jobs):
    with pytest.raises(sqlcoder.InputError, match="lacks 2 of the 3 distinct codes"):
        sqlcoder.code(postings=jobs, classification=listing(["5223", "7412"]))


def test_without_a_classification_doubtful_codes_are_named(jobs):
    said = str(sqlcoder.code(postings=jobs.assign(**{CODE: [*jobs[CODE][:80], *["25", "9999"] * 5]}), method="modal"))
    assert '5 postings have a code at another depth than most, such as "25"' in said
    assert "pass --missing 9999" in said


@pytest.mark.slow
@pytest.mark.parametrize("method", METHODS)
def test_a_coarse_code_gets_a_descendant(jobs, method):
    """The shop postings say 25 too, against their skills. No labelled posting is in 74."""
    postings = jobs.assign(**{CODE: [*jobs[CODE][:60], *["25", "2500", "251"] * 8, *["74"] * 3, "", "", ""]})
    job = {"postings": postings, "classification": listing(ALL_LEVELS), "method": method}
    coding = sqlcoder.code(**job)
    rows = coding.table.to_pandas().assign(truth=jobs.truth)
    coarse, unseen = rows[60:84], rows[84:87]
    assert coarse[CODE].str.startswith("251").all() and list(coarse.given_code) == list(postings[CODE][60:84])
    if method != "modal":
        assert (coarse[CODE] == coarse.truth)[coarse.truth != "5223"].all()
        assert list(rows[CODE][87:]) == list(jobs.truth[87:])
    if method == "blend":
        assert list(unseen[CODE]) == ["7412"] * 3 and list(unseen.confidence) == [0.5] * 3
        likely = coding.probabilities.to_pandas().merge(coarse[[ID]])
        assert likely[CODE].str.startswith("251").all()
        assert list(likely.groupby(ID).probability.sum()) == pytest.approx([1] * 24, abs=0.005)
        why = sqlcoder.explain(posting="j62", postings=postings, classification=job["classification"])
        assert why.candidates["code"][0].as_py() == rows[CODE][62]
    else:
        assert unseen[CODE].isna().all() and unseen.needs_review.all()
    with duckdb.connect() as con:
        con.from_df(postings).create("postings")
        con.from_arrow(job["classification"]).create("valid")
        scripted = con.sql(sqlcoder.sql(con=con, classification="valid", method=method)).to_arrow_table()
    assert scripted[CODE].to_pylist() == coding.table[CODE].to_pylist()[60:]


def test_a_stored_review_stands_though_the_classification_has_lost_its_code(jobs):
    reviewed = pa.table({ID: ["j00", "j60", "j61"], "code": ["2513", "8888", "cannot tell"]})
    options = {"postings": jobs, "method": "knn", "k": 30}
    with duckdb.connect() as con:
        sqlcoder.code(con=con, into="coded", reviewed=reviewed, classification=listing([*FULL, "8888"]), **options)
        coding = sqlcoder.code(con=con, classification=listing(FULL), **options)
        assert "A reviewer gave it the code 2513" in str(sqlcoder.explain(con=con, posting="j00", **options))
    rows = coding.table.to_pandas().set_index(ID)
    assert list(rows.loc["j00", [CODE, "method", "given_code"]]) == ["2513", "reviewed", "2512"]
    assert list(rows.method[["j60", "j61"]]) == ["reviewed", "knn"] and list(rows[CODE]).count("8888") == 1
    assert "1 reviewed code is no full code" in str(coding)


def totals(codes, level, **options):
    coded = pa.table({ID: range(len(codes)), CODE: codes, "method": ["given"] * len(codes)})
    table = sqlcoder.totals(coded=coded, level=level, **options).table
    return dict(zip(table[0].to_pylist(), table["counted"].to_pylist(), strict=True))


@pytest.mark.slow
@pytest.mark.parametrize(
    "levels",
    [
        ["15-0000", "15-1200", "15-1250", "15-1252", "15-1252.00"],
        ["29-0000", "29-1000", "29-1140", "29-1141"],
        ["M", "M18", "M1805"],
        ["2", "21", "212", "2124", "2124-05"],
        ["3", "38", "388", "388a"],
        ["2", "25", "251", "2512", "2512.4", "2512.4.1"],
    ],
)
def test_levels_by_shape(levels):
    assert [next(iter(totals([levels[-1]], n + 1))) for n in range(len(levels))] == levels


@pytest.mark.parametrize(
    ("columns", "codes", "level", "expected"),
    [
        ({"code": ["cook", "baker", "food", "tailor"], "parent": ["food", "food", None, "cloth"]}, ["cook", "baker", "tailor"], 1, {"food": 2, "cloth": 1}),
        ({"code": ["cook", "baker"], "level_1": ["work", "work"], "level_2": ["hot", "cold"]}, ["cook", "baker"], 2, {"hot": 1, "cold": 1}),
        ({CODE: ["11111", "11122"], "cp2021_id_level_4": ["x", "x"]}, ["11111", "11122"], 4, {"x": 2}),
        ({"code": ["11", "111", "11101", "11102"]}, ["11101", "11102"], 2, {"111": 2}),
        ({"code": PADDED}, ["2512", "2513"], 2, {"2500": 2}),
        ({"code": ["2512", "2513"], "parent": ["251", "251"]}, ["2512", "2513"], 2, {"25": 2}),
    ],
)  # fmt: skip
def test_levels_from_a_classification(columns, codes, level, expected):
    assert totals(codes, level, classification=pa.table(columns)) == expected


def test_levels_that_cannot_be_told_are_refused(jobs):
    with pytest.raises(sqlcoder.InputError, match='levels of codes such as "baker" cannot be told'):
        totals(["cook", "baker"], 1)
    with pytest.raises(sqlcoder.InputError, match="lacks most of the codes"):
        totals(["2.1.1", "3.1.2"], 1, classification=listing(FULL))
    assert totals(["2512", "5223", "stray text"], 1) == {"2": 1, "5": 1, "stray text": 1}
    words = {"2512": "coder", "2513": "designer", "5223": "seller"}
    tree = pd.DataFrame({"code": list(words.values()), "parent": ["computing", "computing", "trade"]})
    postings = jobs.replace({CODE: words}).drop(columns=SKILL).assign(**{GROUP: jobs.truth.str[0]})
    levels = sqlcoder.evaluate(postings=postings, method="modal", classification=tree).levels.to_pydict()
    assert levels["level"] == [2, 1] and levels["accuracy"][0] < levels["accuracy"][1] == 1


@pytest.mark.slow
def test_confidence_within_a_coarse_code_is_honest(warehouse):
    """On synthetic postings, each given the first digit of its true code."""
    with duckdb.connect(warehouse, read_only=True) as con:
        postings = con.sql(
            f"SELECT postings.* REPLACE (coalesce(code[1], {CODE}) AS {CODE}) FROM postings LEFT JOIN truth USING ({ID})"
        )
        listed = con.sql(f"SELECT code FROM truth UNION SELECT {CODE} FROM postings")
        scored = []
        for source in ("postings", postings):
            coded = (
                sqlcoder.code(con=con, postings=source, classification=listed)
                .table.to_pandas()
                .merge(con.table("truth").df())
            )
            scored.append(((coded[CODE] == coded.code).mean(), coded.confidence.mean()))
    (plain_accuracy, plain_confidence), (accuracy, confidence) = scored
    assert accuracy > plain_accuracy
    assert abs(confidence - accuracy) < abs(plain_confidence - plain_accuracy) + 0.02 < 0.045


def test_a_saved_model_remembers_its_classification(jobs):
    sqlcoder.train(postings=jobs, method="centroid", classification=listing(ALL_LEVELS), model="m.duckdb")
    new = jobs[60:].assign(**{CODE: ["25", "9999", "2"] * 10})
    codes = sqlcoder.code(postings=new, model="m.duckdb").table[CODE].to_pylist()
    assert codes[:2] == ["2512", "2513"] and codes[2].startswith("2") and set(codes) == {"2512", "2513"}
    assert sqlcoder.code(postings=new, model="m.duckdb", classification="none").table[CODE].to_pylist() == list(
        new[CODE]
    )


def test_a_code_that_shares_its_group_s_name_is_not_filled_in_silently(jobs):
    listed = pd.DataFrame({"code": ["2512", "2513", "5223"], "parent": ["2512", "2512", "trade"]})
    with pytest.raises(sqlcoder.InputError, match='"2512" is its own parent'):
        sqlcoder.code(postings=jobs, classification=listed, method="modal")
    listed.loc[3] = ["trade", "trade"]  # now that is how the top groups are written
    assert 'a coarser code, such as "2512"' in str(sqlcoder.code(postings=jobs, classification=listed, method="modal"))
